package api_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/school/todo"
	"github.com/ogive/ogive/testkit/apitest"
)

func init() { expect("GET /todo", signedIn, plain) }

func TestWorkWaitsOnlyForThoseWhoseItIs(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l, reviewer := s.Lesson("Oak", 2), s.Staff("Reviewer", access.Reviewer, "")
	waiting := func(c *apitest.Client) []todo.Todo { return apitest.Get[[]todo.Todo](c, "/todo") }
	assert.Empty(t, waiting(l.Teacher))

	l.Assign(l.TestDraft(blueprint.Practice))
	cardOf(l, l.Students[0])
	assert.Equal(t, []todo.Todo{{Kind: "cards", ID: l.Class.ID, Name: "Oak class", Count: 1}}, waiting(l.Teacher))
	assert.Equal(t, []todo.Todo{{Kind: "passwords", Count: 2}}, waiting(s.Admin))

	l.Teacher.Must("PUT /banks/%d", Map{"name": "Oak bank", "reviewed": true}, l.Bank.ID)
	l.Write(apitest.ChoiceItem("New", l.Tree.Concepts()[0].ID))
	assert.Empty(t, waiting(reviewer))
	l.Teacher.Must("PUT /banks/%d/shares/%d", Map{"access": "view"}, l.Bank.ID, reviewer.ID)
	assert.Equal(t, []todo.Todo{{Kind: "review", ID: l.Bank.ID, Name: "Oak bank", Count: 1}}, waiting(reviewer))
}

func TestATakenTestLeadsToWhoIsBehindUntilThereIsPractice(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 1)
	cardOf(l, l.Students[0])
	waiting := func() []todo.Todo { return apitest.Get[[]todo.Todo](l.Teacher, "/todo") }
	test := l.Assign(l.TestDraft(blueprint.Diagnostic))
	assert.Empty(t, waiting())
	l.School.As(l.Students[0].ID).Take(test.ID)
	assert.Equal(t, []todo.Todo{{Kind: "behind", ID: l.Class.ID, Name: "Oak class", Count: 1}}, waiting())
	l.Assign(l.TestDraft(blueprint.Practice))
	assert.Empty(t, waiting())
}
