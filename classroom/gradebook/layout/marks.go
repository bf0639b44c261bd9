package layout

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/sheet"
)

// findMarks decides about the columns that do not identify people.
func (t *Table) findMarks() {
	rows := make([]int, len(t.People))
	for i, person := range t.People {
		rows[i] = person.Row
	}
	var open []*Column
	for i := range t.Columns {
		c := &t.Columns[i]
		c.content = t.contentOf(i, rows)
		if limit, ok := t.maximumAt(t.maxima, i); ok {
			c.MaxPoints = limit
		}
		if t.categories >= 0 {
			c.Category = text.Shorten(text.Tidy(t.Sheet.At(t.categories, i).Text), fault.MaxName)
		}
		if c.Role == "" {
			open = append(open, c)
		}
	}
	t.readExports(open)
	for _, c := range open {
		if c.Role == "" {
			c.Role = t.roleByContent(c)
		}
	}
	t.dropStrays(open)
	for _, c := range open {
		if t.isScale(c.Index, rows) {
			c.Role, t.Columns[c.Index+1].Role = Ignored, Ignored
		}
	}
	for _, c := range open {
		if c.Role == Marks && !c.certain && t.sumsNeighbours(c.Index, rows) {
			c.Role = Total
		}
	}
	if t.first(Marks) < 0 {
		// A sheet of nothing but totals is a list of final marks.
		for _, c := range open {
			if c.Role == Total && c.content.looksLikeMarks() {
				c.Role = Marks
			}
		}
	}
}

func (t *Table) roleByContent(c *Column) Role {
	_, hasMaximum := t.maximumAt(t.maxima, c.Index)
	switch content := c.content; {
	case c.certain:
		return Marks
	case content.filled > 0 && (namesTotal(c.key) || totalWords.has(keyOf(c.group)) || 2*content.derived > content.filled || strings.ContainsAny(c.Name, "Σ∑⌀") || c.Name == "Ø"):
		return Total
	case t.maxima >= 0 && !hasMaximum && slices.ContainsFunc(t.Columns, func(o Column) bool { return o.Category == c.Heading && o.Category != "" }):
		return Total // Of a category.
	case t.boundsNeighbour(c):
		return Ignored
	case c.Index > 0 && t.Columns[c.Index-1].Role == Total && content.mostly(grade) && !c.namesWork():
		return Total
	case c.key == "grade" && content.filled > 2 && content.low == content.high && t.first(Marks) < 0:
		return Ignored // The year that the class is in.
	case content.looksLikeMarks(), (hasMaximum || c.MaxPoints > 0) && c.Heading != "" && !content.mostly(prose) && !namesTotal(c.key):
		return Marks
	}
	return Ignored
}

// boundsNeighbour reports whether a column repeats the maximum of the marks beside it, and passes that on.
func (t *Table) boundsNeighbour(c *Column) bool {
	if c.content.low != c.content.high {
		return false
	}
	for _, i := range []int{c.Index - 1, c.Index + 1} {
		if i < 0 || i >= len(t.Columns) {
			continue
		}
		if o := &t.Columns[i]; (o.Role == Marks || o.Role == "") && o.content.looksLikeMarks() && o.content.high <= c.content.low &&
			maximaWords.covers(strings.TrimSpace(strings.TrimPrefix(c.key, o.key+" ")), maximaFillers) {
			o.MaxPoints = c.content.high
			return true
		}
	}
	return false
}

func (c *Column) namesWork() bool { return slices.ContainsFunc(strings.Fields(c.key), workWords.has) }

// dropStrays passes over numbers before the names, and before the first column that has a maximum.
func (t *Table) dropStrays(open []*Column) {
	start := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Role.isName() })
	if stated := slices.IndexFunc(t.Columns, func(c Column) bool {
		_, ok := t.maximumAt(t.maxima, c.Index)
		return ok && c.Role == Marks
	}); stated > start {
		start = stated
	}
	marksFollow := slices.ContainsFunc(open, func(c *Column) bool { return c.Role == Marks && c.Index >= start })
	for _, c := range open {
		serial := c.Index == 0 && c.content.isSerial()
		if c.Role == Marks && !c.certain && (serial || c.Index < start && marksFollow && !c.namesWork()) {
			c.Role = Ignored
		}
	}
}

// isScale reports whether two columns, set off by an empty one, list grades and their boundaries in order.
func (t *Table) isScale(column int, rows []int) bool {
	if column == 0 || column+1 == len(t.Columns) || t.Columns[column-1].content.filled > 0 || t.Columns[column-1].Heading != "" ||
		t.choice.Columns[t.Columns[column+1].Letter].Role != "" {
		return false
	}
	if t.Columns[column].content.mostly(number) == t.Columns[column+1].content.mostly(number) {
		return false
	}
	var bounds []float64
	for _, row := range rows {
		if n, err := t.Sheet.Number(t.Sheet.At(row, column+one(!t.Columns[column].content.mostly(number)))); err == nil {
			bounds = append(bounds, n.Value)
		}
	}
	rising := slices.IsSorted(bounds)
	slices.Reverse(bounds)
	return len(bounds) >= 3 && (rising || slices.IsSorted(bounds)) && len(slices.Compact(slices.Clone(bounds))) == len(bounds)
}

