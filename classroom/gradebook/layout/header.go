package layout

import (
	"slices"
	"strings"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/sheet"
)

// The headings of Ogive's own export, between which every column holds marks.
var (
	OwnLead = []string{"Student", "Student ID", "E-mail"}
	OwnTail = []string{"Total %", "Total grade", "Total status"}
)

// OwnLabels head the rows that an export has under its header.
var OwnLabels = [2]string{"Category", "Points possible"}

var plainBrackets = strings.NewReplacer("（", "(", "）", ")", "［", "[", "］", "]", "／", "/")

// filledRows returns up to limit rows that are not empty, from a row on.
func (t *Table) filledRows(from, limit int) (rows []int) {
	for row := from; row < len(t.Sheet.Rows) && len(rows) < limit; row++ {
		if len(t.Sheet.Rows[row]) > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

func (t *Table) findHeader() {
	const candidates = 60
	t.HeaderRow = -1
	if t.choice.HeaderRow != nil {
		t.HeaderRow = min(*t.choice.HeaderRow, len(t.Sheet.Rows)) - 1
	} else {
		best := 0.0
		for _, row := range t.filledRows(0, candidates) {
			if score := t.headerScore(row); score > best {
				t.HeaderRow, best = row, score
			}
		}
		if t.HeaderRow >= 0 && t.looksLikeData(t.HeaderRow) {
			t.HeaderRow = -1
		}
	}
	t.top, t.bottom = t.HeaderRow, t.HeaderRow
}

// headerScore counts different texts above marks, and above other text for less.
// A heading for the people counts for much more.
func (t *Table) headerScore(row int) (score float64) {
	const sample, widest = 12, 300
	below, seen, named := t.filledRows(row+1, sample), map[string]bool{}, 0
	for column, cell := range t.Sheet.Rows[row][:min(len(t.Sheet.Rows[row]), widest)] {
		k := t.kindOf(cell)
		if k == blank || k == failed || seen[cell.Text] || strings.HasSuffix(cell.Text, ":") {
			continue
		}
		seen[cell.Text] = true
		under := t.contentOf(column, below)
		switch isText := k == prose || k == code; {
		case under.filled == 0:
			score += 0.05
		case isText && under.looksLikeMarks(), k == date && !under.mostly(date), k == grade && under.mostly(number):
			score++
		case isText:
			score += 0.3
		}
		if k == prose && under.filled > 0 {
			if role, _ := roleOf(keyOf(cell.Text)); role.isIdentity() {
				named++
			}
		}
	}
	if named > 0 && len(seen) > 1 {
		score *= 2
	}
	return score + 3*float64(min(named, 3))
}

// looksLikeData reports whether the best row is only the first student of a sheet without a header.
func (t *Table) looksLikeData(row int) bool {
	numbers, headings := 0, 0
	below := t.filledRows(row+1, 12)
	var values []float64
	for column, cell := range t.Sheet.Rows[row] {
		k := t.kindOf(cell)
		if role, _ := roleOf(keyOf(cell.Text)); role.isIdentity() && k == prose {
			return false
		}
		if n, err := t.Sheet.Number(cell); err == nil {
			values = append(values, n.Value)
		}
		if under := t.contentOf(column, below); k == number || k == address {
			numbers++
		} else if k != blank && k != status && k != dash && under.looksLikeMarks() && !under.mostly(k) {
			headings++
		}
	}
	counting := len(values) > 1 && values[0] == 1 && values[1] == 2 && values[len(values)-1] == float64(len(values))
	return numbers > headings && !counting || len(t.Sheet.Rows[row]) == 1
}

func (t *Table) isLabel(row, column int) bool {
	k := t.kindOf(t.Sheet.At(row, column))
	return k == prose || k == code || k == grade || k == date
}

// hasSubheadings reports whether the row under upper divides its headings: it has
// labels where upper has gaps or repeats, and none where upper has the people's heading.
func (t *Table) hasSubheadings(upper, width int) bool {
	fillsGap, labels, numbers, alone := false, 0, 0, false
	body := t.filledRows(upper+2, 12)
	for column := range width {
		above, cell := t.Sheet.At(upper, column).Text, t.Sheet.At(upper+1, column)
		under := t.contentOf(column, body)
		switch {
		case cell.Text == "" || cell.Text == above:
			alone = alone || above != "" && under.filled > 0 && under.mostly(prose)
		case t.isLabel(upper+1, column) && under.mostly(prose) && above != "":
			if role, _ := roleOf(keyOf(cell.Text)); !role.isIdentity() {
				return false
			}
			labels++
		default:
			numbers += one(!t.isLabel(upper+1, column))
			labels++
			fillsGap = fillsGap || column > 0 && (above == "" || above == t.Sheet.At(upper, column-1).Text)
		}
	}
	return fillsGap && labels >= 2 && (alone || numbers == 0)
}

// hasGroups reports whether the row over the header names groups of its columns, or columns that it leaves unnamed.
func (t *Table) hasGroups(width int) bool {
	labels, repeats, fillsGap, seen := 0, false, false, map[string]bool{}
	body := t.filledRows(t.top+1, 12)
	for column := range width {
		heading := t.Sheet.At(t.top, column).Text
		repeats, seen[heading] = repeats || heading != "" && seen[heading], true
		if t.isLabel(t.top-1, column) {
			labels++
			fillsGap = fillsGap || heading == "" && t.contentOf(column, body).filled > 0
		}
	}
	return labels >= 2 && (repeats || fillsGap)
}

func (t *Table) readHeadings() {
	width := 0
	for _, row := range t.Sheet.Rows[max(t.top, 0):] {
		width = max(width, len(row))
	}
	t.Columns = make([]Column, width)
	t.own = t.top >= 0 && t.rowHas(t.top, 0, OwnLead) && t.rowHas(t.top, len(t.Sheet.Rows[t.top])-len(OwnTail), OwnTail)
	if t.top >= 0 && !t.own {
		for t.bottom < t.HeaderRow+2 && t.hasSubheadings(t.bottom, width) {
			t.bottom++
		}
		if t.top == t.bottom && t.hasGroups(width) {
			t.top--
		}
	}
	merged := slices.DeleteFunc(slices.Clone(t.Sheet.Merged), func(a sheet.Area) bool { return a.Top > t.bottom || a.Bottom < t.top })
	for i := range t.Columns {
		c := &t.Columns[i]
		c.Index, c.Letter = i, sheet.ColumnName(i)
		var parts []string
		for row := max(t.top, 0); row <= t.bottom; row++ {
			if part := text.Tidy(t.headingAt(merged, row, i)); part != "" && !slices.Contains(parts, part) {
				parts = append(parts, part)
			}
		}
		if last := len(parts) - 1; last >= 0 {
			c.Heading, c.group = parts[last], strings.Join(parts[:last], " ")
			if t.kindOf(sheet.Cell{Text: c.Heading}) == number {
				c.Heading, c.group = strings.Join(parts, " "), ""
			}
		}
		if c.Name = c.Heading; !t.own {
			c.Name = plainBrackets.Replace(c.Name)
			c.readHeading()
		}
		c.key = keyOf(c.Name)
	}
}

func (t *Table) rowHas(row, from int, headings []string) bool {
	for i, heading := range headings {
		if t.Sheet.At(row, from+i).Text != heading {
			return false
		}
	}
	return true
}

// headingAt spreads a heading over the cells merged with it or, as a text file
// has no merges, over the gap to its right while subheadings go on.
func (t *Table) headingAt(merged []sheet.Area, row, column int) string {
	for _, a := range merged {
		if row >= a.Top && row <= a.Bottom && column >= a.Left && column <= a.Right {
			return t.Sheet.At(a.Top, a.Left).Text
		}
	}
	for t.Sheet.At(row, column).Text == "" && row < t.bottom && t.Sheet.At(row+1, column).Text != "" && t.Sheet.At(row+1, column-1).Text != "" {
		column--
	}
	return t.Sheet.At(row, column).Text
}
