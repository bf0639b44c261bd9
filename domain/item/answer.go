package item

import (
	"slices"

	"github.com/ogive/ogive/domain/fault"
)

// Answer is what a student gave. Each type reads the fields that it needs.
type Answer struct {
	Choices []int  `json:"choices,omitempty" maxItems:"100" doc:"Places in the list of options, from 0."`
	Text    string `json:"text,omitempty" maxLength:"500"`
	Skipped bool   `json:"skipped,omitzero" doc:"The student said that they do not know."`
}

// Equal reports whether two answers are the same.
func (a Answer) Equal(other Answer) bool {
	return slices.Equal(a.Choices, other.Choices) && a.Text == other.Text && a.Skipped == other.Skipped
}

// Order lists the authored place of each option as it was shown. Students send
// and receive shown places only, so the authored order gives nothing away.
type Order []int

// ToAuthored translates an answer from shown places.
func (o Order) ToAuthored(shown Answer) (Answer, error) {
	if shown.Skipped {
		return Answer{Skipped: true}, nil
	}
	authored := shown
	authored.Choices = slices.Clone(shown.Choices)
	for i, place := range shown.Choices {
		if place < 0 || place >= len(o) {
			return Answer{}, fault.Invalid("answer", "The answer names an option that the item does not have.")
		}
		authored.Choices[i] = o[place]
	}
	return authored, nil
}

// ToShown translates an answer from authored places.
func (o Order) ToShown(authored Answer) Answer {
	shown := authored
	shown.Choices = slices.Clone(authored.Choices)
	for i, option := range authored.Choices {
		shown.Choices[i] = slices.Index(o, option)
	}
	return shown
}

func credit(right bool) float64 {
	if right {
		return 1
	}
	return 0
}
