package english

import (
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/english/packfile"
)

// Tag is a word class in one inflection.
type Tag = packfile.Tag

// Shares gives each tag its part of a word's use.
type Shares [packfile.Tags]float32

// Main returns the likeliest tag.
func (s Shares) Main() Tag { return Tag(slices.Index(s[:], slices.Max(s[:]))) }

// Shares returns how a word is used, out of context.
func (p *Pack) Shares(w Word) *Shares { return &p.shares[w] }

func (p *Pack) loadForms() {
	const probes = 60
	p.forms = make([][packfile.Adverb]Word, len(p.spellings))
	for id := range p.shares {
		w := Word(id)
		for tag, share := range p.shares[w] {
			if share > 0.88 && len(p.probes[tag]) < probes && !p.Unfit(w) {
				p.probes[tag] = append(p.probes[tag], w)
			}
			if Tag(tag) < packfile.Adverb && share > 0 && p.forms[p.Lemma(w, Tag(tag))][tag] == 0 {
				p.forms[p.Lemma(w, Tag(tag))][tag] = w
			}
		}
	}
}

// Lemma returns the dictionary form of a word that has a tag, or else the word.
func (p *Pack) Lemma(w Word, tag Tag) Word {
	if part := tag.Part(); part < packfile.Parts {
		if lemma := p.file.Lemmas[int(w)*int(packfile.Parts)+int(part)]; lemma != 0 {
			return Word(lemma)
		}
	}
	return w
}

// Root returns the lemma of a word in its usual class.
func (p *Pack) Root(w Word) Word { return p.Lemma(w, p.shares[w].Main()) }

// Inflect returns a form of a lemma, or 0 if it has none.
func (p *Pack) Inflect(lemma Word, tag Tag) Word {
	switch {
	case tag < packfile.Adverb:
		return p.forms[lemma][tag]
	case p.shares[lemma][tag] > 0:
		return lemma
	}
	return 0
}

// Forms returns the other inflections of a word that has a tag.
func (p *Pack) Forms(w Word, tag Tag) (forms []Word) {
	for other := range packfile.Adverb {
		form := p.forms[p.Lemma(w, tag)][other]
		if other.Part() == tag.Part() && other != tag && form != 0 && form != w && !slices.Contains(forms, form) && !p.Variants(w, form) {
			forms = append(forms, form)
		}
	}
	return forms
}

// Stem returns the word from which a student is to form w: the simplest of its
// family, or else its lemma.
func (p *Pack) Stem(w Word, tag Tag) Word {
	lemma := p.Lemma(w, tag)
	stem, spelling := lemma, p.spellings[lemma]
	for other, strengths := range p.Relatives(lemma) {
		root := p.spellings[other]
		shorter := len(root) < len(p.spellings[stem]) || len(root) == len(p.spellings[stem]) && stem != lemma && other < stem
		if strengths[packfile.Family] > 0.2 && shorter && len(root) > 2 && strings.HasPrefix(spelling, root[:max(len(root)-2, 3)]) && p.Frequency(other) > p.Frequency(lemma)-1 {
			stem = other
		}
	}
	return stem
}

var britishSpellings = strings.NewReplacer("our", "or", "ise", "ize", "isi", "izi", "isa", "iza", "yse", "yze", "ysi", "yzi", "tre", "ter", "bre", "ber", "ence", "ense",
	"ogue", "og", "mme", "m", "ll", "l", "ae", "e", "oe", "e", "dge", "dg", "-", "")

// Variants reports whether two words are spellings of one: colour and color, or learnt and learned.
func (p *Pack) Variants(a, b Word) bool {
	if a == 0 || b == 0 || a == b {
		return a == b && a != 0
	}
	if p.spellingOf[a] != 0 || p.Grammatical(a) {
		return p.spellingOf[a] != 0 && p.spellingOf[a] == p.spellingOf[b]
	}
	for tag := range packfile.Tags {
		if p.shares[a][tag] == 0 || p.shares[b][tag] == 0 {
			continue
		}
		first, second := p.Lemma(a, tag), p.Lemma(b, tag)
		if first == second || p.spellingOf[first] != 0 && p.spellingOf[first] == p.spellingOf[second] {
			return true
		}
		for i := p.firstLink[first]; i < p.firstLink[first+1]; i++ {
			relation := packfile.Relation(p.file.LinkRelations[i])
			if Word(p.file.LinkWords[i]) == second && (relation == packfile.Homophone ||
				relation == packfile.Synonym && britishSpellings.Replace(p.spellings[first]) == britishSpellings.Replace(p.spellings[second])) {
				return true
			}
		}
	}
	return false
}

// Typical returns frequent words that nearly always have one tag.
func (p *Pack) Typical(tag Tag) []Word { return p.probes[tag] }

// Personal reports whether a name is not that of a place, a people or a date.
func (p *Pack) Personal(w Word) bool {
	return p.givenNames[w] || p.file.Flags[w]&packfile.Impersonal == 0
}
