package answersheet

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/platform/sheet"
)

// Columns and rows that teachers keep beside the answers.
var (
	otherHeaders = []string{"first name", "last name", "surname", "email", "class", "group", "total", "sum", "total score", "score", "average", "mean", "percent", "%", "grade", "no", "nr", "#"}
	otherRows    = []string{"total", "totals", "sum", "average", "class average", "mean", "median", "key", "answer key", "maximum", "max points", "points possible", "out of", "% correct"}
)

const longestLabel = len("points possible:")

func (r *reader) readWide(student int) error {
	r.wide = true
	top := r.firstRows()
	if student < 0 && r.holdsNames(top, 0) {
		student = 0
	}
	columns, err := r.itemColumns(top, student)
	if err != nil {
		return err
	}
	// Students' answers are cut from large pieces, which spares allocations.
	var piece []irt.Response
	return r.table.Each(func(row sheet.Row) error {
		name := ""
		if student >= 0 {
			name = row.Cells[student]
		}
		if label := cmp.Or(name, row.Cells[0]); student >= 0 && IsSummary(label) {
			r.note("Row {{row}}, “{{name}}”, is not a student, and was left out.", "row", row.Index+1, "name", label)
			return nil
		}
		if len(row.Cells) > len(r.table.Header) {
			return fault.Invalid("file", "Cell {{cell}} is in a column that has no heading.", "cell", r.table.Place(row, len(row.Cells)-1))
		}
		if cap(piece) < len(columns) {
			piece = make([]irt.Response, 0, max(len(columns), min(len(columns)*len(r.Answers), 1<<18)))
		}
		own := piece
		for item, column := range columns {
			cell := row.Cells[column]
			if cell == "" {
				continue
			}
			if len(cell) == 1 && r.quick && r.seen[item]>>(cell[0]-'0')&1 == 1 {
				own = append(own, irt.Response{Item: uint16(item), Score: cell[0] - '0'})
			} else if answer, given, err := r.answer(row, column, item); err != nil {
				return err
			} else if given {
				own = append(own, answer)
			}
		}
		r.Students, r.Answers, piece = append(r.Students, name), append(r.Answers, slices.Clip(own)), own[len(own):]
		return nil
	})
}

func (r *reader) itemColumns(top [][]string, student int) (columns []int, err error) {
	skipped := map[int]bool{student: true}
	for _, name := range slices.Concat(studentHeaders, otherHeaders) {
		skipped[r.table.Column(name)] = true
	}
	// Remarks are text beside columns of answers. If most columns are text, they are all misread, and that is reported.
	var remarks []int
	for column := range r.table.Header {
		if !skipped[column] && r.holdsText(top, column) {
			remarks = append(remarks, column)
		}
	}
	for _, column := range remarks {
		skipped[column] = 2*len(remarks) < len(r.table.Header)-1
	}
	header := sheet.Row{Index: r.table.HeaderRow}
	first := map[string]int{}
	for column, name := range r.table.Header {
		if skipped[column] {
			if column != student {
				r.note("The column “{{name}}” is not an item, and was left out.", "name", name)
			}
			continue
		}
		if name == "" {
			if r.filled(column) {
				return nil, fault.Invalid("file", "Cell {{cell}} is empty, but each column of answers needs its item’s name.", "cell", r.table.Place(header, column))
			}
			continue
		}
		if other, twice := first[name]; twice {
			return nil, fault.Invalid("file", "Cells {{first}} and {{second}} both name the item “{{name}}”. The header needs a different name for each item.",
				"first", r.table.Place(header, other), "second", r.table.Place(header, column), "name", name)
		}
		first[name], columns = column, append(columns, column)
		if err := r.addItem(name); err != nil {
			return nil, err
		}
	}
	return columns, nil
}

var errEnough = errors.New("answersheet: read far enough")

func (r *reader) filled(column int) bool {
	return nil != r.table.Each(func(row sheet.Row) error {
		if row.Cells[column] != "" {
			return errEnough
		}
		return nil
	})
}

// firstRows are enough to tell what a column holds.
func (r *reader) firstRows() (rows [][]string) {
	const sample = 40
	_ = r.table.Each(func(row sheet.Row) error { // The reading proper meets any fault again.
		if rows = append(rows, slices.Clone(row.Cells)); len(rows) == sample {
			return errEnough
		}
		return nil
	})
	return rows
}

// holdsText reports whether most of a column's cells can be neither scores nor options.
func (r *reader) holdsText(rows [][]string, column int) bool {
	texts, answers := 0, 0
	for _, row := range rows {
		if cell := row[column]; cell != "" {
			_, isWord := words[strings.ToLower(cell)]
			if _, err := r.table.Number(cell); isWord || err == nil || utf8.RuneCountInString(cell) <= len("(a)") {
				answers++
			} else {
				texts++
			}
		}
	}
	return texts > answers
}

// holdsNames reports whether a column with an unfamiliar heading holds
// students: unlike answers, they all differ.
func (r *reader) holdsNames(rows [][]string, column int) bool {
	seen := map[string]bool{}
	for _, row := range rows {
		seen[row[column]] = true
	}
	return r.table.Header[column] == "" || r.holdsText(rows, column) || len(rows) > 2 && (len(seen) == len(rows) || len(seen) > irt.MaxScore+1)
}
