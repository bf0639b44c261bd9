package item

import "math/rand/v2"

// Prompt is all that a student's browser gets before answering.
type Prompt struct {
	Type    Type        `json:"type"`
	Stem    string      `json:"stem"`
	Options []string    `json:"options"`
	Passage *Passage    `json:"passage,omitzero"`
	Parts   []string    `json:"parts,omitempty" doc:"What the options are matched to."`
	Text    string      `json:"text,omitempty" doc:"HTML with [[1]], [[2]] and so on for the gaps."`
	Gaps    []GapPrompt `json:"gaps,omitempty"`
	Unit    string      `json:"unit,omitempty" doc:"Shown after a number."`
	Words   int         `json:"words,omitzero" doc:"The length that an essay should have."`
	Audio   string      `json:"audio,omitempty" doc:"The address of a recording to play."`
	Say     string      `json:"say,omitempty" doc:"Without a recording, what a synthetic voice says. Only in practice."`
	Lang    string      `json:"lang,omitempty" doc:"The language that is spoken."`
}

// Order draws the order in which one student sees the options.
func (q Question) Order(rng *rand.Rand) Order {
	options, shuffle := q.Body.Options()
	order := make(Order, len(options))
	for i := range order {
		order[i] = i
	}
	if shuffle {
		rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	return order
}

// Prompt returns the question without its key, with the options in an order.
func (q Question) Prompt(order Order) Prompt {
	options, _ := q.Body.Options()
	prompt := Prompt{Type: q.Type, Stem: q.Stem, Options: make([]string, len(order)), Passage: q.Passage}
	for place, option := range order {
		prompt.Options[place] = options[option]
	}
	if body, ok := q.Body.(prompter); ok {
		body.prompt(&prompt, order)
	}
	return prompt
}
