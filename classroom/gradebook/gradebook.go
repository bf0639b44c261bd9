// Package gradebook holds a class's terms, their columns and marks, the history
// of every cell, totals, and what students and parents are shown.
//
// # Computed columns
//
// A column's marks are typed or imported, unless it names a Source. Ogive's tests
// are one source; another feature adds its own when the school is put together:
//
//	book.Register("rubric", gradebook.Source{Marks: s.marks, HeldOnRelease: true})
//
// It makes a column inside its own write, with LockTerm and AddColumns, setting
// Source and a SourceID that means something to it. Nothing needs refreshing: Marks
// is called whenever the term is read, and takes its inputs from Book.Marks, which
// computes other such columns first and refuses a circle.
//
// Computed marks are held, that is stored and no longer followed, while the term is
// closed and, with HeldOnRelease, while the column is released. Differences lists
// what the source would now say, and Accept takes it. A mark that a teacher types
// into a computed column, through Enter, is an override: it needs a reason, and
// stands until the teacher restores the cell.
package gradebook

import (
	"context"
	"errors"

	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/insight"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Service is the package's entry point.
type Service struct {
	db      *db.DB
	insight *insight.Service
	sources map[string]Source
}

// New returns the service.
func New(database *db.DB, results *insight.Service) *Service {
	s := &Service{database, results, map[string]Source{}}
	s.Register(TestSource, Source{Marks: testMarks, Individual: true})
	return s
}

// Source computes the marks of columns.
type Source struct {
	// Marks returns a mark, out of column.MaxPoints, for each of book.Students. It
	// checks no permission, since it also serves a student's own page. A fault
	// that it returns is shown on the column, whose marks are then incomplete.
	Marks func(ctx context.Context, book *Book, column Column) ([]mark.Mark, error)
	// HeldOnRelease keeps released marks as they are until the teacher accepts a change.
	// A student's own page then reads no other student, so whether one is excused must not depend on others.
	HeldOnRelease bool
	// Individual promises that no student's mark depends on another's, so that a
	// Book may hold only the students in question.
	Individual bool
}

// Register adds a source of computed marks. Call it before the service is used.
func (s *Service) Register(name string, source Source) { s.sources[name] = source }

// ErrChanged refuses a write that was worked out from an earlier revision of a term.
var ErrChanged error = fault.Conflict("Someone changed this gradebook in the meantime. Look at it again, and repeat what you did.")

// revise works a change out from a Book, outside the transaction because sources
// may be slow, and starts again if the term has changed by the time it is written.
func (s *Service) revise(ctx context.Context, actor access.Actor, termID int64, students []int64, plan func(*Book) (func(*gorm.DB, Term) error, error)) error {
	if _, err := WritableTerm(s.db.Read(ctx), actor, termID); err != nil {
		return err
	}
	const tries = 20
	for range tries {
		book, err := s.Load(ctx, termID, students...)
		if err != nil {
			return err
		}
		write, err := plan(book)
		if err != nil {
			return err
		}
		err = s.db.Write(ctx, func(tx *gorm.DB) error {
			term, err := LockTerm(tx, actor, termID)
			if err != nil {
				return err
			} else if term.Revision != book.Term.Revision+1 {
				return ErrChanged
			}
			return write(tx, term)
		})
		if !errors.Is(err, ErrChanged) {
			return err
		}
	}
	return ErrChanged
}
