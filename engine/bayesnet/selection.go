package bayesnet

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// Selection is a way to choose the next question.
type Selection string

// The selections.
const (
	// Information takes the question whose answer is expected to say most.
	Information Selection = "information"
	// Conditional is TESEL's criterion: with v the likelier answer, the largest
	// P(answer = v | concept = v) among the question's concepts.
	Conditional Selection = "conditional"
	// Random takes any candidate, as a baseline.
	Random Selection = "random"
)

// Utility returns a question's worth under a selection; for Information, in bits.
func (b *Belief) Utility(question int, selection Selection) float64 {
	if selection == Random {
		return 0
	}
	b.summarise()
	q := &b.net.questions[question]
	moments := b.parentMoments(q)
	correct, noise := 0.0, 0.0
	for s, m := range moments {
		correct += q.correct[s] * m
		noise += q.entropy[s] * m
	}
	if selection != Conditional {
		return entropy(correct) - noise
	}
	best := 0.0
	for bit := 1; bit < len(moments); bit <<= 1 {
		correctAndKnown := 0.0
		for s, coefficient := range q.correct {
			correctAndKnown += coefficient * moments[s|bit]
		}
		utility := 1 - (correct-correctAndKnown)/(1-moments[bit])
		if correct > 0.5 {
			utility = correctAndKnown / moments[bit]
		}
		if utility > best {
			best = utility
		}
	}
	return best
}

// Rules say how a diagnosis chooses and when it stops.
type Rules struct {
	Selection Selection
	MaxLength int
}

// Next returns the best unasked question that has an open concept. It returns
// false when there is none, or the length cap is reached.
func (b *Belief) Next(rules Rules, rng *rand.Rand) (question int, ok bool) {
	if b.length >= rules.MaxLength {
		return 0, false
	}
	open := make([]bool, b.net.concepts)
	for c := range open {
		open[c] = !b.Status(c).Decided()
	}
	return b.best(rules.Selection, open, 0, rng)
}

// best picks among questions on a wanted concept that were answered exactly
// the given number of times. Ties are broken at random.
func (b *Belief) best(selection Selection, wanted []bool, timesAnswered int, rng *rand.Rand) (question int, ok bool) {
	const tie = 1e-12
	top, ties := math.Inf(-1), 0
	for i := range b.net.questions {
		if b.answered[i] != timesAnswered || !anyOf(b.net.questions[i].Concepts, wanted) {
			continue
		}
		switch utility := b.Utility(i, selection); {
		case utility > top+tie:
			question, top, ties = i, utility, 1
		case utility >= top-tie:
			if ties++; rng.IntN(ties) == 0 {
				question = i
			}
		}
	}
	return question, ties > 0
}

func anyOf(concepts []int, wanted []bool) bool {
	for _, c := range concepts {
		if wanted[c] {
			return true
		}
	}
	return false
}

// Threshold is the certainty at which a concept counts as decided.
const Threshold = 0.95

// Status is the verdict on one concept.
type Status string

// The statuses.
const (
	Known     Status = "known"
	Unknown   Status = "unknown"
	Undecided Status = "undecided"
	Unasked   Status = "unasked"
)

// Decided reports whether the concept needs no more questions.
func (s Status) Decided() bool { return s == Known || s == Unknown }

// StatusOf judges a concept. One that was never asked is never decided,
// however much the student's level suggests.
func StatusOf(known float64, asked int) Status {
	switch {
	case asked == 0:
		return Unasked
	case known >= Threshold:
		return Known
	case known <= 1-Threshold:
		return Unknown
	}
	return Undecided
}

// Status returns the present verdict on a concept.
func (b *Belief) Status(concept int) Status {
	return StatusOf(b.Known(concept), b.asked[concept])
}

// Mastery is the weighted mean of the level below: of concepts for a topic, of
// topics for a unit. It is NaN when the weights sum to 0.
func Mastery(values, weights []float64) float64 {
	return floats.Dot(values, weights) / floats.Sum(weights)
}
