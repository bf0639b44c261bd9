package item

import (
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
)

// The types that no machine marks.
var (
	Essay = register("essay", func() Body { return &EssayBody{} })
	// TextBlock asks nothing. It keeps the instructions that other systems store as questions.
	TextBlock = register("text", func() Body { return &TextBody{} })
)

// MaxEssayWords bounds the length that an essay can ask for.
const MaxEssayWords = 5000

// ByHand is what a teacher needs to mark an answer.
type ByHand struct {
	Guidance string `json:"guidance,omitempty" doc:"HTML, for the marker only."`
	RubricID int64  `json:"rubric_id,omitzero" doc:"A rubric to mark with."`
}

// Marking returns how a teacher marks the item.
func (h ByHand) Marking() ByHand { return h }

// EssayBody is marked by a teacher, by hand or with a rubric.
type EssayBody struct {
	ByHand
	Words int `json:"words,omitzero" doc:"The length to aim for."`
}

// Tidy implements Body.
func (b *EssayBody) Tidy(clean func(string) string) { b.Guidance = clean(b.Guidance) }

// Check implements Body.
func (b *EssayBody) Check() error {
	if b.Words < 0 || b.Words > MaxEssayWords {
		return fault.Invalid("content.body", "An essay asks for at most {{limit}} words.", "limit", MaxEssayWords)
	}
	return nil
}

// Options implements Body.
func (b *EssayBody) Options() ([]string, bool) { return nil, false }

// Score implements Body.
func (b *EssayBody) Score(answer Answer) (float64, error) {
	if text.Tidy(answer.Text) == "" {
		return 0, fault.Invalid("answer", "Type an answer.")
	}
	return 0, Waiting
}

// Key implements Body. There is none.
func (b *EssayBody) Key() Answer { return Answer{} }

// Guess implements Body.
func (b *EssayBody) Guess() float64 { return 0.02 }

// Lines implements Body.
func (b *EssayBody) Lines() []string { return []string{b.Guidance} }

func (b *EssayBody) prompt(p *Prompt, _ Order) { p.Words = b.Words }

func (b *EssayBody) use() Use { return Written }

// TextBody is empty.
type TextBody struct{}

// Tidy implements Body.
func (b *TextBody) Tidy(func(string) string) {}

// Check implements Body.
func (b *TextBody) Check() error { return nil }

// Options implements Body.
func (b *TextBody) Options() ([]string, bool) { return nil, false }

// Score implements Body.
func (b *TextBody) Score(Answer) (float64, error) {
	return 0, fault.Invalid("answer", "This text takes no answer.")
}

// Key implements Body.
func (b *TextBody) Key() Answer { return Answer{} }

// Guess implements Body.
func (b *TextBody) Guess() float64 { return 0 }

// Lines implements Body.
func (b *TextBody) Lines() []string { return nil }

func (b *TextBody) use() Use { return Nowhere }
