package layout

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/sheet"
)

func (p Person) identified() bool {
	return strings.ContainsFunc(p.ID, unicode.IsDigit) && !strings.Contains(p.ID, ": ") || strings.Contains(p.Email, "@")
}

// label returns the words at the start of a row, such as "Points possible".
func (t *Table) label(row int) string {
	for column, cell := range t.Sheet.Rows[row] {
		if k := t.kindOf(cell); k == prose {
			return keyOf(cell.Text)
		} else if k != blank && t.Columns[min(column, len(t.Columns)-1)].Role == "" {
			break
		}
	}
	return ""
}

// values counts a row's marks, among the columns that may hold any.
func (t *Table) values(row int) (count int) {
	for column, cell := range t.Sheet.Rows[row] {
		if role := t.Columns[column].Role; (role == "" || role == Marks) && !t.Columns[column].content.isSerial() {
			k := t.kindOf(cell)
			count += one(k == number || k == grade || k == status)
		}
	}
	return count
}

// describes notes a row that describes the columns, and reports whether it is one.
func (t *Table) describes(row int, label string) bool {
	switch {
	case maximaWords.covers(label, maximaFillers):
		if t.maxima < 0 {
			t.maxima = row
		}
	case categoryWords.covers(label, metaFillers):
		t.categories = row
	default:
		return metaWords.covers(label, metaFillers)
	}
	return true
}

func (t *Table) findPeople() {
	if len(t.Columns) == 0 {
		return
	}
	var found []Person
	identified := 0
	for _, row := range t.filledRows(t.bottom+1, len(t.Sheet.Rows)) {
		if t.isHeaderAgain(row) {
			if n := len(found) - 1; n >= 0 && !found[n].identified() && t.values(found[n].Row) == 0 && found[n].Row == row-1 {
				found = found[:n] // The title of the next section.
			}
			if t.startsAnotherTable(row) {
				break
			}
			continue
		}
		person := t.person(row)
		found, identified = append(found, person), identified+one(person.identified())
	}
	for i, person := range found {
		keep, chosen := t.choice.Rows[person.Row+1]
		// Where nearly everyone has an identifier, a row without one is suspect.
		if isPerson := t.isPerson(found, i, 3*identified >= 2*len(found)); chosen && keep || !chosen && isPerson {
			t.People = append(t.People, person)
		}
	}
	for _, row := range slices.Backward(t.filledRows(max(t.top-20, 0), 20)) {
		if row < t.top {
			t.describes(row, t.label(row))
		}
	}
}

func (t *Table) isHeaderAgain(row int) bool {
	same, different := 0, 0
	for i, c := range t.Columns {
		if cell := t.Sheet.At(row, i).Text; c.Role.isIdentity() && cell != "" {
			same, different = same+one(cell == c.Heading), different+one(cell != c.Heading)
		}
	}
	return same > 0 && different == 0 && !t.own
}

func (t *Table) startsAnotherTable(row int) bool {
	for column, cell := range t.Sheet.Rows[row] {
		if cell.Text != "" && cell.Text != t.Sheet.At(t.top, column).Text && cell.Text != t.Sheet.At(t.HeaderRow, column).Text && cell.Text != t.Sheet.At(t.bottom, column).Text {
			t.problem(row, column, text.Say("Another table starts here, with other headings. To import it, choose row {{row}} as the header.", "row", row+1))
			return true
		}
	}
	return false
}

func (t *Table) problem(row, column int, reason text.Message) {
	t.Problems = append(t.Problems, Problem{t.Place(row, column), reason})
}

func (t *Table) isPerson(found []Person, i int, idsExpected bool) bool {
	p, leading := found[i], len(t.People) == 0
	if t.own {
		return p.Row > t.top+len(OwnLabels) || !t.describes(p.Row, t.label(p.Row))
	}
	if p.identified() {
		// A lone remark may have strayed into the column of identifiers.
		return p.Name != "" || !strings.Contains(p.ID, " ") || t.values(p.Row) > 0
	}
	if keyOf(p.Name) == "" {
		p.Name = "" // A dash or a rule.
	}
	label, values := cmp.Or(keyOf(p.Name), t.label(p.Row)), t.values(p.Row)
	ambiguous := (label == "max" || label == "min" || label == "art") && p.Name != "" && !idsExpected // These are also first names.
	switch {
	case ambiguous && leading && label == "max" && t.boundsColumns(p.Row, found[i+1:]):
		return !t.describes(p.Row, label)
	case ambiguous:
		return slices.ContainsFunc(found[i+1:], func(o Person) bool { return t.resumesAt(o.Row) && t.values(o.Row) > 0 }) ||
			!slices.ContainsFunc(found[max(i-1, 0):min(i+2, len(found))], func(o Person) bool { return o.Row != p.Row && isSummary(keyOf(o.Name)) })
	case (leading || !isSummary(label)) && t.describes(p.Row, label), isSummary(label):
		return false
	case leading && (p.Name == "" && p.ID == "" || idsExpected) && t.maxima < 0 && t.boundsColumns(p.Row, found[i+1:]):
		t.maxima = p.Row
		return false
	case p.Name == "" && (p.ID == "" || values == 0 && t.first(Name) >= 0):
		if values > 0 && !leading && slices.ContainsFunc(found[i+1:], func(o Person) bool { return o.Name != "" && !isSummary(keyOf(o.Name)) }) {
			t.problem(p.Row, 0, text.Say("This row has marks but names no student, so it is left out."))
		}
		return false
	}
	apart := !leading && p.Row > t.People[len(t.People)-1].Row+1
	// Under a note, a grade in the column of names opens a line of the scale.
	underNote := apart && found[i-1].Row != t.People[len(t.People)-1].Row && t.kindOf(sheet.Cell{Text: p.Name}) == grade
	if underNote || slices.ContainsFunc(strings.Fields(label), statisticWords.has) || values == 0 && canvasTestStudent[label] {
		return false
	}
	return values > 0 || !t.isRemark(p, apart, idsExpected)
}

