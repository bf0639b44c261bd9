// Package regrade repairs a test after a wrong key: it shows how each item was
// answered, and rekeys one, drops it or gives full credit for it.
package regrade

import (
	"cmp"
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/marking"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// Service is the package's entry point.
type Service struct {
	db       *db.DB
	delivery *delivery.Service
}

// New returns the service.
func New(database *db.DB, attempts *delivery.Service) *Service { return &Service{database, attempts} }

// Repair is what to do about one item.
type Repair struct {
	Remedy       delivery.Remedy `json:"remedy,omitempty" enum:"rekey,drop,credit" doc:"By default, what holds now. A rekey also takes back a drop or full credit."`
	Key          *item.Content   `json:"key,omitzero" doc:"The item with its right key; only the body is read. By default, the key that holds now."`
	Accept       *item.Typed     `json:"accept,omitzero" doc:"A typed answer to add to the key."`
	ReplaceMarks bool            `json:"replace_marks,omitzero" doc:"Also replace the marks that teachers gave by hand."`
	OnlyHere     bool            `json:"only_here,omitzero" doc:"Leave out the caller's other classes that have the test."`
	Reason       string          `json:"reason,omitempty" maxLength:"500"`
}

// job is a repair, worked out for each class.
type job struct {
	subject
	key      item.Content
	toBank   bool
	regrades []classRegrade
}

type classRegrade struct {
	*delivery.Regrade
	assignment delivery.Assignment
	// replaces is the correction that was in force.
	replaces int64
	// newRule says that answers yet to come would score differently.
	newRule bool
}

func (c classRegrade) changes() bool {
	return c.newRule || slices.ContainsFunc(c.Attempts, func(a delivery.Regraded) bool { return len(a.Scores) > 0 })
}

// Preview says what a repair would do, and stores nothing.
func (s *Service) Preview(ctx context.Context, actor access.Actor, assignmentID, itemID int64, repair Repair) (Effect, error) {
	j, err := s.prepare(ctx, actor, assignmentID, itemID, repair)
	if err != nil {
		return Effect{}, err
	}
	return s.effectOf(ctx, j)
}

// Apply makes a repair in one write. One that changes nothing leaves no trace.
func (s *Service) Apply(ctx context.Context, actor access.Actor, assignmentID, itemID int64, repair Repair) (Effect, error) {
	j, err := s.prepare(ctx, actor, assignmentID, itemID, repair)
	if err != nil {
		return Effect{}, err
	}
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := j.saveInBank(tx, actor); err != nil {
			return err
		}
		for _, class := range j.regrades {
			if err := s.apply(context.WithoutCancel(ctx), tx, j, class); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return Effect{}, err
	}
	return s.effectOf(ctx, j)
}

func (s *Service) apply(ctx context.Context, tx *gorm.DB, j job, class classRegrade) error {
	if err := delivery.HoldAttempts(tx, class.AssignmentID); err != nil {
		return err
	}
	inForce, err := delivery.LoadCorrections(tx, class.AssignmentID)
	if err != nil {
		return err
	}
	if inForce[class.ItemID].ID != class.replaces {
		return fault.Conflict("Someone repaired this item in the meantime. Look at it again.")
	}
	if err := s.delivery.PlanRegrade(ctx, tx, class.Regrade); err != nil || !class.changes() {
		return err
	}
	if err := class.Apply(tx); err != nil {
		return err
	}
	about := []any{"title", text.Shorten(j.latest.Title, 60), "test", class.assignment.TestName, "class", class.assignment.ClassName}
	message := text.Say("Rekeyed “{{title}}” in {{test}}, {{class}}", about...)
	switch class.Remedy {
	case delivery.Drop:
		message = text.Say("Dropped “{{title}}” from {{test}}, {{class}}", about...)
	case delivery.FullCredit:
		message = text.Say("Gave full credit for “{{title}}” in {{test}}, {{class}}", about...)
	}
	return audit.Record(tx, audit.Event{ActorID: class.TeacherID, Action: "item.regraded", Message: message})
}

func (s *Service) prepare(ctx context.Context, actor access.Actor, assignmentID, itemID int64, repair Repair) (j job, err error) {
	read := s.db.Read(ctx)
	if j.subject, err = s.subjectOf(ctx, actor, assignmentID, itemID); err != nil {
		return j, err
	}
	if _, err := roster.RequireTeacher(read, actor, j.assignment.ClassID, access.AssignTests); err != nil {
		return j, err
	}
	if j.key, err = repair.keyFrom(j.inForce); err != nil {
		return j, err
	}
	if j.toBank, err = j.belongsInBank(read, actor); err != nil {
		return j, err
	}
	assignments, err := reach(read, actor, j.assignment, repair.OnlyHere)
	if err != nil {
		return j, err
	}
	for _, assignment := range assignments {
		class, err := s.planClass(ctx, actor, j, assignment, repair)
		if err != nil {
			return j, err
		}
		j.regrades = append(j.regrades, class)
	}
	return j, nil
}

// reach lists the assignments of a test in the classes that the actor teaches.
func reach(read *gorm.DB, actor access.Actor, first delivery.Assignment, onlyHere bool) (reached []delivery.Assignment, err error) {
	if onlyHere {
		return []delivery.Assignment{first}, nil
	}
	all, err := db.All[delivery.Assignment](read.Raw(`SELECT assignments.id, class_id, classes.name AS class_name FROM assignments JOIN classes ON classes.id = class_id
		WHERE test_id = ? AND (NOT classes.archived OR assignments.id = ?) ORDER BY assignments.id`, first.TestID, first.ID))
	for _, assignment := range all {
		_, err := roster.RequireTeacher(read, actor, assignment.ClassID, access.AssignTests)
		if assignment.TestName = first.TestName; err == nil {
			reached = append(reached, assignment)
		} else if !refusal(err) {
			return nil, err
		}
	}
	return reached, err
}

func refusal(err error) bool {
	return fault.Is(err, fault.CodeNotFound) || fault.Is(err, fault.CodeForbidden)
}

func (s *Service) planClass(ctx context.Context, actor access.Actor, j job, assignment delivery.Assignment, repair Repair) (classRegrade, error) {
	read, itemID := s.db.Read(ctx), j.latest.ID
	inForce, err := delivery.LoadCorrections(read, assignment.ID)
	if err != nil {
		return classRegrade{}, err
	}
	// Each class keeps what the repair does not speak of: its own remedy, and its own key.
	earlier, key := inForce[itemID], j.key
	if asksTheSame(earlier.Content, j.inForce) {
		if key, err = repair.keyFrom(earlier.Content); err != nil {
			return classRegrade{}, err
		}
	}
	remedy := subject{correction: earlier}.remedy()
	class := classRegrade{assignment: assignment, replaces: earlier.ID, Regrade: &delivery.Regrade{
		Correction: delivery.Correction{
			AssignmentID: assignment.ID, ItemID: itemID, Remedy: cmp.Or(repair.Remedy, remedy), Content: key, UpToVersion: j.latest.Version,
			Reason: text.Tidy(repair.Reason), TeacherID: actor.ID,
		},
		ReplaceMarks: repair.ReplaceMarks,
		HandScores: func(read *gorm.DB) (map[delivery.Place]float64, error) {
			return marking.HandScores(read, assignment.ID, itemID)
		},
	}}
	if repair.Accept != nil {
		class.Accepted = text.Tidy(repair.Accept.Text)
	}
	class.newRule = class.Remedy != remedy
	versions, err := s.delivery.ServedVersions(ctx, assignment.ID, itemID)
	if err != nil {
		return class, err
	}
	for _, version := range append(versions, j.latest.Version) {
		served, err := s.question(ctx, itemID, version)
		if err != nil {
			return class, err
		}
		before, after := earlier.KeyFor(served, version), class.KeyFor(served, version)
		// The bank's latest version matters only to a repair that brings a key.
		matters := slices.Contains(versions, version) || !sameKey(j.key, j.inForce)
		class.newRule = class.newRule || matters && !sameKey(before.Encode(), after.Encode())
	}
	return class, s.delivery.PlanRegrade(ctx, read, class.Regrade)
}
