package rubric

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/sheet"
)

// ReadSeries reads columns of marks from a sheet, by their headings. A column whose
// Max is zero gets the one that its cells state, as in 17/20, or else the round
// number that its marks fit under. Rows of totals or averages at the foot are left out.
func ReadSeries(data []byte, wanted []Series) ([]Series, error) {
	all, err := ReadEveryRow(data, wanted)
	if err != nil {
		return nil, err
	}
	students := withoutSummaries(all)
	for i := range all {
		if all[i].Marks = all[i].Marks[:students]; all[i].Max == 0 {
			all[i].Max = roundTop(all[i].Marks)
		}
	}
	return all, nil
}

// withoutSummaries counts the rows above those that only add up or average the others.
func withoutSummaries(columns []Series) int {
	const fewest, mostSummaries = 5, 3
	rows := len(columns[0].Marks)
	for above := max(rows-mostSummaries, fewest); above < rows; above++ {
		if !slices.ContainsFunc(columns, func(c Series) bool { return !summarises(c.Marks[above:], c.Marks[:above]) }) {
			return above
		}
	}
	return rows
}

func summarises(foot, marks []float64) bool {
	const rounding = 0.051
	marks = slices.DeleteFunc(slices.Clone(marks), math.IsNaN)
	sum := floats.Sum(marks)
	return !slices.ContainsFunc(foot, func(cell float64) bool {
		return !math.IsNaN(cell) && math.Abs(cell-sum) > rounding && math.Abs(cell-sum/float64(len(marks))) > rounding
	})
}

// ReadEveryRow is ReadSeries for marks that are to be graded: it drops no row, and guesses no Max.
func ReadEveryRow(data []byte, wanted []Series) ([]Series, error) {
	table, err := sheet.OpenTable(data)
	if err != nil {
		return nil, err
	}
	columns, all := make([]int, len(wanted)), make([]Series, len(wanted))
	for i, series := range wanted {
		if columns[i] = table.Column(series.Name); columns[i] < 0 {
			return nil, fault.Invalid("", "Row {{row}} has no column “{{name}}”. Its columns are: {{columns}}.",
				"row", table.HeaderRow+1, "name", series.Name, "columns", text.Shorten(strings.Join(table.Header, ", "), 400))
		}
		if slices.Contains(columns[:i], columns[i]) {
			return nil, fault.Invalid("", "The column “{{name}}” is named twice.", "name", series.Name)
		}
		all[i] = Series{Name: series.Name, Max: series.Max}
	}
	err = table.Each(func(row sheet.Row) error {
		for i, column := range columns {
			if err := all[i].add(table, row.Cells[column]); err != nil {
				return fault.Invalid("", "{{place}} holds “{{cell}}”. {{reason}}", "place", table.Place(row, column), "cell", text.Shorten(row.Cells[column], 40), "reason", err)
			}
		}
		return nil
	})
	return all, err
}

func (s *Series) add(table *sheet.Table, cell string) error {
	number, err := table.Number(cell)
	switch {
	case err != nil && isNoMark(cell):
		number.Value = math.NaN()
	case err != nil:
		return err
	case !modest(number.Value):
		return fault.Invalid("", "A mark is at most a million.")
	case number.OutOf > 0 && s.Max == 0:
		s.Max = number.OutOf
	case number.OutOf > 0 && number.OutOf != s.Max:
		number.Value = number.Value * s.Max / number.OutOf
	}
	s.Marks = append(s.Marks, number.Value)
	return nil
}

// isNoMark recognises an empty cell, and words such as "excused" or "absent".
func isNoMark(cell string) bool {
	_, isWord := mark.StateOf(cell)
	return isWord || cell == "" || strings.EqualFold(cell, "NaN")
}

// roundTop returns 1, 2 or 5 times a power of ten, allowing for some extra credit.
func roundTop(marks []float64) float64 {
	highest := 0.0
	for _, m := range marks {
		if m > highest {
			highest = m
		}
	}
	for power := 1.0; ; power *= 10 {
		for _, top := range []float64{power, 2 * power, 5 * power} {
			if highest < 1.1*top {
				return top
			}
		}
	}
}
