package layout

import (
	"errors"
	"math"
	"regexp"

	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/sheet"
)

// Value is what a cell of marks holds: a number, a word, a doubt, or nothing.
type Value struct {
	Number   sheet.Number
	IsNumber bool
	// Word needs a meaning. IsGrade says that it stands in a column of letters or words such as B+ and "Good".
	Word    string
	IsGrade bool
	// Doubt is why the cell cannot be read without asking.
	Doubt *text.Message
}

// Value reads one cell of marks.
func (t *Table) Value(row int, column *Column) Value {
	const largest = 1e6
	cell := t.Sheet.At(row, column.Index)
	doubt := func(message text.Message) Value { return Value{Doubt: &message} }
	switch k := t.kindOf(cell); k {
	case blank:
		return Value{}
	case number:
		n, err := t.Sheet.Number(cell)
		if errors.Is(err, sheet.ErrAmbiguous) {
			return doubt(text.Say("“{{text}}” could be a decimal or a number in the thousands.", "text", cell.Text))
		}
		if err != nil || math.Abs(n.Value) > largest || n.Value > firstDate && n.Value < lastDate && column.content.low < 1000 {
			return doubt(text.Say("{{text}} is too large for a mark. It may have been a date.", "text", cell.Text))
		}
		return Value{Number: n, IsNumber: true}
	case date:
		return doubt(text.Say("This is the date {{text}}. A spreadsheet turns marks such as 7.5 or 7/10 into dates.", "text", cell.Text))
	case failed:
		return doubt(text.Say("The formula here gives no value ({{text}}).", "text", cell.Text))
	default:
		return Value{Word: text.Shorten(text.Tidy(cell.Text), 100), IsGrade: k == grade && column.content.count[grade] > column.content.count[number]}
	}
}

var legendEntry = regexp.MustCompile(`([^\s,;:=(]{1,4})\s*[=:]\s*([\pL ]+)`)

// Legend finds explanations such as "e = entschuldigt" near the top or the bottom of any sheet.
func Legend(book *sheet.Book) map[string]mark.State {
	const edge = 30
	legend := map[string]mark.State{}
	for _, s := range book.Sheets {
		for i, row := range s.Rows {
			if i >= edge && i < len(s.Rows)-edge {
				continue
			}
			for _, cell := range row {
				for _, found := range legendEntry.FindAllStringSubmatch(cell.Text, -1) {
					if state, ok := mark.StateOf(found[2]); ok {
						legend[text.Key(found[1])] = state
					}
				}
			}
		}
	}
	return legend
}

// Repeats maps a row to an earlier one with the same identifier or e-mail address
// or, where there is neither, with the same name and the same marks.
func (t *Table) Repeats() map[int]int {
	repeats, first, marks := map[int]int{}, map[string]int{}, t.With(Marks)
	for _, p := range t.People {
		key := "id " + text.Key(p.ID)
		if p.ID == "" && p.Email != "" {
			key = "mail " + p.Email + text.Key(p.Name) // Siblings may share an address.
		} else if p.ID == "" {
			cells, filled := []byte("name "+text.Key(p.Name)), 0
			for _, c := range marks {
				cell := t.Sheet.At(p.Row, c.Index).Text
				cells, filled = append(append(cells, '\t'), cell...), filled+one(cell != "")
			}
			if key = string(cells); filled < 2 {
				continue
			}
		}
		if row, seen := first[key]; seen {
			repeats[p.Row] = row
		} else {
			first[key] = p.Row
		}
	}
	return repeats
}
