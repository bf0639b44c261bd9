package fuzzy

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Method is a way to turn subsethood into rules.
type Method string

// The methods.
const (
	// WSBA gives each class one rule over all terms, weighted by their subsethood.
	WSBA Method = "wsba"
	// SBA keeps, for each input, one term or complement whose subsethood reaches α.
	SBA Method = "sba"
)

// Label is the class of a row, and how fully the row belongs to it.
type Label struct {
	Class  int
	Degree float64
}

// Subsethood says how far one class lies within each term of one input.
type Subsethood struct{ Terms, Complements []float64 }

// Subsethoods returns, for each class E and term A of one input,
//
//	S(E,A) = Σ min(μE, μA) / Σ μE
//
// over the rows of E. A row without memberships is left out, and a class without
// rows gets zeros.
func Subsethoods(memberships [][]float64, labels []Label, classes, terms int) []Subsethood {
	all, totals := make([]Subsethood, classes), make([]float64, classes)
	for class := range all {
		all[class] = Subsethood{make([]float64, terms), make([]float64, terms)}
	}
	for row, label := range labels {
		if len(memberships[row]) == 0 {
			continue
		}
		own := all[label.Class]
		totals[label.Class] += label.Degree
		for t, membership := range memberships[row] {
			own.Terms[t] += min(label.Degree, membership)
			own.Complements[t] += min(label.Degree, 1-membership)
		}
	}
	for class, total := range totals {
		if total > 0 {
			floats.Scale(1/total, all[class].Terms)
			floats.Scale(1/total, all[class].Complements)
		}
	}
	return all
}

// Condition returns what a class's rule says about the input, if anything.
func (s Subsethood) Condition(input int, method Method, alpha float64) (Condition, bool) {
	if method == WSBA {
		weights, largest := slices.Clone(s.Terms), slices.Max(s.Terms)
		for t := range weights {
			weights[t] /= largest
		}
		return Condition{Input: input, Weights: weights}, largest > 0
	}
	for side, values := range [][]float64{s.Terms, s.Complements} {
		largest := slices.Max(values)
		if largest >= alpha-tie {
			condition := Is(input, slices.IndexFunc(values, func(v float64) bool { return v >= largest-tie }), len(values))
			condition.Not = side == 1
			return condition, true
		}
	}
	return Condition{}, false
}

// Induce returns one rule for each class, from subsethoods per input and class.
// The first class without conditions is the fallback; later ones get no rule.
func Induce(subsethoods [][]Subsethood, method Method, alpha float64) []Rule {
	var rules []Rule
	hasFallback := false
	for class := range subsethoods[0] {
		rule := Rule{Then: class, Weight: 1}
		for input := range subsethoods {
			if condition, ok := subsethoods[input][class].Condition(input, method, alpha); ok {
				rule.If = append(rule.If, condition)
			}
		}
		if len(rule.If) > 0 || !hasFallback {
			rules = append(rules, rule)
		}
		hasFallback = hasFallback || len(rule.If) == 0
	}
	return rules
}
