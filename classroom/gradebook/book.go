package gradebook

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/domain/text"
)

// Book is a term as it stood when it was read.
type Book struct {
	Term Term
	// Columns are in order, without the archived ones.
	Columns []Column
	// Students are by name, former ones too.
	Students []roster.Student

	service  *Service
	shelf    *shelf
	archived []Column
	comments []string
	// places finds a student in Students, and sheets a column by its id.
	places map[int64]int
	sheets map[int64]*columnSheet
	// compute is set only while the book is being loaded.
	compute func(*columnSheet) error
}

// columnSheet is one column's cells, in the order of the students.
type columnSheet struct {
	Column
	// cells are as stored until the source has been asked, and then as they stand.
	cells []Cell
	// computed is what the source says now.
	computed        []mark.Mark
	held, computing bool
	problem         *text.Message
}

type line struct {
	TermID, StudentID int64
	Comment, Cells    string
}

func (line) TableName() string { return "gradebook_lines" }

func (b *Book) askSources(ctx context.Context) error {
	b.compute = func(sheet *columnSheet) error { return b.askSource(ctx, sheet) }
	for _, column := range b.Columns {
		if err := b.compute(b.sheets[column.ID]); err != nil {
			return err
		}
	}
	b.compute = nil
	return nil
}

func (b *Book) fill(lines []line) error {
	for i, student := range b.Students {
		b.places[student.ID] = i
	}
	total := Column{ID: TotalColumn, ColumnDraft: ColumnDraft{MaxPoints: 100}}
	for _, column := range append([]Column{total}, b.Columns...) {
		held := column.Source != "" && (b.Term.Closed || column.Released && b.service.sources[column.Source].HeldOnRelease)
		b.sheets[column.ID] = &columnSheet{Column: column, cells: make([]Cell, len(b.Students)), held: held}
	}
	b.comments = make([]string, len(b.Students))
	for _, l := range lines {
		place, ok := b.places[l.StudentID]
		if !ok {
			continue
		}
		b.comments[place] = l.Comment
		if err := unpack(l.Cells, func(e Entry) {
			if sheet := b.sheets[e.ColumnID]; sheet != nil {
				sheet.cells[place] = e.Cell
			}
		}); err != nil {
			return err
		}
	}
	return nil
}

func (b *Book) askSource(ctx context.Context, sheet *columnSheet) error {
	if sheet.Source == "" || sheet.computed != nil {
		return nil
	}
	if sheet.computing {
		return fault.Conflict("“{{name}}” depends on itself. Choose other inputs.", "name", sheet.Name)
	}
	source, ok := b.service.sources[sheet.Source]
	if !ok {
		return fmt.Errorf("gradebook: column %d has the unknown source %q", sheet.ID, sheet.Source)
	}
	sheet.computing = true
	marks, err := source.Marks(ctx, b, sheet.Column)
	if f, ok := errors.AsType[*fault.Error](err); ok {
		sheet.problem, marks = &f.Message, slices.Repeat([]mark.Mark{{State: mark.Incomplete}}, len(b.Students))
	} else if err != nil {
		return err
	} else if len(marks) != len(b.Students) {
		return fmt.Errorf("gradebook: the source %q gave %d marks for %d students", sheet.Source, len(marks), len(b.Students))
	}
	sheet.computed = make([]mark.Mark, len(marks))
	for i, m := range marks {
		sheet.computed[i] = tidyMark(m)
		if !sheet.held && sheet.cells[i].Origin != Override {
			sheet.cells[i] = Cell{Mark: sheet.computed[i]}
		}
	}
	return nil
}

// tidyMark keeps a stored mark short, and its label free of the tabs that part cells.
func tidyMark(m mark.Mark) mark.Mark {
	if m.State != mark.Scored {
		return mark.Mark{State: m.State}
	}
	if m.Points = mark.Round(m.Points, 8); m.Label != "" {
		m.Label = text.Tidy(m.Label)
	}
	return m
}

// Marks returns a column of this term and its marks as they stand, overrides
// included, in the order of Students.
func (b *Book) Marks(columnID int64) (Column, []mark.Mark, error) {
	sheet := b.sheets[columnID]
	if sheet == nil || columnID == TotalColumn {
		return Column{}, nil, fault.Conflict("A column that this depends on is archived, or is not in this term.")
	}
	if b.compute != nil {
		if err := b.compute(sheet); err != nil {
			return Column{}, nil, err
		}
	}
	marks := make([]mark.Mark, len(sheet.cells))
	for i, cell := range sheet.cells {
		marks[i] = cell.Mark
	}
	return sheet.Column, marks, nil
}

// Cell returns a student's cell as it stands. It is empty for an unknown student or column.
func (b *Book) Cell(studentID, columnID int64) Cell {
	if place, ok := b.places[studentID]; ok && b.sheets[columnID] != nil {
		return b.sheets[columnID].cells[place]
	}
	return Cell{}
}

// total works out the total of the student at a place. For a student's own eyes it leaves out what is not released.
func (b *Book) total(place int, releasedOnly bool) mark.Total {
	if override := b.sheets[TotalColumn].cells[place]; override.Origin == Override {
		total := b.Term.Scheme.Graded(override.Mark.Points)
		total.Overridden = true
		return total
	}
	work, hidden := make([]mark.Work, 0, len(b.Columns)), false
	for _, column := range b.Columns {
		switch m := b.sheets[column.ID].cells[place].Mark; {
		case !column.Counts:
		case releasedOnly && !column.Released:
			hidden = hidden || m.State != mark.Excused
		default:
			work = append(work, mark.Work{Mark: m, MaxPoints: column.MaxPoints, CategoryID: column.CategoryID})
		}
	}
	total := b.Term.Scheme.Total(work)
	total.Provisional = total.Provisional || hidden
	return total
}
