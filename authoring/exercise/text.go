package exercise

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ogive/ogive/authoring/corpus/corpusfile"
	"github.com/ogive/ogive/authoring/distractor"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/prose"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
)

// Plan says what drafts to make.
type Plan struct {
	Name    string `json:"name,omitempty" doc:"By default, the start of the text or the name of the corpus."`
	Format  Format `json:"format,omitempty" enum:"choice,typed,bank,form" doc:"By default, choice."`
	Passage bool   `json:"passage,omitzero" doc:"The gaps of a text make one item, rather than one each."`
	Rule    Rule   `json:"rule,omitzero"`

	Text string `json:"text,omitempty"`
	Gaps []int  `json:"gaps,omitzero" maxItems:"100" doc:"Places among the text's words, from 0, in place of the rule."`

	CorpusID int64    `json:"corpus_id,omitzero" doc:"In place of a text. Its errors become the gaps; without any, the rule chooses."`
	Types    []string `json:"types,omitempty" maxItems:"500" doc:"Only these types of error."`
	Search   string   `json:"search,omitempty" maxLength:"200" doc:"Only errors or gaps on these words."`
}

// Token is a word of a text, and what follows it up to the next.
type Token struct {
	Word  string `json:"word"`
	After string `json:"after"`
}

// Outline is a text cut into words, with the gaps that a rule chooses.
type Outline struct {
	English bool    `json:"english"`
	Start   string  `json:"start" doc:"What comes before the first word."`
	Tokens  []Token `json:"tokens"`
	Gaps    []int   `json:"gaps"`
}

var footnote = regexp.MustCompile(`\[\d{1,3}\]`)

// readText tidies a pasted text: each paragraph becomes one line, and footnote marks go.
func readText(plan Plan) (*reader, error) {
	if utf8.RuneCountInString(plan.Text) > MaxTextChars {
		return nil, fault.Invalid("text", "Use at most {{limit}} characters, or import the text as a corpus.", "limit", MaxTextChars)
	}
	source := footnote.ReplaceAllString(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u2028", "\n").Replace(plan.Text), "")
	var tidy strings.Builder
	var sentences []prose.Span
	end := 0
	for _, span := range prose.Sentences(source) {
		sentence := text.Tidy(span.In(source))
		if tidy.Len() > 0 && strings.Contains(source[end:span.Start], "\n") {
			tidy.WriteByte('\n')
		} else if tidy.Len() > 0 {
			tidy.WriteByte(' ')
		}
		if len(sentence) > corpusfile.MaxSentenceBytes {
			return nil, fault.Invalid("text", "The sentence that starts “{{start}}” is too long.", "start", text.Shorten(sentence, 40))
		}
		sentences, end = append(sentences, prose.Span{Start: tidy.Len(), End: tidy.Len() + len(sentence)}), span.End
		tidy.WriteString(sentence)
	}
	r := newReader(tidy.String(), sentences, plan.Format)
	if len(r.words) == 0 {
		return nil, fault.Invalid("text", "No text was found.")
	}
	return r, nil
}

// Outline chooses gaps in a text, and stores nothing.
func (*Service) Outline(actor access.Actor, plan Plan) (Outline, error) {
	if err := actor.Require(access.WriteBanks); err != nil {
		return Outline{}, err
	}
	r, err := readText(plan)
	if err != nil {
		return Outline{}, err
	}
	outline := Outline{English: r.english, Start: r.text[:r.words[0].Start], Gaps: r.choose(plan.Rule, plan.Passage)}
	for i, w := range r.words {
		end := len(r.text)
		if i+1 < len(r.words) {
			end = r.words[i+1].Start
		}
		outline.Tokens = append(outline.Tokens, Token{w.In(r.text), r.text[w.End:end]})
	}
	return outline, nil
}

// Extracted is the text of a file.
type Extracted struct {
	Text string `json:"text"`
}

// Extract reads .txt and .docx files, or a zip of them.
func (*Service) Extract(actor access.Actor, files []corpusfile.File) (Extracted, error) {
	if err := actor.Require(access.WriteBanks); err != nil {
		return Extracted{}, err
	}
	source, err := corpusfile.Text(files...)
	if err == nil {
		_, err = readText(Plan{Text: source})
	}
	return Extracted{source}, err
}

// seeds makes a gap of each of some words.
func (r *reader) seeds(places []int, by string) (seeds []seed, err error) {
	for _, place := range slices.Compact(slices.Sorted(slices.Values(places))) {
		if place < 0 || place >= len(r.words) {
			return nil, fault.Invalid("gaps", "The text has no word number {{number}}.", "number", place)
		}
		w := r.words[place]
		before, after := r.around(w)
		seeds = append(seeds, seed{Gap: distractor.Gap{Before: before, Key: w.In(r.text), After: after}, class: r.read(w, by).class, start: w.Start, sentence: w.number})
	}
	return seeds, nil
}
