package fuzzy

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Trace is a grade with the steps that led to it.
type Trace struct {
	Result
	// Memberships are per input and term, and nil for a mark that is left out.
	Memberships [][]float64
	// Strengths are per rule.
	Strengths []float64
	// Limiting is the input that holds the grade back, or -1. Where the strongest
	// rule wins it is that rule's weakest condition, and otherwise the input on
	// which full marks would gain most.
	Limiting int
	// Gain is what full marks on the limiting input would add to the score.
	Gain float64
}

// Explain is Grade with its reasons.
func (g *Grader) Explain(marks []float64) Trace {
	trace := Trace{Result: g.Grade(marks), Memberships: make([][]float64, len(marks)), Limiting: -1}
	trace.Strengths = slices.Clone(g.strengths)
	for i, mark := range marks {
		if !leftOut(mark) {
			trace.Memberships[i] = slices.Clone(g.memberships[i])
		}
	}
	if !trace.Fired {
		return trace
	}
	if g.Inference == Strongest {
		if trace.Limiting = g.weakestCondition(trace); trace.Limiting >= 0 {
			trace.Gain = g.gain(marks, trace.Limiting, trace.Score)
		}
		return trace
	}
	for i, mark := range marks {
		if gain := g.gain(marks, i, trace.Score); !leftOut(mark) && gain > trace.Gain+tie {
			trace.Limiting, trace.Gain = i, gain
		}
	}
	return trace
}

func (g *Grader) gain(marks []float64, input int, score float64) float64 {
	raised := slices.Clone(marks)
	raised[input] = g.Inputs[input].Max
	if result := g.Grade(raised); result.Fired {
		return result.Score - score
	}
	return 0
}

func (g *Grader) weakestCondition(trace Trace) int {
	winner := -1
	for r, rule := range g.Rules {
		if rule.Then == trace.Level && (winner < 0 || trace.Strengths[r] > trace.Strengths[winner]) {
			winner = r
		}
	}
	weakest, lowest := -1, 1.0
	if winner < 0 {
		return weakest
	}
	for _, condition := range g.Rules[winner].If {
		if memberships := trace.Memberships[condition.Input]; memberships != nil && condition.degree(memberships) < lowest {
			weakest, lowest = condition.Input, condition.degree(memberships)
		}
	}
	return weakest
}

// ZScores returns each mark's distance from the mean of its column, in
// population standard deviations, or 0 where a column has no spread.
func ZScores(cohort [][]float64) [][]float64 {
	scores := make([][]float64, len(cohort))
	for row, marks := range cohort {
		scores[row] = slices.Clone(marks)
	}
	if len(cohort) == 0 {
		return scores
	}
	for i := range cohort[0] {
		mean, deviation := stat.PopMeanStdDev(column(cohort, i), nil)
		if deviation < tie || math.IsNaN(deviation) {
			deviation = math.Inf(1)
		}
		for _, z := range scores {
			z[i] = (z[i] - mean) / deviation
		}
	}
	return scores
}

// column returns one input's marks, without those that are left out.
func column(rows [][]float64, input int) []float64 {
	marks := make([]float64, 0, len(rows))
	for _, row := range rows {
		if !leftOut(row[input]) {
			marks = append(marks, row[input])
		}
	}
	return marks
}

// NormGrader applies a system's rules to z-scores. Each input's terms peak evenly
// from -1 to 1, so three terms peak at -1, 0 and 1.
type NormGrader struct {
	grader *Grader
	marks  []float64
}

// NewNormGrader prepares to grade against a cohort.
func NewNormGrader(s *System) NormGrader {
	normed := *s
	normed.Inputs = make([]Variable, len(s.Inputs))
	for i, input := range s.Inputs {
		normed.Inputs[i] = Partition(input.Min, input.Max, input.Steps(len(input.Terms)))
	}
	return NormGrader{NewGrader(&normed), make([]float64, len(s.Inputs))}
}

// Grade evaluates one z-score for each input.
func (n NormGrader) Grade(z []float64) Result {
	for i, input := range n.grader.Inputs {
		n.marks[i] = input.AtShare((z[i] + 1) / 2)
	}
	return n.grader.Grade(n.marks)
}
