package item

import (
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func tidyQuestion(t *testing.T, kind Type, body string) Question {
	question, err := Content{Type: kind, Stem: "?", Body: []byte(body)}.Decode()
	require.NoError(t, err)
	question.Tidy(func(html string) string { return html })
	require.NoError(t, question.Check())
	return question
}

const (
	gaps = `{"text":"[[3]] [[1]] [[2]] [[4]]","extras":["nest"],"gaps":[
		{"kind":"select","answers":[{"text":"Polish","credit":1},{"text":"polish","credit":0,"feedback":"Capital"}]},
		{"kind":"bank","answers":[{"text":"egg","credit":1}]},
		{"kind":"typed","weight":2,"answers":[{"text":"secret","credit":1},{"text":"secrit","credit":0.5}]},
		{"kind":"number","numbers":[{"value":77,"tolerance":1,"credit":1}]},{"kind":"typed"}]}`
	pairs   = `{"pairs":[{"left":"cat","right":"mammal"},{"left":"frog","right":"amphibian"},{"left":"dog","right":"mammal"}],"extras":["fish"]}`
	speech  = `{"accepted":["ice cream","secret"],"lang":"en"}`
	partial = `{"partial":true,"options":[{"text":"a","correct":true},{"text":"b","correct":true},{"text":"c"}]}`
)

func TestScoring(t *testing.T) {
	for _, c := range []struct {
		kind   Type
		body   string
		answer Answer
		want   float64
	}{
		{Choice, `{"options":[{"text":"a","correct":true},{"text":"b","credit":0.5}]}`, Answer{Choices: []int{1}}, 0.5},
		{MultiChoice, partial, Answer{Choices: []int{0}}, 0.5},
		{MultiChoice, partial, Answer{Choices: []int{0, 1, 2}}, 0.5},
		{MultiChoice, partial, Answer{Choices: []int{2}}, 0},
		{ShortText, `{"accepted":["colo*r"],"wildcards":true}`, Answer{Text: "Colour"}, 1},
		{ShortText, `{"accepted":["2\\*3"],"wildcards":true}`, Answer{Text: "2x3"}, 0},
		{ShortText, `{"accepted":["2\\*3"],"wildcards":true}`, Answer{Text: "2 * 3"}, 1},
		{ShortText, `{"accepted":["a*"]}`, Answer{Text: "ab"}, 0},
		{Match, pairs, Answer{Choices: []int{0, Blank, 0}}, 0.666667},
		{Ordering, `{"steps":["the","cat","the","hat"]}`, Answer{Choices: []int{2, 1, 0, 3}}, 1},
		{Ordering, `{"steps":["a","b","c","d"]}`, Answer{Choices: []int{0, 1, 3, 2}}, 0},
		{Ordering, `{"steps":["a","b","c","d"],"partial":true}`, Answer{Choices: []int{0, 1, 3, 2}}, 0.5},
		{GapFill, gaps, Answer{Texts: []string{"SECRIT", "polish", "egg", "77,5"}}, 0.6},
		{GapFill, gaps, Answer{Texts: []string{"", "", "", "many"}}, 0},
		{Speaking, speech, Answer{Texts: []string{"I scream", "Ice-cream."}}, 1},
	} {
		score, err := tidyQuestion(t, c.kind, c.body).Body.Score(c.answer)
		require.NoError(t, err)
		assert.InDelta(t, c.want, score, 0, "%s %v", c.body, c.answer)
	}
}

func TestNumbersAsStudentsTypeThem(t *testing.T) {
	for want, spellings := range map[float64][]string{
		1250.5: {"1250,5", "1,250.5", "1.250,5", "1 250,5", "1.2505e3", "1250 1/2", "1250.5 kg"},
		-0.75:  {"−3/4", "-.75", "-0,750"},
		1250:   {"1,250", "１２５０"},
		1.25:   {"1,250", "1.250"},
	} {
		body := NumericBody{Answers: Intervals{{Value: &want, Credit: 1}}, Unit: "kg"}
		for _, typed := range spellings {
			score, err := body.Score(Answer{Text: typed})
			require.NoError(t, err, typed)
			assert.InDelta(t, 1, score, 0, typed)
		}
	}
	body := NumericBody{Answers: Intervals{{Value: new(0.1), Tolerance: 0.2, Credit: 1}, {Value: new(0.0), To: new(1.0), Credit: 0.5}}}
	for typed, want := range map[string]float64{"0.3": 1, "-0.1": 1, "0.31": 0.5, "1": 0.5, "1.01": 0} {
		score, _ := body.Score(Answer{Text: typed})
		assert.InDelta(t, want, score, 0, typed)
	}
	for _, typed := range []string{"", "NaN", "1/0", "0x10", "1e999", "two"} {
		_, err := body.Score(Answer{Text: typed})
		assert.Error(t, err, typed)
	}
}

func TestSpeechThatIsNotRecognisedIsNeverWrong(t *testing.T) {
	question := tidyQuestion(t, Speaking, speech)
	for want, answer := range map[Unscored]Answer{Unheard: {Texts: []string{"eye screen"}}, Waiting: {Texts: []string{"eye screen"}, Recording: "id"}} {
		marked, err := question.Mark(nil, answer)
		require.NoError(t, err)
		assert.Equal(t, want, marked.Unscored)
	}
}

func TestTheKeyScoresInAnyOrderAndIsNotInThePrompt(t *testing.T) {
	recording := MediaPath + "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
	for kind, body := range map[Type]string{
		GapFill: gaps, Match: pairs, Speaking: speech, MultiChoice: partial,
		Ordering:  `{"steps":["a","b","c"]}`,
		Numeric:   `{"answers":[{"value":77,"credit":1,"feedback":"secret"}]}`,
		Listening: `{"audio":"` + recording + `","say":"secret","lang":"en","options":[{"text":"a","correct":true},{"text":"b"}]}`,
	} {
		question := tidyQuestion(t, kind, body)
		assert.Less(t, question.Body.Guess(), 0.51, kind)
		for seed := range uint64(20) {
			order := question.Order(rand.New(rand.NewPCG(seed, 0)))
			marked, err := question.Mark(order, order.ToShown(question.Body.Key()))
			require.NoError(t, err, kind)
			assert.InDelta(t, 1, marked.Score, 0, kind)
			sent, err := json.Marshal(question.Prompt(order))
			require.NoError(t, err)
			assert.NotRegexp(t, "secret|77|credit|Capital", string(sent))
		}
	}
}
