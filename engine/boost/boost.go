// Package boost ranks the rows of a list with gradient-boosted trees (Friedman
// 2001). The loss is the cross-entropy between the softmax of a list's scores
// and its relevant rows, and each leaf takes one Newton step. Trees correct a
// prior score, so that with little data the ranking stays the prior's.
package boost

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

// Row is one candidate in a list.
type Row struct {
	Features []float32
	// Prior is on the scale of logits. Where a row stands for n that were sampled away, add log n.
	Prior    float32
	Relevant bool
}

const (
	depth        = 6
	leaves       = 1 << depth
	learningRate = 0.13
	// patience is how many trees may fail to help on held-out lists.
	patience = 15
)

// Tree is complete. Node i has the children 2i and 2i+1, from the root 1, and a
// row goes right if its feature is above the threshold.
type Tree struct {
	Features   [leaves]uint8
	Thresholds [leaves]float32
	Values     [leaves]float32
}

func (t *Tree) value(features []float32) float32 {
	node := 1
	for node < leaves {
		right := 0
		if features[t.Features[node]] > t.Thresholds[node] {
			right = 1
		}
		node = 2*node + right
	}
	return t.Values[node-leaves]
}

// Forest is a ranker. An empty one leaves the prior as it is.
type Forest []Tree

// Correction returns what to add to a row's prior.
func (f Forest) Correction(features []float32) (sum float32) {
	for i := range f {
		sum += f[i].value(features)
	}
	return sum
}

// Scaled returns a forest whose corrections are multiplied. Scaled forests, joined, give a weighted mean.
func (f Forest) Scaled(factor float32) Forest {
	scaled := slices.Clone(f)
	for i := range scaled {
		for leaf := range leaves {
			scaled[i].Values[leaf] *= factor
		}
	}
	return scaled
}

// scored is lists laid end to end.
type scored struct {
	rows   []Row
	ends   []int
	scores []float32
}

func flatten(lists [][]Row) *scored {
	s := &scored{}
	for _, list := range lists {
		if slices.ContainsFunc(list, func(r Row) bool { return r.Relevant }) {
			s.rows = append(s.rows, list...)
			s.ends = append(s.ends, len(s.rows))
		}
	}
	for _, row := range s.rows {
		s.scores = append(s.scores, row.Prior)
	}
	return s
}

// loss also writes each row's first and second derivative.
func (s *scored) loss(slopes []slope) (loss float64) {
	start := 0
	for _, end := range s.ends {
		var total, relevant float64
		top := slices.Max(s.scores[start:end])
		for i := start; i < end; i++ {
			slopes[i].first = float32(math.Exp(float64(s.scores[i] - top)))
			total += float64(slopes[i].first)
			if s.rows[i].Relevant {
				relevant++
			}
		}
		for i := start; i < end; i++ {
			p := slopes[i].first / float32(total)
			slopes[i] = slope{float32(relevant) * p, float32(relevant) * p * (1 - p)}
			if s.rows[i].Relevant {
				slopes[i].first--
				loss += math.Log(total) - float64(s.scores[i]-top)
			}
		}
		start = end
	}
	return loss
}

// Fit grows at most limit trees on the training lists, and keeps as many as do
// best on those held out. Rows have the same number of features, at most 256.
// It fails only if the context ends.
func Fit(ctx context.Context, training, heldOut [][]Row, limit int, rng *rand.Rand, progress func(trees int)) (Forest, error) {
	train, held := flatten(training), flatten(heldOut)
	if len(train.rows) == 0 || len(held.rows) == 0 {
		return nil, nil
	}
	g, heldSlopes := newGrower(train.rows), make([]slope, len(held.rows))
	var forest Forest
	best, lowest := 0, held.loss(heldSlopes)
	for len(forest) < min(limit, best+patience) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		train.loss(g.slopes)
		tree := g.grow(train.scores, rng)
		forest = append(forest, tree)
		for i, row := range held.rows {
			held.scores[i] += tree.value(row.Features)
		}
		if loss := held.loss(heldSlopes); loss < lowest {
			best, lowest = len(forest), loss
		}
		progress(len(forest))
	}
	return forest[:best], nil
}
