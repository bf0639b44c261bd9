package delivery

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Released is what students may see of their finished attempts.
type Released struct {
	Scores bool `json:"scores" doc:"With teachers' comments."`
	Keys   bool `json:"keys" doc:"With the questions and their feedback."`
}

// releasedIn applies a test's present rules, and what the teacher has released by hand.
func releasedIn(read *gorm.DB, assignmentID int64) (Released, error) {
	row, err := db.One[struct {
		TestID                       int64
		ScoresReleased, KeysReleased bool
		Settings                     blueprint.Settings `gorm:"serializer:json"`
	}](read.Raw("SELECT test_id, scores_released, keys_released, settings FROM assignments JOIN tests ON tests.id = test_id WHERE assignments.id = ?", assignmentID))
	if err != nil {
		return Released{}, err
	}
	exam, over := row.Settings.Exam, false
	if !row.KeysReleased && (exam.Scores == blueprint.AllFinished || exam.Keys == blueprint.AllFinished) {
		over, err = allFinished(read, row.TestID, row.Settings.MostAttempts())
	}
	due := func(rule blueprint.Release) bool {
		return rule == blueprint.AtOnce || rule == blueprint.AllFinished && over
	}
	scores := row.ScoresReleased || row.KeysReleased || exam.Scores == "" || due(exam.Scores)
	return Released{scores, row.KeysReleased || scores && due(exam.Keys)}, err
}

// scoresShown saves the queries where scores are shown at once.
func scoresShown(read *gorm.DB, assignmentID int64, settings blueprint.Settings) (bool, error) {
	if rule := settings.Exam.Scores; rule == "" || rule == blueprint.AtOnce {
		return true, nil
	}
	released, err := releasedIn(read, assignmentID)
	return released.Scores, err
}

// allFinished is true when no student, in any class, is taking a test or can
// still begin it. One with dates of their own is waited for even in a closed assignment.
func allFinished(read *gorm.DB, testID int64, mostAttempts int) (bool, error) {
	const ownDates = "(own.opens_at IS NOT NULL OR own.closes_at IS NOT NULL)"
	waiting, err := db.All[int](read.Raw(`SELECT 1 FROM assignments JOIN classes ON classes.id = assignments.class_id JOIN enrolments e ON `+assignee+withArrangement+`
		WHERE assignments.test_id = @test AND NOT classes.archived AND (EXISTS (`+assigneeAttempt+` AND finished_at IS NULL)
			OR (@unlimited OR (SELECT COUNT(*) FROM attempts WHERE assignment_id = assignments.id AND student_id = e.student_id) < @most)
			AND CASE WHEN `+ownDates+` THEN own.closes_at IS NULL OR own.closes_at > @now
				ELSE NOT assignments.closed AND (assignments.closes_at IS NULL OR assignments.closes_at > @now) END) LIMIT 1`,
		map[string]any{"test": testID, "unlimited": mostAttempts == 0, "most": mostAttempts, "now": read.NowFunc()}))
	return len(waiting) == 0 && err == nil, err
}

// Release shows a class its scores or keys ahead of the test's rules, or goes back to the rules.
func (s *Service) Release(ctx context.Context, actor access.Actor, id int64, byHand Released) error {
	err := s.manage(ctx, actor, id, func(tx *gorm.DB, assignment Assignment) error {
		if err := tx.Model(&Assignment{ID: id}).Updates(map[string]any{"scores_released": byHand.Scores || byHand.Keys, "keys_released": byHand.Keys}).Error; err != nil {
			return err
		}
		return assignment.record(tx, actor, 0, "assignment.released", text.Say("Changed what {{class}} may see of {{test}}"))
	})
	if err != nil {
		return err
	}
	return s.FreeItems(ctx)
}

// FreeItems gives back to practice the items of tests whose keys are out in every class.
func (s *Service) FreeItems(ctx context.Context) error {
	read := s.db.Read(ctx)
	tests, err := blueprint.Holding(read)
	if err != nil {
		return err
	}
	for _, test := range tests {
		if out, err := keysOut(read, test); err != nil {
			return err
		} else if !out {
			continue
		}
		err := s.db.Write(ctx, func(tx *gorm.DB) error {
			// Whoever assigns the test meanwhile holds this lock, and is then seen.
			test, err := blueprint.Load(db.Locked(tx), test.ID)
			if err != nil {
				return err
			}
			out, err := keysOut(tx, test)
			if err != nil {
				return err
			}
			return blueprint.SetHolding(tx, test.ID, !out)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// keysOut waits for all to finish even where each student sees the keys at once.
func keysOut(read *gorm.DB, test blueprint.Test) (bool, error) {
	assignments, err := db.All[Assignment](read.Where("test_id = ?", test.ID))
	if err != nil || len(assignments) == 0 {
		return false, err
	}
	for _, assignment := range assignments {
		if released, err := releasedIn(read, assignment.ID); err != nil || !released.Keys {
			return false, err
		}
	}
	if !slices.ContainsFunc(assignments, func(a Assignment) bool { return !a.KeysReleased }) {
		return true, nil
	}
	return allFinished(read, test.ID, test.Settings.MostAttempts())
}

// withhold keeps the items of unreleased exams out of practice.
func withhold(read *gorm.DB, course *course) error {
	practice, ok := course.sitting.(practiceSitting)
	if !ok {
		return nil
	}
	ids, err := blueprint.Withheld(read, course.pool.TestID)
	for _, id := range ids {
		course.answered[id] = true
		if place, inPool := course.pool.places[id]; inPool {
			practice.withhold(place)
		}
	}
	return err
}
