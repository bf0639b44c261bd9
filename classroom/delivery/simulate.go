package delivery

import (
	"context"
	"math/rand/v2"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/access"
)

// Respondent answers in a student's place, in authored order. It returns false to walk away.
type Respondent func(it blueprint.PoolItem, question item.Question) (item.Answer, bool)

// Simulate takes a test as a student, through the code that serves real ones,
// and labels the attempt as simulated.
func (s *Service) Simulate(ctx context.Context, student access.Actor, assignmentID int64, rng *rand.Rand, respond Respondent) error {
	state, err := s.start(ctx, student, Attempt{AssignmentID: assignmentID, Seed: rng.Int64(), Simulated: true}, "")
	if err != nil {
		return err
	}
	attempt, pool, err := s.own(ctx, student, state.AttemptID)
	if err == nil && attempt.Form != nil {
		return s.simulateForm(ctx, attempt, pool, respond)
	}
	for err == nil && attempt.FinishedAt == nil {
		var question item.Question
		if question, err = s.question(ctx, attempt.Showing.Ref); err != nil {
			break
		}
		answer, ok := respond(pool.item(attempt.Showing.ItemID), question)
		if !ok {
			break
		}
		_, err = s.record(ctx, &attempt.Attempt, pool, Submission{Answer: attempt.Showing.Order.ToShown(answer)})
	}
	return err
}

func (s *Service) simulateForm(ctx context.Context, attempt ownAttemptRow, pool *compiledPool, respond Respondent) error {
	for position, slot := range attempt.Form {
		if slot.Points == 0 {
			continue
		}
		question, err := s.question(ctx, slot.Ref)
		if err != nil {
			return err
		}
		answer, ok := respond(pool.item(slot.ItemID), question)
		if !ok {
			return nil
		}
		if _, err := s.save(ctx, attempt, pool, slot, Submission{Position: position, Answer: slot.Order.ToShown(answer)}); err != nil {
			return err
		}
	}
	return s.end(ctx, attempt.ID, ByStudent, nil)
}
