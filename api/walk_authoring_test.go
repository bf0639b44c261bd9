package api_test

import (
	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/testkit/apitest"
)

func onBank(w *world) call { return on(w.Bank.ID) }

func onItem(w *world) call { return on(w.Bank.ID, w.Items[0].ID) }

func onTest(w *world) call { return on(w.assignment.TestID) }

func init() {
	expect("GET /banks", staff, plain)
	expect("POST /banks", teachers, func(*world) call { return on().with(Map{"name": "New"}) })
	expect("GET /banks/{id}", bankReaders, onBank)
	expect("PUT /banks/{id}", owners, func(w *world) call { return onBank(w).with(Map{"name": w.Bank.Name}) })
	expect("GET /banks/{id}/shares", bankReaders, onBank)
	expect("PUT /banks/{id}/shares/{user_id}", owners, func(w *world) call { return on(w.Bank.ID, w.ids[reviewer]).with(Map{"access": "view"}) })
	expect("DELETE /banks/{id}/shares/{user_id}", owners, func(w *world) call {
		w.Teacher.Must("PUT /banks/%d/shares/%d", Map{"access": "view"}, w.Bank.ID, w.ids[admin])
		return on(w.Bank.ID, w.ids[admin])
	})

	expect("GET /banks/{id}/nodes", bankReaders, onBank)
	expect("GET /banks/{id}/archived-nodes", bankReaders, onBank)
	expect("POST /banks/{id}/nodes", owners, func(w *world) call { return onBank(w).with(Map{"name": w.unique("Unit")}) })
	expect("POST /banks/{id}/outline", owners, func(w *world) call { return onBank(w).with(Map{"outline": "Another unit"}) })
	expect("PATCH /banks/{id}/nodes/{node_id}", owners, func(w *world) call { return on(w.Bank.ID, w.Tree[0].ID).with(Map{"weight": 2}) })

	expect("GET /banks/{id}/items", bankReaders, onBank)
	expect("POST /banks/{id}/items", owners, func(w *world) call { return onBank(w).with(apitest.ChoiceItem("New", w.Tree.Concepts()[0].ID)) })
	expect("GET /banks/{id}/items/{item_id}", bankReaders, onItem)
	expect("PUT /banks/{id}/items/{item_id}", owners, func(w *world) call { return onItem(w).with(editOf(w.Items[0], "Edited")) })
	expect("GET /banks/{id}/items/{item_id}/versions", bankReaders, onItem)
	expect("POST /item-preview", staff, func(*world) call { return on().with(Map{"content": apitest.ChoiceItem("Draft").Content}) })

	draft := func(w *world) blueprint.Draft { return w.TestDraft(blueprint.Diagnostic) }
	expect("GET /tests", teachers, plain)
	expect("POST /tests", owners, func(w *world) call { return on().with(draft(w)) })
	expect("POST /test-check", owners, func(w *world) call { return on().with(draft(w)) })
	expect("GET /tests/{id}", owners, onTest)
	expect("PUT /tests/{id}", owners, func(w *world) call { return onTest(w).with(draft(w)) })
	expect("PATCH /tests/{id}", owners, func(w *world) call { return onTest(w).with(Map{"archived": false}) })
}
