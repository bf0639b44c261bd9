package item

import (
	"cmp"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"

	"github.com/ogive/ogive/domain/fault"
)

// GapFill is a text with gaps.
var GapFill = register("gap_fill", func() Body { return &GapFillBody{} })

// GapKind is how a gap is filled.
type GapKind string

// The kinds of gap.
const (
	TypedGap  GapKind = "typed"
	NumberGap GapKind = "number"
	// SelectGap offers its own answers in a drop-down.
	SelectGap GapKind = "select"
	// BankGap is filled from the words that all such gaps share.
	BankGap GapKind = "bank"
)

// Gap is one place to fill. Its answers are plain text.
type Gap struct {
	Kind    GapKind   `json:"kind" enum:"typed,number,select,bank"`
	Answers []Variant `json:"answers,omitempty" doc:"For a drop-down, the wrong ones too, with no credit."`
	Numbers Intervals `json:"numbers,omitempty"`
	Weight  float64   `json:"weight,omitempty" doc:"Beside the other gaps; 1 by default."`
	Matching
}

func (g Gap) weight() float64 { return cmp.Or(g.Weight, 1) }

// mark returns the credit and the feedback for what fills the gap.
func (g Gap) mark(filled string) (float64, string) {
	switch {
	case g.Normalise(filled) == "":
		return 0, ""
	case g.Kind == NumberGap:
		n := g.Numbers.match(filled)
		return n.worth(), n.Feedback
	case g.Kind == TypedGap:
		v := g.first(g.Answers, filled)
		return v.worth(), v.Feedback
	}
	// Listed words may differ only in their capitals.
	if i := slices.IndexFunc(g.Answers, func(v Variant) bool { return v.Text == filled }); i >= 0 {
		return g.Answers[i].worth(), g.Answers[i].Feedback
	}
	return 0, ""
}

func (g Gap) texts() []string {
	texts := make([]string, len(g.Answers))
	for i, answer := range g.Answers {
		texts[i] = answer.Text
	}
	return distinct(texts)
}

func (g Gap) check() error {
	switch {
	case !slices.Contains([]GapKind{TypedGap, NumberGap, SelectGap, BankGap}, g.Kind):
		return fault.Invalid("content.body", "“{{kind}}” is not a kind of gap.", "kind", g.Kind)
	case !(g.Weight >= 0 && g.Weight <= MaxImportance):
		return fault.Invalid("content.body", "A weight must be above 0 and at most {{limit}}.", "limit", MaxImportance)
	case g.Kind == NumberGap:
		return g.Numbers.check()
	case g.Kind == SelectGap && len(g.Answers) <= MaxAccepted && len(g.texts()) < 2:
		return fault.Invalid("content.body", "A drop-down needs at least two options.")
	}
	return checkVariants(g.Answers)
}

// GapMarker matches a gap in the text, and captures its number, which counts from 1.
var GapMarker = regexp.MustCompile(`\[\[(\d{1,4})\]\]`)

// GapFillBody shares the credit among its gaps, by weight.
type GapFillBody struct {
	Text         string   `json:"text" doc:"HTML, with [[1]] for the first gap and so on."`
	Gaps         []Gap    `json:"gaps"`
	Extras       []string `json:"extras,omitempty" doc:"Words in the bank that fit no gap."`
	AllOrNothing bool     `json:"all_or_nothing,omitempty"`
}

// Tidy implements Body. It numbers the gaps in reading order, and drops those
// that are not in the text. A marker without a gap gets an empty one, for Check to name.
func (b *GapFillBody) Tidy(clean func(string) string) {
	var gaps []Gap
	b.Text = GapMarker.ReplaceAllStringFunc(clean(b.Text), func(marker string) string {
		gap := Gap{Kind: TypedGap}
		if n, _ := strconv.Atoi(marker[2 : len(marker)-2]); n >= 1 && n <= len(b.Gaps) {
			gap = b.Gaps[n-1]
		}
		if gap.Kind == NumberGap {
			gap.Answers, gap.Numbers = nil, slices.Clone(gap.Numbers).tidy(clean)
		} else {
			gap.Answers, gap.Numbers = tidyVariants(slices.Clone(gap.Answers), clean), nil
		}
		gap.Wildcards = gap.Wildcards && gap.Kind == TypedGap
		gaps = append(gaps, gap)
		return fmt.Sprintf("[[%d]]", len(gaps))
	})
	b.Gaps, b.Extras = gaps, tidyTexts(b.Extras)
}

