package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/insight"
	"github.com/ogive/ogive/classroom/marking"
	"github.com/ogive/ogive/classroom/regrade"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/apitest"
)

const (
	previewRepair = "POST /assignments/%d/items/%d/repair-preview"
	makeRepair    = "POST /assignments/%d/items/%d/repairs"
)

// keyedAs is a ChoiceItem in which some option is the right one.
func keyedAs(right int) *item.Content {
	question, _ := apitest.ChoiceItem("").Content.Decode()
	for i, list := 0, question.Body.(*item.ChoiceBody).List; i < len(list); i++ {
		list[i].Correct = i == right
	}
	return new(question.Encode())
}

func repair(l *apitest.Lesson, assignmentID, itemID int64, r regrade.Repair) regrade.Effect {
	return apitest.Call[regrade.Effect](l.Teacher, makeRepair, r, assignmentID, itemID)
}

func replayed(l *apitest.Lesson, attemptID int64) []delivery.Step {
	return apitest.Get[[]delivery.Step](l.Teacher, "/attempts/%d/steps", attemptID)
}

func profileIn(l *apitest.Lesson, attemptID int64) insight.Profile {
	return apitest.Get[insight.AttemptResult](l.Teacher, "/attempts/%d/result", attemptID).Profile
}

func picking(state delivery.State, options ...string) delivery.Submission {
	submission := delivery.Submission{Position: state.Position}
	for _, option := range options {
		submission.Answer.Choices = append(submission.Answer.Choices, slices.Index(state.Prompt.Options, option))
	}
	return submission
}

func onlyItem(l *apitest.Lesson, assignmentID int64) int64 {
	return apitest.Get[[]regrade.Asked](l.Teacher, "/assignments/%d/items", assignmentID)[0].ItemID
}

func TestARekeyGivesWhatTheRightKeyWouldHave(t *testing.T) {
	t.Parallel()
	for _, kind := range []blueprint.Kind{blueprint.Diagnostic, blueprint.Ability} {
		l := apitest.New(t).Lesson("Oak", 4)
		faulty, sound := *keyedAs(1), *keyedAs(0)
		faulty.Stem, sound.Stem = "Sum", "Sum"
		id, control := assignOnly(l, kind, faulty), assignOnly(l, kind, sound)
		wronged, expected := l.Students[0].Take(id, "Sum").AttemptID, l.Students[0].Take(control, "Sum").AttemptID
		running, itemID := l.Students[1].Start(id), onlyItem(l, id)
		before := profileIn(l, wronged)
		require.NotEqual(t, profileIn(l, expected), before)

		assert.False(t, repair(l, id, itemID, regrade.Repair{Remedy: delivery.Rekey}).Changes)
		rekey := regrade.Repair{Key: &sound, Reason: "Typo"}
		preview := apitest.Call[regrade.Effect](l.Teacher, previewRepair, rekey, id, itemID)
		assert.Equal(t, before, profileIn(l, wronged), "a preview stores nothing")
		assert.Equal(t, preview, repair(l, id, itemID, rekey))
		require.Len(t, preview.Moves, 1)
		assert.Equal(t, []any{"Oak student A", 0.0, 1.0, 1, true}, []any{preview.Moves[0].StudentName, preview.Moves[0].Before.Score, preview.Moves[0].After.Score, preview.Running, preview.InBank})

		l.Students[1].Answer(running, true)
		for _, attemptID := range []int64{wronged, running.AttemptID, l.Students[2].Take(id, "Sum").AttemptID} {
			assert.Equal(t, profileIn(l, expected), profileIn(l, attemptID))
			step := replayed(l, attemptID)[0]
			assert.Equal(t, step.Verdict.Answer, step.Verdict.Key, "the key that is shown is the new one")
		}
		assert.False(t, repair(l, id, itemID, rekey).Changes)
		history := apitest.Get[regrade.Answers](l.Teacher, "/assignments/%d/items/%d", id, itemID).History
		require.Len(t, history, 1)
		assert.Equal(t, []any{"Teacher of O", "Typo", 1}, []any{history[0].TeacherName, history[0].Reason, history[0].Scores})
	}
}

