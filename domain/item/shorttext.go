package item

import (
	"html"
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
	Wildcards         bool `json:"wildcards,omitempty" doc:"A * in an accepted answer stands for any text, and \\* for itself."`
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

// Accepts reports whether what was typed matches an accepted answer.
func (m Matching) Accepts(accepted, typed string) bool {
	accepted, typed = m.Normalise(accepted), m.Normalise(typed)
	if !m.Wildcards {
		return accepted == typed
	}
	pattern := strings.NewReplacer(`\\\*`, `\*`, `\*`, `.*`).Replace(regexp.QuoteMeta(accepted))
	matched, err := regexp.MatchString("^"+pattern+"$", typed)
	return err == nil && matched
}

// Variant is a typed answer with its own credit and feedback.
type Variant struct {
	Text     string  `json:"text"`
	Credit   float64 `json:"credit" doc:"From 0 to 1."`
	Feedback string  `json:"feedback,omitempty" doc:"HTML."`
}

func (v Variant) worth() float64 { return share(v.Credit) }

func tidyVariants(variants []Variant, clean func(string) string) []Variant {
	for i, v := range variants {
		variants[i].Text, variants[i].Feedback = strings.TrimSpace(v.Text), clean(v.Feedback)
	}
	return slices.DeleteFunc(variants, func(v Variant) bool { return text.Tidy(v.Text) == "" })
}

func checkVariants(variants []Variant) error {
	if !slices.ContainsFunc(variants, func(v Variant) bool { return v.worth() == 1 }) || len(variants) > MaxAccepted {
		return fault.Invalid("content.body", "Give between 1 and {{limit}} accepted answers.", "limit", MaxAccepted)
	}
	for _, v := range variants {
		if utf8.RuneCountInString(v.Text) > MaxTypedChars {
			return fault.Invalid("content.body", "Use at most {{limit}} characters.", "limit", MaxTypedChars)
		}
		if !(v.Credit >= 0 && v.Credit <= 1) {
			return errCredit()
		}
	}
	return nil
}

func variantLines(variants []Variant) []string {
	lines := make([]string, len(variants))
	for i, v := range variants {
		lines[i] = line(v.Credit, html.EscapeString(v.Text), v.Feedback)
	}
	return lines
}

// first returns the first variant that matches, or one without credit.
func (m Matching) first(variants []Variant, typed string) Variant {
	for _, v := range variants {
		if m.Accepts(v.Text, typed) {
			return v
		}
	}
	return Variant{}
}

// key returns an answer with full credit.
func (m Matching) key(variants []Variant) string {
	place := slices.IndexFunc(variants, func(v Variant) bool { return v.worth() == 1 })
	switch {
	case place < 0:
		return ""
	case m.Wildcards:
		return strings.NewReplacer(`\*`, "*", "*", "…").Replace(variants[place].Text)
	}
	return variants[place].Text
}

// ShortTextBody accepts any of several answers, which are plain text.
type ShortTextBody struct {
	Accepted []string  `json:"accepted"`
	Others   []Variant `json:"others,omitempty" doc:"Answers with their own credit or feedback. They are tried in order, after those accepted."`
	Matching
}

// Variants returns every answer, in the order in which they are tried.
func (b *ShortTextBody) Variants() []Variant {
	variants := make([]Variant, len(b.Accepted), len(b.Accepted)+len(b.Others))
	for i, accepted := range b.Accepted {
		variants[i] = Variant{Text: accepted, Credit: 1}
	}
	return append(variants, b.Others...)
}

// Tidy implements Body.
func (b *ShortTextBody) Tidy(clean func(string) string) {
	b.Accepted, b.Others = tidyTexts(b.Accepted), tidyVariants(b.Others, clean)
}

func tidyTexts(texts []string) []string {
	return tidyHTML(texts, func(s string) string {
		if text.Tidy(s) == "" {
			return ""
		}
		return strings.TrimSpace(s)
	})
}

// Check implements Body.
func (b *ShortTextBody) Check() error { return checkVariants(b.Variants()) }

// Options implements Body.
func (b *ShortTextBody) Options() ([]string, bool) { return nil, false }

// Score implements Body.
func (b *ShortTextBody) Score(answer Answer) (float64, error) {
	if b.Normalise(answer.Text) == "" {
		return 0, fault.Invalid("answer", "Type an answer.")
	}
	if err := tooLong(answer.Text); err != nil {
		return 0, err
	}
	return b.first(b.Variants(), answer.Text).worth(), nil
}

// Key implements Body.
func (b *ShortTextBody) Key() Answer { return Answer{Text: b.key(b.Variants())} }

// Guess implements Body. A student may know this one answer without the concept.
func (b *ShortTextBody) Guess() float64 { return typedGuess }

const typedGuess = 0.1

// Lines implements Body.
func (b *ShortTextBody) Lines() []string { return variantLines(b.Variants()) }

func (b *ShortTextBody) comments(answer Answer) []string {
	return []string{b.first(b.Variants(), answer.Text).Feedback}
}
