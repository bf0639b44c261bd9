package simulation

import (
	"context"
	"encoding/json"
	"math/rand/v2"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
)

// trialStudents is enough to give a mean length to within about a question.
const trialStudents = 300

const trialJob = "test.trial"

// Service tries a teacher's test before anyone takes it. It stores no attempt.
type Service struct {
	db    *db.DB
	tests *blueprint.Service
	queue *jobs.Service
	trial jobs.Kind[blueprint.Draft]
}

// New returns the service.
func New(database *db.DB, tests *blueprint.Service, queue *jobs.Service) *Service {
	s := &Service{db: database, tests: tests, queue: queue}
	s.trial = jobs.Define(queue, trialJob, s.try).InScopeOf(access.AssignTests)
	return s
}

// Trial is how a test went for simulated students, who answer as the items' values say.
type Trial struct {
	Students   int             `json:"students"`
	MeanLength float64         `json:"mean_length"`
	Shortest   int             `json:"shortest"`
	Longest    int             `json:"longest"`
	Ability    *AbilityTrial   `json:"ability,omitempty"`
	Diagnosis  *DiagnosisTrial `json:"diagnosis,omitempty"`
	Advice     []Advice        `json:"advice" doc:"What would help most comes first."`
}

// Advice is one way to make a test better.
type Advice struct {
	Message text.Message `json:"message"`
	NodeID  int64        `json:"node_id,omitzero" doc:"The topic or concept that needs items."`
	weight  float64
}

func (t *Trial) addLength(length int) {
	if t.Students == 0 {
		t.Shortest = length
	}
	t.Students++
	t.MeanLength += (float64(length) - t.MeanLength) / float64(t.Students)
	t.Shortest, t.Longest = min(t.Shortest, length), max(t.Longest, length)
}

// Start begins a trial of a test, which need not be saved.
func (s *Service) Start(ctx context.Context, actor access.Actor, draft blueprint.Draft) (job jobs.Job, err error) {
	readiness, err := s.tests.Check(ctx, actor, draft)
	switch {
	case err != nil:
		return job, err
	case draft.Kind == blueprint.Practice:
		return job, fault.Invalid("kind", "Practice goes on until mastery, so there is nothing to try.")
	case !readiness.Ready:
		return job, readiness.Refusal()
	}
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		job, err = s.trial.Enqueue(tx, actor.ID, draft)
		return err
	})
	return job, err
}

// Result returns the actor's own trial, by its job.
func (s *Service) Result(ctx context.Context, actor access.Actor, jobID int64) (trial Trial, err error) {
	job, err := s.queue.Get(ctx, actor, jobID)
	switch {
	case err != nil:
		return trial, err
	case job.Kind != trialJob:
		return trial, fault.NotFound()
	case job.State != jobs.Done:
		return trial, fault.Conflict("This trial has not finished.")
	}
	return trial, json.Unmarshal(job.Stored, &trial)
}

func (s *Service) try(ctx context.Context, run *jobs.Run, draft blueprint.Draft) (Trial, error) {
	pool, err := blueprint.Assemble(s.db.Read(ctx), draft)
	if err != nil {
		return Trial{}, err
	}
	// One seed for all, so that two trials differ only by their settings.
	rng := rand.New(rand.NewPCG(1, 1))
	eachStudent := func(take func(student int)) error {
		for student := 0; student < trialStudents && ctx.Err() == nil; student++ {
			run.Progress(float64(student)/trialStudents, text.Say("Simulated students are taking the test"))
			take(student)
		}
		return ctx.Err()
	}
	if pool.Kind == blueprint.Ability {
		return tryAbility(pool, rng, eachStudent)
	}
	return tryDiagnosis(pool, rng, eachStudent)
}
