package gradebook

import (
	"bytes"
	"context"
	"strings"

	"github.com/ogive/ogive/classroom/gradebook/layout"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/sheet"
)

var exportWords = map[mark.State]any{mark.Excused: "Excused", mark.Absent: "Absent", mark.Unmarked: "Unmarked", mark.Incomplete: "Incomplete"}

// Export writes a term as a file that imports back unchanged.
func (s *Service) Export(ctx context.Context, actor access.Actor, termID int64, format sheet.Format) (name string, content []byte, err error) {
	book, err := s.Open(ctx, actor, termID)
	if err != nil {
		return "", nil, err
	}
	class, err := db.One[roster.Class](s.db.Read(ctx).Where("id = ?", book.Term.ClassID))
	if err != nil {
		return "", nil, err
	}
	var out bytes.Buffer
	if rows := book.exportRows(); format == sheet.CSV {
		err = sheet.WriteCSV(&out, rows)
	} else {
		format = sheet.XLSX
		err = sheet.WriteXLSX(&out, sheet.Output{Name: book.Term.Name, Rows: rows, HeaderRows: 3, FrozenColumns: 1})
	}
	return strings.NewReplacer("/", "-", `\`, "-").Replace(class.Name + " " + book.Term.Name + "." + string(format)), out.Bytes(), err
}

func (b *Book) exportRows() [][]any {
	header, categories, maxima := []any{}, []any{layout.OwnLabels[0], nil, nil}, []any{layout.OwnLabels[1], nil, nil}
	for _, heading := range layout.OwnLead {
		header = append(header, heading)
	}
	for _, column := range b.Columns {
		category, _ := b.Term.Scheme.Category(column.CategoryID)
		header, categories, maxima = append(header, column.Name), append(categories, category.Name), append(maxima, column.MaxPoints)
	}
	for _, heading := range layout.OwnTail {
		header, categories, maxima = append(header, heading), append(categories, nil), append(maxima, nil)
	}
	rows := [][]any{header, categories, maxima}
	for _, shown := range b.Grid(false).Rows {
		place := b.places[shown.StudentID]
		row := append(make([]any, 0, len(header)), shown.Name, shown.ExternalID, b.Students[place].Email)
		for _, column := range b.Columns {
			if m := b.sheets[column.ID].cells[place].Mark; m.State == mark.Scored {
				row = append(row, m.Points)
			} else {
				row = append(row, exportWords[m.State])
			}
		}
		var percent, status any
		if shown.Total.Percent != nil {
			percent = *shown.Total.Percent
		}
		if shown.Total.Provisional {
			status = "Provisional"
		} else if shown.Total.Overridden {
			status = "Overridden"
		}
		rows = append(rows, append(row, percent, shown.Total.Grade, status))
	}
	return rows
}
