package parcel

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/markup"
)

// Answer is an option or a typed answer with its credit, which may be negative.
type Answer = item.Variant

// Near compares credits, which files round: a third is often 33.33%.
func Near(a, b float64) bool { return math.Abs(a-b) < 0.002 }

// Number reads a number of a question file, where no mark groups thousands.
func Number(s string) (float64, bool) {
	x, err := strconv.ParseFloat(strings.NewReplacer(",", ".", "−", "-").Replace(strings.TrimSpace(s)), 64)
	return x, err == nil && !math.IsNaN(x) && !math.IsInf(x, 0)
}

// Round drops the noise of binary arithmetic, so that 0.1 + 0.2 is 0.3.
func Round(x float64) float64 {
	x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'e', 13, 64), 64) // It was just written by strconv.
	return x
}

// Format writes a number without an exponent.
func Format(x float64) string { return strconv.FormatFloat(Round(x), 'f', -1, 64) }

// credit bounds the credit of an answer that stands alone.
func (e *Entry) credit(credit float64) float64 {
	if credit < 0 {
		e.Note("A wrong answer scores 0 here. It took points away.")
	}
	if credit > 1 || Near(credit, 1) {
		return 1
	}
	return max(credit, 0)
}

// Distinct drops blank options, and numbers those that read the same, which an item cannot have.
func (e *Entry) Distinct(answers []Answer) []Answer {
	kept, seen := make([]Answer, 0, len(answers)), map[string]bool{}
	for i, a := range answers {
		if a.Text = strings.TrimSpace(a.Text); a.Text == "" && a.Credit <= 0 {
			continue
		}
		if seen[a.Text] {
			a.Text += " (" + strconv.Itoa(i+1) + ")"
			e.Draft("Some of its options read the same. They are numbered, and the item is a draft.")
		}
		kept, seen[a.Text] = append(kept, a), true
	}
	return kept
}

// Single makes the question a single choice.
func (e *Entry) Single(answers []Answer, keepOrder bool) {
	body, keyed := &item.ChoiceBody{OptionList: item.OptionList{KeepOrder: keepOrder}}, false
	for _, a := range e.Distinct(answers) {
		option, credit := item.Option{Text: a.Text, Feedback: a.Feedback}, e.credit(a.Credit)
		if credit == 1 && !keyed {
			option.Correct, keyed = true, true
		} else if credit > 0 {
			option.Credit = &credit
		}
		body.List = append(body.List, option)
	}
	if !keyed {
		e.Refuse("No answer has full credit.")
	}
	e.Set(item.Choice, body)
}

// Several returns a multiple choice in which each option picked adds its credit.
func Several(answers []Answer, keepOrder bool) *item.MultiChoiceBody {
	body := &item.MultiChoiceBody{OptionList: item.OptionList{KeepOrder: keepOrder}, Partial: true}
	for _, a := range answers {
		body.List = append(body.List, item.Option{Text: a.Text, Correct: a.Credit > 0, Feedback: a.Feedback})
	}
	if !slices.EqualFunc(body.Credits(), answers, func(usual float64, a Answer) bool { return math.Abs(usual-a.Credit) < 1e-4 }) {
		for i, a := range answers {
			body.List[i].Credit = new(min(max(a.Credit, -1), 1))
		}
	}
	return body
}

// Multiple makes the question a multiple choice, as Several does.
func (e *Entry) Multiple(answers []Answer, keepOrder bool) {
	e.Set(item.MultiChoice, Several(e.Distinct(answers), keepOrder))
}

// Bounded returns answers with credits from 0 to 1.
func (e *Entry) Bounded(answers []Answer) []Answer {
	for i := range answers {
		answers[i].Credit = e.credit(answers[i].Credit)
	}
	return answers
}

// Typed makes the question a short text. The first answer that matches counts.
func (e *Entry) Typed(answers []Answer, matching item.Matching) {
	body := &item.ShortTextBody{Accepted: []string{}, Matching: matching}
	for _, a := range e.Bounded(answers) {
		if a.Credit == 1 && a.Feedback == "" && body.Others == nil {
			body.Accepted = append(body.Accepted, a.Text)
		} else {
			body.Others = append(body.Others, a)
		}
	}
	e.Set(item.ShortText, body)
}

// Unbounded stands for the end of a range that has none.
const Unbounded = 1e15

