package boost

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// lists makes relevant the row that scores best, among ten with four random features.
func lists(rng *rand.Rand, count int, score func(f []float32) float32) (all [][]Row) {
	for range count {
		list, scores := make([]Row, 10), make([]float32, 10)
		for i := range list {
			list[i].Features = []float32{rng.Float32(), rng.Float32(), rng.Float32(), rng.Float32()}
			scores[i] = score(list[i].Features)
		}
		list[slices.Index(scores, slices.Max(scores))].Relevant = true
		all = append(all, list)
	}
	return all
}

func TestItLearnsAnInteraction(t *testing.T) {
	rng, saddle := rand.New(rand.NewPCG(1, 1)), func(f []float32) float32 { return (f[0] - 0.4) * (f[1] - 0.4) }
	forest, err := Fit(t.Context(), lists(rng, 2000, saddle), lists(rng, 300, saddle), 150, rng, func(int) {})
	require.NoError(t, err)
	hits := 0
	for _, list := range lists(rng, 500, saddle) {
		if slices.MaxFunc(list, func(a, b Row) int { return int(1e4 * (forest.Correction(a.Features) - forest.Correction(b.Features))) }).Relevant {
			hits++
		}
	}
	assert.Greater(t, hits, 400)
}

func TestNoiseLeavesThePriorAlone(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	noise := func([]float32) float32 { return rng.Float32() }
	forest, err := Fit(t.Context(), lists(rng, 1000, noise), lists(rng, 1000, noise), 150, rng, func(int) {})
	require.NoError(t, err)
	assert.Less(t, len(forest), 10)
}

func TestSlopesMatchFiniteDifferences(t *testing.T) {
	s := flatten([][]Row{{{Prior: 0.3, Relevant: true}, {Prior: -1}, {Prior: 1.2, Relevant: true}}, {{Prior: 2}, {Relevant: true}}, {{Prior: 1}}})
	slopes, scratch := make([]slope, 5), make([]slope, 5)
	middle := s.loss(slopes)
	for i := range s.scores {
		const h = 0.05
		s.scores[i] += h
		above := s.loss(scratch)
		s.scores[i] -= 2 * h
		below := s.loss(scratch)
		s.scores[i] += h
		assert.InDelta(t, (above-below)/(2*h), slopes[i].first, 1e-3)
		assert.InDelta(t, (above+below-2*middle)/(h*h), slopes[i].second, 2e-3)
	}
}

func TestItStopsWhenCancelled(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	ctx, cancel := context.WithCancel(t.Context())
	some := lists(rng, 50, func(f []float32) float32 { return f[0] })
	_, err := Fit(ctx, some, some, 100, rng, func(int) { cancel() })
	assert.ErrorIs(t, err, context.Canceled)
}
