package distractor

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/ogive/ogive/domain/prose"
	"github.com/ogive/ogive/domain/text"
)

// Source is where a wrong word was seen.
type Source uint8

// The sources.
const (
	// Option is a wrong option of an item.
	Option Source = iota
	// Error is what a learner wrote in a corpus.
	Error
	// Answer is what students answered in a test.
	Answer
	// Accepted, Rejected and AlsoCorrect are what a teacher said of a suggestion.
	Accepted
	Rejected
	AlsoCorrect

	// asKey and asCorrection are Option and Error seen from the wrong word; beside links two wrong options.
	asKey
	asCorrection
	beside
	tallied
)

// Example is a gap with words that were seen in it.
type Example struct {
	Gap
	Source Source
	Words  []string
	// Times is how many students gave an answer. 0 counts as once.
	Times int
	// Group is the passage or essay. Its examples are held out together.
	Group string
}

// Tally counts the times that two words met, by source.
type Tally [tallied]uint32

func (t *Tally) options() float32 { return float32(t[Option] + t[asKey] + t[beside] + t[Accepted]) }
func (t *Tally) errors() float32  { return float32(t[Error]+t[Answer]) + float32(t[asCorrection])/2 }
func (t *Tally) weight() float32  { return t.options() + t.errors() }

// Link is a word that met another.
type Link struct {
	Word  string
	Tally Tally
}

// Entry is all that is remembered of a word.
type Entry struct {
	// Links are sorted, the heaviest first.
	Links []Link
	Total Tally
	Cases []Case
}

// Memory is the confusions that a school has seen, between folded words.
type Memory struct {
	Entries map[string]Entry
	// InContext counts wrong words by the neighbouring word, whatever the key.
	InContext map[uint32]map[string]uint32
}

const maxWordsInOption = 4

// fold returns the form in which an option is remembered, or "" for what is no word or short phrase.
func fold(option string) string {
	folded := prose.Fold(strings.TrimFunc(text.Tidy(option), func(r rune) bool { return r == ' ' || unicode.IsPunct(r) && r != '%' && r != '-' }))
	if strings.Count(folded, " ") >= maxWordsInOption || len(folded) > 80 {
		return ""
	}
	return folded
}

func neighbours(g Gap) (previous, next string) {
	const reach = 80
	before, after := prose.Folded(g.Before[max(len(g.Before)-reach, 0):]), prose.Folded(g.After[:min(len(g.After), reach)])
	previous, next = "^", "$"
	if len(before) > 0 && !prose.Opens(g.Before) {
		previous = before[len(before)-1]
	}
	if len(after) > 0 && !strings.ContainsAny(g.After[:min(len(g.After), 2)], ".!?") {
		next = after[0]
	}
	return previous, next
}

// contexts names the word before a gap and the word after it.
func (c *Case) contexts() [2]uint32 { return [2]uint32{c.Near[1] << 1, c.Near[2]<<1 | 1} }

// lesson is an example, folded.
type lesson struct {
	*Example
	key   string
	words []string
	fold  int
	seen  Case
}

func remember(lessons []lesson, include func(lesson) bool) Memory {
	m := Memory{map[string]Entry{}, map[uint32]map[string]uint32{}}
	places := map[[2]string]int{}
	count := func(word, other string, source Source, times uint32) {
		entry := m.Entries[word]
		place, ok := places[[2]string{word, other}]
		if !ok {
			place, entry.Links = len(entry.Links), append(entry.Links, Link{Word: other})
			places[[2]string{word, other}] = place
		}
		entry.Links[place].Tally[source] += times
		entry.Total[source] += times
		m.Entries[word] = entry
	}
	for _, l := range lessons {
		if !include(l) {
			continue
		}
		times := uint32(max(l.Times, 1))
		for _, word := range l.words {
			count(l.key, word, l.Source, times)
			switch l.Source {
			case Option:
				count(word, l.key, asKey, times)
				for _, other := range l.words {
					if other != word {
						count(word, other, beside, times)
					}
				}
			case Error:
				count(word, l.key, asCorrection, times)
			}
			if l.Source <= Accepted {
				for _, context := range l.seen.contexts() {
					addCount(m.InContext, context, word)
				}
			}
		}
		if entry := m.Entries[l.key]; l.Source <= Accepted && len(entry.Cases) < mostCases {
			entry.Cases = append(entry.Cases, l.seen)
			m.Entries[l.key] = entry
		}
	}
	for _, entry := range m.Entries {
		slices.SortStableFunc(entry.Links, func(a, b Link) int { return cmp.Compare(b.Tally.weight(), a.Tally.weight()) })
	}
	return m
}

func addCount[K comparable](counts map[K]map[string]uint32, under K, word string) {
	if counts[under] == nil {
		counts[under] = map[string]uint32{}
	}
	counts[under][word]++
}
