package grading

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
)

// NewColumn is a column for a rubric to fill.
type NewColumn struct {
	Name       string `json:"name"`
	Counts     bool   `json:"counts" required:"false" doc:"Towards the term's total."`
	CategoryID int    `json:"category_id" required:"false"`
	Setup      Setup  `json:"setup"`
}

// AddColumn makes a column that follows a version of a rubric.
func (s *Service) AddColumn(ctx context.Context, actor access.Actor, termID int64, draft NewColumn) (gradebook.Column, error) {
	book, err := s.openToChange(ctx, actor, termID)
	if err != nil {
		return gradebook.Column{}, err
	}
	if _, err := rubric.Require(s.db.Read(ctx), actor, draft.Setup.RubricID); err != nil {
		return gradebook.Column{}, err
	}
	setup, g, err := s.checkSetup(ctx, book, 0, draft.Setup)
	if err != nil {
		return gradebook.Column{}, err
	}
	one := []gradebook.Column{{Source: Source, SourceID: setup.RubricID}}
	one[0].ColumnDraft = gradebook.ColumnDraft{Name: draft.Name, MaxPoints: g.Max, Counts: draft.Counts, CategoryID: draft.CategoryID}
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		term, err := lockOpenTerm(tx, actor, termID)
		if err != nil {
			return err
		}
		if err := gradebook.AddColumns(tx, term, one); err != nil {
			return err
		}
		if err := gradebook.RequireFreeName(tx, one[0]); err != nil {
			return err
		}
		return tx.Create(&setupRow{one[0].ID, setup}).Error
	})
	return one[0], err
}

func (s *Service) openToChange(ctx context.Context, actor access.Actor, termID int64) (*gradebook.Book, error) {
	term, err := gradebook.WritableTerm(s.db.Read(ctx), actor, termID)
	if err != nil {
		return nil, err
	}
	if err := term.RequireOpen(); err != nil {
		return nil, err
	}
	return s.gradebook.Load(ctx, termID)
}

// checkSetup returns the set-up with a feed for each criterion and no other.
func (s *Service) checkSetup(ctx context.Context, book *gradebook.Book, columnID int64, setup Setup) (Setup, *rubric.Grader, error) {
	g, err := setup.grader(s.db.Read(ctx))
	if err != nil {
		return setup, nil, err
	}
	if g.Max <= 0 {
		return setup, nil, fault.Conflict("A rubric can fill a column only if the top of its scale is above zero.")
	}
	if !(setup.NormShare >= 0 && setup.NormShare <= 1) {
		return setup, nil, fault.Invalid("norm_share", "The share of the comparison with the class must be from 0 to 100%.")
	}
	choices, feeds := choicesIn(book), map[string]Feed{}
	for _, criterion := range g.Criteria {
		feed := setup.Feeds[criterion.ID]
		if feed != (Feed{Kind: Picked}) && !slices.ContainsFunc(choices, func(c Choice) bool { return c.Feed == feed }) {
			return setup, nil, fault.Invalid("feeds."+criterion.ID, "Choose where the marks for “{{name}}” come from, within this term.", "name", criterion.Name)
		}
		if circle, err := s.drawsOn(ctx, feed, columnID, map[int64]bool{}); err != nil {
			return setup, nil, err
		} else if circle {
			return setup, nil, fault.Invalid("feeds."+criterion.ID, "“{{name}}” cannot take a column that depends on this one.", "name", criterion.Name)
		}
		feeds[criterion.ID] = feed
	}
	setup.Feeds = feeds
	return setup, g, nil
}

// drawsOn reports whether a feed leads to a column, through any number of rubrics.
func (s *Service) drawsOn(ctx context.Context, feed Feed, columnID int64, visited map[int64]bool) (bool, error) {
	if feed.Kind != FromColumn || visited[feed.ID] {
		return false, nil
	}
	if visited[feed.ID] = true; feed.ID == columnID {
		return true, nil
	}
	inner, err := loadSetup(s.db.Read(ctx), feed.ID)
	if fault.Is(err, fault.CodeNotFound) {
		return false, nil
	}
	for _, next := range inner.Feeds {
		if found, err := s.drawsOn(ctx, next, columnID, visited); found || err != nil {
			return found, err
		}
	}
	return false, err
}

