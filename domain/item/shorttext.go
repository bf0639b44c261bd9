package item

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
)

// ShortText is answered by typing a word or phrase.
var ShortText = register("short_text", func() Body { return &ShortTextBody{} })

// MaxAccepted bounds the answers that one item accepts.
const MaxAccepted = 100

// Matching says which differences between typed answers matter. Accents and
// spelling always do.
type Matching struct {
	CaseMatters       bool `json:"case_matters,omitempty"`
	SpacingMatters    bool `json:"spacing_matters,omitempty"`
	ApostrophesMatter bool `json:"apostrophes_matter,omitempty" doc:"Curly and straight quotes differ."`
}

// A space beside a symbol changes nothing (3 / 4), but one between letters or
// digits does (a lot, 1 1/2).
var spacedSymbol = regexp.MustCompile(` ?([^\pL\pN\pM ]) ?`)

// Normalise returns the form in which answers are compared.
func (m Matching) Normalise(typed string) string {
	typed = norm.NFC.String(width.Fold.String(strings.TrimSpace(typed)))
	if !m.ApostrophesMatter {
		typed = text.StraightenQuotes(typed)
	}
	if !m.SpacingMatters {
		typed = spacedSymbol.ReplaceAllString(text.Tidy(typed), "$1")
	}
	if !m.CaseMatters {
		typed = text.FoldCase(typed)
	}
	return typed
}

// ShortTextBody accepts any of several answers, which are plain text.
type ShortTextBody struct {
	Accepted []string `json:"accepted"`
	Matching
}

// Tidy implements Body.
func (b *ShortTextBody) Tidy(func(string) string) {
	for i, accepted := range b.Accepted {
		b.Accepted[i] = strings.TrimSpace(accepted)
	}
	b.Accepted = slices.DeleteFunc(b.Accepted, func(s string) bool { return text.Tidy(s) == "" })
}

// Check implements Body.
func (b *ShortTextBody) Check() error {
	if len(b.Accepted) == 0 || len(b.Accepted) > MaxAccepted {
		return fault.Invalid("content.body", "Give between 1 and {{limit}} accepted answers.", "limit", MaxAccepted)
	}
	if slices.ContainsFunc(b.Accepted, func(s string) bool { return utf8.RuneCountInString(s) > MaxTypedChars }) {
		return fault.Invalid("content.body", "Use at most {{limit}} characters.", "limit", MaxTypedChars)
	}
	return nil
}

// Options implements Body.
func (b *ShortTextBody) Options() ([]string, bool) { return nil, false }

// Score implements Body.
func (b *ShortTextBody) Score(answer Answer) (float64, error) {
	typed := b.Normalise(answer.Text)
	if typed == "" {
		return 0, fault.Invalid("answer", "Type an answer.")
	}
	return credit(slices.ContainsFunc(b.Accepted, func(s string) bool { return b.Normalise(s) == typed })), nil
}

// Key implements Body.
func (b *ShortTextBody) Key() Answer { return Answer{Text: b.Accepted[0]} }

// Guess implements Body. A student may know this one answer without the concept.
func (b *ShortTextBody) Guess() float64 { return 0.1 }
