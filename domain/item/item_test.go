package item

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestTypedAnswers(t *testing.T) {
	for _, c := range []struct {
		accepted, typed string
		matching        Matching
		right           bool
	}{
		{"doesn't", " DOESN’T ", Matching{}, true},
		{"in front of", "in\u00a0 front  of", Matching{}, true},
		{"3/4", "３ / ４", Matching{}, true},
		{"café", "cafe\u0301", Matching{}, true},
		{"Straße", "STRASSE", Matching{}, true},
		{"café", "cafe", Matching{}, false},
		{"1 1/2", "11/2", Matching{}, false},
		{"a lot", "alot", Matching{}, false},
		{"x²", "x2", Matching{}, false},
		{"London", "london", Matching{CaseMatters: true}, false},
		{"3/4", "3 / 4", Matching{SpacingMatters: true}, false},
		{"it's", "it’s", Matching{ApostrophesMatter: true}, false},
	} {
		score, err := (&ShortTextBody{Accepted: []string{"other", c.accepted}, Matching: c.matching}).Score(Answer{Text: c.typed})
		require.NoError(t, err)
		assert.Equal(t, c.right, score == 1, "%q for %q", c.typed, c.accepted)
	}
}

func TestOnlyTheKeyScoresInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		correct := rapid.SliceOfN(rapid.Bool(), 2, 8).Filter(func(s []bool) bool { return slices.Contains(s, true) }).Draw(t, "correct")
		body := &MultiChoiceBody{}
		for i, c := range correct {
			body.List = append(body.List, Option{Text: strconv.Itoa(i), Correct: c})
		}
		question, err := Question{Type: MultiChoice, Stem: "?", Body: body}.Encode().Decode()
		require.NoError(t, err)
		order := question.Order(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
		picked := rapid.SliceOfNDistinct(rapid.IntRange(0, len(correct)-1), 1, len(correct), rapid.ID).Draw(t, "picked")

		want := true
		for place, option := range question.Prompt(order).Options {
			i, _ := strconv.Atoi(option)
			want = want && correct[i] == slices.Contains(picked, place)
		}
		marked, err := question.Mark(order, Answer{Choices: picked})
		require.NoError(t, err)
		assert.Equal(t, want, marked.Score == 1)
		assert.Equal(t, picked, question.Verdict(order, marked).Answer.Choices)
	})
}

func TestBodiesThatCannotBeServed(t *testing.T) {
	for _, c := range []struct {
		kind       Type
		body, want string
	}{
		{Choice, `{"options":[{"text":"a"},{"text":"b"}]}`, "Mark the correct"},
		{Choice, `{"options":[{"text":"a","correct":true},{"text":"b","correct":true}]}`, "one correct option"},
		{Choice, `{"options":[{"text":"a","correct":true},{"text":"a"}]}`, "1 and 2 are the same"},
		{Choice, `{"options":[{"text":"a","correct":true},{"text":""}]}`, "between 2 and"},
		{MultiChoice, `{"options":[{"text":"","correct":true},{"text":"b"}]}`, "is empty"},
		{TrueFalse, `{}`, "true or false"},
		{ShortText, `{"accepted":[" "]}`, "accepted answers"},
	} {
		question, err := Content{Type: c.kind, Stem: "?", Body: []byte(c.body)}.Decode()
		require.NoError(t, err)
		question.Tidy(func(html string) string { return html })
		assert.ErrorContains(t, question.Check(), c.want)
	}
}

func TestParameters(t *testing.T) {
	five := OptionList{List: make([]Option, 5)}
	assert.Equal(t, Curve{A: 1.2, C: 0.2, S: 0.1}, Parameters{}.Resolve((&ChoiceBody{five}).Guess()))
	assert.InDelta(t, 1.0/31, (&MultiChoiceBody{OptionList: five}).Guess(), 1e-15)
	assert.Greater(t, Parameters{B: new(2.0)}.Resolve(0).S, Parameters{B: new(1.0)}.Resolve(0).S)
	require.NoError(t, Parameters{C: new(0.0), S: new(0.0)}.Resolve(0.5).Check())
	for _, p := range []Parameters{{A: new(0.0)}, {B: new(math.NaN())}, {C: new(-0.1)}, {S: new(1.0)}, {C: new(0.7), S: new(0.3)}} {
		assert.Error(t, p.Resolve(0.25).Check())
	}
}
