package api_test

import (
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/insight"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/engine/bayesnet"
	"github.com/ogive/ogive/testkit/apitest"
)

const sendAnswer = "POST /attempts/%d/answers"

func TestTheTeacherSeesWhoKnowsWhat(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 3)
	assignment := l.Assign(l.TestDraft(blueprint.Diagnostic))
	done := l.Students[0].Take(assignment.ID, "sums")
	l.Students[1].Start(assignment.ID)

	result := apitest.Get[insight.ClassResult](l.Teacher, "/assignments/%d/result", assignment.ID)
	assert.Equal(t, []int{3, 2, 1}, []int{result.Assignment.Students, result.Assignment.Started, result.Assignment.Finished})
	nodes := result.Students[0].Profile.Nodes
	small, large, halves := nodes[2], nodes[3], nodes[5]
	assert.Equal(t, []bayesnet.Status{bayesnet.Known, bayesnet.Known, bayesnet.Unknown}, []bayesnet.Status{small.Status, large.Status, halves.Status})
	assert.InDelta(t, 0.75*(*small.Mastery+*large.Mastery)/2+0.25**halves.Mastery, *nodes[0].Mastery, 1e-12)
	assert.Equal(t, insight.Developing, result.Students[0].Profile.Overall.Band)
	for _, silent := range result.Students[1:] {
		assert.Equal(t, insight.Standing{}, silent.Profile.Overall, "no answers is no mastery, not 50%")
	}
	assert.Equal(t, insight.ConceptResult{ConceptID: l.Tree[5].ID, Mastery: halves.Mastery, Unknown: 1, Unasked: 2}, result.Concepts[0])

	own := apitest.Get[insight.AttemptResult](l.Students[0], "/attempts/%d/result", done.AttemptID)
	assert.Equal(t, result.Students[0].Profile, own.Profile)
	assert.Equal(t, []int64{l.Tree[5].ID}, own.ToPractise)
	steps := apitest.Get[[]delivery.Step](l.Teacher, "/attempts/%d/steps", done.AttemptID)
	require.Len(t, steps, done.Position)
	assert.InDelta(t, *halves.Mastery, steps[len(steps)-1].After.Concepts[2].Known, 1e-12, "the replay ends where the attempt did")
	l.Students[1].Refused(http.StatusNotFound, "GET /attempts/%d/result", nil, done.AttemptID)
	l.Students[0].Refused(http.StatusConflict, "POST /assignments/%d/attempts", nil, assignment.ID)
}

func TestADiagnosisTellsTheStudentNothingUntilItEnds(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 2)
	assignment := l.Assign(l.TestDraft(blueprint.Diagnostic))
	right := l.Students[0].Answer(l.Students[0].Start(assignment.ID), true)
	wrong := l.Students[1].Answer(l.Students[1].Start(assignment.ID), false)
	assert.Nil(t, right.Verdict)
	assert.InDelta(t, right.Next.Progress, wrong.Next.Progress, 0)
	l.Students[0].Refused(http.StatusConflict, "GET /attempts/%d/result", nil, right.Next.AttemptID)
	l.Students[0].Refused(http.StatusConflict, "POST /attempts/%d/stop", nil, right.Next.AttemptID)
}

func TestAnAttemptResumesAnywhereAndARetryIsHarmless(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l := s.Lesson("Oak", 1)
	assignment := l.Assign(l.TestDraft(blueprint.Diagnostic))
	tabs := []*apitest.Client{l.Students[0], l.Students[0].At(s.AnotherNode()), l.Students[0], l.Students[0]}
	states, receipts := make([]delivery.State, len(tabs)), make([]delivery.Receipt, len(tabs))
	together := func(do func(int)) {
		var running sync.WaitGroup
		for i := range tabs {
			running.Go(func() { do(i) })
		}
		running.Wait()
	}
	together(func(i int) { states[i] = tabs[i].Start(assignment.ID) })
	together(func(i int) { receipts[i] = tabs[i].Answer(states[i], true) })
	for i := range tabs {
		assert.Equal(t, states[0], states[i])
		assert.Equal(t, delivery.Receipt{Next: receipts[0].Next}, receipts[i])
	}
	assert.True(t, tabs[1].Answer(states[0], false).Superseded)
	steps := apitest.Get[[]delivery.Step](l.Teacher, "/attempts/%d/steps", states[0].AttemptID)
	require.Len(t, steps, 1)
	assert.InDelta(t, 1, steps[0].Verdict.Score, 0)
	assert.Equal(t, *states[0].Prompt, steps[0].Prompt)
}

