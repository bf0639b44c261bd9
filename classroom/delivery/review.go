package delivery

import (
	"context"
	"slices"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Record is an attempt with what is needed to report on it.
type Record struct {
	Attempt
	Assignment  Assignment `gorm:"-"`
	StudentName string
	Tree        tree.Tree          `gorm:"-"`
	Settings    blueprint.Settings `gorm:"-"`
	// AsStaff is false when the actor sees it only as their own work.
	AsStaff bool `gorm:"-"`
	// Released is what the student may see. It is worked out only for them.
	Released Released `gorm:"-"`
}

// Record returns an attempt for those who may see its class, and for its own
// student once it is over and its scores are released: before that,
// the estimates would give answers away.
func (s *Service) Record(ctx context.Context, actor access.Actor, id int64) (Record, error) {
	read := s.db.Read(ctx)
	record, err := db.One[Record](read.Raw("SELECT attempts.*, users.name AS student_name FROM attempts JOIN users ON users.id = student_id WHERE attempts.id = ?", id))
	if err != nil {
		return Record{}, err
	}
	if record.Assignment, err = db.One[Assignment](described(read).Where("assignments.id = ?", record.AssignmentID)); err != nil {
		return Record{}, err
	}
	if roster.MayRead(actor) == nil {
		if record.AsStaff, err = db.Exists(roster.Readable(read, actor).Where("classes.id = ?", record.Assignment.ClassID)); err != nil {
			return Record{}, err
		}
	}
	if !record.AsStaff && (record.StudentID != actor.ID || !actor.Can(access.TakeTests)) {
		return Record{}, fault.NotFound()
	}
	pool, err := s.pool(ctx, record.PoolID)
	if err != nil {
		return Record{}, err
	}
	if !record.AsStaff && record.FinishedAt == nil && !pool.coached {
		return Record{}, fault.Conflict("Results appear when the test is finished.")
	}
	if !record.AsStaff && !pool.coached {
		if record.Released, err = releasedIn(read, record.AssignmentID); err != nil {
			return Record{}, err
		}
		if !record.Released.Scores {
			return Record{}, fault.Conflict("Your answers are in. Your teacher has not released the results yet.")
		}
	}
	record.Tree, record.Settings = pool.Tree, pool.Settings
	return record, nil
}

// Step is one answer of an attempt, and what it did to the estimates.
type Step struct {
	items.Ref
	Position     int          `json:"position"`
	Section      string       `json:"section,omitempty"`
	Points       float64      `json:"points,omitzero" doc:"On a fixed form, what a full score is worth."`
	Prompt       item.Prompt  `json:"prompt"`
	Verdict      item.Verdict `json:"verdict"`
	ConceptIDs   []int64      `json:"concept_ids"`
	Milliseconds int64        `json:"milliseconds"`
	Pilot        bool         `json:"pilot,omitzero" doc:"The answer did not count."`
	After        Outcome      `json:"after"`
}

// Steps replays an attempt for those who may see its class, and for its own
// student once the keys are released.
func (s *Service) Steps(ctx context.Context, actor access.Actor, id int64) ([]Step, error) {
	record, err := s.Record(ctx, actor, id)
	if err != nil {
		return nil, err
	}
	if !record.AsStaff && !record.Released.Keys {
		return nil, fault.Forbidden()
	}
	pool, err := s.pool(ctx, record.PoolID)
	if err != nil {
		return nil, err
	}
	responses, err := db.All[Response](s.db.Read(ctx).Where("attempt_id = ?", id).Order("position"))
	if err != nil {
		return nil, err
	}
	corrections, err := LoadCorrections(s.db.Read(ctx), record.AssignmentID)
	if err != nil {
		return nil, err
	}
	questions, err := s.Questions(ctx, items.Refs(responses, Response.Ref))
	if err != nil {
		return nil, err
	}
	course, steps := pool.replay(record.Prior, nil), make([]Step, len(responses))
	for i, response := range responses {
		question := questions[response.Ref()]
		course.take(response)
		steps[i] = Step{
			Ref: response.Ref(), Position: response.Position, Points: response.Points, Prompt: question.Prompt(response.OptionOrder), Milliseconds: response.Milliseconds,
			Verdict: corrections.Verdict(question, response), After: course.outcome(),
			Pilot: slices.Contains(pool.Settings.Ability.PilotIDs, response.ItemID),
		}
		if record.Form != nil {
			steps[i].Section = record.Form[response.Position].Section
		}
		for _, link := range pool.item(response.ItemID).Links {
			steps[i].ConceptIDs = append(steps[i].ConceptIDs, link.ConceptID)
		}
	}
	return steps, nil
}
