package api_test

import (
	"github.com/ogive/ogive/authoring/corpus"
	"github.com/ogive/ogive/authoring/exercise"
	"github.com/ogive/ogive/testkit/apitest"
)

func init() {
	upload, plan := filesOf("texts.txt", "The train leaves at noon."), exercise.Plan{Text: "The train leaves at noon.", Gaps: []int{3}}
	sending := func(body any) func(*world) call { return func(w *world) call { return plain(w).with(body) } }
	ownCorpus := func(w *world) int64 { return importCorpus(w.Teacher, filesOf(private+".txt", private+" words.")).ID }
	onCorpus := func(w *world) call { return on(ownCorpus(w)) }
	ownExercise := func(w *world) exercise.Exercise {
		return makeExercise(w.Teacher, exercise.Plan{Name: private, Text: plan.Text, Gaps: plan.Gaps})
	}
	expect("GET /corpora", teachers, func(w *world) call { ownCorpus(w); return plain(w) })
	expect("POST /corpus-preview", teachers, sending(upload))
	expect("POST /corpora", teachers, sending(upload))
	expect("GET /corpora/{id}", owners, onCorpus)
	expect("GET /corpora/{id}/sentences", owners, onCorpus)
	expect("PUT /corpora/{id}", owners, func(w *world) call { return onCorpus(w).with(corpus.Settings{Name: private}) })
	expect("DELETE /corpora/{id}", owners, func(w *world) call {
		id := ownCorpus(w)
		w.Teacher.Must("PUT /corpora/%d", corpus.Settings{Name: private, Archived: true}, id)
		return on(id)
	})

	expect("POST /text-extraction", teachers, sending(upload))
	expect("POST /exercise-outline", teachers, sending(plan))
	expect("POST /exercises", teachers, sending(plan))
	expect("GET /exercises", teachers, func(w *world) call { ownExercise(w); return plain(w) })
	expect("GET /exercises/{id}", owners, func(w *world) call { return on(ownExercise(w).ID) })
	expect("PUT /exercises/{id}", owners, func(w *world) call { return on(ownExercise(w).ID).with(exercise.Change{Name: private}) })
	expect("PUT /exercises/{id}/drafts/{position}", owners, func(w *world) call {
		e := ownExercise(w)
		return on(e.ID, 0).with(exercise.Verdict{State: exercise.Accepted, Review: e.Drafts[0].Review})
	})
	expect("POST /exercises/{id}/items", owners, func(w *world) call {
		e := ownExercise(w)
		acceptAll(w.Teacher, e)
		return on(e.ID).with(exercise.Destination{BankID: w.Bank.ID, Concepts: []exercise.Mapping{{Class: "prepositions", ConceptID: w.Items[0].Links[0].ConceptID}}})
	})
	expect("GET /banks/{id}/items/{item_id}/sources", bankReaders, func(w *world) call { return on(w.Bank.ID, w.Items[0].ID) })

	expect("GET /suggester", teachers, plain)
	expect("POST /suggester/learning", teachers, plain)
	expect("POST /suggester/distractors", teachers, sending(Map{"content": apitest.ChoiceItem("Turn ___ here.").Content}))
}
