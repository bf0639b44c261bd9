package delivery

import (
	"context"
	"errors"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/media"
	"github.com/ogive/ogive/platform/settings"
)

// State is all that the player knows of an attempt.
type State struct {
	AttemptID    int64          `json:"attempt_id"`
	TestName     string         `json:"test_name"`
	Kind         blueprint.Kind `json:"kind"`
	Position     int            `json:"position" doc:"The number of answers so far, and so the position of the next."`
	MaxLength    int            `json:"max_length" doc:"The most questions that there can be; 0 in practice."`
	Progress     float64        `json:"progress" doc:"From 0 to 1."`
	CanStop      bool           `json:"can_stop"`
	Finished     bool           `json:"finished"`
	Closed       bool           `json:"closed" doc:"The teacher has closed the test."`
	Prompt       *item.Prompt   `json:"prompt,omitzero" doc:"The item to answer."`
	RemoteSpeech bool           `json:"remote_speech,omitzero" doc:"The browser may send speech to its vendor."`
}

// Submission is an answer to the item at one position.
type Submission struct {
	Position  int         `json:"position" minimum:"0"`
	Answer    item.Answer `json:"answer"`
	Recording []byte      `json:"recording,omitempty" doc:"What the student said. It is kept only if a teacher must mark it."`
}

// Receipt says that the position has an answer on disk, and what comes next.
type Receipt struct {
	Superseded bool          `json:"superseded" doc:"The position already had a different answer, which stands."`
	Verdict    *item.Verdict `json:"verdict,omitzero" doc:"Only in practice."`
	Notes      []tree.Node   `json:"notes,omitempty" doc:"After a wrong practice answer, its concepts that have a teaching note."`
	Next       State         `json:"next"`
}

// ownAttemptRow is an attempt with what its student may do with it.
type ownAttemptRow struct {
	Attempt
	TestName string
	Open     bool
}

func (s *Service) own(ctx context.Context, actor access.Actor, id int64) (ownAttemptRow, *compiledPool, error) {
	if err := actor.Require(access.TakeTests); err != nil {
		return ownAttemptRow{}, nil, err
	}
	row, err := db.One[ownAttemptRow](s.db.Read(ctx).Raw(`SELECT attempts.*, tests.name AS test_name, `+openTo+` AS open
		FROM attempts JOIN assignments ON assignments.id = attempts.assignment_id `+withTestAndClass+`
		WHERE attempts.id = @id AND attempts.student_id = @student`, map[string]any{"id": id, "student": actor.ID}))
	if err != nil {
		return row, nil, err
	}
	pool, err := s.pool(ctx, row.PoolID)
	return row, pool, err
}

// State returns where the actor's own attempt stands.
func (s *Service) State(ctx context.Context, actor access.Actor, id int64) (State, error) {
	attempt, pool, err := s.own(ctx, actor, id)
	if err != nil {
		return State{}, err
	}
	return s.stateOf(ctx, attempt, pool)
}

func (s *Service) stateOf(ctx context.Context, attempt ownAttemptRow, pool *compiledPool) (State, error) {
	state := State{
		AttemptID: attempt.ID, TestName: attempt.TestName, Kind: pool.Kind, Position: attempt.Answered,
		Progress: attempt.Showing.Progress, CanStop: pool.coached, Finished: attempt.FinishedAt != nil, Closed: !attempt.Open,
	}
	if !pool.coached {
		state.MaxLength = longest(pool.Pool) + min(pool.Settings.Essays, len(pool.Essays))
	}
	if state.Finished || state.Closed {
		return state, nil
	}
	question, err := s.question(ctx, attempt.Showing.Ref)
	if err != nil {
		return State{}, err
	}
	if state.Prompt = new(question.Prompt(attempt.Showing.Order)); state.Prompt.Lang == "" {
		return state, nil
	}
	school, err := settings.Load(s.db.Read(ctx))
	state.RemoteSpeech = school.RemoteSpeech
	return state, err
}

var errOvertaken = errors.New("delivery: another request changed the attempt first")

// Answer stores an answer and chooses the next item. Sending it again is harmless.
func (s *Service) Answer(ctx context.Context, actor access.Actor, id int64, submission Submission) (Receipt, error) {
	attempt, pool, err := s.own(ctx, actor, id)
	switch {
	case err != nil:
		return Receipt{}, err
	case submission.Position < attempt.Answered:
		return s.repeatReceipt(ctx, attempt, pool, submission)
	case submission.Position > attempt.Answered || attempt.FinishedAt != nil:
		return Receipt{}, fault.Conflict("This attempt has no question waiting at that position.")
	case !attempt.Open:
		return Receipt{}, errClosed()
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
	response := Response{
		AttemptID: attempt.ID, Position: attempt.Answered, ItemID: attempt.Showing.ItemID, ItemVersion: attempt.Showing.Version,
		OptionOrder: attempt.Showing.Order, Curve: pool.item(attempt.Showing.ItemID).Curve,
		Milliseconds: s.db.Now().Sub(attempt.ActiveAt).Milliseconds(),
	}
	var recording media.File
	if response.Marked, recording, err = submission.mark(question, attempt); err != nil {
		return Response{}, err
	}
	earlier, err := scores(s.db.Read(ctx), *attempt)
	if err != nil {
		return Response{}, err
	}
	attempt.Answered++
	if err := s.advance(ctx, attempt, pool, pool.replay(attempt.Prior, append(earlier, response))); err != nil {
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
		if attempt.FinishedAt != nil && !pool.coached {
			return s.finished(tx, pool.TestID, *attempt)
		}
		return countExposure(tx, attempt, pool)
	})
	return response, err
}

// mark keeps a child's voice only where a teacher has to hear it.
func (s Submission) mark(question item.Question, attempt *Attempt) (marked item.Marked, recording media.File, err error) {
	if len(s.Recording) > 0 {
		if recording, err = media.NewRecording(s.Recording, attempt.StudentID); err != nil {
			return marked, recording, err
		}
	}
	s.Answer.Recording = recording.ID
	if marked, err = question.Mark(attempt.Showing.Order, s.Answer); marked.Unscored != item.Waiting {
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
	receipt := Receipt{Next: next, Verdict: new(question.Verdict(response.OptionOrder, response.Marked))}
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

// Stop ends the actor's own practice.
func (s *Service) Stop(ctx context.Context, actor access.Actor, id int64) (State, error) {
	_, pool, err := s.own(ctx, actor, id)
	if err != nil {
		return State{}, err
	}
	if !pool.coached {
		return State{}, fault.Conflict("Only practice can be stopped early. You can leave this test and come back to it.")
	}
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		return tx.Model(&Attempt{ID: id}).Where("finished_at IS NULL").Update("finished_at", tx.NowFunc()).Error
	})
	if err != nil {
		return State{}, err
	}
	return s.State(ctx, actor, id)
}
