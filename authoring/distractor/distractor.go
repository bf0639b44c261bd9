// Package distractor suggests wrong options for a gap. It starts from the
// English pack, and learns from a school's items, corpora and answers. It
// touches no database. docs/methods/distractors.md gives the method.
package distractor

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"regexp"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/ogive/ogive/authoring/english"
	"github.com/ogive/ogive/domain/prose"
	"github.com/ogive/ogive/domain/text"
)

// Gap is a key in its context, as plain text.
type Gap struct {
	Before string `json:"before" maxLength:"5000"`
	Key    string `json:"key" maxLength:"500"`
	After  string `json:"after" maxLength:"5000"`
}

// Blank matches the ways in which people write a gap.
var Blank = regexp.MustCompile(`_{2,}|\.{4,}|…{2,}`)

// Cut makes a gap at the first blank of a text, and reports whether it has one.
// Without one, the key follows the text, as an answer follows its question.
func Cut(withBlank, key string) (Gap, bool) {
	at := underscores.FindStringIndex(withBlank)
	if at == nil {
		if at = Blank.FindStringIndex(withBlank); at == nil {
			return Gap{Before: withBlank + " ", Key: key}, false
		}
	}
	return Gap{withBlank[:at[0]], key, withBlank[at[1]:]}, true
}

var underscores = regexp.MustCompile(`_{2,}`)

// Sentence returns the text with its key.
func (g Gap) Sentence() string { return g.Before + g.Key + g.After }

// Request is a gap, and what is wanted for it.
type Request struct {
	Gap
	// Forms asks for other inflections of the key, to test grammar.
	Forms bool
	// Taken are options that the item has already.
	Taken []string
	// Only, if set, are ranked in place of Ogive's own candidates, and none is dropped.
	Only []string
	// Around is the text that the gap comes from. It decides the language and, outside English, lends its words.
	Around *Usage
	// Recurrent ranks by the recurrent model alone.
	Recurrent bool
}

// Suggestion is a wrong option.
type Suggestion struct {
	Text  string       `json:"text"`
	Why   text.Message `json:"why"`
	Doubt text.Message `json:"doubt,omitzero" doc:"Why it may also be correct."`
	// Similarity is the cosine to the key, or 0 outside the pack.
	Similarity float32 `json:"-"`
}

// Doubtful reports whether the suggestion may also be correct.
func (s Suggestion) Doubtful() bool { return s.Doubt.Template != "" }

// Model is what a school has taught the suggester. Its zero value is a fresh
// install. It is safe for concurrent use.
type Model struct {
	Memory    Memory
	Usage     Usage
	Ranker    Ranker
	Recurrent *Recurrent
	// UsesRecurrent is true if the ranker was fitted with the recurrent model's guesses.
	UsesRecurrent bool
}

// Suggest returns at most top distractors, best first.
func (m *Model) Suggest(r Request, top int) []Suggestion {
	s := m.search(r)
	var chosen []*candidate
	for _, c := range s.ranked() {
		if len(chosen) >= top {
			break
		}
		if r.Only != nil || !slices.ContainsFunc(chosen, func(other *candidate) bool { return s.pack.Variants(c.word, other.word) }) {
			chosen = append(chosen, c)
		}
	}
	suggestions := make([]Suggestion, len(chosen))
	for i, c := range chosen {
		suggestions[i] = Suggestion{cmp.Or(c.given, s.written(c)), s.why(c), s.doubt(c), c.features[fCosine]}
	}
	return suggestions
}

// ranked scores the candidates and sorts them.
func (s *search) ranked() []*candidate {
	// A synonym is likelier to be right than a word that merely fits. A ranker has weighed that already.
	const synonymPenalty, fitPenalty = 1.0, 0.1
	all := choice{key: s.word}
	for _, c := range s.candidates {
		all.words, all.features = append(all.words, c.word), append(all.features, c.features[:])
	}
	for i, score := range s.model.Ranker.scores(all) {
		c := s.candidates[i]
		c.score = score
		switch {
		case s.Recurrent:
			c.score = c.features[fRecurrent] + c.score/1000
		case c.features[fMarkedCorrect] > 0:
			c.score -= 4 * synonymPenalty
		case c.features[fAsOption]+c.features[fAsError]+c.features[fAccepted] > c.features[fAlike]:
			// Someone has judged it wrong for this key, so a doubt is only shown.
		case s.meansTheSame(c) && s.model.Ranker.Trees == nil:
			c.score -= synonymPenalty
		case s.meansTheSame(c), s.fitsAsWell(c), nearInMeaning(&c.features):
			c.score -= fitPenalty
		}
		if c.barred {
			c.score -= 100
		}
	}
	return slices.SortedStableFunc(slices.Values(s.candidates), func(a, b *candidate) int { return cmp.Compare(b.score, a.score) })
}

// written gives a candidate the key's capitals.
func (s *search) written(c *candidate) string {
	isI := func(word string) bool { return s.english && strings.HasPrefix(word+"'", "i'") }
	if isI(c.text) {
		return "I" + c.text[1:]
	}
	if isI(s.key) && !s.slot.Opens {
		return c.text
	}
	return prose.CaseLike(c.text, text.Tidy(s.Key))
}

// IsEnglish reports whether the pack applies to a text.
func IsEnglish(s string) bool { return english.Load().Recognises(s) }

// Encode returns the model as it is stored.
func (m *Model) Encode() ([]byte, error) {
	var stored bytes.Buffer
	packer, err := zstd.NewWriter(&stored)
	if err != nil {
		return nil, err
	}
	err = cmp.Or(gob.NewEncoder(packer).Encode(m), packer.Close())
	return stored.Bytes(), err
}

// Format rises when the features change, so that a stored model must be learnt again.
const Format = 2

// Decode is the inverse of Encode.
func Decode(stored []byte) (*Model, error) {
	unpacker, err := zstd.NewReader(bytes.NewReader(stored))
	if err != nil {
		return nil, err
	}
	defer unpacker.Close()
	m := &Model{}
	err = gob.NewDecoder(unpacker).Decode(m)
	if network := m.Ranker.Network; err == nil && network != nil {
		err = network.build(nil).Load(network.Weights)
	}
	return m, err
}
