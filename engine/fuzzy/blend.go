package fuzzy

import (
	"math"
	"slices"
)

// blend fits a weighted mean of one score for each input.
type blend struct {
	Data
	levels *System
	rows   []Label
	// lift is added to a mean before it is put in a band.
	lift    float64
	scores  [][]float64
	weights []float64
	loss    float64
	// sums and totals are per row, over the weighted scores and their weights.
	sums, totals []float64
}

// distancePenalty makes a miss by a fifth of the scale cost as much as a wrong band.
const distancePenalty = 25

func newBlend(d Data, lift float64) *blend {
	b := &blend{
		Data: d, levels: d.blank(), rows: d.labels(), lift: lift, loss: math.Inf(1),
		weights: slices.Repeat([]float64{1}, len(d.Inputs)), sums: make([]float64, len(d.Grades)), totals: make([]float64, len(d.Grades)),
	}
	for range d.Inputs {
		b.scores = append(b.scores, noMarks(len(d.Grades)))
	}
	return b
}

// count adds an input to the sums with a weight, or takes it out with its negative.
func (b *blend) count(i int, weight float64) {
	for row, score := range b.scores[i] {
		if !leftOut(score) {
			b.sums[row] += weight * score
			b.totals[row] += weight
		}
	}
}

func (b *blend) set(i int, scoreOf func(mark float64) float64) {
	b.count(i, -b.weights[i])
	for row, marks := range b.Marks {
		if !leftOut(marks[i]) {
			b.scores[i][row] = scoreOf(marks[i])
		}
	}
	b.count(i, b.weights[i])
}

func (b *blend) weigh(i int, weight float64) {
	b.count(i, weight-b.weights[i])
	b.weights[i] = weight
}

// improved reports whether the present state is the best so far.
func (b *blend) improved() bool {
	loss := 0.0
	for row, label := range b.rows {
		if b.totals[row] < tie {
			continue
		}
		mean := b.sums[row] / b.totals[row]
		miss := (mean - b.Grades[row]) / (b.Max - b.Min)
		if loss += distancePenalty * miss * miss; b.levels.LevelOf(mean+b.lift) != label.Class {
			loss++
		}
	}
	better := loss < b.loss-1e-6
	if better {
		b.loss = loss
	}
	return better
}

// tuneWeights gives no input a weight of zero, so that any one mark can stand alone.
func (b *blend) tuneWeights() {
	b.improved()
	for i := range b.weights {
		for _, weight := range []float64{0.75, 0.5, 0.35, 0.2, 0.1, 0.05, 1} {
			kept := b.weights[i]
			if b.weigh(i, weight); !b.improved() {
				b.weigh(i, kept)
			}
		}
	}
}

// FitWeights returns the weights with which a plain mean best gives the grades.
func FitWeights(d Data) []float64 {
	b := newBlend(d.thinned(), d.rounding())
	for i, input := range d.Inputs {
		b.set(i, func(mark float64) float64 { return b.levels.scale().AtShare(input.Share(mark)) })
	}
	for range tuningPasses {
		b.tuneWeights()
	}
	return b.weights
}

// Mean returns the baseline that a learned rubric is compared with: a weighted
// mean on the grades' scale, rounded half up if they are whole. Nil weights are equal.
func Mean(d Data, weights []float64) Predictor {
	s, lift := d.blank(), d.rounding()
	return func(marks []float64) Result {
		score := s.scale().AtShare(MeanShare(d.Inputs, weights, marks))
		return Result{!math.IsNaN(score), score, s.LevelOf(score + lift)}
	}
}