func isSummary(label string) bool {
	return totalWords.covers(label, summaryFillers, summaryWords) || summaryWords.covers(label, summaryFillers)
}

// isRemark tells a note or a signature from a student who has no marks yet.
func (t *Table) isRemark(p Person, apart, idsExpected bool) bool {
	const longestName = 7
	marked := slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Role == "" && c.content.looksLikeMarks() })
	next := t.filledRows(p.Row+1, 1)
	trailing := apart && (len(next) == 0 || t.values(next[0]) == 0 || !t.resumesAt(next[0]))
	title := t.HeaderRow < 0 && len(t.People) == 0
	return strings.ContainsAny(p.Name, ":=*") || len(strings.Fields(p.Name)) > longestName || marked && (idsExpected && apart || trailing || title) ||
		slices.ContainsFunc(t.Sheet.Merged, func(a sheet.Area) bool { return a.Top == p.Row && a.Right-a.Left >= 2 })
}

func (t *Table) resumesAt(row int) bool {
	name := t.person(row).Name
	return name != "" && !isSummary(keyOf(name)) && t.kindOf(sheet.Cell{Text: name}) != grade
}

// maximumAt reads "20", "/20" or "20 pts".
func (t *Table) maximumAt(row, column int) (float64, bool) {
	cell := t.Sheet.At(row, column)
	if cell.Kind == sheet.Typed {
		cell.Text = strings.TrimFunc(cell.Text, func(r rune) bool { return !unicode.IsDigit(r) && r != '%' })
	}
	n, err := t.Sheet.Number(cell)
	return n.Value, err == nil && n.Value > 0 && (n.OutOf == 0 || n.Value == 100) && t.kindOf(t.Sheet.At(row, column)) != date
}

// boundsColumns reports whether a row has whole numbers that hardly any mark below it passes.
func (t *Table) boundsColumns(row int, below []Person) bool {
	bounded, passed := 0, 0
	for i, c := range t.Columns {
		limit, ok := t.maximumAt(row, i)
		if c.Role != "" && c.Role != Marks || !ok {
			continue
		}
		if limit != math.Trunc(limit) {
			return false
		}
		for _, p := range below[:min(len(below), 200)] {
			if n, err := t.Sheet.Number(t.Sheet.At(p.Row, i)); err == nil && n.OutOf == 0 {
				bounded, passed = bounded+1, passed+one(n.Value > limit)
			}
		}
	}
	return bounded > 0 && 20*passed <= bounded
}

// dropComputedRows takes statistics off the end, whatever they are called.
func (t *Table) dropComputedRows() (dropped bool) {
	const furthest = 8
	for i := max(len(t.People)-furthest, 1); i < len(t.People) && !t.own; i++ {
		p := t.People[i]
		if _, chosen := t.choice.Rows[p.Row+1]; !chosen && !p.identified() && t.isComputed(p.Row, t.People[:i]) {
			t.People, dropped = slices.Delete(t.People, i, i+1), true
			i--
		}
	}
	return dropped
}

// isComputed is true of a row of formulas under typed marks, and of one that has their means or sums.
func (t *Table) isComputed(row int, above []Person) bool {
	values, formulas, matches, telling := 0, 0, 0, false
	for _, c := range t.With(Marks) {
		cell := t.Sheet.At(row, c.Index)
		n, err := t.Sheet.Number(cell)
		if err != nil && !cell.Derived {
			continue
		}
		sum, count, high := 0.0, 0.0, 0.0
		for _, p := range above {
			if m, err := t.Sheet.Number(t.Sheet.At(p.Row, c.Index)); err == nil {
				sum, count, high = sum+m.Value, count+1, max(high, m.Value)
			}
		}
		values, formulas = values+1, formulas+one(cell.Derived && 2*c.content.derived < c.content.filled)
		isMean, isSum := math.Abs(n.Value-sum/count) < 0.051, n.Value == sum && sum > high
		matches += one(count >= 2 && (isMean || isSum))
		telling = telling || isSum && count >= 3 || isMean && n.Value*2 != math.Trunc(n.Value*2) && c.content.fractional <= 1
	}
	apart := row > above[len(above)-1].Row+1
	return 2*formulas > values || values >= 2 && matches == values && (telling || apart || values >= 4)
}
