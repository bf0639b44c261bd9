package api_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/analysis"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/insight"
	"github.com/ogive/ogive/classroom/simulation"
	"github.com/ogive/ogive/engine/cat"
	"github.com/ogive/ogive/platform/jobs"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/jobtest"
)

func abilityDraft(l *apitest.Lesson, length int, settings blueprint.AbilitySettings) blueprint.Draft {
	draft := l.TestDraft(blueprint.Ability)
	draft.Settings.MaxLength, draft.Settings.Ability, draft.Settings.Retakes = length, settings, true
	return draft
}

func askedIn(l *apitest.Lesson, attempt delivery.State) (ids []int64) {
	for _, step := range apitest.Get[[]delivery.Step](l.Teacher, "/attempts/%d/steps", attempt.AttemptID) {
		ids = append(ids, step.ItemID)
	}
	return ids
}

func abilityIn(c *apitest.Client, attempt delivery.State) delivery.Ability {
	return *apitest.Get[insight.AttemptResult](c, "/attempts/%d/result", attempt.AttemptID).Profile.Ability
}

func TestAnAbilityTestGivesAScoreWithItsMarginAndLevel(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Maths", 2)
	assignment := l.Assign(abilityDraft(l, 16, blueprint.AbilitySettings{
		MinLength: 4, PassScore: 500, Confidence: 0.95, Levels: []blueprint.Level{{Name: "Flying", From: 520}, {Name: "Starting", From: 400}},
	}))
	under := l.Students[0].Answer(l.Students[0].Start(assignment.ID), true)
	assert.Nil(t, under.Verdict)
	l.Students[0].Refused(http.StatusConflict, "GET /attempts/%d/result", nil, under.Next.AttemptID)

	strong, weak := abilityIn(l.Students[0], l.Students[0].Take(assignment.ID, "Maths")), abilityIn(l.Students[1], l.Students[1].Take(assignment.ID))
	assert.Equal(t, []any{"Flying", cat.Confident, "Starting", cat.Confident}, []any{strong.Level, strong.Ended, weak.Level, weak.Ended})
	assert.True(t, *strong.Passing >= 0.95 && *weak.Passing <= 0.05)
	assert.InDelta(t, 196*strong.SE, strong.Margin, 0.5)
	assert.Greater(t, strong.Expected, weak.Expected+0.3)

	class := apitest.Get[insight.ClassResult](l.Teacher, "/assignments/%d/result", assignment.ID)
	assert.Equal(t, strong, *class.Students[0].Profile.Ability)
	described := apitest.Get[analysis.Analysis](l.Teacher, "/tests/%d/analysis", assignment.TestID)
	assert.InDelta(t, float64(strong.Score+weak.Score)/2, described.Classes[0].Mean, 1)
	assert.Nil(t, described.Items[0].Mean, "the share of right answers says little in an adaptive test")
}

func TestAnAbilityTestKeepsToItsRules(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Maths", 10)
	pilot, enemies := l.Items[0].ID, []int64{l.Items[1].ID, l.Items[2].ID, l.Items[3].ID}
	// A steep item would go to everyone.
	for range 2 {
		steep := apitest.ChoiceItem("Maths steep", l.Tree.Concepts()[0].ID)
		steep.Parameters.A = new(3.0)
		l.Write(steep)
	}
	assignment := l.Assign(abilityDraft(l, 4, blueprint.AbilitySettings{MaxExposure: 0.4, PilotIDs: []int64{pilot}, Enemies: [][]int64{enemies}}))
	halves := func(id int64) bool { return id >= l.Items[12].ID && id <= l.Items[17].ID }
	count := func(ids []int64, test func(int64) bool) int {
		return len(ids) - len(slices.DeleteFunc(slices.Clone(ids), test))
	}
	shown := map[int64]int{}
	var first []int64
	for i, student := range l.Students {
		asked := askedIn(l, student.Take(assignment.ID, "sums"))
		require.Len(t, asked, 5)
		require.Contains(t, asked, pilot)
		require.LessOrEqual(t, count(asked, func(id int64) bool { return slices.Contains(enemies, id) }), 1)
		if i == 0 {
			first = asked
			require.Equal(t, 1, count(asked, halves), "a topic of weight 1 in 4")
		}
		for _, id := range asked {
			shown[id]++
		}
	}
	for id, students := range shown {
		assert.True(t, id == pilot || students <= 4, "item %d went to %d of 10", id, students)
	}
	again := askedIn(l, l.Students[0].Take(assignment.ID))
	assert.Zero(t, count(again, func(id int64) bool { return id != pilot && slices.Contains(first, id) }))
}

func TestBadAbilitySettingsAreRefusedByName(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Maths", 0)
	var all []int64
	for _, it := range l.Items {
		all = append(all, it.ID)
	}
	for field, settings := range map[string]blueprint.AbilitySettings{
		"settings.ability.levels":       {Levels: []blueprint.Level{{Name: "One", From: 400}, {Name: "Two", From: 400}}},
		"settings.ability.max_exposure": {MaxExposure: 25},
		"settings.ability.confidence":   {PassScore: 500, Confidence: 95},
		"settings.node_ids":             {PilotIDs: all},
	} {
		assert.Equal(t, field, l.Teacher.Refused(http.StatusUnprocessableEntity, "POST /tests", abilityDraft(l, 10, settings)).Field)
	}
}

func TestATrialSaysWhereTheBankNeedsItems(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Maths", 0)
	jobtest.Start(t, l.School.Jobs)
	try := func(draft blueprint.Draft) (trial simulation.Trial, advice []string) {
		job := jobtest.Wait(t, l.School.DB, apitest.Call[jobs.Job](l.Teacher, "POST /test-trials", draft).ID)
		trial = apitest.Get[simulation.Trial](l.Teacher, "/test-trials/%d", job.ID)
		for _, one := range trial.Advice {
			advice = append(advice, one.Message.String())
		}
		return trial, advice
	}
	short, _ := try(abilityDraft(l, 4, blueprint.AbilitySettings{}))
	long, advice := try(abilityDraft(l, 12, blueprint.AbilitySettings{}))
	assert.InDelta(t, 12, long.MeanLength, 1e-9)
	assert.Less(t, long.Ability.Margin, short.Ability.Margin-20)
	assert.Contains(t, advice, "Add easy items on Adding: about 9.", "all items are of medium difficulty")

	l.Teacher.Must("POST /banks/%d/outline", Map{"outline": "Maths unit\n Halving\n  Quarters"}, l.Bank.ID)
	diagnosis, advice := try(l.TestDraft(blueprint.Diagnostic))
	assert.Greater(t, diagnosis.Diagnosis.Right, 0.6)
	assert.Contains(t, advice[0], "Add items on Quarters")
}
