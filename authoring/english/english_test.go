package english

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ogive/ogive/authoring/english/packfile"
)

func TestThePackIsSmallEnough(t *testing.T) { assert.LessOrEqual(t, len(packed), 16_000_000) }

func TestTheChancesAfterAContextAddUpToOne(t *testing.T) {
	p := Load()
	assert.InDelta(t, -6.1175, p.Frequency(p.Find("zillion")), packfile.LogStep/2)
	for _, context := range []string{"of the", "i want", "purple banana"} {
		before, total := p.FindAll(context), 0.0
		for w := range p.spellings {
			total += math.Pow(10, float64(p.LogProbability(before[0], before[1], Word(w))))
		}
		assert.InDelta(t, 1, total, 0.1, context)
	}
}

func TestInflections(t *testing.T) {
	p := Load()
	for _, forms := range []string{"go goes went gone going", "put puts put put putting", "sing sings sang sung singing", "stop stops stopped stopped stopping", "try tries tried tried trying", "come comes came come coming"} {
		want := strings.Fields(forms)
		for i, form := range want {
			assert.Equal(t, form, p.Spelling(p.Inflect(p.Find(want[0]), packfile.Base+Tag(i))))
		}
	}
	assert.Equal(t, "children", p.Spelling(p.Inflect(p.Find("child"), packfile.Plural)))
	assert.Equal(t, "expose", p.Spelling(p.Stem(p.Find("exposure"), packfile.Noun)))
	assert.False(t, p.Real(p.Find("informations")) || p.Real(p.Find("goed")))
}

func TestContextDecidesTheTag(t *testing.T) {
	p := Load()
	for sentence, want := range map[string]Tag{
		"I want to |water| the plants.": packfile.Base, "The |water| is cold.": packfile.Noun, "She has |finished| her work.": packfile.Participle,
		"She |finished| her work.": packfile.Past, "He |works| hard.": packfile.Third, "We flew to |China|.": packfile.Name, "I |like| apples.": packfile.Base,
	} {
		parts := strings.Split(sentence, "|")
		assert.Equal(t, want, p.Tag(p.Slot(parts[0], parts[2]), parts[1]).Main(), sentence)
	}
}

func TestVariants(t *testing.T) {
	p := Load()
	variants := func(pair string) bool { words := p.FindAll(pair); return p.Variants(words[0], words[1]) }
	for _, pair := range []string{"colour color", "colours colors", "learnt learned", "grey gray", "centre center", "realised realized", "towards toward", "travelling traveling", "mums moms"} {
		assert.True(t, variants(pair), pair)
	}
	for _, pair := range []string{"four for", "was were", "filled filed", "see sea", "go goes", "big large", "went gone"} {
		assert.False(t, variants(pair), pair)
	}
}

func TestRecognises(t *testing.T) {
	for _, sentence := range []string{"Mitochondria produce ATP.", "Tom didn't go.", "Yes.", "Zbigniew met Xiaoming in Ouagadougou."} {
		assert.True(t, Load().Recognises(sentence), sentence)
	}
	for _, sentence := range []string{"Mi hermana vive en una casa.", "Die Kinder spielen in dem Garten.", "Il a un grand chien noir.", "Я живу в місті."} {
		assert.False(t, Load().Recognises(sentence), sentence)
	}
}

func TestNames(t *testing.T) {
	assert.Equal(t, []string{"John", "Petrova", "Mary"}, Load().Names("John told Petrova's son that on Monday I met Mary in Japan, for an English class at the University."))
}
