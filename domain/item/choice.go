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
	// Credit is a share of the item's score. In single choice it is for an option
	// that is not the correct one; in multiple choice it may be negative.
	Credit   *float64 `json:"credit,omitempty"`
	Feedback string   `json:"feedback,omitempty" doc:"HTML, for a student who picks this option."`
}

// OptionList is what single and multiple choice share.
type OptionList struct {
	List      []Option `json:"options"`
	KeepOrder bool     `json:"keep_order,omitempty" doc:"Do not shuffle the options."`
}

// Tidy implements Body. A blank option marked correct stays, for Check to name.
func (b *OptionList) Tidy(clean func(string) string) {
	for i := range b.List {
		b.List[i].Text, b.List[i].Feedback = clean(b.List[i].Text), clean(b.List[i].Feedback)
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
		if option.Credit != nil && !(math.Abs(*option.Credit) <= 1) {
			return errCredit()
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

// Lines implements Body.
func (b *OptionList) Lines() []string {
	lines := make([]string, len(b.List))
	for i, option := range b.List {
		worth := credit(option.Correct)
		if option.Credit != nil {
			worth = *option.Credit
		}
		lines[i] = line(worth, option.Text, option.Feedback)
	}
	return lines
}

func (b *OptionList) comments(answer Answer) (comments []string) {
	for i, option := range b.List {
		if slices.Contains(answer.Choices, i) {
			comments = append(comments, option.Feedback)
		}
	}
	return comments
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
	if len(answer.Choices) != 1 || answer.Choices[0] == Blank {
		return 0, fault.Invalid("answer", "Choose one option.")
	}
	return b.List[answer.Choices[0]].worth(), nil
}

func (o Option) worth() float64 {
	if o.Correct || o.Credit == nil {
		return credit(o.Correct)
	}
	return share(*o.Credit)
}

// Guess implements Body.
func (b *ChoiceBody) Guess() float64 { return 1 / float64(max(len(b.List), 2)) }

// MultiChoiceBody is right when exactly the correct options are picked.
type MultiChoiceBody struct {
	OptionList
	Partial bool `json:"partial,omitempty" doc:"Each option picked adds its credit. By default a correct one adds an equal share, and a wrong one takes as much away."`
}

// Credits returns what picking each option adds, when there is partial credit.
func (b *MultiChoiceBody) Credits() []float64 {
	each := 1 / float64(len(b.Key().Choices))
	credits := make([]float64, len(b.List))
	for i, option := range b.List {
		switch {
		case option.Credit != nil:
			credits[i] = *option.Credit
		case option.Correct:
			credits[i] = each
		default:
			credits[i] = -each
		}
	}
	return credits
}

// Check implements Body.
func (b *MultiChoiceBody) Check() error {
	if err := b.OptionList.Check(); err != nil {
		return err
	}
	if score, _ := b.Score(b.Key()); score < 1 {
		return fault.Invalid("content.body", "The credit of the correct options must add up to 100%.")
	}
	return nil
}

// Score implements Body.
func (b *MultiChoiceBody) Score(answer Answer) (float64, error) {
	if len(answer.Choices) == 0 || slices.Contains(answer.Choices, Blank) {
		return 0, fault.Invalid("answer", "Choose at least one option.")
	}
	picked := slices.Compact(slices.Sorted(slices.Values(answer.Choices)))
	if !b.Partial {
		return credit(slices.Equal(picked, b.Key().Choices)), nil
	}
	total, credits := 0.0, b.Credits()
	for _, option := range picked {
		total += credits[option]
	}
	return share(total), nil
}

// Guess implements Body: one of the non-empty sets of options.
func (b *MultiChoiceBody) Guess() float64 {
	return 1 / (math.Exp2(float64(max(len(b.List), 2))) - 1)
}
