package delivery

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/db"
)

// Window is when students may begin. Either end may be absent.
type Window struct {
	OpensAt  *time.Time `json:"opens_at,omitempty"`
	ClosesAt *time.Time `json:"closes_at,omitempty" doc:"Attempts end then, apart from extra time."`
}

// checked also moves the times to UTC, since SQLite compares them as text.
func (w Window) checked() (Window, error) {
	for _, at := range []**time.Time{&w.OpensAt, &w.ClosesAt} {
		if *at == nil {
			continue
		}
		if *at = new((*at).UTC().Truncate(time.Second)); (*at).Year() < 2000 || (*at).Year() > 2200 {
			return w, fault.Invalid("closes_at", "Check the year: {{year}} is too far from today.", "year", (*at).Year())
		}
	}
	if w.OpensAt != nil && w.ClosesAt != nil && !w.ClosesAt.After(*w.OpensAt) {
		return w, fault.Invalid("closes_at", "The test must close after it opens.")
	}
	return w, nil
}

func (w Window) upcoming(now time.Time) bool { return w.OpensAt != nil && now.Before(*w.OpensAt) }

func (w Window) over(now time.Time) bool { return w.ClosesAt != nil && !now.Before(*w.ClosesAt) }

// Arrangement is the times that apply to one student in one assignment.
type Arrangement struct {
	Window
	ExtraMinutes int `json:"extra_minutes,omitzero" minimum:"0" maximum:"1440" doc:"In this assignment."`
	ExtraPercent int `json:"extra_percent,omitzero" minimum:"0" maximum:"300" doc:"In every test that the student takes: a share of the time limit or, without one, of the time from opening to closing."`
}

// These select Arrangement from assignments and a student e. A student's own dates replace both of the class's.
const (
	withArrangement = ` LEFT JOIN arrangements own ON own.assignment_id = assignments.id AND own.student_id = e.student_id
		LEFT JOIN allowances ON allowances.student_id = e.student_id `
	// SQLite gives a time only for a plain column, so the choice between them is made in Go.
	arrangementColumns = `assignments.opens_at, assignments.closes_at, own.opens_at AS own_opens_at, own.closes_at AS own_closes_at,
		COALESCE(own.extra_minutes, 0) AS extra_minutes, COALESCE(allowances.extra_percent, 0) AS extra_percent`
)

// arrangementRow receives arrangementColumns.
type arrangementRow struct {
	Class Arrangement `gorm:"embedded"`
	Own   Window      `gorm:"embedded;embeddedPrefix:own_"`
}

func (r arrangementRow) arrangement() Arrangement {
	if r.Own != (Window{}) {
		r.Class.Window = r.Own
	}
	return r.Class
}

func (t Arrangement) extra(limitMinutes int) time.Duration {
	usual := time.Duration(limitMinutes) * time.Minute
	if limitMinutes == 0 && t.OpensAt != nil && t.ClosesAt != nil {
		usual = t.ClosesAt.Sub(*t.OpensAt)
	}
	return usual/100*time.Duration(t.ExtraPercent) + time.Duration(t.ExtraMinutes)*time.Minute
}

// deadline is the end of the time limit or the closing time, whichever is
// first. Extra and added time come on top, so closing never cuts them short.
func (t Arrangement) deadline(attempt Attempt) *time.Time {
	end := t.ClosesAt
	if byLimit := attempt.StartedAt.Add(time.Duration(attempt.TimeLimit) * time.Minute); attempt.TimeLimit > 0 && (end == nil || byLimit.Before(*end)) {
		end = &byLimit
	}
	if end == nil {
		return nil
	}
	return new(end.Add(t.extra(attempt.TimeLimit) + time.Duration(attempt.AddedMilliseconds)*time.Millisecond).UTC())
}

// secondsLeft stands still in a pause, and is nil without a running deadline.
func (a Attempt) secondsLeft(now time.Time) *int {
	if a.Deadline == nil || a.FinishedAt != nil {
		return nil
	}
	if a.PausedAt != nil {
		now = *a.PausedAt
	}
	return new(max(int((a.Deadline.Sub(now)+time.Second-1)/time.Second), 0))
}

func (a Attempt) overdue(now time.Time) bool {
	return a.FinishedAt == nil && a.PausedAt == nil && a.Deadline != nil && !now.Before(*a.Deadline)
}

// extend moves the deadline, in a way that outlasts a change of dates.
func (a *Attempt) extend(by time.Duration) {
	if a.Deadline != nil {
		a.AddedMilliseconds, a.Deadline = a.AddedMilliseconds+by.Milliseconds(), new(a.Deadline.Add(by))
	}
}

// expire hands in the attempts, among those of a query, whose time was up by some moment.
func (s *Service) expire(ctx context.Context, among *gorm.DB, by time.Time) error {
	ids, err := db.All[int64](among.Table("attempts").Select("id").Where("finished_at IS NULL AND deadline IS NOT NULL AND deadline <= ? AND paused_at IS NULL", by))
	for _, id := range ids {
		err = errors.Join(err, s.end(ctx, id, ByTime, nil))
	}
	return err
}

// Sweep hands in the attempts whose time is up, though their browsers be gone.
func (s *Service) Sweep(ctx context.Context) error {
	// An answer that arrived just in time may still be on its way to the disk.
	const inFlight = 2 * time.Second
	return s.expire(ctx, s.db.Read(ctx), s.db.Now().Add(-inFlight))
}

// KeepTime sweeps and frees items until ctx ends. Any number of nodes may do so at once.
func (s *Service) KeepTime(ctx context.Context) {
	sweeps, frees := time.Tick(2*time.Second), time.Tick(time.Minute)
	for {
		var err error
		select {
		case <-ctx.Done():
			return
		case <-sweeps:
			err = s.Sweep(ctx)
		case <-frees:
			err = s.FreeItems(ctx)
		}
		if err != nil && ctx.Err() == nil {
			slog.Error("keeping the time of tests failed", "error", err)
		}
	}
}
