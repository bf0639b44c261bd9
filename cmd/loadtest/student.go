package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"time"
)

type attemptState struct {
	AttemptID int64 `json:"attempt_id"`
	Position  int
	Finished  bool
	Prompt    struct{ Options []string }
}

type answerKey struct {
	AttemptID int64
	Position  int
}

// student answers until the end, and starts again whenever a test is over.
type student struct {
	*client
	options
	rng          *rand.Rand
	assignmentID int64
	state        attemptState

	// acknowledged says whether each answer was the right one.
	acknowledged    map[answerKey]bool
	waits           []time.Duration
	errors, retries int
}

// insist tries again through an outage, if the run has any.
func (s *student) insist(ctx context.Context, pattern string, body, result any) error {
	const pause, longestOutage = 100 * time.Millisecond, time.Minute
	for giveUp := time.Now().Add(longestOutage); ; s.retries++ {
		err := s.call(ctx, pattern, body, result)
		if _, refused := errors.AsType[refusal](err); err == nil || refused || s.Kills == 0 || ctx.Err() != nil || time.Now().After(giveUp) {
			return err
		}
		time.Sleep(pause)
	}
}

func (s *student) begin(ctx context.Context) error {
	s.state = attemptState{}
	return s.insist(ctx, fmt.Sprintf("POST /assignments/%d/attempts", s.assignmentID), nil, &s.state)
}

func (s *student) work(ctx context.Context, end time.Time) {
	skill := 0.3 + 0.65*s.rng.Float64()
	// The first pause spreads the students out, as a class is once it is under way.
	for pause := s.rng.Float64(); ctx.Err() == nil; pause = 0.5 + s.rng.Float64() {
		thinking := time.Duration(pause * float64(s.Think))
		if time.Now().Add(thinking).After(end) {
			return
		}
		time.Sleep(thinking)
		err := s.answer(ctx, s.rng.Float64() < skill)
		if err == nil && s.state.Finished {
			err = s.begin(ctx)
		}
		if err != nil {
			s.errors++
			fmt.Fprintln(os.Stderr, "loadtest:", err)
			return
		}
	}
}

func (s *student) answer(ctx context.Context, right bool) error {
	type answer struct {
		Choices [1]int `json:"choices"`
	}
	choice := slices.IndexFunc(s.state.Prompt.Options, func(option string) bool { return (option == "right") == right })
	submission := struct {
		Position int    `json:"position"`
		Answer   answer `json:"answer"`
	}{s.state.Position, answer{[1]int{choice}}}
	var receipt struct{ Next attemptState }
	sent := time.Now()
	if err := s.insist(ctx, fmt.Sprintf("POST /attempts/%d/answers", s.state.AttemptID), submission, &receipt); err != nil {
		return err
	}
	s.waits, s.acknowledged[answerKey{s.state.AttemptID, s.state.Position}] = append(s.waits, time.Since(sent)), right
	if receipt.Next.Position != s.state.Position+1 {
		return fmt.Errorf("attempt %d went from position %d to %d", s.state.AttemptID, s.state.Position, receipt.Next.Position)
	}
	s.state = receipt.Next
	return nil
}
