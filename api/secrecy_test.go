package api_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/insight"
	"github.com/ogive/ogive/testkit/apitest"
)

func TestKeysWaitForEveryAssignedStudent(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Exam", 2)
	assignment, ada, ben := l.Assign(examDraft(l, blueprint.ExamSettings{})), l.Students[0], l.Students[1]
	state := handIn(ada, ada.Start(assignment.ID))
	hidden := func() { ada.Refused(http.StatusForbidden, "GET /attempts/%d/steps", nil, state.AttemptID) }
	hidden()
	l.Teacher.Must("PUT /assignments/%d/schedule", delivery.Window{ClosesAt: new(time.Now().Add(time.Minute))}, assignment.ID)
	l.Teacher.Must("PUT /assignments/%d/arrangements/%d", Map{"opens_at": time.Now().Add(10 * time.Minute)}, assignment.ID, ben.ID)
	l.School.Advance(15 * time.Minute)
	hidden()
	last := ben.Start(assignment.ID)
	hidden()
	handIn(ben, last)
	assert.Contains(t, ada.Must("GET /attempts/%d/steps", nil, state.AttemptID).Body, apitest.Secret)
	ben.Refused(http.StatusNotFound, "GET /attempts/%d/steps", nil, state.AttemptID)
}

func TestScoresWaitForTheTeacher(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Exam", 1)
	practice, ada := l.Assign(l.TestDraft(blueprint.Practice)), l.Students[0]
	assignment := l.Assign(examDraft(l, blueprint.ExamSettings{Scores: blueprint.ByHand, Keys: blueprint.AtOnce}))
	state := ada.Start(assignment.ID)
	save(ada, state, 0, 1, choose(state, 0, "right"))
	assert.False(t, handIn(ada, state).ResultReady || taskOf(ada).ResultReady)
	for _, part := range []string{"result", "steps", "marking"} {
		ada.Refused(http.StatusConflict, "GET /attempts/%d/%s", nil, state.AttemptID, part)
	}
	assert.Nil(t, apitest.Get[insight.AttemptResult](ada, "/attempts/%d/result", ada.Start(practice.ID).AttemptID).Profile.Overall.Mastery)
	l.Teacher.Must("PUT /assignments/%d/release", delivery.Released{Scores: true}, assignment.ID)
	assert.True(t, handIn(ada, state).ResultReady)
	assert.Len(t, apitest.Get[[]delivery.Step](ada, "/attempts/%d/steps", state.AttemptID), 3)
}

func TestPracticeDoesNotGiveAnExamAway(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Exam", 1)
	draft, ada := l.TestDraft(blueprint.Practice), l.Students[0]
	draft.Settings = blueprint.Settings{NodeIDs: []int64{l.Tree.Concepts()[0].ID}}
	practice := l.Assign(draft)
	state := ada.Start(practice.ID)
	// asked lists what the practice, which has begun already, goes on to ask.
	asked := func() (numbers []int) {
		for range 24 {
			state = ada.Answer(state, false).Next
			numbers = append(numbers, slices.IndexFunc(l.Items, func(it items.Item) bool { return it.Content.Stem == state.Prompt.Stem }))
		}
		return slices.Compact(slices.Sorted(slices.Values(numbers)))
	}
	exam := l.Assign(examDraft(l, blueprint.ExamSettings{}))
	l.Teacher.Must("POST /banks/%d/item-changes", items.Bulk{Action: "exam_only", Items: []items.Ref{{ItemID: l.Items[3].ID, Version: 1}}}, l.Bank.ID)
	require.NoError(t, l.School.Delivery.FreeItems(t.Context()))
	assert.Equal(t, []int{4, 5}, asked())
	handIn(ada, ada.Start(exam.ID))
	require.NoError(t, l.School.Delivery.FreeItems(t.Context()))
	assert.Equal(t, []int{0, 1, 2}, asked(), "the least repeated come first")

	reserving := l.TestDraft(blueprint.Ability)
	reserving.Settings.Exam.Reserve = blueprint.ReserveExamOnly
	assert.Equal(t, 1, apitest.Call[blueprint.Readiness](l.Teacher, "POST /test-check", reserving).Items)
	assert.Equal(t, 17, apitest.Call[blueprint.Readiness](l.Teacher, "POST /test-check", l.TestDraft(blueprint.Diagnostic)).Items)
	reserving.Settings.Exam.Reserve = blueprint.ReserveAll
	l.Assign(reserving)
	assert.True(t, ada.Answer(state, false).Next.Finished, "nothing is left to practise")
	ada.Refused(http.StatusConflict, "POST /assignments/%d/attempts", nil, practice.ID)
}
