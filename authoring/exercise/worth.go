package exercise

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ogive/ogive/authoring/english"
	"github.com/ogive/ogive/authoring/english/packfile"
	"github.com/ogive/ogive/domain/prose"
)

// reading is what the pack makes of a word.
type reading struct {
	word  english.Word
	slot  english.Slot
	tag   english.Tag
	class string
	// sure is false if the word might be of another class.
	sure bool
}

func (r *reader) read(w word, by string) reading {
	if !r.english {
		return reading{class: vocabulary}
	}
	p := r.pack
	found := reading{word: p.Find(prose.Fold(w.In(r.text))), slot: p.Slot(r.around(w)), class: vocabulary}
	shares := p.Tag(found.slot, w.In(r.text))
	found.tag = shares.Main()
	found.sure = shares[found.tag] > 0.7 || found.tag.Part() == packfile.VerbPart && shares[packfile.Past]+shares[packfile.Participle] > 0.7
	spelling, next := p.Spelling(found.word), p.Shares(found.slot.Right[0])
	switch {
	case p.Is(found.word, "article"):
		found.class = articles
	case spelling == "to" && next[packfile.Base] > 0.08, (spelling == "like" || spelling == "as" || p.Is(found.word, "conjunction")) && found.tag == packfile.Function:
		found.class = grammarWords
	case p.Is(found.word, "preposition") && found.tag == packfile.Function:
		found.class = prepositions
	case p.Grammatical(found.word) && found.tag >= packfile.Adjective:
		found.class = grammarWords
	case by == verbForms && found.tag.Part() == packfile.VerbPart:
		found.class = verbForms
	case r.format == WordForm:
		found.class = wordForms
	}
	return found
}

// lead is how much better, in log10, the key fits than its third-best rival: room for three distractors.
func (r *reader) lead(found reading, rivals []english.Word) float64 {
	fit := func(w english.Word) float64 { left, right := r.pack.Fit(found.slot, w); return float64(left + right) }
	var fits []float64
	for _, rival := range rivals {
		if rival != found.word {
			fits = append(fits, fit(rival))
		}
	}
	if len(fits) == 0 {
		return -9
	}
	slices.Sort(fits)
	return min(fit(found.word)-(fits[len(fits)-1]+fits[max(len(fits)-3, 0)])/2, 3)
}

// exclusion is how far the context rules out the words most like a key, from 0 to 2.5.
func (r *reader) exclusion(found reading) float64 {
	const rivals = 10
	affinity := func(w english.Word) float64 {
		left, right := r.pack.Fit(found.slot, w)
		return float64(left + right - r.pack.Frequency(w))
	}
	sum, counted := 0.0, 0
	for _, w := range r.pack.Nearest(found.word) {
		if counted < rivals && r.pack.Shares(w)[found.tag] > 0.15 {
			sum, counted = sum+min(max(affinity(found.word)-affinity(w), 0), 2.5), counted+1
		}
	}
	return sum / rivals
}

// worth says how good a gap a word makes, and whether it may be one at all.
func (r *reader) worth(w word, found reading) (float64, bool) {
	written, p := w.In(r.text), r.pack
	if !r.english {
		length := utf8.RuneCountInString(written)
		return float64(min(length, 9)) / 4, length > 3 && !strings.ContainsFunc(written, unicode.IsDigit)
	}
	switch found.class {
	case prepositions, articles:
		return r.lead(found, p.Sets(found.word)[0].Words) + r.lead(found, p.FindAll("in on at for with by")), true
	case verbForms:
		return r.lead(found, p.Forms(found.word, found.tag)), found.sure && !p.Grammatical(found.word) && len(p.Forms(found.word, found.tag)) > 1
	case grammarWords:
		return 0, false
	}
	if !p.Real(found.word) || found.tag > packfile.Adverb || len(written) < 3 || p.Unfit(found.word) || prose.Capitalised(written) && !found.slot.Opens || len(p.Sets(found.word)) > 0 && !p.Is(found.word, "confused") {
		return 0, false
	}
	// The context constrains a word as far as it makes it likelier, and as its other words are on the same subject.
	left, right := p.Pull(found.slot, found.word)
	before, after := r.around(w)
	subject := p.Cosine(found.word, p.Subject(prose.Folded(before+" "+after)))
	offLevel := max(p.Frequency(found.word)+3.8, -5.3-p.Frequency(found.word), 0)
	worth := float64(0.7*min(left+right, 3.5) + 2*subject - 1.5*offLevel)
	if found.tag == packfile.Adverb || found.tag.Part() == packfile.AdjectivePart || !found.sure {
		worth -= 0.7 // Many others would do in their place.
	}
	if r.format == WordForm {
		stem := p.Stem(found.word, found.tag)
		if stem != p.Lemma(found.word, found.tag) {
			worth += 3 // A derived word asks more than an ending does.
		}
		return worth, stem != found.word
	}
	return worth, true
}

var leaning = strings.Fields("this these that those they he she it his her their its him them such but and so or then however therefore thus also yet instead moreover besides here there's other another both")

// standsAlone is 0 for a whole sentence of handy length that leans on no other, and falls from there.
func standsAlone(sentence string) (score float64) {
	words := prose.Folded(sentence)
	score = -0.5*float64(max(7-len(words), 0)) - 0.12*float64(max(len(words)-22, 0))
	if len(words) == 0 || slices.Contains(leaning, words[0]) {
		score -= 1.5
	}
	if first, _ := utf8.DecodeRuneInString(sentence); unicode.IsLower(first) {
		score -= 2
	}
	if last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(sentence, `"”’»)`)); !strings.ContainsRune(".!?؟।", last) {
		score -= 4
	}
	if strings.Count(sentence, `"`)%2 == 1 || strings.Count(sentence, "“") != strings.Count(sentence, "”") || strings.Count(sentence, "(") != strings.Count(sentence, ")") {
		score -= 2
	}
	return score
}
