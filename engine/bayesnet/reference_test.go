package bayesnet

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/testkit/reference"
)

func TestCurveMatchesTESELsSavedNetwork(t *testing.T) {
	curve := Curve{Discrimination: 1.2, Difficulty: 0.9, Guess: 0.0033333333, Slip: 0.01}
	assert.InDelta(t, 0.4809369447075147, curve.At(1), 1e-9)
}

func TestWorkedExample(t *testing.T) {
	var example struct {
		Concepts     []string
		Priors       []float64
		TopicWeights map[string]map[string]float64 `json:"topic_weights"`
		UnitWeights  map[string]float64            `json:"unit_weights"`
		Questions    []struct {
			Curve
			ID, Model                       string
			Concepts                        []string
			Importance, Slips, Guesses, CPT []float64
			XStar                           float64 `json:"x_star"`
		}
		Steps []struct {
			Answer *struct {
				Question string
				Correct  bool
			}
			Joint            []float64
			Concepts, Topics map[string]float64
			Unit             float64
			Refreshed        map[string]float64 `json:"concepts_under_marginal_refresh"`
			Unasked          map[string]struct {
				Correct     float64 `json:"p_correct"`
				Gain        float64 `json:"information_gain_bits"`
				Conditional float64
			}
		}
	}
	require.NoError(t, json.Unmarshal(reference.Read(t, "bayes/bayesian-worked-example.json"), &example))
	const tolerance = 1e-9
	concept := func(name string) int { return slices.Index(example.Concepts, name) }

	var questions []Question
	index := map[string]int{}
	for i, q := range example.Questions {
		var parents []int
		for _, name := range q.Concepts {
			parents = append(parents, concept(name))
		}
		built, err := ConjunctiveQuestion(parents, q.Slips, q.Guesses)
		if q.Model == "curve" {
			built, err = CurveQuestion(parents, q.Importance, q.Curve)
			assert.InDelta(t, q.XStar, q.Top(), tolerance)
		}
		require.NoError(t, err)
		assert.InDeltaSlice(t, q.CPT, built.Table, tolerance, q.ID)
		questions, index[q.ID] = append(questions, built), i
	}
	network, err := NewNetwork(questions, Independent(example.Priors))
	require.NoError(t, err)

	exact, refreshed := network.Start(), network.StartFrom(example.Priors)
	for _, step := range example.Steps {
		if step.Answer != nil {
			exact.Observe(index[step.Answer.Question], step.Answer.Correct)
			refreshed.Observe(index[step.Answer.Question], step.Answer.Correct)
		}
		for name, want := range step.Concepts {
			assert.InDelta(t, want, exact.Known(concept(name)), tolerance)
			assert.InDelta(t, step.Refreshed[name], refreshed.Known(concept(name)), tolerance)
		}
		sumSupersets(step.Joint)
		assert.InDeltaSlice(t, step.Joint, exact.moments[0], tolerance)
		for id, want := range step.Unasked {
			assert.InDelta(t, want.Correct, exact.ChanceCorrect(index[id]), tolerance)
			assert.InDelta(t, want.Gain, exact.Utility(index[id], Information), tolerance)
			assert.InDelta(t, want.Conditional, exact.Utility(index[id], Conditional), tolerance)
		}
		var topics, topicWeights []float64
		for topic, members := range example.TopicWeights {
			var known, weights []float64
			for name, weight := range members {
				known, weights = append(known, exact.Known(concept(name))), append(weights, weight)
			}
			assert.InDelta(t, step.Topics[topic], Mastery(known, weights), tolerance)
			topics, topicWeights = append(topics, Mastery(known, weights)), append(topicWeights, example.UnitWeights[topic])
		}
		assert.InDelta(t, step.Unit, Mastery(topics, topicWeights), tolerance)
	}
}
