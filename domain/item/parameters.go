package item

import (
	"math"

	"github.com/ogive/ogive/domain/fault"
)

// Curve gives the chance of a right answer at ability θ:
//
//	P = c + (1 − s − c) / (1 + exp(−a(θ − b)))
type Curve struct {
	A float64 `json:"a" doc:"Discrimination."`
	B float64 `json:"b" doc:"Difficulty."`
	C float64 `json:"c" doc:"Guess."`
	S float64 `json:"s" doc:"Slip."`
}

// Parameters are the values that a teacher set. A missing one is assumed.
type Parameters struct {
	A *float64 `json:"a,omitempty"`
	B *float64 `json:"b,omitempty"`
	C *float64 `json:"c,omitempty"`
	S *float64 `json:"s,omitempty"`
}

// Limits of the parameters.
const (
	MaxDiscrimination = 5
	MaxDifficulty     = 6
)

// Resolve fills in what is assumed. The slip follows the difficulty, because a
// one-concept item is harder in a diagnosis only through its slip.
func (p Parameters) Resolve(blindGuess float64) Curve {
	or := func(set *float64, assumed float64) float64 {
		if set != nil {
			return *set
		}
		return assumed
	}
	curve := Curve{A: or(p.A, 1.2), B: or(p.B, 0), C: or(p.C, blindGuess)}
	curve.S = or(p.S, min(max(math.Round(10+3*curve.B), 4), 20)/100)
	return curve
}

// Check refuses values that give no rising curve.
func (c Curve) Check() error {
	switch {
	case !(c.A > 0 && c.A <= MaxDiscrimination):
		return fault.Invalid("parameters.a", "Discrimination must be above 0 and at most {{limit}}. At 0 or below, strong students would do no better than weak ones.", "limit", MaxDiscrimination)
	case !(math.Abs(c.B) <= MaxDifficulty):
		return fault.Invalid("parameters.b", "Difficulty must be between −{{limit}} and {{limit}}, which covers every student.", "limit", MaxDifficulty)
	case !(c.C >= 0 && c.C < 1):
		return fault.Invalid("parameters.c", "The guess is a chance: at least 0 and below 1.")
	case !(c.S >= 0 && c.S < 1):
		return fault.Invalid("parameters.s", "The slip is a chance: at least 0 and below 1.")
	case c.C+c.S >= 1-1e-9:
		return fault.Invalid("parameters.s", "Guess and slip must add up to less than 1. Otherwise a student who knows would do no better than one who guesses.")
	}
	return nil
}

// Limits of an item's links to concepts.
const (
	MaxLinks      = 8
	MaxImportance = 100
)

// Link ties an item to a concept that it tests.
type Link struct {
	ConceptID  int64   `json:"concept_id"`
	Importance float64 `json:"importance" doc:"Relative to the item's other concepts."`
}

// CheckLinks refuses links that a diagnosis cannot use.
func CheckLinks(links []Link) error {
	if len(links) == 0 || len(links) > MaxLinks {
		return fault.Invalid("links", "Choose between 1 and {{limit}} concepts that the item tests.", "limit", MaxLinks)
	}
	seen := make(map[int64]bool, len(links))
	for _, link := range links {
		if seen[link.ConceptID] {
			return fault.Invalid("links", "A concept is listed twice.")
		}
		if !(link.Importance > 0 && link.Importance <= MaxImportance) {
			return fault.Invalid("links", "Importance must be above 0 and at most {{limit}}.", "limit", MaxImportance)
		}
		seen[link.ConceptID] = true
	}
	return nil
}
