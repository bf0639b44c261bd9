package english

import (
	_ "embed" // For the lists.
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/english/packfile"
)

//go:embed lists.txt
var listed string

// Set is words that a grammar book contrasts.
type Set struct {
	// Kind is the heading in lists.txt, such as preposition.
	Kind  string
	Words []Word
}

// lists is lists.txt, indexed.
type lists struct {
	sets              map[Word][]*Set
	alike             map[[2]Word]bool
	spellingOf        []Word
	unfit, givenNames map[Word]bool
	unfitSpellings    map[string]bool
	grammatical       []bool
}

func (p *Pack) loadLists() {
	p.lists = lists{map[Word][]*Set{}, map[[2]Word]bool{}, make([]Word, len(p.spellings)), map[Word]bool{}, map[Word]bool{}, map[string]bool{}, make([]bool, len(p.spellings))}
	for line := range strings.Lines(listed) {
		kind, rest, ok := strings.Cut(line, ":")
		if !ok || kind[0] == '#' {
			continue
		}
		words := slices.DeleteFunc(p.FindAll(rest), func(w Word) bool { return w == 0 })
		set := &Set{kind, words}
		for _, w := range words {
			switch kind {
			case "spelling":
				p.spellingOf[w] = words[0]
			case "name":
				p.givenNames[w], p.shares[w] = true, Shares{packfile.Name: 1}
			case "unfit":
				p.unfit[w] = true
			case "alike":
				for _, other := range words {
					p.alike[[2]Word{w, other}] = true
				}
			default:
				p.addToSet(w, set)
			}
		}
		for word := range strings.FieldsSeq(rest) {
			if kind == "unfit" {
				p.unfitSpellings[word] = true
			}
		}
	}
}

func (p *Pack) addToSet(w Word, set *Set) {
	p.sets[w] = append(p.sets[w], set)
	tag := packfile.Function
	switch set.Kind {
	case "adverb":
		tag = packfile.Adverb
	case "number":
		tag = packfile.Number
	case "confused":
		return
	default:
		p.grammatical[w] = true
	}
	// WordNet reads "it" as a science and "was" as a plural, and lacks most of these words.
	shares := &p.shares[w]
	if tag == packfile.Function && shares[tag] > 0.85 || !p.Real(w) || slices.Contains([]string{"pronoun", "auxiliary", "number"}, set.Kind) && len(p.sets[w]) == 1 {
		*shares = Shares{}
		shares[tag] = 1
	} else if shares[tag] < 0.2 {
		for t := range shares {
			shares[t] *= 0.7
		}
		shares[tag] += 0.3
	}
}

// Sets returns the sets that hold a word.
func (p *Pack) Sets(w Word) []*Set { return p.sets[w] }

// Is reports whether a word is in a set of one kind.
func (p *Pack) Is(w Word, kind string) bool {
	return slices.ContainsFunc(p.sets[w], func(s *Set) bool { return s.Kind == kind })
}

// Grammatical reports whether a word is listed as a function word.
func (p *Pack) Grammatical(w Word) bool { return p.grammatical[w] }

// Alike reports whether two words can mostly stand for each other.
func (p *Pack) Alike(a, b Word) bool { return p.alike[[2]Word{a, b}] }

// Unfit reports whether a word must not be offered to children.
func (p *Pack) Unfit(w Word) bool {
	return p.file.Flags[w]&packfile.Unfit != 0 || p.unfit[w] || p.unfit[p.Root(w)]
}

// UnfitText is Unfit for any word of a folded text, in the pack or not.
func (p *Pack) UnfitText(folded string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(folded, func(r rune) bool { return r == ' ' || r == '-' }), func(word string) bool {
		word = strings.TrimSuffix(word, "'s")
		return p.unfitSpellings[word] || p.Unfit(p.ids[word])
	})
}
