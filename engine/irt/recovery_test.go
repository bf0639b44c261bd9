package irt_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gonum.org/v1/gonum/stat"

	"github.com/ogive/ogive/engine/cat"
	"github.com/ogive/ogive/engine/irt"
)

func TestOneClassGivesUsableDifficulties(t *testing.T) {
	for _, c := range []struct {
		bank        string
		difficulty  irt.Normal
		at30, at100 float64
	}{{"usual", standard, 0.50, 0.33}, {"easier", irt.Normal{Mean: -1, SD: 1}, 0.65, 0.42}, {"wider", irt.Normal{SD: 1.6}, 0.70, 0.46}} {
		for students, bound := range map[int]float64{30: c.at30, 100: c.at100} {
			rng := seeded(uint64(students))
			var missesA, missesB []float64
			alarms := 0
			for range 50 {
				bank := drawBank(rng, 20, c.difficulty)
				for j, e := range calibrate(t, sit(rng, bank, students, 20, standard), irt.Options{}).Items {
					missesA, missesB = append(missesA, e.A-bank[j].A), append(missesB, e.B()-bank[j].B())
					require.True(t, e.A > 0.3 && e.A < 4 && math.Abs(e.B()) < 6, "wild: %v", e.Item)
					alarms += len(slices.DeleteFunc(e.Flags, func(f irt.Flag) bool { return f == irt.NoVariance }))
				}
			}
			t.Logf("%s bank, %d students: RMSE of a %.3f, of b %.3f; %d flags on 1000 sound items", c.bank, students, rms(missesA), rms(missesB), alarms)
			assert.Less(t, rms(missesB), bound)
			assert.Less(t, alarms, 30)
		}
	}
}

// sitAdaptively gives tests of 20 items, chosen by the true parameters.
func sitAdaptively(t *testing.T, rng *rand.Rand, bank []irt.Item, students int) irt.Data {
	t.Helper()
	var design cat.Design
	for _, it := range bank {
		design.Items = append(design.Items, cat.Item{Item: it})
	}
	compiled, err := cat.NewBank(design)
	require.NoError(t, err)
	d, run := unknown(bank), cat.Run{Bank: compiled, Rules: cat.Rules{MaxLength: 20}, MaxExposure: 0.3}
	for range students {
		theta := rng.NormFloat64()
		var answers []irt.Response
		run.Take(rng, func(j int, it irt.Item) float64 {
			score := it.Draw(theta, rng.Float64())
			answers = append(answers, irt.Response{Item: uint16(j), Score: uint8(score)})
			return float64(score)
		})
		d.Students = append(d.Students, answers)
	}
	return d
}

func TestAdaptiveAnswersLeaveSlopesUnbiased(t *testing.T) {
	const students = 1000
	for _, guessing := range []bool{false, true} {
		fits := []irt.Options{{Model: irt.Auto}, {Model: irt.TwoPL}}
		if guessing {
			fits = []irt.Options{{Model: irt.Auto}, {Model: irt.ThreePL}, {Model: irt.ThreePL, FixedPriors: true}}
		}
		ratios := make([][]float64, len(fits))
		for seed := range uint64(8) {
			rng := seeded(seed)
			bank := drawBank(rng, 150, standard)
			if guessing {
				withGuessing(rng, bank)
			}
			d := sitAdaptively(t, rng, bank, students)
			for j := 0; guessing && j < len(bank); j++ {
				d.Items[j].Authored.C, d.Items[j].GuessUnknown = 0.2, false
			}
			for k, options := range fits {
				result := calibrate(t, d, options)
				for j, e := range result.Items {
					if e.Answers > students/20 {
						ratios[k] = append(ratios[k], e.A/bank[j].A)
					}
				}
				assert.Nil(t, result.Classical, "classical statistics do not hold here")
				assert.Less(t, len(flagged(result, irt.SuspectKey))+len(flagged(result, irt.NoDiscrimination))+len(flagged(result, irt.Misfit)), 6)
			}
		}
		for k, options := range fits {
			ratio := stat.GeometricMean(ratios[k], nil)
			t.Logf("guessing %t, model %s, fixed priors %t: a is recovered at %.3f of its size", guessing, options.Model, options.FixedPriors, ratio)
			assert.Equal(t, !options.FixedPriors, math.Abs(ratio-1) < 0.06, "only fixed priors shrink a")
		}
	}
}

