package irt

import "math"

// Item holds the parameters of one item. With one step,
//
//	P(1) = c + (1 − s − c) / (1 + exp(−a(θ − b)))
//
// where b is the step. With more, c and s play no part, and
//
//	log(P(k) / P(k−1)) = a(θ − Steps[k−1]).
type Item struct {
	A     float64
	Steps []float64
	C, S  float64
}

// Dichotomous returns an item that is answered rightly or wrongly.
func Dichotomous(a, b, c, s float64) Item { return Item{a, []float64{b}, c, s} }

// B returns the difficulty: the mean of the steps.
func (it Item) B() float64 {
	sum := 0.0
	for _, step := range it.Steps {
		sum += step
	}
	return sum / float64(len(it.Steps))
}

// Chances appends the chance of each score, from 0 up, at an ability.
func (it Item) Chances(dst []float64, theta float64) []float64 {
	if len(it.Steps) == 1 {
		right := it.C + (1-it.S-it.C)*logistic(it.A*(theta-it.Steps[0]))
		return append(dst, 1-right, right)
	}
	first, z := len(dst), 0.0
	dst = append(dst, 0)
	for _, step := range it.Steps {
		z += it.A * (theta - step)
		dst = append(dst, z)
	}
	softmax(dst[first:])
	return dst
}

// Expected returns the expected score as a share of the top score.
func (it Item) Expected(theta float64) float64 {
	mean, _ := it.moments(theta)
	return mean / float64(len(it.Steps))
}

// Information returns the Fisher information about ability.
func (it Item) Information(theta float64) float64 {
	mean, variance := it.moments(theta)
	if len(it.Steps) > 1 {
		return it.A * it.A * variance
	}
	slope := it.A * (mean - it.C) * (1 - it.S - mean) / (1 - it.S - it.C)
	return slope * slope / max(variance, leastChance)
}

// Draw returns the score that a uniform number from 0 to 1 picks.
func (it Item) Draw(theta, uniform float64) int {
	var buffer [MaxScore + 1]float64
	for score, p := range it.Chances(buffer[:0], theta) {
		if uniform -= p; uniform < 0 {
			return score
		}
	}
	return len(it.Steps)
}

func (it Item) moments(theta float64) (mean, variance float64) {
	var buffer [MaxScore + 1]float64
	for score, p := range it.Chances(buffer[:0], theta) {
		mean += float64(score) * p
		variance += float64(score*score) * p
	}
	return mean, variance - mean*mean
}

// leastChance keeps an answer that the model calls impossible from zeroing a likelihood.
const leastChance = 1e-30

func logistic(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

func logit(p float64) float64 { return math.Log(p / (1 - p)) }

func softmax(z []float64) {
	top, sum := math.Inf(-1), 0.0
	for _, v := range z {
		top = max(top, v)
	}
	for k, v := range z {
		z[k] = math.Exp(v - top)
		sum += z[k]
	}
	for k := range z {
		z[k] /= sum
	}
}

func square(x float64) float64 { return x * x }
