package jobs

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/build"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/logs"
)

// pulse is how often a running job stores its progress and learns of a cancel.
const pulse = 300 * time.Millisecond

// ticket is all that River knows of a job.
type ticket struct {
	JobID int64 `json:"job_id"`
}

func (ticket) Kind() string { return "job" }

func (s *Service) newClient() (*river.Client[*sql.Tx], error) {
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, queued *river.Job[ticket]) error {
		return s.work(ctx, queued.Args.JobID)
	}))
	return river.NewClient(s.db.QueueDriver(), &river.Config{
		Workers: workers, Queues: map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: max(2, runtime.GOMAXPROCS(0)/2)}},
		JobTimeout: 24 * time.Hour, MaxAttempts: 1, PollOnly: true, FetchCooldown: 20 * time.Millisecond, FetchPollInterval: 250 * time.Millisecond,
		Logger: logs.AtLeast(slog.LevelError),
	})
}

// Start runs jobs on this node until stop is called, which interrupts those
// under way and waits for them.
func (s *Service) Start(ctx context.Context) (stop func() error, err error) {
	client, err := s.client()
	if err != nil {
		return nil, err
	}
	ctx = context.WithoutCancel(ctx)
	if err := client.Start(ctx); err != nil {
		return nil, err
	}
	watching, stopWatching := context.WithCancel(ctx)
	var watcher sync.WaitGroup
	watcher.Go(func() { s.watch(watching) })
	return func() error {
		stopWatching()
		watcher.Wait()
		// A job that will not stop is rescued like one whose node has died.
		grace, cancel := context.WithTimeout(ctx, 15*time.Second)
		defer cancel()
		return client.StopAndCancel(grace)
	}, nil
}

// Run is a job as its work sees it.
type Run struct {
	ID, OwnerID int64

	rescues int
	cancel  func()

	mu       sync.Mutex
	progress float64
	stage    text.Message
}

// Progress says how much is done, from 0 to 1, and what is being done. It is
// cheap, and safe to call from any goroutine.
func (r *Run) Progress(done float64, stage text.Message) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.progress, r.stage = min(max(done, 0), 1), stage
}

// Hold fails, and ends the job's context, if the job has been cancelled or has
// passed to another node. Call it last in a write that must not happen twice.
func (r *Run) Hold(tx *gorm.DB) error { return r.store(tx, Running, r.record(Running)) }

func (r *Run) record(state State) Job {
	r.mu.Lock()
	defer r.mu.Unlock()
	return Job{ID: r.ID, State: state, Progress: r.progress, Stage: r.stage, Stored: json.RawMessage("{}"), Node: build.Node()}
}

// store gives a not-found fault if the job has left the state, as by a cancel or a rescue.
func (r *Run) store(tx *gorm.DB, from State, job Job) error {
	job.AliveAt = tx.NowFunc()
	err := db.Changed(tx.Model(&job).Where("state = ? AND rescues = ?", from, r.rescues).
		Select("state", "progress", "stage", "error", "result", "alive_at", "node").Updates(&job))
	if fault.Is(err, fault.CodeNotFound) {
		r.cancel()
	}
	return err
}

func (s *Service) update(ctx context.Context, run *Run, from State, job Job) error {
	return s.db.Write(context.WithoutCancel(ctx), func(tx *gorm.DB) error { return run.store(tx, from, job) })
}

func unlessCancelled(err error) error {
	if fault.Is(err, fault.CodeNotFound) {
		return nil
	}
	return err
}

func (s *Service) work(ctx context.Context, id int64) error {
	working, cancel := context.WithCancel(ctx)
	defer cancel()
	job, err := load(s.db.Read(context.WithoutCancel(ctx)), id)
	run := &Run{ID: id, OwnerID: job.OwnerID, rescues: job.Rescues, cancel: cancel}
	if err == nil {
		err = s.update(ctx, run, Queued, run.record(Running))
	}
	if err != nil {
		return unlessCancelled(err)
	}
	s.working.Store(id, run)
	defer s.working.CompareAndDelete(id, run)
	began := time.Now()
	var pulsing sync.WaitGroup
	pulsing.Go(func() { s.keepPulse(working, run) })
	result, err := s.call(working, run, job)
	cancel()
	pulsing.Wait()

	end := run.record(Failed)
	f, shown := errors.AsType[*fault.Error](err)
	switch {
	case err == nil:
		end.State, end.Progress, end.Stored = Done, 1, result
	case ctx.Err() != nil:
		if err := s.update(ctx, run, Running, run.record(Queued)); err != nil {
			return unlessCancelled(err)
		}
		return river.JobSnooze(0)
	case shown:
		end.Error = f.Message
	default:
		if !errors.Is(err, context.Canceled) {
			slog.Error("job failed", "kind", job.Kind, "id", id, "error", err)
		}
		end.Error = text.Say("Something went wrong on the server. Please try again; if it goes on, tell your administrator.")
		if outage := db.Outage(err); outage != nil {
			end.Error = outage.Message
		}
	}
	if err := s.update(ctx, run, Running, end); err != nil {
		return unlessCancelled(err)
	}
	slog.Info("job ended", "kind", job.Kind, "id", id, "state", end.State, "seconds", time.Since(began).Round(time.Millisecond).Seconds())
	return nil
}

func (s *Service) keepPulse(ctx context.Context, run *Run) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pulse):
			_ = s.update(ctx, run, Running, run.record(Running)) // The next pulse makes up for a missed one.
		}
	}
}

func (s *Service) call(ctx context.Context, run *Run, job Job) (stored json.RawMessage, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("jobs: panic: %v\n%s", cause, debug.Stack())
		}
	}()
	work, ok := s.kinds[job.Kind]
	if !ok {
		return nil, fmt.Errorf("jobs: no kind %q is defined", job.Kind)
	}
	result, err := work(ctx, run, job.Args)
	if err != nil {
		return nil, err
	}
	if stored, err = json.Marshal(result); string(stored) == "null" {
		stored = json.RawMessage("{}")
	}
	return stored, err
}
