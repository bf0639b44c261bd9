// Package suggestion keeps the school's suggester of distractors: it has it
// learn in a job, stores the model, and answers the item editor.
package suggestion

import (
	"context"
	"runtime"
	"sync"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/distractor"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
	"github.com/ogive/ogive/platform/markup"
)

// Shown is how many suggestions a teacher gets for a gap.
const Shown = 12

// Service is the package's entry point.
type Service struct {
	db      *db.DB
	sources Sources
	job     jobs.Kind[int64]

	mu      sync.Mutex
	model   *distractor.Model
	modelID int64
}

// New returns the service.
func New(database *db.DB, queue *jobs.Service, sources Sources) *Service {
	s := &Service{db: database, sources: sources, model: &distractor.Model{}}
	s.job = jobs.Define(queue, "suggester.learn", s.learn).InScopeOf(access.WriteBanks)
	return s
}

// run is one time that the suggester was set to learn. Its model is nil until it has.
type run struct {
	ID        int64
	JobID     *int64
	Format    int
	Report    distractor.Report `gorm:"serializer:json"`
	CreatedAt time.Time
	Model     []byte
}

func (run) TableName() string { return "suggester_models" }

// latest returns the last run, or the last that finished, without its model. It is zero if there is none.
func latest(read *gorm.DB, finished bool) (run, error) {
	query := read.Omit("model").Order("id DESC").Limit(1)
	if finished {
		query = query.Where("format = ?", distractor.Format)
	}
	runs, err := db.All[run](query)
	return append(runs, run{})[0], err
}

// Model returns what the school has learnt so far.
func (s *Service) Model(ctx context.Context) (*distractor.Model, error) {
	read := s.db.Read(ctx)
	newest, err := latest(read, true)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err != nil || newest.ID == s.modelID {
		return s.model, err
	}
	stored, err := db.All[run](read.Where("format = ?", distractor.Format).Order("id DESC").Limit(1))
	if err != nil || len(stored) == 0 {
		return &distractor.Model{}, err
	}
	model, err := distractor.Decode(stored[0].Model)
	if err == nil {
		s.model, s.modelID = model, stored[0].ID
	}
	return model, err
}

// Status says what the suggester knows.
type Status struct {
	LearntAt *time.Time        `json:"learnt_at,omitzero" doc:"Absent on a fresh install."`
	Report   distractor.Report `json:"report"`
	Learning bool              `json:"learning"`
	JobID    int64             `json:"job_id,omitzero" doc:"The latest job, if it is the actor's."`
}

func lastJob(read *gorm.DB) (jobs.Job, error) {
	last, err := latest(read, false)
	if err != nil || last.JobID == nil {
		return jobs.Job{State: jobs.Done}, err
	}
	return jobs.Load(read, *last.JobID)
}

// Status returns the state of learning.
func (s *Service) Status(ctx context.Context, actor access.Actor) (Status, error) {
	if err := actor.Require(access.WriteBanks); err != nil {
		return Status{}, err
	}
	read := s.db.Read(ctx)
	job, err := lastJob(read)
	if err != nil {
		return Status{}, err
	}
	learnt, err := latest(read, true)
	status := Status{Report: learnt.Report, Learning: !job.Over()}
	if learnt.ID != 0 {
		status.LearntAt = &learnt.CreatedAt
	}
	if job.OwnerID == actor.ID {
		status.JobID = job.ID
	}
	return status, err
}

// Learn starts the job, unless one is under way.
func (s *Service) Learn(ctx context.Context, actor access.Actor) error {
	if err := actor.Require(access.WriteBanks); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if job, err := lastJob(tx); err != nil || !job.Over() {
			return err
		}
		return s.Relearn(tx, actor)
	})
}

// Relearn makes sure that a job starts after this write. The caller checks permission.
func (s *Service) Relearn(tx *gorm.DB, actor access.Actor) error {
	if job, err := lastJob(tx); err != nil || job.State == jobs.Queued {
		return err
	}
	var next run
	if err := tx.Create(&next).Error; err != nil {
		return err
	}
	job, err := s.job.Enqueue(tx, actor.ID, next.ID)
	if err != nil {
		return err
	}
	return tx.Model(&next).Update("job_id", job.ID).Error
}

// Refresh is Relearn for small changes: it waits for an hour to have passed since the last time.
func (s *Service) Refresh(tx *gorm.DB, actor access.Actor) error {
	last, err := latest(tx, false)
	if err != nil || tx.NowFunc().Sub(last.CreatedAt) < time.Hour {
		return err
	}
	return s.Relearn(tx, actor)
}

func (s *Service) learn(ctx context.Context, job *jobs.Run, id int64) (distractor.Report, error) {
	job.Progress(0, text.Say("Reading items, corpora and answers"))
	material, err := s.sources.gather(s.db.Read(ctx))
	if err != nil {
		return distractor.Report{}, err
	}
	// A core is left for requests.
	model, report, err := distractor.Learn(ctx, material, distractor.Settings{Seed: 1, Workers: max(runtime.GOMAXPROCS(0)-1, 1), Progress: job.Progress})
	if err != nil {
		return report, err
	}
	stored, err := model.Encode()
	if err != nil {
		return report, err
	}
	return report, s.db.Write(ctx, func(tx *gorm.DB) error {
		// If a later run has finished first, this one's row is gone.
		if err := tx.Select("format", "report", "model").Updates(&run{ID: id, Format: distractor.Format, Report: report, Model: stored}).Error; err != nil {
			return err
		}
		return tx.Where("id < ?", id).Delete(&run{}).Error
	})
}

// ForGap is the suggestions for one gap of an item.
type ForGap struct {
	Key         string                  `json:"key"`
	English     bool                    `json:"english" doc:"Otherwise they come only from the school's texts, items and answers."`
	Suggestions []distractor.Suggestion `json:"suggestions"`
}

// Suggest proposes distractors for one gap of an item that is being written. Gaps count from 0, in reading order.
func (s *Service) Suggest(ctx context.Context, actor access.Actor, content item.Content, gap int) (ForGap, error) {
	if err := actor.Require(access.WriteBanks); err != nil {
		return ForGap{}, err
	}
	question, err := content.Decode()
	if err != nil {
		return ForGap{}, err
	}
	question.Tidy(markup.Clean)
	places := distractor.Places(question)
	if gap >= len(places) || places[gap].Key == "" {
		return ForGap{}, fault.Invalid("content.body", "Write the right answer first.")
	}
	place := places[gap]
	model, err := s.Model(ctx)
	if err != nil {
		return ForGap{}, err
	}
	request := distractor.Request{Gap: place.Gap, Taken: append(place.Wrong, place.Right...), Around: distractor.NewUsage(place.Sentence())}
	if body, ok := question.Body.(*item.GapFillBody); ok {
		request.Taken = append(request.Taken, body.Bank()...)
	}
	return ForGap{place.Key, !request.Around.Foreign, model.Suggest(request, Shown)}, nil
}
