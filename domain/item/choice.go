package item

import (
	"math"
	"slices"

	"github.com/ogive/ogive/domain/fault"
)

// The types in which a student picks from written options.
var (
	Choice      = register("choice", func() Body { return &ChoiceBody{} })
	MultiChoice = register("multi_choice", func() Body { return &MultiChoiceBody{} })
)

// Option is one thing to pick. Text is HTML.
type Option struct {
	Text    string `json:"text"`
	Correct bool   `json:"correct"`
}

// OptionList is what single and multiple choice share.
type OptionList struct {
	List      []Option `json:"options"`
	KeepOrder bool     `json:"keep_order,omitempty" doc:"Do not shuffle the options."`
}

// Tidy implements Body. A blank option marked correct stays, for Check to name.
func (b *OptionList) Tidy(clean func(string) string) {
	for i := range b.List {
		b.List[i].Text = clean(b.List[i].Text)
	}
	b.List = slices.DeleteFunc(b.List, func(o Option) bool { return o.Text == "" && !o.Correct })
}

// Check implements Body.
func (b *OptionList) Check() error {
	const field = "content.body"
	if len(b.List) < 2 || len(b.List) > MaxOptions {
		return fault.Invalid(field, "Give between 2 and {{limit}} options.", "limit", MaxOptions)
	}
	for i, option := range b.List {
		if option.Text == "" {
			return fault.Invalid(field, "An option that is marked correct is empty.")
		}
		if first := slices.IndexFunc(b.List, func(o Option) bool { return o.Text == option.Text }); first < i {
			return fault.Invalid(field, "Options {{first}} and {{second}} are the same.", "first", first+1, "second", i+1)
		}
	}
	if len(b.Key().Choices) == 0 {
		return fault.Invalid(field, "Mark the correct option.")
	}
	return nil
}

// Options implements Body.
func (b *OptionList) Options() ([]string, bool) {
	options := make([]string, len(b.List))
	for i, option := range b.List {
		options[i] = option.Text
	}
	return options, !b.KeepOrder
}

// Key implements Body.
func (b *OptionList) Key() Answer {
	var key Answer
	for i, option := range b.List {
		if option.Correct {
			key.Choices = append(key.Choices, i)
		}
	}
	return key
}

// ChoiceBody has one correct option.
type ChoiceBody struct{ OptionList }

// Check implements Body.
func (b *ChoiceBody) Check() error {
	if len(b.Key().Choices) > 1 {
		return fault.Invalid("content.body", "Single choice has one correct option. Use multiple choice for several.")
	}
	return b.OptionList.Check()
}

// Score implements Body.
func (b *ChoiceBody) Score(answer Answer) (float64, error) {
	if len(answer.Choices) != 1 {
		return 0, fault.Invalid("answer", "Choose one option.")
	}
	return credit(slices.Equal(answer.Choices, b.Key().Choices)), nil
}

// Guess implements Body.
func (b *ChoiceBody) Guess() float64 { return 1 / float64(max(len(b.List), 2)) }

// MultiChoiceBody is right when exactly the correct options are picked.
type MultiChoiceBody struct{ OptionList }

// Score implements Body.
func (b *MultiChoiceBody) Score(answer Answer) (float64, error) {
	if len(answer.Choices) == 0 {
		return 0, fault.Invalid("answer", "Choose at least one option.")
	}
	picked := slices.Compact(slices.Sorted(slices.Values(answer.Choices)))
	return credit(slices.Equal(picked, b.Key().Choices)), nil
}

// Guess implements Body: one of the non-empty sets of options.
func (b *MultiChoiceBody) Guess() float64 {
	return 1 / (math.Exp2(float64(max(len(b.List), 2))) - 1)
}