// sumsNeighbours reports whether a column is, in every row, the sum or the mean of a run of marks just before it.
func (t *Table) sumsNeighbours(column int, rows []int) bool {
	const sample, fewest = 40, 3
	type tally struct{ value, sum, count float64 }
	var tallies []tally
	rows = slices.DeleteFunc(slices.Clone(rows[:min(len(rows), sample)]), func(row int) bool {
		n, err := t.Sheet.Number(t.Sheet.At(row, column))
		if err == nil {
			tallies = append(tallies, tally{value: n.Value})
		}
		return err != nil
	})
	if c := t.Columns[column].content; len(rows) < fewest || c.low == c.high || t.Columns[column].namesWork() {
		return false
	}
	for from, run := column-1, 0; from >= 0; from-- {
		if t.Columns[from].Role != Marks {
			continue
		}
		sums, means, uneven := 0, 0, 0
		for i, row := range rows {
			tally := &tallies[i]
			if n, err := t.Sheet.Number(t.Sheet.At(row, from)); err == nil {
				tally.sum, tally.count = tally.sum+n.Value, tally.count+1
				uneven += one(n.Value != tally.value && n.Value != 0)
			}
			sums, means = sums+one(math.Abs(tally.sum-tally.value) < 0.011), means+one(math.Abs(tally.sum/tally.count-tally.value) < 0.051)
		}
		if run++; run >= 2 && uneven >= 2 && (sums == len(rows) || means == len(rows) && (len(rows) > 5 || t.Columns[column].content.fractional > 0)) {
			return true
		}
	}
	return false
}

var headingMaximum = regexp.MustCompile(`(?i)\s*(?:[(\[]\s*(?:/|out of|max\.?:?|sur|von|sobre|de|su)?\s*(\d+(?:[.,]\d+)?)\s*(?:pts?|points?|p|punkte|pkt|puntos|marks?|be|分|点|점)?\.?\s*[)\]]|` +
	`(?:\s/|\bout of|\bmax\.?|\bsur)\s*(\d+(?:[.,]\d+)?)|(?:[^\d\s])(/\d+))$`)

// nameColumns settles the name and the maximum of each column, and applies the teacher's choices.
func (t *Table) nameColumns() {
	uses := map[string]int{}
	for i := range t.Columns {
		c := &t.Columns[i]
		if found := headingMaximum.FindStringSubmatchIndex(c.Name); found != nil && !t.own && !c.certain {
			t.takeMaximum(c, found)
		}
		uses[text.Key(c.Name)] += one(c.Role == Marks)
	}
	names := Names{}
	for i := range t.Columns {
		c, chosen := &t.Columns[i], t.choice.Columns[t.Columns[i].Letter]
		if c.Role != Marks {
			continue
		}
		if uses[text.Key(c.Name)] > 1 {
			c.Name = c.group + " " + c.Name
		}
		c.Name = names.Unique(cmp.Or(text.Tidy(chosen.Name), text.Tidy(c.Name), c.group, "Column "+c.Letter))
		c.Category = cmp.Or(text.Tidy(chosen.Category), c.Category)
		c.Uncounted = chosen.Uncounted != nil && *chosen.Uncounted
		switch c.MaxPoints = cmp.Or(chosen.MaxPoints, c.MaxPoints); {
		case c.MaxPoints != 0:
			c.MaxStated = true
		case 2*c.content.shares >= c.content.count[number] && c.content.outOf != 0:
			c.MaxPoints = min(c.content.outOf, 1e6)
		default:
			c.MaxPoints, c.MaxAssumed = likelyMaximum(c.content), true
		}
	}
}

// takeMaximum reads "Oral /10" and "Essay (20 pts)". "Test (2)" and "Exam (2026)" only look alike.
func (t *Table) takeMaximum(c *Column, found []int) {
	cut, stated := found[0], ""
	for group := 1; group <= 3; group++ {
		if from := found[2*group]; from >= 0 {
			if stated = strings.TrimPrefix(c.Name[from:found[2*group+1]], "/"); group == 3 {
				cut = from
			}
		}
	}
	n, err := sheet.ParseNumber(stated, t.Sheet.Decimal)
	bare := strings.Trim(c.Name[cut:], " ()[]") == stated
	if err != nil || n.Value <= 0 || bare && (n.Value < max(c.content.high, 4) || n.Value > 1000) || c.MaxPoints != 0 && c.MaxPoints != n.Value {
		return
	}
	c.Name, c.MaxPoints = c.Name[:cut], n.Value
}

func likelyMaximum(c content) float64 {
	if c.count[number] == 0 {
		return 100
	}
	for _, usual := range []float64{10, 20, 25, 30, 50, 100} {
		if c.highPoints <= usual {
			return usual
		}
	}
	return min(math.Ceil(c.highPoints/50)*50, 1e6)
}

// Names tells columns of the same name apart by numbering them.
type Names map[string]bool

// Unique returns the name, short enough to store and unlike any before it.
func (n Names) Unique(name string) string {
	unique := text.Shorten(name, fault.MaxName)
	for i := 2; n[text.Key(unique)]; i++ {
		unique = fmt.Sprintf("%s (%d)", text.Shorten(name, fault.MaxName-10), i)
	}
	n[text.Key(unique)] = true
	return unique
}
