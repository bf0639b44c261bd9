package delivery

import (
	"context"
	"errors"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/media"
)

// Submission is an answer to the item at one position. A fixed form takes any
// position, any number of times, and an empty answer clears it.
type Submission struct {
	Position  int         `json:"position" minimum:"0"`
	Answer    item.Answer `json:"answer"`
	Recording []byte      `json:"recording,omitempty" doc:"What the student said. It is kept only if a teacher must mark it."`
	Sequence  int64       `json:"sequence,omitzero" minimum:"0" maximum:"9007199254740991" doc:"On a fixed form, a number that rises with each answer from the browser: at each position the highest wins. Without it, the last to arrive wins."`
	Flagged   bool        `json:"flagged,omitzero" doc:"On a fixed form, the student wants to come back to it."`
}

// Receipt says that the position has an answer on disk, and what comes next.
type Receipt struct {
	Superseded bool          `json:"superseded" doc:"The position already had a different answer, which stands."`
	Late       bool          `json:"late" doc:"It came after the deadline, a pause or a close. It is kept, and counts if the teacher accepts it."`
	Verdict    *item.Verdict `json:"verdict,omitzero" doc:"Only in practice."`
	Notes      []tree.Node   `json:"notes,omitempty" doc:"After a wrong practice answer, its concepts that have a teaching note."`
	Next       State         `json:"next"`
}

var errOvertaken = errors.New("delivery: another request changed the attempt first")

// Answer stores an answer and chooses the next item. Sending it again is harmless.
func (s *Service) Answer(ctx context.Context, actor access.Actor, id int64, submission Submission) (Receipt, error) {
	attempt, pool, err := s.own(ctx, actor, id)
	switch {
	case err != nil:
		return Receipt{}, err
	case attempt.EndedBy == OnPaper:
		return Receipt{}, fault.Conflict("This test was taken on paper.")
	case attempt.Form != nil:
		slot, err := attempt.slot(submission.Position)
		if err != nil {
			return Receipt{}, err
		}
		return s.save(ctx, attempt, pool, slot, submission)
	case submission.Position < attempt.Answered:
		return s.repeatReceipt(ctx, attempt, pool, submission)
	case submission.Position > attempt.Answered || attempt.FinishedAt != nil && (attempt.EndedBy == ByStudent || attempt.Showing.ItemID == 0):
		return Receipt{}, fault.Conflict("This attempt has no question waiting at that position.")
	case !attempt.takesAnswers(s.db.Now()):
		return s.save(ctx, attempt, pool, attempt.Showing.slot(), submission)
	}
	response, err := s.record(ctx, &attempt.Attempt, pool, submission)
	if errors.Is(err, errOvertaken) {
		return s.Answer(ctx, actor, id, submission)
	}
	if err != nil {
		return Receipt{}, err
	}
	return s.receipt(ctx, attempt, pool, response)
}

// record does its thinking outside the transaction, which then succeeds only if
// the attempt has not moved meanwhile.
func (s *Service) record(ctx context.Context, attempt *Attempt, pool *compiledPool, submission Submission) (Response, error) {
	question, err := s.question(ctx, attempt.Showing.Ref)
	if err != nil {
		return Response{}, err
	}
	marked, recording, err := submission.mark(question, attempt.Showing.Order, attempt.StudentID)
	if err != nil {
		return Response{}, err
	}
	response, err := s.respond(ctx, attempt, pool, marked, s.db.Now())
	if err != nil {
		return Response{}, err
	}
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		err := db.Changed(tx.Model(attempt).Where("answered = ? AND revision = ? AND finished_at IS NULL", response.Position, attempt.Revision).
			Select("answered", "showing", "outcome", "active_at", "finished_at").Updates(attempt))
		if fault.Is(err, fault.CodeNotFound) {
			return errOvertaken
		} else if err != nil {
			return err
		}
		if err := tx.Create(&response).Error; err != nil {
			return err
		}
		if response.Answer.Recording != "" {
			if err := media.Store(tx, recording); err != nil {
				return err
			}
		}
		return s.moved(tx, attempt, pool)
	})
	return response, err
}

// respond takes an answer to the item that is showing, and moves the attempt on in memory.
func (s *Service) respond(ctx context.Context, attempt *Attempt, pool *compiledPool, marked item.Marked, at time.Time) (Response, error) {
	response := Response{
		AttemptID: attempt.ID, Position: attempt.Answered, ItemID: attempt.Showing.ItemID, ItemVersion: attempt.Showing.Version,
		OptionOrder: attempt.Showing.Order, Curve: pool.item(attempt.Showing.ItemID).Curve, Marked: marked,
		Milliseconds: at.Sub(attempt.ActiveAt).Milliseconds(),
	}
	corrections, err := s.correctionsFor(ctx, *attempt)
	if err == nil {
		err = s.correct(ctx, corrections, &response)
	}
	if err != nil {
		return Response{}, err
	}
	earlier, err := scores(s.db.Read(ctx), *attempt)
	if err != nil {
		return Response{}, err
	}
	attempt.Answered++
	course := pool.replay(attempt.Prior, append(earlier, response))
	course.unstored = &response
	return response, s.advance(ctx, attempt, pool, course)
}

// moved runs in the write that moves an attempt on.
func (s *Service) moved(tx *gorm.DB, attempt *Attempt, pool *compiledPool) error {
	if attempt.FinishedAt != nil {
		return s.ended(tx, pool, *attempt)
	}
	return countExposure(tx, attempt, pool)
}

// mark keeps a child's voice only where a teacher has to hear it.
func (s Submission) mark(question item.Question, order item.Order, studentID int64) (marked item.Marked, recording media.File, err error) {
	if len(s.Recording) > 0 {
		if recording, err = media.NewRecording(s.Recording, studentID); err != nil {
			return marked, recording, err
		}
	}
	s.Answer.Recording = recording.ID
	if marked, err = question.Mark(order, s.Answer); marked.Unscored != item.Waiting {
		marked.Answer.Recording = ""
	}
	return marked, recording, err
}

func (s *Service) repeatReceipt(ctx context.Context, attempt ownAttemptRow, pool *compiledPool, submission Submission) (Receipt, error) {
	stored, err := db.One[Response](s.db.Read(ctx).Where("attempt_id = ? AND position = ?", attempt.ID, submission.Position))
	if err != nil {
		return Receipt{}, err
	}
	receipt, err := s.receipt(ctx, attempt, pool, stored)
	sent, unfit := stored.OptionOrder.ToAuthored(submission.Answer)
	receipt.Superseded = unfit != nil || !sent.Equal(stored.Answer)
	return receipt, err
}

func (s *Service) receipt(ctx context.Context, attempt ownAttemptRow, pool *compiledPool, response Response) (Receipt, error) {
	next, err := s.stateOf(ctx, attempt, pool)
	if err != nil || !pool.coached {
		return Receipt{Next: next}, err
	}
	question, err := s.question(ctx, response.Ref())
	if err != nil {
		return Receipt{}, err
	}
	corrections, err := s.correctionsFor(ctx, attempt.Attempt)
	if err != nil {
		return Receipt{}, err
	}
	receipt := Receipt{Next: next, Verdict: new(corrections.Verdict(question, response))}
	if response.Score < 1 && response.Unscored == "" {
		links := pool.item(response.ItemID).Links
		for _, node := range pool.Tree {
			if node.Note != "" && slices.ContainsFunc(links, func(link item.Link) bool { return link.ConceptID == node.ID }) {
				receipt.Notes = append(receipt.Notes, node)
			}
		}
	}
	return receipt, nil
}
