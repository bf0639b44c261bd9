package api_test

import (
	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/knowledge"
	"github.com/ogive/ogive/testkit/apitest"
)

func init() {
	expect("GET /banks/{id}/knowledge", bankReaders, onBank)
	expect("POST /banks/{id}/knowledge", owners, func(w *world) call {
		for _, owner := range []*apitest.Client{w.Teacher, w.School.Admin} {
			if id := apitest.Get[knowledge.Training](owner, "/banks/%d/knowledge", w.Bank.ID).JobID; id != 0 {
				owner.Must("POST /jobs/%d/cancel", nil, id)
			}
		}
		return onBank(w)
	})
	expect("GET /banks/{id}/structure", bankReaders, onBank)
	expect("PUT /banks/{id}/prerequisites", owners, func(w *world) call {
		concepts := w.Tree.Concepts()
		return onBank(w).with(Map{"before_id": concepts[0].ID, "after_id": concepts[1].ID, "accepted": true})
	})
	expect("POST /banks/{id}/declined-retags", owners, func(w *world) call {
		return onBank(w).with(knowledge.DeclinedRetag{ItemID: w.Items[0].ID, ConceptID: w.Tree.Concepts()[1].ID})
	})
	expect("GET /recommended-practice", []persona{admin, student, otherStudent}, plain)
	expect("POST /banks/{id}/recommended-practice", []persona{student}, func(w *world) call {
		w.Assign(w.TestDraft(blueprint.Practice))
		return onBank(w)
	})
	expect("GET /classes/{id}/knowledge", classReaders, func(w *world) call { return on(w.Class.ID) })
	expect("GET /classes/{id}/knowledge/{bank_id}", classReaders, func(w *world) call { return on(w.Class.ID, w.Bank.ID) })
	expect("GET /classes/{id}/knowledge/{bank_id}/students/{student_id}", classReaders, func(w *world) call { return on(w.Class.ID, w.Bank.ID, w.ids[student]) })
}
