package delivery

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/ogive/ogive/authoring/blueprint"
)

// sitting is one student's pass through a pool, under one kind of test's rules.
// Items are named by their place in the pool.
type sitting interface {
	observe(place int, score float64)
	// pass is for an answer that has no score.
	pass(place int)
	// next returns false when the test is over.
	next(rng *rand.Rand) (place int, ok bool)
	outcome() Outcome
	// progress is how near the end the test seems, from 0 to 1.
	progress() float64
}

// rules are what sets one kind of test apart.
type rules struct {
	// compile does the work that all sittings of a pool share. What it returns
	// begins a sitting, given what earlier attempts showed.
	compile func(blueprint.Pool) (begin func(earlier Outcome) sitting, err error)
	// coached sittings start from earlier results, show the key after each
	// answer, and may be stopped at will.
	coached bool
}

var kinds = map[blueprint.Kind]rules{
	blueprint.Diagnostic: {compile: compileDiagnosis},
	blueprint.Practice:   {compile: compilePractice, coached: true},
	blueprint.Ability:    {compile: compileAbility},
	// A fixed form chooses nothing, but its answers show which concepts are known.
	blueprint.Fixed: {compile: compileDiagnosis},
}

// Outcome is what an attempt has shown so far.
type Outcome struct {
	Concepts []Estimate `json:"concepts,omitempty" doc:"Only the concepts on which there is an answer."`
	Ability  *Ability   `json:"ability,omitempty" doc:"Only in an ability test."`
	Points   *Points    `json:"points,omitempty" doc:"Only on a fixed form that has been handed in."`
	Seen     []int64    `json:"seen,omitempty" doc:"Before an ability test: the items that the student has had."`
}

// Estimate is the belief about one concept.
type Estimate struct {
	ConceptID int64   `json:"concept_id"`
	Known     float64 `json:"known" doc:"The chance that the student knows the concept."`
	Asked     int     `json:"asked" doc:"The answers that bear on it."`
}

type compiledPool struct {
	blueprint.Pool
	rules
	begin  func(earlier Outcome) sitting
	places map[int64]int
	// passages lists the items on each passage.
	passages map[string][]blueprint.PoolItem
}

func compile(pool blueprint.Pool) (*compiledPool, error) {
	kind, ok := kinds[pool.Kind]
	if !ok {
		return nil, fmt.Errorf("delivery: no rules for a test of kind %q", pool.Kind)
	}
	begin, err := kind.compile(pool)
	if err != nil {
		return nil, err
	}
	passages := map[string][]blueprint.PoolItem{}
	for _, it := range pool.Items {
		if it.Passage != "" {
			passages[it.Passage] = append(passages[it.Passage], it)
		}
	}
	return &compiledPool{pool, kind, begin, placesOf(pool), passages}, nil
}

func placesOf(pool blueprint.Pool) map[int64]int {
	places := make(map[int64]int, len(pool.Items))
	for place, it := range pool.Items {
		places[it.ItemID] = place
	}
	return places
}

// item returns one of the pool's items or essays.
func (p *compiledPool) item(id int64) blueprint.PoolItem {
	if place, ok := p.places[id]; ok {
		return p.Items[place]
	}
	return p.Essays[slices.IndexFunc(p.Essays, func(it blueprint.PoolItem) bool { return it.ItemID == id })]
}
