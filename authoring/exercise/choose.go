package exercise

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/ogive/ogive/authoring/english"
	"github.com/ogive/ogive/domain/prose"
)

// The classes of a text's gaps. The first four are also rules for choosing them.
const (
	prepositions = "prepositions"
	articles     = "articles"
	verbForms    = "verb_forms"
	vocabulary   = "vocabulary"
	grammarWords = "grammar_words"
	wordForms    = "word_forms"
)

// Rule says which words become gaps.
type Rule struct {
	By    string `json:"by,omitempty" enum:"mixed,prepositions,articles,verb_forms,vocabulary,list,nth" doc:"By default, mixed: vocabulary and some prepositions."`
	List  string `json:"list,omitempty" maxLength:"20000" doc:"For list: the words. In English, any form of one counts."`
	Every int    `json:"every,omitzero" minimum:"0" maximum:"100" doc:"For nth. By default, 7."`
	Count int    `json:"count,omitzero" minimum:"0" maximum:"100" doc:"The most gaps. By default, what suits the text."`
}

// word is a word of a text, in its sentence. Its places are in the whole text.
type word struct {
	prose.Span
	sentence prose.Span
	// number counts the sentences before its own.
	number int
}

// reader weighs the words of one text as gaps.
type reader struct {
	text    string
	words   []word
	pack    *english.Pack
	english bool
	format  Format
}

func newReader(text string, sentences []prose.Span, format Format) *reader {
	r := &reader{text: text, pack: english.Load(), format: format}
	r.english = r.pack.Recognises(text)
	for number, sentence := range sentences {
		for _, span := range prose.Words(sentence.In(text)) {
			r.words = append(r.words, word{prose.Span{Start: sentence.Start + span.Start, End: sentence.Start + span.End}, sentence, number})
		}
	}
	return r
}

func (r *reader) around(w word) (before, after string) {
	return r.text[w.sentence.Start:w.Start], r.text[w.End:w.sentence.End]
}

// choose returns the places of the gaps among the words, in order.
func (r *reader) choose(rule Rule, passage bool) (chosen []int) {
	if rule.By == "nth" {
		return r.everyNth(cmp.Or(rule.Every, 7), cmp.Or(rule.Count, MaxDrafts), passage)
	}
	type option struct {
		place int
		worth float64
		reading
	}
	listed := map[string]bool{}
	for _, entry := range prose.Folded(rule.List) {
		listed[entry] = true
	}
	var options []option
	alone, repeats := 0.0, map[string]int{}
	for place, w := range r.words {
		if place == 0 || w.number != r.words[place-1].number {
			clear(repeats)
			for _, other := range prose.Folded(w.sentence.In(r.text)) {
				repeats[other]++
			}
			// A passage's title and first sentence set the scene.
			if alone = standsAlone(w.sentence.In(r.text)); passage && w.number == 0 {
				alone = -4
			} else if passage {
				alone /= 4
			}
		}
		folded, found := prose.Fold(w.In(r.text)), r.read(w, rule.By)
		worth, fit := r.worth(w, found)
		switch rule.By {
		case "list":
			fit = listed[folded] || r.english && found.word != 0 && listed[r.pack.Spelling(r.pack.Lemma(found.word, found.tag))]
		case prepositions, articles, verbForms:
			fit = fit && found.class == rule.By
		case vocabulary:
			fit = fit && (found.class == vocabulary || found.class == wordForms)
		default:
			if found.class == prepositions {
				worth = worth*0.8 + 0.3
			}
			fit = fit && found.class != articles && (found.class != prepositions || r.format != WordForm)
		}
		if repeats[folded] > 1 && found.class != articles {
			worth -= 2.5 // The sentence gives the key away.
		}
		if fit && (alone > -4 || rule.By == "list" || len(r.words) < 60) {
			options = append(options, option{place, worth + alone, found})
		}
	}
	count := cmp.Or(rule.Count, min(max(len(r.words)/25, 5), 20))
	if rule.By == "list" {
		count = cmp.Or(rule.Count, MaxDrafts)
	}
	byWorth := func(a, b option) int { return cmp.Compare(b.worth, a.worth) }
	slices.SortStableFunc(options, byWorth)
	// Finding a word's rivals costs more, so only the best are put to that test.
	for i, o := range options[:min(len(options), 30+count)] {
		if o.class == vocabulary && o.word != 0 {
			options[i].worth += 1.5 * r.exclusion(o.reading)
		}
	}
	slices.SortStableFunc(options, byWorth)
	used := map[string]int{}
	for _, o := range options {
		key, allowed := prose.Fold(r.words[o.place].In(r.text)), 1
		switch {
		case rule.By == "list" && len(listed) == 1:
			allowed = count
		case rule.By == articles:
			allowed = max(2*count/3, 1)
		case rule.By == prepositions:
			allowed = max(count/4, 1)
		case o.word != 0:
			key = r.pack.Spelling(r.pack.Lemma(o.word, o.tag))
		}
		crowded := slices.ContainsFunc(chosen, func(other int) bool {
			const elbowRoom = 6
			return (rule.By != "list" || len(listed) == 1) && (passage && max(other-o.place, o.place-other) < elbowRoom || !passage && r.words[other].number == r.words[o.place].number)
		})
		if len(chosen) < count && used[key] < allowed && !crowded {
			chosen = append(chosen, o.place)
			used[key]++
		}
	}
	slices.Sort(chosen)
	return chosen
}

// everyNth passes over names and numbers, which no student could guess, and a passage's first sentence.
func (r *reader) everyNth(every, count int, passage bool) (chosen []int) {
	since := 0
	for place, w := range r.words {
		before, _ := r.around(w)
		if passage && w.number == 0 && r.words[len(r.words)-1].number > 1 {
			continue
		}
		named := r.english && prose.Capitalised(w.In(r.text)) && !prose.Opens(before)
		if since++; since >= every && len(chosen) < count && !named && !strings.ContainsFunc(w.In(r.text), unicode.IsDigit) {
			chosen, since = append(chosen, place), 0
		}
	}
	return chosen
}
