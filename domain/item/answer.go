package item

import (
	"slices"
	"unicode/utf8"

	"github.com/ogive/ogive/domain/fault"
)

// Blank is the choice for a part that was left unmatched.
const Blank = -1

// Answer is what a student gave. Each type reads the fields that it needs.
type Answer struct {
	Choices   []int    `json:"choices,omitempty" maxItems:"100" doc:"Places in the list of options, from 0. In matching, one for each part, or -1."`
	Text      string   `json:"text,omitempty" maxLength:"50000"`
	Texts     []string `json:"texts,omitempty" maxItems:"100" doc:"One for each gap, or what a recogniser may have heard."`
	Recording string   `json:"recording,omitempty" pattern:"^[0-9a-f]{64}$" doc:"The id of what the student said. The server sets it."`
	Skipped   bool     `json:"skipped,omitzero" doc:"The student said that they do not know."`
	Unheard   bool     `json:"unheard,omitzero" doc:"The device has no microphone, or no voice."`
}

// Equal reports whether two answers are the same, apart from a recording.
func (a Answer) Equal(other Answer) bool {
	return slices.Equal(a.Choices, other.Choices) && slices.Equal(a.Texts, other.Texts) &&
		a.Text == other.Text && a.Skipped == other.Skipped && a.Unheard == other.Unheard
}

func tooLong(typed ...string) error {
	if slices.ContainsFunc(typed, func(s string) bool { return utf8.RuneCountInString(s) > MaxTypedChars }) {
		return fault.Invalid("answer", "Use at most {{limit}} characters.", "limit", MaxTypedChars)
	}
	return nil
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
		if place < Blank || place >= len(o) {
			return Answer{}, fault.Invalid("answer", "The answer names an option that the item does not have.")
		}
		if place != Blank {
			authored.Choices[i] = o[place]
		}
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
