package main

import (
	"cmp"
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/ogive/ogive/authoring/english/packfile"
)

const (
	// A real word that the n-gram model lacks is kept if it is this common in writing.
	rarestWritten = 90_000
	// Names and contractions are kept, as context, down to this log10 probability.
	rarestContext = -5.9
	// vectorScale leaves about six bits to each dimension of a unit vector.
	vectorScale = 80
)

var plainWord = regexp.MustCompile(`^[a-z]+(-[a-z]+)*$`)

func build(model trie, glove embeddings, wn wordNet, lexicon map[string][]string, sounds map[string]string) *packfile.File {
	spoken, written := map[string]float64{}, map[string]int{}
	for i, word := range model.words {
		spoken[word] = max(model.unigrams[i].prob, unseen)
	}
	for rank, word := range glove.Words {
		written[word] = rank + 1
	}
	m := morphology{wn, lexicon, func(word string) float64 { return cmp.Or(spoken[word], unseen) }}
	readings := m.readings()
	isReal := func(word string) bool { return readings[word] != nil || lexicon[word] != nil }

	words := slices.DeleteFunc(slices.Clone(model.words), func(w string) bool { return !isReal(w) && spoken[w] < rarestContext && w != "<s>" })
	for _, word := range glove.Words[:rarestWritten] {
		if spoken[word] == 0 && isReal(word) {
			words = append(words, word)
		}
	}
	slices.SortStableFunc(words, func(a, b string) int { return cmp.Compare(m.frequency(b), m.frequency(a)) })
	words = append([]string{""}, words[:min(len(words), math.MaxUint16-1)]...)
	ids := map[string]int{}
	for id, word := range words {
		ids[word] = id
	}

	f := &packfile.File{Words: strings.Join(words, "\n")}
	for _, word := range words {
		for _, share := range m.shares(word, readings[word]) {
			f.TagShares = append(f.TagShares, byte(math.Round(255*share)))
		}
		for part := range packfile.Parts {
			best, field := reading{}, byte(0)
			for _, r := range readings[word] {
				if r.tag.Part() == part && r.weight > best.weight {
					best = r
				}
			}
			if i := slices.IndexFunc(wn.senses[best.lemma], func(s sense) bool { return s.part == "nva"[part] && !s.capital }); i >= 0 {
				field = wn.senses[best.lemma][i].field
			}
			f.Lemmas, f.Fields = append(f.Lemmas, uint16(ids[best.lemma])), append(f.Fields, field)
		}
		f.Flags = append(f.Flags, flags(wn, word, readings[word], sounds[word]))
		f.WrittenRanks = append(f.WrittenRanks, uint32(cmp.Or(written[word], len(written))))
		writeLinks(f, wn.linksOf(word, ids, sounds))
	}
	writeVectors(f, glove, words, isReal)
	writeGrams(f, model, words, ids)
	return f
}

func flags(wn wordNet, word string, readings []reading, sound string) (flags byte) {
	var unfit, total float64
	for _, r := range readings {
		unfit += r.weight * wn.weigh(r.lemma, func(s sense) bool { return s.unfit }) / wn.weigh(r.lemma, func(sense) bool { return true })
		total += r.weight
	}
	if unfit > 0.3*total {
		flags |= packfile.Unfit
	}
	if start := cmp.Or(sound, strings.ToUpper(word)); start != "" && strings.Contains("AEIOU", start[:1]) {
		flags |= packfile.VowelSound
	}
	const people, places, dates = 18, 15, 28
	first := slices.IndexFunc(wn.senses[word], func(s sense) bool { return s.capital })
	if first >= 0 && (wn.senses[word][first].field == places || wn.senses[word][first].field == dates ||
		wn.weigh(word, func(s sense) bool { return s.capital && s.part == 'a' }) > 0 || wn.weigh(word, func(s sense) bool { return s.capital && s.field == people }) == 0) {
		flags |= packfile.Impersonal
	}
	return flags
}

// writeVectors centres the vectors, since what all words share says nothing of their meaning.
func writeVectors(f *packfile.File, glove embeddings, words []string, isReal func(string) bool) {
	const common = 15_000
	vectors, mean, counted := make([][]float64, len(words)), make([]float64, packfile.Dimensions), 0.0
	for id, word := range words {
		if (isReal(word) || id < common) && json.Unmarshal(glove.Vectors[word], &vectors[id]) == nil {
			vectors[id] = vectors[id][:packfile.Dimensions]
			if id < common {
				floats.Add(mean, vectors[id])
				counted++
			}
		}
	}
	f.Vectors = make([]byte, len(words)*packfile.Dimensions)
	for id, vector := range vectors {
		if vector != nil {
			floats.AddScaled(vector, -1/counted, mean)
			floats.Scale(vectorScale/floats.Norm(vector, 2), vector)
			for d, value := range vector {
				f.Vectors[id*packfile.Dimensions+d] = byte(int8(math.Round(value)))
			}
		}
	}
}
