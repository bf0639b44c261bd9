package layout

import (
	"slices"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/sheet"
)

func (p Person) key() string { return p.ID + "\t" + p.Email + "\t" + text.Key(p.Name) }

// distinctPeople is the share of the rows that are about someone new.
func (t *Table) distinctPeople() float64 {
	seen := map[string]bool{}
	for _, p := range t.People {
		seen[p.key()] = true
	}
	return float64(len(seen)) / float64(max(len(t.People), 1))
}

// workColumn returns the column that tells a person's rows apart, if the table has a row for each mark.
func (t *Table) workColumn() int {
	if len(t.People) < 4 || t.distinctPeople() > 0.7 {
		return -1
	}
	best, fewest := -1, 0
	for _, c := range t.With(Ignored) {
		if c.content.filled < len(t.People) || c.content.mostly(number) {
			continue
		}
		pairs, names := map[string]bool{}, map[string]bool{}
		for _, p := range t.People {
			name := t.Sheet.At(p.Row, c.Index).Text
			pairs[p.key()+"\t"+name], names[name] = true, true
		}
		// Dates may tell the rows apart too, but name nothing.
		if count := len(names) + len(t.People)*one(c.content.mostly(date)); len(pairs) == len(t.People) && 2*len(names) <= len(pairs) && (best < 0 || count < fewest) {
			best, fewest = c.Index, count
		}
	}
	return best
}

// widened turns a row for each mark into a row for each person, laid out as Ogive's own export.
func (t *Table) widened() (*sheet.Sheet, map[[2]int][2]int) {
	marks, maximum := t.With(Marks), -1
	if len(marks) == 2 && maximaWords.covers(marks[1].key, maximaFillers) {
		marks, maximum = marks[:1], marks[1].Index
	}
	if len(marks) != 1 {
		return nil, nil
	}
	work := t.workColumn()
	if work < 0 {
		return nil, nil
	}
	rows, columns, places := map[string]int{}, map[string]int{}, map[[2]int][2]int{}
	wide := &sheet.Sheet{Name: t.Sheet.Name, Hidden: t.Sheet.Hidden, Decimal: t.Sheet.Decimal, Rows: OwnHeader()}
	for _, p := range t.People {
		if name := t.Sheet.At(p.Row, work).Text; columns[name] == 0 {
			limit := t.Sheet.At(p.Row, maximum)
			if marks[0].MaxStated {
				limit = sheet.Cell{Text: sheet.FormatNumber(marks[0].MaxPoints), Kind: sheet.Numeric}
			}
			columns[name] = len(wide.Rows[0])
			for i, cell := range []sheet.Cell{{Text: name}, {}, limit} {
				wide.Rows[i] = append(wide.Rows[i], cell)
			}
		}
	}
	for _, p := range t.People {
		if rows[p.key()] == 0 {
			if len(wide.Rows)*len(wide.Rows[0]) > sheet.MaxCells {
				return nil, nil
			}
			rows[p.key()], places[[2]int{len(wide.Rows), 0}] = len(wide.Rows), [2]int{p.Row, 0}
			wide.Rows = append(wide.Rows, slices.Concat(Cells(p.Name, p.ID, p.Email), make([]sheet.Cell, len(columns))))
		}
		row, column := rows[p.key()], columns[t.Sheet.At(p.Row, work).Text]
		wide.Rows[row][column], places[[2]int{row, column}] = t.Sheet.At(p.Row, marks[0].Index), [2]int{p.Row, marks[0].Index}
	}
	wide.Rows[0] = append(wide.Rows[0], Cells(OwnTail...)...)
	return wide, places
}

// Cells makes a row of text.
func Cells(texts ...string) []sheet.Cell {
	row := make([]sheet.Cell, len(texts))
	for i, s := range texts {
		row[i].Text = s
	}
	return row
}

// OwnHeader returns the first rows of Ogive's own layout, up to the first column of marks.
func OwnHeader() [][]sheet.Cell {
	return [][]sheet.Cell{Cells(OwnLead...), Cells(OwnLabels[0], "", ""), Cells(OwnLabels[1], "", "")}
}
