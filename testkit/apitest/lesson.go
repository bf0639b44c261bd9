package apitest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
)

// Secret is in the feedback of a Lesson's items, so that a leak can be seen.
const Secret = "SECRET-FEEDBACK"

// Lesson is a teacher with a class and a bank, all named after a label.
type Lesson struct {
	School   *School
	Teacher  *Client
	Class    roster.Class
	Students []*Client
	Bank     bank.Bank
	// Tree is a unit; a topic of weight 3 with two concepts; a topic of weight 1 with one.
	Tree tree.Tree
	// Items are six for each concept, in order. The right option reads "right".
	Items []items.Item
}

// Lesson adds a teacher, in a department named by the label, with some students.
func (s *School) Lesson(label string, students int) *Lesson {
	s.tb.Helper()
	l := &Lesson{School: s, Teacher: s.Staff("Teacher of "+label[:1], access.Teacher, label[:1])}
	l.Class = Call[roster.Class](l.Teacher, "POST /classes", Map{"name": label + " class"})
	for i := range students {
		l.Students = append(l.Students, l.Enrol(fmt.Sprintf("%s student %c", label, 'A'+i)))
	}
	l.Bank = Call[bank.Bank](l.Teacher, "POST /banks", Map{"name": label + " bank"})
	outline := label + " unit\n Adding (3)\n  Small sums\n  Large sums\n Halving (1)\n  Halves"
	l.Tree = tree.Arrange(Call[[]tree.Node](l.Teacher, "POST /banks/%d/outline", Map{"outline": outline}, l.Bank.ID))
	for _, concept := range l.Tree.Concepts() {
		for i := range 6 {
			l.Items = append(l.Items, l.Write(ChoiceItem(fmt.Sprintf("%s %s %d", label, concept.Name, i), concept.ID)))
		}
	}
	return l
}

// Enrol adds a new student to the class, and signs them in.
func (l *Lesson) Enrol(name string) *Client {
	added := Call[[]roster.Student](l.Teacher, "POST /classes/%d/students", Map{"students": []Map{{"name": name}}}, l.Class.ID)
	return l.School.As(added[0].ID)
}

// Write adds an item to the bank.
func (l *Lesson) Write(draft items.Draft) items.Item {
	return Call[items.Item](l.Teacher, "POST /banks/%d/items", draft, l.Bank.ID)
}

// ChoiceItem has four options, of which the first is right.
func ChoiceItem(stem string, conceptIDs ...int64) items.Draft {
	body := &item.ChoiceBody{OptionList: item.OptionList{List: []item.Option{{Text: "right", Correct: true}, {Text: "wrong 1"}, {Text: "wrong 2"}, {Text: "wrong 3"}}}}
	draft := items.Draft{Content: item.Question{Type: item.Choice, Stem: stem, Feedback: Secret, Body: body}.Encode()}
	for _, id := range conceptIDs {
		draft.Links = append(draft.Links, item.Link{ConceptID: id, Importance: 2})
	}
	return draft
}

// TestDraft is a test of the whole unit.
func (l *Lesson) TestDraft(kind blueprint.Kind) blueprint.Draft {
	return blueprint.Draft{
		BankID: l.Bank.ID, Name: l.Bank.Name + " test", Kind: kind,
		Settings: blueprint.Settings{NodeIDs: []int64{l.Tree[0].ID}, MaxLength: 30},
	}
}

// Assign creates a test and gives it to the whole class.
func (l *Lesson) Assign(draft blueprint.Draft) delivery.Assignment {
	test := Call[blueprint.Test](l.Teacher, "POST /tests", draft)
	return Call[[]delivery.Assignment](l.Teacher, "POST /tests/%d/assignments", Map{"audiences": []Map{{"class_id": l.Class.ID}}}, test.ID)[0]
}

// Start begins or resumes an attempt.
func (c *Client) Start(assignmentID int64) delivery.State {
	c.tb.Helper()
	return Call[delivery.State](c, "POST /assignments/%d/attempts", nil, assignmentID)
}

// Submission answers the ChoiceItem that is showing, rightly or wrongly.
func Submission(state delivery.State, right bool) delivery.Submission {
	place := slices.IndexFunc(state.Prompt.Options, func(option string) bool { return strings.Contains(option, "right") == right })
	return delivery.Submission{Position: state.Position, Answer: item.Answer{Choices: []int{place}}}
}

// Answer sends a Submission.
func (c *Client) Answer(state delivery.State, right bool) delivery.Receipt {
	c.tb.Helper()
	return Call[delivery.Receipt](c, "POST /attempts/%d/answers", Submission(state, right), state.AttemptID)
}

// Take answers to the end, rightly where the stem holds one of the known texts.
func (c *Client) Take(assignmentID int64, known ...string) delivery.State {
	c.tb.Helper()
	state := c.Start(assignmentID)
	for !state.Finished {
		state = c.Answer(state, slices.ContainsFunc(known, func(text string) bool { return strings.Contains(state.Prompt.Stem, text) })).Next
	}
	return state
}