func TestADropAndFullCreditCanBeTakenBack(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 1)
	id := l.Assign(l.TestDraft(blueprint.Ability)).ID
	attemptID := l.Students[0].Take(id, "sums").AttemptID
	steps, before := replayed(l, attemptID), profileIn(l, attemptID).Ability.Theta
	missed := steps[slices.IndexFunc(steps, func(step delivery.Step) bool { return step.Verdict.Score == 0 })].ItemID
	after := func(remedy delivery.Remedy) float64 {
		repair(l, id, missed, regrade.Repair{Remedy: remedy})
		return profileIn(l, attemptID).Ability.Theta
	}
	dropped := after(delivery.Drop)
	assert.Greater(t, dropped, before)
	assert.Greater(t, after(delivery.FullCredit), dropped)
	assert.Equal(t, before, after(delivery.Rekey))
	assert.Equal(t, steps, replayed(l, attemptID))
}

func TestARepairReachesTheTeachersOtherClasses(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 1)
	first, other := l.Assign(l.TestDraft(blueprint.Ability)), *l
	other.Class = apitest.Call[roster.Class](l.Teacher, "POST /classes", Map{"name": "Ash"})
	second := apitest.Call[[]delivery.Assignment](l.Teacher, "POST /tests/%d/assignments", Map{"audiences": []Map{{"class_id": other.Class.ID}}}, first.TestID)[0]
	l.Students[0].Take(first.ID)
	other.Enrol("Bo").Take(second.ID)
	itemID := l.Items[0].ID
	assert.Len(t, repair(l, second.ID, itemID, regrade.Repair{Remedy: delivery.Drop, OnlyHere: true}).Moves, 1)
	assert.Equal(t, []string{"Oak class", "Ash"}, repair(l, first.ID, itemID, regrade.Repair{Key: keyedAs(2)}).Classes)
	there := apitest.Get[regrade.Answers](l.Teacher, "/assignments/%d/items/%d", second.ID, itemID)
	assert.Equal(t, []any{delivery.Drop, []int{2}}, []any{there.Remedy, there.Verdict.Key.Choices})
	assert.Equal(t, 2, apitest.Get[items.Item](l.Teacher, "/banks/%d/items/%d", l.Bank.ID, itemID).Version)

	reworded := item.Question{Type: item.Choice, Body: &item.ChoiceBody{OptionList: item.OptionList{List: []item.Option{{Text: "x", Correct: true}, {Text: "y"}}}}}.Encode()
	l.Teacher.Refused(http.StatusUnprocessableEntity, makeRepair, regrade.Repair{Key: &reworded}, first.ID, itemID)
	l.Teacher.Refused(http.StatusUnprocessableEntity, makeRepair, regrade.Repair{Accept: &item.Typed{Text: "x"}}, first.ID, itemID)
}

func TestAnOrderCanBeRekeyed(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 1)
	ordered := func(steps ...string) *item.Content {
		return new(item.Question{Type: item.Ordering, Stem: "Sort", Body: &item.OrderingBody{List: steps}}.Encode())
	}
	id := assignOnly(l, blueprint.Diagnostic, *ordered("b", "c", "a"))
	state := l.Students[0].Start(id)
	sent := picking(state, "a", "b", "c")
	l.Students[0].Must(sendAnswer, sent, state.AttemptID)
	repair(l, id, onlyItem(l, id), regrade.Repair{Key: ordered("a", "b", "c")})
	verdict := replayed(l, state.AttemptID)[0].Verdict
	assert.Equal(t, item.Verdict{Answer: sent.Answer, Key: sent.Answer, Score: 1}, verdict)
}

