package bayesnet

import "math/rand/v2"

// Tally counts verdicts on simulated students, whose true state is known.
type Tally struct {
	Students, Questions int
	Right, Wrong, Open  int
}

// Simulate gives the diagnosis to one student and adds the outcome to the
// tally. Answers are drawn from the questions' own tables.
func (t *Tally) Simulate(n *Network, knows []bool, rules Rules, rng *rand.Rand) *Belief {
	belief := n.Start()
	for question, ok := belief.Next(rules, rng); ok; question, ok = belief.Next(rules, rng) {
		belief.Observe(question, rng.Float64() < n.questions[question].ChanceGiven(knows))
	}
	t.Students++
	t.Questions += belief.Length()
	for c, truth := range knows {
		switch status := belief.Status(c); {
		case !status.Decided():
			t.Open++
		case (status == Known) == truth:
			t.Right++
		default:
			t.Wrong++
		}
	}
	return belief
}

// Add merges another tally into this one.
func (t *Tally) Add(other Tally) {
	t.Students += other.Students
	t.Questions += other.Questions
	t.Right += other.Right
	t.Wrong += other.Wrong
	t.Open += other.Open
}

// ChanceGiven returns P(correct) for a student who knows the marked concepts.
func (q Question) ChanceGiven(knows []bool) float64 {
	state := 0
	for bit, c := range q.Concepts {
		if knows[c] {
			state |= 1 << bit
		}
	}
	return q.Table[state]
}

// Draw returns what one student knows.
func (p Prior) Draw(rng *rand.Rand) []bool {
	level, left := 0, rng.Float64()
	for ; level < len(p)-1 && left >= p[level].Weight; level++ {
		left -= p[level].Weight
	}
	knows := make([]bool, len(p[level].Known))
	for c, chance := range p[level].Known {
		knows[c] = rng.Float64() < chance
	}
	return knows
}
