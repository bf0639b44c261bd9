package grading

import (
	"cmp"
	"context"
	"encoding/json"
	"math"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
)

// maxPooledTerms bounds the gradebooks that one rubric is learned from.
const maxPooledTerms = 50

// Study says which past grades to learn from.
type Study struct {
	InputIDs  []int64         `json:"input_ids" maxItems:"20" doc:"The columns of marks."`
	GradeID   int64           `json:"grade_id" doc:"The column of final grades, or 0 for the term's total."`
	AlsoTerms []int64         `json:"also_terms" required:"false" doc:"More terms, of any class, with columns of the same names."`
	Learning  rubric.Learning `json:"learning"`
}

// PastTerm is a gradebook that has columns to learn from.
type PastTerm struct {
	ID        int64  `json:"id"`
	Name      string `json:"name"`
	ClassName string `json:"class_name"`
}

// PastTerms lists the terms that the actor may learn from, archived classes too.
func (s *Service) PastTerms(ctx context.Context, actor access.Actor) ([]PastTerm, error) {
	if err := cmp.Or(actor.Require(access.WriteRubrics), roster.MayRead(actor)); err != nil {
		return nil, err
	}
	read := s.db.Read(ctx)
	return db.All[PastTerm](read.Raw(`SELECT t.id, t.name, k.name AS class_name FROM gradebook_terms t JOIN classes k ON k.id = class_id
		WHERE k.id IN (?) AND EXISTS (SELECT 1 FROM gradebook_columns WHERE term_id = t.id AND NOT archived)
		ORDER BY k.name_key, t.id`, roster.Readable(read, actor).Select("classes.id")))
}

const lessonJob = "rubric.learn"

// lessonArgs name the marks and do not hold them, since a job's record outlives an erased student.
type lessonArgs struct {
	TermID int64
	Study  Study
}

// terms are the term itself and then the others, each once.
func (study Study) terms(termID int64) []int64 {
	ids := []int64{termID}
	for _, id := range study.AlsoTerms {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// StartLearning begins to find the rules behind a term's final grades.
func (s *Service) StartLearning(ctx context.Context, actor access.Actor, termID int64, study Study) (job jobs.Job, err error) {
	if err := actor.Require(access.WriteRubrics); err != nil {
		return job, err
	}
	grid, err := s.gradebook.Grid(ctx, actor, termID)
	if err != nil {
		return job, err
	}
	if _, err := study.columns(grid); err != nil {
		return job, err
	}
	read, ids := s.db.Read(ctx), study.terms(termID)
	readable, err := db.One[int](read.Raw("SELECT COUNT(*) FROM gradebook_terms WHERE id IN ? AND class_id IN (?)", ids, roster.Readable(read, actor).Select("classes.id")))
	if err != nil || readable < len(ids) {
		return job, cmp.Or[error](err, fault.NotFound())
	}
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		job, err = s.learning.Enqueue(tx, actor.ID, lessonArgs{termID, study})
		return err
	})
	return job, err
}

// Lesson returns what one of the actor's own jobs has learned.
func (s *Service) Lesson(ctx context.Context, actor access.Actor, jobID int64) (lesson rubric.Lesson, err error) {
	job, err := s.queue.Get(ctx, actor, jobID)
	switch {
	case err != nil:
		return lesson, err
	case job.Kind != lessonJob || job.State != jobs.Done:
		return lesson, fault.NotFound()
	}
	return lesson, json.Unmarshal(job.Stored, &lesson)
}

func (s *Service) learn(ctx context.Context, run *jobs.Run, args lessonArgs) (rubric.Lesson, error) {
	study, ids := args.Study, args.Study.terms(args.TermID)
	books, err := s.gradebook.LoadAll(ctx, ids)
	if err != nil {
		return rubric.Lesson{}, err
	}
	columns, err := study.columns(books[args.TermID].Grid(false))
	for i := 0; err == nil && i < len(ids); i++ {
		err = study.gather(columns, books[ids[i]].Grid(false))
	}
	if err != nil {
		return rubric.Lesson{}, err
	}
	last := len(columns) - 1
	return rubric.LearnReporting(ctx, rubric.History{Inputs: columns[:last], Grade: columns[last]}, study.Learning, func(done float64) {
		run.Progress(done, text.Message{})
	})
}

// columns returns the inputs and then the grade, still without marks.
func (study Study) columns(grid gradebook.Grid) ([]rubric.Series, error) {
	if len(study.InputIDs) == 0 || slices.Contains(study.InputIDs, study.GradeID) {
		return nil, fault.Invalid("input_ids", "Choose at least one column of marks, other than the final grade.")
	}
	if len(study.AlsoTerms) > maxPooledTerms {
		return nil, fault.Invalid("also_terms", "Learn from at most {{limit}} more terms.", "limit", maxPooledTerms)
	}
	var columns []rubric.Series
	for i, id := range append(slices.Clone(study.InputIDs), study.GradeID) {
		if place := placeOf(grid, id, ""); place >= 0 {
			columns = append(columns, rubric.Series{Name: grid.Columns[place].Name, Max: grid.Columns[place].MaxPoints})
		} else if id == gradebook.TotalColumn && i == len(study.InputIDs) {
			columns = append(columns, rubric.Series{Name: "Total", Max: 100})
		} else {
			return nil, fault.Invalid("input_ids", "Choose columns of this term.")
		}
	}
	return columns, nil
}

// placeOf finds a column by its id or, in another term, by its name.
func placeOf(grid gradebook.Grid, id int64, name string) int {
	if place := slices.IndexFunc(grid.Columns, func(c gradebook.GridColumn) bool { return c.ID == id }); place >= 0 {
		return place
	}
	return slices.IndexFunc(grid.Columns, func(c gradebook.GridColumn) bool { return text.Key(c.Name) == text.Key(name) })
}

// gather adds a term's students to the columns. A provisional total is no final grade.
func (study Study) gather(columns []rubric.Series, grid gradebook.Grid) error {
	for i, id := range append(slices.Clone(study.InputIDs), study.GradeID) {
		series := &columns[i]
		place := placeOf(grid, id, series.Name)
		if place < 0 && id != gradebook.TotalColumn {
			return fault.Invalid("also_terms", "“{{term}}” has no column “{{name}}”.", "term", grid.Term.Name, "name", series.Name)
		}
		for _, row := range grid.Rows {
			value := math.NaN()
			if id != gradebook.TotalColumn {
				m, err := mark.Parse(row.Marks[place])
				if err != nil {
					return err
				}
				value = mark.Round(points(m)*series.Max/grid.Columns[place].MaxPoints, 8)
			} else if row.Total.Percent != nil && !row.Total.Provisional {
				value = *row.Total.Percent
			}
			series.Marks = append(series.Marks, value)
		}
	}
	return nil
}
