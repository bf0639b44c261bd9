package gradebook

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/sheet"
)

// Input is what a teacher typed or pasted into one cell.
type Input struct {
	StudentID int64  `json:"student_id"`
	ColumnID  int64  `json:"column_id" doc:"0 overrides the total, as a percentage or a grade."`
	Text      string `json:"text" maxLength:"200" doc:"7.5, 7,5, 17/20, 85%, a grade of the term's scale, EX, ABS, UNM, INC, or nothing. Nothing restores a computed mark."`
}

// Inputs are entered together, or not at all.
type Inputs struct {
	Cells  []Input `json:"cells" minItems:"1" maxItems:"50000"`
	Reason string  `json:"reason" required:"false" doc:"Needed to override a computed mark or a total, and in a closed term."`
}

// Points turns a number into points in a column: 17/20 and 85% are both 8.5 out of 10.
func Points(n sheet.Number, maxPoints float64) float64 {
	if n.OutOf != 0 && n.OutOf != maxPoints {
		n.Value = n.Float() * maxPoints
	}
	return mark.Round(n.Value, 8)
}

func (b *Book) parse(in Input, column Column, student string) (mark.Mark, error) {
	typed := text.Tidy(in.Text)
	percent, isGrade := b.Term.Scheme.Scale.Percent(typed)
	number, err := sheet.ParseNumber(typed, sheet.Unknown)
	if errors.Is(err, sheet.ErrAmbiguous) && column.MaxPoints < 500 {
		// No mark in so small a column is in the thousands.
		number, err = sheet.ParseNumber(strings.Replace(typed, ",", ".", 1), sheet.Point)
	}
	state, isWord := mark.StateOf(typed)
	switch {
	case typed == "":
		return mark.Mark{}, nil
	case isGrade && (err != nil || column.ID == TotalColumn):
		return mark.Mark{State: mark.Scored, Points: percent * column.MaxPoints / 100, Label: b.Term.Scheme.Scale.Label(percent)}, nil
	case err == nil && math.Abs(Points(number, column.MaxPoints)) > 2*column.MaxPoints:
		return mark.Mark{}, fault.Invalid("cells", "{{student}}: {{text}} is more than twice the maximum of {{max}}.", "student", student, "text", typed, "max", sheet.FormatNumber(column.MaxPoints))
	case err == nil:
		return mark.Of(Points(number, column.MaxPoints)), nil
	case column.ID == TotalColumn:
		return mark.Mark{}, fault.Invalid("cells", "{{student}}: enter the total as a percentage, or as a grade of the scale.", "student", student)
	case isWord:
		return mark.Mark{State: state}, nil
	}
	return mark.Mark{}, fault.Invalid("cells", "{{student}}, {{column}}: “{{text}}” is not a mark. Enter a number, a grade, EX for excused or ABS for absent.", "student", student, "column", column.Name, "text", typed)
}

// typedCell says what a teacher's mark makes of a cell.
func (c *columnSheet) typedCell(place int, m mark.Mark) Cell {
	was, computed := c.cells[place], c.Source != "" || c.ID == TotalColumn
	switch {
	case computed && m.State == mark.Blank && c.held:
		if was.Origin != Override {
			return was
		}
		return Cell{c.computed[place], Held}
	case m.State == mark.Blank && (computed || was.Origin == Typed || was.Origin == 0):
		return Cell{}
	case tidyMark(m) == was.Mark:
		return was
	case computed || was.Origin == Imported || was.Origin == Override:
		return Cell{m, Override}
	}
	return Cell{m, Typed}
}

// Enter stores typed marks, and returns the grid with the rows that they may have changed.
func (s *Service) Enter(ctx context.Context, actor access.Actor, termID int64, inputs Inputs) (Grid, error) {
	students := make([]int64, len(inputs.Cells))
	for i, in := range inputs.Cells {
		students[i] = in.StudentID
	}
	slices.Sort(students)
	if students = slices.Compact(students); len(students) > 10_000 {
		students = nil
	}
	err := s.revise(ctx, actor, termID, students, func(book *Book) (func(*gorm.DB, Term) error, error) {
		edits := Edits{}
		for _, in := range inputs.Cells {
			place, enrolled := book.places[in.StudentID]
			column := book.sheets[in.ColumnID]
			if !enrolled || column == nil {
				return nil, ErrChanged
			}
			m, err := book.parse(in, column.Column, book.Students[place].Name)
			if err != nil {
				return nil, err
			}
			cell := column.typedCell(place, m)
			if cell == column.cells[place] {
				continue
			}
			if cell.Origin == Override && (column.Source != "" || column.ID == TotalColumn) && text.Tidy(inputs.Reason) == "" {
				return nil, fault.Invalid("reason", "This mark is computed. Give a reason for overriding it.")
			}
			edits.Add(in.StudentID, in.ColumnID, cell)
		}
		return func(tx *gorm.DB, term Term) error {
			_, err := Write(tx, actor, term, Change{Cause: ByTyping, Reason: inputs.Reason}, edits)
			return err
		}, nil
	})
	if err != nil {
		return Grid{}, err
	}
	book, err := s.Load(ctx, termID, students...)
	if err != nil {
		return Grid{}, err
	}
	return book.Grid(true), nil
}

const maxComment = 2000

// Comment sets the teacher's comment on a student's report.
func (s *Service) Comment(ctx context.Context, actor access.Actor, termID, studentID int64, comment string) error {
	return s.revise(ctx, actor, termID, []int64{studentID}, func(book *Book) (func(*gorm.DB, Term) error, error) {
		if _, enrolled := book.places[studentID]; !enrolled {
			return nil, fault.NotFound()
		}
		if comment = text.TidyComment(comment); utf8.RuneCountInString(comment) > maxComment {
			return nil, fault.Invalid("comment", "Use at most {{limit}} characters.", "limit", maxComment)
		}
		return func(tx *gorm.DB, _ Term) error {
			return upsertLines(tx, "comment", []line{{TermID: termID, StudentID: studentID, Comment: comment}})
		}, book.Term.RequireOpen()
	})
}
