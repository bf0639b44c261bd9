package distractor

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ogive/ogive/authoring/english"
	"github.com/ogive/ogive/authoring/english/packfile"
	"github.com/ogive/ogive/domain/prose"
	"github.com/ogive/ogive/domain/text"
)

type candidate struct {
	// text is folded, and given is as the caller wrote it.
	text, given string
	// word is the pack's entry for the text or, in a phrase, for the word that differs from the key's.
	word     english.Word
	barred   bool
	features [featureCount]float32
	score    float32
}

// search is the work on one gap.
type search struct {
	Request
	model   *Model
	pack    *english.Pack
	english bool

	key, previous, next string
	word, lemma         english.Word
	slot                english.Slot
	shares              english.Shares
	tag                 english.Tag
	relatives           map[english.Word][packfile.Relations]float32
	// inSets scores the words that grammar books contrast with the key.
	inSets  map[english.Word]float32
	recall  recall
	alike   map[string]float32
	guesses map[string]float32

	candidates []*candidate
	seen       map[string]bool
}

func (m *Model) search(r Request) *search {
	s := &search{Request: r, model: m, pack: english.Load(), key: cmp.Or(fold(r.Key), prose.Fold(text.Tidy(r.Key))), seen: map[string]bool{"": true}}
	s.previous, s.next = neighbours(r.Gap)
	if r.Around != nil {
		s.english = !r.Around.Foreign
	} else {
		s.english = s.pack.Recognises(r.Sentence())
	}
	if s.english {
		s.readKey()
	}
	s.recall = s.remembered()
	if m.Recurrent != nil && (r.Recurrent || m.UsesRecurrent) {
		s.guesses = m.Recurrent.guess(r.Gap)
	}
	if !s.english {
		s.alike = m.Usage.alike(s.previous, s.key, s.next)
		if r.Around != nil {
			for word, score := range r.Around.alike(s.previous, s.key, s.next) {
				s.alike[word] = max(s.alike[word], score)
			}
		}
	}
	for _, given := range r.Only {
		c := &candidate{text: prose.Fold(text.Tidy(given)), given: given}
		c.word = s.find(c.text)
		c.barred = s.barred(c)
		s.candidates = append(s.candidates, c)
	}
	if r.Only == nil {
		s.gather()
	}
	s.describe()
	return s
}

func (s *search) find(folded string) english.Word {
	if !s.english {
		return 0
	}
	return s.pack.Find(folded)
}

func (s *search) readKey() {
	s.word, s.slot = s.pack.Find(s.key), s.pack.Slot(s.Before, s.After)
	s.shares = s.pack.Tag(s.slot, prose.CaseLike(s.key, text.Tidy(s.Key)))
	s.tag = s.shares.Main()
	s.lemma = s.pack.Lemma(s.word, s.tag)
	s.inSets = map[english.Word]float32{}
	grammatical := s.shares[packfile.Function] > 0.15 || s.tag >= packfile.Adjective && s.tag != packfile.Name
	if !grammatical || !s.pack.Grammatical(s.word) {
		s.relatives = s.pack.Relatives(s.lemma)
	}
	add := func(from english.Word, confused bool) {
		for n, set := range s.pack.Sets(from) {
			if (set.Kind == "confused") != confused || !confused && !grammatical {
				continue
			}
			for place, w := range set.Words {
				if confused {
					w = s.pack.Inflect(w, s.tag)
				}
				// A word's first set is its closest, and a set's first words are its most used.
				s.inSets[w] = max(s.inSets[w], 1-0.06*float32(place)-0.05*float32(n)) + 0.1*s.inSets[w]
			}
		}
	}
	add(s.word, false)
	add(s.lemma, true)
	delete(s.inSets, 0)
}

var squeezed = strings.NewReplacer("-", "", " ", "")

// barred says what is never offered, whatever speaks for it.
func (s *search) barred(c *candidate) bool {
	isTaken := func(taken string) bool { return fold(taken) == c.text || s.pack.Variants(s.find(fold(taken)), c.word) }
	if c.text == s.key || slices.ContainsFunc(s.Taken, isTaken) {
		return true
	}
	if !s.english {
		return scriptOf(c.text) != scriptOf(s.key) || s.pack.UnfitText(c.text)
	}
	// A capital A inside a sentence is a letter, as in "plan A".
	rest, capital := strings.CutSuffix(strings.TrimSpace(s.Before), "A")
	article := s.previous == "an" && !strings.HasSuffix(rest, ")") && !strings.HasSuffix(rest, "/an") || s.previous == "a" && (!capital || prose.Opens(rest))
	return s.pack.UnfitText(c.text) || s.pack.Variants(s.word, c.word) || article && s.pack.TakesAn(c.text) != (s.previous == "an") ||
		strings.ContainsAny(c.text+s.key, "- ") && squeezed.Replace(c.text) == squeezed.Replace(s.key)
}

// real reports whether each word of a text is in the dictionary or, outside English, in the school's texts or items.
func (s *search) real(c *candidate) bool {
	if !s.english {
		entry := s.model.Memory.Entries[c.text]
		return entry.Total.options() > 0 || !slices.ContainsFunc(strings.Fields(c.text), func(word string) bool {
			if !prose.Capitalised(s.Key) || prose.Opens(s.Before) {
				return s.model.Usage.Lower[word] == 0 && (s.Around == nil || s.Around.Lower[word] == 0)
			}
			return s.model.Usage.Previous[word] == nil && (s.Around == nil || s.Around.Previous[word] == nil)
		})
	}
	return s.pack.Real(c.word) || number.MatchString(c.text) && number.MatchString(s.key) ||
		strings.ContainsAny(c.text, " -") && !slices.ContainsFunc(s.pack.FindAll(strings.ReplaceAll(c.text, "-", " ")), func(w english.Word) bool { return !s.pack.Real(w) })
}

