package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// synset is one meaning. Its key is its part of speech (n, v, a or r) and its offset.
type synset struct {
	part     byte
	field    byte
	words    []string
	pointers []pointer
	unfit    bool
}

// pointer leads to another synset. from and to count words from 1, or are 0 for all.
type pointer struct {
	symbol, target string
	from, to       int
}

// sense is a lemma in one meaning, weighted by how often WordNet's concordance has it.
type sense struct {
	*synset
	weight  float64
	capital bool
}

type wordNet struct {
	synsets map[string]*synset
	senses  map[string][]sense
	// irregular lists the forms of each part of speech and lemma.
	irregular map[string][]string
}

var (
	// These are the usage domains of obscenities, ethnic slurs and disparagements.
	unfitDomains = []string{"n07124340", "n06718862", "n06717170"}
	unfitGloss   = regexp.MustCompile(`sexual (intercourse|desire|activity|activities|pleasure|relations|arous|gratif)|sexually (arous|attract|promisc|stimul|excit)|obscene|vulgar (slang|term)|offensive (term|name)|derogatory (term|name)|genital|prostitut|erotic|pornogra|street names?`)
)

func integer(s string, base int) int {
	n, _ := strconv.ParseInt(s, base, 32) // The files' hash is pinned.
	return int(n)
}

func readWordNet(files map[string][]byte) wordNet {
	wn := wordNet{map[string]*synset{}, map[string][]sense{}, map[string][]string{}}
	counts := map[string]float64{}
	for line := range strings.Lines(string(files["cntlist.rev"])) {
		f := strings.Fields(line)
		lemma, key, _ := strings.Cut(f[0], "%")
		counts[string(" nvara"[key[0]-'0'])+lemma+" "+f[1]] = float64(integer(f[2], 10))
	}
	for i, name := range []string{"noun", "verb", "adj", "adv"} {
		part := "nvar"[i : i+1]
		for line := range strings.Lines(string(files["data."+name])) {
			if line[0] != ' ' {
				wn.synsets[part+line[:8]] = readSynset(part[0], line)
			}
		}
		for line := range strings.Lines(string(files["index."+name])) {
			if f := strings.Fields(line); line[0] != ' ' {
				for n, offset := range f[len(f)-integer(f[2], 10):] {
					s := wn.synsets[part+offset]
					weight := counts[part+f[0]+" "+strconv.Itoa(n+1)] + 1/float64(n+1)
					wn.senses[f[0]] = append(wn.senses[f[0]], sense{s, weight, !slices.Contains(s.words, f[0])})
				}
			}
		}
		for line := range strings.Lines(string(files[name+".exc"])) {
			f := strings.Fields(line)
			for _, lemma := range f[1:] {
				wn.irregular[part+lemma] = append(wn.irregular[part+lemma], f[0])
			}
		}
	}
	return wn
}

func readSynset(part byte, line string) *synset {
	head, gloss, _ := strings.Cut(line, "|")
	definition, _, _ := strings.Cut(gloss, `"`)
	f := strings.Fields(head)
	s := &synset{part: part, field: byte(integer(f[1], 10)), unfit: unfitGloss.MatchString(definition)}
	words := integer(f[3], 16)
	for i := range words {
		word, _, _ := strings.Cut(f[4+2*i], "(")
		s.words = append(s.words, word)
	}
	f = f[4+2*words:]
	for i := range integer(f[0], 10) {
		p := f[1+4*i:]
		target := strings.Replace(p[2], "s", "a", 1) + p[1]
		s.pointers = append(s.pointers, pointer{p[0], target, integer(p[3][:2], 16), integer(p[3][2:], 16)})
		s.unfit = s.unfit || p[0] == ";u" && slices.Contains(unfitDomains, target)
	}
	return s
}

// weigh adds up the senses of a lemma that pass a test.
func (wn wordNet) weigh(lemma string, passes func(sense) bool) (weight float64) {
	for _, s := range wn.senses[lemma] {
		if passes(s) {
			weight += s.weight
		}
	}
	return weight
}

// share is how much of a lemma's use, in that part of speech, has one meaning.
func (wn wordNet) share(lemma string, meaning *synset) float64 {
	return wn.weigh(lemma, func(s sense) bool { return s.synset == meaning }) / max(wn.weigh(lemma, func(s sense) bool { return s.part == meaning.part }), 1e-9)
}
