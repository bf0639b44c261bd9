package delivery

import (
	"context"
	"math/rand/v2"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/engine/tracing"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// A Coach follows students across attempts, and chooses the items of recommended practice.
type Coach interface {
	// Choose returns false when nothing is left to ask.
	Choose(ctx context.Context, choice Choice) (itemID int64, ok bool, err error)
	// AttemptFinished is called in the write that ends any attempt.
	AttemptFinished(tx *gorm.DB, testID int64, attempt Attempt) error
}

// Choice is what a coach chooses from.
type Choice struct {
	Attempt Attempt
	Pool    blueprint.Pool
	// Unstored is the answer that has just been given, if there is one.
	Unstored *Response
	// Barred items are answered already, or are kept for an exam.
	Barred map[int64]bool
	Random *rand.Rand
}

// OpenPractice lists the practice that a student can begin now, newest first.
func (s *Service) OpenPractice(ctx context.Context, actor access.Actor) ([]Task, error) {
	if err := actor.Require(access.TakeTests); err != nil {
		return nil, err
	}
	tasks, err := db.All[Task](tasksOf(s.db.Read(ctx), actor.ID).Where("kind = ?", blueprint.Practice).Order("assignment_id DESC"))
	for i := range tasks {
		tasks[i].settle(s.db.Now())
	}
	return slices.DeleteFunc(tasks, func(t Task) bool { return !t.CanStart }), err
}

// StartRecommended begins an attempt at a practice assignment, whose items the coach chooses.
// Ordinary practice that was left unfinished there ends first.
func (s *Service) StartRecommended(ctx context.Context, actor access.Actor, task Task) (State, error) {
	if task.UnfinishedID != 0 {
		if attempt, _, err := s.own(ctx, actor, task.UnfinishedID); err != nil {
			return State{}, err
		} else if attempt.Policy == "" {
			if _, err := s.Stop(ctx, actor, attempt.ID); err != nil {
				return State{}, err
			}
		}
	}
	return s.start(ctx, actor, Attempt{AssignmentID: task.AssignmentID, Seed: rand.Int64(), Policy: tracing.DefaultPolicy}, "")
}

// recommendedSitting is practice whose next item has been chosen for it.
type recommendedSitting struct {
	sitting
	place int
	found bool
	done  float64
}

func (s recommendedSitting) next(*rand.Rand) (int, bool) { return s.place, s.found }

func (s recommendedSitting) progress() float64 { return s.done }

func (s *Service) recommend(ctx context.Context, attempt *Attempt, course *course, rng *rand.Rand) error {
	if attempt.Policy == "" {
		return nil
	}
	length := blueprint.RecommendedLength
	if course.pool.Settings.Policy != "" {
		length = course.pool.Settings.MaxLength
	}
	chosen := recommendedSitting{sitting: course.sitting, done: min(float64(course.asked)/float64(length), 1)}
	if course.asked < min(length, course.pool.Settings.MaxLength) {
		id, found, err := s.Coach.Choose(ctx, Choice{*attempt, course.pool.Pool, course.unstored, course.answered, rng})
		if err != nil {
			return err
		}
		chosen.place, chosen.found = course.pool.places[id], found
	}
	course.sitting = chosen
	return nil
}

// ended runs in the write that ends an attempt.
func (s *Service) ended(tx *gorm.DB, pool *compiledPool, attempt Attempt) error {
	if err := s.Coach.AttemptFinished(tx, pool.TestID, attempt); err != nil || pool.coached {
		return err
	}
	return s.finished(tx, pool.TestID, attempt)
}
