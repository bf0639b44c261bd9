package blueprint

import (
	"fmt"
	"math"
	"slices"

	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/engine/bayesnet"
)

// Network compiles the pool for diagnosis. Its questions are p.Items and its
// concepts are p.Tree.Concepts(), in their order.
func (p Pool) Network() (*bayesnet.Network, error) {
	places := p.conceptPlaces()
	questions := make([]bayesnet.Question, len(p.Items))
	for i, it := range p.Items {
		var err error
		if questions[i], err = it.question(places); err != nil {
			return nil, fmt.Errorf("blueprint: item %d: %w", it.ItemID, err)
		}
	}
	return bayesnet.NewNetwork(questions, p.ClassPrior.Over(p.Tree.Concepts()))
}

func (p Pool) conceptPlaces() map[int64]int {
	places := map[int64]int{}
	for i, concept := range p.Tree.Concepts() {
		places[concept.ID] = i
	}
	return places
}

func (it PoolItem) question(places map[int64]int) (bayesnet.Question, error) {
	n := len(it.Links)
	concepts, importance := make([]int, n), make([]float64, n)
	for i, link := range it.Links {
		concepts[i], importance[i] = places[link.ConceptID], link.Importance
	}
	curve := items.DiagnosticCurve(it.Curve)
	if !it.AllNeeded {
		return bayesnet.CurveQuestion(concepts, importance, curve)
	}
	// The slip is shared out so that knowing everything gives 1 − s. Missing any
	// concept leaves a guess, and missing more cannot do worse than guessing.
	keep := math.Pow(1-curve.Slip, 1/float64(n))
	guess := curve.Guess * keep / (1 - curve.Slip)
	question, err := bayesnet.ConjunctiveQuestion(concepts, slices.Repeat([]float64{1 - keep}, n), slices.Repeat([]float64{guess}, n))
	for state, chance := range question.Table {
		question.Table[state] = max(chance, curve.Guess)
	}
	return question, err
}
