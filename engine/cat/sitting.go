package cat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/ogive/ogive/engine/irt"
)

// standing says how freely an item may be asked. A lower one always goes first.
type standing uint8

const (
	overexposed standing = 1 << iota
	seenBefore
	barred
)

// Sitting is one student's test. It is not safe for concurrent use.
type Sitting struct {
	bank      *Bank
	posterior []float64
	standings []standing
	// asked counts the scored answers by area.
	asked          []int
	scored, pilots int
}

// Start returns a sitting before any answer.
func (b *Bank) Start() *Sitting {
	s := &Sitting{bank: b, posterior: slices.Clone(b.prior), standings: make([]standing, len(b.items)), asked: make([]int, len(b.areas))}
	floats.Scale(1/floats.Sum(s.posterior), s.posterior)
	return s
}

// SeenBefore marks an item from the student's earlier attempts. It is asked only when no other is left.
func (s *Sitting) SeenBefore(item int) { s.standings[item] |= seenBefore }

// Overexposed marks an item that too many students have seen. It is asked only
// when all others that are left are overexposed too, or were seen before.
func (s *Sitting) Overexposed(item int) { s.standings[item] |= overexposed }

// Pass notes that an item was put, so that neither it nor its enemies are asked.
func (s *Sitting) Pass(item int) {
	s.standings[item] |= barred
	for _, set := range s.bank.setsOf[item] {
		for _, enemy := range s.bank.enemies[set] {
			s.standings[enemy] |= barred
		}
	}
}

// Observe takes in an answer, with its credit from 0 to 1.
func (s *Sitting) Observe(item int, credit float64) {
	s.Pass(item)
	it := s.bank.items[item]
	if it.Pilot {
		s.pilots++
		return
	}
	s.scored++
	s.asked[it.Area]++
	var buffer [irt.MaxScore + 1]float64
	for q, theta := range s.bank.abilities {
		chances := it.Chances(buffer[:0], theta)
		likelihood := chances[ScoreOf(credit, len(it.Steps))]
		if len(it.Steps) == 1 && credit > 0 && credit < 1 {
			// Until its steps are calibrated, partial credit counts as that part of a right answer.
			likelihood = math.Pow(chances[1], credit) * math.Pow(chances[0], 1-credit)
		}
		s.posterior[q] *= max(likelihood, 1e-30)
	}
	floats.Scale(1/floats.Sum(s.posterior), s.posterior)
}

// ScoreOf turns credit from 0 to 1 into a score from 0 to top. Only full credit
// gets the top score and, where there is a score between, only none gets 0.
func ScoreOf(credit float64, top int) int {
	switch {
	case credit >= 1:
		return top
	case credit <= 0 || top == 1:
		return 0
	}
	return min(max(int(math.Round(credit*float64(top))), 1), top-1)
}

// Ability returns the posterior's mean (EAP) and SD.
func (s *Sitting) Ability() irt.Normal {
	mean, variance := floats.Dot(s.posterior, s.bank.abilities), 0.0
	for q, theta := range s.bank.abilities {
		variance += s.posterior[q] * (theta - mean) * (theta - mean)
	}
	return irt.Normal{Mean: mean, SD: math.Sqrt(variance)}
}

// ChanceAbove returns the chance that the ability exceeds a cut.
func (s *Sitting) ChanceAbove(cut float64) (chance float64) {
	width := s.bank.abilities[1] - s.bank.abilities[0]
	for q, theta := range s.bank.abilities {
		chance += s.posterior[q] * min(max((theta-cut)/width+0.5, 0), 1)
	}
	return min(chance, 1)
}

// Length returns the number of scored answers, and of answers to pilot items.
func (s *Sitting) Length() (scored, pilots int) { return s.scored, s.pilots }