// matches reports whether a candidate has the key's class, inflection and capital.
func (s *search) matches(c *candidate) bool {
	if !s.english || s.inSets[c.word] > 0 && !s.Forms {
		return true
	}
	tally, shares := s.recall.met(c.text), s.pack.Shares(c.word)
	if c.word == 0 || strings.Contains(s.key, " ") || number.MatchString(s.key) {
		return tally.weight() > 0
	}
	switch {
	case s.tag == packfile.Name:
		return shares[packfile.Name] > 0.5 && (s.pack.Personal(c.word) == s.pack.Personal(s.word) || tally.weight() > 0)
	case shares[packfile.Name] > 0.6:
		return false
	case s.Forms:
		return s.pack.Lemma(c.word, s.tag) == s.lemma
	case tally.weight() > 0:
		// The school has paired them. Where their forms differ, that is the error or the point of the item.
		return true
	case s.tag == packfile.Function:
		return shares[s.tag] > 0.2 && (len(s.inSets) == 0 || slices.ContainsFunc(s.pack.Sets(s.word), func(set *english.Set) bool { return s.pack.Is(c.word, set.Kind) }))
	}
	return shares[s.tag] >= 0.08 && shares[packfile.Function] < 0.5 && len(c.text) > 1
}

func (s *search) offer(folded string) bool {
	if s.seen[folded] {
		return false
	}
	s.seen[folded] = true
	c := candidate{text: folded, word: s.find(folded)}
	if !s.real(&c) || !s.matches(&c) || s.barred(&c) {
		return false
	}
	kept := c
	s.candidates = append(s.candidates, &kept)
	return true
}

// offerSome takes the first n words that pass.
func (s *search) offerSome(n int, words []string) {
	for _, word := range words {
		if s.offer(word) {
			if n--; n == 0 {
				return
			}
		}
	}
}

func (s *search) spell(words []english.Word, change func(english.Word) english.Word) []string {
	spelt := make([]string, len(words))
	for i, w := range words {
		spelt[i] = s.pack.Spelling(change(w))
	}
	return spelt
}

func (s *search) gather() {
	same := func(w english.Word) english.Word { return w }
	inflected := func(w english.Word) english.Word { return s.pack.Inflect(s.pack.Lemma(w, s.tag), s.tag) }
	s.offerSome(70, s.recall.linked)
	s.offerSome(15, best(s.guesses, 40))
	s.offerSome(30, best(s.recall.indirect, 90))
	switch {
	case number.MatchString(s.key):
		s.offerNumbers()
	case !s.english:
		s.offerSome(40, best(s.alike, 80))
		s.offerSome(30, best(s.model.Usage.kin(s.key), 60))
		if s.Around != nil {
			s.offerSome(30, best(s.Around.kin(s.key), 60))
		}
	case strings.Contains(s.key, " "):
		s.offerPhrases()
	case s.Forms:
		s.offerSome(10, s.spell(s.pack.Forms(s.word, s.tag), same))
	default:
		s.offerSome(30, s.spell(slices.Sorted(maps.Keys(s.inSets)), same))
		s.offerSome(45, s.spell(s.pack.Nearest(s.word), same))
		if s.lemma != s.word {
			s.offerSome(25, s.spell(s.pack.Nearest(s.lemma), inflected))
		}
		s.offerSome(25, s.spell(slices.Sorted(maps.Keys(s.relatives)), inflected))
		s.offerSome(20, s.spell(s.recall.lemmas, inflected))
		s.offerSome(15, s.spell(s.pack.Typical(s.tag), same))
	}
}

var number = regexp.MustCompile(`^(\D{0,1}?)(\d{1,9})([.,]\d{1,3})?(%?)$`)

// offerNumbers keeps a number's form, and moves it by steps as round as it is.
func (s *search) offerNumbers() {
	parts := number.FindStringSubmatch(s.key)
	value, _ := strconv.Atoi(parts[2]) // The pattern allows only digits.
	step := int(math.Pow10(len(parts[2]) - len(strings.TrimRight(parts[2], "0"))))
	for _, steps := range []int{1, -1, 2, -2, 3, -3, 5, -5, 4, 10} {
		if other := value + steps*step; other > 0 {
			folded := parts[1] + strconv.Itoa(other) + parts[3] + parts[4]
			if !s.seen[folded] && !s.barred(&candidate{text: folded}) {
				s.seen[folded], s.candidates = true, append(s.candidates, &candidate{text: folded})
			}
		}
	}
}

// offerPhrases changes one word of the key at a time.
func (s *search) offerPhrases() {
	const each = 6
	words := strings.Fields(s.key)
	for i, word := range words[:min(len(words), maxWordsInOption)] {
		head, tail := strings.Join(words[:i], " ")+" ", " "+strings.Join(words[i+1:], " ")
		if s.pack.Is(s.pack.Find(word), "article") {
			continue
		}
		inner := s.model.search(Request{Gap: Gap{s.Before + head, word, tail + s.After}, Forms: s.Forms, Around: &Usage{}})
		ranked := inner.ranked()
		for _, c := range ranked[:min(len(ranked), each)] {
			if phrase := strings.TrimSpace(head + c.text + tail); !s.seen[phrase] && !s.barred(&candidate{text: phrase}) {
				s.seen[phrase] = true
				s.candidates = append(s.candidates, &candidate{text: phrase, word: c.word, features: c.features})
			}
		}
	}
}
