package delivery

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// LateAnswer arrived after a deadline, a pause or a close, and waits for a teacher.
type LateAnswer struct {
	AttemptID   int64        `json:"attempt_id"`
	StudentName string       `json:"student_name"`
	Position    int          `json:"position"`
	Sequence    int64        `json:"sequence"`
	Number      int          `json:"number" doc:"The question's, from 1, not counting instructions."`
	ArrivedAt   time.Time    `json:"arrived_at"`
	FinishedAt  *time.Time   `json:"finished_at,omitempty" doc:"When the attempt ended."`
	Prompt      item.Prompt  `json:"prompt"`
	Answer      item.Answer  `json:"answer"`
	Replaces    *item.Answer `json:"replaces,omitzero" doc:"The answer that counts at present."`
}

// lateAnswers lists the last late answer at each position, where it could still count.
func (s *Service) lateAnswers(ctx context.Context, assignmentID int64) (found []LateAnswer, err error) {
	read := s.db.Read(ctx)
	rows, err := db.All[struct {
		Saved      savedAnswer `gorm:"embedded"`
		Name       string
		Answered   int
		FinishedAt *time.Time
		Form       Form
		Showing    showing      `gorm:"serializer:json"`
		Replaces   *item.Answer `gorm:"serializer:json"`
	}](read.Raw(`SELECT s.*, users.name, answered, finished_at, form, showing,
			(SELECT answer FROM saved_answers WHERE attempt_id = s.attempt_id AND position = s.position AND standing = 'current') AS replaces
		FROM saved_answers s JOIN attempts ON attempts.id = s.attempt_id JOIN users ON users.id = student_id
		WHERE s.standing = 'late' AND assignment_id = ? AND NOT EXISTS (
			SELECT 1 FROM saved_answers WHERE attempt_id = s.attempt_id AND position = s.position AND sequence > s.sequence AND standing = 'late')
		ORDER BY users.name_key, s.attempt_id, s.position`, assignmentID))
	for _, row := range rows {
		saved := row.Saved
		slot, number := row.Showing.slot(), saved.Position+1
		if row.Form != nil {
			slot, number = row.Form[saved.Position], questionsIn(row.Form[:number])
		} else if row.Answered != saved.Position {
			continue
		}
		if row.Replaces != nil && blank(*row.Replaces) {
			row.Replaces = nil
		}
		if blank(saved.Answer) && row.Replaces == nil && row.Form != nil {
			continue
		}
		question, err := s.question(ctx, slot.Ref)
		if err != nil {
			return nil, err
		}
		found = append(found, LateAnswer{saved.AttemptID, row.Name, saved.Position, saved.Sequence, number, saved.CreatedAt, row.FinishedAt, question.Prompt(slot.Order), saved.Answer, row.Replaces})
	}
	return found, err
}

// Decision is a teacher's word on a late answer.
type Decision struct {
	Position int   `json:"position" minimum:"0"`
	Sequence int64 `json:"sequence"`
	Accept   bool  `json:"accept"`
}

// Decide makes a late answer count, and scores the attempt anew, or declines it. It is kept either way.
func (s *Service) Decide(ctx context.Context, actor access.Actor, attemptID int64, decision Decision) error {
	read := s.db.Read(ctx)
	record, err := s.Record(ctx, actor, attemptID)
	if err != nil {
		return err
	}
	if _, err := taughtAssignment(read, actor, record.AssignmentID); err != nil {
		return err
	}
	return s.revise(ctx, attemptID, func(attempt Attempt, pool *compiledPool) (func(*gorm.DB) error, error) {
		answer, err := db.One[savedAnswer](read.Where("attempt_id = ? AND position = ? AND sequence = ? AND standing = 'late'", attemptID, decision.Position, decision.Sequence))
		if err != nil {
			return nil, err
		}
		message := text.Say("Declined a late answer of {{name}} in {{test}}", "name", record.StudentName)
		write := func(tx *gorm.DB) error {
			return answer.siblings(tx).Where("standing = 'late' AND sequence <= ?", answer.Sequence).Update("standing", declined).Error
		}
		if decision.Accept {
			message = text.Say("Accepted a late answer of {{name}} in {{test}}", "name", record.StudentName)
			accept := s.acceptOnForm
			if attempt.Form == nil {
				accept = s.acceptAdaptive
			}
			write, err = accept(ctx, attempt, pool, answer)
		}
		return func(tx *gorm.DB) error {
			if err := write(tx); err != nil {
				return err
			}
			return record.Assignment.record(tx, actor, attempt.StudentID, "attempt.late_answer", message)
		}, err
	})
}

func (s *Service) acceptOnForm(ctx context.Context, attempt Attempt, pool *compiledPool, answer savedAnswer) (func(*gorm.DB) error, error) {
	saved, err := currentAnswers(s.db.Read(ctx), attempt.ID)
	if err != nil {
		return nil, err
	}
	previous, scored := saved[answer.Position], handIn{outcome: attempt.Outcome}
	if saved[answer.Position] = answer; attempt.FinishedAt != nil {
		scored, err = s.score(ctx, attempt, pool, saved)
	}
	attempt.Outcome = scored.outcome
	return func(tx *gorm.DB) error {
		if err := answer.replace(tx, &attempt, previous); err != nil {
			return err
		}
		if err := tx.Model(&attempt).Select("outcome").Updates(&attempt).Error; err != nil {
			return err
		}
		return scored.store(tx)
	}, err
}

func (s *Service) acceptAdaptive(ctx context.Context, attempt Attempt, pool *compiledPool, answer savedAnswer) (func(*gorm.DB) error, error) {
	if attempt.Answered != answer.Position {
		return nil, fault.Conflict("The student has answered this question since.")
	}
	question, err := s.question(ctx, attempt.Showing.Ref)
	if err != nil {
		return nil, err
	}
	ended := attempt.FinishedAt
	response, err := s.respond(ctx, &attempt, pool, markSaved(question, attempt.Showing.Order, answer.Answer), answer.CreatedAt)
	if ended != nil {
		attempt.FinishedAt = ended
	}
	return func(tx *gorm.DB) error {
		if err := tx.Model(&attempt).Select("answered", "showing", "outcome", "finished_at").Updates(&attempt).Error; err != nil {
			return err
		}
		if err := answer.siblings(tx).Where("sequence = ?", answer.Sequence).Update("standing", current).Error; err != nil {
			return err
		}
		if err := tx.Create(&response).Error; err != nil || ended != nil {
			return err
		}
		return s.moved(tx, &attempt, pool)
	}, err
}
