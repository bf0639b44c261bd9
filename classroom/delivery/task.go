package delivery

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Task is an assignment as its student sees it.
type Task struct {
	AssignmentID int64              `json:"assignment_id"`
	TestID       int64              `json:"-"`
	BankID       int64              `json:"bank_id" doc:"Tasks on one bank build on each other."`
	Name         string             `json:"name"`
	Kind         blueprint.Kind     `json:"kind"`
	ClassName    string             `json:"class_name"`
	Settings     blueprint.Settings `json:"-" gorm:"serializer:json"`
	AssignedAt   time.Time          `json:"assigned_at"`
	Open         bool               `json:"open"`
	UnfinishedID int64              `json:"unfinished_attempt_id" doc:"The attempt to resume, or 0."`
	FinishedID   int64              `json:"finished_attempt_id" doc:"The latest finished attempt, or 0."`
	CanStart     bool               `json:"can_start" gorm:"-" doc:"Starting begins or resumes an attempt."`
}

const (
	assignedTo = "EXISTS (SELECT 1 FROM enrolments e WHERE e.student_id = @student AND " + assignee + ")"
	openTo     = "(NOT assignments.closed AND NOT tests.archived AND NOT classes.archived AND " + assignedTo + ")"
	ownAttempt = "FROM attempts WHERE assignment_id = assignments.id AND student_id = @student"
)

// tasksOf includes what the student has worked on, even in a class that they have left.
func tasksOf(read *gorm.DB, studentID int64) *gorm.DB {
	return read.Table("(?) AS tasks", read.Raw(`SELECT assignments.id AS assignment_id, assignments.created_at AS assigned_at,
			tests.id AS test_id, tests.bank_id, tests.name, tests.name_key, tests.kind, tests.settings, classes.name AS class_name, `+openTo+` AS open,
			COALESCE((SELECT MAX(id) `+ownAttempt+` AND finished_at IS NULL), 0) AS unfinished_id,
			COALESCE((SELECT MAX(id) `+ownAttempt+` AND finished_at IS NOT NULL), 0) AS finished_id
		FROM assignments `+withTestAndClass+`
		WHERE assignments.class_id IN (SELECT class_id FROM enrolments WHERE student_id = @student)`, map[string]any{"student": studentID})).
		Where("open OR unfinished_id <> 0 OR finished_id <> 0")
}

func (t Task) canStart() bool {
	return t.Open && (t.UnfinishedID != 0 || t.FinishedID == 0 || t.Settings.Retakes)
}

// Tasks lists a student's own work: first what is waiting, then the newest.
func (s *Service) Tasks(ctx context.Context, actor access.Actor, listing db.Listing) (db.Page[Task], error) {
	if err := actor.Require(access.TakeTests); err != nil {
		return db.Page[Task]{}, err
	}
	query := tasksOf(s.db.Read(ctx), actor.ID).Order("(open AND (finished_id = 0 OR unfinished_id <> 0)) DESC, assignment_id DESC")
	page, err := db.Paginate[Task](query, "name_key", listing)
	for i, task := range page.Rows {
		page.Rows[i].CanStart = task.canStart()
	}
	return page, err
}
