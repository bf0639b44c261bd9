package interchange_test

import (
	"fmt"
	"html"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/ogive/ogive/authoring/interchange"
	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/markup"
)

// Each of these means something in one of the formats.
var awkward = []string{"cat", "Dog", "x = 2", "a~b", "#1", "{b}", "1:2", `c:\new`, "50%", "%5%d", "a<b", "R&D", "l'eau", `"q"`, "猫", "a*b", "a|b", "=sum", "[html]z", "p -> q", "a // b"}

func words(t *rapid.T, least int) []string {
	return rapid.SliceOfNDistinct(rapid.SampledFrom(awkward), least, 5, rapid.ID).Draw(t, "words")
}

func coin(t *rapid.T) bool { return rapid.Bool().Draw(t, "coin") }

func comment(t *rapid.T) string {
	return html.EscapeString(rapid.SampledFrom([]string{"", "", "No: 2 = 1 + 1 #{sic}~", "It's so"}).Draw(t, "feedback"))
}

func variants(t *rapid.T, texts []string) (list []item.Variant) {
	for _, text := range texts {
		list = append(list, item.Variant{Text: text, Credit: rapid.SampledFrom([]float64{0, 0, 0.25, 0.5, 1}).Draw(t, "credit"), Feedback: comment(t)})
	}
	list[rapid.IntRange(0, len(list)-1).Draw(t, "key")].Credit = 1
	return list
}

func intervals(t *rapid.T) (list item.Intervals, tries []string) {
	for i, v := range variants(t, words(t, 1)) {
		value, width := float64(rapid.IntRange(-30, 30).Draw(t, "value"))/10, float64(rapid.IntRange(0, 8).Draw(t, "width"))/20
		n := item.Interval{Value: &value, Tolerance: width, Credit: v.Credit, Feedback: v.Feedback}
		if coin(t) {
			n.Tolerance, n.To = 0, new(parcel.Round(value+width))
		}
		if i == 0 {
			n.Credit = 1
		}
		list = append(list, n)
		for _, x := range []float64{value, value + width/2, value + width + 0.01, value - width - 0.01} {
			tries = append(tries, fmt.Sprintf("%.4f", x+0.0001), fmt.Sprintf("%.1f", value))
		}
	}
	return list, slices.DeleteFunc(tries, func(s string) bool { return s == "0.0" || s == "-0.0" })
}

func escaped(texts []string) (list []string) {
	for _, text := range texts {
		list = append(list, html.EscapeString(text))
	}
	return list
}

