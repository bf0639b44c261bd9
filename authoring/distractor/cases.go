package distractor

import (
	"hash/crc32"
	"slices"
	"strings"

	"github.com/ogive/ogive/domain/prose"
)

// mostCases is how many gaps are remembered for one key.
const mostCases = 400

// Case is one gap that had a key, so that a gap like it can borrow its wrong words.
type Case struct {
	// Near hashes the two words on each side, and Words all those of four letters or more, sorted.
	Near  [4]uint32
	Words []uint32
	Wrong []string
}

func caseOf(g Gap) (c Case) {
	hash := func(word string) uint32 { return crc32.ChecksumIEEE([]byte(word)) >> 10 }
	before, after := prose.Folded(g.Before), prose.Folded(g.After)
	for _, word := range slices.Concat(before, after) {
		if len(word) > 3 {
			c.Words = append(c.Words, hash(word[:min(len(word), 6)]))
		}
	}
	slices.Sort(c.Words)
	c.Words = slices.Clip(slices.Compact(c.Words))
	before, after = append([]string{"", ""}, before...), append(after, "", "")
	previous, next := neighbours(g)
	if strings.HasSuffix(strings.TrimSpace(g.Before), ",") {
		before, previous = append(before, ""), ","
	}
	if strings.HasPrefix(strings.TrimSpace(g.After), ",") {
		after, next = append([]string{""}, after...), ","
	}
	c.Near = [4]uint32{hash(before[len(before)-2]), hash(previous), hash(next), hash(after[1])}
	return c
}

// likeness is from 0 to 1: half for the neighbours, and half for the other words in common.
func (c *Case) likeness(other *Case) float32 {
	var near, shared float32
	for _, side := range [][2]int{{1, 0}, {2, 3}} {
		if c.Near[side[0]] == other.Near[side[0]] {
			near += 0.15 + 0.1*truth(c.Near[side[1]] == other.Near[side[1]])
		}
	}
	for i, j := 0, 0; i < len(c.Words) && j < len(other.Words); {
		a, b := c.Words[i], other.Words[j]
		if shared += truth(a == b); a <= b {
			i++
		}
		if b <= a {
			j++
		}
	}
	return near + shared/float32(len(c.Words)+len(other.Words)+2)
}

// precedent is what the cases of a key say for one word.
type precedent struct {
	// closest is the likeness of the closest case with the word, and share its part of a vote that close cases dominate.
	closest, share float32
}

func precedents(cases []Case, here Case) map[string]precedent {
	found, total := map[string]precedent{}, float32(2)
	for i := range cases {
		likeness := here.likeness(&cases[i])
		vote := 1 + 6*likeness
		vote *= vote * vote
		total += vote
		for _, word := range cases[i].Wrong {
			p := found[word]
			found[word] = precedent{max(p.closest, likeness), p.share + vote}
		}
	}
	for word, p := range found {
		found[word] = precedent{p.closest, p.share / total}
	}
	return found
}
