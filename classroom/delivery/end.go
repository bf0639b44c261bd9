package delivery

import (
	"context"
	"errors"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Ending is who ended an attempt, when it did not run its course.
type Ending string

// The endings.
const (
	ByStudent Ending = ""
	ByTime    Ending = "time"
	ByTeacher Ending = "teacher"
)

// Stop hands in the actor's own fixed form, or ends their practice. Sending it again is harmless.
func (s *Service) Stop(ctx context.Context, actor access.Actor, id int64) (State, error) {
	attempt, pool, err := s.own(ctx, actor, id)
	switch {
	case err != nil:
		return State{}, err
	case !pool.coached && attempt.Form == nil:
		return State{}, fault.Conflict("Only practice can be stopped early. You can leave this test and come back to it.")
	case attempt.PausedAt != nil && attempt.FinishedAt == nil:
		return State{}, errPaused()
	}
	if err := s.end(ctx, id, ByStudent, nil); err != nil {
		return State{}, err
	}
	return s.State(ctx, actor, id)
}

// revise changes an attempt on the strength of work done outside the write. plan
// returns that write, or nil for none, and runs again if the attempt moves meanwhile.
func (s *Service) revise(ctx context.Context, id int64, plan func(Attempt, *compiledPool) (func(*gorm.DB) error, error)) error {
	for {
		attempt, err := db.One[Attempt](s.db.Read(ctx).Where("id = ?", id))
		if err != nil {
			return err
		}
		pool, err := s.pool(ctx, attempt.PoolID)
		if err != nil {
			return err
		}
		write, err := plan(attempt, pool)
		if err != nil || write == nil {
			return err
		}
		err = s.db.Write(ctx, func(tx *gorm.DB) error {
			err := db.Changed(tx.Exec("UPDATE attempts SET revision = revision + 1 WHERE id = ? AND revision = ? AND answered = ?", id, attempt.Revision, attempt.Answered))
			if fault.Is(err, fault.CodeNotFound) {
				return errOvertaken
			} else if err != nil {
				return err
			}
			return write(tx)
		})
		if !errors.Is(err, errOvertaken) {
			return err
		}
	}
}

// end finishes an attempt with the answers that it has. An adaptive one keeps
// the item that was showing, for a late answer or a reopening. also may be nil.
func (s *Service) end(ctx context.Context, id int64, by Ending, also func(*gorm.DB) error) error {
	return s.revise(ctx, id, func(attempt Attempt, pool *compiledPool) (func(*gorm.DB) error, error) {
		now := s.db.Now()
		if attempt.FinishedAt != nil || by == ByTime && !attempt.overdue(now) {
			return nil, nil
		}
		if attempt.FinishedAt, attempt.EndedBy, attempt.PausedAt = &now, by, nil; by == ByTime {
			attempt.FinishedAt = attempt.Deadline
		}
		scored := handIn{outcome: attempt.Outcome}
		if attempt.Form != nil {
			saved, err := currentAnswers(s.db.Read(ctx), id)
			if err != nil {
				return nil, err
			}
			if scored, err = s.score(ctx, attempt, pool, saved); err != nil {
				return nil, err
			}
		}
		attempt.Outcome = scored.outcome
		return func(tx *gorm.DB) error {
			if err := tx.Model(&attempt).Select("outcome", "finished_at", "ended_by", "paused_at").Updates(&attempt).Error; err != nil {
				return err
			}
			if err := scored.store(tx); err != nil {
				return err
			}
			if also != nil {
				if err := also(tx); err != nil {
					return err
				}
			}
			return s.ended(tx, pool, attempt)
		}, nil
	})
}
