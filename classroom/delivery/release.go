package delivery

import (
	"context"
	"fmt"
	"slices"
	"strings"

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
	released, err := releasedAmong(read, []int64{assignmentID})
	return released[assignmentID], err
}

func releasedAmong(read *gorm.DB, assignmentIDs []int64) (map[int64]Released, error) {
	if len(assignmentIDs) == 0 {
		return nil, nil
	}
	rows, err := db.All[struct {
		ID, TestID                   int64
		ScoresReleased, KeysReleased bool
		Settings                     blueprint.Settings `gorm:"serializer:json"`
	}](read.Raw("SELECT assignments.id, test_id, scores_released, keys_released, settings FROM assignments JOIN tests ON tests.id = test_id WHERE assignments.id IN ?", assignmentIDs))
	if err != nil {
		return nil, err
	}
	waitingForAll := map[int64]blueprint.Settings{}
	for _, row := range rows {
		if exam := row.Settings.Exam; !row.KeysReleased && (exam.Scores == blueprint.AllFinished || exam.Keys == blueprint.AllFinished) {
			waitingForAll[row.TestID] = row.Settings
		}
	}
	over, err := finishedByAll(read, waitingForAll)
	released := make(map[int64]Released, len(rows))
	for _, row := range rows {
		due := func(rule blueprint.Release) bool {
			return rule == blueprint.AtOnce || rule == blueprint.AllFinished && slices.Contains(over, row.TestID)
		}
		exam := row.Settings.Exam
		scores := row.ScoresReleased || row.KeysReleased || exam.Scores == "" || due(exam.Scores)
		released[row.ID] = Released{scores, row.KeysReleased || scores && due(exam.Keys)}
	}
	return released, err
}

// finishedByAll returns those of the tests that no student, in any class, is taking or can
// still begin. One with dates of their own is waited for even in a closed assignment.
func finishedByAll(read *gorm.DB, tests map[int64]blueprint.Settings) ([]int64, error) {
	if len(tests) == 0 {
		return nil, nil
	}
	var values []string
	for id, settings := range tests {
		values = append(values, fmt.Sprintf("(%d, %d)", id, settings.MostAttempts()))
	}
	const ownDates = "(own.opens_at IS NOT NULL OR own.closes_at IS NOT NULL)"
	return db.All[int64](read.Raw(`WITH asked (test, most) AS (VALUES `+strings.Join(values, ", ")+`) SELECT test FROM asked WHERE NOT EXISTS (
		SELECT 1 FROM assignments JOIN classes ON classes.id = assignments.class_id JOIN enrolments e ON `+assignee+withArrangement+`
		WHERE assignments.test_id = test AND NOT classes.archived AND (EXISTS (`+assigneeAttempt+` AND finished_at IS NULL)
			OR (most = 0 OR (SELECT COUNT(*) FROM attempts WHERE assignment_id = assignments.id AND student_id = e.student_id) < most)
			AND CASE WHEN `+ownDates+` THEN own.closes_at IS NULL OR own.closes_at > @now
				ELSE NOT assignments.closed AND (assignments.closes_at IS NULL OR assignments.closes_at > @now) END) LIMIT 1 OFFSET 0)`,
		map[string]any{"now": read.NowFunc()}))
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
	free, err := keysOut(read, tests...)
	if err != nil {
		return err
	}
	for _, id := range free {
		err := s.db.Write(ctx, func(tx *gorm.DB) error {
			// Whoever assigns the test meanwhile holds this lock, and is then seen.
			test, err := blueprint.Load(db.Locked(tx), id)
			if err != nil {
				return err
			}
			out, err := keysOut(tx, test)
			if err != nil {
				return err
			}
			return blueprint.SetHolding(tx, id, len(out) == 0)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// keysOut returns the tests whose keys are out in every class. It waits for all
// to finish even where each student sees the keys at once.
func keysOut(read *gorm.DB, tests ...blueprint.Test) (out []int64, err error) {
	var testIDs, ids []int64
	for _, test := range tests {
		testIDs = append(testIDs, test.ID)
	}
	assignments, err := db.All[Assignment](read.Select("id, test_id, keys_released").Where("test_id IN ?", testIDs))
	if err != nil {
		return nil, err
	}
	for _, assignment := range assignments {
		ids = append(ids, assignment.ID)
	}
	released, err := releasedAmong(read, ids)
	if err != nil {
		return nil, err
	}
	byTest, byRule := db.Grouped(assignments, func(a Assignment) int64 { return a.TestID }), map[int64]blueprint.Settings{}
	for _, test := range tests {
		switch own := byTest[test.ID]; {
		case own == nil || slices.ContainsFunc(own, func(a Assignment) bool { return !released[a.ID].Keys }):
		case slices.ContainsFunc(own, func(a Assignment) bool { return !a.KeysReleased }):
			byRule[test.ID] = test.Settings
		default:
			out = append(out, test.ID)
		}
	}
	over, err := finishedByAll(read, byRule)
	return append(out, over...), err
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
