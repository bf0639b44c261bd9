package distractor

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/ogive/ogive/domain/prose"
)

// Usage is how words are used in some texts. Outside English it stands in for the pack.
type Usage struct {
	// Counts has every word, and Lower those that were seen without a capital.
	Counts, Lower map[string]uint32
	// Next and Previous count neighbours, only in sentences that are not English.
	Next, Previous map[string]map[string]uint32
	// Foreign is true if a whole text is not English.
	Foreign bool
}

// NewUsage reads one text.
func NewUsage(whole string) *Usage {
	u := &Usage{Foreign: !IsEnglish(whole)}
	for _, sentence := range prose.Sentences(whole) {
		u.add(sentence.In(whole), u.Foreign)
	}
	return u
}

func (u *Usage) add(sentence string, foreign bool) {
	if u.Counts == nil {
		u.Counts, u.Lower, u.Next, u.Previous = map[string]uint32{}, map[string]uint32{}, map[string]map[string]uint32{}, map[string]map[string]uint32{}
	}
	previous := "^"
	for _, span := range prose.Words(sentence) {
		word := prose.Fold(span.In(sentence))
		u.Counts[word]++
		if foreign {
			if !prose.Capitalised(span.In(sentence)) {
				u.Lower[word]++
			}
			addCount(u.Next, previous, word)
			addCount(u.Previous, word, previous)
			previous = word
		}
	}
	if foreign {
		addCount(u.Next, previous, "$")
		addCount(u.Previous, "$", previous)
	}
}

// best returns the keys of the n largest values, in an order that repeats.
func best[V cmp.Ordered](values map[string]V, n int) []string {
	type entry struct {
		word  string
		value V
	}
	entries := make([]entry, 0, len(values))
	for word, value := range values {
		entries = append(entries, entry{word, value})
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.value != b.value {
			return cmp.Compare(b.value, a.value)
		}
		return cmp.Compare(a.word, b.word)
	})
	words := make([]string, min(n, len(entries)))
	for i := range words {
		words[i] = entries[i].word
	}
	return words
}

// alike scores words by the neighbours that they share with a key or its gap.
// A neighbour that goes with many words says little.
func (u *Usage) alike(previous, key, next string) map[string]float32 {
	const neighboursTried, widest = 25, 3000
	scores := map[string]float32{}
	side := func(own map[string]uint32, here string, across map[string]map[string]uint32) {
		own = maps.Clone(own)
		if own == nil {
			own = map[string]uint32{}
		}
		own[here] += 2
		for _, neighbour := range best(own, neighboursTried) {
			if others := across[neighbour]; len(others) <= widest {
				for word, count := range others {
					scores[word] += float32(math.Sqrt(float64(min(count, own[neighbour]))/float64(u.Counts[word]+u.Counts[key]+1)) / math.Log(float64(len(others))+2))
				}
			}
		}
	}
	side(u.Previous[key], previous, u.Next)
	side(u.Next[key], next, u.Previous)
	delete(scores, "^")
	delete(scores, "$")
	return scores
}

// kin scores words that start or end like a key, and so may share its stem or its inflection.
func (u *Usage) kin(key string) map[string]float32 {
	scores := map[string]float32{}
	length := utf8.RuneCountInString(key)
	for word := range u.Previous {
		start, end := sharedEnds(key, word)
		if start+end >= 2 || length <= 3 && len(word) <= len(key)+1 || len(u.Previous) < 500 {
			longer := max(length, utf8.RuneCountInString(word))
			scores[word] = float32(max(start, end)+1)/float32(longer) + float32(min(u.Counts[word], 20))/100
		}
	}
	delete(scores, "$")
	return scores
}

// sharedEnds counts the letters that two words have in common at each end.
func sharedEnds(a, b string) (start, end int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if i+1 == len(a) || utf8.RuneStart(a[i+1]) {
			start++
		}
	}
	for i := 1; i <= min(len(a), len(b)) && a[len(a)-i] == b[len(b)-i]; i++ {
		if utf8.RuneStart(a[len(a)-i]) {
			end++
		}
	}
	return start, end
}

var scripts = []*unicode.RangeTable{unicode.Digit, unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Arabic, unicode.Hebrew, unicode.Devanagari, unicode.Hangul}

func scriptOf(word string) int {
	first, _ := utf8.DecodeRuneInString(word)
	return slices.IndexFunc(scripts, func(script *unicode.RangeTable) bool { return unicode.Is(script, first) })
}

// spellingDistance is Levenshtein's, as a share of the longer word.
func spellingDistance(a, b string) float32 {
	first, second := []rune(a), []rune(b)
	row := make([]int, len(second)+1, 32+len(second))
	for j := range row {
		row[j] = j
	}
	for i, x := range first {
		diagonal := row[0]
		row[0] = i + 1
		for j, y := range second {
			if x != y {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return float32(row[len(second)]) / float32(max(len(first), len(second), 1))
}
