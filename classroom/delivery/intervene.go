package delivery

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"
	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Intervention is what a teacher does to a test under way.
type Intervention struct {
	Action    string `json:"action" enum:"add_time,pause,resume,submit,reopen"`
	AttemptID int64  `json:"attempt_id,omitzero" doc:"Without it, all the unfinished attempts; a pause then also keeps others from beginning. Reopening needs it."`
	Minutes   int    `json:"minutes,omitzero" minimum:"0" maximum:"1440" doc:"The time to add, or the least that a reopened attempt has left."`
}

// Intervene applies an intervention to an assignment.
func (s *Service) Intervene(ctx context.Context, actor access.Actor, id int64, in Intervention) error {
	read := s.db.Read(ctx)
	assignment, err := taughtAssignment(read, actor, id)
	if err != nil {
		return err
	}
	var student struct {
		ID   int64
		Name string
	}
	if student.Name = assignment.ClassName; in.AttemptID != 0 {
		found := read.Raw("SELECT users.id, name FROM attempts JOIN users ON users.id = student_id WHERE attempts.id = ? AND assignment_id = ?", in.AttemptID, id)
		if err := db.Changed(found.Scan(&student)); err != nil {
			return err
		}
	}
	record := func(tx *gorm.DB) error {
		return assignment.record(tx, actor, student.ID, "attempt."+in.Action, in.describe(student.Name))
	}
	switch {
	case in.Action == "submit":
		return s.submit(ctx, id, in, record)
	case in.Action == "add_time" && in.Minutes == 0:
		return fault.Invalid("minutes", "Say how many minutes to add.")
	case in.Action == "reopen" && in.AttemptID == 0:
		return fault.Invalid("attempt_id", "Choose the attempt to reopen.")
	}
	return s.manage(ctx, actor, id, func(tx *gorm.DB, _ Assignment) error {
		if err := in.applyAll(tx, id); err != nil {
			return err
		}
		return record(tx)
	})
}

func (in Intervention) describe(name string) text.Message {
	switch in.Action {
	case "add_time":
		return text.Say("Gave {{name}} more time in {{test}}: {{minutes}} min", "name", name, "minutes", in.Minutes)
	case "pause":
		return text.Say("Paused {{test}} for {{name}}", "name", name)
	case "resume":
		return text.Say("Resumed {{test}} for {{name}}", "name", name)
	case "reopen":
		return text.Say("Reopened {{test}} for {{name}}", "name", name)
	}
	return text.Say("Handed in {{test}} for {{name}}", "name", name)
}

func (in Intervention) targets(query *gorm.DB, assignmentID int64) *gorm.DB {
	if query = query.Model(&Attempt{}).Where("assignment_id = ?", assignmentID).Order("id"); in.AttemptID != 0 {
		return query.Where("id = ?", in.AttemptID)
	}
	return query.Where("finished_at IS NULL")
}

// submit ends each attempt in a write of its own, so that scoring a year group
// holds up no other exam. A few at a time share their wait for the disk.
func (s *Service) submit(ctx context.Context, assignmentID int64, in Intervention, record func(*gorm.DB) error) error {
	const together = 4
	ids, err := db.All[int64](in.targets(s.db.Read(ctx), assignmentID).Select("id"))
	if err != nil || len(ids) == 0 {
		return err
	}
	if err := s.end(ctx, ids[0], ByTeacher, record); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(together)
	for _, id := range ids[1:] {
		group.Go(func() error { return s.end(ctx, id, ByTeacher, nil) })
	}
	return group.Wait()
}

func (in Intervention) applyAll(tx *gorm.DB, assignmentID int64) error {
	if in.AttemptID == 0 && in.Action != "add_time" {
		if err := tx.Model(&Assignment{ID: assignmentID}).Update("paused", in.Action == "pause").Error; err != nil {
			return err
		}
	}
	attempts, err := db.All[Attempt](in.targets(db.Locked(tx), assignmentID).Omit("prior", "outcome"))
	if err != nil {
		return err
	}
	for _, attempt := range attempts {
		if err := in.apply(&attempt, tx.NowFunc()); err != nil {
			return err
		}
		attempt.Revision++
		err := tx.Model(&attempt).Select("deadline", "added_milliseconds", "paused_at", "finished_at", "ended_by", "revision").Updates(&attempt).Error
		if db.IsDuplicate(err) {
			return fault.Conflict("This student has begun another attempt. Hand that one in first.")
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (in Intervention) apply(attempt *Attempt, now time.Time) error {
	minutes := time.Duration(in.Minutes) * time.Minute
	switch {
	case in.Action == "reopen":
		return attempt.reopen(now, minutes)
	case attempt.FinishedAt != nil:
		return fault.Conflict("This attempt has been handed in. Reopen it instead.")
	case in.Action == "add_time" && attempt.Deadline == nil && in.AttemptID != 0:
		return fault.Conflict("This attempt has no deadline.")
	case in.Action == "add_time":
		attempt.extend(minutes)
	case in.Action == "pause" && attempt.PausedAt == nil:
		attempt.PausedAt = &now
	case in.Action == "resume" && attempt.PausedAt != nil:
		attempt.extend(now.Sub(*attempt.PausedAt))
		attempt.PausedAt = nil
	}
	return nil
}

func (a Attempt) canReopen() bool {
	return a.FinishedAt != nil && a.EndedBy != OnPaper && (a.Form != nil || a.Showing.ItemID != 0)
}

// reopen gives back the time that was left at handing in, or least if that is more.
func (a *Attempt) reopen(now time.Time, least time.Duration) error {
	if !a.canReopen() {
		return fault.Conflict("This attempt is under way, or has no question left to ask.")
	}
	if a.Deadline != nil {
		left := max(a.Deadline.Sub(*a.FinishedAt), least)
		if left <= 0 {
			return fault.Invalid("minutes", "Its time is up. Say how many minutes to add.")
		}
		a.extend(now.Add(left).Sub(*a.Deadline))
	}
	a.FinishedAt, a.EndedBy = nil, ByStudent
	return nil
}
