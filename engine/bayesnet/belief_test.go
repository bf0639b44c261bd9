package bayesnet

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
)

// randomBank links concepts only within blocks of the given size.
func randomBank(tb testing.TB, rng *rand.Rand, concepts, block, count int) ([]Question, *Network) {
	tb.Helper()
	questions := make([]Question, count)
	for j := range questions {
		first := j % concepts
		parents, base := []int{first}, first/block*block
		for range rng.IntN(3) {
			if other := base + rng.IntN(block); other < concepts && !slices.Contains(parents, other) {
				parents = append(parents, other)
			}
		}
		var err error
		questions[j], err = CurveQuestion(parents, []float64{4, 2, 1}[:len(parents)],
			Curve{0.3 + 2*rng.Float64(), 4*rng.Float64() - 1, 0.3 * rng.Float64(), 0.01 + 0.2*rng.Float64()})
		require.NoError(tb, err)
	}
	network, err := NewNetwork(questions, SharedLevel(concepts))
	require.NoError(tb, err)
	return questions, network
}

func knowsOf(state, concepts int) []bool {
	knows := make([]bool, concepts)
	for c := range knows {
		knows[c] = state>>c&1 == 1
	}
	return knows
}

// The reference enumerates every state under the closed-form beta prior.
func TestBeliefMatchesEnumeration(t *testing.T) {
	for seed := range uint64(40) {
		rng := rand.New(rand.NewPCG(seed, 0))
		concepts := 2 + rng.IntN(7)
		questions, network := randomBank(t, rng, concepts, 1+rng.IntN(concepts), 20)
		joint := make([]float64, 1<<concepts)
		for s := range joint {
			k := bits.OnesCount(uint(s))
			joint[s] = mathext.Beta(float64(k+1), float64(concepts-k+1))
		}
		belief := network.Start()
		for q := range 12 {
			correct := rng.IntN(2) == 0
			belief.Observe(q, correct)
			for s := range joint {
				p := questions[q].ChanceGiven(knowsOf(s, concepts))
				if !correct {
					p = 1 - p
				}
				joint[s] *= p
			}
		}
		floats.Scale(1/floats.Sum(joint), joint)
		for c := range concepts {
			want := 0.0
			for s, p := range joint {
				want += p * float64(s>>c&1)
			}
			require.InDelta(t, want, belief.Known(c), 1e-9, "seed %d", seed)
		}
		for q := range questions {
			correct, noise := 0.0, 0.0
			for s, p := range joint {
				chance := questions[q].ChanceGiven(knowsOf(s, concepts))
				correct, noise = correct+p*chance, noise+p*entropy(chance)
			}
			require.InDelta(t, entropy(correct)-noise, belief.Utility(q, Information), 1e-9, "seed %d", seed)
		}
	}
}

func TestLargeGroupsAreRefreshedAndStillDiagnose(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	_, network := randomBank(t, rng, 40, 40, 600)
	require.Empty(t, network.groups)
	var tally Tally
	for range 30 {
		tally.Simulate(network, knowsOf(rng.Int(), 40), Rules{Information, 400}, rng)
	}
	assert.Greater(t, tally.Right, 1200*94/100)
	assert.Less(t, tally.Wrong, 1200*4/100)
}

func TestALevelAloneDecidesNoConcept(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	_, network := randomBank(t, rng, 100, 1, 400)
	belief, rules := network.Start(), Rules{Information, 400}
	for q, ok := belief.Next(rules, rng); ok; q, ok = belief.Next(rules, rng) {
		belief.Observe(q, true)
	}
	for c := range 100 {
		assert.Positive(t, belief.Asked(c))
		assert.Equal(t, Known, belief.Status(c))
	}
}

func TestContradictoryAnswersLeaveProbabilities(t *testing.T) {
	certain, err := ConjunctiveQuestion([]int{0, 1}, []float64{0, 0}, []float64{0, 0})
	require.NoError(t, err)
	network, err := NewNetwork([]Question{certain}, SharedLevel(2))
	require.NoError(t, err)
	for _, belief := range []*Belief{network.Start(), network.StartFrom([]float64{0.5, 0.5})} {
		for i := range 2000 {
			belief.Observe(0, i%2 == 0)
		}
		assert.False(t, math.IsNaN(belief.Known(0)))
	}
}

func TestDiagnosisStopsAtTheCapAndNeverRepeats(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 0))
	_, network := randomBank(t, rng, 12, 12, 60)
	for _, selection := range []Selection{Information, Conditional, Random} {
		belief, rules := network.Start(), Rules{selection, 9}
		seen := map[int]bool{}
		for q, ok := belief.Next(rules, rng); ok; q, ok = belief.Next(rules, rng) {
			seen[q] = true
			belief.Observe(q, rng.IntN(2) == 0)
		}
		assert.Len(t, seen, 9, selection)
	}
}

func TestImpossibleCurvesAreRefused(t *testing.T) {
	for _, curve := range []Curve{{0, 0, 0.2, 0.1}, {1, 0, -0.1, 0.1}, {1, 0, 0.2, 0}, {1, 0, 0.5, 0.5}, {500, -9, 0.2, 0.1}} {
		_, err := CurveQuestion([]int{0}, nil, curve)
		assert.Error(t, err, "%v", curve)
	}
}

func TestQuestionsNeeded(t *testing.T) {
	assert.Equal(t, 4, QuestionsNeeded(0.25, 0.1))
	assert.Equal(t, 7, QuestionsNeeded(0.5, 0.1))
}

func TestPractice(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 0))
	questions, network := randomBank(t, rng, 2, 1, 4)
	rules := Rules{Information, 100}
	run := func(known []float64, correct func(turn int) bool) (asked []int) {
		practice := network.Practise(known)
		for q, ok := practice.Next(rules, rng); ok; q, ok = practice.Next(rules, rng) {
			practice.Observe(q, correct(len(asked)))
			asked = append(asked, q)
		}
		return asked
	}

	asked := run([]float64{0.99, 0.02}, func(turn int) bool { return turn >= 5 })
	assert.Greater(t, len(asked), 5)
	assert.Less(t, len(asked), 20, "a student who has learnt reaches mastery")
	for turn, q := range asked {
		assert.Equal(t, []int{1}, questions[q].Concepts, "a mastered concept is left alone")
		assert.True(t, turn == 0 || q != asked[turn-1], "no question comes twice running")
	}
	assert.Len(t, run([]float64{0.99, 0.99}, func(int) bool { return true }), 2, "a review")
	assert.Len(t, run([]float64{0.5, 0.5}, func(int) bool { return false }), 100)
}

// BenchmarkStep times one answer and the choice of the next among 5,000
// questions on 200 concepts, linked in groups of several sizes.
func BenchmarkStep(b *testing.B) {
	for _, block := range []int{1, 5, 14, 200} {
		b.Run(fmt.Sprint("groups of ", block), func(b *testing.B) {
			rng := rand.New(rand.NewPCG(5, 0))
			_, network := randomBank(b, rng, 200, block, 5000)
			belief := network.Start()
			for b.Loop() {
				q, ok := belief.Next(Rules{Information, 60}, rng)
				if !ok {
					belief = network.Start()
				}
				belief.Observe(q, rng.IntN(2) == 0)
			}
		})
	}
}
