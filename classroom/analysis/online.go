package analysis

import (
	"context"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/engine/cat"
	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Test describes a test, from each student's latest finished attempt in the
// classes that the actor may see. An ability test's scores are those that the
// students got; a diagnostic test's answers are scored by the items' present curves.
func (s *Service) Test(ctx context.Context, actor access.Actor, id int64) (Analysis, error) {
	if err := roster.MayRead(actor); err != nil {
		return Analysis{}, err
	}
	read := s.db.Read(ctx)
	test, err := blueprint.Load(read, id)
	if err != nil {
		return Analysis{}, err
	}
	visible := read.Table("assignments").Select("id").Where("test_id = ? AND class_id IN (?)", id, roster.Readable(read, actor).Select("classes.id")).Session(&gorm.Session{})
	if assigned, err := db.Exists(visible); err != nil {
		return Analysis{}, err
	} else if _, err := blueprint.Owned(read, actor, id); err != nil && !assigned {
		return Analysis{}, err
	}
	if test.Kind == blueprint.Practice {
		return Analysis{}, fault.Conflict("Practice shows the answers as it goes, so it does not measure.")
	}
	pool, err := currentPool(read, test)
	if err != nil {
		return Analysis{}, err
	}
	a := Analysis{Name: test.Name, BankID: test.BankID, Items: make([]Item, len(pool.Items))}
	latest := read.Table("attempts").Select("MAX(id)").Where("assignment_id IN (?) AND finished_at IS NOT NULL AND answered > 0", visible).Group("assignment_id, student_id")
	students, err := a.score(read, pool, latest)
	if err != nil {
		return Analysis{}, err
	}
	a.describe(pool, test.Settings.MaxLength, students)
	return a, s.addTitles(ctx, &a)
}

// currentPool is the test's items with the curves that an ability test would use now.
func currentPool(read *gorm.DB, test blueprint.Test) (blueprint.Pool, error) {
	draft := test.Draft
	draft.Kind, draft.Settings.Ability = blueprint.Ability, blueprint.AbilitySettings{}
	return blueprint.Assemble(read, draft)
}

func (a *Analysis) score(read *gorm.DB, pool blueprint.Pool, attemptIDs *gorm.DB) ([]scored, error) {
	attempts, err := db.All[struct {
		ID        int64
		Class     string
		Simulated bool
		Outcome   delivery.Outcome `gorm:"serializer:json"`
	}](read.Table("attempts").Select("attempts.id, classes.name AS class, simulated, outcome").
		Joins("JOIN assignments ON assignments.id = assignment_id JOIN classes ON classes.id = class_id").Where("attempts.id IN (?)", attemptIDs).Order("attempts.id"))
	if err != nil {
		return nil, err
	}
	bank, err := scorer(pool)
	if err != nil {
		return nil, err
	}
	sittings, places := map[int64]*cat.Sitting{}, map[int64]int{}
	for _, attempt := range attempts {
		if attempt.Outcome.Ability == nil {
			sittings[attempt.ID] = bank.Start()
		}
	}
	for place, it := range pool.Items {
		places[it.ItemID] = place
	}
	responses, err := db.All[struct {
		AttemptID, ItemID int64
		Score             float64
	}](read.Table("responses").Select("attempt_id, item_id, score").Where("unscored = '' AND attempt_id IN (?)", attemptIDs))
	for _, r := range responses {
		if place, inPool := places[r.ItemID]; inPool {
			if a.Items[place].Students++; sittings[r.AttemptID] != nil {
				sittings[r.AttemptID].Observe(place, r.Score)
			}
		}
	}
	students := make([]scored, len(attempts))
	for i, attempt := range attempts {
		if a.Simulated = a.Simulated || attempt.Simulated; attempt.Outcome.Ability != nil {
			students[i] = scored{attempt.Class, irt.Normal{Mean: attempt.Outcome.Ability.Theta, SD: attempt.Outcome.Ability.SE}}
		} else {
			students[i] = scored{attempt.Class, sittings[attempt.ID].Ability()}
		}
	}
	return students, err
}