// Check implements Body.
func (b *GapFillBody) Check() error {
	if len(b.Gaps) == 0 || len(b.Gaps) > MaxParts || len(b.Extras) > MaxAccepted {
		return fault.Invalid("content.body", "Make between 1 and {{limit}} gaps.", "limit", MaxParts)
	}
	for i, gap := range b.Gaps {
		if err := gap.check(); err != nil {
			return fault.Invalid("content.body", "Gap {{number}}: {{reason}}", "number", i+1, "reason", err)
		}
	}
	if len(b.Bank()) == 1 {
		return fault.Invalid("content.body", "A word bank needs at least two words.")
	}
	return nil
}

// Bank returns the words of the word bank.
func (b *GapFillBody) Bank() (words []string) {
	for _, gap := range b.Gaps {
		if gap.Kind == BankGap {
			words = append(words, gap.texts()...)
		}
	}
	if words == nil {
		return nil
	}
	return distinct(append(words, b.Extras...))
}

// words lists the bank and then each drop-down, with the gap of each, or -1.
func (b *GapFillBody) words() (words []string, gaps []int) {
	words = b.Bank()
	gaps = slices.Repeat([]int{-1}, len(words))
	for i, gap := range b.Gaps {
		if gap.Kind == SelectGap {
			texts := gap.texts()
			words, gaps = append(words, texts...), append(gaps, slices.Repeat([]int{i}, len(texts))...)
		}
	}
	return words, gaps
}

// Options implements Body.
func (b *GapFillBody) Options() ([]string, bool) {
	words, _ := b.words()
	for i, word := range words {
		words[i] = html.EscapeString(word)
	}
	return words, true
}

// GapPrompt is a gap as a student sees it.
type GapPrompt struct {
	Kind  GapKind  `json:"kind" enum:"typed,number,select,bank"`
	Words []string `json:"words,omitempty" doc:"What it can be filled with, as plain text."`
}

func (b *GapFillBody) prompt(p *Prompt, order Order) {
	p.Text, p.Options, p.Gaps = b.Text, nil, make([]GapPrompt, len(b.Gaps))
	words, owners := b.words()
	for i, gap := range b.Gaps {
		p.Gaps[i].Kind = gap.Kind
		for _, word := range order {
			if owners[word] == i || owners[word] < 0 && gap.Kind == BankGap {
				p.Gaps[i].Words = append(p.Gaps[i].Words, words[word])
			}
		}
	}
}

// Score implements Body.
func (b *GapFillBody) Score(answer Answer) (float64, error) {
	if len(answer.Texts) != len(b.Gaps) {
		return 0, fault.Invalid("answer", "The answer does not have one entry for each part.")
	}
	if err := tooLong(answer.Texts...); err != nil {
		return 0, err
	}
	var earned, total float64
	for i, gap := range b.Gaps {
		worth, _ := gap.mark(answer.Texts[i])
		earned, total = earned+worth*gap.weight(), total+gap.weight()
	}
	if b.AllOrNothing {
		return credit(earned == total), nil
	}
	return share(earned / total), nil
}

// Key implements Body.
func (b *GapFillBody) Key() Answer {
	key := make([]string, len(b.Gaps))
	for i, gap := range b.Gaps {
		key[i] = cmp.Or(gap.key(gap.Answers), gap.Numbers.key())
	}
	return Answer{Texts: key}
}

// Guess implements Body.
func (b *GapFillBody) Guess() float64 {
	chance, bank := 1.0, len(b.Bank())
	for _, gap := range b.Gaps {
		switch gap.Kind {
		case SelectGap:
			chance /= float64(max(len(gap.Answers), 2))
		case BankGap:
			chance, bank = chance/float64(max(bank, 2)), bank-1
		default:
			chance *= typedGuess
		}
	}
	return min(chance, 0.5)
}

// Lines implements Body.
func (b *GapFillBody) Lines() []string {
	lines := []string{b.Text}
	for i, gap := range b.Gaps {
		for _, answer := range append(variantLines(gap.Answers), gap.Numbers.lines()...) {
			lines = append(lines, fmt.Sprintf("[[%d]] %s", i+1, answer))
		}
	}
	for _, extra := range b.Extras {
		lines = append(lines, line(0, html.EscapeString(extra), ""))
	}
	return lines
}

func (b *GapFillBody) ownText() string { return GapMarker.ReplaceAllString(b.Text, "____") }

func (b *GapFillBody) comments(answer Answer) (comments []string) {
	for i, filled := range answer.Texts {
		_, feedback := b.Gaps[i].mark(filled)
		comments = append(comments, feedback)
	}
	return comments
}

func (b *GapFillBody) parts(answer Answer) []bool {
	right := make([]bool, len(b.Gaps))
	for i, filled := range answer.Texts {
		worth, _ := b.Gaps[i].mark(filled)
		right[i] = worth == 1
	}
	return right
}
