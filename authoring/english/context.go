package english

import (
	"math"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/english/packfile"
	"github.com/ogive/ogive/domain/prose"
)

// level is a packfile.Level that is ready to search.
type level struct {
	packfile.Level
	first []uint32
}

func newLevel(stored packfile.Level) level {
	l := level{stored, offsets(stored.Counts)}
	for parent := range stored.Counts {
		for i := l.first[parent] + 1; i < l.first[parent+1]; i++ {
			l.Words[i] += l.Words[i-1]
		}
	}
	return l
}

func (l *level) find(parent int, before Word) (int, bool) {
	from := l.first[parent]
	i, found := slices.BinarySearch(l.Words[from:l.first[parent+1]], uint16(before))
	return int(from) + i, found
}

// LogProbability is the log10 chance of c after a and b, with Katz back-off.
func (p *Pack) LogProbability(a, b, c Word) float32 {
	cost := int(p.file.Unigrams.Costs[c]) + int(int8(p.file.Unigrams.Backoffs[b]))
	if bigram, ok := p.bigrams.find(int(c), b); ok {
		if trigram, ok := p.trigrams.find(bigram, a); ok {
			return -float32(p.trigrams.Costs[trigram]) * packfile.LogStep
		}
		cost = int(p.bigrams.Costs[bigram])
	}
	if context, ok := p.bigrams.find(int(b), a); ok {
		cost += int(int8(p.bigrams.Backoffs[context]))
	}
	return -float32(cost) * packfile.LogStep
}

// Slot is the two words on each side of a gap.
type Slot struct {
	Left, Right [2]Word
	// Opens is true at the start of a sentence, where a capital means nothing.
	Opens bool
}

// Slot reads the context of a gap, as far as its sentence goes.
func (p *Pack) Slot(before, after string) Slot {
	const reach, stops = 60, ".!?;:\n"
	slot := Slot{Opens: prose.Opens(before)}
	before, after = before[max(len(before)-reach, 0):], after[:min(len(after), reach)]
	left := append([]Word{0, p.start}, p.FindAll(before[strings.LastIndexAny(before, stops)+1:])...)
	if end := strings.IndexAny(after, stops); end >= 0 {
		after = after[:end]
	}
	slot.Left, slot.Right = [2]Word(left[len(left)-2:]), [2]Word(append(p.FindAll(after), p.end, 0))
	return slot
}

// Fit gives the log10 chance of a word after a slot's left side, and of the right side after that word.
func (p *Pack) Fit(s Slot, w Word) (left, right float32) {
	if s.Right[0] != 0 {
		right = p.LogProbability(s.Left[1], w, s.Right[0])
		if s.Right[1] != 0 {
			right += p.LogProbability(w, s.Right[0], s.Right[1])
		}
	}
	return p.LogProbability(s.Left[0], s.Left[1], w), right
}

// Pull is how much likelier than usual, in log10, a slot's left side makes a word, and that word the next.
func (p *Pack) Pull(s Slot, w Word) (left, right float32) {
	if s.Right[0] != 0 {
		right = p.LogProbability(s.Left[1], w, s.Right[0]) - p.Frequency(s.Right[0])
	}
	return p.LogProbability(s.Left[0], s.Left[1], w) - p.Frequency(w), right
}

// Tag gives the chance of each tag for a word as it is written in a slot. The
// word's usual shares are weighed by how well unambiguous words of each tag fit there.
func (p *Pack) Tag(s Slot, written string) Shares {
	folded := prose.Fold(written)
	w := p.ids[folded]
	shares := p.shares[w]
	switch named := prose.Capitalised(written) && !s.Opens && !p.Grammatical(w); {
	case named && (shares[packfile.Name] > 0 || !p.Real(w)):
		return Shares{packfile.Name: 1}
	case !p.Real(w):
		shares = guessShares(folded)
	case !prose.Capitalised(written) && shares[packfile.Name] < 0.9:
		shares[packfile.Name] = 0
	}
	var total float32
	for tag, share := range shares {
		if share > 0 && share < 1 {
			shares[tag] *= p.welcome(s, Tag(tag))
		}
		total += shares[tag]
	}
	for tag := range shares {
		shares[tag] /= total
	}
	return shares
}

// welcome is how much likelier than usual a tag is in a slot, up to a factor that all tags share.
func (p *Pack) welcome(s Slot, tag Tag) float32 {
	if tag == packfile.Name {
		tag = packfile.Noun
	}
	// The mean of square roots keeps one set phrase from deciding.
	var sum float64
	for _, probe := range p.probes[tag] {
		left, right := p.Fit(s, probe)
		sum += math.Exp(math.Ln10 / 2 * float64(left+right-p.Frequency(probe)))
	}
	return float32(math.Pow(sum/float64(len(p.probes[tag])), 2))
}

func guessShares(folded string) Shares {
	for _, guess := range []struct {
		ending string
		shares Shares
	}{
		{"ly", Shares{packfile.Adverb: 1}}, {"ing", Shares{packfile.Gerund: 1}}, {"ed", Shares{packfile.Past: 0.5, packfile.Participle: 0.5}},
		{"ss", Shares{packfile.Noun: 1}}, {"ous", Shares{packfile.Adjective: 1}}, {"s", Shares{packfile.Plural: 0.8, packfile.Third: 0.2}},
	} {
		if strings.HasSuffix(folded, guess.ending) {
			return guess.shares
		}
	}
	return Shares{packfile.Noun: 0.6, packfile.Adjective: 0.3, packfile.Base: 0.1}
}
