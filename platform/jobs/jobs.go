// Package jobs runs long work in the background, on River, and keeps a record
// of each job that its owner can follow and cancel.
//
// A feature defines each kind of job once, in its New:
//
//	s.train = jobs.Define(queue, "rubric.train", func(ctx context.Context, run *jobs.Run, args trainArgs) (Report, error) {
//		run.Progress(0.5, text.Say("Fitting the rules"))
//		...
//	}).InScopeOf(access.WriteRubrics)
//
// It checks permission and starts one inside a write, with s.train.Enqueue(tx,
// actor.ID, args), and returns the Job. The browser polls GET /jobs/{id}.
//
// Arguments and results are stored as JSON; keep large ones in the feature's own
// tables. A fault that a job returns is shown to its owner; any other error is
// logged. A failed job is not tried again, but one whose node stops or dies starts
// over, on any node, so work must be safe to repeat. Cancelling ends the job's
// context. The record of a job is deleted 30 days after it has ended.
//
// Nothing runs until Start is called; testkit/jobtest does that for tests.
package jobs

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// State is where a job stands.
type State string

// The states.
const (
	Queued    State = "queued"
	Running   State = "running"
	Done      State = "done"
	Failed    State = "failed"
	Cancelled State = "cancelled"
)

// UnderWay are the states of a job that is not over.
var UnderWay = []State{Queued, Running}

// Job is the record of one piece of background work.
type Job struct {
	ID        int64           `json:"id"`
	OwnerID   int64           `json:"-"`
	Kind      string          `json:"kind"`
	Args      json.RawMessage `json:"-" gorm:"serializer:json"`
	State     State           `json:"state" enum:"queued,running,done,failed,cancelled"`
	Progress  float64         `json:"progress" doc:"From 0 to 1."`
	Stage     text.Message    `json:"stage,omitzero" gorm:"serializer:json" doc:"What the job is doing."`
	Error     text.Message    `json:"error,omitzero" gorm:"serializer:json" doc:"Why it failed."`
	Result    any             `json:"result,omitzero" gorm:"-" doc:"Depends on the kind."`
	Stored    json.RawMessage `json:"-" gorm:"column:result;serializer:json"`
	CreatedAt time.Time       `json:"created_at"`
	// AliveAt changes with each pulse, and is last set when the job ends.
	AliveAt time.Time `json:"-"`
	// Node is the computer that last took the job.
	Node string `json:"-"`
	// Rescues counts the times that the job was taken from a node that had died.
	Rescues int `json:"-"`
}

// Over reports whether the job has ended, in whatever way.
func (j Job) Over() bool { return j.State != Queued && j.State != Running }

// Service is the package's entry point.
type Service struct {
	db     *db.DB
	kinds  map[string]func(context.Context, *Run, json.RawMessage) (any, error)
	scopes map[string][]access.Permission
	client func() (*river.Client[*sql.Tx], error)
	// working holds the ids of the jobs that this node is running.
	working sync.Map

	// Silence is how long a job may go without a pulse before it is rescued. Set it before Start.
	Silence time.Duration
}

// New returns the service.
func New(database *db.DB) *Service {
	s := &Service{db: database, kinds: map[string]func(context.Context, *Run, json.RawMessage) (any, error){}, Silence: 10 * time.Second}
	s.scopes = map[string][]access.Permission{}
	s.client = sync.OnceValues(s.newClient)
	return s
}

// Kind starts jobs whose arguments are an A.
type Kind[A any] struct {
	service *Service
	name    string
}

// Define adds a kind of job. Call it before Start.
func Define[A, R any](s *Service, name string, work func(ctx context.Context, run *Run, args A) (R, error)) Kind[A] {
	s.kinds[name] = func(ctx context.Context, run *Run, stored json.RawMessage) (any, error) {
		var args A
		if err := json.Unmarshal(stored, &args); err != nil {
			return nil, err
		}
		return work(ctx, run, args)
	}
	return Kind[A]{s, name}
}

// InScopeOf lets an API token with one of the permissions follow and cancel its
// owner's jobs of this kind. Otherwise no token may.
func (k Kind[A]) InScopeOf(anyOf ...access.Permission) Kind[A] {
	k.service.scopes[k.name] = anyOf
	return k
}

// Enqueue adds a job, which runs only if the write succeeds. The caller checks permission.
func (k Kind[A]) Enqueue(tx *gorm.DB, ownerID int64, args A) (job Job, err error) {
	job = Job{OwnerID: ownerID, Kind: k.name, State: Queued, Stored: json.RawMessage("{}"), AliveAt: tx.NowFunc()}
	if job.Args, err = json.Marshal(args); err != nil {
		return Job{}, err
	}
	if err := tx.Create(&job).Error; err != nil {
		return Job{}, err
	}
	return job, k.service.issueTicket(tx, job.ID)
}

// Latest starts a query on the jobs of this kind, newest first.
func (k Kind[A]) Latest(read *gorm.DB) *gorm.DB {
	return read.Model(&Job{}).Where("kind = ?", k.name).Order("id DESC")
}

func (s *Service) issueTicket(tx *gorm.DB, jobID int64) error {
	client, err := s.client()
	if err != nil {
		return err
	}
	transaction, ok := tx.Statement.ConnPool.(*sql.Tx)
	if !ok {
		return errors.New("jobs: Enqueue must be called inside a write")
	}
	_, err = client.InsertTx(tx.Statement.Context, transaction, ticket{jobID}, nil)
	return err
}

func load(read *gorm.DB, id int64) (Job, error) {
	job, err := db.One[Job](read.Where("id = ?", id))
	if job.State == Done {
		job.Result = job.Stored
	}
	return job, err
}

// Load returns any job. One whose record has been deleted reads as cancelled, and
// as nobody's. The caller checks permission.
func Load(read *gorm.DB, id int64) (Job, error) {
	job, err := load(read, id)
	if fault.Is(err, fault.CodeNotFound) {
		return Job{ID: id, State: Cancelled}, nil
	}
	return job, err
}

// Get returns one of the actor's own jobs.
func (s *Service) Get(ctx context.Context, actor access.Actor, id int64) (Job, error) {
	job, err := load(s.db.Read(ctx).Where("owner_id = ?", actor.ID), id)
	if err := cmp.Or(err, actor.RequireInScope(s.scopes[job.Kind]...)); err != nil {
		return Job{}, err
	}
	return job, nil
}

// Cancel stops one of the actor's own jobs. One that is over stays as it is.
func (s *Service) Cancel(ctx context.Context, actor access.Actor, id int64) (Job, error) {
	if _, err := s.Get(ctx, actor, id); err != nil {
		return Job{}, err
	}
	if err := s.db.Write(ctx, func(tx *gorm.DB) error { return Stop(tx, id) }); err != nil {
		return Job{}, err
	}
	return s.Get(ctx, actor, id)
}

// Stop cancels any job. The caller checks permission.
func Stop(tx *gorm.DB, id int64) error {
	return tx.Model(&Job{ID: id}).Where("state IN ?", UnderWay).Update("state", Cancelled).Error
}
