package api_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/testkit/apitest"
)

const changeNode = "PATCH /banks/%d/nodes/%d"

func curriculumOf(l *apitest.Lesson) []items.CoveredNode {
	return apitest.Get[[]items.CoveredNode](l.Teacher, "/banks/%d/nodes", l.Bank.ID)
}

func namesIn(l *apitest.Lesson) (names []string) {
	for _, node := range curriculumOf(l)[1:] {
		names = append(names, node.Name)
	}
	return names
}

func TestEditingTheCurriculum(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 0)
	unit, adding, small, large, halving := l.Tree[0], l.Tree[1], l.Tree[2], l.Tree[3], l.Tree[4]
	l.Write(apitest.ChoiceItem("Both", small.ID, large.ID))
	nodes := curriculumOf(l)
	assert.Equal(t, items.CoveredNode{Node: adding, Share: 0.75, Items: 13}, nodes[1], "an item on two of a topic's concepts counts once")
	assert.Equal(t, items.CoveredNode{Node: small, Share: 0.5, Items: 7, Needed: 4}, nodes[2])

	l.Teacher.Must(changeNode, Map{"parent_id": halving.ID, "position": 0}, l.Bank.ID, large.ID)
	l.Teacher.Must(changeNode, Map{"position": 0}, l.Bank.ID, halving.ID)
	moved := []string{"Halving", "Large sums", "Halves", "Adding", "Small sums"}
	assert.Equal(t, moved, namesIn(l))
	l.Teacher.Refused(http.StatusUnprocessableEntity, changeNode, Map{"name": "Lost", "parent_id": unit.ID}, l.Bank.ID, small.ID)

	l.Teacher.Must(changeNode, Map{"archived": true}, l.Bank.ID, halving.ID)
	assert.Equal(t, moved[3:], namesIn(l))
	assert.Equal(t, []tree.Node{halving}, apitest.Get[[]tree.Node](l.Teacher, "/banks/%d/archived-nodes", l.Bank.ID))
	l.Teacher.Must(changeNode, Map{"archived": false}, l.Bank.ID, halving.ID)
	assert.Equal(t, moved, namesIn(l))

	added := apitest.Call[[]tree.Node](l.Teacher, "POST /banks/%d/outline", Map{"parent_id": unit.ID, "outline": "ADDING\n Small sums\nSharing"}, l.Bank.ID)
	require.Len(t, added, 1, "what is there already is not added again")
	assert.InDelta(t, 2, added[0].Weight, 0, "the mean of its siblings")
}

func TestEveryEditIsANewVersion(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 0)
	first, update := l.Items[0], "PUT /banks/%d/items/%d"
	assert.Equal(t, 1, apitest.Call[items.Item](l.Teacher, update, editOf(first, first.Content.Stem), l.Bank.ID, first.ID).Version)

	second := apitest.Call[items.Item](l.Teacher, update, editOf(first, `<p onclick="x()">1 &lt; 2<script>x()</script></p>`), l.Bank.ID, first.ID)
	assert.Equal(t, "<p>1 &lt; 2</p>", second.Content.Stem)
	assert.Equal(t, "1 < 2", second.Title)
	l.Teacher.Refused(http.StatusConflict, update, editOf(first, "From a stale tab"), l.Bank.ID, first.ID)

	versions := apitest.Get[[]items.Version](l.Teacher, "/banks/%d/items/%d/versions", l.Bank.ID, first.ID)
	require.Len(t, versions, 2)
	assert.Equal(t, first.Content.Stem, versions[1].Content.Stem)
}

func TestAnItemThatCannotWorkIsRefusedWithItsField(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l, other := s.Lesson("Oak", 0), s.Lesson("Elm", 0)
	concept := l.Tree.Concepts()[0].ID
	tooLucky := apitest.ChoiceItem("Stem", concept)
	tooLucky.Parameters = item.Parameters{C: new(0.6), S: new(0.4)}
	for _, c := range []struct {
		field string
		draft items.Draft
	}{
		{"parameters.s", tooLucky},
		{"content.stem", apitest.ChoiceItem("<p> </p>", concept)},
		{"links", apitest.ChoiceItem("Stem")},
		{"links", apitest.ChoiceItem("Stem", l.Tree[1].ID)},
		{"links", apitest.ChoiceItem("Stem", other.Tree.Concepts()[0].ID)},
	} {
		assert.Equal(t, c.field, l.Teacher.Refused(http.StatusUnprocessableEntity, "POST /banks/%d/items", c.draft, l.Bank.ID).Field)
	}
	assert.Equal(t, 18, curriculumOf(l)[0].Items)
	l.Teacher.Refused(http.StatusNotFound, "GET /banks/%d/items/%d", nil, l.Bank.ID, other.Items[0].ID)
}

func TestSharingABank(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l, colleague := s.Lesson("Oak", 1), s.Staff("Colleague", access.Teacher, "")
	share, draft := "PUT /banks/%d/shares/%d", apitest.ChoiceItem("Stem", l.Tree.Concepts()[0].ID)
	l.Teacher.Refused(http.StatusUnprocessableEntity, share, Map{"access": "view"}, l.Bank.ID, l.Students[0].ID)

	l.Teacher.Must(share, Map{"access": "view"}, l.Bank.ID, colleague.ID)
	colleague.Must("POST /tests", l.TestDraft(blueprint.Diagnostic))
	colleague.Refused(http.StatusForbidden, "POST /banks/%d/items", draft, l.Bank.ID)

	l.Teacher.Must(share, Map{"access": "edit"}, l.Bank.ID, colleague.ID)
	colleague.Must("POST /banks/%d/items", draft, l.Bank.ID)
	colleague.Refused(http.StatusForbidden, share, Map{"access": "edit"}, l.Bank.ID, s.Admin.ID)
}

func TestAThinBankIsExplainedWhenTheTestIsSet(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 0)
	added := apitest.Call[[]tree.Node](l.Teacher, "POST /banks/%d/outline", Map{"parent_id": l.Tree[0].ID, "outline": "Sharing\n Thirds"}, l.Bank.ID)
	l.Write(apitest.ChoiceItem("Needs sums too", added[1].ID, l.Tree.Concepts()[0].ID))

	draft := l.TestDraft(blueprint.Diagnostic)
	readiness := apitest.Call[blueprint.Readiness](l.Teacher, "POST /test-check", draft)
	assert.True(t, readiness.Ready)
	assert.Equal(t, []blueprint.ThinConcept{{ID: added[1].ID, Name: "Thirds", Items: 1, Needed: 4}}, readiness.Thin)

	draft.Settings.NodeIDs = []int64{added[0].ID}
	assert.Contains(t, l.Teacher.Refused(http.StatusUnprocessableEntity, "POST /tests", draft).Detail, "no items")
	assert.Contains(t, apitest.Call[blueprint.Readiness](l.Teacher, "POST /test-check", draft).Notes[1].String(), "outside this test: 1")
}
