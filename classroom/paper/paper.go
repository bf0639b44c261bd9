// Package paper prints a fixed test as parallel forms, and turns what students
// wrote on them into attempts like any other.
package paper

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/sheet"
)

// MaxForms is the most forms of one assignment: A to Z.
const MaxForms = 26

// Service is the package's entry point.
type Service struct {
	db       *db.DB
	tests    *blueprint.Service
	delivery *delivery.Service
}

// New returns the service.
func New(database *db.DB, tests *blueprint.Service, attempts *delivery.Service) *Service {
	return &Service{database, tests, attempts}
}

// formRow never changes, so a form reads the same whenever it is printed.
type formRow struct {
	ID, AssignmentID int64
	Label            string
	PoolID           int64
	Slots            delivery.Form
	CreatedAt        time.Time
}

func (formRow) TableName() string { return "paper_forms" }

// Form is one printed version of a test.
type Form struct {
	Label     string     `json:"label"`
	Points    float64    `json:"points"`
	Questions []Question `json:"questions"`
	CreatedAt time.Time  `json:"created_at"`
}

// Question is one place on a form.
type Question struct {
	Number  int         `json:"number" doc:"From 1; 0 for an instruction."`
	Section string      `json:"section"`
	Points  float64     `json:"points"`
	Prompt  item.Prompt `json:"prompt"`
	Key     string      `json:"key" doc:"As it is written in a sheet of answers."`
	ByHand  bool        `json:"by_hand" doc:"A teacher marks it, and a sheet holds its points."`
}

// Overview is what an assignment has on paper.
type Overview struct {
	Assignment delivery.Assignment `json:"assignment"`
	Forms      []Form              `json:"forms"`
	Students   []roster.Student    `json:"students" doc:"Those who have the test."`
	Entered    []Entered           `json:"entered"`
}

// Entered is an attempt that came from a sheet.
type Entered struct {
	AttemptID   int64  `json:"attempt_id"`
	StudentID   int64  `json:"-"`
	StudentName string `json:"student_name"`
	Form        string `json:"form"`
	Digest      string `json:"-"`
}

func taught(read *gorm.DB, actor access.Actor, assignmentID int64) (delivery.Assignment, error) {
	assignment, err := delivery.ReadableAssignment(read, actor, assignmentID)
	if err == nil {
		_, err = roster.RequireTeacher(read, actor, assignment.ClassID, access.AssignTests)
	}
	return assignment, err
}

func formsOf(read *gorm.DB, assignmentID int64) ([]formRow, error) {
	return db.All[formRow](read.Where("assignment_id = ?", assignmentID).Order("id"))
}

func enteredIn(read *gorm.DB, assignmentID int64) ([]Entered, error) {
	return db.All[Entered](read.Raw(`SELECT attempt_id, student_id, users.name AS student_name, label AS form, digest FROM paper_forms
		JOIN paper_attempts ON form_id = paper_forms.id JOIN attempts ON attempts.id = attempt_id JOIN users ON users.id = student_id
		WHERE paper_forms.assignment_id = ? ORDER BY users.name_key, attempt_id`, assignmentID))
}

// Get returns an assignment's forms with their keys, for those who teach its class.
func (s *Service) Get(ctx context.Context, actor access.Actor, assignmentID int64) (o Overview, err error) {
	read := s.db.Read(ctx)
	if o.Assignment, err = taught(read, actor, assignmentID); err != nil {
		return o, err
	}
	rows, err := formsOf(read, assignmentID)
	if err != nil {
		return o, err
	}
	corrections, err := delivery.LoadCorrections(read, assignmentID)
	if err != nil {
		return o, err
	}
	served, err := s.questionsOn(ctx, rows)
	if err != nil {
		return o, err
	}
	for _, row := range rows {
		o.Forms = append(o.Forms, describe(row, served, corrections))
	}
	assignees, err := delivery.Assignees(read, assignmentID)
	if err != nil {
		return o, err
	}
	if o.Students, err = roster.LoadStudents(read, o.Assignment.ClassID); err != nil {
		return o, err
	}
	o.Students = slices.DeleteFunc(o.Students, func(student roster.Student) bool { return !slices.Contains(assignees, student.ID) })
	o.Entered, err = enteredIn(read, assignmentID)
	return o, err
}

func (s *Service) questionsOn(ctx context.Context, rows []formRow) (map[items.Ref]item.Question, error) {
	var refs []items.Ref
	for _, row := range rows {
		refs = append(refs, row.Slots.Refs()...)
	}
	return s.delivery.Questions(ctx, refs)
}

func describe(row formRow, questions map[items.Ref]item.Question, corrections delivery.Corrections) Form {
	form, number := Form{Label: row.Label, CreatedAt: row.CreatedAt}, 0
	for _, slot := range row.Slots {
		blank := delivery.Response{ItemID: slot.ItemID, ItemVersion: slot.Version, OptionOrder: slot.Order, Marked: item.Marked{Answer: item.Answer{Skipped: true}}}
		served := questions[slot.Ref]
		question := Question{Section: slot.Section, Points: slot.Points, Prompt: served.Prompt(slot.Order)}
		if slot.Points > 0 {
			number++
			_, question.ByHand = served.Body.(interface{ Marking() item.ByHand })
			question.Number, question.Key = number, written(question.Prompt, corrections.Verdict(served, blank).Key)
		}
		form.Questions, form.Points = append(form.Questions, question), form.Points+slot.Points
	}
	return form
}

// AddForms draws more forms from the test as it is now.
func (s *Service) AddForms(ctx context.Context, actor access.Actor, assignmentID int64, count int) error {
	read := s.db.Read(ctx)
	assignment, err := taught(read, actor, assignmentID)
	if err != nil {
		return err
	}
	if assignment.Kind != blueprint.Fixed {
		return fault.Conflict("Only a fixed form can be printed. An adaptive test picks each question after the answer before it.")
	}
	test, err := blueprint.Load(read, assignment.TestID)
	if err != nil {
		return err
	}
	poolID, err := s.tests.CurrentPoolID(ctx, test)
	if err != nil {
		return err
	}
	rows := make([]formRow, count)
	for i := range rows {
		rows[i] = formRow{AssignmentID: assignmentID, PoolID: poolID}
		if rows[i].Slots, err = s.delivery.DrawForm(ctx, poolID); err != nil {
			return err
		}
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := takeTurn(tx, assignmentID); err != nil {
			return err
		}
		made, err := db.One[int](tx.Raw("SELECT COUNT(*) FROM paper_forms WHERE assignment_id = ?", assignmentID))
		if err != nil {
			return err
		}
		if made+count > MaxForms {
			return fault.Invalid("count", "A class has at most {{limit}} paper forms of a test.", "limit", MaxForms)
		}
		for i := range rows {
			rows[i].Label = sheet.ColumnName(made + i)
		}
		return db.Insert(tx, rows)
	})
}

// takeTurn waits for other writes to an assignment's paper, and for repairs.
func takeTurn(tx *gorm.DB, assignmentID int64) error {
	_, err := db.One[int64](db.Locked(tx).Table("assignments").Select("id").Where("id = ?", assignmentID))
	return err
}