func TestOneRequestAcceptsATypedAnswerForEveryone(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 4)
	gap := item.Gap{Kind: item.TypedGap, Answers: []item.Variant{{Text: "red", Credit: 1}}}
	for body, typed := range map[item.Question][]string{
		{Type: item.ShortText, Body: &item.ShortTextBody{Accepted: []string{"colour"}, Matching: item.Matching{Wildcards: true}}}: {"Col*r", " col*r", "colder", "colour"},
		{Type: item.Numeric, Body: &item.NumericBody{Answers: item.Intervals{{Value: new(2.0), Credit: 1}}}}:                      {"0,5", "1/2", "7", "2"},
		{Type: item.GapFill, Body: &item.GapFillBody{Text: "It is [[1]].", Gaps: []item.Gap{gap}}}:                                {"Scarlet", "scarlet", "blue", "red"},
	} {
		body.Stem = "Type"
		id := assignOnly(l, blueprint.Diagnostic, body.Encode())
		for i, text := range typed {
			answer := item.Answer{Text: text}
			if body.Type == item.GapFill {
				answer = item.Answer{Texts: []string{text}}
			}
			l.Students[i].Must(sendAnswer, delivery.Submission{Answer: answer}, l.Students[i].Start(id).AttemptID)
		}
		itemID := onlyItem(l, id)
		groups := apitest.Get[regrade.Answers](l.Teacher, "/assignments/%d/items/%d", id, itemID).Groups
		require.Len(t, groups, 3)
		assert.Equal(t, regrade.Group{Typed: item.Typed{Text: typed[0]}, Count: 2}, groups[0])
		assert.Len(t, repair(l, id, itemID, regrade.Repair{Accept: &groups[0].Typed}).Moves, 2)
		assert.False(t, repair(l, id, itemID, regrade.Repair{Accept: &groups[0].Typed}).Changes)
	}
}

func TestAHandMarkStandsUnlessTheTeacherAsks(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 2)
	id := assignOnly(l, blueprint.Diagnostic, speakingItem)
	for _, student := range l.Students {
		student.Must(sendAnswer, Map{"position": 0, "answer": Map{}, "recording": sound.Bytes}, student.Start(id).AttemptID)
	}
	hidden := l.Teacher.Must("GET /assignments/%d/marking?anonymous=true&q=nobody", nil, id)
	assert.NotContains(t, hidden.Body, "Oak student")
	queue := apitest.Get[db.Page[marking.Work]](l.Teacher, "/assignments/%d/marking?anonymous=true", id).Rows
	require.Len(t, queue, 2)
	l.Teacher.Must("PUT /attempts/%d/answers/0/mark", Map{"score": 0.5}, queue[0].AttemptID)
	verdicts := func(r regrade.Repair) (all []any) {
		repair(l, id, queue[0].ItemID, r)
		for _, work := range queue {
			verdict := replayed(l, work.AttemptID)[0].Verdict
			all = append(all, verdict.Score, string(verdict.Unscored))
		}
		return all
	}
	assert.Equal(t, []any{0.5, "", 1.0, ""}, verdicts(regrade.Repair{Remedy: delivery.FullCredit}))
	assert.Equal(t, []any{1.0, "", 1.0, ""}, verdicts(regrade.Repair{Remedy: delivery.FullCredit, ReplaceMarks: true}))
	assert.Equal(t, []any{0.5, "", 0.0, "waiting"}, verdicts(regrade.Repair{Remedy: delivery.Rekey}))
}

func TestAnswersThatRaceARepairFollowIt(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 8)
	id := l.Assign(l.TestDraft(blueprint.Ability)).ID
	var taking sync.WaitGroup
	attempts := make([]int64, len(l.Students))
	for i, student := range l.Students {
		attempts[i] = student.Start(id).AttemptID
		taking.Go(func() { student.Take(id) })
	}
	for _, it := range l.Items {
		repair(l, id, it.ID, regrade.Repair{Remedy: delivery.FullCredit})
	}
	taking.Wait()
	for _, attemptID := range attempts {
		steps := replayed(l, attemptID)
		assert.False(t, slices.ContainsFunc(steps, func(step delivery.Step) bool { return step.Verdict.Score < 1 }))
		assert.InDelta(t, steps[len(steps)-1].After.Ability.Theta, profileIn(l, attemptID).Ability.Theta, 1e-9)
	}
}

