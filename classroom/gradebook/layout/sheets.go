package layout

import (
	"slices"

	"github.com/ogive/ogive/platform/sheet"
)

// Gradebooks returns the tables of a workbook that hold marks. Hidden sheets,
// summaries of other sheets and doubtful tables count only if there is nothing better.
func Gradebooks(book *sheet.Book) []*Table {
	var best []*Table
	bestRank := 1
	for _, s := range book.Sheets {
		t := Find(s, Choice{})
		if rank := t.rank(); rank > bestRank {
			best, bestRank = []*Table{t}, rank
		} else if rank == bestRank {
			best = append(best, t)
		}
	}
	// A sheet with a column for each student of another only shows that one differently.
	names := map[string]bool{}
	for _, t := range best {
		for _, person := range t.People {
			names[person.Name] = true
		}
	}
	return slices.DeleteFunc(best, func(t *Table) bool {
		columns := t.With(Marks)
		all := len(columns)
		return len(best) > 1 && 2*len(slices.DeleteFunc(columns, func(c Column) bool { return c.Heading == "" || !names[c.Heading] })) > all
	})
}

// Lists returns the tables of a workbook whose headings say that they list people.
func Lists(book *sheet.Book) (tables []*Table) {
	for _, s := range book.Sheets {
		if t := Find(s, Choice{}); len(t.People) > 0 && t.labelled && !s.Hidden {
			tables = append(tables, t)
		}
	}
	return tables
}

func (t *Table) rank() int {
	columns := t.With(Marks)
	if len(t.People) == 0 || len(columns) == 0 {
		return 0
	}
	marks, linked := 0, 0
	for _, column := range columns {
		marks, linked = marks+column.content.count[number], linked+column.content.linked
		if grades := column.content.count[grade]; 2*grades >= len(t.People) { // A few letters are more likely a register.
			marks += grades
		}
	}
	rank := 1
	for _, good := range []bool{marks > 0, !t.Sheet.Hidden, 2*linked <= marks, t.distinctPeople() > 0.7 && !t.peopleAreWork(), t.labelled, !t.Transposed} {
		if rank *= 2; good {
			rank++
		}
	}
	return rank
}
