package api_test

import (
	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/testkit/apitest"
)

func init() {
	expect("GET /time-zone", signedIn, plain)
	expect("POST /form-proposal", owners, func(w *world) call {
		return on().with(blueprint.Target{BankID: w.Bank.ID, NodeIDs: []int64{w.Tree[0].ID}, Count: 3})
	})
	expect("POST /attempts/{id}/heartbeat", []persona{student}, onAttempt)
	expect("GET /assignments/{id}/monitor", classReaders, onAssignment)
	expect("PUT /assignments/{id}/schedule", owners, func(w *world) call { return onAssignment(w).with(Map{}) })
	expect("PUT /assignments/{id}/release", owners, func(w *world) call { return onAssignment(w).with(Map{"scores": true, "keys": false}) })
	expect("PUT /assignments/{id}/arrangements/{user_id}", owners, func(w *world) call {
		return on(w.assignment.ID, w.Students[0].ID).with(Map{"extra_percent": 25})
	})
	expect("POST /assignments/{id}/interventions", owners, func(w *world) call { return onAssignment(w).with(Map{"action": "resume"}) })
	expect("POST /attempts/{id}/late-answers", owners, func(w *world) call {
		assignment := w.Assign(w.TestDraft(blueprint.Diagnostic))
		state := w.Students[0].Start(assignment.ID)
		w.Teacher.Must("POST /assignments/%d/interventions", Map{"action": "submit"}, assignment.ID)
		w.Students[0].Must("POST /attempts/%d/answers", apitest.Submission(state, true), state.AttemptID)
		return on(state.AttemptID).with(Map{"position": 0, "sequence": 1, "accept": true})
	})
}
