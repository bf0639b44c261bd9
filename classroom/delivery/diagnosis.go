package delivery

import (
	"math/rand/v2"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/engine/bayesnet"
)

// believer is what diagnosis and practice share.
type believer interface {
	Observe(question int, correct bool)
	Pass(question int)
	Next(rules bayesnet.Rules, rng *rand.Rand) (int, bool)
	Known(concept int) float64
	Asked(concept int) int
	Length() int
}

// conceptPool is a pool as the Bayesian network sees it.
type conceptPool struct {
	network  *bayesnet.Network
	concepts []tree.Node
	// askable lists the places of the concepts that have items.
	askable []int
	rules   bayesnet.Rules
	longest int
}

func newConceptPool(pool blueprint.Pool) (*conceptPool, error) {
	network, err := pool.Network()
	p := &conceptPool{
		network: network, concepts: pool.Tree.Concepts(),
		rules: bayesnet.Rules{Selection: pool.Settings.Selection, MaxLength: pool.Settings.MaxLength}, longest: pool.Settings.MaxLength,
	}
	linked := map[int64]bool{}
	for _, it := range pool.Items {
		for _, link := range it.Links {
			linked[link.ConceptID] = true
		}
	}
	for place, concept := range p.concepts {
		if linked[concept.ID] {
			p.askable = append(p.askable, place)
		}
	}
	return p, err
}

func compileDiagnosis(pool blueprint.Pool) (func(Outcome) sitting, error) {
	p, err := newConceptPool(pool)
	p.longest = min(p.longest, len(pool.Items))
	return func(Outcome) sitting {
		return &conceptSitting{conceptPool: p, belief: p.network.Start()}
	}, err
}

func compilePractice(pool blueprint.Pool) (func(Outcome) sitting, error) {
	p, err := newConceptPool(pool)
	return func(earlier Outcome) sitting {
		s := practiceSitting{conceptSitting: &conceptSitting{conceptPool: p, earlier: map[int64]int{}}}
		before := map[int64]float64{}
		for _, estimate := range earlier.Concepts {
			before[estimate.ConceptID], s.earlier[estimate.ConceptID] = estimate.Known, estimate.Asked
		}
		// Without evidence a concept starts low, so that one lucky answer does not end its practice.
		const unseen = 0.3
		known := make([]float64, len(p.concepts))
		for place, concept := range p.concepts {
			if known[place] = unseen; s.earlier[concept.ID] > 0 {
				known[place] = before[concept.ID]
			}
		}
		practice := p.network.Practise(known)
		s.belief, s.withhold = practice, practice.Withhold
		return s
	}, err
}

type conceptSitting struct {
	*conceptPool
	belief believer
	// earlier counts the answers, by concept, that the sitting started from.
	earlier map[int64]int
}

// observe counts only full credit as correct.
func (s *conceptSitting) observe(place int, score float64) { s.belief.Observe(place, score >= 1) }

func (s *conceptSitting) pass(place int) { s.belief.Pass(place) }

func (s *conceptSitting) next(rng *rand.Rand) (int, bool) { return s.belief.Next(s.rules, rng) }

func (s *conceptSitting) outcome() Outcome {
	var o Outcome
	for place, concept := range s.concepts {
		if asked := s.belief.Asked(place) + s.earlier[concept.ID]; asked > 0 {
			o.Concepts = append(o.Concepts, Estimate{concept.ID, s.belief.Known(place), asked})
		}
	}
	return o
}

// progress counts questions only: a bar that followed the estimates would tell
// the student which answers were right.
func (s *conceptSitting) progress() float64 { return float64(s.belief.Length()) / float64(s.longest) }

type practiceSitting struct {
	*conceptSitting
	withhold func(place int)
}

// progress is how near the concepts are to mastery.
func (s practiceSitting) progress() float64 {
	total := 0.0
	for _, place := range s.askable {
		total += min(s.belief.Known(place)/bayesnet.Threshold, 1)
	}
	return total / float64(len(s.askable))
}
