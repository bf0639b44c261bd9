package bayesnet

import (
	"math/rand/v2"
	"slices"
)

const (
	// learningRate is the chance of learning a concept from one answer's feedback.
	learningRate = 0.1
	// recall is the chance of remembering the answer to a repeated question.
	recall = 0.5
	// reviewStart is where mastered concepts start when nothing else is left.
	reviewStart = 0.9
)

// Practice follows a student who gets feedback after each answer, and so may
// learn a concept along the way.
type Practice struct {
	*Belief
}

// Practise starts from earlier chances of knowing each concept. A student who
// has mastered all that can be asked gets a short review.
func (n *Network) Practise(known []float64) Practice {
	ceiling := reviewStart
	for _, q := range n.questions {
		if slices.ContainsFunc(q.Concepts, func(c int) bool { return known[c] < Threshold }) {
			ceiling = 0.999
			break
		}
	}
	start := make([]float64, len(known))
	for c, p := range known {
		start[c] = min(max(p, 0.001), ceiling)
	}
	return Practice{n.StartFrom(start)}
}

// Observe updates the belief with an answer, and then with the chance that its
// feedback taught the concepts.
func (p Practice) Observe(question int, correct bool) {
	remembered := 0.0
	if p.answered[question] > 0 {
		remembered = recall
	}
	p.observe(question, correct, remembered)
	for _, c := range p.net.questions[question].Concepts {
		p.marginal[c] += learningRate * (1 - p.marginal[c])
	}
}

// Withhold keeps Next from choosing a question. Call it after the last answer.
func (p Practice) Withhold(question int) {
	const never = -2
	if p.answered[question] = never; p.last == question {
		p.last = -1
	}
}

// Next returns the most informative of the least repeated questions on
// concepts that are not yet mastered. It returns false at mastery or at the
// length cap.
func (p Practice) Next(rules Rules, rng *rand.Rand) (question int, ok bool) {
	if p.length >= rules.MaxLength {
		return 0, false
	}
	wanted := make([]bool, p.net.concepts)
	for c := range wanted {
		wanted[c] = p.Known(c) < Threshold
	}
	// The latest question sits out one turn, unless it is the only one left.
	if p.last >= 0 {
		times := p.answered[p.last]
		p.answered[p.last] = -1
		defer func() { p.answered[p.last] = times }()
	}
	for times := 0; times <= p.length; times++ {
		if question, ok = p.best(rules.Selection, wanted, times, rng); ok {
			return question, true
		}
	}
	return p.best(rules.Selection, wanted, -1, rng)
}
