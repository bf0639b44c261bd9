package bayesnet

import (
	"slices"

	"gonum.org/v1/gonum/integrate/quad"
)

// Level is one value of the student's hidden level.
type Level struct {
	Weight float64
	// Known is each concept's chance of being known at this level.
	Known []float64
}

// Prior is a mixture of levels whose weights sum to 1.
type Prior []Level

// Independent is the prior in which concepts say nothing about each other.
func Independent(known []float64) Prior {
	return Prior{{Weight: 1, Known: known}}
}

// SharedLevel is the prior in which every concept is known with chance p, and
// p is uniform on 0…1. Its eight Gauss–Legendre points integrate p exactly for
// up to 15 concepts.
func SharedLevel(concepts int) Prior {
	const levels = 8
	points, weights := make([]float64, levels), make([]float64, levels)
	quad.Legendre{}.FixedLocations(points, weights, 0, 1)
	prior := make(Prior, levels)
	for l, p := range points {
		prior[l] = Level{Weight: weights[l], Known: slices.Repeat([]float64{p}, concepts)}
	}
	return prior
}

// Known returns the chance that a concept is known, before any answer.
func (p Prior) Known(concept int) (chance float64) {
	for _, level := range p {
		chance += level.Weight * level.Known[concept]
	}
	return chance
}
