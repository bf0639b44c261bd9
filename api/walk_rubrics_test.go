package api_test

import (
	"net/http"

	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/grading"
	"github.com/ogive/ogive/platform/jobs"
	"github.com/ogive/ogive/testkit/apitest"
)

func blankRubric() rubric.Definition { return rubric.Templates()[3].Definition }

// newRubric returns the set-up of a new rubric of the teacher's, whose words are picked.
func (w *world) newRubric(name string, shared bool) grading.Setup {
	saved := apitest.Call[rubric.Rubric](w.Teacher, "POST /rubrics", rubric.Draft{Name: name, Definition: blankRubric(), Shared: shared})
	return grading.Setup{RubricID: saved.ID, Version: 1, Feeds: map[string]grading.Feed{"c1": {Kind: grading.Picked}, "c2": {Kind: grading.Picked}}}
}

func (w *world) rubricColumn(termID int64, setup grading.Setup) int64 {
	return apitest.Call[gradebook.Column](w.Teacher, "POST /terms/%d/rubric-columns", grading.NewColumn{Name: w.unique(private), Setup: setup}, termID).ID
}

func init() {
	onRubric := func(w *world) call { return on(w.newRubric(private, false).RubricID) }
	onDraft := func(*world) call { return on().with(blankRubric()) }
	author := []persona{teacher}
	expect("GET /rubrics", teachers, func(w *world) call {
		w.newRubric(private, false)
		return on()
	})
	expect("POST /rubrics", teachers, func(*world) call { return on().with(rubric.Draft{Name: "New", Definition: blankRubric()}) })
	expect("GET /rubrics/{id}", author, onRubric)
	expect("PUT /rubrics/{id}", author, func(w *world) call {
		return on(w.newRubric("Shared", true).RubricID).with(rubric.Draft{Name: "Renamed", Definition: blankRubric()})
	})
	expect("GET /rubrics/{id}/versions", author, onRubric)
	expect("GET /rubrics/{id}/columns", teachers, func(w *world) call {
		setup := w.newRubric("Shared", true)
		w.rubricColumn(w.firstTerm(), setup)
		return on(setup.RubricID)
	})
	expect("GET /rubric-templates", teachers, plain)
	expect("POST /rubric-drafts/trial", teachers, func(*world) call {
		return on().with(rubric.Trial{Definition: blankRubric(), Marks: rubric.Marks{"c1": 5}})
	})
	expect("POST /rubric-drafts/checks", teachers, onDraft)
	expect("POST /rubric-drafts/repair", teachers, onDraft)
	expect("POST /rubric-drafts/rewrite", teachers, onDraft)

	expect("GET /rubric-terms", teachers, plain)
	expect("GET /terms/{id}/rubric-feeds", classReaders, func(w *world) call { return on(w.firstTerm()) })
	expect("POST /terms/{id}/rubric-lesson", classReaders, func(w *world) call {
		return on(w.firstTerm()).with(Map{"input_ids": []int64{}, "grade_id": 0, "learning": Map{"bands": []Map{}}})
	}).status = http.StatusUnprocessableEntity
	expect("GET /rubric-lessons/{id}", author, func(w *world) call {
		study := Map{"input_ids": onTypedColumn(w).ids[1:], "grade_id": 0, "learning": Map{"bands": []Map{}}}
		id := apitest.Call[jobs.Job](w.Teacher, "POST /terms/%d/rubric-lesson", study, w.firstTerm()).ID
		require.NoError(w.t, w.School.DB.Write(w.t.Context(), func(tx *gorm.DB) error { return tx.Model(&jobs.Job{ID: id}).Update("state", jobs.Done).Error }))
		return on(id)
	})
	expect("POST /terms/{id}/rubric-columns", owners, func(w *world) call {
		return on(w.firstTerm()).with(grading.NewColumn{Name: w.unique("Essay "), Setup: w.newRubric("Shared", true)})
	})
	onColumn := func(body func(grading.Setup) any) func(*world) call {
		return func(w *world) call {
			setup := w.newRubric(private, false)
			return on(w.rubricColumn(w.firstTerm(), setup)).with(body(setup))
		}
	}
	expect("GET /rubric-columns/{id}", classReaders, onColumn(func(grading.Setup) any { return nil }))
	expect("POST /rubric-columns/{id}/preview", owners, onColumn(func(setup grading.Setup) any { return setup }))
	expect("PUT /rubric-columns/{id}", owners, onColumn(func(setup grading.Setup) any { return Map{"setup": setup} }))
	expect("PUT /rubric-columns/{id}/picks/{user_id}", owners, func(w *world) call {
		return on(w.rubricColumn(w.firstTerm(), w.newRubric(private, false)), w.ids[student]).with(Map{"c1": Map{"word": "good"}})
	})
}