// twoTerms calibrates 20 items on one cohort, and then gives them and 20 new ones to a stronger cohort.
func twoTerms(t *testing.T, seed uint64, students int, keepEarlier bool, change func(bank []irt.Item)) ([]irt.Item, irt.Result) {
	t.Helper()
	rng := seeded(seed)
	bank := drawBank(rng, 40, standard)
	first := sit(rng, bank[:20], students, 20, standard)
	change(bank)
	second := sit(rng, bank, students, 40, irt.Normal{Mean: 0.7, SD: 1})
	for j, e := range calibrate(t, first, irt.Options{}).Items {
		second.Items[j].Anchor, second.Items[j].AnchorSE = &e.Item, e.SE.B()
	}
	if keepEarlier {
		second.Students, second.Cohorts = append(second.Students, first.Students...), []irt.Cohort{{}, {Earlier: true, Ability: standard}}
		second.CohortOf = append(make([]int, students), slices.Repeat([]int{1}, students)...)
	}
	return bank, calibrate(t, second, irt.Options{})
}

func TestAStrongerCohortDoesNotMoveTheScale(t *testing.T) {
	for _, keepEarlier := range []bool{false, true} {
		for students, terms := range map[int]int{100: 30, 1000: 8} {
			var moves, means []float64
			drifted := 0
			for seed := range terms {
				bank, result := twoTerms(t, uint64(seed), students, keepEarlier, func([]irt.Item) {})
				for j := 20; j < 40; j++ {
					moves = append(moves, result.Items[j].B()-bank[j].B())
				}
				means, drifted = append(means, result.Cohorts[0].Mean), drifted+len(flagged(result, irt.Drift))
			}
			t.Logf("%d students, earlier answers kept %t: new items move by %.3f, the cohort's mean is %.3f, %d of %d anchors flagged",
				students, keepEarlier, stat.Mean(moves, nil), stat.Mean(means, nil), drifted, 20*terms)
			assert.InDelta(t, 0, stat.Mean(moves, nil), 0.05)
			assert.InDelta(t, 0.7, stat.Mean(means, nil), 0.1)
			assert.LessOrEqual(t, drifted, terms/4)
		}
	}
}

func TestALeakedItemIsFlaggedAndLetGo(t *testing.T) {
	for _, keepEarlier := range []bool{false, true} {
		bank, result := twoTerms(t, 1, 500, keepEarlier, func(bank []irt.Item) { bank[3].Steps[0] -= 1.5 })
		assert.Equal(t, []int{3}, flagged(result, irt.Drift))
		assert.InDelta(t, -1.5, result.Items[3].Drift, 0.5)
		assert.InDelta(t, bank[3].B(), result.Items[3].B(), 0.5)
		assert.InDelta(t, 0.7, result.Cohorts[0].Mean, 0.15)
	}
}

func TestAutoFindsOutWhetherStudentsGuess(t *testing.T) {
	rng := seeded(2)
	assert.Equal(t, irt.TwoPL, calibrate(t, sit(rng, drawBank(rng, 30, standard), 3000, 30, standard), irt.Options{}).Model)
	assert.Equal(t, irt.ThreePL, calibrate(t, sit(rng, withGuessing(rng, drawBank(rng, 30, standard)), 3000, 30, standard), irt.Options{}).Model)
}

