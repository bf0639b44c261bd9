package oneroster

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ogive/ogive/classroom/gradebook/layout"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/sheet"
)

func (r *reader) titles(file string) map[string]string {
	titles := map[string]string{}
	r.each(file, []string{"sourcedId", "title"}, func(row record) { titles[row.get("sourcedId")] = row.get("title") })
	return titles
}

// book is a sheet of marks while it is filled.
type book struct {
	*sheet.Sheet
	rows map[*user]int
}

func (b *book) rowOf(u *user) int {
	if _, ok := b.rows[u]; !ok {
		b.rows[u] = len(b.Rows)
		b.Rows = append(b.Rows, append(layout.Cells(u.name, u.id, u.email), make([]sheet.Cell, len(b.Rows[0])-len(layout.OwnLead))...))
	}
	return b.rows[u]
}

func (r *reader) readResults() {
	type item struct {
		*book
		class  string
		column int
	}
	terms, categories := r.titles("academicSessions"), r.titles("categories")
	books, items, size := map[[2]string]*book{}, map[string]item{}, 0
	r.each("lineItems", []string{"sourcedId", "title", "classSourcedId"}, func(row record) {
		key := [2]string{r.classes[row.get("classSourcedId")], terms[cmp.Or(row.get("academicSessionSourcedId"), row.get("gradingPeriodSourcedId"))]}
		if key[0] == "" {
			r.problem(row, text.Say("This piece of work names a class that the package does not have."))
			return
		}
		b := books[key]
		if b == nil {
			b = &book{&sheet.Sheet{Name: strings.TrimSpace(key[0] + " " + key[1]), Rows: layout.OwnHeader(), Decimal: sheet.Point}, map[*user]int{}}
			books[key], r.Gradebooks = b, append(r.Gradebooks, Gradebook{key[0], key[1], b.Sheet})
		}
		items[row.get("sourcedId")] = item{b, key[0], len(b.Rows[0])}
		for i, value := range []string{row.get("title"), categories[row.get("categorySourcedId")], row.get("resultValueMax")} {
			b.Rows[i] = append(b.Rows[i], sheet.Cell{Text: value})
		}
	})
	r.each("results", []string{"lineItemSourcedId", "studentSourcedId"}, func(row record) {
		it, u := items[row.get("lineItemSourcedId")], r.users[row.get("studentSourcedId")]
		switch {
		case it.book == nil || u == nil || !slices.Contains(u.classes, it.class) || u.role != "student":
			r.problem(row, text.Say("This result names a piece of work, or a student of its class, that the package does not have."))
		case size > sheet.MaxCells:
			r.err = fault.New(fault.CodeTooLarge, "This file has more than {{limit}} cells. Split it into smaller files.", "limit", sheet.MaxCells)
		default:
			if _, known := it.rows[u]; !known {
				size += len(it.Rows[0])
			}
			at := it.rowOf(u)
			it.Rows[at][it.column].Text = result(row)
		}
	})
	for _, b := range books {
		b.Rows[0] = append(b.Rows[0], layout.Cells(layout.OwnTail...)...)
	}
}

// result takes only a final score for a mark (OneRoster 1.2 CSV binding, results.csv).
func result(row record) string {
	switch strings.ToLower(row.get("scoreStatus")) {
	case "exempt":
		return "Excused"
	case "not submitted":
		return ""
	case "submitted", "partially graded":
		return "Unmarked"
	}
	return cmp.Or(row.get("score"), row.get("textScore"))
}
