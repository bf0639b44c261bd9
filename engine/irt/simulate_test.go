package irt_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/engine/irt"
)

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 3)) }

var standard = irt.Normal{SD: 1}

func drawBank(rng *rand.Rand, items int, difficulty irt.Normal) (bank []irt.Item) {
	for range items {
		bank = append(bank, irt.Dichotomous(math.Exp(0.2+0.3*rng.NormFloat64()), difficulty.Mean+difficulty.SD*rng.NormFloat64(), 0, 0))
	}
	return bank
}

func withGuessing(rng *rand.Rand, bank []irt.Item) []irt.Item {
	for j := range bank {
		bank[j].C = 0.1 + 0.2*rng.Float64()
	}
	return bank
}

func unknown(bank []irt.Item) (d irt.Data) {
	for _, it := range bank {
		d.Items = append(d.Items, irt.Assumed(len(it.Steps)))
	}
	return d
}

// sit gives each student so many items, picked at random.
func sit(rng *rand.Rand, bank []irt.Item, students, each int, ability irt.Normal) irt.Data {
	d := unknown(bank)
	for range students {
		theta, given := ability.Mean+ability.SD*rng.NormFloat64(), rng.Perm(len(bank))[:each]
		slices.Sort(given)
		answers := make([]irt.Response, each)
		for k, j := range given {
			answers[k] = irt.Response{Item: uint16(j), Score: uint8(bank[j].Draw(theta, rng.Float64()))}
		}
		d.Students = append(d.Students, answers)
	}
	return d
}

func calibrate(tb testing.TB, d irt.Data, options irt.Options) irt.Result {
	tb.Helper()
	result, err := irt.Calibrate(tb.Context(), d, options)
	require.NoError(tb, err)
	require.True(tb, result.Converged)
	return result
}

func flagged(result irt.Result, flag irt.Flag) (items []int) {
	for j, e := range result.Items {
		if slices.Contains(e.Flags, flag) {
			items = append(items, j)
		}
	}
	return items
}

func rms(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += v * v
	}
	return math.Sqrt(sum / float64(len(values)))
}
