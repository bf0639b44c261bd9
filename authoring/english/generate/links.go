package main

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/english/packfile"
)

const (
	weakestLink      = 0.06
	linksPerRelation = 20
)

type link struct {
	relation packfile.Relation
	word     int
}

// linksOf finds a lemma's relatives. A link is as strong as the geometric mean
// of the shares that the two meanings have in their words' use.
func (wn wordNet) linksOf(lemma string, ids map[string]int, sounds map[string]string) map[link]float64 {
	links := map[link]float64{}
	for _, s := range wn.senses[lemma] {
		own := wn.share(lemma, s.synset)
		add := func(relation packfile.Relation, target *synset, only int, factor float64) {
			for i, word := range target.words {
				word = strings.ToLower(word)
				if id := ids[word]; id != 0 && word != lemma && (only == 0 || only == i+1) {
					links[link{relation, id}] += factor * math.Sqrt(own*wn.share(word, target))
					if target == s.synset && sounds[word] != "" && sounds[word] == sounds[lemma] {
						links[link{packfile.Homophone, id}] = 1
					}
				}
			}
		}
		add(packfile.Synonym, s.synset, 0, 1)
		for _, p := range s.pointers {
			target, mine := wn.synsets[p.target], p.from == 0 || strings.EqualFold(s.words[p.from-1], lemma)
			switch {
			case p.symbol == "!" && mine:
				add(packfile.Antonym, target, p.to, 1)
			case (p.symbol == "+" || p.symbol == `\`) && mine:
				add(packfile.Family, target, p.to, 1)
			case p.symbol == "&":
				add(packfile.Synonym, target, 0, 0.6)
			case p.symbol == "~":
				add(packfile.Kind, target, 0, 1)
			case p.symbol == "@" || p.symbol == "@i":
				add(packfile.Kind, target, 0, 1)
				for _, down := range target.pointers {
					if sibling := wn.synsets[down.target]; down.symbol[0] == '~' && sibling != s.synset {
						add(packfile.Sibling, sibling, 0, 1)
					}
				}
			}
		}
	}
	return links
}

func writeLinks(f *packfile.File, links map[link]float64) {
	// Of many siblings, the frequent ones are of most use.
	worth := func(l link) float64 { return links[l] / math.Sqrt(float64(l.word+2000)) }
	var kept [packfile.Relations]int
	before := len(f.LinkWords)
	for _, l := range slices.SortedFunc(maps.Keys(links), func(a, b link) int {
		return cmp.Or(cmp.Compare(a.relation, b.relation), cmp.Compare(worth(b), worth(a)), cmp.Compare(a.word, b.word))
	}) {
		if links[l] >= weakestLink && kept[l.relation] < linksPerRelation {
			kept[l.relation]++
			f.LinkWords, f.LinkRelations = append(f.LinkWords, uint16(l.word)), append(f.LinkRelations, byte(l.relation))
			f.LinkStrengths = append(f.LinkStrengths, 17*byte(math.Round(15*min(links[l], 1))))
		}
	}
	f.LinkCounts = append(f.LinkCounts, uint16(len(f.LinkWords)-before))
}
