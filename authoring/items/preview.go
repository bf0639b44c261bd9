package items

import (
	"math/rand/v2"

	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/access"
)

// Trial is an unsaved item to preview, perhaps with an answer to try.
type Trial struct {
	Content    item.Content    `json:"content"`
	Parameters item.Parameters `json:"parameters" required:"false"`
	Answer     *item.Answer    `json:"answer,omitzero"`
}

// Preview is an unsaved item as a student would get it.
type Preview struct {
	Prompt  item.Prompt   `json:"prompt"`
	Curve   item.Curve    `json:"curve" doc:"The parameters, with assumed values filled in."`
	Verdict *item.Verdict `json:"verdict,omitzero" doc:"Present when an answer was tried."`
}

// Try previews an item, which may be unfinished unless an answer is given.
func Try(actor access.Actor, trial Trial) (Preview, error) {
	if err := actor.Require(access.ReadBanks); err != nil {
		return Preview{}, err
	}
	question, err := tidy(trial.Content)
	if err != nil {
		return Preview{}, err
	}
	// A fixed seed keeps the options still while the teacher types.
	order := question.Order(rand.New(rand.NewPCG(1, 2)))
	preview := Preview{Prompt: question.Prompt(order), Curve: trial.Parameters.Resolve(question.Body.Guess())}
	if trial.Answer == nil {
		return preview, nil
	}
	if err := question.Check(); err != nil {
		return Preview{}, err
	}
	marked, err := question.Mark(order, *trial.Answer)
	if err != nil {
		return Preview{}, err
	}
	preview.Verdict = new(question.Verdict(order, marked))
	return preview, nil
}
