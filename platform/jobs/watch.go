package jobs

import (
	"context"
	"encoding/json"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/db"
)

const (
	// A job that has lost this many nodes may be what kills them.
	mostRescues = 3
	recordsKept = 30 * 24 * time.Hour
)

// sighting is a job's latest pulse, and when this node first saw it. Silence is
// measured on one clock, so the nodes' clocks need not agree.
type sighting struct{ pulse, since time.Time }

// watch rescues stranded jobs and deletes old records until ctx ends. Any number of nodes may do so at once.
func (s *Service) watch(ctx context.Context) {
	looks, prunings := time.Tick(s.Silence/10), time.Tick(time.Hour)
	var seen map[int64]sighting
	for err := s.Prune(ctx); ctx.Err() == nil; {
		if err != nil {
			slog.Error("watching the jobs failed", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-looks:
			seen, err = s.rescueSilent(ctx, seen)
		case <-prunings:
			err = s.Prune(ctx)
		}
	}
}

// rescueSilent forgets what it has seen if it fails, since no node can pulse while the database is away.
func (s *Service) rescueSilent(ctx context.Context, before map[int64]sighting) (map[int64]sighting, error) {
	underWay, err := db.All[Job](s.db.Read(ctx).Select("id, kind, state, alive_at, rescues").Where("state IN ?", UnderWay))
	if err != nil {
		return nil, err
	}
	seen, waiting := map[int64]sighting{}, map[int64]bool{}
	for _, job := range underWay {
		last, known := before[job.ID]
		_, ours := s.working.Load(job.ID)
		switch {
		case ours:
		case !known || !last.pulse.Equal(job.AliveAt):
			seen[job.ID] = sighting{job.AliveAt, time.Now()}
		case time.Since(last.since) < s.Silence:
			seen[job.ID] = last
		case job.State == Queued:
			waiting[job.ID] = true
		default:
			if err := s.takeBack(ctx, job); err != nil {
				return nil, err
			}
		}
	}
	return seen, s.replaceTickets(ctx, waiting)
}

// takeBack queues a job again, unless it has pulsed meanwhile.
func (s *Service) takeBack(ctx context.Context, job Job) error {
	next := Job{ID: job.ID, State: Queued, Rescues: job.Rescues + 1, AliveAt: s.db.Now()}
	if next.Rescues >= mostRescues {
		next.State, next.Error = Failed, text.Say("The server stopped while it was working on this. Please start it again.")
	}
	return unlessCancelled(s.db.Write(ctx, func(tx *gorm.DB) error {
		err := db.Changed(tx.Model(&next).Where("state = ? AND rescues = ? AND alive_at <= ?", Running, job.Rescues, job.AliveAt).
			Select("state", "rescues", "progress", "stage", "error", "alive_at").Updates(&next))
		if err != nil {
			return err
		}
		slog.Warn("took a job from a node that has stopped", "kind", job.Kind, "id", job.ID, "state", next.State)
		return s.issueTicket(tx, job.ID)
	}))
}

// replaceTickets is for the queued jobs that River no longer knows of: they came from
// a backup, or their node died on taking them. A second ticket for one job does nothing.
func (s *Service) replaceTickets(ctx context.Context, waiting map[int64]bool) error {
	client, err := s.client()
	if err != nil || len(waiting) == 0 {
		return err
	}
	// Behind a longer queue than this, they can wait.
	const looked = 1000
	tickets, err := client.JobList(ctx, river.NewJobListParams().States(rivertype.JobStateAvailable).First(looked))
	if err != nil || len(tickets.Jobs) == looked {
		return err
	}
	for _, stored := range tickets.Jobs {
		var t ticket
		if err := json.Unmarshal(stored.EncodedArgs, &t); err != nil {
			return err
		}
		delete(waiting, t.JobID)
	}
	for _, id := range slices.Sorted(maps.Keys(waiting)) {
		if err := s.db.Write(ctx, func(tx *gorm.DB) error { return s.issueTicket(tx, id) }); err != nil {
			return err
		}
	}
	return nil
}

// Prune deletes old records, but for the last success of each kind.
func (s *Service) Prune(ctx context.Context) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		return tx.Exec("DELETE FROM jobs WHERE state NOT IN ? AND alive_at < ? AND id NOT IN (SELECT MAX(id) FROM jobs WHERE state = ? GROUP BY kind)",
			UnderWay, tx.NowFunc().Add(-recordsKept), Done).Error
	})
}
