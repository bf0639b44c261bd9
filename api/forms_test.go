package api_test

import (
	"math/rand/v2"
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/insight"
	"github.com/ogive/ogive/testkit/apitest"
)

func TestOverlappingDrawsAlwaysFillTheForm(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Exam", 0)
	halves := l.Tree.Concepts()[2].ID
	draft := examDraft(l, blueprint.ExamSettings{}, blueprint.Entry{NodeID: l.Tree[0].ID, Count: 9}, blueprint.Entry{NodeID: halves, Count: 6, Points: 2})
	pool, err := blueprint.Assemble(l.School.DB.Read(t.Context()), draft)
	require.NoError(t, err)
	for seed := range uint64(50) {
		seen := map[int64]bool{}
		for position, it := range pool.DrawForm(rand.New(rand.NewPCG(seed, 0))) {
			seen[it.ItemID] = true
			assert.Equal(t, position >= 12, it.Links[0].ConceptID == halves)
		}
		assert.Len(t, seen, 18)
	}
	draft.Settings.Form.Sections[0].Entries[3].Count++
	assert.Contains(t, l.Teacher.Refused(http.StatusUnprocessableEntity, "POST /tests", draft).Detail, "too few items")
	foreign := examDraft(l, blueprint.ExamSettings{}, blueprint.Entry{ItemID: l.School.Lesson("Other", 0).Items[0].ID})
	l.Teacher.Refused(http.StatusUnprocessableEntity, "POST /test-check", foreign)
}

func TestAssemblyFollowsTheWeightsAndTheDifficulty(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Exam", 0)
	draft := apitest.ChoiceItem("A hard half", l.Tree.Concepts()[2].ID)
	draft.Parameters.B = new(2.0)
	hard, concepts := l.Write(draft).ID, map[int64]int{}
	for i, it := range l.Items {
		concepts[it.ID] = i / 6
	}
	concepts[hard] = 2
	target := blueprint.Target{BankID: l.Bank.ID, NodeIDs: []int64{l.Tree[0].ID}, Count: 8, Difficulty: 2}
	chosen, counts := apitest.Call[[]int64](l.Teacher, "POST /form-proposal", target), make([]int, 3)
	for _, id := range chosen {
		counts[concepts[id]]++
	}
	assert.Equal(t, []int{3, 3, 2}, counts)
	assert.Contains(t, chosen, hard)
	target.Difficulty = -1
	assert.NotContains(t, apitest.Call[[]int64](l.Teacher, "POST /form-proposal", target), hard)
}

func TestTheChosenAttemptCounts(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Exam", 1)
	draft, ada := examDraft(l, blueprint.ExamSettings{Attempts: 3}), l.Students[0]
	draft.Settings.Retakes = true
	assignment := l.Assign(draft)
	for _, position := range []int{0, 2, 1} {
		state := ada.Start(assignment.ID)
		save(ada, state, position, 1, choose(state, position, "right"))
		handIn(ada, state)
	}
	ada.Refused(http.StatusConflict, "POST /assignments/%d/attempts", nil, assignment.ID)
	for counts, earned := range map[blueprint.Counting]float64{blueprint.First: 1, blueprint.Best: 3, blueprint.Latest: 2} {
		draft.Settings.Exam.Counts = counts
		l.Teacher.Must("PUT /tests/%d", draft, assignment.TestID)
		assert.InDelta(t, earned, apitest.Get[insight.ClassResult](l.Teacher, "/assignments/%d/result", assignment.ID).Students[0].Profile.Points.Earned, 0, counts)
	}
}

func TestAnAnswerThatRacesTheHandingInCountsOrIsLate(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Exam", 6)
	assignment := l.Assign(examDraft(l, blueprint.ExamSettings{}))
	for _, student := range l.Students {
		state, receipts := student.Start(assignment.ID), make([]delivery.Receipt, 3)
		var all sync.WaitGroup
		for position := range receipts {
			all.Go(func() { receipts[position] = save(student, state, position, 1, choose(state, position, "right")) })
		}
		all.Go(func() { handIn(student, state) })
		all.Wait()
		earned := 0.0
		for position, receipt := range receipts {
			if !receipt.Late {
				earned += state.Form[position].Points
			}
		}
		assert.InDelta(t, earned, pointsOf(student, state).Earned, 0)
	}
}
