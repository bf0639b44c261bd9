// Package english knows English words: their classes, forms, meanings and how
// well they fit a context. It reads an embedded pack, which ./generate builds
// from the sources named in LICENSES.txt, and the word lists beside it.
package english

import (
	_ "embed" // For the pack.
	"math"
	"slices"
	"strings"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/ogive/ogive/authoring/english/packfile"
	"github.com/ogive/ogive/domain/prose"
)

//go:embed pack.bin
var packed []byte

// Word is a place in the pack, by frequency. 0 is any word that it lacks.
type Word uint16

// Pack is safe for concurrent use.
type Pack struct {
	file      *packfile.File
	spellings []string
	ids       map[string]Word
	shares    []Shares
	vectors   []float32
	firstLink []uint32
	// forms maps a lemma and a tag to the most frequent spelling.
	forms             [][packfile.Adverb]Word
	bigrams, trigrams level
	start, end        Word
	probes            [packfile.Tags][]Word
	nearest           *lru.Cache[Word, []Word]
	lists
}

// Load returns the pack, which the first call unpacks.
var Load = sync.OnceValue(func() *Pack {
	f, err := packfile.Decode(packed)
	if err != nil {
		panic("english: the embedded pack is damaged: " + err.Error())
	}
	p := &Pack{file: f, spellings: strings.Split(f.Words, "\n"), firstLink: offsets(f.LinkCounts)}
	var group sync.WaitGroup
	group.Go(func() { p.bigrams, p.trigrams = newLevel(f.Bigrams), newLevel(f.Trigrams) })
	group.Go(p.loadVectors)
	p.ids, p.shares = make(map[string]Word, len(p.spellings)), make([]Shares, len(p.spellings))
	for id, spelling := range p.spellings {
		p.ids[spelling] = Word(id)
		for tag := range packfile.Tags {
			p.shares[id][tag] = float32(f.TagShares[id*int(packfile.Tags)+int(tag)]) / 255
		}
	}
	p.start, p.end = p.ids["<s>"], p.ids["</s>"]
	p.loadLists()
	p.loadForms()
	group.Wait()
	return p
})

func offsets(counts []uint16) []uint32 {
	sums := make([]uint32, len(counts)+1)
	for i, count := range counts {
		sums[i+1] = sums[i] + uint32(count)
	}
	return sums
}

// Find looks up a folded word.
func (p *Pack) Find(folded string) Word { return p.ids[folded] }

// FindAll looks up the words of a text.
func (p *Pack) FindAll(text string) []Word {
	folded := prose.Folded(text)
	words := make([]Word, len(folded))
	for i, word := range folded {
		words[i] = p.ids[word]
	}
	return words
}

// Spelling returns a word in lower case.
func (p *Pack) Spelling(w Word) string { return p.spellings[w] }

// Frequency is a word's log10 probability in speech.
func (p *Pack) Frequency(w Word) float32 {
	return -float32(p.file.Unigrams.Costs[w]) * packfile.LogStep
}

// WrittenFrequency is the same in news and Wikipedia, by Zipf's law.
func (p *Pack) WrittenFrequency(w Word) float32 {
	return -1 - float32(math.Log10(float64(p.file.WrittenRanks[w])))
}

// Real reports whether a dictionary has the word.
func (p *Pack) Real(w Word) bool { return p.shares[w] != Shares{} }

// TakesAn reports whether a folded word or phrase starts with a vowel sound.
func (p *Pack) TakesAn(folded string) bool {
	first, _, _ := strings.Cut(folded, " ")
	if w := p.ids[first]; w != 0 {
		return p.file.Flags[w]&packfile.VowelSound != 0
	}
	return strings.IndexAny(first, "aeiou8") == 0
}

// Recognises reports whether a text is English. Words with a capital may be
// names, and count only in its favour.
func (p *Pack) Recognises(text string) bool {
	const commonest, common = 300, 12_000
	var known, unknown float32
	for _, span := range prose.Words(text) {
		word := span.In(text)
		switch w := p.ids[strings.TrimSuffix(prose.Fold(word), "'s")]; {
		case word[0] <= '9':
		case p.Real(w) && p.shares[w][packfile.Name] < 0.9 && len(word) > 2 && w < common, (p.Grammatical(w) || p.Real(w) && w < commonest) && len(word) > 1:
			known++
		case p.Real(w) && len(word) > 4, word == "I":
			known += 0.5
		case word[0] > 'z' || !prose.Capitalised(word) && word != "a":
			unknown++
		}
	}
	return known >= 1.2*unknown
}

// Names returns the words of a sentence that may be personal names.
func (p *Pack) Names(sentence string) (names []string) {
	for _, span := range prose.Words(sentence) {
		word := strings.TrimSuffix(strings.TrimSuffix(span.In(sentence), "'s"), "’s")
		if !prose.Capitalised(word) || strings.ToUpper(word) == word || slices.Contains(names, word) {
			continue
		}
		w := p.ids[prose.Fold(word)]
		asName, given := p.shares[w][packfile.Name], p.givenNames[w]
		if !p.Personal(w) || p.Grammatical(w) {
			continue
		}
		unknown := !p.Real(w) && (word[0] <= 'Z' || !prose.Opens(sentence[:span.Start]))
		if given || unknown || asName > 0.5 || asName > 0.02 && !prose.Opens(sentence[:span.Start]) {
			names = append(names, word)
		}
	}
	return names
}
