// Package tracingtest simulates learners. They follow rules of their own, which no model of package tracing shares.
package tracingtest

import (
	"math"
	"math/rand/v2"

	"github.com/ogive/ogive/engine/tracing"
)

// Learning is how practice changes a learner.
type Learning string

// The ways to learn.
const (
	// Gradual skill grows with each answer, most where the item is neither too easy nor too hard.
	Gradual Learning = "gradual"
	// Forgetful skill grows the same way, but what was gained fades while other concepts are practised.
	Forgetful Learning = "forgetful"
	// Sudden skill jumps, once, with some chance after each answer.
	Sudden Learning = "sudden"
	// Still skill does not change.
	Still Learning = "still"
)

// A World is a curriculum. Concepts count from 1.
type World struct {
	Learning Learning
	// Items are by concept.
	Items [][]*tracing.Item
	// Needs gives a concept's prerequisite, without which it is hardly known or learnt.
	Needs map[int64]int64

	hardness map[int64]float64
	// pace is how fast each concept is learnt, and start where it begins.
	pace, start []float64
}

// NewWorld draws concepts that differ in how hard they are and how fast they are learnt.
func NewWorld(learning Learning, concepts, itemsEach int, random *rand.Rand) *World {
	w := &World{Learning: learning, Needs: map[int64]int64{}, hardness: map[int64]float64{}, Items: make([][]*tracing.Item, concepts)}
	for c := range w.Items {
		w.pace, w.start = append(w.pace, math.Exp(0.7*random.NormFloat64())), append(w.start, 0.5*random.NormFloat64()-0.5)
		for range itemsEach {
			it := &tracing.Item{ID: int64(len(w.hardness) + 1), Concepts: []int64{int64(c + 1)}}
			w.Items[c], w.hardness[it.ID] = append(w.Items[c], it), 0.6*random.NormFloat64()
		}
	}
	return w
}

// Goals are the world's concepts, without their prerequisites.
func (w *World) Goals() (goals []tracing.Goal) {
	for _, items := range w.Items {
		goals = append(goals, tracing.Goal{Typical: &tracing.Item{Concepts: items[0].Concepts}, Weight: 1})
	}
	return goals
}

// A Learner has a skill in each concept.
type Learner struct {
	*World
	random       *rand.Rand
	born, gained []float64
}

// NewLearner draws one.
func (w *World) NewLearner(random *rand.Rand) *Learner {
	l, talent := &Learner{World: w, random: random, gained: make([]float64, len(w.Items))}, 0.5*random.NormFloat64()
	for _, start := range w.start {
		l.born = append(l.born, start+talent+1.2*random.NormFloat64())
	}
	return l
}

func sigmoid(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

// grasp is the chance of solving an item without a guess.
func (l *Learner) grasp(concept int64, hardness float64) float64 {
	return l.footing(concept) * sigmoid(1.7*(l.born[concept-1]+l.gained[concept-1]-hardness))
}

func (l *Learner) footing(concept int64) float64 {
	if needed, ok := l.Needs[concept]; ok {
		return l.grasp(needed, -0.5)
	}
	return 1
}

const guess, slip = 0.15, 0.05

// Chance is the learner's true mean chance on a concept's items.
func (l *Learner) Chance(concept int64) (mean float64) {
	for _, it := range l.Items[concept-1] {
		mean += (guess + (1-guess-slip)*l.grasp(concept, l.hardness[it.ID])) / float64(len(l.Items[concept-1]))
	}
	return mean
}

// Answer answers an item, and learns from the feedback.
func (l *Learner) Answer(it *tracing.Item) tracing.Answer {
	concept := it.Concepts[0]
	grasp, pace := l.grasp(concept, l.hardness[it.ID]), l.pace[concept-1]
	switch l.Learning {
	case Forgetful:
		for c := range l.gained {
			l.gained[c] *= 0.99
		}
		fallthrough
	case Gradual:
		l.gained[concept-1] += pace * l.footing(concept) * (0.03 + 0.5*grasp*(1-grasp))
	case Sudden:
		if l.random.Float64() < 0.08*pace*l.footing(concept) {
			l.gained[concept-1] = 2.5 - min(l.born[concept-1], 2.5)
		}
	}
	return tracing.Answer{Item: it, Correct: l.random.Float64() < guess+(1-guess-slip)*grasp}
}

// Knowledge is the learner's true mean grasp of the concepts.
func (l *Learner) Knowledge() (mean float64) {
	for c := range l.Items {
		mean += l.grasp(int64(c+1), 0) / float64(len(l.Items))
	}
	return mean
}

// Wander answers so many items, in short runs on concepts chosen at random.
func (l *Learner) Wander(answers int) (history tracing.History) {
	var items []*tracing.Item
	for range answers {
		if items == nil || l.random.IntN(2) == 0 {
			items = l.Items[l.random.IntN(len(l.Items))]
		}
		history = append(history, l.Answer(items[l.random.IntN(len(items))]))
	}
	return history
}

// Histories lets so many learners wander.
func (w *World) Histories(students, answers int, random *rand.Rand) (histories []tracing.History) {
	for range students {
		histories = append(histories, w.NewLearner(random).Wander(answers))
	}
	return histories
}
