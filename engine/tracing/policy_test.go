package tracing_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/ogive/ogive/engine/tracing"
	"github.com/ogive/ogive/engine/tracing/tracingtest"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 7)) }

func train(tb testing.TB, students []tracing.History, options tracing.Options) tracing.Result {
	tb.Helper()
	result, err := tracing.Train(tb.Context(), students, options)
	require.NoError(tb, err)
	return result
}

func ranking(m *tracing.Model, s *tracing.State, goals []tracing.Goal, policy tracing.Policy) (order []int) {
	for _, gain := range m.Recommend(s, goals, policy) {
		order = append(order, gain.Goal)
	}
	return order
}

func TestPoliciesSkipWhatIsMasteredAndWaitForPrerequisites(t *testing.T) {
	world, m := tracingtest.NewWorld(tracingtest.Still, 4, 1, seeded(1)), tracing.NewStarter()
	goals, s := world.Goals(), m.Start()
	for range 15 {
		m.Observe(s, tracing.Answer{Item: world.Items[0][0], Correct: true})
		m.Observe(s, tracing.Answer{Item: world.Items[1][0]})
	}
	require.Equal(t, []int{1, 2, 3}, ranking(m, s, goals, tracing.Blocking))
	require.Equal(t, []int{2, 3, 1}, ranking(m, s, goals, tracing.Mixing))

	goals[2].Needs, goals[3].Needs = []int64{2}, []int64{1}
	for _, policy := range tracing.Policies {
		require.ElementsMatch(t, []int{1, 3}, ranking(m, s, goals, policy), policy)
		require.Equal(t, []int{0}, ranking(m, s, goals[:1], policy), "what is mastered is reviewed when nothing else is left")
	}
}

func TestExpectimaxMatchesTheGainWorkedByHand(t *testing.T) {
	m := &tracing.Model{Kind: tracing.BKT, Chains: map[int64]tracing.Chain{
		1: {Start: 0.2, Learn: 0.05, Guess: 0.2, Slip: 0.1},
		2: {Start: 0.5, Learn: 0.4, Guess: 0.2, Slip: 0.1},
	}}
	goals := tracingtest.NewWorld(tracingtest.Still, 2, 1, seeded(1)).Goals()
	// Whatever is answered, knowledge rises on average only by learning: 0.5 × 0.4, times 0.7 of a chance, on half the goals.
	require.InDelta(t, 0.14, m.Recommend(m.Start(), goals[1:], tracing.Expectimax)[0].Gain, 1e-6)
	gains := m.Recommend(m.Start(), goals, tracing.Expectimax)
	require.Equal(t, 1, gains[0].Goal)
	// After a correct answer 0.109 of the second is left to learn, which gains 0.044; after a wrong one 0.533, which gains 0.213.
	require.InDelta(t, 0.35*(0.2+0.55*0.4*0.6*0.1/0.55+0.45*0.4*0.6*0.4/0.45), gains[0].Gain, 1e-6)
}

func TestPickPrefersAnItemThatIsNew(t *testing.T) {
	m, items := tracing.NewStarter(), []*tracing.Item{{ID: 1, Ease: 0.8}, {ID: 2, Ease: -3}, {ID: 3, Ease: 0}}
	s := m.Start()
	require.Equal(t, 0, m.Pick(s, items, seeded(1)))
	m.Observe(s, tracing.Answer{Item: items[0], Correct: true})
	require.Equal(t, 2, m.Pick(s, items, seeded(1)))
}

// BenchmarkPolicies reports the true gain in knowledge, in points of 100, from 40 questions of practice.
// The model has learnt from other learners' random practice: a class's worth, or a school's.
func BenchmarkPolicies(b *testing.B) {
	const worlds, learners, placement, practice = 4, 50, 24, 40
	for _, students := range []int{25, 300} {
		for _, learning := range []tracingtest.Learning{tracingtest.Gradual, tracingtest.Forgetful, tracingtest.Sudden} {
			b.Run(fmt.Sprint(learning, "/", students), func(b *testing.B) {
				gains := map[tracing.Policy][]float64{}
				for w := range uint64(worlds) {
					world := tracingtest.NewWorld(learning, 12, 12, seeded(w))
					world.Needs = map[int64]int64{2: 1, 3: 2, 6: 5, 9: 8}
					m, goals := train(b, world.Histories(students, 80, seeded(w+100)), tracing.Options{}).Model, world.Goals()
					for _, policy := range tracing.Policies {
						for l := range uint64(learners) {
							random := seeded(1000*w + l + 1000)
							learner, s := world.NewLearner(random), m.Start()
							m.Follow(1, []*tracing.State{s}, []tracing.History{learner.Wander(placement)}, func(int, int) {})
							before := learner.Knowledge()
							for range practice {
								items := world.Items[m.Recommend(s, goals, policy)[0].Goal]
								m.Observe(s, learner.Answer(items[m.Pick(s, items, random)]))
							}
							gains[policy] = append(gains[policy], 100*(learner.Knowledge()-before))
						}
					}
				}
				for policy, own := range gains {
					b.ReportMetric(stat.Mean(own, nil), string(policy))
				}
				b.ReportMetric(stat.StdErr(stat.StdDev(gains[tracing.DefaultPolicy], nil), worlds*learners), "se")
			})
		}
	}
}
