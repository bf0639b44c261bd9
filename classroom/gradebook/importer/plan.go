package importer

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/access"
)

// plan is all that an import writes. Its parts refer to each other by place,
// since what is new has no id yet.
type plan struct {
	ForSchool  bool
	LastUserID int64
	Reason     string
	People     []plannedPerson
	Classes    []plannedClass
	Books      []plannedBook
	// Scope is what the request could do that left the plan to a job.
	Scope []access.Permission
}

type plannedPerson struct {
	ID, RoleID int64
	Profile    access.Profile
	// Was is set if the account's details change.
	Was *access.Profile
}

type plannedClass struct {
	ID   int64
	Name string
	// Students and Teachers are the people who join it.
	Students, Teachers []int
}

type plannedBook struct {
	Class            int
	TermID, Revision int64
	TermName         string
	Categories       []string
	Columns          []plannedColumn
	Rows             []plannedRow
}

type plannedColumn struct {
	ID             int64
	Name, Category string
	Uncounted      bool
	MaxPoints      float64
	Changed        bool
}

type plannedRow struct {
	Person int
	// Cells and the cells that they replace have the place of their column for its id.
	Cells, Replaces gradebook.Entries
}

// fingerprint leaves out what only guards against a race, so that an unrelated edit does not spoil a preview.
func (p plan) fingerprint() (string, error) {
	p.LastUserID, p.Books = 0, slices.Clone(p.Books)
	for i := range p.Books {
		p.Books[i].Revision = 0
	}
	hash := sha256.New()
	err := json.NewEncoder(hash).Encode(p)
	return hex.EncodeToString(hash.Sum(nil)), err
}

var errStale error = fault.Conflict("Something has changed since the preview. Look at the preview again before you import.")

// receipt is what undoing an import needs.
type receipt struct {
	Created []int64         `json:"created"`
	Updated []updatedPerson `json:"updated"`
	Classes []classReceipt  `json:"classes"`
	Books   []bookReceipt   `json:"books"`
}

type updatedPerson struct {
	ID     int64          `json:"id"`
	Before access.Profile `json:"before"`
	After  access.Profile `json:"after"`
}

type classReceipt struct {
	ID       int64   `json:"id"`
	Created  bool    `json:"created"`
	Students []int64 `json:"students"`
	Teachers []int64 `json:"teachers"`
}

type bookReceipt struct {
	TermID     int64           `json:"term_id"`
	ChangeID   int64           `json:"change_id"`
	Categories []int           `json:"categories"`
	Created    []int64         `json:"created"`
	Updated    []updatedColumn `json:"updated"`
}

type updatedColumn struct {
	ID     int64                 `json:"id"`
	Before gradebook.ColumnDraft `json:"before"`
	After  gradebook.ColumnDraft `json:"after"`
}
