// Package item defines what a question is, what a student sees of it, and how
// an answer scores. Each item type is one file that registers its Body.
package item

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/ogive/ogive/domain/fault"
)

// Limits of one item.
const (
	MaxHTML       = 100_000
	MaxOptions    = 26
	MaxTypedChars = 500
)

// Type names an item type.
type Type string

// Content is an item as it is stored and exchanged. Stem and Feedback are HTML.
type Content struct {
	Type     Type            `json:"type"`
	Stem     string          `json:"stem"`
	Feedback string          `json:"feedback" required:"false"`
	Body     json.RawMessage `json:"body" doc:"The part that depends on the type, including the key."`
}

// Body is the part of an item that depends on its type.
type Body interface {
	// Tidy cleans the body's HTML with clean and drops what was left blank.
	Tidy(clean func(html string) string)
	// Check says why a tidy body cannot be served.
	Check() error
	// Options returns the HTML of what a student picks from, in authored order,
	// and whether the order may be shuffled.
	Options() (options []string, shuffle bool)
	// Score returns credit from 0 to 1, or a fault if the answer does not fit.
	Score(answer Answer) (float64, error)
	// Key returns an answer with full credit.
	Key() Answer
	// Guess is the chance of full credit from a blind guess.
	Guess() float64
}

var bodies = map[Type]func() Body{}

func register(t Type, newBody func() Body) Type {
	bodies[t] = newBody
	return t
}

// Types lists the item types.
func Types() []Type { return slices.Sorted(maps.Keys(bodies)) }

// NewBody returns an empty body of a type, or nil for an unknown type.
func NewBody(t Type) Body {
	if newBody, ok := bodies[t]; ok {
		return newBody()
	}
	return nil
}

// Question is Content with its body decoded.
type Question struct {
	Type           Type
	Stem, Feedback string
	Body           Body
}

// Decode reads the body.
func (c Content) Decode() (Question, error) {
	body := NewBody(c.Type)
	if body == nil {
		return Question{}, fault.Invalid("content.type", "“{{type}}” is not an item type.", "type", c.Type)
	}
	decoder := json.NewDecoder(bytes.NewReader(c.Body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(body); err != nil {
		return Question{}, fault.Invalid("content.body", "The body does not fit the type {{type}}: {{reason}}", "type", c.Type, "reason", err)
	}
	return Question{Type: c.Type, Stem: c.Stem, Feedback: c.Feedback, Body: body}, nil
}

// Encode is the inverse of Decode.
func (q Question) Encode() Content {
	body, err := json.Marshal(q.Body)
	if err != nil {
		panic(fmt.Sprintf("item: the body of %s cannot be encoded: %v", q.Type, err))
	}
	return Content{Type: q.Type, Stem: q.Stem, Feedback: q.Feedback, Body: body}
}

// Tidy cleans all of the question's HTML. clean returns "" for what shows nothing.
func (q *Question) Tidy(clean func(html string) string) {
	q.Stem, q.Feedback = clean(q.Stem), clean(q.Feedback)
	q.Body.Tidy(clean)
}

// Check says why a tidy question cannot be served.
func (q Question) Check() error {
	if q.Stem == "" {
		return fault.Invalid("content.stem", "Write the question.")
	}
	size := len(q.Stem) + len(q.Feedback)
	options, _ := q.Body.Options()
	for _, option := range options {
		size += len(option)
	}
	if size > MaxHTML {
		return fault.Invalid("content.stem", "An item holds at most {{limit}} kB of text.", "limit", MaxHTML/1000)
	}
	return q.Body.Check()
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

// Prompt is all that a student's browser gets before answering.
type Prompt struct {
	Type    Type     `json:"type"`
	Stem    string   `json:"stem"`
	Options []string `json:"options"`
}

// Prompt returns the question without its key, with the options in an order.
func (q Question) Prompt(order Order) Prompt {
	options, _ := q.Body.Options()
	shown := make([]string, len(order))
	for place, option := range order {
		shown[place] = options[option]
	}
	return Prompt{Type: q.Type, Stem: q.Stem, Options: shown}
}

// Mark scores an answer to the prompt, and returns it in authored order, as it
// is stored. A skip scores 0.
func (q Question) Mark(order Order, shown Answer) (authored Answer, score float64, err error) {
	if authored, err = order.ToAuthored(shown); err != nil || authored.Skipped {
		return authored, 0, err
	}
	score, err = q.Body.Score(authored)
	return authored, score, err
}

// Verdict is an answer beside its key. A student gets one only when the test allows.
type Verdict struct {
	Answer   Answer  `json:"answer"`
	Key      Answer  `json:"key"`
	Score    float64 `json:"score" doc:"From 0 to 1."`
	Feedback string  `json:"feedback"`
}

// Verdict describes a stored answer in the order in which it was shown.
func (q Question) Verdict(order Order, authored Answer, score float64) Verdict {
	return Verdict{Answer: order.ToShown(authored), Key: order.ToShown(q.Body.Key()), Score: score, Feedback: q.Feedback}
}
