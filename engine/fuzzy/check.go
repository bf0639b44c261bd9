package fuzzy

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	// maxFindings bounds each list of examples.
	maxFindings = 5
	// searchWork bounds a search, in evaluated conditions.
	searchWork = 1_500_000
	// sweepSteps is how finely a mark is raised in search of a drop.
	sweepSteps = 41
)

// Gaps returns examples of marks for which no rule fires, one for each
// combination of terms. It tries the terms' peaks, and then their corners.
func Gaps(s *System) [][]float64 {
	g, seen := NewGrader(s), map[string]bool{}
	var gaps [][]float64
	for _, candidates := range []func(Variable) []float64{Variable.peaks, Variable.landmarks} {
		for marks := range lattice(s.Inputs, candidates, s.affordable()/2) {
			if g.Grade(marks).Fired {
				continue
			}
			nearest := make([]int, len(marks))
			for i := range marks {
				nearest[i] = floats.MaxIdx(g.memberships[i])
			}
			if key := fmt.Sprint(nearest); !seen[key] {
				if seen[key], gaps = true, append(gaps, slices.Clone(marks)); len(gaps) == maxFindings {
					return gaps
				}
			}
		}
	}
	return gaps
}

// Drop is a place where a better mark lowers the grade.
type Drop struct {
	// Marks score Before. With Input raised to Better they score After.
	Marks         []float64
	Input         int
	Better        float64
	Before, After float64
}

// Drops returns the largest drop that it finds on each input, largest first. It
// raises one mark at a time, from lattices of the others and from even work.
func Drops(s *System) []Drop {
	g := NewGrader(s)
	var drops []Drop
	for i, input := range s.Inputs {
		steps, others := input.fine(), slices.Clone(s.Inputs)
		others[i] = Variable{}
		limit := max(s.affordable()/len(steps)/len(s.Inputs), 4)
		worst := Drop{Input: i, Before: (s.Max - s.Min) * 1e-6}
		for _, starts := range []iter.Seq[[]float64]{lattice(others, Variable.peaks, limit), diagonal(others, min(limit, sweepSteps)), lattice(others, Variable.fine, limit)} {
			for marks := range starts {
				worst.sweep(g, marks, steps)
			}
		}
		if worst.Marks != nil {
			drops = append(drops, worst)
		}
	}
	slices.SortStableFunc(drops, func(a, b Drop) int { return cmp.Compare(b.Before-b.After, a.Before-a.After) })
	return drops[:min(len(drops), maxFindings)]
}

// sweep takes the drop's input through the steps, and keeps any larger drop.
func (d *Drop) sweep(g *Grader, marks, steps []float64) {
	best, bestAt := math.Inf(-1), 0.0
	for _, marks[d.Input] = range steps {
		switch result := g.Grade(marks); {
		case !result.Fired:
		case result.Score >= best:
			best, bestAt = result.Score, marks[d.Input]
		case best-result.Score > d.Before-d.After:
			*d = Drop{slices.Clone(marks), d.Input, marks[d.Input], best, result.Score}
			d.Marks[d.Input] = bestAt
		}
	}
}

// diagonal yields marks that all stand equally high. Among many inputs, random
// ones nearly always include one so low that it hides what the others do.
func diagonal(inputs []Variable, count int) iter.Seq[[]float64] {
	return func(yield func([]float64) bool) {
		marks := make([]float64, len(inputs))
		for _, share := range (Variable{Max: 1}).Steps(count) {
			for i, input := range inputs {
				marks[i] = input.AtShare(share)
			}
			if !yield(marks) {
				return
			}
		}
	}
}

// affordable returns how many times a search may evaluate the system.
func (s *System) affordable() int {
	cost := 10
	for _, rule := range s.Rules {
		cost += len(rule.If)
	}
	if s.Inference == Mamdani {
		cost += 30 * len(s.Levels)
	}
	return searchWork / cost
}

// lattice yields every combination of the candidates or, if there are more than
// limit, that many drawn repeatably at random. It reuses the slice.
func lattice(inputs []Variable, candidates func(Variable) []float64, limit int) iter.Seq[[]float64] {
	axes, size := make([][]float64, len(inputs)), 1
	for i, input := range inputs {
		axes[i] = candidates(input)
		size = min(size*len(axes[i]), limit+1)
	}
	return func(yield func([]float64) bool) {
		rng, marks := rand.New(rand.NewPCG(1, 1)), make([]float64, len(inputs))
		for n := range min(size, limit) {
			for i, axis := range axes {
				if size > limit {
					marks[i] = axis[rng.IntN(len(axis))]
				} else {
					marks[i], n = axis[n%len(axis)], n/len(axis)
				}
			}
			if !yield(marks) {
				return
			}
		}
	}
}

// peaks are the typical marks of the terms, and the ends of the range.
func (v Variable) peaks() []float64 {
	peaks := []float64{v.Min, v.Max}
	for t := range v.Terms {
		peaks = append(peaks, v.Typical(t))
	}
	return sortedSet(peaks)
}

// landmarks are the peaks, the corners and the marks halfway between them.
func (v Variable) landmarks() []float64 {
	marks := v.peaks()
	for _, term := range v.Terms {
		if term.Kind != Gaussian {
			for _, corner := range term.Points {
				marks = append(marks, v.clamp(corner))
			}
		}
	}
	marks = sortedSet(marks)
	for k := range len(marks) - 1 {
		marks = append(marks, (marks[k]+marks[k+1])/2)
	}
	return sortedSet(marks)
}

func (v Variable) fine() []float64 { return sortedSet(append(v.landmarks(), v.Steps(sweepSteps)...)) }

func sortedSet(values []float64) []float64 {
	slices.Sort(values)
	return slices.Compact(values)
}
