package prose_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/ogive/ogive/domain/prose"
)

func TestWords(t *testing.T) {
	assert.Equal(t, []string{"don't", "e-mail", "1,500.25", "boys", "пам'ять", "x", "y"}, prose.Folded("‘Don’t e-mail 1,500.25 boys’—ПАМ’ЯТЬ, x.y"))
}

func TestSentences(t *testing.T) {
	want := []string{"A title", "Dr. J. Lee paid 3.5 euros, e.g. in cash.", `"Why?" she asked.`, "So did I.", "“Go!”", "The line\nwraps…", "你好。", "End"}
	whole := want[0] + "\n" + strings.Join(want[1:7], " ") + want[7]
	var got []string
	for _, span := range prose.Sentences(whole) {
		got = append(got, span.In(whole))
	}
	assert.Equal(t, want, got)
}

func TestSentencesLoseNothingButSpace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		whole, kept := rapid.StringOf(rapid.SampledFrom([]rune("aB .?”\n。é"))).Draw(t, "text"), ""
		for _, span := range prose.Sentences(whole) {
			kept += span.In(whole)
		}
		assert.Equal(t, strings.Join(strings.Fields(whole), ""), strings.Join(strings.Fields(kept), ""))
	})
}

func TestCapitals(t *testing.T) {
	assert.Equal(t, []string{"Él", "ÉL", "él", "Él"}, []string{prose.CaseLike("él", "Yo"), prose.CaseLike("él", "YO"), prose.CaseLike("él", "yo"), prose.CaseLike("él", "A")})
	assert.True(t, prose.Opens("") && prose.Opens("He left. ") && prose.Opens("She said, “"))
	assert.False(t, prose.Opens("Ask Mr. ") || prose.Opens("Well, "))
}
