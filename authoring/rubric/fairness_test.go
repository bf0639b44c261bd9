package rubric

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/engine/fuzzy"
)

func mustGrader(tb testing.TB, d Definition) *Grader {
	tb.Helper()
	g, err := NewGrader(d)
	require.NoError(tb, err)
	return g
}

// requireFair tries random marks, with some left out, against better ones.
func requireFair(t *testing.T, g *Grader, rng *rand.Rand, trials int) {
	t.Helper()
	for range trials {
		var zero, marks, better, full []float64
		kept := rng.IntN(len(g.Criteria))
		for i, c := range g.Criteria {
			gone := 0.0
			if i != kept && rng.IntN(6) == 0 {
				gone = math.NaN()
			}
			mark := c.Min + (c.Max-c.Min)*rng.Float64() + gone
			zero, marks, full = append(zero, c.Min+gone), append(marks, mark), append(full, c.Max+gone)
			better = append(better, mark+(c.Max-mark)*math.Pow(rng.Float64(), 3)*float64(rng.IntN(2)))
		}
		require.InDelta(t, g.Min, g.Grade(zero).Score, 0)
		require.InDelta(t, g.Max, g.Grade(full).Score, 0)
		require.LessOrEqual(t, g.Grade(marks).Score, g.Grade(better).Score, "%v, then %v", marks, better)
	}
}

func TestTemplatesAreFair(t *testing.T) {
	for _, template := range Templates() {
		t.Run(template.Key, func(t *testing.T) {
			for _, template.Definition.Product = range []bool{false, true} {
				g := mustGrader(t, template.Definition)
				requireFair(t, g, rand.New(rand.NewPCG(1, 1)), 3000)
				assert.Equal(t, Findings{Lowest: &Grade{0, 0, "Poor"}, Highest: &Grade{100, 2, "Good"}}, g.Check())
			}
			template.Definition.Inference = fuzzy.Mamdani
			findings := mustGrader(t, template.Definition).Check()
			assert.Equal(t, []float64{0, 100}, []float64{findings.Lowest.Score, findings.Highest.Score})
		})
	}
}

func TestRewrittenRubricsOfAnySizeAreFair(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 40 {
		d := starter(weighted{"c", 1})
		d.Criteria = nil
		for i := range 1 + rng.IntN(6) {
			c := Criterion{ID: fmt.Sprint(i), Name: fmt.Sprint(i), Min: float64(rng.IntN(2)), Max: float64(4 + rng.IntN(90)), Weight: 0.1 + rng.Float64()}
			for word := range 2 + rng.IntN(6) {
				c.Words = append(c.Words, Word{fmt.Sprint(word), fmt.Sprint(word), fuzzy.Shape{Kind: fuzzy.Gaussian, Points: []float64{2, 1}}})
			}
			d.Criteria = append(d.Criteria, c)
		}
		d.Rules = nil
		requireFair(t, mustGrader(t, mustGrader(t, d).Rewritten()), rng, 100)
	}
}

func TestAMarkThatIsLeftOutIsNotZero(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for _, template := range Templates() {
		g := mustGrader(t, template.Definition)
		for range 200 {
			marks, i := slices.Repeat([]float64{60 + 40*rng.Float64()}, len(g.Criteria)), rng.IntN(len(g.Criteria))
			mark := marks[i]
			marks[i] = math.NaN()
			require.GreaterOrEqual(t, g.Grade(marks).Score, mark-0.05)
			require.InDelta(t, mark, g.Mean(marks).Score, 0.051)
		}
		assert.Nil(t, g.Grade(g.row(nil)))
	}
}

func TestPicks(t *testing.T) {
	g := mustGrader(t, Templates()[0].Definition)
	picks := map[string]Pick{"c1": {"average", "good"}, "c2": {Word: "average"}}
	unfinished, err := g.GradePicks(picks)
	require.NoError(t, err)
	assert.Nil(t, unfinished.Grade)
	assert.Equal(t, []float64{0, 0.5, 0.5}, unfinished.Readings[0].Memberships)

	picks["c3"] = Pick{Word: "good"}
	finished, err := g.GradePicks(picks)
	require.NoError(t, err)
	assert.Equal(t, &Grade{80, 2, "Good"}, finished.Grade, "(4·80 + 3·60 + 3·100) / 10")
	assert.Equal(t, "c2", finished.Limiting)

	_, err = g.GradePicks(map[string]Pick{"c1": {Word: "superb"}})
	assert.True(t, fault.Is(err, fault.CodeInvalid))
}

