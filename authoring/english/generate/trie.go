package main

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/english/packfile"
)

// gram is an n-gram in Sphinx's reversed trie: each child adds the word before.
type gram struct {
	word          int
	prob, backoff float64
	children      []gram
}

// trie is a trigram model, with probabilities in log10.
type trie struct {
	words    []string
	unigrams []gram
}

// readTrie reads Sphinx's binary format. The file's hash is pinned, so its layout is trusted.
func readTrie(data []byte) trie {
	const header, tableSize, indexBits = len("Trie Language Model") + 1, 1 << 16, 16
	number := func(at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }
	logarithm := func(at int) float64 {
		return float64(math.Float32frombits(uint32(number(at)))) * math.Log10(1.0001)
	}
	field := func(block, bit, width int) int {
		return int(binary.LittleEndian.Uint64(data[block+bit/8:]) >> (bit % 8) & (1<<width - 1))
	}
	n1, n2, n3 := number(header), number(header+4), number(header+8)
	wordBits, nextBits := bits.Len(uint(n1)), bits.Len(uint(n3))
	bigramBits, trigramBits := wordBits+2*indexBits+nextBits, wordBits+indexBits
	tables := header + 16
	table := func(which, index int) float64 { return logarithm(tables + 4*(which*tableSize+index)) }
	unigrams := tables + 3*4*tableSize
	bigrams := unigrams + 12*(n1+1)
	trigrams := bigrams + ((n2+1)*bigramBits+7)/8 + 8
	words := trigrams + ((n3+1)*trigramBits+7)/8 + 8 + 4

	firstTrigram := func(b int) int { return field(bigrams, (b+1)*bigramBits-nextBits, nextBits) }
	t := trie{words: strings.Split(string(data[words:]), "\x00")[:n1], unigrams: make([]gram, n1)}
	for u := range n1 {
		at := unigrams + 12*u
		unigram := gram{word: u, prob: logarithm(at), backoff: logarithm(at + 4)}
		for b := number(at + 8); b < number(at+20); b++ {
			bit := b * bigramBits
			bigram := gram{
				word:    field(bigrams, bit, wordBits),
				backoff: table(1, field(bigrams, bit+wordBits, indexBits)),
				prob:    table(0, field(bigrams, bit+wordBits+indexBits, indexBits)),
			}
			for i := firstTrigram(b); i < firstTrigram(b+1); i++ {
				bigram.children = append(bigram.children, gram{word: field(trigrams, i*trigramBits, wordBits), prob: table(2, field(trigrams, i*trigramBits+wordBits, indexBits))})
			}
			unigram.children = append(unigram.children, bigram)
		}
		t.unigrams[u] = unigram
	}
	return t
}

// unseen is the log10 probability of a word that the model lacks.
const unseen = -7.5

// writeGrams stores the n-grams of the kept words.
func writeGrams(f *packfile.File, t trie, words []string, ids map[string]int) {
	add := func(level *packfile.Level, g gram, hasBackoff bool) {
		level.Costs = append(level.Costs, byte(math.Round(-max(g.prob, unseen)/packfile.LogStep)))
		if hasBackoff {
			level.Backoffs = append(level.Backoffs, byte(int8(math.Round(-min(max(g.backoff, -10), 10)/packfile.LogStep))))
		}
	}
	addChildren := func(level *packfile.Level, parent gram, hasBackoff bool) (kept []gram) {
		for _, child := range parent.children {
			if child.word = ids[t.words[child.word]]; child.word != 0 {
				kept = append(kept, child)
			}
		}
		slices.SortFunc(kept, func(a, b gram) int { return cmp.Compare(a.word, b.word) })
		level.Counts = append(level.Counts, uint16(len(kept)))
		previous := 0
		for _, child := range kept {
			level.Words, previous = append(level.Words, uint16(child.word-previous)), child.word
			add(level, child, hasBackoff)
		}
		return kept
	}
	unigrams := slices.Repeat([]gram{{prob: unseen}}, len(words))
	for i, word := range t.words {
		if id := ids[word]; id != 0 {
			unigrams[id] = t.unigrams[i]
		}
	}
	for _, unigram := range unigrams {
		add(&f.Unigrams, unigram, true)
		for _, bigram := range addChildren(&f.Bigrams, unigram, true) {
			addChildren(&f.Trigrams, bigram, false)
		}
	}
}
