package grading

import (
	"context"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// picks are one student's words, by criterion.
type picks = map[string]rubric.Pick

type picksRow struct {
	ColumnID, StudentID int64
	Picks               picks `gorm:"serializer:json"`
}

func (picksRow) TableName() string { return "rubric_picks" }

// Mark replaces the words picked for a student, and returns what they come to.
func (s *Service) Mark(ctx context.Context, actor access.Actor, columnID, studentID int64, picked map[string]rubric.Pick) (Result, error) {
	err := s.db.Write(ctx, func(tx *gorm.DB) error {
		column, err := readableColumn(tx, actor, columnID)
		if err != nil {
			return err
		}
		term, err := lockOpenTerm(tx, actor, column.TermID)
		if err != nil {
			return err
		}
		if _, err := roster.Present(tx, term.ClassID, []int64{studentID}); err != nil {
			return err
		}
		setup, err := loadSetup(tx, columnID)
		if err != nil {
			return err
		}
		g, err := setup.grader(tx)
		if err != nil {
			return err
		}
		if err := g.CheckPicks(picked); err != nil {
			return err
		}
		if picked == nil {
			picked = picks{}
		}
		return db.Replacing(tx, []string{"column_id", "student_id"}, "picks").Create(&picksRow{columnID, studentID, picked}).Error
	})
	if err != nil {
		return Result{}, err
	}
	report, err := s.report(ctx, actor, columnID, studentID)
	if err != nil {
		return Result{}, err
	} else if len(report.Results) == 0 {
		return Result{}, fault.Conflict("The words are saved, but this column needs its set-up corrected before it gives grades.")
	}
	return report.Results[0], nil
}

func lockOpenTerm(tx *gorm.DB, actor access.Actor, id int64) (gradebook.Term, error) {
	term, err := gradebook.LockTerm(tx, actor, id)
	if err != nil {
		return term, err
	}
	return term, term.RequireOpen()
}

// MergeStudents gives the kept account the duplicate's words, where it has none of its own.
func MergeStudents(tx *gorm.DB, keepID, duplicateID int64) error {
	return tx.Exec(`UPDATE rubric_picks SET student_id = ? WHERE student_id = ?
		AND column_id NOT IN (SELECT column_id FROM rubric_picks WHERE student_id = ?)`, keepID, duplicateID, keepID).Error
}
