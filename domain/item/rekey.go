package item

import (
	"reflect"
	"slices"
	"strings"

	"github.com/ogive/ogive/domain/fault"
)

// Dropped is an answer to an item that a teacher took out of the test.
const Dropped Unscored = "dropped"

// PlacesIn reports whether another question asks the same, so that its key can
// mark answers to this one, and gives the place there of each option here. The
// places differ where the authored order is the key.
func (q Question) PlacesIn(other Question) (Order, bool) {
	own, _ := q.Body.Options()
	others, _ := other.Body.Options()
	if len(own) != len(others) || !reflect.DeepEqual(q.Prompt(nil), other.Prompt(nil)) {
		return nil, false
	}
	places, taken := make(Order, len(own)), make([]bool, len(own))
	for i, option := range own {
		place := 0
		for place < len(others) && (taken[place] || others[place] != option) {
			place++
		}
		if place == len(others) {
			return nil, false
		}
		places[i], taken[place] = place, true
	}
	return places, true
}

// Typed is what a student typed in one box.
type Typed struct {
	Gap  int    `json:"gap" required:"false" minimum:"0" doc:"From 0. An item without gaps has only 0."`
	Text string `json:"text" maxLength:"500"`
	// Alike is the same for answers that the key cannot tell apart.
	Alike  string  `json:"-"`
	Credit float64 `json:"credit" required:"false"`
}

// Typable is a body whose answers are typed, and whose key can take one more.
type Typable interface {
	Typed(Answer) []Typed
	// Accept gives full credit to what was typed.
	Accept(Typed) error
}

// Typed implements Typable.
func (b *ShortTextBody) Typed(answer Answer) []Typed {
	return []Typed{{0, answer.Text, b.Normalise(answer.Text), b.first(b.Variants(), answer.Text).worth()}}
}

// Accept implements Typable.
func (b *ShortTextBody) Accept(typed Typed) error {
	if b.first(b.Variants(), typed.Text).worth() < 1 {
		b.Accepted = append(b.Accepted, b.literal(typed.Text))
	}
	return nil
}

// literal keeps a student's * from becoming a wildcard.
func (m Matching) literal(typed string) string {
	if m.Wildcards {
		return strings.ReplaceAll(typed, "*", `\*`)
	}
	return typed
}

// Typed implements Typable.
func (b *NumericBody) Typed(answer Answer) []Typed {
	number := b.number(answer)
	return []Typed{{0, answer.Text, alikeNumber(number), b.Answers.match(number).worth()}}
}

// Accept implements Typable.
func (b *NumericBody) Accept(typed Typed) error {
	return b.Answers.accept(b.number(Answer{Text: typed.Text}))
}

func alikeNumber(typed string) string {
	if numbers := readings(typed); len(numbers) == 1 {
		return formatNumber(numbers[0])
	}
	return strings.TrimSpace(typed)
}

func (list *Intervals) accept(typed string) error {
	numbers := readings(typed)
	if len(numbers) == 0 {
		return fault.Invalid("accept", "“{{text}}” is not a number.", "text", typed)
	}
	if list.match(typed).worth() < 1 {
		*list = afterFullCredit(*list, Interval{Value: &numbers[0], Credit: 1})
	}
	return nil
}

// afterFullCredit inserts an answer before any that could match it for less.
func afterFullCredit[T interface{ worth() float64 }](list []T, added T) []T {
	place := 0
	for place < len(list) && list[place].worth() == 1 {
		place++
	}
	return slices.Insert(list, place, added)
}

// Typed implements Typable.
func (b *GapFillBody) Typed(answer Answer) (typed []Typed) {
	for i, filled := range answer.Texts {
		gap := b.Gaps[i]
		switch worth, _ := gap.mark(filled); gap.Kind {
		case TypedGap:
			typed = append(typed, Typed{i, filled, gap.Normalise(filled), worth})
		case NumberGap:
			typed = append(typed, Typed{i, filled, alikeNumber(filled), worth})
		}
	}
	return typed
}

// Accept implements Typable.
func (b *GapFillBody) Accept(typed Typed) error {
	if typed.Gap >= len(b.Gaps) || b.Gaps[typed.Gap].Kind != TypedGap && b.Gaps[typed.Gap].Kind != NumberGap {
		return fault.Invalid("accept", "Nothing is typed in gap {{number}}.", "number", typed.Gap+1)
	}
	gap := &b.Gaps[typed.Gap]
	if gap.Kind == NumberGap {
		return gap.Numbers.accept(typed.Text)
	}
	if worth, _ := gap.mark(typed.Text); worth < 1 {
		gap.Answers = afterFullCredit(gap.Answers, Variant{Text: gap.literal(typed.Text), Credit: 1})
	}
	return nil
}

// Picks reports whether the question is answered by picking from its options.
func (q Question) Picks() bool {
	_, picks := q.Body.(interface{ picks() })
	return picks
}

func (*OptionList) picks() {}

func (*TrueFalseBody) picks() {}