// anyItem draws an item, and a way to draw answers to it.
func anyItem(t *rapid.T) (item.Question, *rapid.Generator[[]string]) {
	q := item.Question{Stem: "<p>Why is {a: 1} = b~c #2?</p>", Feedback: comment(t)}
	texts := words(t, 2)
	each := func(choices ...[]string) *rapid.Generator[[]string] {
		return rapid.Custom(func(t *rapid.T) (answer []string) {
			for _, list := range choices {
				answer = append(answer, rapid.SampledFrom(list).Draw(t, "word"))
			}
			return answer
		})
	}
	typed := append(slices.Clone(texts), "CAT", "dog", "x=2", "l’eau", "a and b", "other")
	matching := item.Matching{CaseMatters: coin(t), SpacingMatters: coin(t), ApostrophesMatter: coin(t), Wildcards: coin(t)}
	var options item.OptionList
	for _, v := range variants(t, escaped(texts)) {
		options.List = append(options.List, item.Option{Text: v.Text, Feedback: v.Feedback, Credit: &v.Credit, Correct: v.Credit == 1 && options.Key().Choices == nil})
	}
	switch q.Type = rapid.SampledFrom([]item.Type{item.Choice, item.MultiChoice, item.TrueFalse, item.ShortText, item.Numeric, item.Match, item.Ordering, item.GapFill}).Draw(t, "type"); q.Type {
	case item.Choice:
		q.Body = &item.ChoiceBody{OptionList: options}
		return q, each(texts)
	case item.MultiChoice:
		body, weighted := &item.MultiChoiceBody{OptionList: options, Partial: coin(t)}, coin(t)
		for i := range body.List {
			if body.List[i].Correct, body.List[i].Credit = i == 0 || coin(t), nil; weighted && !body.List[i].Correct {
				body.List[i].Credit = new(rapid.SampledFrom([]float64{0, -0.25, -1}).Draw(t, "penalty"))
			}
		}
		q.Body = body
		return q, rapid.SliceOfNDistinct(rapid.SampledFrom(texts), 1, len(texts), rapid.ID)
	case item.TrueFalse:
		q.Body = &item.TrueFalseBody{IsTrue: new(coin(t)), IfTrue: comment(t), IfFalse: comment(t)}
		return q, each([]string{"True", "False"})
	case item.ShortText:
		q.Body = &item.ShortTextBody{Accepted: texts[:1], Others: variants(t, texts[1:]), Matching: matching}
		return q, each(typed)
	case item.Numeric:
		list, tries := intervals(t)
		q.Body = &item.NumericBody{Answers: list}
		return q, each(append(tries, "9"))
	case item.Match:
		body := &item.MatchBody{Extras: escaped(texts[1:]), AllOrNothing: coin(t)}
		for i, left := range escaped(words(t, 1)) {
			body.Pairs = append(body.Pairs, item.Pair{Left: left, Right: html.EscapeString(texts[i%2])})
		}
		q.Body = body
		return q, each(slices.Repeat([][]string{texts}, len(body.Pairs))...)
	case item.Ordering:
		q.Body = &item.OrderingBody{List: escaped(texts), Partial: coin(t)}
		return q, rapid.Permutation(texts)
	}
	body := &item.GapFillBody{AllOrNothing: coin(t), Extras: []string{"spare"}}
	var tries [][]string
	for i := range rapid.IntRange(1, 3).Draw(t, "gaps") {
		gap := item.Gap{Kind: rapid.SampledFrom([]item.GapKind{item.TypedGap, item.NumberGap, item.SelectGap, item.BankGap}).Draw(t, "kind"), Weight: rapid.SampledFrom([]float64{0, 0, 2, 0.5}).Draw(t, "weight")}
		own := texts
		switch gap.Answers = variants(t, texts); gap.Kind {
		case item.TypedGap:
			gap.Matching, gap.Answers[0].Credit, own = matching, 1, typed
		case item.NumberGap:
			gap.Numbers, own = intervals(t)
		case item.BankGap:
			gap.Answers = []item.Variant{{Text: texts[i%2], Credit: 1}}
		}
		body.Gaps, body.Text, tries = append(body.Gaps, gap), body.Text+fmt.Sprintf("then [[%d]] ", i+1), append(tries, own)
	}
	q.Body = body
	return q, each(tries...)
}

// mayRefuse says what docs/formats.md lists as beyond a format.
func mayRefuse(format string, e *parcel.Entry) bool {
	reason := e.Refusal.String()
	return format == "gift" && (e.Type == item.GapFill || e.Type == item.Ordering || reason == "GIFT would take the -> in its answer for a matching question.") ||
		format == "qti" && reason == "This format has no wildcards in answers."
}

func TestExportThenImportKeepsScoring(t *testing.T) {
	t.Parallel()
	for name, format := range interchange.Formats {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			q, answers := anyItem(t)
			q.Tidy(markup.Clean)
			require.NoError(t, q.Check())
			p := parcel.New("Bank")
			e := p.Add(parcel.Line(1))
			e.Question, e.Links = q, []item.Link{{ConceptID: p.Concept([]string{"Life", "In/out", "Cells & more"}), Importance: 2}}
			data, err := format.Write(p)
			require.NoError(t, err)
			if e.Refusal != nil {
				require.True(t, mayRefuse(name, e), e.Refusal.String())
				return
			}
			contents, err := interchange.Read(data, "bank")
			require.NoError(t, err)
			require.Len(t, contents.Entries, 1)
			require.Nil(t, contents.Entries[0].Refusal)
			back := questionsOf(t, contents)[0]
			require.Equal(t, q.Type, back.Type)
			require.Equal(t, []string{"Life", "In/out", "Cells & more"}, contents.Paths()[contents.Ready[0].Draft.Links[0].ConceptID])
			for range 30 {
				answer := answers.Draw(t, "answer")
				require.InDelta(t, scoreOf(q, answer...), scoreOf(back, answer...), 1e-4, "%q\n%s\n%s", answer, q.Encode().Body, back.Encode().Body)
			}
		}))
	}
}
