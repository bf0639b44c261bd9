package fuzzy

import (
	"math"
	"slices"
)

// Kind is a family of membership functions.
type Kind string

// The kinds, with the points that each takes.
const (
	// Triangle takes its left foot, its peak and its right foot.
	Triangle Kind = "triangle"
	// Trapezoid takes its left foot, two shoulders and its right foot.
	Trapezoid Kind = "trapezoid"
	// Gaussian takes its centre and its standard deviation.
	Gaussian Kind = "gaussian"
)

// Shape is the membership function of a term.
type Shape struct {
	Kind   Kind      `json:"kind" enum:"triangle,trapezoid,gaussian"`
	Points []float64 `json:"points" doc:"Three or four corners from left to right, or a Gaussian's centre and standard deviation."`
}

// Valid reports whether the points suit the kind. Other methods assume so.
func (s Shape) Valid() bool {
	if slices.ContainsFunc(s.Points, func(p float64) bool { return math.IsNaN(p) || math.IsInf(p, 0) }) {
		return false
	}
	switch s.Kind {
	case Triangle:
		return len(s.Points) == 3 && slices.IsSorted(s.Points)
	case Trapezoid:
		return len(s.Points) == 4 && slices.IsSorted(s.Points)
	case Gaussian:
		return len(s.Points) == 2 && s.Points[1] > 0
	}
	return false
}

func (s Shape) corners() (a, b, c, d float64) {
	p, last := s.Points, len(s.Points)-1
	return p[0], p[1], p[last-1], p[last]
}

// At returns the membership of x. A vertical edge has membership 1.
func (s Shape) At(x float64) float64 {
	if len(s.Points) == 2 {
		z := (x - s.Points[0]) / s.Points[1]
		return math.Exp(-z * z / 2)
	}
	switch a, b, c, d := s.corners(); {
	case x < a || x > d:
		return 0
	case x < b:
		return (x - a) / (b - a)
	case x > c:
		return (d - x) / (d - c)
	}
	return 1
}

// cut returns the interval in which membership is at least level, in (0, 1].
func (s Shape) cut(level float64) (from, to float64) {
	if s.Kind == Gaussian {
		reach := s.Points[1] * math.Sqrt(-2*math.Log(level))
		return s.Points[0] - reach, s.Points[0] + reach
	}
	a, b, c, d := s.corners()
	return b - (1-level)*(b-a), c + (1-level)*(d-c)
}

// appendKnots adds points between which the shape is straight, or nearly so.
func (s Shape) appendKnots(knots []float64) []float64 {
	if s.Kind != Gaussian {
		return append(knots, s.Points...)
	}
	for z := -4.5; z <= 4.5; z += 0.75 {
		knots = append(knots, s.Points[0]+z*s.Points[1])
	}
	return knots
}

// Variable is a mark's range with its terms, from worst to best.
type Variable struct {
	Min, Max float64
	Terms    []Shape
}

// Partition returns a variable whose terms are 1 at their own peak and fall to 0
// at the neighbouring peaks; the end terms stay 1 outwards. It takes at least
// two increasing peaks within the range.
func Partition(low, high float64, peaks []float64) Variable {
	last := len(peaks) - 1
	terms := make([]Shape, len(peaks))
	terms[0] = Shape{Trapezoid, []float64{low, low, peaks[0], peaks[1]}}
	for t := 1; t < last; t++ {
		terms[t] = Shape{Triangle, slices.Clone(peaks[t-1 : t+2])}
	}
	terms[last] = Shape{Trapezoid, []float64{peaks[last-1], peaks[last], high, high}}
	return Variable{low, high, terms}
}

// Typical returns the mark that a term stands for: the middle of its plateau, or
// the end of the range if the plateau reaches it.
func (v Variable) Typical(term int) float64 {
	switch from, to := v.Terms[term].cut(1); {
	case from <= v.Min && term < len(v.Terms)-1:
		return v.Min
	case to >= v.Max:
		return v.Max
	default:
		return v.clamp((from + to) / 2)
	}
}

// Memberships returns the membership of x in each term.
func (v Variable) Memberships(x float64) []float64 {
	memberships := make([]float64, len(v.Terms))
	v.fuzzify(x, memberships)
	return memberships
}

func (v Variable) fuzzify(x float64, memberships []float64) {
	x = v.clamp(x)
	for t := range v.Terms {
		memberships[t] = v.Terms[t].At(x)
	}
}

// Share returns how far up the range x lies, from 0 to 1.
func (v Variable) Share(x float64) float64 { return (v.clamp(x) - v.Min) / (v.Max - v.Min) }

// AtShare is the inverse of Share.
func (v Variable) AtShare(share float64) float64 { return v.clamp(v.Min + share*(v.Max-v.Min)) }

// Steps returns count evenly spaced marks, both ends included.
func (v Variable) Steps(count int) []float64 {
	steps := make([]float64, count)
	for i := range steps {
		steps[i] = v.AtShare(float64(i) / float64(count-1))
	}
	return steps
}

func (v Variable) clamp(x float64) float64 { return min(max(x, v.Min), v.Max) }
