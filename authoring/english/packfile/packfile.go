// Package packfile is the layout of the English pack, which its generator
// writes and the package english reads.
package packfile

import (
	"bytes"
	"encoding/gob"

	"github.com/klauspost/compress/zstd"
)

// Dimensions is the length of a word's vector.
const Dimensions = 100

// LogStep is the unit of a stored probability or back-off, in log10.
const LogStep = 1.0 / 12

// Tag is a word class in one inflection.
type Tag uint8

// The tags.
const (
	Noun Tag = iota
	Plural
	Base
	Third
	Past
	Participle
	Gerund
	Adjective
	Comparative
	Superlative
	Adverb
	Number
	// Function is a preposition, pronoun, conjunction, determiner or auxiliary.
	Function
	Name
	Tags
)

// Part is a part of speech that inflects.
type Part uint8

// The parts.
const (
	NounPart Part = iota
	VerbPart
	AdjectivePart
	Parts
)

// Part returns the part that a tag inflects, or Parts.
func (t Tag) Part() Part {
	switch {
	case t <= Plural:
		return NounPart
	case t <= Gerund:
		return VerbPart
	case t <= Superlative:
		return AdjectivePart
	}
	return Parts
}

// The flags of a word.
const (
	// Unfit is mostly used in an obscene, insulting or sexual sense.
	Unfit = 1 << iota
	// VowelSound takes "an".
	VowelSound
	// Impersonal is, with a capital, a place, a people, a language or a date.
	Impersonal
)

// Relation is how two lemmas are linked in WordNet.
type Relation uint8

// The relations.
const (
	Synonym Relation = iota
	Antonym
	// Sibling shares a broader word.
	Sibling
	// Kind is broader or narrower.
	Kind
	// Family is derived from the same root.
	Family
	// Homophone means and sounds the same, so is another spelling.
	Homophone
	Relations
)

// Level is one order of the n-gram model. An entry extends its parent by the
// word before it. Words are sorted within a parent, and stored as differences.
type Level struct {
	// Counts has, for each parent, its number of entries.
	Counts, Words []uint16
	// Costs and Backoffs are negated logarithms, in LogSteps. Backoffs are signed.
	Costs, Backoffs []byte
}

// File has a row for each word, most frequent first. Word 0 stands for all unknown ones.
type File struct {
	// Words are in lower case, one to a line.
	Words string
	// TagShares has Tags shares of 255 for each word, and Lemmas has Parts ids.
	TagShares []byte
	Lemmas    []uint16
	Flags     []byte
	// Fields has, for each part, the WordNet lexicographer file of a lemma's first sense.
	Fields []byte
	// WrittenRanks is the place by frequency in news and Wikipedia.
	WrittenRanks []uint32
	// Vectors has Dimensions signed bytes for each word.
	Vectors []byte

	LinkCounts, LinkWords        []uint16
	LinkRelations, LinkStrengths []byte

	Unigrams, Bigrams, Trigrams Level
}

// Encode returns the bytes of the pack.
func (f *File) Encode() ([]byte, error) {
	var plain bytes.Buffer
	if err := gob.NewEncoder(&plain).Encode(f); err != nil {
		return nil, err
	}
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression))
	if err != nil {
		return nil, err
	}
	return encoder.EncodeAll(plain.Bytes(), nil), encoder.Close()
}

// Decode is the inverse of Encode.
func Decode(data []byte) (*File, error) {
	decoder, err := zstd.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	f := &File{}
	return f, gob.NewDecoder(decoder).Decode(f)
}
