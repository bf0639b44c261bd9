package delivery

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/engine/tracing"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Attempt is one student's go at an assignment.
type Attempt struct {
	ID           int64   `json:"id"`
	AssignmentID int64   `json:"assignment_id"`
	StudentID    int64   `json:"student_id"`
	PoolID       int64   `json:"-"`
	Seed         int64   `json:"-"`
	Prior        Outcome `json:"-" gorm:"serializer:json"`
	Answered     int     `json:"answered"`
	// Revision rises with any change but an adaptive answer.
	Revision   int        `json:"-"`
	Showing    showing    `json:"-" gorm:"serializer:json"`
	Outcome    Outcome    `json:"-" gorm:"serializer:json"`
	Simulated  bool       `json:"simulated" doc:"The answers were drawn by a program."`
	StartedAt  time.Time  `json:"started_at"`
	ActiveAt   time.Time  `json:"-"`
	FinishedAt *time.Time `json:"finished_at,omitempty"`
	EndedBy    Ending     `json:"ended_by,omitempty" enum:"time,teacher,paper" doc:"Absent if the student finished it."`
	// Policy is set in recommended practice.
	Policy tracing.Policy `json:"-"`
	// Form is nil in an adaptive test.
	Form Form `json:"-"`
	// TimeLimit is in minutes. AddedMilliseconds is what the teacher has added, with the pauses.
	TimeLimit         int        `json:"-"`
	AddedMilliseconds int64      `json:"-"`
	Deadline          *time.Time `json:"-"`
	PausedAt          *time.Time `json:"-"`
	SeenAt            *time.Time `json:"-"`
}

// showing is the item that waits for an answer. It is stored, rather than chosen
// again, so that an attempt resumes at the same item even after an upgrade.
type showing struct {
	items.Ref
	Order    item.Order `json:"order"`
	Progress float64    `json:"progress"`
}

func (s showing) slot() Slot { return Slot{Ref: s.Ref, Order: s.Order} }

// Response is an answer, with all that the student saw.
type Response struct {
	AttemptID   int64
	Position    int
	ItemID      int64
	ItemVersion int
	OptionOrder item.Order `gorm:"serializer:json"`
	Curve       item.Curve `gorm:"embedded"`
	item.Marked
	// Points is what a full score is worth on a fixed form.
	Points float64
	// Milliseconds is the time since the previous answer, on the server's clock.
	Milliseconds int64
	CreatedAt    time.Time
}

// Ref names the item version that was answered.
func (r Response) Ref() items.Ref { return items.Ref{ItemID: r.ItemID, Version: r.ItemVersion} }

func errClosed() error {
	return fault.Conflict("This test is closed. Your answers so far are saved.")
}

func errPaused() error { return fault.Conflict("Your teacher has paused this test.") }

// Start begins an attempt at an assignment, or returns the unfinished one.
func (s *Service) Start(ctx context.Context, actor access.Actor, assignmentID int64, accessCode string) (State, error) {
	return s.start(ctx, actor, Attempt{AssignmentID: assignmentID, Seed: rand.Int64()}, accessCode)
}

func (s *Service) start(ctx context.Context, actor access.Actor, attempt Attempt, accessCode string) (State, error) {
	if err := actor.Require(access.TakeTests); err != nil {
		return State{}, err
	}
	task, err := startable(s.db.Read(ctx), actor.ID, attempt.AssignmentID)
	if err != nil {
		return State{}, err
	}
	if task.UnfinishedID != 0 {
		return s.State(ctx, actor, task.UnfinishedID)
	}
	if exam := task.Settings.Exam; exam.AccessCode != "" {
		guesser := fmt.Sprintf("access code:%d:%d", actor.ID, attempt.AssignmentID)
		if err := access.Throttled(ctx, s.db, guesser, func() error { return exam.Admits(accessCode) }); err != nil {
			return State{}, err
		}
	}
	attempt.StudentID = actor.ID
	pool, err := s.prepare(ctx, &attempt, task.TestID)
	if err != nil {
		return State{}, err
	}
	if pool.coached && attempt.FinishedAt != nil {
		return State{}, fault.Conflict("These questions are being kept for an exam. Come back to practise after it.")
	}
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		// A second tab waits here, and then finds the first one's attempt.
		if _, err := db.One[int64](db.Locked(tx).Table("users").Select("id").Where("id = ?", actor.ID)); err != nil {
			return err
		}
		task, err := startable(tx, actor.ID, attempt.AssignmentID)
		if attempt.ID = task.UnfinishedID; err != nil || attempt.ID != 0 {
			return err
		}
		attempt.Deadline = task.Times.arrangement().deadline(attempt)
		if err := tx.Create(&attempt).Error; err != nil {
			return err
		}
		if err := noteCorrections(tx, attempt); err != nil {
			return err
		}
		return countExposure(tx, &attempt, pool)
	})
	if err != nil {
		return State{}, err
	}
	return s.State(ctx, actor, attempt.ID)
}

