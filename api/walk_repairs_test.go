package api_test

import (
	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/paper"
)

func init() {
	onAsked := func(w *world) call { return on(w.assignment.ID, w.Items[0].ID) }
	expect("GET /assignments/{id}/items", classReaders, onAssignment)
	expect("GET /assignments/{id}/items/{item_id}", classReaders, onAsked)
	expect("POST /assignments/{id}/items/{item_id}/repair-preview", owners, func(w *world) call { return onAsked(w).with(Map{"remedy": "drop"}) })
	expect("POST /assignments/{id}/items/{item_id}/repairs", owners, func(w *world) call { return onAsked(w).with(Map{"remedy": "rekey"}) })

	const results = "Student,Form,1\nPrivate student B,A,A"
	onPrinted := func(w *world) call {
		if w.printedID == 0 {
			w.printedID, _ = onPaper(w.Lesson, blueprint.Entry{NodeID: w.Tree[0].ID})
		}
		return on(w.printedID)
	}
	withSheet := func(w *world) call {
		return onPrinted(w).with(paper.Upload{File: []byte(results)})
	}
	expect("GET /assignments/{id}/paper", owners, onPrinted)
	expect("POST /assignments/{id}/paper/forms", owners, func(w *world) call { return onPrinted(w).with(Map{"count": 1}) })
	expect("POST /assignments/{id}/paper/results-preview", owners, withSheet)
	expect("POST /assignments/{id}/paper/results", owners, withSheet)
	expect("DELETE /assignments/{id}/paper/results/{attempt_id}", owners, func(w *world) call {
		onPrinted(w)
		entered(w.Lesson, w.printedID, false, results)
		return on(w.printedID, paperOf(w.Lesson, w.printedID).Entered[0].AttemptID)
	})
}