func TestAnAnswerThatDoesNotFitIsNotStored(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 1)
	ada := l.Students[0]
	state := ada.Start(l.Assign(l.TestDraft(blueprint.Diagnostic)).ID)
	for _, choices := range [][]int{nil, {4}, {-1}, {0, 1, 2, 3}} {
		ada.Refused(http.StatusUnprocessableEntity, sendAnswer, delivery.Submission{Answer: item.Answer{Choices: choices}}, state.AttemptID)
	}
	ada.Refused(http.StatusConflict, sendAnswer, delivery.Submission{Position: 1, Answer: item.Answer{Skipped: true}}, state.AttemptID)
	assert.Equal(t, state, apitest.Get[delivery.State](ada, "/attempts/%d", state.AttemptID))
}

func TestEditsReachOnlyAttemptsThatHaveNotBegun(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 3)
	assignment := l.Assign(l.TestDraft(blueprint.Diagnostic))
	early := l.Students[0].Start(assignment.ID)
	for _, it := range l.Items {
		l.Teacher.Must("PUT /banks/%d/items/%d", editOf(it, "Edited"), l.Bank.ID, it.ID)
	}
	assert.Contains(t, l.Students[0].Answer(early, true).Next.Prompt.Stem, "Oak")
	assert.Equal(t, "Edited", l.Students[1].Start(assignment.ID).Prompt.Stem)

	before := apitest.Get[insight.AttemptResult](l.Teacher, "/attempts/%d/result", early.AttemptID)
	l.Teacher.Must(changeNode, Map{"archived": true}, l.Bank.ID, l.Tree[0].ID)
	assert.Equal(t, before, apitest.Get[insight.AttemptResult](l.Teacher, "/attempts/%d/result", early.AttemptID))
	assert.NotNil(t, l.Students[2].Start(assignment.ID).Prompt, "an emptied bank is not the student's problem")
}

func TestCapsAudiencesAndClosing(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 2)
	draft := l.TestDraft(blueprint.Diagnostic)
	draft.Settings.MaxLength, draft.Settings.Retakes = 2, true
	test := apitest.Call[blueprint.Test](l.Teacher, "POST /tests", draft)
	assign := "POST /tests/%d/assignments"
	l.Teacher.Refused(http.StatusUnprocessableEntity, assign, Map{"audiences": []Map{{"class_id": l.Class.ID, "student_ids": []int64{}}}}, test.ID)
	id := apitest.Call[[]delivery.Assignment](l.Teacher, assign, Map{"audiences": []Map{{"class_id": l.Class.ID, "student_ids": []int64{l.Students[0].ID}}}}, test.ID)[0].ID
	l.Students[1].Refused(http.StatusNotFound, "POST /assignments/%d/attempts", nil, id)
	assert.Equal(t, 2, l.Students[0].Take(id).Position)

	again := l.Students[0].Start(id)
	l.Teacher.Must("PATCH /assignments/%d", Map{"closed": true}, id)
	assert.True(t, l.Students[0].Answer(again, true).Late)
	assert.Nil(t, apitest.Get[delivery.State](l.Students[0], "/attempts/%d", again.AttemptID).Prompt)
	l.Teacher.Must("PATCH /assignments/%d", Map{"closed": false}, id)
	assert.Equal(t, again, l.Students[0].Start(id))
}

func TestPracticeStartsFromEarlierResultsAndRunsToMastery(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 1)
	ada := l.Students[0]
	ada.Take(l.Assign(l.TestDraft(blueprint.Diagnostic)).ID, "sums")
	state := ada.Start(l.Assign(l.TestDraft(blueprint.Practice)).ID)
	for range 9 {
		require.Contains(t, state.Prompt.Stem, "Halves", "six items, so some repeat")
		receipt := ada.Answer(state, false)
		assert.Equal(t, apitest.Submission(state, true).Answer.Choices, receipt.Verdict.Key.Choices)
		assert.Equal(t, apitest.Secret, receipt.Verdict.Feedback)
		state = receipt.Next
	}
	for !state.Finished {
		require.Less(t, state.Position, 25)
		state = ada.Answer(state, true).Next
	}
	assert.Empty(t, apitest.Get[insight.AttemptResult](ada, "/attempts/%d/result", state.AttemptID).ToPractise)
}
