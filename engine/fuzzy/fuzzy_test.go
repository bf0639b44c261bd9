package fuzzy

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// threeTerms has inputs and a scale from 0 to 100, and no rules.
func threeTerms(inputs int, inference Inference) *System {
	v := Partition(0, 100, []float64{0, 50, 100})
	s := &System{Inputs: slices.Repeat([]Variable{v}, inputs), Max: 100, Inference: inference}
	for l, from := range []float64{0, 40, 75} {
		s.Levels = append(s.Levels, Level{From: from, Value: v.Typical(l), Shape: v.Terms[l]})
	}
	return s
}

func rule(then int, inputsAndTerms ...int) Rule {
	r := Rule{Then: then, Weight: 1}
	for pair := range slices.Chunk(inputsAndTerms, 2) {
		r.If = append(r.If, Is(pair[0], pair[1], 3))
	}
	return r
}

func randomShape(rng *rand.Rand) Shape {
	if rng.IntN(3) == 0 {
		return Shape{Gaussian, []float64{100 * rng.Float64(), 2 + 25*rng.Float64()}}
	}
	points := []float64{40 * rng.Float64(), 100 * rng.Float64(), 100 * rng.Float64(), 60 + 50*rng.Float64()}
	slices.Sort(points)
	if rng.IntN(2) == 0 {
		return Shape{Triangle, slices.Delete(points, 1, 2)}
	}
	return Shape{Trapezoid, points}
}

func randomSystem(rng *rand.Rand) *System {
	s := threeTerms(1+rng.IntN(4), []Inference{Mamdani, TSK, Strongest}[rng.IntN(3)])
	for i := range s.Inputs {
		s.Inputs[i].Terms = []Shape{randomShape(rng), randomShape(rng), randomShape(rng)}
	}
	for range 6 {
		s.Rules = append(s.Rules, rule(rng.IntN(3), rng.IntN(len(s.Inputs)), rng.IntN(3), rng.IntN(len(s.Inputs)), rng.IntN(3)))
	}
	return s
}

func ExampleGrader_Grade() {
	s := threeTerms(2, TSK)
	s.Rules = FairRules(s.Inputs, []float64{1, 3}, 3)
	result := NewGrader(s).Grade([]float64{100, math.NaN()})
	fmt.Println(result.Score, result.Level)
	// Output: 100 2
}

func TestCentroidMatchesASumOverManyPoints(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		s, strengths := &System{Max: 100, Product: rng.IntN(2) == 0}, []float64{rng.Float64(), rng.Float64(), 1}
		for range strengths {
			s.Levels = append(s.Levels, Level{Shape: randomShape(rng)})
		}
		var area, moment float64
		for x := 0.0025; x < 100; x += 0.005 {
			y := 0.0
			for l, level := range s.Levels {
				if s.Product {
					y = max(y, level.Shape.At(x)*strengths[l])
				} else {
					y = max(y, min(level.Shape.At(x), strengths[l]))
				}
			}
			area, moment = area+y, moment+x*y
		}
		require.InDelta(t, moment/area, new(centroid).of(s, strengths), 0.02, "%v", s)
	}
}

func TestStretchReachesBothEndsWithOrWithoutAMark(t *testing.T) {
	s := threeTerms(2, Mamdani)
	s.Rules, s.Stretch = FairRules(s.Inputs, []float64{1, 0.5}, 3), true
	g := NewGrader(s)
	assert.InDeltaSlice(t, []float64{50.0 / 3, 250.0 / 3}, []float64{g.low, g.high}, 1e-9)
	for _, mark := range []float64{0, 100} {
		assert.InDelta(t, mark, g.Grade([]float64{mark, mark}).Score, 1e-9)
		assert.InDelta(t, mark, g.Grade([]float64{math.NaN(), mark}).Score, 1e-9)
	}
}

