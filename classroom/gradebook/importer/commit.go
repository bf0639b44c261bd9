package importer

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
)

// State is where an import stands.
type State string

// The states.
const (
	Pending State = "pending"
	Done    State = "done"
	Undone  State = "undone"
)

// Import is a file that was imported.
type Import struct {
	ID        int64     `json:"id" doc:"0 if the file changed nothing."`
	ActorID   int64     `json:"-"`
	ActorName string    `json:"actor_name" gorm:"->"`
	TermID    *int64    `json:"-"`
	FileName  string    `json:"file_name"`
	State     State     `json:"state" enum:"pending,done,undone"`
	Summary   Summary   `json:"summary" gorm:"serializer:json"`
	Plan      string    `json:"-"`
	Receipt   receipt   `json:"-" gorm:"serializer:json"`
	CreatedAt time.Time `json:"created_at"`
	JobID     int64     `json:"job_id,omitzero" gorm:"-" doc:"The job that applies a large import."`
}

// TableName is for GORM.
func (Import) TableName() string { return "sheet_imports" }

// Commitment is an upload whose preview was seen.
type Commitment struct {
	Upload
	Fingerprint string `json:"fingerprint"`
	Reason      string `json:"reason" required:"false" doc:"Needed in a closed term."`
}

// An import of more than this is applied by a job.
const (
	largeMarks  = 50_000
	largePeople = 2000
)

// Commit does exactly what the preview listed, or nothing.
func (s *Service) Commit(ctx context.Context, actor access.Actor, termID int64, c Commitment) (Import, error) {
	p, err := s.planFor(ctx, actor, termID, c.Upload)
	switch {
	case err != nil:
		return Import{}, err
	case p.Open > 0:
		return Import{}, fault.Invalid("choices", "Confirm the people and the words that the preview asks about.")
	case p.Fingerprint != c.Fingerprint:
		return Import{}, errStale
	}
	defer s.forget(sha256.Sum256(c.File))
	record := Import{ActorID: actor.ID, ActorName: actor.Name, FileName: text.Tidy(c.FileName), State: Done, Summary: p.Summary}
	if p.plan.Reason = c.Reason; termID != People {
		record.TermID = &termID
	}
	if p.Summary.Added+p.Summary.Changed > largeMarks || p.Summary.NewPeople+p.Summary.ChangedPeople > largePeople {
		p.plan.Scope = actor.Permissions()
		stored, err := json.Marshal(p.plan)
		if record.State, record.Plan = Pending, string(stored); err != nil {
			return Import{}, err
		}
	}
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if record.State == Pending {
			err = s.enqueue(tx, &record)
		} else if !p.Summary.doesNothing() {
			err = record.apply(tx, actor, &p.plan, func(float64, text.Message) {})
		}
		if err != nil {
			return err
		}
		for _, line := range p.People {
			if line.index >= 0 && termID != People && p.plan.People[line.index].ID != 0 && (len(line.Matches) == 0 || line.Note != nil) {
				p.memory.Chosen.Confirmed[p.plan.People[line.index].ID] = true
			}
		}
		return tx.Save(&p.memory).Error
	})
	return record, err
}

func (s *Service) enqueue(tx *gorm.DB, record *Import) error {
	if err := dropAbandoned(tx); err != nil {
		return err
	}
	if err := tx.Create(record).Error; err != nil {
		return err
	}
	job, err := s.large.Enqueue(tx, record.ActorID, record.ID)
	record.JobID = job.ID
	return err
}

func (i *Import) apply(tx *gorm.DB, actor access.Actor, p *plan, progress func(float64, text.Message)) (err error) {
	if i.Receipt, err = p.apply(tx, actor, progress); err != nil {
		return err
	}
	i.State, i.Plan = Done, ""
	if err := tx.Save(i).Error; err != nil {
		return err
	}
	return audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "sheet.imported", Message: text.Say(
		"Imported {{file}}: {{people}} new people, {{enrolments}} enrolments and {{marks}} marks",
		"file", cmp.Or(i.FileName, "…"), "people", i.Summary.NewPeople, "enrolments", i.Summary.Enrolments, "marks", i.Summary.Added+i.Summary.Changed)})
}

func (s *Service) applyStored(ctx context.Context, run *jobs.Run, id int64) (Import, error) {
	run.Progress(0.05, text.Say("Preparing"))
	record, err := db.One[Import](s.db.Read(ctx).Where("id = ?", id))
	if err != nil || record.State != Pending {
		return record, err
	}
	actor, err := s.access.ActorOf(ctx, record.ActorID)
	var p plan
	if err == nil {
		err = json.Unmarshal([]byte(record.Plan), &p)
	}
	if err == nil {
		err = s.db.Write(ctx, func(tx *gorm.DB) error {
			if err := cmp.Or(record.apply(tx, actor.Within(p.Scope), &p, run.Progress), ctx.Err()); err != nil {
				return err
			}
			return run.Hold(tx)
		})
	}
	if err != nil && ctx.Err() == nil {
		err = errors.Join(err, s.db.Write(ctx, func(tx *gorm.DB) error { return tx.Delete(&Import{ID: id}).Error }))
	}
	return record, err
}

// scope starts a query on the imports into a term, or of People.
func scope(read *gorm.DB, actor access.Actor, termID int64) (*gorm.DB, error) {
	query := read.Model(&Import{}).Where("state <> ?", Pending)
	if termID == People {
		return query.Where("term_id IS NULL"), actor.Require(access.ManageUsers)
	}
	_, err := gradebook.WritableTerm(read, actor, termID)
	return query.Where("term_id = ?", termID), err
}

// List returns the latest imports into a term, or of People, newest first.
func (s *Service) List(ctx context.Context, actor access.Actor, termID int64) ([]Import, error) {
	const latest = 50
	query, err := scope(s.db.Read(ctx), actor, termID)
	if err != nil {
		return nil, err
	}
	return db.All[Import](query.Select("id, file_name, state, summary, created_at, (SELECT name FROM users WHERE id = actor_id) AS actor_name").Order("id DESC").Limit(latest))
}