func TestTheGradebookFollowsARepairAndKeepsOverrides(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 2)
	id, _ := onPaper(l, blueprint.Entry{ItemID: l.Items[0].ID, Points: 3}, blueprint.Entry{ItemID: l.Items[1].ID})
	for _, student := range l.Students {
		handIn(student, student.Start(id))
	}
	term := apitest.Get[[]gradebook.Term](l.Teacher, "/classes/%d/terms", l.Class.ID)[0].ID
	column := apitest.Get[gradebook.Grid](l.Teacher, "/terms/%d", term).Columns[0]
	l.Teacher.Must("POST /terms/%d/marks", Map{"reason": "Oral", "cells": []Map{{"student_id": l.Students[1].ID, "column_id": column.ID, "text": "55"}}}, term)
	repair(l, id, l.Items[0].ID, regrade.Repair{Remedy: delivery.FullCredit, ReplaceMarks: true})
	rows := apitest.Get[gradebook.Grid](l.Teacher, "/terms/%d", term).Rows
	assert.Equal(t, []string{"75", "55"}, []string{rows[0].Marks[0], rows[1].Marks[0]})
}

func TestACommentWaitsForReleaseAndAMarkDoesNotOutliveItsAnswer(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 1)
	essay := l.Write(items.Draft{Content: item.Question{Type: item.Essay, Stem: "Why?", Body: &item.EssayBody{}}.Encode(), Links: l.Items[0].Links}).ID
	draft, ada := l.TestDraft(blueprint.Fixed), l.Students[0]
	draft.Settings.Exam.Scores, draft.Settings.Form.Sections = blueprint.ByHand, []blueprint.Section{{Entries: []blueprint.Entry{{ItemID: essay}}}}
	id := l.Assign(draft).ID
	state := ada.Start(id)
	save(ada, state, 0, 1, item.Answer{Text: "Because."})
	handIn(ada, state)
	l.Teacher.Must("PUT /attempts/%d/answers/0/mark", Map{"score": 0.5, "comment": "Say more"}, state.AttemptID)
	ada.Refused(http.StatusConflict, "GET /attempts/%d/marking", nil, state.AttemptID)
	l.Teacher.Must("PUT /assignments/%d/release", delivery.Released{Scores: true}, id)
	assert.Equal(t, "Say more", apitest.Get[[]marking.Work](ada, "/attempts/%d/marking", state.AttemptID)[0].Mark.Comment)

	l.Teacher.Must("POST /assignments/%d/interventions", delivery.Intervention{Action: "reopen", AttemptID: state.AttemptID}, id)
	save(ada, state, 0, 2, item.Answer{Text: "Because of trade."})
	handIn(ada, state)
	assert.Nil(t, apitest.Get[[]marking.Work](ada, "/attempts/%d/marking", state.AttemptID)[0].Mark)
	assert.False(t, repair(l, id, essay, regrade.Repair{}).Changes)
}

// BenchmarkRegrade rekeys, over HTTP, an item that moves every one of 200 attempts of 20 items.
func BenchmarkRegrade(b *testing.B) {
	for _, kind := range []blueprint.Kind{blueprint.Ability, blueprint.Fixed} {
		b.Run(string(kind), func(b *testing.B) {
			const students = 200
			l := apitest.New(b).Lesson("Oak", 0)
			for i := range 2 {
				l.Write(apitest.ChoiceItem(fmt.Sprint("More ", i), l.Tree.Concepts()[i].ID))
			}
			draft := l.TestDraft(kind)
			if kind == blueprint.Fixed {
				draft.Settings.Form.Sections = []blueprint.Section{{Entries: []blueprint.Entry{{NodeID: l.Tree[0].ID, Count: 20}}}}
			}
			id := l.Assign(draft).ID
			for i := range students {
				student := l.Enrol(fmt.Sprint("Student ", i))
				if kind != blueprint.Fixed {
					require.Equal(b, 20, student.Take(id, "sums").Position)
					continue
				}
				state := student.Start(id)
				for position := range 20 {
					save(student, state, position, 1, choose(state, position, "right"))
				}
				handIn(student, state)
			}
			for right := 1; b.Loop(); right = 1 - right {
				require.Len(b, repair(l, id, l.Items[0].ID, regrade.Repair{Key: keyedAs(right)}).Moves, students)
			}
		})
	}
}
