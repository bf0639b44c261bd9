// Package answersheet reads students' answers from a spreadsheet: wide, with a
// column for each item, or long, with a row for each answer. It touches no database.
package answersheet

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/platform/sheet"
)

// Cells says what a sheet's cells hold.
type Cells string

// The kinds of cell.
const (
	// Scores are whole points, such as 0 and 1.
	Scores Cells = "scores"
	// Choices are the options that students chose, such as A or 3.
	Choices Cells = "choices"
)

// Sheet is a table of answers.
type Sheet struct {
	Items    []Item
	Students []string
	// Answers are by student. A choice is in Option, as a place in Labels counted from 1.
	Answers [][]irt.Response
	Labels  []string
	// Notes tell of what was left out or assumed.
	Notes []text.Message
	wide  bool
}

// Item is one item of a sheet.
type Item struct {
	Name string
	// Top is the highest score, and TopPlace the first cell that has it.
	Top      int
	TopPlace string
	// Options are set by Mark.
	Options []string
	Key     int
}

var (
	studentHeaders = []string{"student", "student id", "id", "name", "student name", "full name", "pupil", "person", "examinee", "candidate", "user", "user id", "username"}
	itemHeaders    = []string{"item", "item id", "question", "question id"}
	valueHeaders   = []string{"correct", "score", "response", "answer", "option", "choice", "points", "resp"}
)

// Read reads a file of answers.
func Read(file []byte, cells Cells) (*Sheet, error) {
	table, err := sheet.OpenTable(file)
	if err != nil {
		return nil, err
	}
	r := newReader(table, cells)
	student, item, value := table.Column(studentHeaders...), table.Column(itemHeaders...), table.Column(valueHeaders...)
	if cells == Choices {
		value = table.Column(append([]string{"option", "choice", "answer", "response"}, valueHeaders...)...)
	}
	switch {
	case item >= 0 && student >= 0 && value >= 0:
		err = r.readLong(student, item, value)
	case item >= 0:
		err = fault.Invalid("file", "Row {{row}}: with a column of items, the sheet needs the columns student, item and correct.", "row", table.HeaderRow+1)
	default:
		err = r.readWide(student)
	}
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(r.Answers, func(own []irt.Response) bool { return len(own) > 0 }) {
		return nil, fault.Invalid("file", "There are no answers under the header in row {{row}}.", "row", table.HeaderRow+1)
	}
	return &r.Sheet, r.checkScores()
}

func (r *reader) addItem(name string) error {
	if len(r.Items) == irt.MaxItems {
		return fault.New(fault.CodeTooLarge, "A sheet holds at most {{limit}} items.", "limit", irt.MaxItems)
	}
	r.Items, r.seen = append(r.Items, Item{Name: name}), append(r.seen, 0)
	return nil
}

func (r *reader) readLong(student, item, value int) error {
	students, items := map[string]int{}, map[string]int{}
	err := r.table.Each(func(row sheet.Row) error {
		for _, column := range [...]int{student, item} {
			if row.Cells[column] == "" {
				return fault.Invalid("file", "Cell {{cell}} is empty, but each answer needs its student and its item.", "cell", r.table.Place(row, column))
			}
		}
		i, known := students[row.Cells[student]]
		if !known {
			i = len(r.Students)
			students[row.Cells[student]], r.Students, r.Answers = i, append(r.Students, row.Cells[student]), append(r.Answers, nil)
		}
		j, known := items[row.Cells[item]]
		if !known {
			j, items[row.Cells[item]] = len(r.Items), len(r.Items)
			if err := r.addItem(row.Cells[item]); err != nil {
				return err
			}
		}
		answer, given, err := r.answer(row, value, j)
		if given {
			r.Answers[i] = append(r.Answers[i], answer)
		}
		return err
	})
	repeats := 0
	for i, own := range r.Answers {
		slices.SortStableFunc(own, func(a, b irt.Response) int { return cmp.Compare(a.Item, b.Item) })
		r.Answers[i] = slices.CompactFunc(own, func(a, b irt.Response) bool { return a.Item == b.Item })
		repeats += len(own) - len(r.Answers[i])
	}
	if repeats > 0 {
		r.note("Where a student answered an item again, only the first answer counts. Answers left out: {{answers}}.", "answers", repeats)
	}
	return err
}

func (s *Sheet) note(template text.Template, namesAndValues ...any) {
	s.Notes = append(s.Notes, text.Say(template, namesAndValues...))
}

// Student returns a student's name, or else their number.
func (s *Sheet) Student(i int) string { return cmp.Or(s.Students[i], strconv.Itoa(i+1)) }

// Data returns the answers for a calibration that knows nothing else of the items.
func (s *Sheet) Data() irt.Data {
	d := irt.Data{Students: s.Answers}
	for _, it := range s.Items {
		spec := irt.Assumed(it.Top)
		if it.Key > 0 {
			spec.Options, spec.Key, spec.GuessUnknown = len(it.Options), it.Key, false
			spec.Authored.C = 1 / float64(max(len(it.Options), 2))
		}
		d.Items = append(d.Items, spec)
	}
	return d
}
