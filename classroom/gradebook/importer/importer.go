// Package importer brings sheets into Ogive: a teacher's marks into a term, and
// an administrator's lists of people and OneRoster packages into the school.
//
// A preview works out a plan and stores nothing; the browser sends the file again
// with each change of mind, so that columns which are not imported never reach the
// database. A commit works the plan out once more, refuses it if it is not the one
// that was previewed, and applies it in one transaction, keeping a receipt for undoing it.
package importer

import (
	"crypto/sha256"
	"sync"
	"time"

	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/gradebook/layout"
	"github.com/ogive/ogive/classroom/gradebook/oneroster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
	"github.com/ogive/ogive/platform/sheet"
)

// The limits of an import.
const (
	MaxFileBytes = 32 << 20
	MaxPeople    = 30_000
)

// Service is the package's entry point.
type Service struct {
	db     *db.DB
	access *access.Service
	books  *gradebook.Service
	large  jobs.Kind[int64]

	// last keeps the latest file for a while, since each choice in a preview sends it again.
	last struct {
		sync.Mutex
		hash [sha256.Size]byte
		file *file
	}
}

// New returns the service.
func New(database *db.DB, accounts *access.Service, books *gradebook.Service, queue *jobs.Service) *Service {
	s := &Service{db: database, access: accounts, books: books}
	s.large = jobs.Define(queue, "sheet.import", s.applyStored).InScopeOf(access.WriteGradebook, access.ManageUsers)
	return s
}

// Upload is a file, with what the person has chosen about it.
type Upload struct {
	File     []byte  `json:"file" doc:"A workbook, a text file, pasted cells or a OneRoster package."`
	FileName string  `json:"file_name" required:"false" maxLength:"300"`
	Choices  Choices `json:"choices" required:"false"`
}

// Decisions about a row, beside the id of an account.
const (
	CreateAccount int64 = 0
	LeaveOut      int64 = -1
)

// Choices are all optional.
type Choices struct {
	Sheet            *int              `json:"sheet,omitzero" minimum:"0"`
	Layout           layout.Choice     `json:"layout,omitzero"`
	Words            map[string]string `json:"words,omitempty" doc:"What each word means: points, a percentage, EX, ABS, UNM, INC, or - for no mark. In a list of people, the name of a role."`
	Cells            map[string]string `json:"cells,omitempty" doc:"The answer to each question, by cell, in the same form."`
	People           map[int]int64     `json:"people,omitempty" doc:"By row: the id of an account, 0 for a new one, or -1 to leave the row out."`
	NoNewPeople      bool              `json:"no_new_people,omitzero" doc:"Leave out the rows that match nobody."`
	ReplaceOverrides bool              `json:"replace_overrides,omitzero"`
	CreateCategories bool              `json:"create_categories,omitzero" doc:"Add the file's categories to the term, with equal weights."`
	Role             string            `json:"role,omitempty" doc:"In a list of people, the role of those for whom it names none. Students by default."`
}

// file is a file's sheets. A OneRoster package has those of its marks.
type file struct {
	*sheet.Book
	roster *oneroster.Package
}

func readFile(data []byte) (*file, error) {
	if !oneroster.Is(data) {
		book, err := sheet.Read(data)
		if err != nil {
			return nil, err
		}
		return &file{Book: book}, checkArea(book)
	}
	roster, err := oneroster.Read(data)
	if err != nil {
		return nil, err
	}
	f := &file{&sheet.Book{Format: "oneroster"}, roster}
	for _, book := range roster.Gradebooks {
		f.Sheets = append(f.Sheets, book.Sheet)
	}
	return f, nil
}

// checkArea bounds the search for a table, which looks at every column of every row that has a value.
func checkArea(book *sheet.Book) error {
	area := 0
	for _, s := range book.Sheets {
		rows, width := 0, 0
		for _, row := range s.Rows {
			rows, width = rows+min(len(row), 1), max(width, len(row))
		}
		if area += rows * width; area > 5*sheet.MaxCells {
			return fault.New(fault.CodeTooLarge, "This sheet has {{rows}} rows and reaches column {{column}}. Remove the stray cells on the right, or split it.", "rows", rows, "column", sheet.ColumnName(width-1))
		}
	}
	return nil
}

func (s *Service) read(data []byte) (*file, error) {
	const keptFor = 5 * time.Minute
	if len(data) > MaxFileBytes {
		return nil, fault.New(fault.CodeTooLarge, "A file for importing has at most {{limit}} MB. Split it into smaller files.", "limit", MaxFileBytes>>20)
	}
	hash := sha256.Sum256(data)
	// Holding the lock also keeps the memory of reading to one file at a time.
	s.last.Lock()
	defer s.last.Unlock()
	if s.last.file == nil || s.last.hash != hash {
		s.last.file = nil
		f, err := readFile(data)
		if err != nil {
			return nil, err
		}
		s.last.hash, s.last.file = hash, f
		time.AfterFunc(keptFor, func() { s.forget(hash) })
	}
	return s.last.file, nil
}

func (s *Service) forget(hash [sha256.Size]byte) {
	s.last.Lock()
	defer s.last.Unlock()
	if s.last.hash == hash {
		s.last.file = nil
	}
}
