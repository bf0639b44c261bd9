package delivery

import (
	"context"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

type ownDates struct {
	AssignmentID, StudentID int64
	Window
	ExtraMinutes int
}

func (ownDates) TableName() string { return "arrangements" }

type allowance struct {
	StudentID    int64
	ExtraPercent int
}

func taughtAssignment(read *gorm.DB, actor access.Actor, id int64) (Assignment, error) {
	assignment, err := ReadableAssignment(read, actor, id)
	if err == nil {
		_, err = roster.RequireTeacher(read, actor, assignment.ClassID, access.AssignTests)
	}
	return assignment, err
}

// manage runs a change to an assignment in a class that the actor teaches. Any
// such change may let someone take the test, so its items are withheld again.
func (s *Service) manage(ctx context.Context, actor access.Actor, id int64, change func(*gorm.DB, Assignment) error) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		assignment, err := taughtAssignment(tx, actor, id)
		if err != nil {
			return err
		}
		if err := blueprint.SetHolding(tx, assignment.TestID, true); err != nil {
			return err
		}
		return change(tx, assignment)
	})
}

// record audits a change. The message may use {{test}} and {{class}}.
func (a Assignment) record(tx *gorm.DB, actor access.Actor, studentID int64, action string, message text.Message) error {
	return audit.Record(tx, audit.Event{ActorID: actor.ID, SubjectID: studentID, Action: action, Message: message.With("test", a.TestName, "class", a.ClassName)})
}

// Schedule sets when an assignment opens and closes. Attempts under way follow.
func (s *Service) Schedule(ctx context.Context, actor access.Actor, id int64, window Window) error {
	return s.manage(ctx, actor, id, func(tx *gorm.DB, assignment Assignment) error {
		if err := schedule(tx, id, window); err != nil {
			return err
		}
		return assignment.record(tx, actor, 0, "assignment.scheduled", text.Say("Changed when {{class}} takes {{test}}"))
	})
}

func schedule(tx *gorm.DB, assignmentID int64, window Window) error {
	window, err := window.checked()
	if err != nil {
		return err
	}
	if err := tx.Model(&Assignment{ID: assignmentID}).Select("opens_at", "closes_at").Updates(&Assignment{Window: window}).Error; err != nil {
		return err
	}
	return moveDeadlines(tx, "assignment_id", assignmentID)
}

// Arrange gives one student other dates or extra time. Attempts under way follow.
func (s *Service) Arrange(ctx context.Context, actor access.Actor, id, studentID int64, arrangement Arrangement) error {
	return s.manage(ctx, actor, id, func(tx *gorm.DB, assignment Assignment) error {
		students, err := roster.Present(tx, assignment.ClassID, []int64{studentID})
		if err != nil {
			return err
		}
		if arrangement.Window, err = arrangement.checked(); err != nil {
			return err
		}
		own := ownDates{id, studentID, arrangement.Window, arrangement.ExtraMinutes}
		if err := db.Replacing(tx, []string{"assignment_id", "student_id"}, "opens_at", "closes_at", "extra_minutes").Create(&own).Error; err != nil {
			return err
		}
		if err := db.Replacing(tx, []string{"student_id"}, "extra_percent").Create(&allowance{studentID, arrangement.ExtraPercent}).Error; err != nil {
			return err
		}
		if err := moveDeadlines(tx, "student_id", studentID); err != nil {
			return err
		}
		return assignment.record(tx, actor, studentID, "assignment.arranged", text.Say("Changed the dates or extra time of {{name}} in {{test}}", "name", students[0].Name))
	})
}

// moveDeadlines works out anew the deadlines of the unfinished attempts with a value in a column.
func moveDeadlines(tx *gorm.DB, column string, value int64) error {
	attempts, err := db.All[Attempt](db.Locked(tx).Select("id, assignment_id, student_id, started_at, time_limit, added_milliseconds").
		Where(column+" = ? AND finished_at IS NULL", value).Order("id"))
	if err != nil {
		return err
	}
	for _, attempt := range attempts {
		row, err := db.One[arrangementRow](tx.Raw("SELECT "+arrangementColumns+" FROM attempts e JOIN assignments ON assignments.id = e.assignment_id"+withArrangement+"WHERE e.id = ?", attempt.ID))
		if err != nil {
			return err
		}
		if err := tx.Exec("UPDATE attempts SET deadline = ?, revision = revision + 1 WHERE id = ?", row.arrangement().deadline(attempt), attempt.ID).Error; err != nil {
			return err
		}
	}
	return nil
}
