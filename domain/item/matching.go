package item

import (
	"math"
	"slices"

	"github.com/ogive/ogive/domain/fault"
)

// Match asks for the option that goes with each of several parts.
var Match = register("matching", func() Body { return &MatchBody{} })

// MaxParts bounds the pairs, steps or gaps of one item.
const MaxParts = 50

// Pair is a part and its match, both HTML. Several parts may have the same match.
type Pair struct {
	Left  string `json:"left"`
	Right string `json:"right"`
}

// MatchBody gives an equal share of the credit for each part.
type MatchBody struct {
	Pairs        []Pair   `json:"pairs"`
	Extras       []string `json:"extras,omitempty" doc:"Options, as HTML, that match nothing."`
	AllOrNothing bool     `json:"all_or_nothing,omitempty"`
}

// Tidy implements Body.
func (b *MatchBody) Tidy(clean func(string) string) {
	for i, pair := range b.Pairs {
		b.Pairs[i] = Pair{clean(pair.Left), clean(pair.Right)}
	}
	b.Pairs, b.Extras = slices.DeleteFunc(b.Pairs, func(p Pair) bool { return p == Pair{} }), tidyHTML(b.Extras, clean)
}

// Check implements Body.
func (b *MatchBody) Check() error {
	if len(b.Pairs) == 0 || len(b.Pairs) > MaxParts || len(b.Extras) > MaxParts {
		return fault.Invalid("content.body", "Give between 1 and {{limit}} pairs.", "limit", MaxParts)
	}
	for i, pair := range b.Pairs {
		if pair.Left == "" || pair.Right == "" {
			return fault.Invalid("content.body", "Pair {{number}} has an empty side.", "number", i+1)
		}
	}
	if options, _ := b.Options(); len(options) < 2 {
		return fault.Invalid("content.body", "Give at least two different things to match with.")
	}
	return nil
}

// Options implements Body.
func (b *MatchBody) Options() ([]string, bool) {
	options := make([]string, len(b.Pairs))
	for i, pair := range b.Pairs {
		options[i] = pair.Right
	}
	return distinct(append(options, b.Extras...)), true
}

// Score implements Body.
func (b *MatchBody) Score(answer Answer) (float64, error) {
	if len(answer.Choices) != len(b.Pairs) {
		return 0, fault.Invalid("answer", "The answer does not have one entry for each part.")
	}
	return byParts(answer.Choices, b.Key().Choices, b.AllOrNothing), nil
}

// Key implements Body.
func (b *MatchBody) Key() Answer {
	options, _ := b.Options()
	key := make([]int, len(b.Pairs))
	for i, pair := range b.Pairs {
		key[i] = slices.Index(options, pair.Right)
	}
	return Answer{Choices: key}
}

// Guess implements Body: a guesser uses no option twice, unless there are too few.
func (b *MatchBody) Guess() float64 {
	options, _ := b.Options()
	n := float64(max(len(options), 2))
	if len(options) < len(b.Pairs) {
		return math.Pow(n, -float64(len(b.Pairs)))
	}
	return math.Gamma(n-float64(max(len(b.Pairs), 1))+1) / math.Gamma(n+1)
}

// Lines implements Body.
func (b *MatchBody) Lines() (lines []string) {
	for _, pair := range b.Pairs {
		lines = append(lines, pair.Left+" → "+pair.Right)
	}
	for _, extra := range b.Extras {
		lines = append(lines, line(0, extra, ""))
	}
	return lines
}

func (b *MatchBody) prompt(p *Prompt, _ Order) {
	for _, pair := range b.Pairs {
		p.Parts = append(p.Parts, pair.Left)
	}
}
