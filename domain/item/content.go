// Package item defines what a question is, what a student sees of it, and how
// an answer scores. Each item type is one file that registers its Body.
package item

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
)

// Limits of one item.
const (
	MaxHTML       = 200_000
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
	Passage  *Passage        `json:"passage,omitzero"`
}

// Passage is a text that several items are about. Each holds its own copy, so
// that a version of an item is all that a student saw.
type Passage struct {
	Key   string `json:"key" pattern:"^[A-Za-z0-9_-]{1,64}$" doc:"The same in all the items of a bank that share the passage."`
	Title string `json:"title"`
	Text  string `json:"text" doc:"HTML."`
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
	// Score returns credit from 0 to 1, a fault if the answer does not fit, or an
	// Unscored if a machine cannot judge it.
	Score(answer Answer) (float64, error)
	// Key returns an answer with full credit.
	Key() Answer
	// Guess is the chance of full credit from a blind guess.
	Guess() float64
	// Lines describes the body and its key in lines of HTML, for search and for
	// comparing versions.
	Lines() []string
}

// What only some bodies can do.
type (
	// A prompter shows more than a list of options.
	prompter interface{ prompt(*Prompt, Order) }
	// A commenter has feedback on particular answers, as HTML.
	commenter interface{ comments(Answer) []string }
	// A selfContained body may stand without a stem. It returns its own text.
	selfContained interface{ ownText() string }
	// A restricted body does not suit every use.
	restricted interface{ use() Use }
)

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
	Passage        *Passage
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
	return Question{Type: c.Type, Stem: c.Stem, Feedback: c.Feedback, Body: body, Passage: c.Passage}, nil
}

// Encode is the inverse of Decode.
func (q Question) Encode() Content {
	body, err := json.Marshal(q.Body)
	if err != nil {
		panic(fmt.Sprintf("item: the body of %s cannot be encoded: %v", q.Type, err))
	}
	return Content{Type: q.Type, Stem: q.Stem, Feedback: q.Feedback, Body: body, Passage: q.Passage}
}

// Tidy cleans all of the question's HTML. clean returns "" for what shows nothing.
func (q *Question) Tidy(clean func(html string) string) {
	q.Stem, q.Feedback = clean(q.Stem), clean(q.Feedback)
	q.Body.Tidy(clean)
	if p := q.Passage; p != nil {
		q.Passage = &Passage{p.Key, text.Shorten(text.Tidy(p.Title), fault.MaxName), clean(p.Text)}
	}
}

// Check says why a tidy question cannot be served.
func (q Question) Check() error {
	if q.Heading() == "" {
		return fault.Invalid("content.stem", "Write the question.")
	}
	if q.Passage != nil && (q.Passage.Text == "" || q.Passage.Key == "") {
		return fault.Invalid("content.passage", "Write the passage, or remove it.")
	}
	size := len(q.Stem) + len(q.Feedback)
	for _, line := range q.Body.Lines() {
		size += len(line)
	}
	if size > MaxHTML || q.Passage != nil && len(q.Passage.Text) > MaxHTML {
		return fault.Invalid("content.stem", "An item holds at most {{limit}} kB of text.", "limit", MaxHTML/1000)
	}
	return q.Body.Check()
}

// Heading is the HTML by which a list shows the question.
func (q Question) Heading() string {
	if body, ok := q.Body.(selfContained); ok {
		return strings.TrimSpace(q.Stem + " " + body.ownText())
	}
	return q.Stem
}

// Use says where an item can be served.
type Use string

// The uses.
const (
	// Anywhere is marked at once, and suits every test.
	Anywhere Use = ""
	// InPractice would give its answer away in a graded test.
	InPractice Use = "practice"
	// Written is marked by a teacher, so no test can adapt to it.
	Written Use = "written"
	// Nowhere asks nothing.
	Nowhere Use = "nowhere"
)

// Use says where the question can be served.
func (q Question) Use() Use {
	if body, ok := q.Body.(restricted); ok {
		return body.use()
	}
	return Anywhere
}
