package distractor

import (
	"slices"

	"github.com/ogive/ogive/authoring/english"
)

// recall is what the school's memory says about one key.
type recall struct {
	total  Tally
	direct map[string]*Tally
	// linked are the key's own links, the heaviest first.
	linked []string
	// byLemma pools the links of all the key's forms, under the other word's lemma.
	byLemma map[english.Word][2]float32
	lemmas  []english.Word
	// second is the chance of reaching a word in two links, and near that of
	// reaching it from a word that is used like the key. indirect is their sum.
	second, near, indirect map[string]float32
	// centre is the mean vector of the key's links.
	centre []float32
}

// heaviest is how many of a word's links are followed.
const heaviest = 30

func (s *search) remembered() recall {
	entries := s.model.Memory.Entries
	own := entries[s.key]
	r := recall{total: own.Total, direct: make(map[string]*Tally, len(own.Links))}
	if len(entries) == 0 {
		return r
	}
	r.byLemma, r.second, r.near, r.indirect = map[english.Word][2]float32{}, map[string]float32{}, map[string]float32{}, map[string]float32{}
	spread := func(into map[string]float32, from string, weight float32) {
		entry := entries[from]
		for i := range entry.Links[:min(len(entry.Links), heaviest)] {
			link := &entry.Links[i]
			share := weight * link.Tally.weight() / (entry.Total.weight() + 2)
			into[link.Word] += share
			r.indirect[link.Word] += share
		}
	}
	for i := range own.Links {
		link := &own.Links[i]
		r.direct[link.Word] = &link.Tally
		if link.Tally.weight() > 0 {
			r.linked = append(r.linked, link.Word)
		}
		if i < heaviest/2 {
			spread(r.second, link.Word, link.Tally.weight()/(own.Total.weight()+1))
		}
	}
	if s.word == 0 {
		return r
	}
	nearest := s.pack.Nearest(s.word)
	for _, w := range nearest[:min(len(nearest), heaviest/2)] {
		cosine := s.pack.Cosine(w, s.pack.Vector(s.word))
		spread(r.near, s.pack.Spelling(w), cosine*cosine*cosine/4)
	}
	for _, form := range append(s.pack.Forms(s.word, s.tag), s.word) {
		links := entries[s.pack.Spelling(form)].Links
		for i := range links {
			lemma := s.pack.Lemma(s.pack.Find(links[i].Word), s.tag)
			sums := r.byLemma[lemma]
			r.byLemma[lemma] = [2]float32{sums[0] + links[i].Tally.options(), sums[1] + links[i].Tally.errors()}
			if i < heaviest && form != s.word {
				r.lemmas = append(r.lemmas, lemma)
			}
		}
	}
	delete(r.byLemma, 0)
	slices.SortStableFunc(r.lemmas, func(a, b english.Word) int {
		return int(2 * (r.byLemma[b][0] + r.byLemma[b][1] - r.byLemma[a][0] - r.byLemma[a][1]))
	})
	r.centre = s.pack.Centre(func(yield func(english.Word, float32) bool) {
		for i := range own.Links[:min(len(own.Links), 2*heaviest)] {
			yield(s.pack.Find(own.Links[i].Word), own.Links[i].Tally.weight())
		}
	})
	return r
}

// met returns the key's tally with a word.
func (r *recall) met(word string) *Tally {
	if tally := r.direct[word]; tally != nil {
		return tally
	}
	return &never
}

var never Tally
