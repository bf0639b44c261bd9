package delivery

import (
	"fmt"
	"math/rand/v2"

	"github.com/ogive/ogive/authoring/blueprint"
)

// sitting is one student's pass through a pool, under one kind of test's rules.
// Items are named by their place in the pool.
type sitting interface {
	observe(place int, score float64)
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
}

// Outcome is what an attempt has shown so far.
type Outcome struct {
	Concepts []Estimate `json:"concepts,omitempty" doc:"Only the concepts on which there is an answer."`
	Ability  *Ability   `json:"ability,omitempty" doc:"Only in an ability test."`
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
	return &compiledPool{pool, kind, begin, placesOf(pool)}, nil
}

func placesOf(pool blueprint.Pool) map[int64]int {
	places := make(map[int64]int, len(pool.Items))
	for place, it := range pool.Items {
		places[it.ItemID] = place
	}
	return places
}

// replay rebuilds a sitting from its responses.
func (p *compiledPool) replay(earlier Outcome, responses []Response) sitting {
	s := p.begin(earlier)
	for _, response := range responses {
		s.observe(p.places[response.ItemID], response.Score)
	}
	return s
}
