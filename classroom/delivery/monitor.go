package delivery

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

const (
	// A heartbeat is written only when nothing has been heard for noteAfter.
	noteAfter = 10 * time.Second
	lostAfter = 45 * time.Second
)

func (a Attempt) heardAt() time.Time {
	if a.SeenAt != nil && a.SeenAt.After(a.ActiveAt) {
		return *a.SeenAt
	}
	return a.ActiveAt
}

// Heartbeat notes that the student's browser is there, and returns the state without its form.
func (s *Service) Heartbeat(ctx context.Context, actor access.Actor, id int64) (State, error) {
	attempt, pool, err := s.own(ctx, actor, id)
	if now := s.db.Now(); err == nil && attempt.FinishedAt == nil && now.Sub(attempt.heardAt()) > noteAfter {
		err = s.db.Write(ctx, func(tx *gorm.DB) error { return tx.Exec("UPDATE attempts SET seen_at = ? WHERE id = ?", now, id).Error })
	}
	if err != nil {
		return State{}, err
	}
	return s.stateOf(ctx, attempt, pool)
}

// Monitor is an assignment as it stands this moment.
type Monitor struct {
	Assignment Assignment             `json:"assignment"`
	Exam       blueprint.ExamSettings `json:"exam"`
	Released   Released               `json:"released" doc:"What students see now, by the test's rules or by hand."`
	CanManage  bool                   `json:"can_manage"`
	Seats      []Seat                 `json:"seats"`
	Late       []LateAnswer           `json:"late"`
}

// Seat is one student, in their attempt under way or else their latest.
type Seat struct {
	StudentID     int64       `json:"student_id"`
	Name          string      `json:"name"`
	Status        string      `json:"status" enum:"not_started,working,lost,paused,finished" doc:"lost is when the browser has been silent for 45 seconds."`
	Own           Arrangement `json:"own" doc:"The student's own dates and extra time."`
	AttemptID     int64       `json:"attempt_id,omitzero"`
	Answered      int         `json:"answered"`
	Questions     int         `json:"questions" doc:"In an adaptive test, the most that there can be; 0 in practice."`
	SecondsLeft   *int        `json:"seconds_left,omitempty"`
	SilentSeconds int         `json:"silent_seconds,omitzero"`
	EndedBy       Ending      `json:"ended_by,omitempty" enum:"time,teacher,paper"`
	Timed         bool        `json:"timed"`
	CanReopen     bool        `json:"can_reopen"`
}

// Monitor shows a test under way to those who may see its class.
func (s *Service) Monitor(ctx context.Context, actor access.Actor, id int64) (m Monitor, err error) {
	read := s.db.Read(ctx)
	if m.Assignment, err = taughtAssignment(read, actor, id); err != nil && (m.Assignment.ID == 0 || !fault.Is(err, fault.CodeForbidden)) {
		return Monitor{}, err
	}
	m.CanManage = err == nil
	test, err := blueprint.Load(read, m.Assignment.TestID)
	if err != nil {
		return Monitor{}, err
	}
	m.Exam = test.Settings.Exam
	if m.Seats, err = s.seats(ctx, id); err != nil {
		return Monitor{}, err
	}
	if m.Released, err = releasedIn(read, id); err != nil {
		return Monitor{}, err
	}
	m.Late, err = s.lateAnswers(ctx, id)
	return m, err
}

func (s *Service) seats(ctx context.Context, assignmentID int64) ([]Seat, error) {
	read, now := s.db.Read(ctx), s.db.Now()
	attempts, err := db.All[Attempt](read.Omit("prior", "outcome").Where("assignment_id = ?", assignmentID).Order("finished_at IS NULL, id"))
	if err != nil {
		return nil, err
	}
	latest := map[int64]Attempt{}
	for _, attempt := range attempts {
		latest[attempt.StudentID] = attempt
	}
	students, err := db.All[struct {
		ID    int64
		Name  string
		Times arrangementRow `gorm:"embedded"`
	}](read.Raw(`SELECT users.id, users.name, `+arrangementColumns+` FROM assignments JOIN enrolments e ON `+assignee+` JOIN users ON users.id = e.student_id`+withArrangement+
		`WHERE assignments.id = ? ORDER BY users.name_key, users.id`, assignmentID))
	seats := make([]Seat, len(students))
	for i, student := range students {
		seats[i] = Seat{StudentID: student.ID, Name: student.Name, Status: "not_started", Own: student.Times.Class}
		seats[i].Own.Window = student.Times.Own
		if attempt, started := latest[student.ID]; started {
			pool, err := s.pool(ctx, attempt.PoolID)
			if err != nil {
				return nil, err
			}
			seats[i].show(attempt, pool, now)
		}
	}
	return seats, err
}

func (s *Seat) show(attempt Attempt, pool *compiledPool, now time.Time) {
	s.AttemptID, s.Answered, s.Questions, s.EndedBy = attempt.ID, attempt.Answered, pool.mostQuestions(), attempt.EndedBy
	s.SecondsLeft, s.Timed, s.CanReopen = attempt.secondsLeft(now), attempt.Deadline != nil, attempt.canReopen()
	switch silence := now.Sub(attempt.heardAt()); {
	case attempt.FinishedAt != nil:
		s.Status = "finished"
	case attempt.PausedAt != nil:
		s.Status = "paused"
	case silence > lostAfter:
		s.Status, s.SilentSeconds = "lost", int(silence.Seconds())
	default:
		s.Status = "working"
	}
}