func TestNoRuleNoGrade(t *testing.T) {
	for _, inference := range []Inference{Mamdani, TSK, Strongest} {
		s := threeTerms(2, inference)
		s.Rules = []Rule{rule(2, 0, 2, 1, 2)}
		assert.False(t, NewGrader(s).Grade([]float64{20, 90}).Fired)
		s.Rules = append(s.Rules, rule(0))
		assert.True(t, NewGrader(s).Grade([]float64{20, 90}).Fired, "the fallback")
		assert.False(t, NewGrader(s).Grade(noMarks(2)).Fired, "no marks at all")
		s.Rules[0] = rule(2, 0, 2)
		assert.False(t, NewGrader(s).Grade([]float64{math.NaN(), 90}).Fired, "the fallback does not stand in for a missing mark")
	}
}

func TestALinearLevelDoesNotReadAMissingMarkAsZero(t *testing.T) {
	s := threeTerms(2, TSK)
	s.Levels[2], s.Rules = Level{Slopes: []float64{0.5, 0.5}}, []Rule{rule(2, 0, 2, 1, 2)}
	assert.InDelta(t, 80, NewGrader(s).Grade([]float64{80, math.NaN()}).Score, 1e-9)
}

func TestLimitingInput(t *testing.T) {
	s := threeTerms(3, TSK)
	s.Rules = FairRules(s.Inputs, []float64{1, 1, 0.1}, 3)
	trace := NewGrader(s).Explain([]float64{90, 58, 10})
	assert.Equal(t, 1, trace.Limiting, "not the lowest mark, which counts for little")
	assert.InDelta(t, 20, trace.Gain, 1e-9)
	assert.Equal(t, -1, NewGrader(s).Explain([]float64{100, 100, math.NaN()}).Limiting)

	s.Inference, s.Rules = Strongest, []Rule{rule(2, 0, 2, 1, 2, 2, 2)}
	assert.Equal(t, 2, NewGrader(s).Explain([]float64{90, 95, 70}).Limiting)
}

func TestNormReferencing(t *testing.T) {
	z := ZScores([][]float64{{80, 7}, {90, 7}, {math.NaN(), 7}})
	assert.Equal(t, [][]float64{{-1, 0}, {1, 0}}, z[:2])
	assert.True(t, math.IsNaN(z[2][0]))
	s := threeTerms(2, TSK)
	s.Rules = FairRules(s.Inputs, []float64{1, 1}, 3)
	for row, want := range []float64{25, 75, 50} {
		assert.InDelta(t, want, NewNormGrader(s).Grade(z[row]).Score, 1e-9)
	}
}

func TestChecksFindEachKindOfFault(t *testing.T) {
	s := threeTerms(2, TSK)
	for a := range 3 {
		for b := range 3 {
			s.Rules = append(s.Rules, rule((a+b)/2, 0, a, 1, b))
		}
	}
	s.Product = true
	assert.Empty(t, Gaps(s))
	assert.Empty(t, Conflicts(s))
	assert.Empty(t, Drops(s))

	s.Rules[2] = rule(0, 0, 2, 1, 2)
	assert.Equal(t, [][]float64{{0, 100}}, Gaps(s))
	assert.Equal(t, []Conflict{{2, 8, []float64{100, 100}}}, Conflicts(s))

	s.Rules[8].Then = 0
	assert.Equal(t, Drop{[]float64{50, 100}, 0, 100, 50, 0}, Drops(s)[0])
}

func TestEveryReportedDropIsReal(t *testing.T) {
	rng, found := rand.New(rand.NewPCG(2, 2)), 0
	for range 8 {
		s := randomSystem(rng)
		for _, drop := range Drops(s) {
			better := slices.Clone(drop.Marks)
			better[drop.Input], found = drop.Better, found+1
			require.Greater(t, drop.Better, drop.Marks[drop.Input])
			require.Greater(t, NewGrader(s).Grade(drop.Marks).Score, NewGrader(s).Grade(better).Score)
		}
	}
	assert.Positive(t, found)
}

