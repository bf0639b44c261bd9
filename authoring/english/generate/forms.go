package main

import (
	"maps"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/english/packfile"
)

// reading is one way to understand a word.
type reading struct {
	tag    packfile.Tag
	lemma  string
	weight float64
}

// formShares is roughly how a lemma's use divides among its forms.
var formShares = [packfile.Tags]float64{
	packfile.Noun: 0.72, packfile.Plural: 0.28,
	packfile.Base: 0.36, packfile.Third: 0.08, packfile.Past: 0.22, packfile.Participle: 0.2, packfile.Gerund: 0.14,
	packfile.Adjective: 0.94, packfile.Comparative: 0.04, packfile.Superlative: 0.02, packfile.Adverb: 1, packfile.Name: 1,
}

var pennTags = map[string]packfile.Tag{
	"NN": packfile.Noun, "NNS": packfile.Plural, "VB": packfile.Base, "VBP": packfile.Base, "VBZ": packfile.Third, "VBD": packfile.Past,
	"VBN": packfile.Participle, "VBG": packfile.Gerund, "JJ": packfile.Adjective, "JJR": packfile.Comparative, "JJS": packfile.Superlative,
	"RB": packfile.Adverb, "RBR": packfile.Comparative, "RBS": packfile.Superlative, "CD": packfile.Number, "NNP": packfile.Name,
	"IN": packfile.Function, "DT": packfile.Function, "CC": packfile.Function, "MD": packfile.Function, "PRP": packfile.Function, "PRP$": packfile.Function,
	"TO": packfile.Function, "WP": packfile.Function, "WP$": packfile.Function, "WDT": packfile.Function, "WRB": packfile.Function, "EX": packfile.Function,
}

func endsInAny(word string, endings ...string) bool {
	return slices.ContainsFunc(endings, func(e string) bool { return strings.HasSuffix(word, e) })
}

// attach spells a regular ending.
func attach(lemma, ending string) string {
	stem := lemma[:len(lemma)-1]
	switch {
	case ending == "ing" && endsInAny(lemma, "ie"):
		return stem[:len(stem)-1] + "ying"
	case ending == "ing" && endsInAny(lemma, "ee", "oe", "ye"):
	case ending != "s" && endsInAny(lemma, "e"):
		return stem + ending
	case ending != "ing" && endsInAny(lemma, "y") && !endsInAny(stem, "a", "e", "o", "u"):
		return stem + "i" + strings.Replace("e"+ending, "ee", "e", 1)
	case ending == "s" && endsInAny(lemma, "s", "x", "z", "ch", "sh"):
		return lemma + "es"
	}
	return lemma + ending
}

// morphology finds the readings of words.
type morphology struct {
	wordNet
	lexicon map[string][]string
	// frequency is in log10, and unseen for a word that the n-gram model lacks.
	frequency func(string) float64
}

func (m morphology) listed(word string, tag packfile.Tag) bool {
	return slices.ContainsFunc(m.lexicon[word], func(penn string) bool { t, ok := pennTags[penn]; return ok && t == tag })
}

// irregularTags says which forms an entry of WordNet's exception lists is.
func (m morphology) irregularTags(part byte, lemma, form string) []packfile.Tag {
	siblings := m.irregular["v"+lemma]
	// "Sung" is only a participle because there is "sang"; "hung" is the past too.
	isParticiple := func(form string) bool {
		return endsInAny(form, "en", "wn", "rn", "gone", "done", "rne", "ain") || endsInAny(form, "ung", "unk", "um", "un") && slices.Contains(siblings, strings.Replace(form, "u", "a", 1))
	}
	hasParticiple := slices.ContainsFunc(siblings, func(other string) bool { return isParticiple(other) && m.frequency(other) > m.frequency(form)-1.1 })
	switch {
	case form == lemma:
		return nil
	case part == 'n':
		return []packfile.Tag{packfile.Plural}
	case part == 'a' && endsInAny(form, "st"):
		return []packfile.Tag{packfile.Superlative}
	case part == 'a':
		return []packfile.Tag{packfile.Comparative}
	case endsInAny(form, "ing"):
		return []packfile.Tag{packfile.Gerund}
	case endsInAny(form, "s"):
		return []packfile.Tag{packfile.Third}
	case endsInAny(form, "ed"):
	case isParticiple(form):
		return []packfile.Tag{packfile.Participle}
	case hasParticiple, endsInAny(form, "came", "ran"):
		return []packfile.Tag{packfile.Past}
	}
	return []packfile.Tag{packfile.Past, packfile.Participle}
}

