package answersheet

import (
	"strconv"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/platform/sheet"
)

// Parameters is one row of a file of item parameters.
type Parameters struct {
	irt.Item
	Name, Topic string
	// SE is that of the difficulty, or 0.
	SE float64
}

// ReadParameters reads the columns item, a, b, c and s, or b1, b2 and so on for
// partial credit, and perhaps se_b and topic. Only the difficulty must be there.
func ReadParameters(file []byte) ([]Parameters, error) {
	table, err := sheet.OpenTable(file)
	if err != nil {
		return nil, err
	}
	steps := []int{table.Column("b", "difficulty")}
	for k := 1; k <= irt.MaxScore && table.Column("b"+strconv.Itoa(k)) >= 0; k++ {
		steps = append(steps, table.Column("b"+strconv.Itoa(k)))
	}
	if len(steps) == 1 && steps[0] < 0 {
		return nil, fault.Invalid("file", "Row {{row}}: there is no column b. The columns are item, a, b, c and s.", "row", table.HeaderRow+1)
	}
	name, topic := table.Column(append([]string{"id", "name"}, itemHeaders...)...), table.Column("topic", "area")
	a, c, s, se := table.Column("a", "discrimination"), table.Column("c", "guess"), table.Column("s", "slip"), table.Column("se_b")
	upper := table.Column("u", "d")
	var all []Parameters
	err = table.Each(func(row sheet.Row) (err error) {
		cell := func(column int) string {
			if column < 0 {
				return ""
			}
			return row.Cells[column]
		}
		number := func(column int, otherwise float64) float64 {
			if words[text.Key(cell(column))] == notGiven {
				return otherwise
			}
			n, unfit := table.Number(cell(column))
			if unfit != nil && err == nil {
				err = fault.Invalid("file", "Cell {{cell}} holds “{{text}}”. {{reason}}", "cell", table.Place(row, column), "text", text.Shorten(cell(column), 40), "reason", unfit)
			}
			return n.Float()
		}
		p := Parameters{irt.Item{A: number(a, 1), C: number(c, 0), S: number(s, 1-number(upper, 1))}, cell(name), cell(topic), number(se, 0)}
		for k, column := range steps {
			if words[text.Key(cell(column))] != notGiven {
				if k == 1 {
					p.Steps = nil
				}
				p.Steps = append(p.Steps, number(column, 0))
			}
		}
		switch {
		case err != nil:
			return err
		case len(row.Cells) > len(table.Header):
			return fault.Invalid("file", "Cell {{cell}} is in a column that has no heading.", "cell", table.Place(row, len(row.Cells)-1))
		case len(p.Steps) == 0:
			return fault.Invalid("file", "Row {{row}} has no difficulty b.", "row", row.Index+1)
		case a >= 0 && words[text.Key(cell(a))] == notGiven || !(p.A > 0):
			return fault.Invalid("file", "Cell {{cell}}: the discrimination a must be above 0.", "cell", table.Place(row, a))
		case p.C < 0 || p.S < 0 || p.C+p.S >= 1:
			return fault.Invalid("file", "Row {{row}}: the guess c and the slip s are chances that must add up to less than 1.", "row", row.Index+1)
		}
		all = append(all, p)
		return nil
	})
	if err == nil && len(all) == 0 {
		err = fault.Invalid("file", "There are no items under the header in row {{row}}.", "row", table.HeaderRow+1)
	}
	return all, err
}
