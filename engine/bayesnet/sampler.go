package bayesnet

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// sampler draws what students know, given their answers, by Gibbs sampling.
type sampler struct {
	questions []Question
	prior     Prior
	students  []chain
	counts    counts
	rng       *rand.Rand
}

// counts are the sufficient statistics of the draws.
type counts struct {
	// answers and right are by question, then by state of its parents.
	answers, right [][]float64
	levels, known  []float64
	// asked counts the students with an answer on a concept, by concept and then by level.
	asked []float64
}

func (c *counts) scale(by float64) {
	for _, tables := range [][][]float64{c.answers, c.right, {c.levels, c.known, c.asked}} {
		for _, table := range tables {
			floats.Scale(by, table)
		}
	}
}

// chain is one student's present draw. It holds only the concepts that they were asked about.
type chain struct {
	answers []Answer
	// states holds the state of each answer's parents.
	states   []uint8
	concepts []sampled
	level    int
}

type sampled struct {
	concept int
	known   bool
	uses    []use
}

// use is a concept's bit in the state of one answer.
type use struct {
	answer int32
	bit    uint8
}

func newSampler(questions []Question, prior Prior, students [][]Answer, rng *rand.Rand) *sampler {
	concepts := len(prior[0].Known)
	s := &sampler{questions: questions, prior: prior, rng: rng, counts: counts{
		levels: make([]float64, len(prior)), known: make([]float64, concepts), asked: make([]float64, concepts*len(prior)),
	}}
	for _, q := range questions {
		s.counts.answers, s.counts.right = append(s.counts.answers, make([]float64, len(q.Table))), append(s.counts.right, make([]float64, len(q.Table)))
	}
	places := map[int]int{}
	for _, answers := range students {
		clear(places)
		c := chain{answers: answers, states: make([]uint8, len(answers)), level: len(prior) / 2}
		for a, answer := range answers {
			for i, concept := range questions[answer.Question].Concepts {
				if _, ok := places[concept]; !ok {
					places[concept], c.concepts = len(c.concepts), append(c.concepts, sampled{concept: concept})
				}
				own := &c.concepts[places[concept]]
				own.uses = append(own.uses, use{int32(a), 1 << i})
			}
		}
		s.students = append(s.students, c)
	}
	return s
}

// sweep draws every student anew, and counts the draws with a weight.
func (s *sampler) sweep(weight float64) {
	weights := make([]float64, len(s.prior))
	for i := range s.students {
		c := &s.students[i]
		for k := range c.concepts {
			s.drawConcept(c, &c.concepts[k])
		}
		s.drawLevel(c, weights)
		s.counts.levels[c.level] += weight
		for _, own := range c.concepts {
			if s.counts.asked[own.concept*len(s.prior)+c.level] += weight; own.known {
				s.counts.known[own.concept] += weight
			}
		}
		for a, answer := range c.answers {
			if s.counts.answers[answer.Question][c.states[a]] += weight; answer.Correct {
				s.counts.right[answer.Question][c.states[a]] += weight
			}
		}
	}
}

func (s *sampler) drawConcept(c *chain, own *sampled) {
	p := s.prior[c.level].Known[own.concept]
	against := (1 - p) / p
	for _, u := range own.uses {
		answer, state := c.answers[u.answer], c.states[u.answer]
		table := s.questions[answer.Question].Table
		without, with := table[state&^u.bit], table[state|u.bit]
		if !answer.Correct {
			without, with = 1-without, 1-with
		}
		against = min(max(against*without/with, 1e-200), 1e200)
	}
	if known := s.rng.Float64()*(1+against) < 1; known != own.known {
		own.known = known
		for _, u := range own.uses {
			c.states[u.answer] ^= u.bit
		}
	}
}

func (s *sampler) drawLevel(c *chain, weights []float64) {
	for l, level := range s.prior {
		weights[l] = level.Weight
	}
	for k, own := range c.concepts {
		for l, level := range s.prior {
			if p := level.Known[own.concept]; own.known {
				weights[l] *= p
			} else {
				weights[l] *= 1 - p
			}
		}
		if k%64 == 63 {
			floats.Scale(1/floats.Sum(weights), weights)
		}
	}
	left := s.rng.Float64() * floats.Sum(weights)
	for c.level = 0; c.level < len(weights)-1 && left >= weights[c.level]; c.level++ {
		left -= weights[c.level]
	}
}
