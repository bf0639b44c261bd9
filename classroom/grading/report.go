package grading

import (
	"context"
	"errors"

	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
)

// Report is a rubric's column with the reasons for every grade.
type Report struct {
	Column        gradebook.Column  `json:"column"`
	Term          gradebook.Term    `json:"term"`
	ClassName     string            `json:"class_name"`
	Setup         Setup             `json:"setup"`
	Definition    rubric.Definition `json:"definition"`
	LatestVersion int               `json:"latest_version" doc:"0 if the rubric is a colleague's and is not shared."`
	Editable      bool              `json:"editable"`
	Problem       *text.Message     `json:"problem,omitzero" doc:"Why there are no results."`
	Results       []Result          `json:"results" doc:"By name."`
}

// Result is one student's grades.
type Result struct {
	StudentID   int64                  `json:"student_id"`
	Name        string                 `json:"name"`
	Status      Status                 `json:"status" enum:"graded,waiting,unmarked,excused,no_rule"`
	Picks       map[string]rubric.Pick `json:"picks"`
	Inputs      []Input                `json:"inputs" doc:"One for each criterion."`
	Explanation rubric.Explanation     `json:"explanation" doc:"Its grade is the criterion-referenced one."`
	Norm        *rubric.Grade          `json:"norm,omitzero" doc:"The same rules, applied to z-scores."`
	Mean        *rubric.Grade          `json:"mean,omitzero" doc:"The conventional weighted mean."`
	Disagree    bool                   `json:"disagree" doc:"The three grades do not share a level."`
	Computed    string                 `json:"computed" doc:"The mark that the set-up gives today, written as in the gradebook."`
	Mark        string                 `json:"mark" doc:"The mark in the gradebook. It differs when it is overridden, or released and not yet accepted."`
	Override    *gradebook.Event       `json:"override,omitzero"`
}

// Input is what is known of one criterion beyond its mark.
type Input struct {
	Excused bool     `json:"excused,omitzero"`
	Z       *float64 `json:"z,omitempty"`
}

// Report explains a column.
func (s *Service) Report(ctx context.Context, actor access.Actor, columnID int64) (Report, error) {
	return s.report(ctx, actor, columnID, 0)
}

// report has the result of one student, or of all if only is 0.
func (s *Service) report(ctx context.Context, actor access.Actor, columnID, only int64) (Report, error) {
	r, book, err := s.heading(ctx, actor, columnID)
	if err != nil {
		return r, err
	}
	e, err := s.evaluate(ctx, book, columnID, r.Setup)
	if refusal, ok := errors.AsType[*fault.Error](err); ok {
		r.Problem = &refusal.Message
		return r, nil
	} else if err != nil {
		return r, err
	}
	e.compare(book)
	var overridden []int64
	for _, student := range book.Students {
		if book.Cell(student.ID, columnID).Origin == gradebook.Override {
			overridden = append(overridden, student.ID)
		}
	}
	events, err := s.gradebook.Histories(ctx, actor, r.Term.ID, overridden, columnID)
	if err != nil {
		return r, err
	}
	for place, student := range book.Students {
		if student.Former || only != 0 && student.ID != only {
			continue
		}
		result, cell := e.result(place), book.Cell(student.ID, columnID)
		result.StudentID, result.Name, result.Picks = student.ID, student.Name, e.validPicks(student.ID)
		result.Computed, result.Mark = e.markOf(place, r.Column).String(), cell.Mark.String()
		if cell.Origin == gradebook.Override {
			result.Override = &append(events[student.ID], gradebook.Event{})[0]
		}
		r.Results = append(r.Results, result)
	}
	return r, nil
}

func (s *Service) heading(ctx context.Context, actor access.Actor, columnID int64) (r Report, book *gradebook.Book, err error) {
	read := s.db.Read(ctx)
	if r.Column, err = readableColumn(read, actor, columnID); err != nil {
		return r, nil, err
	}
	if book, err = s.gradebook.Load(ctx, r.Column.TermID); err != nil {
		return r, nil, err
	}
	class, err := roster.RequireReader(read, actor, book.Term.ClassID)
	if err != nil {
		return r, nil, err
	}
	if r.Setup, err = loadSetup(read, columnID); err != nil {
		return r, nil, err
	}
	version, err := rubric.LoadVersion(read, r.Setup.RubricID, r.Setup.Version)
	// A refusal of either only narrows what the page offers.
	latest, _ := rubric.Require(read, actor, r.Setup.RubricID)
	_, readOnly := gradebook.WritableTerm(read, actor, book.Term.ID)
	r.Term, r.ClassName, r.Definition, r.LatestVersion, r.Editable = book.Term, class.Name, version.Definition, latest.Version, readOnly == nil
	return r, book, err
}

// validPicks leaves out words that were picked under another version and are gone from this one.
func (e *evaluation) validPicks(studentID int64) picks {
	valid := picks{}
	for id, pick := range e.picks[studentID] {
		if e.CheckPicks(picks{id: pick}) == nil {
			valid[id] = pick
		}
	}
	return valid
}

func (e *evaluation) result(place int) Result {
	r := Result{Explanation: e.Explain(e.rows[place])}
	for i, marks := range e.inputs {
		r.Inputs = append(r.Inputs, Input{marks[place].State == mark.Excused, rubric.Known(e.zScores[place][i])})
	}
	if _, r.Status = e.final(place); e.readiness(place) != Graded {
		r.Explanation.Withhold()
		return r
	}
	r.Norm, r.Mean = e.normed[place], e.Mean(e.rows[place])
	for _, other := range []*rubric.Grade{r.Norm, r.Mean} {
		r.Disagree = r.Disagree || other != nil && r.Explanation.Grade != nil && other.Level != r.Explanation.Grade.Level
	}
	return r
}
