package item

import (
	"fmt"
	"math"
	"slices"

	"github.com/ogive/ogive/domain/fault"
)

// Ordering asks for steps to be put in order.
var Ordering = register("ordering", func() Body { return &OrderingBody{} })

// OrderingBody lists the steps, as HTML, in the right order.
type OrderingBody struct {
	List    []string `json:"steps"`
	Partial bool     `json:"partial,omitempty" doc:"Each step in its right place earns an equal share."`
}

// Tidy implements Body.
func (b *OrderingBody) Tidy(clean func(string) string) { b.List = tidyHTML(b.List, clean) }

// Check implements Body.
func (b *OrderingBody) Check() error {
	if len(b.List) > MaxParts || len(distinct(b.List)) < 2 {
		return fault.Invalid("content.body", "Give between 2 and {{limit}} different steps.", "limit", MaxParts)
	}
	return nil
}

// Options implements Body.
func (b *OrderingBody) Options() ([]string, bool) { return b.List, true }

// Score implements Body. Steps that read the same, as words of a sentence may, can swap.
func (b *OrderingBody) Score(answer Answer) (float64, error) {
	key := b.Key().Choices
	if !slices.Equal(slices.Sorted(slices.Values(answer.Choices)), key) {
		return 0, fault.Invalid("answer", "Put every step in the order, once.")
	}
	placed := slices.Clone(answer.Choices)
	for place, step := range placed {
		if b.List[step] == b.List[place] {
			placed[place] = place
		}
	}
	return byParts(placed, key, !b.Partial), nil
}

// Key implements Body.
func (b *OrderingBody) Key() Answer {
	key := make([]int, len(b.List))
	for i := range key {
		key[i] = i
	}
	return Answer{Choices: key}
}

// Guess implements Body.
func (b *OrderingBody) Guess() float64 {
	return 1 / math.Gamma(float64(min(max(len(b.List), 2), MaxParts))+1)
}

// Lines implements Body.
func (b *OrderingBody) Lines() (lines []string) {
	for i, step := range b.List {
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, step))
	}
	return lines
}
