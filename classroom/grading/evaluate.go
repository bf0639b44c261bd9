package grading

import (
	"context"
	"math"
	"slices"

	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/domain/mark"
)

// Status says why a student has a grade, or none.
type Status string

// The statuses.
const (
	Graded Status = "graded"
	// Waiting lacks a mark that is not excused.
	Waiting Status = "waiting"
	// Unmarked lacks a word from the marker.
	Unmarked Status = "unmarked"
	// Excused is excused from every criterion.
	Excused Status = "excused"
	// NoRule has marks for which no rule fires.
	NoRule Status = "no_rule"
)

// evaluation is a rubric applied to a term. Its lists are in the order of the book's students.
type evaluation struct {
	*rubric.Grader
	Setup
	picks map[int64]picks
	// inputs are per criterion, then per student.
	inputs [][]mark.Mark
	// rows have NaN for a mark that is left out.
	rows, zScores [][]float64
	normed        []*rubric.Grade
}

func (s *Service) evaluate(ctx context.Context, book *gradebook.Book, columnID int64, setup Setup) (e *evaluation, err error) {
	all, err := s.storedFor(ctx, book)
	if err != nil {
		return nil, err
	}
	column := all[columnID]
	e = &evaluation{Setup: setup, picks: column.picks}
	if column.RubricID == setup.RubricID && column.Version == setup.Version {
		e.Grader, err = column.version.Grader()
	} else {
		e.Grader, err = setup.grader(s.db.Read(ctx))
	}
	if err != nil {
		return nil, err
	}
	f := &feeder{book, e.picks}
	columns := make([]rubric.Series, len(e.Criteria))
	for i, criterion := range e.Criteria {
		marks, err := f.read(e.Grader, i, setup.Feeds[criterion.ID])
		if err != nil {
			return nil, err
		}
		e.inputs, columns[i].Marks = append(e.inputs, marks), make([]float64, len(marks))
		for place, m := range marks {
			columns[i].Marks[place] = points(m)
		}
	}
	e.rows = rubric.Rows(columns)
	return e, nil
}

func points(m mark.Mark) float64 {
	if m.State != mark.Scored {
		return math.NaN()
	}
	return m.Points
}

// compare grades each student against the class as it is now, without those who have left.
func (e *evaluation) compare(book *gradebook.Book) {
	cohort, gone := slices.Clone(e.rows), slices.Repeat([]float64{math.NaN()}, len(e.Criteria))
	for place, student := range book.Students {
		if student.Former {
			cohort[place] = gone
		}
	}
	e.normed, e.zScores = e.Normed(cohort)
}

// readiness is Graded if a student's marks are enough to try the rules on.
func (e *evaluation) readiness(place int) Status {
	scored, missing := false, false
	for i, marks := range e.inputs {
		m := marks[place]
		if m.State == mark.Unmarked && e.Feeds[e.Criteria[i].ID].Kind == Picked {
			return Unmarked
		}
		scored, missing = scored || m.State == mark.Scored, missing || m.Undecided()
	}
	switch {
	case scored && (!missing || e.SkipMissing):
		return Graded
	case missing:
		return Waiting
	}
	return Excused
}

// final needs compare to have run if the norm-referenced grade has a share.
func (e *evaluation) final(place int) (*rubric.Grade, Status) {
	if status := e.readiness(place); status != Graded {
		return nil, status
	}
	grade := e.Grade(e.rows[place])
	switch {
	case grade == nil || e.NormShare > 0 && e.normed[place] == nil:
		return nil, NoRule
	case e.NormShare > 0:
		grade = e.GradeOf((1-e.NormShare)*grade.Score + e.NormShare*e.normed[place].Score)
	}
	return grade, Graded
}

// markOf is never blank, which a term may count as zero. A column keeps its
// maximum when a later version has another scale.
func (e *evaluation) markOf(place int, column gradebook.Column) mark.Mark {
	switch grade, status := e.final(place); status {
	case Graded:
		return mark.Mark{State: mark.Scored, Points: mark.Round(grade.Score*column.MaxPoints/e.Max, 8), Label: grade.Word}
	case Unmarked:
		return mark.Mark{State: mark.Unmarked}
	case Excused:
		return mark.Mark{State: mark.Excused}
	default:
		return mark.Mark{State: mark.Incomplete}
	}
}

// marks is the gradebook's source.
func (s *Service) marks(ctx context.Context, book *gradebook.Book, column gradebook.Column) ([]mark.Mark, error) {
	all, err := s.storedFor(ctx, book)
	if err != nil {
		return nil, err
	}
	return s.marksUnder(ctx, book, column, all[column.ID].Setup)
}

func (s *Service) marksUnder(ctx context.Context, book *gradebook.Book, column gradebook.Column, setup Setup) ([]mark.Mark, error) {
	e, err := s.evaluate(ctx, book, column.ID, setup)
	if err != nil {
		return nil, err
	}
	if setup.NormShare > 0 {
		e.compare(book)
	}
	marks := make([]mark.Mark, len(book.Students))
	for place := range marks {
		marks[place] = e.markOf(place, column)
	}
	return marks, nil
}
