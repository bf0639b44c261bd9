package delivery

import (
	"context"
	"math/rand/v2"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/db"
)

// OnPaper is the ending of an attempt that a teacher entered. It cannot be continued on screen.
const OnPaper Ending = "paper"

// DrawForm draws a form from a fixed test's pool, as for a student. The caller checks permission.
func (s *Service) DrawForm(ctx context.Context, poolID int64) (Form, error) {
	pool, err := s.pool(ctx, poolID)
	if err != nil {
		return nil, err
	}
	attempt := Attempt{Seed: rand.Int64()}
	err = s.drawForm(ctx, &attempt, pool)
	return attempt.Form, err
}

// Transcript is a form that was answered on paper, as a finished attempt.
type Transcript struct {
	Attempt
	responses []Response
	finished  func(*gorm.DB, Attempt) error
}

// Transcribe scores a paper. marked has an entry for each slot of the attempt's
// form, and byHand lists the positions whose score is a teacher's, which no key changes.
func (s *Service) Transcribe(ctx context.Context, attempt Attempt, marked []item.Marked, byHand []int, corrections Corrections) (Transcript, error) {
	pool, err := s.pool(ctx, attempt.PoolID)
	if err != nil {
		return Transcript{}, err
	}
	now := s.db.Now()
	attempt.Seed, attempt.StartedAt, attempt.ActiveAt, attempt.FinishedAt, attempt.EndedBy = rand.Int64(), now, now, &now, OnPaper
	t := Transcript{Attempt: attempt, finished: func(tx *gorm.DB, stored Attempt) error { return s.ended(tx, pool, stored) }}
	for position, slot := range attempt.Form {
		if slot.Points == 0 {
			continue
		}
		response := Response{
			Position: position, ItemID: slot.ItemID, ItemVersion: slot.Version, OptionOrder: slot.Order,
			Curve: pool.item(slot.ItemID).Curve, Marked: marked[position], Points: slot.Points, CreatedAt: now,
		}
		given := slices.Contains(byHand, position)
		if given || !response.Answer.Skipped {
			t.Answered++
		}
		if !given || corrections[slot.ItemID].Remedy != Rekey {
			if err := s.correct(ctx, corrections, &response); err != nil {
				return t, err
			}
		}
		t.responses = append(t.responses, response)
	}
	t.Outcome = pool.replay(Outcome{}, t.responses).outcome()
	return t, nil
}

// StoreTranscripts adds the attempts, and fills in their ids. The caller checks permission.
func StoreTranscripts(tx *gorm.DB, transcripts []*Transcript) error {
	attempts := make([]*Attempt, len(transcripts))
	for i, t := range transcripts {
		attempts[i] = &t.Attempt
	}
	if err := db.Insert(tx, attempts); err != nil {
		return err
	}
	var responses []Response
	for _, t := range transcripts {
		for _, response := range t.responses {
			response.AttemptID = t.ID
			responses = append(responses, response)
		}
	}
	err := db.Insert(tx, responses)
	for i := 0; err == nil && i < len(transcripts); i++ {
		err = transcripts[i].finished(tx, transcripts[i].Attempt)
	}
	return err
}
