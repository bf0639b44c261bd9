package bayesnet

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/testkit/reference"
)

func TestCalibrationRecoversGuessAndSlip(t *testing.T) {
	var file struct {
		Banks []struct {
			Kind      string
			Questions []struct {
				Curve
				Concepts   []int
				Importance []float64
			}
		}
	}
	require.NoError(t, json.Unmarshal(reference.Read(t, "bayes/bayesian-simulation-banks.json"), &file))
	for number, bank := range file.Banks {
		if bank.Kind != "noisy" {
			continue
		}
		var templates []Template
		var truth, authored []Question
		for _, q := range bank.Questions {
			// The authored values are wrong on purpose.
			template := Template{Rates{0.15, 0.1}, func(r Rates) (Question, error) {
				return CurveQuestion(q.Concepts, q.Importance, Curve{q.Discrimination, q.Difficulty, r.Guess, r.Slip})
			}}
			actual, err := template.Build(Rates{q.Guess, q.Slip})
			require.NoError(t, err)
			assumed, err := template.Build(template.Authored)
			require.NoError(t, err)
			templates, truth, authored = append(templates, template), append(truth, actual), append(authored, assumed)
		}
		network, err := NewNetwork(authored, SharedLevel(14))
		require.NoError(t, err)
		bounds := map[bool]float64{false: 0.04}
		if number == len(file.Banks)-1 {
			bounds[true] = 0.08
		}
		for adaptive, bound := range bounds {
			rng := rand.New(rand.NewPCG(uint64(number), 1))
			students := make([][]Answer, 1000)
			for i := range students {
				knows := make([]bool, 14)
				for _, c := range rng.Perm(14)[:[]int{0, 3, 6, 8, 11, 14}[i%6]] {
					knows[c] = true
				}
				// Marginal refresh chooses almost as the exact joint does, in a fraction of the time.
				belief := network.StartFrom(SharedLevel(14)[4].Known)
				for j, ok := 0, true; ; j++ {
					if adaptive {
						j, ok = belief.Next(Rules{Information, 60}, rng)
					}
					if !ok || j == len(truth) {
						break
					}
					answer := Answer{j, rng.Float64() < truth[j].ChanceGiven(knows)}
					belief.Observe(j, answer.Correct)
					students[i] = append(students[i], answer)
				}
			}
			got, err := Calibrate(t.Context(), templates, 14, students, 1, nil)
			require.NoError(t, err)
			var guess, slip float64
			for j, q := range bank.Questions {
				guess += (got.Rates[j].Guess - q.Guess) * (got.Rates[j].Guess - q.Guess) / 100
				slip += (got.Rates[j].Slip - q.Slip) * (got.Rates[j].Slip - q.Slip) / 100
			}
			t.Logf("bank %d, adaptive %t: RMSE of guess %.3f, of slip %.3f", number+1, adaptive, math.Sqrt(guess), math.Sqrt(slip))
			assert.Less(t, math.Sqrt(max(guess, slip)), bound)
		}
	}
}

func TestCalibrationLearnsWhatAClassKnows(t *testing.T) {
	rng, chances := rand.New(rand.NewPCG(1, 1)), []float64{0.9, 0.8, 0.8, 0.4}
	var templates []Template
	for j := range 24 {
		templates = append(templates, Template{Rates{0.25, 0.1}, func(r Rates) (Question, error) {
			return CurveQuestion([]int{j % 4}, nil, Curve{1, 0, r.Guess, r.Slip})
		}})
	}
	students := make([][]Answer, 500)
	for i := range students {
		for c, chance := range chances {
			right := map[bool]float64{false: 0.2, true: 0.8}[rng.Float64() < chance]
			for j := c; j < 20; j += 4 {
				students[i] = append(students[i], Answer{j, rng.Float64() < right})
			}
		}
	}
	got, err := Calibrate(t.Context(), templates, 4, students, 1, nil)
	require.NoError(t, err)
	for c, chance := range chances {
		assert.InDelta(t, chance, got.Class.Prior().Known(c), 0.07)
		assert.InDelta(t, 0.2, got.Rates[c].Slip, 0.07)
	}
	assert.InDelta(t, 0.25, got.Rates[23].Guess, 1e-9, "an item without answers keeps its values")
}