func TestGuessAndSlipStayAsAuthoredUpTo300Students(t *testing.T) {
	rng := seeded(4)
	d := sit(rng, withGuessing(rng, drawBank(rng, 10, standard)), 300, 10, standard)
	for j := range d.Items {
		d.Items[j].Authored.C, d.Items[j].Authored.S, d.Items[j].GuessUnknown = 0.25, 0.05, false
	}
	for _, e := range calibrate(t, d, irt.Options{}).Items {
		assert.InDelta(t, 0.25, e.C, 1e-12)
		assert.InDelta(t, 0.05, e.S, 1e-12)
		assert.True(t, e.Learned.B && !e.Learned.C && !e.Learned.S)
	}
}

func TestTheTeachersDifficultiesHelpASmallClassAndDoLittleHarmWhenWrong(t *testing.T) {
	miss := func(authored func(truth, noise float64) float64) float64 {
		rng := seeded(6)
		var misses []float64
		for range 20 {
			bank := drawBank(rng, 20, standard)
			d := sit(rng, bank, 15, 20, standard)
			for j := range d.Items {
				if noise := rng.NormFloat64(); authored != nil {
					d.Items[j].Authored.Steps[0], d.Items[j].DifficultySet = authored(bank[j].B(), noise), true
				}
			}
			for j, e := range calibrate(t, d, irt.Options{}).Items {
				misses = append(misses, e.B()-bank[j].B())
			}
		}
		return rms(misses)
	}
	none := miss(nil)
	assert.Less(t, miss(func(truth, noise float64) float64 { return truth + 0.4*noise }), 0.9*none)
	assert.Less(t, miss(func(_, noise float64) float64 { return noise }), 1.2*none)
}

func TestOddDataBreaksNothing(t *testing.T) {
	for seed := range uint64(60) {
		rng := seeded(seed)
		items := 1 + rng.IntN(6)
		bank := drawBank(rng, items, irt.Normal{SD: 4})
		bank[0].Steps = append(bank[0].Steps, make([]float64, rng.IntN(3))...)
		d := sit(rng, bank, 1+rng.IntN(1+int(seed)), 1+rng.IntN(items), standard)
		d.Items, d.Students = append(d.Items, irt.Assumed(1)), append(d.Students, nil)
		for _, model := range []irt.Model{irt.Auto, irt.PCM, irt.GPCM, irt.FourPL} {
			for _, noPriors := range []bool{false, true} {
				result, err := irt.Calibrate(t.Context(), d, irt.Options{Model: model, NoPriors: noPriors})
				require.NoError(t, err)
				require.True(t, result.Converged || noPriors, "seed %d, %s", seed, model)
				result.Classical = nil
				printed := fmt.Sprintf("%+v", result)
				require.NotRegexp(t, "NaN|Inf", printed, "seed %d, %s", seed, model)
			}
		}
	}
}

func TestStandardErrorsMatchTheScatterOfEstimates(t *testing.T) {
	for _, size := range []struct{ students, items, each, repeats int }{{400, 12, 12, 30}, {6000, 200, 30, 3}} {
		rng := seeded(8)
		var slopes, steps []float64
		for range size.repeats {
			bank := drawBank(rng, size.items, irt.Normal{SD: 0.7})
			bank[0].Steps = []float64{-0.5, 0.5}
			result := calibrate(t, sit(rng, bank, size.students, size.each, standard), irt.Options{Model: irt.GPCM, NoPriors: true})
			require.Equal(t, size.items < 100, result.ExactErrors)
			for j, e := range result.Items {
				slopes, steps = append(slopes, (e.A-bank[j].A)/e.SE.A), append(steps, (e.Steps[0]-bank[j].Steps[0])/e.SE.Steps[0])
			}
		}
		assert.InDelta(t, 1, rms(slopes), 0.12)
		assert.InDelta(t, 1, rms(steps), 0.12)
	}
}

func TestAVeryLongTestDoesNotUnderflow(t *testing.T) {
	rng := seeded(10)
	result := calibrate(t, sit(rng, drawBank(rng, 1500, standard), 15, 1500, standard), irt.Options{})
	assert.Less(t, result.LogLikelihood, -10_000.0)
}
