package english

import (
	"cmp"
	"iter"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"
	"gonum.org/v1/gonum/blas/gonum"

	"github.com/ogive/ogive/authoring/english/packfile"
)

// Dimensions is the length of a word's vector.
const Dimensions = packfile.Dimensions

var blas gonum.Implementation

func (p *Pack) loadVectors() {
	p.nearest, _ = lru.New[Word, []Word](8192) // It fails only for a size below 1.
	p.vectors = make([]float32, len(p.file.Vectors))
	for i, value := range p.file.Vectors {
		p.vectors[i] = float32(int8(value))
	}
	for vector := range slices.Chunk(p.vectors, Dimensions) {
		normalise(vector)
	}
	p.file.Vectors = nil
}

func normalise(vector []float32) {
	if length := blas.Snrm2(len(vector), vector, 1); length > 0 {
		blas.Sscal(len(vector), 1/length, vector, 1)
	}
}

// Vector returns a word's unit vector, or zeros. It must not be changed.
func (p *Pack) Vector(w Word) []float32 { return p.vectors[int(w)*Dimensions:][:Dimensions] }

// Cosine compares a word with a unit vector.
func (p *Pack) Cosine(w Word, vector []float32) float32 {
	return blas.Sdot(Dimensions, p.Vector(w), 1, vector, 1)
}

// Centre returns the direction of a weighted sum of words.
func (p *Pack) Centre(words iter.Seq2[Word, float32]) []float32 {
	sum := make([]float32, Dimensions)
	for w, weight := range words {
		blas.Saxpy(Dimensions, weight, p.Vector(w), 1, sum, 1)
	}
	normalise(sum)
	return sum
}

// Nearest returns some hundreds of real words that are used most like w,
// closest first. Words much rarer than w are left out.
func (p *Pack) Nearest(w Word) []Word {
	const kept, schoolWords, loosest = 400, 12_000, 0.12
	if found, ok := p.nearest.Get(w); ok {
		return found
	}
	type neighbour struct {
		word   Word
		cosine float32
	}
	var near []neighbour
	for id := range min(schoolWords+2*int(w), len(p.spellings)) {
		if cosine := p.Cosine(Word(id), p.Vector(w)); cosine > loosest && Word(id) != w && p.Real(Word(id)) {
			near = append(near, neighbour{Word(id), cosine})
		}
	}
	slices.SortFunc(near, func(a, b neighbour) int { return cmp.Compare(b.cosine, a.cosine) })
	words := make([]Word, min(len(near), kept))
	for i := range words {
		words[i] = near[i].word
	}
	p.nearest.Add(w, words)
	return words
}

// Relatives gives the strength, from 0 to 1, of each of WordNet's relations between a lemma and others.
func (p *Pack) Relatives(lemma Word) map[Word][packfile.Relations]float32 {
	relatives := make(map[Word][packfile.Relations]float32, p.file.LinkCounts[lemma])
	for i := p.firstLink[lemma]; i < p.firstLink[lemma+1]; i++ {
		other := Word(p.file.LinkWords[i])
		strengths := relatives[other]
		strengths[p.file.LinkRelations[i]] = float32(p.file.LinkStrengths[i]) / 255
		relatives[other] = strengths
	}
	return relatives
}

// Field is WordNet's broad subject of a noun or verb, such as food or motion, or 0.
func (p *Pack) Field(w Word, tag Tag) byte {
	if tag.Part() == packfile.Parts {
		return 0
	}
	return p.file.Fields[int(w)*int(packfile.Parts)+int(tag.Part())]
}

// Subject returns the direction of some folded words, in which the commonest count for nothing.
func (p *Pack) Subject(words []string) []float32 {
	return p.Centre(func(yield func(Word, float32) bool) {
		for _, word := range words {
			w := p.ids[word]
			yield(w, min(max(-p.Frequency(w)-2.8, 0), 1.5))
		}
	})
}
