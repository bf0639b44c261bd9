package cat

import (
	"math/rand/v2"

	"github.com/ogive/ogive/engine/irt"
)

// Run gives a test to simulated students, one after another.
type Run struct {
	Bank  *Bank
	Rules Rules
	// MaxExposure is the largest share of students who may see one item; 0 is no cap.
	MaxExposure float64

	Students int
	// Shown counts the students who saw each item.
	Shown []int
}

// Take tests one more student. answer gives their credit on an item.
func (r *Run) Take(rng *rand.Rand, answer func(item int, it irt.Item) float64) *Sitting {
	if r.Shown == nil {
		r.Shown = make([]int, len(r.Bank.items))
	}
	r.Students++
	s, limit := r.Bank.Start(), ExposureLimit(r.MaxExposure, r.Students)
	for item, shown := range r.Shown {
		if r.MaxExposure > 0 && shown >= limit {
			s.Overexposed(item)
		}
	}
	for item, ok := s.Next(r.Rules, rng); ok; item, ok = s.Next(r.Rules, rng) {
		r.Shown[item]++
		s.Observe(item, answer(item, r.Bank.items[item].Item))
	}
	return s
}

// Student answers as one of some ability would, if the parameters are true.
func Student(theta float64, rng *rand.Rand) func(int, irt.Item) float64 {
	return func(_ int, it irt.Item) float64 {
		return float64(it.Draw(theta, rng.Float64())) / float64(len(it.Steps))
	}
}