type inflection struct {
	tag    packfile.Tag
	ending string
}

var paradigms = map[byte][]inflection{
	'n': {{packfile.Noun, ""}, {packfile.Plural, "s"}},
	'v': {{packfile.Base, ""}, {packfile.Third, "s"}, {packfile.Past, "ed"}, {packfile.Participle, "ed"}, {packfile.Gerund, "ing"}},
	'a': {{packfile.Adjective, ""}, {packfile.Comparative, "er"}, {packfile.Superlative, "est"}},
	'r': {{packfile.Adverb, ""}},
}

// forms lists how a lemma may be spelt in one inflection.
func (m morphology) forms(part byte, lemma string, in inflection) (forms []string) {
	if in.ending == "" {
		return []string{lemma}
	}
	for _, form := range m.irregular[string(part)+lemma] {
		if slices.Contains(m.irregularTags(part, lemma, form), in.tag) {
			forms = append(forms, form)
		}
	}
	regular := attach(lemma, in.ending)
	switch {
	case in.tag == packfile.Third && endsInAny(lemma, "go", "do", "cho"):
		regular = lemma + "es"
	case in.tag == packfile.Plural && endsInAny(lemma, "man") && m.frequency(regular) < m.frequency(lemma[:len(lemma)-2]+"en"):
		regular = lemma[:len(lemma)-2] + "en"
	case in.ending == "ed" && endsInAny(lemma, "t", "d", "come", "run") && m.listed(lemma, in.tag) && m.frequency(regular) < m.frequency(lemma)-1.8 && forms == nil:
		regular = lemma // As in put, put, put, and come, came, come.
	}
	// A form that is far rarer than the irregular one or the lemma is a slip, as in "informations".
	// One that the lexicon has only in other classes is a coincidence, as in "seed".
	displaced := slices.ContainsFunc(forms, func(form string) bool {
		return m.frequency(form) > m.frequency(regular)+0.7 || in.tag == packfile.Participle && endsInAny(form, "wn")
	})
	rare := m.frequency(lemma) > m.frequency(regular)+2.7
	coincidence := m.senses[regular] != nil && (m.lexicon[regular] != nil && forms != nil || part == 'a' || len(lemma) < 3 || m.lexicon[regular] != nil && in.ending == "s")
	// A verb whose consonant doubles does not also keep it single: "hoping" is not from "hop".
	doubles := part != 'n' && slices.Contains(forms, lemma+lemma[len(lemma)-1:]+in.ending) && !endsInAny(lemma, "l", "us")
	if !doubles && !displaced && (m.listed(regular, in.tag) || !rare && !coincidence) {
		forms = append(forms, regular)
	}
	return forms
}

// readings maps every form of every one-word lemma to what it may be.
func (m morphology) readings() map[string][]reading {
	readings := map[string][]reading{}
	for _, lemma := range slices.Sorted(maps.Keys(m.senses)) {
		if !plainWord.MatchString(lemma) {
			continue
		}
		if weight := m.weigh(lemma, func(s sense) bool { return s.capital }); weight > 0 {
			readings[lemma] = append(readings[lemma], reading{packfile.Name, lemma, weight})
		}
		for _, part := range []byte("nvar") {
			weight := m.weigh(lemma, func(s sense) bool { return s.part == part && !s.capital })
			for _, in := range paradigms[part] {
				for _, form := range m.forms(part, lemma, in) {
					if weight > 0 {
						readings[form] = append(readings[form], reading{in.tag, lemma, weight * formShares[in.tag]})
					}
				}
			}
		}
	}
	return readings
}

// shares blends WordNet's counts with the lexicon's usual tag.
func (m morphology) shares(word string, readings []reading) (shares [packfile.Tags]float64) {
	var total float64
	for _, r := range readings {
		total += r.weight
	}
	for _, r := range readings {
		shares[r.tag] += r.weight / total
	}
	if penn := m.lexicon[word]; penn != nil {
		if tag, ok := pennTags[penn[0]]; ok && (shares[tag] > 0 || total == 0 || tag >= packfile.Number || tag == packfile.Plural) {
			trust := 0.35
			if total == 0 || tag >= packfile.Number || shares[tag] == 0 {
				trust = 0.9
			}
			if tag == packfile.Function && shares[packfile.Base]*total > 30 {
				trust = 0.6 // As in "like".
			}
			for t := range shares {
				shares[t] *= 1 - trust
			}
			shares[tag] += trust
		}
	}
	return shares
}