func startable(read *gorm.DB, studentID, assignmentID int64) (Task, error) {
	task, err := db.One[Task](tasksOf(read, studentID).Where("assignment_id = ?", assignmentID))
	switch task.settle(read.NowFunc()); {
	case err != nil:
		return task, err
	case task.Upcoming:
		return task, fault.Conflict("This test has not opened yet.")
	case !task.Open:
		return task, errClosed()
	case !task.CanStart && task.Paused:
		return task, errPaused()
	case !task.CanStart:
		return task, fault.Conflict("You have already taken this test.")
	}
	return task, nil
}

func (s *Service) prepare(ctx context.Context, attempt *Attempt, testID int64) (*compiledPool, error) {
	read := s.db.Read(ctx)
	test, err := blueprint.Load(read, testID)
	if err != nil {
		return nil, err
	}
	if attempt.PoolID, err = s.tests.CurrentPoolID(ctx, test); err != nil {
		return nil, err
	}
	pool, err := s.pool(ctx, attempt.PoolID)
	if err != nil {
		return nil, err
	}
	if pool.coached {
		attempt.Policy = cmp.Or(pool.Settings.Policy, attempt.Policy)
		if attempt.Prior, err = earlierOutcome(read, attempt.StudentID, test.BankID, pool.Pool); err != nil {
			return nil, err
		}
	}
	if pool.Kind == blueprint.Ability {
		if attempt.Prior.Seen, err = seenBefore(read, attempt.StudentID, pool); err != nil {
			return nil, err
		}
	}
	if attempt.StartedAt, attempt.TimeLimit = s.db.Now(), pool.Settings.Exam.TimeLimit; pool.Kind == blueprint.Fixed {
		return pool, s.drawForm(ctx, attempt, pool)
	}
	return pool, s.advance(ctx, attempt, pool, pool.replay(attempt.Prior, nil))
}

// earlierOutcome gathers the latest estimate of each of the pool's concepts. It
// leaves out unfinished and unreleased attempts, whose estimates would give answers away.
func earlierOutcome(read *gorm.DB, studentID, bankID int64, pool blueprint.Pool) (Outcome, error) {
	attempts, err := db.All[struct {
		AssignmentID int64
		Outcome      Outcome `gorm:"serializer:json"`
	}](read.Table("attempts").Select("assignment_id, outcome").
		Joins("JOIN assignments ON assignments.id = assignment_id JOIN tests ON tests.id = assignments.test_id").
		Where("student_id = ? AND tests.bank_id = ? AND answered > 0 AND finished_at IS NOT NULL", studentID, bankID).Order("active_at, attempts.id"))
	if err != nil {
		return Outcome{}, err
	}
	ids := make([]int64, len(attempts))
	for i, attempt := range attempts {
		ids[i] = attempt.AssignmentID
	}
	released, err := releasedAmong(read, slices.Compact(slices.Sorted(slices.Values(ids))))
	latest := map[int64]Estimate{}
	for _, attempt := range attempts {
		if !released[attempt.AssignmentID].Scores {
			continue
		}
		for _, estimate := range attempt.Outcome.Concepts {
			latest[estimate.ConceptID] = estimate
		}
	}
	var earlier Outcome
	for _, concept := range pool.Tree.Concepts() {
		if estimate, ok := latest[concept.ID]; ok {
			earlier.Concepts = append(earlier.Concepts, estimate)
		}
	}
	return earlier, err
}

// advance moves an attempt to its next item, or to its end.
func (s *Service) advance(ctx context.Context, attempt *Attempt, pool *compiledPool, course *course) error {
	rng := rand.New(rand.NewPCG(uint64(attempt.Seed), uint64(attempt.Answered)))
	attempt.Outcome, attempt.ActiveAt = course.outcome(), s.db.Now()
	if err := markOverexposed(s.db.Read(ctx), attempt, pool, course.sitting); err != nil {
		return err
	}
	if err := withhold(s.db.Read(ctx), course); err != nil {
		return err
	}
	if err := s.recommend(ctx, attempt, course, rng); err != nil {
		return err
	}
	it, ok := course.nextItem(rng)
	if !ok {
		attempt.Showing, attempt.FinishedAt = showing{Progress: 1}, new(attempt.ActiveAt)
		return nil
	}
	question, err := s.question(ctx, it.Ref)
	if err != nil {
		return err
	}
	attempt.Showing = showing{it.Ref, question.Order(rng), course.progress()}
	return nil
}
