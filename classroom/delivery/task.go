package delivery

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/settings"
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
	Open         bool               `json:"open" doc:"False too before it opens, and after it closes unless an attempt still has time."`
	Paused       bool               `json:"paused" doc:"Nobody can begin for now."`
	UnfinishedID int64              `json:"unfinished_attempt_id" doc:"The attempt to resume, or 0."`
	FinishedID   int64              `json:"finished_attempt_id" doc:"The latest finished attempt, or 0."`
	Attempts     int                `json:"attempts" doc:"Those begun so far."`
	Times        arrangementRow     `json:"-" gorm:"embedded"`

	CanStart     bool `json:"can_start" gorm:"-" doc:"Starting begins or resumes an attempt."`
	Window       `gorm:"-"`
	Upcoming     bool   `json:"upcoming" gorm:"-" doc:"It opens later."`
	TimeZone     string `json:"time_zone,omitempty" gorm:"-" doc:"The school's, in which to show the times."`
	Minutes      int    `json:"minutes,omitzero" gorm:"-" doc:"The time limit, with this student's extra time."`
	MostAttempts int    `json:"most_attempts,omitzero" gorm:"-" doc:"Absent when there is no limit."`
	NeedsCode    bool   `json:"needs_code" gorm:"-" doc:"Starting needs an access code. Resuming never does."`
	Young        bool   `json:"young,omitzero" gorm:"-" doc:"It is for children who cannot read yet."`
	ResultReady  bool   `json:"result_ready" gorm:"-" doc:"The student may see the result of the finished attempt."`
}

const (
	assignedTo = "EXISTS (SELECT 1 FROM enrolments e WHERE e.student_id = @student AND " + assignee + ")"
	openTo     = "(NOT assignments.closed AND NOT tests.archived AND NOT classes.archived AND " + assignedTo + ")"
	ownAttempt = "FROM attempts WHERE assignment_id = assignments.id AND student_id = @student"
)

// tasksOf includes what the student has worked on, even in a class that they have left.
func tasksOf(read *gorm.DB, studentID int64) *gorm.DB {
	return read.Table("(?) AS tasks", read.Raw(`SELECT assignments.id AS assignment_id, assignments.created_at AS assigned_at, assignments.paused, `+arrangementColumns+`,
			tests.id AS test_id, tests.bank_id, tests.name, tests.name_key, tests.kind, tests.settings, classes.name AS class_name, `+openTo+` AS open,
			(SELECT COUNT(*) `+ownAttempt+`) AS attempts,
			COALESCE((SELECT MAX(id) `+ownAttempt+` AND finished_at IS NULL), 0) AS unfinished_id,
			COALESCE((SELECT MAX(id) `+ownAttempt+` AND finished_at IS NOT NULL), 0) AS finished_id
		FROM enrolments e JOIN assignments ON assignments.class_id = e.class_id `+withTestAndClass+withArrangement+`
		WHERE e.student_id = @student`, map[string]any{"student": studentID})).
		Select("*").Where("open OR unfinished_id <> 0 OR finished_id <> 0")
}

// settle works out what the student can do at a moment.
func (t *Task) settle(now time.Time) {
	arrangement, exam, resuming := t.Times.arrangement(), t.Settings.Exam, t.UnfinishedID != 0
	t.Window, t.MostAttempts, t.NeedsCode = arrangement.Window, t.Settings.MostAttempts(), exam.AccessCode != "" && !resuming
	t.Young = exam.Young
	t.Upcoming = t.Open && !resuming && arrangement.upcoming(now)
	t.Open = t.Open && (resuming || !t.Upcoming && !arrangement.over(now))
	t.CanStart = t.Open && (resuming || !t.Paused && (t.MostAttempts == 0 || t.Attempts < t.MostAttempts))
	if exam.TimeLimit > 0 {
		t.Minutes = exam.TimeLimit + int(arrangement.extra(exam.TimeLimit).Minutes())
	}
}

// Tasks lists a student's own work: first what is waiting, then the newest.
func (s *Service) Tasks(ctx context.Context, actor access.Actor, listing db.Listing) (db.Page[Task], error) {
	if err := actor.Require(access.TakeTests); err != nil {
		return db.Page[Task]{}, err
	}
	read, now := s.db.Read(ctx), s.db.Now()
	if err := s.expire(ctx, read.Where("student_id = ?", actor.ID), now); err != nil {
		return db.Page[Task]{}, err
	}
	school, err := settings.Load(read)
	if err != nil {
		return db.Page[Task]{}, err
	}
	query := tasksOf(read, actor.ID).Order("(open AND (finished_id = 0 OR unfinished_id <> 0)) DESC, assignment_id DESC")
	page, err := db.Paginate[Task](query, "name_key", listing)
	if err != nil {
		return page, err
	}
	var finished []int64
	for _, task := range page.Rows {
		if task.FinishedID != 0 {
			finished = append(finished, task.AssignmentID)
		}
	}
	released, err := releasedAmong(read, finished)
	for i := range page.Rows {
		task := &page.Rows[i]
		task.settle(now)
		task.TimeZone, task.ResultReady = school.TimeZone, released[task.AssignmentID].Scores
	}
	return page, err
}
