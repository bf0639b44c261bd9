package api_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/classroom/grading"
	"github.com/ogive/ogive/testkit/apitest"
)

func TestARubricTakesATestScoreAndTopicMastery(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	term, setup := w.firstTerm(), w.newRubric("Maths", false)
	choices := apitest.Get[[]grading.Choice](w.Teacher, "/terms/%d/rubric-feeds", term)
	for criterion, group := range map[string]string{"c1": "test", "c2": "topic"} {
		setup.Feeds[criterion] = choices[slices.IndexFunc(choices, func(c grading.Choice) bool { return c.Group == group })].Feed
	}
	column := w.rubricColumn(term, setup)
	results := func() []grading.Result {
		return apitest.Get[grading.Report](w.Teacher, "/rubric-columns/%d", column).Results
	}

	taken, away := results()[0], results()[1]
	require.Equal(t, grading.Graded, taken.Status)
	score, mastery := *taken.Explanation.Readings[0].Mark, *taken.Explanation.Readings[1].Mark
	assert.Positive(t, score)
	assert.InDelta(t, score, mastery, 0.5, "the unit is the whole test")
	assert.InDelta(t, (score+mastery)/2, taken.Explanation.Grade.Score, 0.051)
	assert.Equal(t, []any{grading.Waiting, "INC"}, []any{away.Status, away.Mark})

	w.Students[1].Take(w.assignment.ID)
	assert.Less(t, results()[1].Explanation.Grade.Score, score, "a student who knows nothing")
}

func TestASurfaceShowsWhereNoRuleFires(t *testing.T) {
	t.Parallel()
	d := blankRubric()
	d.Rules = d.Rules[2:3]
	outcome := apitest.Call[rubric.Outcome](apitest.New(t).Admin, "POST /rubric-drafts/trial", rubric.Trial{Definition: d, Marks: rubric.Marks{"c1": 80}, Across: "c1", Up: "c2"})
	assert.Equal(t, []float64{0.5}, outcome.Explanation.Strengths)
	assert.Nil(t, outcome.Surface[20][0].Score)
	assert.Equal(t, rubric.Point{Across: 100, Up: 0, Score: new(100.0)}, outcome.Surface[0][20])
}
