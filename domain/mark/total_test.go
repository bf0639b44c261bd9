package mark_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/domain/mark"
)

func work(typed string, maxPoints float64, category int) mark.Work {
	m, err := mark.Parse(typed)
	if err != nil {
		panic(err)
	}
	return mark.Work{Mark: m, MaxPoints: maxPoints, CategoryID: category}
}

func TestTotals(t *testing.T) {
	weighted := []mark.Category{{ID: 1, Weight: 40}, {ID: 2, Weight: 60}}
	dropping := []mark.Category{{ID: 1, Weight: 1, DropLowest: 1}}
	for name, c := range map[string]struct {
		scheme      mark.Scheme
		work        []mark.Work
		percent     float64
		grade       string
		provisional bool
	}{
		"points add up":             {work: []mark.Work{work("5", 10, 0), work("85", 90, 0)}, percent: 90, grade: "A"},
		"zero counts":               {work: []mark.Work{work("0", 10, 0), work("10", 10, 0)}, percent: 50, grade: "F"},
		"excused is left out":       {work: []mark.Work{work("EX", 10, 0), work("8", 10, 0)}, percent: 80, grade: "B"},
		"blank is provisional":      {work: []mark.Work{work("", 10, 0), work("8", 10, 0)}, percent: 80, grade: "B", provisional: true},
		"absent is provisional":     {work: []mark.Work{work("ABS", 10, 0), work("8", 10, 0)}, percent: 80, grade: "B", provisional: true},
		"gaps as zero":              {mark.Scheme{Gaps: mark.GapsAreZero}, []mark.Work{work("ABS", 10, 0), work("8", 10, 0)}, 40, "F", false},
		"unmarked is never zero":    {mark.Scheme{Gaps: mark.GapsAreZero}, []mark.Work{work("UNM", 10, 0), work("8", 10, 0)}, 80, "B", true},
		"gaps left out":             {mark.Scheme{Gaps: mark.GapsLeftOut}, []mark.Work{work("", 10, 0), work("8", 10, 0)}, 80, "B", false},
		"weights":                   {mark.Scheme{Categories: weighted}, []mark.Work{work("5", 10, 1), work("90", 100, 2), work("0", 10, 0)}, 74, "C", false},
		"the rest is reweighted":    {mark.Scheme{Categories: weighted}, []mark.Work{work("EX", 10, 1), work("90", 100, 2)}, 90, "A", false},
		"drop compares percentages": {mark.Scheme{Categories: dropping}, []mark.Work{work("9", 10, 1), work("40", 100, 1)}, 90, "A", false},
		"the last is not dropped":   {mark.Scheme{Categories: dropping}, []mark.Work{work("7", 10, 1), work("EX", 10, 1)}, 70, "C", false},
		"evenly":                    {mark.Scheme{Categories: []mark.Category{{ID: 1, Weight: 1, Evenly: true}}}, []mark.Work{work("10", 10, 1), work("40", 100, 1)}, 70, "C", false},
		"rounded before grading":    {work: []mark.Work{work("179", 200, 0)}, percent: 90, grade: "A"},
		"rounded only once":         {work: []mark.Work{work("89.45", 100, 0)}, percent: 89, grade: "B"},
		"halves round up":           {mark.Scheme{Decimals: 2}, []mark.Work{work("1.005", 100, 0)}, 1.01, "F", false},
	} {
		c.scheme.Scale = mark.Letters()
		assert.Equal(t, mark.Total{Percent: &c.percent, Grade: c.grade, Provisional: c.provisional}, c.scheme.Total(c.work), name)
	}
	assert.Equal(t, mark.Total{}, mark.Scheme{}.Total([]mark.Work{work("EX", 10, 0)}))
}

func TestOrderAndExcusedWorkChangeNoTotal(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 1))
	for range 500 {
		scheme := mark.Scheme{Decimals: 2, Categories: []mark.Category{{ID: 1, Weight: 30, DropLowest: rng.IntN(3)}, {ID: 2, Weight: 70, Evenly: true}}}
		all := make([]mark.Work, 1+rng.IntN(8))
		for i := range all {
			maxPoints := 1 + rng.IntN(30)
			all[i] = mark.Work{Mark: mark.Of(float64(rng.IntN(maxPoints + 1))), MaxPoints: float64(maxPoints), CategoryID: 1 + rng.IntN(2)}
		}
		want := scheme.Total(all)
		all = append(all, work("EX", 50, 1+rng.IntN(2)))
		rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
		require.Equal(t, want, scheme.Total(all))
		require.InDelta(t, 50, *want.Percent, 50)
	}
}
