package api_test

import (
	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/testkit/apitest"
)

func onClass(w *world) call { return on(w.Class.ID) }

func onAssignment(w *world) call { return on(w.assignment.ID) }

func onAttempt(w *world) call { return on(w.finished.AttemptID) }

func init() {
	expect("GET /classes", teachers, plain)
	expect("POST /classes", teachers, func(*world) call { return on().with(Map{"name": "New"}) })
	expect("GET /classes/{id}", classReaders, onClass)
	expect("PUT /classes/{id}", owners, func(w *world) call { return onClass(w).with(Map{"name": w.Class.Name}) })
	expect("PUT /classes/{id}/teachers/{user_id}", owners, func(w *world) call { return on(w.Class.ID, w.ids[admin]) })
	expect("DELETE /classes/{id}/teachers/{user_id}", owners, func(w *world) call {
		w.Teacher.Must("PUT /classes/%d/teachers/%d", nil, w.Class.ID, w.ids[admin])
		return on(w.Class.ID, w.ids[admin])
	})
	expect("GET /classes/{id}/students", classReaders, onClass)
	expect("POST /classes/{id}/list-preview", owners, func(w *world) call { return onClass(w).with(Map{"list": "Ada"}) })
	expect("POST /classes/{id}/students", owners, func(w *world) call { return onClass(w).with(Map{"students": []Map{{"name": "Ada"}}}) })
	expect("PATCH /classes/{id}/students/{user_id}", owners, func(w *world) call { return on(w.Class.ID, w.Students[1].ID).with(Map{"rejoin": true}) })
	expect("POST /classes/{id}/departures", owners, func(w *world) call {
		return onClass(w).with(Map{"student_ids": []int64{w.Enrol(w.unique("Leaver")).ID}})
	})
	expect("POST /classes/{id}/cards", owners, func(w *world) call { return onClass(w).with(Map{"student_ids": []int64{w.Students[1].ID}}) })

	expect("POST /tests/{id}/assignments", owners, func(w *world) call { return onTest(w).with(Map{"audiences": []Map{{"class_id": w.Class.ID}}}) })
	expect("GET /assignments", teachers, plain)
	expect("PATCH /assignments/{id}", owners, func(w *world) call { return onAssignment(w).with(Map{"closed": false}) })
	expect("GET /assignments/{id}/result", classReaders, onAssignment)

	justStudent := []persona{student}
	assigned := func(w *world, kind blueprint.Kind) int64 { return w.Assign(w.TestDraft(kind)).ID }
	expect("GET /tasks", []persona{admin, student, otherStudent}, plain)
	expect("POST /assignments/{id}/attempts", justStudent, func(w *world) call { return on(assigned(w, blueprint.Diagnostic)) })
	expect("GET /attempts/{id}", justStudent, onAttempt)
	expect("POST /attempts/{id}/answers", justStudent, func(w *world) call {
		state := w.Students[0].Start(assigned(w, blueprint.Diagnostic))
		return on(state.AttemptID).with(apitest.Submission(state, true))
	})
	expect("POST /attempts/{id}/stop", justStudent, func(w *world) call { return on(w.Students[0].Start(assigned(w, blueprint.Practice)).AttemptID) })
	expect("GET /attempts/{id}/result", []persona{admin, teacher, head, student}, onAttempt)
	expect("GET /attempts/{id}/steps", classReaders, onAttempt)
}
