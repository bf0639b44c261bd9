package interchange_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/interchange"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/markup"
)

func read(t testing.TB, data []byte) (interchange.Contents, []item.Question) {
	t.Helper()
	contents, err := interchange.Read(data, "Quiz.txt")
	require.NoError(t, err)
	return contents, questionsOf(t, contents)
}

func questionsOf(t require.TestingT, contents interchange.Contents) (questions []item.Question) {
	for _, ready := range contents.Ready {
		q, err := ready.Draft.Content.Decode()
		require.NoError(t, err)
		questions = append(questions, q)
	}
	return questions
}

// mark answers in words, which do not depend on the order of options. It gives -1 for an answer that does not fit.
func mark(q item.Question, words ...string) (score float64, comments string) {
	answer := item.Answer{Text: words[0], Texts: words}
	if options, _ := q.Body.Options(); q.Type != item.GapFill && options != nil {
		for _, word := range words {
			answer.Choices = append(answer.Choices, slices.IndexFunc(options, func(option string) bool { return markup.Plain(option) == word }))
		}
	}
	score, err := q.Body.Score(answer)
	if err != nil {
		return -1, ""
	}
	var order item.Order
	return score, markup.Plain(strings.Join(q.Verdict(order, item.Marked{Answer: answer}).Comments, " "))
}

func scoreOf(q item.Question, words ...string) float64 {
	score, _ := mark(q, words...)
	return score
}

// described is an item's key and feedback on one line.
func described(q item.Question) string {
	return markup.Plain(string(q.Type) + ": " + strings.Join(append(q.Body.Lines(), q.Feedback), " | "))
}
