package distractor_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/distractor"
	"github.com/ogive/ogive/authoring/english"
)

// gap reads "before [key] after".
func gap(written string) distractor.Gap {
	before, rest, _ := strings.Cut(written, "[")
	key, after, _ := strings.Cut(rest, "]")
	return distractor.Gap{Before: before, Key: key, After: after}
}

func texts(suggestions []distractor.Suggestion) (words []string) {
	for _, s := range suggestions {
		words = append(words, s.Text)
	}
	return words
}

func fresh(written string, top int) []string {
	return texts(new(distractor.Model).Suggest(distractor.Request{Gap: gap(written)}, top))
}

func TestCandidatesAgreeWithTheKeyAndItsArticle(t *testing.T) {
	for written, pattern := range map[string]string{
		"She was [running] to school.":      `^[a-z]+ing$`,
		"He [opens] the door every day.":    `^[a-z]+s$`,
		"This is the [tallest] tree.":       `^[a-z]+st$`,
		"[However], we stayed.":             `^[A-Z][a-z]+$`,
		"NO [PARKING] HERE":                 `^[A-Z-]+$`,
		"I ate an [apple] today.":           `^([aeiou]|hour|herb|honou?r|heir)`,
		"I ate a [pear] today.":             `^([^aeio]|one|eu)`,
		"We meet on [Monday] after lunch.":  `^[A-Z]`,
		"The book costs [$25] in the shop.": `^\$\d+$`,
		"She will [look after] the baby.":   `^(look \w+|\w+ after)$`,
	} {
		words := fresh(written, 8)
		assert.Len(t, words, 8, written)
		for _, word := range words {
			assert.Regexp(t, pattern, word, written)
		}
	}
	assert.Subset(t, []string{"in", "on", "for", "with", "to", "of", "from", "by"}, fresh("We met [at] the station.", 5))
	assert.Contains(t, fresh("Then [she] left the room.", 20), "I")
}

func TestWhatIsNeverOffered(t *testing.T) {
	taught := []distractor.Example{
		{Gap: gap("What [colour] is it?"), Words: []string{"color", "Colour", "collor", "shit", "flavor", "flavour"}},
		{Gap: gap("What [colour] is that?"), Source: distractor.Error, Words: []string{"color", "collor", "bitches"}},
	}
	model, _, err := distractor.Learn(t.Context(), distractor.Material{Examples: taught}, distractor.Settings{})
	require.NoError(t, err)
	words := texts(model.Suggest(distractor.Request{Gap: gap("I like the [colour] of it."), Taken: []string{"Shape"}}, 500))
	for _, barred := range []string{"colour", "color", "collor", "shit", "bitches", "shape"} {
		assert.NotContains(t, words, barred)
	}
	assert.NotEqual(t, slices.Contains(words, "flavor"), slices.Contains(words, "flavour"))
	for _, written := range []string{"The [girl] smiled.", "He hurt his [chest] badly.", "They [attacked] her.", "A male [chicken] crows."} {
		for _, word := range fresh(written, 500) {
			assert.NotRegexp(t, `^(sex|raped|breasts?|slut|whore|prostitute|penis|cock|bitch)$`, word)
		}
	}
}

func TestWhatMayAlsoBeCorrectIsFlaggedAndPushedDown(t *testing.T) {
	ranked := new(distractor.Model).Suggest(distractor.Request{Gap: gap("They live in a [big] house."), Only: []string{"large", "Big", "xqzt", "wrong"}}, 10)
	assert.ElementsMatch(t, []string{"large", "Big", "xqzt", "wrong"}, texts(ranked))
	assert.Equal(t, "Big", ranked[3].Text)
	assert.True(t, ranked[slices.Index(texts(ranked), "large")].Doubtful())
	assert.NotContains(t, fresh("We waited [until] it was dark.", 3), "till")
	assert.NotContains(t, fresh("The film [began] at six.", 3), "started")
}

func TestAnotherLanguageDrawsOnTheSchoolsTextsAlone(t *testing.T) {
	assert.Empty(t, fresh("Mi hermana [compra] pan cada semana.", 5))
	model, _, err := distractor.Learn(t.Context(), distractor.Material{Sentences: []string{
		"Mi hermana prepara pan cada domingo.", "Mi hermana estudia mucho con Pedro.", "Моя сестра купує хліб.", "My sister buys bread."}}, distractor.Settings{})
	require.NoError(t, err)
	words := texts(model.Suggest(distractor.Request{Gap: gap("Mi hermana [compra] pan cada semana.")}, 50))
	assert.Equal(t, []string{"prepara", "estudia"}, words[:2])
	assert.False(t, slices.ContainsFunc(words, func(word string) bool { return slices.Contains([]string{"купує", "buys", "pedro"}, word) }), words)
}

// errorsByContext has learners write "on" for "at" before a time, and "to" before a place.
func errorsByContext() (m distractor.Material) {
	for i := range 330 {
		who, verb := strings.Fields("We They You Students Teachers")[i%5], strings.Fields("arrived stopped met waited stayed ate slept")[i%7]
		rest, wrong := strings.Fields("noon midnight dawn")[i%3], "on"
		if i%2 == 0 {
			rest, wrong = strings.Fields("school home church")[i%3], "to"
		}
		m.Examples = append(m.Examples, distractor.Example{Gap: gap(fmt.Sprintf("%s %s [at] %s.", who, verb, rest)), Source: distractor.Error, Words: []string{wrong}})
	}
	return m
}

func TestBothModelsLearnFromContextAndSurviveStorage(t *testing.T) {
	t.Parallel()
	model, report, err := distractor.Learn(t.Context(), errorsByContext(), distractor.Settings{Seed: 1})
	require.NoError(t, err)
	assert.NotNil(t, report.WithRecurrent)
	assert.InDelta(t, 1, report.Learnt, 1e-9)
	stored, err := model.Encode()
	require.NoError(t, err)
	model, err = distractor.Decode(stored)
	require.NoError(t, err)
	for _, recurrent := range []bool{false, true} {
		for written, want := range map[string]string{"The bus left [at] midnight.": "on", "My aunt works [at] school.": "to"} {
			request := distractor.Request{Gap: gap(written), Recurrent: recurrent}
			first := model.Suggest(request, 1)[0]
			assert.Equal(t, want+": 165 learners wrote this", first.Text+": "+first.Why.String())
			request.Taken = []string{want}
			assert.NotContains(t, texts(model.Suggest(request, 10)), want)
		}
	}
}

func TestLearningStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, err := distractor.Learn(ctx, errorsByContext(), distractor.Settings{})
	assert.ErrorIs(t, err, context.Canceled)
}

func FuzzSuggest(f *testing.F) {
	for _, key := range []string{"", " ", "—", "007", "0", "a b c d e f", "\xff", "I'm", "İ", "1e999"} {
		f.Add("an ", key, "\xc3")
	}
	f.Fuzz(func(t *testing.T, before, key, after string) {
		for _, s := range new(distractor.Model).Suggest(distractor.Request{Gap: distractor.Gap{Before: before, Key: key, After: after}}, 10) {
			require.NotEqual(t, key, s.Text)
		}
	})
}

// BenchmarkSuggest has a new key each time, so that no neighbours are cached.
func BenchmarkSuggest(b *testing.B) {
	pack, next := english.Load(), 0
	for b.Loop() {
		next++
		fresh("Everyone talked about the ["+pack.Spelling(english.Word(200+next%9000))+"] after the meeting.", 10)
	}
}