func TestAFaultyDefinitionIsRefusedWithItsPlace(t *testing.T) {
	for field, spoil := range map[string]func(*Definition){
		"criteria":                 func(d *Definition) { d.Criteria = nil },
		"criteria.1.name":          func(d *Definition) { d.Criteria[1].Name = " content" },
		"criteria.1.id":            func(d *Definition) { d.Criteria[1].ID = "c1" },
		"criteria.0.max":           func(d *Definition) { d.Criteria[0].Max = 0 },
		"criteria.0.words.1.shape": func(d *Definition) { d.Criteria[0].Words[1].Shape.Points = []float64{5, 1, 9} },
		"criteria.0.words.2.shape": func(d *Definition) { d.Criteria[0].Words[2].Shape = d.Criteria[0].Words[0].Shape },
		"max":                      func(d *Definition) { d.Max = 1e300 },
		"levels.2.from":            func(d *Definition) { d.Levels[2].From = 10 },
		"levels.1.value":           func(d *Definition) { d.Levels[1].Slopes = map[string]float64{"gone": 1} },
		"rules.3.then":             func(d *Definition) { d.Rules[3].Then = "gone" },
		"rules.3.weight":           func(d *Definition) { d.Rules[3].Weight = 2 },
		"rules.0.if":               func(d *Definition) { d.Rules[0].If[0].Words["gone"] = 1 },
		"rules":                    func(d *Definition) { d.Rules = slices.Repeat(d.Rules, 30) },
	} {
		d := Templates()[0].Definition
		spoil(&d)
		_, err := NewGrader(d)
		var refusal *fault.Error
		require.ErrorAs(t, err, &refusal, field)
		assert.Equal(t, field, refusal.Field)
	}
}

func simulatedHistory(rng *rand.Rand, rows int) History {
	h := History{Inputs: []Series{{Name: "Homework", Max: 30}, {Name: "Exam", Max: 100}}, Grade: Series{Name: "Final", Max: 20}}
	for range rows {
		level := 0.2 + 0.7*rng.Float64()
		homework, exam := level+0.1*rng.NormFloat64(), level+0.1*rng.NormFloat64()
		h.Inputs[0].Marks, h.Inputs[1].Marks = append(h.Inputs[0].Marks, math.Round(30*homework)), append(h.Inputs[1].Marks, math.Round(100*exam))
		h.Grade.Marks = append(h.Grade.Marks, math.Round(10*max(homework+exam, 0)))
	}
	return h
}

var threeBands = Learning{Bands: []Band{{From: 0}, {From: 10}, {Name: "Merit", From: 14}}}

func TestALessonOffersAFairRepairAndAdmitsThatTheMeanDoesAsWell(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	history := simulatedHistory(rng, 200)
	history.Grade.Marks[0] = math.NaN()
	lesson, err := Learn(t.Context(), history, threeBands)
	require.NoError(t, err)
	assert.Equal(t, []int{199, 1}, []int{lesson.Rows, lesson.Skipped})
	assert.Greater(t, lesson.Rules.Percent, 80.0)
	assert.Greater(t, lesson.Fair.Percent, 90.0)
	assert.Contains(t, lesson.Definition.Sentence(lesson.Definition.Rules[2]), "THEN the grade is Merit")
	require.Len(t, lesson.Notes, 1)
	assert.Contains(t, lesson.Notes[0].String(), "mean does as well")
	require.True(t, lesson.Findings.Blocked)
	repaired := mustGrader(t, *lesson.Repaired)
	assert.False(t, repaired.Check().Blocked)
	requireFair(t, repaired, rng, 2000)
}

func TestLearningFromLittle(t *testing.T) {
	history := simulatedHistory(rand.New(rand.NewPCG(5, 5)), 12)
	lesson, err := Learn(t.Context(), history, threeBands)
	require.NoError(t, err)
	assert.Contains(t, lesson.Notes[0].String(), "12 rows are too few")

	_, err = Learn(t.Context(), history, Learning{Bands: []Band{{From: 0}, {From: 19.9}}})
	require.ErrorContains(t, err, "band that starts at 19.9")
	_, err = Learn(t.Context(), history, Learning{Bands: []Band{{From: 10}, {From: 14}}})
	require.ErrorContains(t, err, "below the first band")
}

func BenchmarkGrade10000Students(b *testing.B) {
	for _, inference := range []fuzzy.Inference{fuzzy.TSK, fuzzy.Mamdani} {
		d := Templates()[1].Definition
		d.Inference = inference
		g, rng := mustGrader(b, d), rand.New(rand.NewPCG(6, 6))
		cohort := make([][]float64, 10_000)
		for row := range cohort {
			for range d.Criteria {
				cohort[row] = append(cohort[row], 100*rng.Float64())
			}
		}
		b.Run(string(inference), func(b *testing.B) {
			for b.Loop() {
				for _, marks := range cohort {
					g.Grade(marks)
				}
			}
		})
	}
}
