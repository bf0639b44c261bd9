package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/paper"
	"github.com/ogive/ogive/classroom/regrade"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/testkit/apitest"
)

const enterPaper = "POST /assignments/%d/paper/results"

// onPaper assigns a fixed test of some entries, and draws two forms.
func onPaper(l *apitest.Lesson, entries ...blueprint.Entry) (int64, []paper.Form) {
	draft := l.TestDraft(blueprint.Fixed)
	draft.Settings.Form.Sections = []blueprint.Section{{Entries: entries}}
	id := l.Assign(draft).ID
	l.Teacher.Must("POST /assignments/%d/paper/forms", Map{"count": 2}, id)
	return id, paperOf(l, id).Forms
}

func paperOf(l *apitest.Lesson, id int64) paper.Overview {
	return apitest.Get[paper.Overview](l.Teacher, "/assignments/%d/paper", id)
}

func entered(l *apitest.Lesson, id int64, points bool, file string) (results []string) {
	for _, row := range apitest.Call[paper.Report](l.Teacher, enterPaper, paper.Upload{File: []byte(file), Points: points}, id).Rows {
		results = append(results, fmt.Sprint(row.Effect, " ", row.Points.Earned, "/", row.Points.Possible))
	}
	return results
}

func TestThePrintedKeyEarnsFullPointsInEveryType(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 3)
	entries := []blueprint.Entry{{NodeID: l.Tree[0].ID, Count: 2}}
	for _, question := range []item.Question{
		{Type: item.TextBlock, Body: &item.TextBody{}},
		{Type: item.TrueFalse, Body: &item.TrueFalseBody{IsTrue: new(false)}},
		{Type: item.MultiChoice, Body: &item.MultiChoiceBody{OptionList: item.OptionList{List: []item.Option{{Text: "x", Correct: true}, {Text: "y"}, {Text: "z", Correct: true}}}}},
		{Type: item.ShortText, Body: &item.ShortTextBody{Accepted: []string{"blue"}}},
		{Type: item.Numeric, Body: &item.NumericBody{Answers: item.Intervals{{Value: new(2.5), Credit: 1}}}},
		{Type: item.Ordering, Body: &item.OrderingBody{List: []string{"1", "2", "3"}}},
		{Type: "matching", Body: &item.MatchBody{Pairs: []item.Pair{{Left: "a", Right: "1"}, {Left: "b", Right: "2"}}}},
		{Type: item.GapFill, Body: &item.GapFillBody{Text: "[[1]] [[2]]", Gaps: []item.Gap{
			{Kind: item.TypedGap, Answers: []item.Variant{{Text: "in", Credit: 1}}}, {Kind: item.SelectGap, Answers: []item.Variant{{Text: "Rome", Credit: 1}, {Text: "Oslo"}}},
		}}},
		{Type: item.Essay, Body: &item.EssayBody{}},
	} {
		question.Stem = "Say"
		entries = append(entries, blueprint.Entry{ItemID: l.Write(items.Draft{Content: question.Encode(), Links: l.Items[0].Links}).ID, Points: 2})
	}
	id, forms := onPaper(l, entries...)
	assert.Equal(t, forms, paperOf(l, id).Forms, "a form reads the same each time")
	keys := func(form paper.Form) (cells []string) {
		for _, question := range form.Questions[:len(form.Questions)-1] {
			if question.Number > 0 {
				cells = append(cells, `"`+question.Key+`"`)
			}
		}
		return cells
	}
	clean := "Student,Form,1,2,3,4,5,6,7,8,9,10\nOak student A,A," + strings.Join(keys(forms[0]), ",") + ",2\nOak student B,B," + strings.Join(keys(forms[1]), ",") + ",0.5\n"
	assert.Equal(t, []string{"new 18/18", "new 16.5/18"}, entered(l, id, false, clean))
	assert.Equal(t, []string{"same 18/18", "same 16.5/18"}, entered(l, id, false, clean))

	untidy := "Results\r\n\r\nNAME;version;Q1;Q2;Q3;Q4;Q5;Q6;Q7;Q8;Q9;Question 10;Remarks\r\nb, student oak;Form b;" +
		strings.ToLower(strings.Join(keys(forms[1]), ";")) + ";1,5;late\r\nOak student C;;;;;;;;;;;;absent\r\nAverage;;1;1;1;1;1;1;1;1;1;1;\r\n"
	assert.Equal(t, []string{"replaces 17.5/18"}, entered(l, id, false, untidy))
	stored := paperOf(l, id).Entered
	require.Len(t, stored, 2)
	assert.Equal(t, &delivery.Points{Earned: 17.5, Possible: 18}, profileIn(l, stored[1].AttemptID).Points)
	l.Students[1].Refused(http.StatusConflict, sendAnswer, delivery.Submission{}, stored[1].AttemptID)
	l.Teacher.Must("DELETE /assignments/%d/paper/results/%d", nil, id, stored[1].AttemptID)
	assert.Len(t, paperOf(l, id).Entered, 1)
}

