package gradebook

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/insight"
	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/platform/db"
)

// TestSource is the source of a column whose SourceID is an assignment.
const TestSource = "test"

type newTest struct {
	ID   int64
	Name string
	Kind blueprint.Kind
}

// behind returns the latest open term, and the class's tests that have no column yet.
func behind(read *gorm.DB, terms []Term, classID int64) (Term, []newTest, error) {
	for _, term := range slices.Backward(terms) {
		if !term.Closed {
			tests, err := db.All[newTest](read.Raw(`SELECT a.id, name, kind FROM assignments a JOIN tests ON tests.id = test_id WHERE class_id = ?
				AND NOT EXISTS (SELECT 1 FROM gradebook_columns WHERE source = ? AND source_id = a.id) ORDER BY a.id`, classID, TestSource))
			return term, tests, err
		}
	}
	return Term{}, nil, nil
}

// FirstTerm names the term that a class starts with.
const FirstTerm = "Term 1"

// catchUp gives a class its first term, and each of its tests a column. It
// happens on reading, so that assigning a test need not know of gradebooks.
func (s *Service) catchUp(ctx context.Context, classID int64) error {
	read := s.db.Read(ctx)
	terms, err := LoadTerms(read, classID)
	if err != nil {
		return err
	}
	if _, tests, err := behind(read, terms, classID); err != nil || len(terms) > 0 && len(tests) == 0 {
		return err
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		terms, err := lockClass(tx, classID)
		if err == nil && len(terms) == 0 {
			terms = make([]Term, 1)
			terms[0], err = AddTerm(tx, classID, FirstTerm)
		}
		if err != nil {
			return err
		}
		term, tests, err := behind(tx, terms, classID)
		if err != nil || len(tests) == 0 {
			return err
		}
		if term, err = nextRevision(tx, term.ID); err != nil {
			return err
		}
		columns := make([]Column, len(tests))
		for i, test := range tests {
			counts := test.Kind != blueprint.Diagnostic && test.Kind != blueprint.Practice
			columns[i] = Column{ColumnDraft: ColumnDraft{Name: test.Name, MaxPoints: 100, Counts: counts}, Source: TestSource, SourceID: test.ID}
		}
		return AddColumns(tx, term, columns)
	})
}

// testMarks excuses those to whom the test was not given.
func testMarks(_ context.Context, book *Book, column Column) ([]mark.Mark, error) {
	result := book.Test(column)
	marks := slices.Repeat([]mark.Mark{{State: mark.Excused}}, len(book.Students))
	for _, student := range result.Students {
		if place, ok := book.places[student.ID]; ok {
			marks[place] = testMark(student, result.Assignment.Kind)
		}
	}
	return marks, nil
}

// testMark is a fixed form's share of the points. Otherwise it is mastery or ability, since an adaptive
// test gives strong students harder questions. It is rounded as the results page shows it.
func testMark(student insight.StudentResult, kind blueprint.Kind) mark.Mark {
	if student.ShownID == 0 {
		return mark.Mark{}
	}
	finished := kind == blueprint.Practice
	for _, attempt := range student.Attempts {
		finished = finished || attempt.ID == student.ShownID && attempt.FinishedAt != nil
	}
	if points := student.Profile.Points; points != nil {
		if !finished || points.Waiting > 0 {
			return mark.Mark{State: mark.Incomplete}
		}
		if points.Possible == 0 {
			return mark.Mark{State: mark.Excused}
		}
		return mark.Of(mark.Round(100*points.Share(), 1))
	}
	if ability := student.Profile.Ability; finished && ability != nil && ability.SE <= insight.MaxError {
		// The score, as the share of the whole bank that it stands for, fits a column out of 100.
		return mark.Of(mark.Round(100*ability.Expected, 0))
	}
	if overall := student.Profile.Overall; finished && overall.Band != "" {
		return mark.Of(mark.Round(100**overall.Mastery, 0))
	}
	return mark.Mark{State: mark.Incomplete}
}
