package knowledge

import (
	"cmp"
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/curriculum"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/engine/tracing"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Subject is a bank from which a class has been given something.
type Subject struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
}

// Subjects lists a class's banks, the one last assigned from first.
func (s *Service) Subjects(ctx context.Context, actor access.Actor, classID int64) ([]Subject, error) {
	read := s.db.Read(ctx)
	if _, err := roster.RequireReader(read, actor, classID); err != nil {
		return nil, err
	}
	return db.All[Subject](read.Raw(`SELECT banks.id, banks.name FROM assignments JOIN tests ON tests.id = test_id JOIN banks ON banks.id = bank_id
		WHERE class_id = ? GROUP BY banks.id, banks.name ORDER BY MAX(assignments.id) DESC`, classID))
}

// Scope is what a view of a class or a student is about.
type Scope struct {
	Subject  Subject `json:"subject"`
	Model    Version `json:"model"`
	Updating bool    `json:"updating" doc:"Some answers have not been taken in yet. Ask again shortly."`
}

func (s *Service) scope(ctx context.Context, actor access.Actor, classID, bankID int64) (Scope, *model, error) {
	subjects, err := s.Subjects(ctx, actor, classID)
	if err != nil {
		return Scope{}, nil, err
	}
	at := slices.IndexFunc(subjects, func(subject Subject) bool { return subject.ID == bankID })
	if at < 0 {
		return Scope{}, nil, fault.NotFound()
	}
	m, err := s.modelOf(ctx, bankID)
	if err != nil {
		return Scope{}, nil, err
	}
	if _, err := s.bankNow(ctx, bankID); err != nil {
		return Scope{}, nil, err
	}
	latest, err := versions(s.db.Read(ctx), bankID, 1)
	return Scope{Subject: subjects[at], Model: latest[0]}, m, err
}

// Class is how a class stands in one bank.
type Class struct {
	Scope
	Concepts []ClassConcept `json:"concepts" doc:"Those that someone has answered on, in the curriculum's order."`
	Students []ClassStudent `json:"students" doc:"The furthest behind first."`
	ToAssign []int64        `json:"to_assign" doc:"The concepts for recommended practice: those above, and their prerequisites."`
	Policy   tracing.Policy `json:"policy" enum:"expectimax,mixing,blocking" doc:"The default one."`
}

// ClassConcept is how a class stands on a concept.
type ClassConcept struct {
	Concept
	Median   float64 `json:"median"`
	Students int     `json:"students" doc:"Those who have answered on it."`
	Behind   int     `json:"behind"`
}

// ClassStudent is how a student stands beside the class.
type ClassStudent struct {
	ID      int64     `json:"id"`
	Name    string    `json:"name"`
	Overall *Estimate `json:"overall,omitempty" doc:"The mean over the concepts that they have answered on. Absent without answers."`
	Gaps    []Gap     `json:"gaps" doc:"The widest first."`
	lag     float64
}

// Gap is a concept on which a student is behind the class.
type Gap struct {
	Estimate
	Sure bool `json:"sure" doc:"Even the top of the student's range is below the class's median."`
}

// A student is behind on a concept when this far below the median, with enough answers and classmates to tell.
const gapWidth, gapAnswers, gapStudents = 0.15, 2, 3

// Class says who is falling behind in a bank, and on what.
func (s *Service) Class(ctx context.Context, actor access.Actor, classID, bankID int64) (Class, error) {
	scope, m, err := s.scope(ctx, actor, classID, bankID)
	if err != nil {
		return Class{}, err
	}
	read := s.db.Read(ctx)
	students, err := roster.LoadStudents(read, classID)
	if err != nil {
		return Class{}, err
	}
	c := Class{Scope: scope, Policy: tracing.DefaultPolicy}
	var ids []int64
	for _, student := range students {
		if !student.Former {
			ids, c.Students = append(ids, student.ID), append(c.Students, ClassStudent{ID: student.ID, Name: student.Name})
		}
	}
	var pupils []*pupil
	if pupils, c.Updating, err = s.follow(ctx, m, ids); err != nil {
		return Class{}, err
	}
	return c, c.compare(read, pupils)
}

func (c *Class) compare(read *gorm.DB, pupils []*pupil) error {
	nodes, err := curriculum.Load(read, c.Subject.ID)
	if err != nil {
		return err
	}
	chances, places := map[int64][]float64{}, map[int64]int{}
	for _, p := range pupils {
		for _, e := range p.Estimates {
			chances[e.ConceptID] = append(chances[e.ConceptID], e.Chance)
		}
	}
	for _, concept := range conceptsIn(nodes) {
		if own := chances[concept.ID]; own != nil {
			slices.Sort(own)
			places[concept.ID], c.ToAssign = len(c.Concepts), append(c.ToAssign, concept.ID)
			c.Concepts = append(c.Concepts, ClassConcept{Concept: concept, Median: rounded((own[(len(own)-1)/2] + own[len(own)/2]) / 2), Students: len(own)})
		}
	}
	for i, p := range pupils {
		student := &c.Students[i]
		inUse := slices.DeleteFunc(p.Estimates, func(e Estimate) bool { _, ok := places[e.ConceptID]; return !ok })
		student.Overall = overall(inUse, p.Progress.Answered)
		width := func(e Estimate) float64 { return c.Concepts[places[e.ConceptID]].Median - e.Chance }
		for _, e := range inUse {
			if concept := &c.Concepts[places[e.ConceptID]]; width(e) >= gapWidth && e.Answers >= gapAnswers && concept.Students >= gapStudents {
				student.Gaps, student.lag = append(student.Gaps, Gap{e, e.High < concept.Median}), student.lag+width(e)
				concept.Behind++
			}
		}
		slices.SortStableFunc(student.Gaps, func(a, b Gap) int { return cmp.Compare(width(b.Estimate), width(a.Estimate)) })
	}
	slices.SortStableFunc(c.Students, func(a, b ClassStudent) int { return cmp.Compare(b.lag, a.lag) })
	needs, err := loadNeeds(read, c.Subject.ID)
	c.ToAssign = withNeeds(c.ToAssign, needs)
	return err
}

// overall averages the ranges too, which errs on the wide side.
func overall(estimates []Estimate, answers int) *Estimate {
	if len(estimates) == 0 {
		return nil
	}
	var sum Estimate
	for _, e := range estimates {
		sum.Chance, sum.Low, sum.High = sum.Chance+e.Chance, sum.Low+e.Low, sum.High+e.High
	}
	n := float64(len(estimates))
	return &Estimate{Chance: rounded(sum.Chance / n), Low: rounded(sum.Low / n), High: rounded(sum.High / n), Answers: answers}
}
