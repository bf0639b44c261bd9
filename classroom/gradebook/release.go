package gradebook

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
)

// Release is all that students are to see of a term.
type Release struct {
	ColumnIDs []int64 `json:"column_ids" maxItems:"1000" doc:"Any other column is hidden."`
	Totals    bool    `json:"totals" doc:"The total over the released columns, and the teacher's comment."`
}

// toHold returns the computed marks of the chosen columns that are not held yet.
func (b *Book) toHold(chosen func(Column) bool) Edits {
	edits := Edits{}
	for _, column := range b.Columns {
		if sheet := b.sheets[column.ID]; column.Source != "" && !sheet.held && chosen(column) {
			for place, cell := range sheet.cells {
				if cell.Origin != Override {
					edits.Add(b.Students[place].ID, column.ID, Cell{cell.Mark, Held})
				}
			}
		}
	}
	return edits
}

// Release shows marks to students, or hides them again.
func (s *Service) Release(ctx context.Context, actor access.Actor, termID int64, release Release) error {
	return s.revise(ctx, actor, termID, nil, func(book *Book) (func(*gorm.DB, Term) error, error) {
		edits := book.toHold(func(c Column) bool {
			return s.sources[c.Source].HeldOnRelease && slices.Contains(release.ColumnIDs, c.ID)
		})
		return func(tx *gorm.DB, term Term) error {
			if _, err := Write(tx, actor, term, Change{Cause: ByRelease}, edits); err != nil {
				return err
			}
			released := gorm.Expr("id IN ?", append([]int64{TotalColumn}, release.ColumnIDs...))
			if err := tx.Model(&Column{}).Where("term_id = ?", termID).Update("released", released).Error; err != nil {
				return err
			}
			if err := tx.Model(&term).Update("totals_released", release.Totals).Error; err != nil {
				return err
			}
			return term.Record(tx, actor, "marks.released", text.Say("Changed what students see of {{class}}, {{term}}"))
		}, nil
	})
}

// Difference is a held mark on which its source now differs.
type Difference struct {
	StudentID int64  `json:"student_id"`
	Name      string `json:"name" required:"false"`
	Held      string `json:"held" required:"false"`
	Computed  string `json:"computed"`
}

func (b *Book) differences(sheet *columnSheet) (found []Difference) {
	if !sheet.held || sheet.problem != nil {
		return nil
	}
	for place, cell := range sheet.cells {
		if student := b.Students[place]; cell.Origin != Override && cell.Mark != sheet.computed[place] && !student.Former {
			found = append(found, Difference{student.ID, student.Name, cell.Mark.String(), sheet.computed[place].String()})
		}
	}
	return found
}

// Differences lists the held marks of a column that would change if it followed its source.
func (s *Service) Differences(ctx context.Context, actor access.Actor, termID, columnID int64) ([]Difference, error) {
	book, err := s.Open(ctx, actor, termID)
	if err != nil {
		return nil, err
	}
	if book.sheets[columnID] == nil {
		return nil, fault.NotFound()
	}
	return book.differences(book.sheets[columnID]), nil
}

// Acceptance names the differences that a teacher has seen and wants.
type Acceptance struct {
	Differences []Difference `json:"differences" maxItems:"10000"`
	Reason      string       `json:"reason" required:"false" doc:"Needed in a closed term."`
}

// Accept replaces held marks with their source's, provided that it still says what the teacher saw.
func (s *Service) Accept(ctx context.Context, actor access.Actor, termID, columnID int64, accepted Acceptance) error {
	return s.revise(ctx, actor, termID, nil, func(book *Book) (func(*gorm.DB, Term) error, error) {
		sheet, edits := book.sheets[columnID], Edits{}
		if sheet == nil || !sheet.held {
			return nil, fault.Conflict("This column holds no computed marks back.")
		}
		for _, seen := range accepted.Differences {
			place, enrolled := book.places[seen.StudentID]
			if !enrolled || sheet.cells[place].Origin == Override || sheet.computed[place].String() != seen.Computed {
				return nil, ErrChanged
			}
			edits.Add(seen.StudentID, columnID, Cell{sheet.computed[place], Held})
		}
		return func(tx *gorm.DB, term Term) error {
			_, err := Write(tx, actor, term, Change{Cause: ByAccepting, Reason: accepted.Reason}, edits)
			return err
		}, nil
	})
}
