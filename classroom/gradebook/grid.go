package gradebook

import (
	"context"

	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
)

// Grid is a term as its teachers see it.
type Grid struct {
	Term     Term         `json:"term"`
	Columns  []GridColumn `json:"columns"`
	Archived []Column     `json:"archived"`
	Rows     []Row        `json:"rows" doc:"By name. Former students are there only if they have marks."`
	Editable bool         `json:"editable"`
}

// GridColumn is a column with the state of its source.
type GridColumn struct {
	Column
	Differences int           `json:"differences" doc:"Held marks on which the source now differs."`
	Problem     *text.Message `json:"problem,omitzero" doc:"Why the source gives no marks."`
}

// Row is one student's marks.
type Row struct {
	StudentID  int64      `json:"student_id"`
	Name       string     `json:"name"`
	ExternalID string     `json:"external_id"`
	Former     bool       `json:"former,omitzero"`
	Marks      []string   `json:"marks" doc:"One for each column: \"\", \"7.5\", \"8.5 B+\", \"EX\" (excused), \"ABS\" (absent), \"UNM\" (unmarked) or \"INC\" (incomplete)."`
	Overrides  []int64    `json:"overrides,omitempty" doc:"The columns in which the mark is a teacher's override."`
	Total      mark.Total `json:"total"`
	Comment    string     `json:"comment,omitempty"`
}

// Grid returns all of a term.
func (s *Service) Grid(ctx context.Context, actor access.Actor, termID int64) (Grid, error) {
	read := s.db.Read(ctx)
	term, err := ReadableTerm(read, actor, termID)
	if err != nil {
		return Grid{}, err
	}
	if err := s.catchUp(ctx, term.ClassID); err != nil {
		return Grid{}, err
	}
	book, err := s.Load(ctx, termID)
	if err != nil {
		return Grid{}, err
	}
	_, err = WritableTerm(read, actor, termID)
	return book.Grid(err == nil), nil
}

// Grid lays a book out.
func (b *Book) Grid(editable bool) Grid {
	grid := Grid{Term: b.Term, Archived: b.archived, Editable: editable}
	sheets := make([]*columnSheet, len(b.Columns))
	for i, column := range b.Columns {
		sheets[i] = b.sheets[column.ID]
		grid.Columns = append(grid.Columns, GridColumn{column, len(b.differences(sheets[i])), sheets[i].problem})
	}
	for place, student := range b.Students {
		row := Row{
			StudentID: student.ID, Name: student.Name, ExternalID: student.ExternalID, Former: student.Former,
			Marks: make([]string, len(sheets)), Total: b.total(place, false), Comment: b.comments[place],
		}
		hasMarks := row.Total.Overridden
		for i, sheet := range sheets {
			cell := sheet.cells[place]
			row.Marks[i], hasMarks = cell.Mark.String(), hasMarks || cell.Mark.State == mark.Scored
			if cell.Origin == Override {
				row.Overrides = append(row.Overrides, sheet.ID)
			}
		}
		if hasMarks || !student.Former {
			grid.Rows = append(grid.Rows, row)
		}
	}
	return grid
}
