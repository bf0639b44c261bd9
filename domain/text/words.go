package text

import (
	"slices"
	"strings"
	"unicode"
)

const longestWord = 30

var unspaced = []*unicode.RangeTable{unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan}

// Words returns the different words of s, sorted, for a full-text index and for
// queries on it. Scripts that are written without spaces give overlapping pairs
// of characters instead, so that any part of a sentence can be found.
func Words(s string) []string {
	var words []string
	for _, field := range strings.FieldsFunc(Key(s), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) }) {
		runes, start := []rune(field), 0
		endWord := func(end int) {
			if end > start {
				words = append(words, string(runes[start:min(end, start+longestWord)]))
			}
		}
		for i, r := range runes {
			if r > unicode.MaxLatin1 && unicode.In(r, unspaced...) {
				endWord(i)
				words, start = append(words, string(runes[i:min(i+2, len(runes))])), i+1
			}
		}
		endWord(len(runes))
	}
	slices.Sort(words)
	return slices.Compact(words)
}
