package item

import "github.com/ogive/ogive/domain/fault"

// TrueFalse is a statement to judge. Choice 0 is true and choice 1 is false.
var TrueFalse = register("true_false", func() Body { return &TrueFalseBody{} })

// TrueFalseBody says whether the statement holds.
type TrueFalseBody struct {
	// IsTrue is nil until the teacher chooses, so that no key is set by oversight.
	IsTrue  *bool  `json:"is_true,omitempty"`
	IfTrue  string `json:"if_true,omitempty" doc:"Feedback, as HTML, for a student who says true."`
	IfFalse string `json:"if_false,omitempty"`
}

// Tidy implements Body.
func (b *TrueFalseBody) Tidy(clean func(string) string) {
	b.IfTrue, b.IfFalse = clean(b.IfTrue), clean(b.IfFalse)
}

// Check implements Body.
func (b *TrueFalseBody) Check() error {
	if b.IsTrue == nil {
		return fault.Invalid("content.body", "Say whether the statement is true or false.")
	}
	return nil
}

// Options implements Body. The player shows them in the student's language.
func (b *TrueFalseBody) Options() ([]string, bool) { return []string{"True", "False"}, false }

// Score implements Body.
func (b *TrueFalseBody) Score(answer Answer) (float64, error) {
	if len(answer.Choices) != 1 || answer.Choices[0] == Blank {
		return 0, fault.Invalid("answer", "Choose true or false.")
	}
	return credit(answer.Choices[0] == b.Key().Choices[0]), nil
}

// Key implements Body.
func (b *TrueFalseBody) Key() Answer {
	if b.IsTrue != nil && *b.IsTrue {
		return Answer{Choices: []int{0}}
	}
	return Answer{Choices: []int{1}}
}

// Guess implements Body.
func (b *TrueFalseBody) Guess() float64 { return 0.5 }

// Lines implements Body.
func (b *TrueFalseBody) Lines() []string {
	isTrue := b.Key().Choices[0] == 0
	return []string{line(credit(isTrue), "True", b.IfTrue), line(credit(!isTrue), "False", b.IfFalse)}
}

func (b *TrueFalseBody) comments(answer Answer) []string {
	return []string{b.IfTrue, b.IfFalse}[answer.Choices[0]:][:1]
}
