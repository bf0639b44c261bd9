package knowledge

import (
	"context"
	"maps"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/curriculum"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/engine/tracing"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Student is what one student has known over time, in one bank.
type Student struct {
	Scope
	Name     string           `json:"name"`
	Periods  []Period         `json:"periods"`
	Concepts []StudentConcept `json:"concepts" doc:"Those that they have answered on, in the curriculum's order."`
	Next     []Concept        `json:"next" doc:"What to practise, the most useful first."`
}

// Period is a column of the heat map: one sitting or, in a long history, several in a row.
type Period struct {
	End       time.Time `json:"end"`
	Sittings  int       `json:"sittings"`
	Test      string    `json:"test,omitempty" doc:"The name of a single sitting's test, if it was given to this class."`
	attemptID int64
}

// StudentConcept is a row of the heat map.
type StudentConcept struct {
	Concept
	Now   Estimate `json:"now"`
	Cells []Cell   `json:"cells" doc:"One for each period in which they answered on it."`
}

// Cell is where a concept stood after its last answer in a period.
type Cell struct {
	Period int `json:"period" doc:"A place in the list of periods."`
	Estimate
}

const mostPeriods, mostNext = 14, 3

// Student gives the heat map of one of a class's students.
func (s *Service) Student(ctx context.Context, actor access.Actor, classID, bankID, studentID int64) (Student, error) {
	scope, m, err := s.scope(ctx, actor, classID, bankID)
	if err != nil {
		return Student{}, err
	}
	// A former student's answers go on in classes that this teacher may not see.
	read := s.db.Read(ctx)
	present, err := roster.Present(read, classID, []int64{studentID})
	if fault.Is(err, fault.CodeInvalid) {
		return Student{}, fault.NotFound()
	} else if err != nil {
		return Student{}, err
	}
	view := Student{Scope: scope, Name: present[0].Name}
	var t *trace
	if t, view.Updating, err = s.traceOf(ctx, m, studentID, true); err != nil {
		return Student{}, err
	}
	nodes, err := curriculum.Load(read, bankID)
	if err != nil {
		return Student{}, err
	}
	needs, err := loadNeeds(read, bankID)
	if err != nil {
		return Student{}, err
	}
	var cells map[int64][]Cell
	view.Periods, cells = t.periods()
	if err := nameTests(read, classID, view.Periods); err != nil {
		return Student{}, err
	}
	var met []int64
	for _, concept := range conceptsIn(nodes) {
		if own := cells[concept.ID]; own != nil {
			met, view.Concepts = append(met, concept.ID), append(view.Concepts, StudentConcept{concept, m.estimate(t.State, concept.ID), own})
		}
	}
	within := nodes.Select(withNeeds(met, needs))
	concepts, gains := conceptsIn(within), m.Tracer.Recommend(t.State, m.goals(within, needs, nil), tracing.DefaultPolicy)
	for _, gain := range gains[:min(len(gains), mostNext)] {
		view.Next = append(view.Next, concepts[gain.Goal])
	}
	return view, nil
}

func nameTests(read *gorm.DB, classID int64, periods []Period) error {
	single := map[int64][]int{} // An attempt that was left and resumed has several sittings.
	for i, period := range periods {
		if period.Sittings == 1 {
			single[period.attemptID] = append(single[period.attemptID], i)
		}
	}
	names, err := db.All[Subject](read.Raw(`SELECT attempts.id, tests.name FROM attempts JOIN assignments ON assignments.id = assignment_id
		JOIN tests ON tests.id = test_id WHERE class_id = ? AND attempts.id IN ?`, classID, slices.Collect(maps.Keys(single))))
	for _, named := range names {
		for _, i := range single[named.ID] {
			periods[i].Test = named.Name
		}
	}
	return err
}

// periods also gives each concept's cells.
func (t *trace) periods() (periods []Period, cells map[int64][]Cell) {
	periods, cells = make([]Period, min(len(t.Sessions), mostPeriods)), map[int64][]Cell{}
	for i, session := range t.Sessions {
		at := i * len(periods) / len(t.Sessions)
		periods[at] = Period{End: session.End, Sittings: periods[at].Sittings + 1, attemptID: session.AttemptID}
		for _, e := range session.Estimates {
			cells[e.ConceptID] = append(slices.DeleteFunc(cells[e.ConceptID], func(c Cell) bool { return c.Period == at }), Cell{at, e})
		}
	}
	return periods, cells
}