// Intervals reads answers such as 5, 5:0.5, 5±0.5, 1..9 and *, which is any number.
func (e *Entry) Intervals(answers []Answer, number func(string) (float64, bool)) (list item.Intervals) {
	for _, a := range e.Bounded(answers) {
		n, s := item.Interval{Credit: a.Credit, Feedback: a.Feedback}, strings.NewReplacer("±", ":", "+/-", ":", "+-", ":", "…", "..").Replace(strings.TrimSpace(a.Text))
		if s == "" || s == "*" {
			if a.Credit == 0 && a.Feedback == "" {
				continue
			}
			s = Format(-Unbounded) + ".." + Format(Unbounded)
		}
		first, second, isRange := strings.Cut(s, "..")
		if !isRange {
			first, second, _ = strings.Cut(s, ":")
			second = cmp.Or(strings.TrimSpace(second), "0")
		}
		value, firstOK := number(first)
		other, secondOK := number(second)
		if !firstOK || !secondOK {
			e.Refuse("The answer “{{answer}}” is not a number.", "answer", Excerpt(a.Text))
		}
		if isRange {
			n.Value, n.To = new(min(value, other)), new(max(value, other))
		} else {
			n.Value, n.Tolerance = &value, math.Abs(other)
		}
		list = append(list, n)
	}
	return list
}

// IntervalAnswers is the inverse of Intervals. Without ranges, each becomes a middle and a tolerance.
func IntervalAnswers(list item.Intervals, ranges bool) []Answer {
	answers := make([]Answer, len(list))
	for i, n := range list {
		low, high := n.Bounds()
		s := Format(*n.Value)
		switch {
		case low <= -Unbounded && high >= Unbounded:
			s = "*"
		case n.To != nil && ranges:
			s += ".." + Format(high)
		case n.To != nil:
			s = Format((low+high)/2) + ":" + Format((high-low)/2)
		case n.Tolerance > 0:
			s += ":" + Format(n.Tolerance)
		}
		answers[i] = Answer{Text: s, Credit: n.Credit, Feedback: n.Feedback}
	}
	return answers
}

// Options returns what picking each option of a choice is worth. Where only the
// exact set counts, a wrong option takes everything away, which comes closest.
func Options(body item.Body) (answers []Answer) {
	switch b := body.(type) {
	case *item.ChoiceBody:
		for i, option := range b.List {
			credit, _ := b.Score(item.Answer{Choices: []int{i}}) // One option is always a fit answer.
			answers = append(answers, Answer{Text: option.Text, Credit: credit, Feedback: option.Feedback})
		}
	case *item.TrueFalseBody:
		answers = []Answer{{Text: "True", Feedback: b.IfTrue}, {Text: "False", Feedback: b.IfFalse}}
		answers[b.Key().Choices[0]].Credit = 1
	case *item.MultiChoiceBody:
		for i, credit := range b.Credits() {
			if !b.Partial {
				if credit = -1; b.List[i].Correct {
					credit = 1 / float64(len(b.Key().Choices))
				}
			}
			answers = append(answers, Answer{Text: b.List[i].Text, Credit: credit, Feedback: b.List[i].Feedback})
		}
	}
	return answers
}

// Outcomes keeps feedback that was for any right or any wrong answer.
func (e *Entry) Outcomes(right, wrong string) {
	if markup.Clean(right) == "" && markup.Clean(wrong) == "" {
		return
	}
	pick := map[bool]string{true: right, false: wrong}
	switch b := e.Body.(type) {
	case *item.ChoiceBody:
		for i, a := range Options(b) {
			b.List[i].Feedback = Join(a.Feedback, pick[a.Credit == 1])
		}
	default:
		e.Note("Feedback for a right or a wrong answer is now in the general feedback, after ✓ or ✗.")
		e.Feedback = Join(e.Feedback, Prefix("✓ ", right), Prefix("✗ ", wrong))
	}
}

// Pair adds to a matching item. An option with nothing on its left matches nothing.
func (e *Entry) Pair(body *item.MatchBody, left, right string) {
	if markup.Clean(left) == "" {
		body.Extras = append(body.Extras, right)
	} else {
		body.Pairs = append(body.Pairs, item.Pair{Left: left, Right: right})
	}
}

// Match makes the question a matching item.
func (e *Entry) Match(body *item.MatchBody) {
	if len(body.Pairs) > 0 && len(body.Extras) == 0 && !slices.ContainsFunc(body.Pairs, func(p item.Pair) bool { return p.Right != body.Pairs[0].Right }) {
		body.Extras = []string{"—"}
		e.Draft("It had only one thing to match with. A dash is the second, and the item is a draft.")
	}
	e.Set(item.Match, body)
}
