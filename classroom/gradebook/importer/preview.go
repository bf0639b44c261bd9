package importer

import (
	"context"
	"slices"

	"github.com/ogive/ogive/classroom/gradebook/layout"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/sheet"
)

// Preview is what an import would do.
type Preview struct {
	Format     sheet.Format     `json:"format" enum:"csv,xlsx,xls,oneroster"`
	Sheets     []SheetName      `json:"sheets"`
	Sheet      int              `json:"sheet"`
	HeaderRow  int              `json:"header_row" doc:"From 1, or 0 if there is none."`
	Transposed bool             `json:"transposed"`
	Widened    bool             `json:"widened" doc:"The file has a row for each mark, and is shown with a row for each student."`
	Remembered bool             `json:"remembered" doc:"Choices made for an earlier file of this shape were used."`
	Columns    []PreviewColumn  `json:"columns"`
	Rows       []PreviewRow     `json:"rows" doc:"The sheet's first and last rows."`
	People     []PersonLine     `json:"people"`
	Unlisted   []roster.Match   `json:"unlisted" doc:"Students of the class whom no row matches."`
	Words      []Word           `json:"words"`
	Questions  []Question       `json:"questions"`
	Problems   []layout.Problem `json:"problems"`
	Changes    []Change         `json:"changes" doc:"The first thousand changes, and then the first thousand additions."`
	Summary    Summary          `json:"summary"`
	NewClasses []string         `json:"new_classes"`
	// NewCategories are in the file and not in the term.
	NewCategories []string `json:"new_categories"`
	Roles         []string `json:"roles" doc:"The school's roles, for a list of people."`
	Open          int      `json:"open" doc:"People and words to decide about before the import can be committed."`
	Fingerprint   string   `json:"fingerprint" doc:"Send it back to commit exactly this."`
}

// SheetName is a sheet to choose.
type SheetName struct {
	Name     string `json:"name"`
	HasTable bool   `json:"has_table"`
}

// PreviewColumn is a column with where its marks go.
type PreviewColumn struct {
	layout.Column
	Target string `json:"target,omitempty" enum:"new,existing,computed" doc:"Marks for a computed column are left out."`
}

// PreviewRow is a row as it is in the file.
type PreviewRow struct {
	Row      int      `json:"row" doc:"From 1."`
	IsPerson bool     `json:"is_person"`
	Cells    []string `json:"cells"`
}

// Word is a text that stands where a mark, or a role, should.
type Word struct {
	Word      string `json:"word"`
	Count     int    `json:"count"`
	Where     string `json:"where" doc:"Its first cell."`
	Meaning   string `json:"meaning" doc:"As chosen, or else as suggested. Empty if there is no suggestion."`
	Confirmed bool   `json:"confirmed"`
}

// Question is a cell that is left out unless the teacher says what it should be.
type Question struct {
	layout.Problem
	Student  string `json:"student"`
	Column   string `json:"column"`
	Answer   string `json:"answer"`
	Answered bool   `json:"answered"`
}

// Change is one mark, or one detail, that the import sets.
type Change struct {
	Person string `json:"person"`
	What   string `json:"what"`
	Before string `json:"before"`
	After  string `json:"after"`
	Kept   bool   `json:"kept" doc:"A teacher's override, which stays."`
}

// Summary counts what an import does.
type Summary struct {
	NewPeople     int `json:"new_people"`
	ChangedPeople int `json:"changed_people"`
	NewClasses    int `json:"new_classes"`
	Enrolments    int `json:"enrolments" doc:"Students and teachers who join a class."`
	NewColumns    int `json:"new_columns"`
	// ChangedColumns get another maximum or category.
	ChangedColumns int `json:"changed_columns"`
	Added          int `json:"added"`
	Changed        int `json:"changed"`
	Unchanged      int `json:"unchanged"`
	KeptOverrides  int `json:"kept_overrides"`
}

func (s Summary) doesNothing() bool {
	s.Unchanged, s.KeptOverrides = 0, 0
	return s == Summary{}
}

// maxListed bounds each list of a preview. Its counts are always whole.
const maxListed = 1000

// planner works out a plan and its preview together, so that they cannot differ.
type planner struct {
	Preview
	plan      plan
	choices   Choices
	memory    memory
	additions []Change
	words     map[string]int
}

func (p *planner) problem(where string, reason text.Message) {
	if len(p.Problems) < maxListed {
		p.Problems = append(p.Problems, layout.Problem{Where: where, Reason: reason})
	}
}

func (p *planner) show(t *layout.Table) {
	const first, last, cells = 40, 12, 20_000
	p.HeaderRow, p.Transposed, p.Widened = t.HeaderRow+1, t.Transposed, t.Widened
	p.Problems = append(p.Problems, t.Problems...)
	for _, column := range t.Columns {
		p.Columns = append(p.Columns, PreviewColumn{Column: column})
	}
	for row, content := range t.Sheet.Rows {
		if len(content) == 0 || len(p.Rows) >= min(first, cells/max(len(t.Columns), 1)) && row < len(t.Sheet.Rows)-last {
			continue
		}
		_, isPerson := slices.BinarySearchFunc(t.People, row, func(p layout.Person, row int) int { return p.Row - row })
		shown := PreviewRow{row + 1, isPerson, make([]string, len(t.Columns))}
		for i := range shown.Cells {
			shown.Cells[i] = text.Shorten(t.Sheet.At(row, i).Text, 60)
		}
		p.Rows = append(p.Rows, shown)
	}
}

func (p *planner) finish() (err error) {
	p.Changes = append(p.Changes, p.additions...)
	for _, word := range p.Words {
		if !word.Confirmed {
			p.Open++
		}
	}
	for _, line := range p.People {
		if !line.Confirmed {
			p.Open++
		}
	}
	p.Fingerprint, err = p.plan.fingerprint()
	return err
}

// People stands for the school's people where a term's id is expected.
const People int64 = 0

func (s *Service) planFor(ctx context.Context, actor access.Actor, termID int64, upload Upload) (*planner, error) {
	p := &planner{choices: upload.Choices, words: map[string]int{}}
	last, err := access.LastUserID(s.db.Read(ctx))
	if p.plan.LastUserID = last; err == nil && termID == People {
		err = s.planPeople(ctx, actor, p, upload.File)
	} else if err == nil {
		err = s.planMarks(ctx, actor, p, termID, upload.File)
	}
	if err != nil {
		return nil, err
	}
	return p, p.finish()
}

// Preview says what importing a file into a term, or as People, would do. It stores nothing.
func (s *Service) Preview(ctx context.Context, actor access.Actor, termID int64, upload Upload) (Preview, error) {
	p, err := s.planFor(ctx, actor, termID, upload)
	if err != nil {
		return Preview{}, err
	}
	return p.Preview, nil
}