// plan is a change of set-up, worked out but not yet written.
type plan struct {
	book        *gradebook.Book
	column      gradebook.Column
	setup       Setup
	differences []gradebook.Difference
	held        gradebook.Edits
}

func (s *Service) plan(ctx context.Context, actor access.Actor, columnID int64, setup Setup) (p plan, err error) {
	read := s.db.Read(ctx)
	if p.column, err = readableColumn(read, actor, columnID); err != nil {
		return p, err
	}
	if p.book, err = s.openToChange(ctx, actor, p.column.TermID); err != nil {
		return p, err
	}
	// The book's copy is the one that its revision vouches for.
	if p.column, _, err = p.book.Marks(columnID); err != nil {
		return p, err
	}
	current, err := loadSetup(read, columnID)
	if err != nil {
		return p, err
	}
	if setup.RubricID != current.RubricID {
		return p, fault.Invalid("rubric_id", "A column keeps its rubric. Add another column for another one.")
	}
	if setup.Version != current.Version {
		if _, err := rubric.Require(read, actor, setup.RubricID); err != nil {
			return p, err
		}
	}
	if p.setup, _, err = s.checkSetup(ctx, p.book, columnID, setup); err != nil {
		return p, err
	}
	marks, err := s.marksUnder(ctx, p.book, p.column, p.setup)
	if err != nil {
		return p, err
	}
	p.held = gradebook.Edits{}
	for place, student := range p.book.Students {
		if cell := p.book.Cell(student.ID, columnID); !student.Former && cell.Origin != gradebook.Override && cell.Mark != marks[place] {
			p.differences = append(p.differences, gradebook.Difference{StudentID: student.ID, Name: student.Name, Held: cell.Mark.String(), Computed: marks[place].String()})
			p.held.Add(student.ID, columnID, gradebook.Cell{Mark: marks[place], Origin: gradebook.Held})
		}
	}
	return p, nil
}

// Preview lists the marks that another set-up, such as a later version, would change.
func (s *Service) Preview(ctx context.Context, actor access.Actor, columnID int64, setup Setup) ([]gradebook.Difference, error) {
	p, err := s.plan(ctx, actor, columnID, setup)
	return p.differences, err
}

// Revision is a column's new set-up, with the differences that the teacher has seen.
type Revision struct {
	Setup    Setup                  `json:"setup"`
	Accepted []gradebook.Difference `json:"accepted" required:"false" maxItems:"10000" doc:"The preview, unchanged. A released column needs it."`
}

// Revise changes a column's set-up. Released marks change with it, provided that
// the differences are exactly those that were accepted.
func (s *Service) Revise(ctx context.Context, actor access.Actor, columnID int64, revision Revision) error {
	p, err := s.plan(ctx, actor, columnID, revision.Setup)
	if err != nil {
		return err
	}
	seen := slices.EqualFunc(p.differences, revision.Accepted, func(a, b gradebook.Difference) bool {
		return a.StudentID == b.StudentID && a.Computed == b.Computed
	})
	if p.column.Released && !seen {
		return fault.Conflict("This would change released grades in ways that you have not seen. Look at the differences again.")
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		term, err := lockOpenTerm(tx, actor, p.column.TermID)
		if err != nil {
			return err
		} else if term.Revision != p.book.Term.Revision+1 {
			return gradebook.ErrChanged
		}
		if err := tx.Save(&setupRow{columnID, p.setup}).Error; err != nil {
			return err
		}
		if p.column.Released {
			if _, err := gradebook.Write(tx, actor, term, gradebook.Change{Cause: gradebook.ByAccepting}, p.held); err != nil {
				return err
			}
		}
		return term.Record(tx, actor, "column.rubric_changed", text.Say("Set {{name}} of {{class}}, {{term}} to follow version {{version}} of its rubric, which changed {{count}} grades",
			"name", p.column.Name, "version", p.setup.Version, "count", len(p.differences)))
	})
}
