// Package layout finds the table of students in a sheet as a teacher keeps it.
//
// Structure comes first: a header is text above numbers, a total is a formula or
// a sum of its neighbours, an average is a row that is no one's. Headings in the
// languages of vocabulary.go only add to that. Every finding can be overruled by a Choice.
package layout

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/sheet"
)

// Role is what a column holds.
type Role string

// The roles. Only a gradebook has marks, and only a list of people uses Username to Job.
const (
	Name       Role = "name"
	FirstName  Role = "first_name"
	LastName   Role = "last_name"
	ID         Role = "id"
	Email      Role = "email"
	Username   Role = "username"
	Class      Role = "class"
	Department Role = "department"
	Job        Role = "role"
	Marks      Role = "marks"
	Total      Role = "total"
	Personal   Role = "personal"
	Ignored    Role = "ignored"
)

func (r Role) isName() bool     { return r == Name || r == FirstName || r == LastName }
func (r Role) isIdentity() bool { return r.isName() || r == ID || r == Email }

// Column is a column of the sheet.
type Column struct {
	Index   int    `json:"index" doc:"From 0."`
	Letter  string `json:"letter"`
	Heading string `json:"heading"`
	Role    Role   `json:"role" enum:"name,first_name,last_name,id,email,username,class,department,role,marks,total,personal,ignored"`
	// The rest is for marks.
	Name       string  `json:"name"`
	MaxPoints  float64 `json:"max_points"`
	MaxAssumed bool    `json:"max_assumed" doc:"The file states no maximum."`
	Category   string  `json:"category"`
	Uncounted  bool    `json:"uncounted,omitzero"`
	// MaxStated is false also where the maximum comes from marks such as 17/20.
	MaxStated bool `json:"-"`

	// group is the heading above Heading, and key the words of Name.
	group, key string
	content    content
	// certain is set where an export's own convention says that these are marks.
	certain bool
}

// ColumnChoice overrules what was found about a column. What it leaves empty stays as found.
type ColumnChoice struct {
	Role      Role    `json:"role,omitempty" enum:"name,first_name,last_name,id,email,username,class,department,role,marks,total,personal,ignored"`
	Name      string  `json:"name,omitempty" maxLength:"200" doc:"Marks go into the term's column of this name, or into a new one."`
	MaxPoints float64 `json:"max_points,omitzero" minimum:"0" maximum:"1000000"`
	Category  string  `json:"category,omitempty" maxLength:"200"`
	Uncounted *bool   `json:"uncounted,omitempty" doc:"A new column stays out of the term's total, as a total from the file should."`
}

// Choice overrules what was found about a sheet.
type Choice struct {
	HeaderRow  *int                    `json:"header_row,omitzero" minimum:"0" doc:"From 1, or 0 if there is none."`
	Transposed *bool                   `json:"transposed,omitzero" doc:"Students are in columns."`
	Columns    map[string]ColumnChoice `json:"columns,omitempty" doc:"By letter."`
	Rows       map[int]bool            `json:"rows,omitempty" doc:"Whether a row, from 1, is a person's."`
}

// Problem is something in a file that a person should look at.
type Problem struct {
	Where  string       `json:"where"`
	Reason text.Message `json:"reason"`
}

// Person is a row of the table.
type Person struct {
	// Row counts from 0.
	Row             int
	Name, ID, Email string
}

// Table is what was found in a sheet.
type Table struct {
	// Sheet has been turned if it was Transposed, and rebuilt if it had a row for each mark and was Widened.
	Sheet               *sheet.Sheet
	Transposed, Widened bool
	// HeaderRow counts from 0, and is -1 if there is none.
	HeaderRow int
	Columns   []Column
	People    []Person
	Problems  []Problem

	choice Choice
	// top and bottom bound the header's rows. maxima and categories are rows, or -1.
	top, bottom, maxima, categories int
	// labelled says that a heading names the people; own, that Ogive wrote the file.
	labelled, own bool
	kinds         map[string]kind
	// places leads from a widened sheet back to the file.
	places map[[2]int][2]int
}

