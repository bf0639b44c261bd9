package api_test

import (
	"net/http"
	"net/url"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/apitest"
)

const changeItems = "POST /banks/%d/item-changes"

func bulk(action string, chosen ...items.Item) items.Bulk {
	change := items.Bulk{Action: action}
	for _, it := range chosen {
		change.Items = append(change.Items, items.Ref{ItemID: it.ID, Version: it.Version})
	}
	return change
}

func titles(l *apitest.Lesson, query string) (found []string) {
	for _, row := range apitest.Get[db.Page[items.Summary]](l.Teacher, "/banks/%d/items?%s", l.Bank.ID, query).Rows {
		found = append(found, row.Title)
	}
	return found
}

func TestReview(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l, reviewer := s.Lesson("Oak", 0), s.Staff("Reviewer", access.Reviewer, "")
	assert.Equal(t, items.Approved, l.Items[0].Status, "a lone teacher is not slowed")
	l.Teacher.Must("PUT /banks/%d/shares/%d", Map{"access": "view"}, l.Bank.ID, reviewer.ID)
	l.Teacher.Must("PUT /banks/%d", Map{"name": "Reviewed", "reviewed": true}, l.Bank.ID)
	servable := func() int {
		return apitest.Call[blueprint.Readiness](l.Teacher, "POST /test-check", l.TestDraft(blueprint.Diagnostic)).Items
	}
	queued := func(c *apitest.Client) int64 { return apitest.Get[db.Page[items.Queued]](c, "/review-queue").Total }

	first := l.Write(apitest.ChoiceItem("New", l.Tree.Concepts()[0].ID))
	assert.Equal(t, []any{items.InReview, 18, int64(1), int64(0)}, []any{first.Status, servable(), queued(reviewer), queued(l.Teacher)})
	l.Teacher.Refused(http.StatusConflict, changeItems, bulk("approve", first), l.Bank.ID)

	reviewer.Must("POST /banks/%d/items/%d/comments", Map{"text": "Too vague"}, l.Bank.ID, first.ID)
	reviewer.Must(changeItems, bulk("send_back", first), l.Bank.ID)
	assert.Equal(t, []string{"New"}, titles(l, "status=draft&flag=commented"))
	second := apitest.Call[items.Item](l.Teacher, "PUT /banks/%d/items/%d", editOf(first, "Clearer"), l.Bank.ID, first.ID)
	reviewer.Refused(http.StatusConflict, changeItems, bulk("approve", first), l.Bank.ID)
	reviewer.Refused(http.StatusForbidden, changeItems, bulk("retire", second), l.Bank.ID)
	reviewer.Must(changeItems, bulk("approve", second), l.Bank.ID)
	assert.Equal(t, 19, servable())

	versions := apitest.Get[[]items.Version](reviewer, "/banks/%d/items/%d/versions", l.Bank.ID, first.ID)
	assert.Equal(t, []string{"Clearer", "✓ right", "✗ wrong 1"}, versions[0].Lines[:3])
}

func TestSearchInAnyScript(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l, other := s.Lesson("Oak", 0), s.Lesson("Elm", 0)
	other.Write(apitest.ChoiceItem("Élan vital", other.Tree.Concepts()[0].ID))
	for stem, searches := range map[string][]string{
		"Élan vital":      {"ELAN", "vit él", `"elan" (`, "elan':*"},
		"Столица России":  {"росс"},
		"中国的首都是哪里":        {"首都", "的首都", "里"},
		"ما هي عاصمة مصر": {"عاصم"},
		"เมืองหลวงของไทย": {"หลวง"},
		"भारत की राजधानी": {"राज"},
		"대한민국의 수도":        {"대한"},
	} {
		it := l.Write(apitest.ChoiceItem("Before", l.Tree.Concepts()[0].ID))
		l.Teacher.Must("PUT /banks/%d/items/%d", editOf(it, stem), l.Bank.ID, it.ID)
		for _, search := range searches {
			assert.Equal(t, []string{stem}, titles(l, "q="+url.QueryEscape(search)), search)
		}
	}
	assert.Empty(t, titles(l, "q=before"))
}

func TestBulkChangesAndFilters(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l := s.Lesson("Oak", 0)
	halves := l.Tree[5].ID
	l.Teacher.Must(changeItems, items.Bulk{Action: "tag", Tag: " Exam ", Matching: &items.Filter{}, Search: "small"}, l.Bank.ID)
	assert.Len(t, titles(l, "tag=EXAM&difficulty=3&type=choice"), 6)
	assert.Len(t, titles(l, "q=su&tag=exam&type=choice&status=approved"), 6)
	assert.Empty(t, titles(l, "q=su&type=multi_choice"))
	assert.Equal(t, []string{"exam"}, apitest.Get[items.Facets](l.Teacher, "/banks/%d/facets", l.Bank.ID).Tags)

	move := bulk("move", l.Items[0], l.Items[1])
	move.ConceptID = l.Tree[0].ID
	l.Teacher.Refused(http.StatusUnprocessableEntity, changeItems, move, l.Bank.ID)
	move.ConceptID = halves
	l.Teacher.Must(changeItems, move, l.Bank.ID)
	assert.Len(t, titles(l, "tag=exam&node_id="+strconv.FormatInt(halves, 10)), 2)
	assert.Contains(t, apitest.Get[[]items.Spread](l.Teacher, "/banks/%d/coverage", l.Bank.ID), items.Spread{ConceptID: halves, Difficulty: 3, Items: 8})

	target := apitest.Call[bank.Bank](l.Teacher, "POST /banks", Map{"name": "Target"})
	l.Teacher.Must(changeItems, items.Bulk{Action: "copy", BankID: target.ID, Matching: &items.Filter{Tag: "exam"}}, l.Bank.ID)
	copied := apitest.Get[[]items.CoveredNode](l.Teacher, "/banks/%d/nodes", target.ID)
	require.Len(t, copied, 5)
	assert.Equal(t, []any{6, "Adding", 3.0}, []any{copied[0].Items, copied[1].Name, copied[1].Weight})

	l.Assign(l.TestDraft(blueprint.Practice))
	uses := func() []blueprint.Usage {
		return apitest.Get[[]blueprint.Usage](l.Teacher, "/banks/%d/items/%d/tests", l.Bank.ID, l.Items[9].ID)
	}
	assert.Len(t, uses(), 1)
	l.Teacher.Refused(http.StatusUnprocessableEntity, changeItems, bulk("retire", l.Items[9], s.Lesson("Elm", 0).Items[0]), l.Bank.ID)
	l.Teacher.Must(changeItems, bulk("retire", l.Items[9]), l.Bank.ID)
	assert.Empty(t, uses())
	assert.Len(t, titles(l, ""), 17)
	assert.Len(t, titles(l, "q=su&status=retired"), 1)
}

func TestNearDuplicatesArePointedOut(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 0)
	concept := l.Tree.Concepts()[0].ID
	for _, stem := range []string{"Which river flows through Budapest, Vienna and Belgrade?", "<p>Which <b>river</b> flows through budapest,Vienna and Belgrade?</p>", "7 − 2", "2 − 7"} {
		l.Write(apitest.ChoiceItem(stem, concept))
	}
	assert.Len(t, titles(l, "flag=duplicate"), 2)
	reworded := apitest.ChoiceItem("Which river runs through Bratislava, Vienna and Belgrade?", concept).Content
	assert.Len(t, apitest.Call[[]items.Summary](l.Teacher, "POST /banks/%d/similar-items", reworded, l.Bank.ID), 2)
}