func TestAFaultySheetNamesThePlaceAndEntersNothing(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 2)
	id, _ := onPaper(l, blueprint.Entry{NodeID: l.Tree[0].ID, Count: 2})
	for row, place := range map[string]string{
		"Oak student B,A,A,E": "D3", "Oak student B,A,AB,A": "C3", "Oak student B,C,A,A": "B3", "Oak student B,,A,A": "B3",
		"Nobody,A,A,A": "Nobody", "Oak student A,B,A,A": "Oak student A", "Oak student B,A,A,A,A": "E3",
	} {
		refusal := l.Teacher.Send(enterPaper, paper.Upload{File: []byte("Student,Form,1,2\nOak student A,A,A,A\n" + row)}, id)
		assert.Equal(t, http.StatusUnprocessableEntity, refusal.Status, row)
		assert.Contains(t, refusal.Body, place, row)
	}
	assert.Empty(t, paperOf(l, id).Entered)
	l.Teacher.Refused(http.StatusConflict, "POST /assignments/%d/paper/forms", Map{"count": 1}, l.Assign(l.TestDraft(blueprint.Ability)).ID)
}

func TestRepairsReachPointsOnScreenAndOnPaper(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 4)
	faulty := l.Items[0].ID
	id, forms := onPaper(l, blueprint.Entry{ItemID: faulty, Points: 3}, blueprint.Entry{ItemID: l.Items[1].ID})
	var states []delivery.State
	for _, student := range l.Students[:2] {
		state := student.Start(id)
		save(student, state, 0, 1, choose(state, 0, "wrong 1"))
		save(student, state, 1, 2, choose(state, 1, "right"))
		states = append(states, state)
	}
	handIn(l.Students[0], states[0])
	letter := 'A' + rune(slices.Index(forms[0].Questions[0].Prompt.Options, "wrong 1"))
	assert.Equal(t, []string{"new 1/4"}, entered(l, id, false, fmt.Sprintf("Student,Form,1,2\nOak student C,A,%c,%s", letter, forms[0].Questions[1].Key)))
	assert.Equal(t, []string{"new 2.5/4"}, entered(l, id, true, "Student,Form,1,2\nOak student D,B,1.5,1"))
	all := func() (points []string) {
		ids := []int64{states[0].AttemptID, states[1].AttemptID}
		for _, entry := range paperOf(l, id).Entered {
			ids = append(ids, entry.AttemptID)
		}
		for _, attemptID := range ids {
			p := profileIn(l, attemptID).Points
			points = append(points, fmt.Sprint(p.Earned, "/", p.Possible))
		}
		return points
	}

	repair(l, id, faulty, regrade.Repair{Key: keyedAs(1), ReplaceMarks: true})
	handIn(l.Students[1], states[1])
	assert.Equal(t, []string{"4/4", "4/4", "4/4", "2.5/4"}, all())
	assert.Equal(t, string(letter), paperOf(l, id).Forms[0].Questions[0].Key)
	assert.Equal(t, 1, repair(l, id, faulty, regrade.Repair{Remedy: delivery.Drop}).HandMarked)
	assert.Equal(t, []string{"1/1", "1/1", "1/1", "2.5/4"}, all())
	repair(l, id, faulty, regrade.Repair{Remedy: delivery.Drop, ReplaceMarks: true})
	assert.False(t, repair(l, id, faulty, regrade.Repair{Remedy: delivery.Drop}).Changes)
	assert.Equal(t, []string{"1/1", "1/1", "1/1", "1/1"}, all())
}
