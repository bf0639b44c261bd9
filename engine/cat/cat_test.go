package cat_test

import (
	"bytes"
	"encoding/csv"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/engine/cat"
	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/testkit/reference"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func drawItems(rng *rand.Rand, n int) (items []cat.Item) {
	for range n {
		items = append(items, cat.Item{Item: irt.Dichotomous(math.Exp(0.2+0.3*rng.NormFloat64()), rng.NormFloat64(), 0.2, 0.05)})
	}
	return items
}

func compile(tb testing.TB, design cat.Design) *cat.Bank {
	tb.Helper()
	bank, err := cat.NewBank(design)
	require.NoError(tb, err)
	return bank
}

func readNumbers(t *testing.T, name string) (numbers [][]float64) {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(reference.Read(t, name))).ReadAll()
	require.NoError(t, err)
	for _, row := range rows[1:] {
		values := make([]float64, len(row))
		for i, cell := range row {
			values[i], err = strconv.ParseFloat(string(bytes.TrimLeft([]byte(cell), "is")), 64)
			require.NoError(t, err)
		}
		numbers = append(numbers, values)
	}
	return numbers
}

func referenceItems(t *testing.T) (items []cat.Item) {
	t.Helper()
	for _, row := range readNumbers(t, "irt/data/cat_bank500.csv") {
		items = append(items, cat.Item{Item: irt.Dichotomous(row[1], row[2], row[3], row[4])})
	}
	return items
}

func TestFollowsCatRsTraces(t *testing.T) {
	bank := compile(t, cat.Design{Items: referenceItems(t), Grid: cat.Grid{Points: 33, Reach: 4}})
	var s *cat.Sitting
	steps := readNumbers(t, "irt/reference/cat_bank500_traces.csv")
	require.Len(t, steps, 150)
	for _, step := range steps {
		if step[1] == 1 {
			s = bank.Start()
		}
		item, _ := s.Next(cat.Rules{MaxLength: 30, AtEstimate: true}, seeded())
		require.Equal(t, int(step[2]), item+1)
		s.Observe(item, step[3])
		require.InDelta(t, step[4], s.Ability().Mean, 1e-5)
		require.InDelta(t, step[5], s.Ability().SD, 1e-5)
	}
}

func TestTheCapHoldsAndCostsLittlePrecision(t *testing.T) {
	const students = 4000
	rng, squares := seeded(), 0.0
	run := cat.Run{Bank: compile(t, cat.Design{Items: referenceItems(t)}), Rules: cat.Rules{MaxLength: 20}, MaxExposure: 0.25}
	for range students {
		theta := rng.NormFloat64()
		miss := run.Take(rng, cat.Student(theta, rng)).Ability().Mean - theta
		squares += miss * miss
	}
	assert.LessOrEqual(t, math.Sqrt(squares/students), 0.365)
	assert.LessOrEqual(t, slices.Max(run.Shown), students/4)
}

func TestEverySittingKeepsToItsDesign(t *testing.T) {
	rng := seeded()
	design := cat.Design{Items: drawItems(rng, 300), Shares: []float64{5, 3, 2}}
	for i := range design.Items {
		design.Items[i].Area, design.Items[i].Pilot = i%3, i >= 290
		if i%5 == 0 {
			design.Enemies = append(design.Enemies, []int{i, i + 1, i + 2})
		}
	}
	run := cat.Run{Bank: compile(t, design), Rules: cat.Rules{MaxLength: 20, Pilots: 3}, MaxExposure: 0.4}
	for range 200 {
		var asked []int
		byArea, withoutPilots := make([]int, 3), run.Bank.Start()
		s := run.Take(rng, func(item int, _ irt.Item) float64 {
			credit := float64(rng.IntN(2))
			require.NotContains(t, asked, item)
			if asked = append(asked, item); item < 290 {
				byArea[item%3]++
				withoutPilots.Observe(item, credit)
			}
			return credit
		})
		require.Len(t, asked, 23)
		require.Equal(t, []int{10, 6, 4}, byArea)
		require.Equal(t, withoutPilots.Ability(), s.Ability())
		for _, set := range design.Enemies {
			require.LessOrEqual(t, len(slices.DeleteFunc(slices.Clone(set), func(i int) bool { return !slices.Contains(asked, i) })), 1)
		}
	}
	assert.LessOrEqual(t, slices.Max(run.Shown[:290]), 80)
}

func TestItemsRepeatOnlyWhenNoOtherIsLeft(t *testing.T) {
	rng := seeded()
	s, rules := compile(t, cat.Design{Items: drawItems(rng, 10)}).Start(), cat.Rules{MaxLength: 20}
	for i := range 6 {
		s.SeenBefore(i)
	}
	s.Overexposed(9)
	var asked []int
	for item, ok := s.Next(rules, rng); ok; item, ok = s.Next(rules, rng) {
		s.Observe(item, 1)
		asked = append(asked, item)
	}
	assert.ElementsMatch(t, []int{6, 7, 8}, asked[:3])
	assert.Equal(t, 9, asked[3])
	assert.Len(t, asked, 10)
	assert.Equal(t, cat.Exhausted, s.Over(rules))
}

func TestStopsOnPrecisionOrAConfidentVerdict(t *testing.T) {
	rng := seeded()
	bank := compile(t, cat.Design{Items: drawItems(rng, 400)})
	precise, confident := cat.Rules{MinLength: 5, MaxLength: 200, TargetSE: 0.4}, cat.Rules{MinLength: 5, MaxLength: 30, Cut: 0.3, Confidence: 0.95}
	covered, decided, wrong := 0, 0, 0
	for range 500 {
		theta := rng.NormFloat64()
		s := (&cat.Run{Bank: bank, Rules: precise}).Take(rng, cat.Student(theta, rng))
		require.Equal(t, cat.Precise, s.Over(precise))
		if math.Abs(s.Ability().Mean-theta) < 1.645*s.Ability().SD {
			covered++
		}
		if s = (&cat.Run{Bank: bank, Rules: confident}).Take(rng, cat.Student(theta, rng)); s.Over(confident) == cat.Confident {
			if decided++; (s.ChanceAbove(0.3) > 0.5) != (theta > 0.3) {
				wrong++
			}
		}
	}
	assert.InDelta(t, 450, covered, 20, "a 90% interval")
	assert.Greater(t, decided, 350)
	assert.Less(t, wrong, decided/20)
}

func TestPartialCreditFallsBetweenWrongAndRight(t *testing.T) {
	bank := compile(t, cat.Design{Items: []cat.Item{{Item: irt.Item{A: 1, Steps: []float64{-1, 1}}}, {Item: irt.Dichotomous(1, 0, 0, 0)}}})
	for item := range 2 {
		var means []float64
		for _, credit := range []float64{0, 0.5, 1} {
			s := bank.Start()
			s.Observe(item, credit)
			means = append(means, s.Ability().Mean)
		}
		assert.IsIncreasing(t, means)
		assert.InDelta(t, 0, means[1], 1e-9)
	}
}

// BenchmarkStep times one answer and the choice of the next item, over tests of 20.
func BenchmarkStep(b *testing.B) {
	for _, size := range []int{500, 5000} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			rng := seeded()
			bank := compile(b, cat.Design{Items: drawItems(rng, size)})
			s := bank.Start()
			for b.Loop() {
				item, _ := s.Next(cat.Rules{MaxLength: 21}, rng)
				s.Observe(item, float64(rng.IntN(2)))
				if length, _ := s.Length(); length == 20 {
					s = bank.Start()
				}
			}
		})
	}
}