// Find returns the table of a sheet, which may have no people.
func Find(s *sheet.Sheet, choice Choice) *Table {
	if choice.Transposed != nil && *choice.Transposed {
		return find(transposed(s), choice, true)
	}
	if choice.Transposed != nil || choice.HeaderRow != nil {
		return find(s, choice, false)
	}
	t := find(s, Choice{}, false)
	if wide, places := t.widened(); wide != nil {
		t = find(wide, choice, false)
		t.places, t.Widened = places, true
	} else if t.listsWork() {
		t = find(transposed(s), choice, true)
	} else if len(choice.Columns)+len(choice.Rows) > 0 {
		t = find(s, choice, false)
	}
	return t
}

func find(s *sheet.Sheet, choice Choice, turned bool) *Table {
	t := &Table{Sheet: s, Transposed: turned, choice: choice, maxima: -1, categories: -1, kinds: map[string]kind{}}
	t.findHeader()
	t.readHeadings()
	t.findIdentity()
	t.findPeople()
	undecided := slices.Clone(t.Columns)
	if t.findMarks(); t.dropComputedRows() {
		t.Columns = undecided
		t.findMarks()
	}
	t.nameColumns()
	return t
}

// listsWork reports whether the rows are pieces of work rather than people.
func (t *Table) listsWork() bool {
	return t.peopleAreWork() && !slices.ContainsFunc(t.Columns, func(c Column) bool { return c.namesWork() && c.Role == Marks })
}

func (t *Table) peopleAreWork() bool {
	work := 0
	for _, person := range t.People {
		if slices.ContainsFunc(strings.Fields(keyOf(person.Name)), workWords.has) {
			work++
		}
	}
	return work >= 2 && 2*work > len(t.People)
}

func transposed(s *sheet.Sheet) *sheet.Sheet {
	turned := &sheet.Sheet{Name: s.Name, Hidden: s.Hidden, Decimal: s.Decimal}
	room := sheet.MaxCells
	for r, row := range s.Rows[:min(len(s.Rows), sheet.MaxColumns)] {
		for c, cell := range row {
			for len(turned.Rows) <= c {
				turned.Rows = append(turned.Rows, nil)
			}
			if more := r - len(turned.Rows[c]); cell.Text != "" && room > more {
				turned.Rows[c], room = append(append(turned.Rows[c], make([]sheet.Cell, more)...), cell), room-more
			}
		}
	}
	for _, a := range s.Merged {
		turned.Merged = append(turned.Merged, sheet.Area{Top: a.Left, Left: a.Top, Bottom: a.Right, Right: a.Bottom})
	}
	return turned
}

// Place names a cell as it is in the file.
func (t *Table) Place(row, column int) string {
	if from, ok := t.places[[2]int{row, column}]; ok {
		row, column = from[0], from[1]
	} else if t.Transposed {
		row, column = column, row
	}
	return sheet.CellName(row, column)
}

// With returns the columns that have a role.
func (t *Table) With(role Role) (found []Column) {
	for _, column := range t.Columns {
		if column.Role == role {
			found = append(found, column)
		}
	}
	return found
}

// Text returns what a row has in the columns of a role.
func (t *Table) Text(row int, role Role) string {
	var parts []string
	for i := range t.Columns {
		if cell := t.Sheet.At(row, i); t.Columns[i].Role == role && cell.Text != "" && cell.Kind != sheet.Failed {
			parts = append(parts, cell.Text)
		}
	}
	if len(parts) == 0 {
		return ""
	} else if !role.isName() {
		parts = parts[:1]
	}
	return text.Tidy(strings.Join(parts, " "))
}

// FullName puts the family name last, except in the scripts that put it first.
func FullName(first, last string) string {
	if strings.ContainsFunc(last, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hangul) }) {
		first, last = last, first
	}
	return strings.TrimSpace(first + " " + last)
}

func (t *Table) person(row int) Person {
	name := FullName(strings.TrimSpace(t.Text(row, FirstName)+" "+t.Text(row, Name)), t.Text(row, LastName))
	return Person{row, name, t.Text(row, ID), strings.ToLower(t.Text(row, Email))}
}

// Shape is the same for files whose first headings are, whatever columns were added since.
func (t *Table) Shape() string {
	const enough = 4
	var keys []string
	for _, column := range t.Columns {
		if len(keys) >= enough && column.Role == Marks {
			break
		}
		keys = append(keys, text.Key(column.Heading))
	}
	return strings.Join(keys, "\t")
}