func TestARepairedSystemIsFair(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 25 {
		broken := randomSystem(rng)
		s := Repair(broken, Sample(broken))
		g, count := NewGrader(s), len(s.Inputs)
		require.InDelta(t, 0, g.Grade(make([]float64, count)).Score, 1e-9)
		require.InDelta(t, 100, g.Grade(slices.Repeat([]float64{100}, count)).Score, 1e-9)
		for range 200 {
			marks, better := make([]float64, count), make([]float64, count)
			for i := range marks {
				if marks[i] = 100 * rng.Float64(); i > 0 && rng.IntN(5) == 0 {
					marks[i] = math.NaN()
				}
				better[i] = marks[i] + 30*rng.Float64()*float64(rng.IntN(2))
			}
			require.LessOrEqual(t, g.Grade(marks).Score, g.Grade(better).Score+1e-9)
		}
	}
}

// simulatedClass has marks out of 50, one in ten missing, and grades out of 100
// from a teacher who goes by the weaker of the first two.
func simulatedClass(rng *rand.Rand, rows, inputs int) Data {
	d := Data{Inputs: slices.Repeat([]Variable{{Max: 50}}, inputs), Max: 100, Bands: []float64{0, 45, 70}}
	for range rows {
		marks, level := make([]float64, inputs), 10+35*rng.Float64()
		for i := range marks {
			marks[i] = d.Inputs[i].clamp(level + 6*rng.NormFloat64())
		}
		d.Marks, d.Grades = append(d.Marks, marks), append(d.Grades, 2*min(marks[0], marks[1]))
		if rng.IntN(10) == 0 {
			marks[rng.IntN(inputs)] = math.NaN()
		}
	}
	return d
}

func TestTheTunerCountsWhatTheGraderGives(t *testing.T) {
	d := simulatedClass(rand.New(rand.NewPCG(4, 4)), 150, 3)
	for _, options := range []Learning{{Method: WSBA}, {Method: SBA, Alpha: 0.6}, {Method: SBA, Alpha: 0.99}} {
		tuner := newTuner(d, [][]float64{peaksFromBands(d, 0), peaksFromShares(d, 1), peaksFromMeans(d, 2)}, options.Method, options.Alpha)
		untuned := tuner.loss
		tuner.tune()
		g, wrong := NewGrader(FromPeaks(d, tuner.peaks, options.Method, options.Alpha)), 0.0
		for row, label := range d.labels() {
			if result := g.Grade(d.Marks[row]); !result.Fired || result.Level != label.Class {
				wrong++
			}
		}
		assert.InDelta(t, wrong, tuner.loss, 0)
		assert.LessOrEqual(t, tuner.loss, untuned)
	}
}

func TestDropsAreFoundInLearnedRulesOfAnySize(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for _, inputs := range []int{2, 5, 10, 20} {
		for _, method := range []Method{WSBA, SBA} {
			d := simulatedClass(rng, 100, inputs)
			s := Learn(d, Learning{Method: method})
			g, witnessed := NewGrader(s), false
			for _, marks := range d.Marks {
				for i := range marks {
					better := slices.Clone(marks)
					better[i] += 5 * rng.Float64()
					witnessed = witnessed || g.Grade(better).Score < g.Grade(marks).Score-0.01
				}
			}
			assert.True(t, !witnessed || Drops(s) != nil, "%s on %d inputs", method, inputs)
		}
	}
}

func TestLearningBeatsAMeanWhereTheWeakestMarkDecides(t *testing.T) {
	tables := CrossValidate(simulatedClass(rand.New(rand.NewPCG(5, 5)), 400, 3), func(train Data) []Predictor {
		return []Predictor{NewGrader(Learn(train, Learning{Method: WSBA})).Grade, Mean(train, nil)}
	})
	assert.Greater(t, tables[0].Correct(), tables[1].Correct()+20)
}

func BenchmarkLearn(b *testing.B) {
	for _, rows := range []int{400, 40_000} {
		d := simulatedClass(rand.New(rand.NewPCG(6, 6)), rows, 6)
		b.Run(fmt.Sprint(rows, " rows"), func(b *testing.B) {
			for b.Loop() {
				Learn(d, Learning{Method: WSBA})
			}
		})
	}
}
