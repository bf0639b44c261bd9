package fuzzy

import (
	"math"
	"slices"
)

// Inference is how the rules that fire become one grade.
type Inference string

// The kinds of inference.
const (
	// Mamdani takes the centroid of the levels' shapes.
	Mamdani Inference = "mamdani"
	// TSK takes the strength-weighted mean of the levels' values.
	TSK Inference = "tsk"
	// Strongest gives the level of the strongest rule. The score is that of TSK,
	// kept within that level.
	Strongest Inference = "strongest"
)

// Beta is the strength below which all other rules must be for a fallback to fire.
const Beta = 0.6

// tie is the difference within which two strengths are equal.
const tie = 1e-9

// Condition is the degree max over terms of weight·μ, or its complement.
type Condition struct {
	Input int
	// Weights has one entry for each term of the input.
	Weights []float64
	Not     bool
}

// Is returns the condition that an input with so many terms is in one of them.
func Is(input, term, terms int) Condition {
	weights := make([]float64, terms)
	weights[term] = 1
	return Condition{Input: input, Weights: weights}
}

func (c Condition) degree(memberships []float64) float64 {
	degree := 0.0
	for t, weight := range c.Weights {
		if d := weight * memberships[t]; d > degree {
			degree = d
		}
	}
	if c.Not {
		return 1 - degree
	}
	return degree
}

// Rule concludes a level from conditions. Without any it is a fallback.
type Rule struct {
	If []Condition
	// Or joins the conditions by OR instead of AND.
	Or     bool
	Then   int
	Weight float64
}

// Level is a grade that a rule can conclude.
type Level struct {
	// From is the lowest score that is called by this level.
	From float64
	// Shape serves Mamdani inference.
	Shape Shape
	// Value, plus each input times its slope, serves the other kinds.
	Value  float64
	Slopes []float64
}

// System is a rubric's mathematics. Indices out of range and invalid shapes are
// the caller's mistake, and panic.
type System struct {
	Inputs   []Variable
	Min, Max float64
	// Levels run from worst to best.
	Levels    []Level
	Rules     []Rule
	Inference Inference
	// Product makes AND a product and scales Mamdani's shapes, instead of taking
	// the minimum and clipping them.
	Product bool
	// Stretch maps the worst and the best score to Min and Max.
	Stretch bool
	// LowerWinsTies gives a tie between levels to the lower, as SBA does, without
	// comparing the mean degrees of their conditions.
	LowerWinsTies bool
}

func (s *System) scale() Variable { return Variable{Min: s.Min, Max: s.Max} }

// LevelOf returns the level in which a score lies.
func (s *System) LevelOf(score float64) int {
	level := len(s.Levels) - 1
	for level > 0 && score < s.Levels[level].From-tie {
		level--
	}
	return level
}

func leftOut(x float64) bool { return math.IsNaN(x) }

func noMarks(count int) []float64 { return slices.Repeat([]float64{math.NaN()}, count) }
