package api_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/insight"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/apitest"
)

// examDraft picks the lesson's first three items, for 1, 2 and 3 points.
func examDraft(l *apitest.Lesson, exam blueprint.ExamSettings, more ...blueprint.Entry) blueprint.Draft {
	draft := l.TestDraft(blueprint.Fixed)
	entries := []blueprint.Entry{{ItemID: l.Items[0].ID}, {ItemID: l.Items[1].ID, Points: 2}, {ItemID: l.Items[2].ID, Points: 3}}
	draft.Settings = blueprint.Settings{Exam: exam, Form: blueprint.FormSettings{Sections: []blueprint.Section{{Title: "Sums", Entries: append(entries, more...)}}}}
	return draft
}

func choose(state delivery.State, position int, option string) item.Answer {
	return item.Answer{Choices: []int{slices.Index(state.Form[position].Prompt.Options, option)}}
}

func save(c *apitest.Client, state delivery.State, position int, sequence int64, answer item.Answer) delivery.Receipt {
	return apitest.Call[delivery.Receipt](c, "POST /attempts/%d/answers", delivery.Submission{Position: position, Sequence: sequence, Answer: answer}, state.AttemptID)
}

func handIn(c *apitest.Client, state delivery.State) delivery.State {
	return apitest.Call[delivery.State](c, "POST /attempts/%d/stop", nil, state.AttemptID)
}

func pointsOf(c *apitest.Client, state delivery.State) delivery.Points {
	return *apitest.Get[insight.AttemptResult](c, "/attempts/%d/result", state.AttemptID).Profile.Points
}

func taskOf(c *apitest.Client) delivery.Task {
	return apitest.Get[db.Page[delivery.Task]](c, "/tasks").Rows[0]
}

func TestAFixedFormKeepsTheLatestAnswerAndScoresOnHandingIn(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Exam", 1)
	written := func(kind item.Type, body item.Body) int64 {
		return l.Write(items.Draft{Content: item.Question{Type: kind, Stem: "A " + string(kind), Body: body}.Encode(), Links: l.Items[0].Links}).ID
	}
	assignment := l.Assign(examDraft(l, blueprint.ExamSettings{NoReadAloud: true}, blueprint.Entry{ItemID: written(item.TextBlock, &item.TextBody{})},
		blueprint.Entry{ItemID: written(item.Essay, &item.EssayBody{}), Points: 4}, blueprint.Entry{NodeID: l.Tree[0].ID, Count: 2}))
	ada := l.Students[0]
	assert.NotContains(t, ada.Must("POST /assignments/%d/attempts", nil, assignment.ID).Body, apitest.Secret)
	state := ada.Start(assignment.ID)
	require.Len(t, state.Form, 7)
	assert.Equal(t, []any{6, false, "Sums", 0.0}, []any{state.MaxLength, state.ReadAloud, state.Form[0].Section, state.Form[3].Points})
	assert.Nil(t, state.SecondsLeft)

	right := choose(state, 2, "right")
	assert.False(t, save(ada, state, 2, 5, right).Superseded)
	assert.False(t, save(ada, state, 2, 5, right).Superseded, "a retry")
	assert.True(t, save(ada, state, 2, 4, choose(state, 2, "wrong 1")).Superseded, "overtaken on the way")
	save(ada, state, 0, 6, choose(state, 0, "right"))
	ada.Must("POST /attempts/%d/answers", delivery.Submission{Sequence: 7, Flagged: true}, state.AttemptID)
	save(ada, state, 1, 0, item.Answer{Choices: []int{0, 1}})
	assert.Equal(t, 3, save(ada, state, 4, 8, item.Answer{Text: "Because."}).Next.Position)
	ada.Refused(http.StatusUnprocessableEntity, "POST /attempts/%d/answers", delivery.Submission{Position: 7}, state.AttemptID)

	resumed := apitest.Get[delivery.State](ada.At(l.School.AnotherNode()), "/attempts/%d", state.AttemptID)
	assert.Equal(t, &right, resumed.Form[2].Answer)
	assert.True(t, resumed.Form[0].Flagged && resumed.Form[0].Answer == nil)
	assert.Empty(t, apitest.Call[delivery.State](ada, "POST /attempts/%d/heartbeat", nil, state.AttemptID).Form)

	assert.True(t, handIn(ada, state).ResultReady)
	assert.True(t, handIn(ada, state).Finished)
	assert.False(t, save(ada, state, 2, 5, right).Late, "a retry of what was saved in time")
	assert.Equal(t, delivery.Points{Earned: 3, Possible: 12, Waiting: 4}, pointsOf(ada, state))
	l.Teacher.Must("PUT /attempts/%d/answers/%d/mark", Map{"score": 0.5}, state.AttemptID, 4)
	assert.Equal(t, delivery.Points{Earned: 5, Possible: 12}, pointsOf(ada, state))

	l.Teacher.Must("POST /assignments/%d/interventions", Map{"action": "reopen", "attempt_id": state.AttemptID}, assignment.ID)
	save(ada, state, 1, 9, choose(state, 1, "right"))
	handIn(ada, state)
	assert.Equal(t, delivery.Points{Earned: 7, Possible: 12}, pointsOf(ada, state), "the unchanged essay keeps its mark")
	l.Teacher.Must("GET /tests/%d/analysis", nil, assignment.TestID)
}

func TestTheServerHandsInAtTheDeadlineAndKeepsLateAnswers(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Exam", 1)
	assignment, ada := l.Assign(examDraft(l, blueprint.ExamSettings{TimeLimit: 10})), l.Students[0]
	state := ada.Start(assignment.ID)
	assert.InDelta(t, 600, *state.SecondsLeft, 20)
	save(ada, state, 0, 1, choose(state, 0, "right"))
	l.School.Advance(11 * time.Minute)
	require.NoError(t, l.School.Delivery.Sweep(t.Context()))
	assert.InDelta(t, 1, pointsOf(l.Teacher, state).Earned, 0)

	save(ada, state, 2, 2, choose(state, 2, "wrong 1"))
	receipt := save(ada, state, 2, 3, choose(state, 2, "right"))
	assert.True(t, receipt.Late && receipt.Next.Finished)
	save(ada, state, 1, 4, choose(state, 1, "right"))
	monitor := apitest.Get[delivery.Monitor](l.Teacher, "/assignments/%d/monitor", assignment.ID)
	require.Len(t, monitor.Late, 2)
	assert.Equal(t, delivery.ByTime, monitor.Seats[0].EndedBy)
	assert.InDelta(t, 1, pointsOf(ada, state).Earned, 0)
	l.Teacher.Must("POST /attempts/%d/late-answers", delivery.Decision{Position: 2, Sequence: 3, Accept: true}, state.AttemptID)
	l.Teacher.Must("POST /attempts/%d/late-answers", delivery.Decision{Position: 1, Sequence: 4}, state.AttemptID)
	assert.InDelta(t, 4, pointsOf(ada, state).Earned, 0)
	assert.Empty(t, apitest.Get[delivery.Monitor](l.Teacher, "/assignments/%d/monitor", assignment.ID).Late)
}

func TestALateAdaptiveAnswerCanBeAccepted(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Exam", 1)
	draft := l.TestDraft(blueprint.Ability)
	draft.Settings.Exam.TimeLimit = 5
	assignment, ada := l.Assign(draft), l.Students[0]
	state := ada.Answer(ada.Start(assignment.ID), true).Next
	l.School.Advance(6 * time.Minute)
	assert.True(t, ada.Answer(state, true).Late)
	assert.True(t, ada.Answer(state, true).Late)
	before := apitest.Get[insight.AttemptResult](ada, "/attempts/%d/result", state.AttemptID)
	late := apitest.Get[delivery.Monitor](l.Teacher, "/assignments/%d/monitor", assignment.ID).Late
	require.Len(t, late, 1)
	l.Teacher.Must("POST /attempts/%d/late-answers", delivery.Decision{Position: 1, Sequence: late[0].Sequence, Accept: true}, state.AttemptID)
	after := apitest.Get[insight.AttemptResult](ada, "/attempts/%d/result", state.AttemptID)
	assert.Greater(t, after.Profile.Ability.Theta, before.Profile.Ability.Theta)
	assert.Equal(t, before.Attempt.FinishedAt, after.Attempt.FinishedAt)

	reopen := delivery.Intervention{Action: "reopen", AttemptID: state.AttemptID}
	l.Teacher.Refused(http.StatusUnprocessableEntity, "POST /assignments/%d/interventions", reopen, assignment.ID)
	reopen.Minutes = 3
	l.Teacher.Must("POST /assignments/%d/interventions", reopen, assignment.ID)
	state = ada.Start(assignment.ID)
	assert.InDelta(t, 180, *state.SecondsLeft, 20)
	assert.Equal(t, 3, ada.Answer(state, true).Next.Position)
}

func TestTheTeacherPausesAddsTimeAndSeesLostConnections(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Exam", 3)
	assignment, ada := l.Assign(examDraft(l, blueprint.ExamSettings{TimeLimit: 10})), l.Students[0]
	state := ada.Start(assignment.ID)
	l.Students[1].Start(assignment.ID)
	beat := func() delivery.State {
		return apitest.Call[delivery.State](ada, "POST /attempts/%d/heartbeat", nil, state.AttemptID)
	}
	do := func(in delivery.Intervention) {
		l.Teacher.Must("POST /assignments/%d/interventions", in, assignment.ID)
	}
	statuses := func() (all []string) {
		for _, seat := range apitest.Get[delivery.Monitor](l.Teacher, "/assignments/%d/monitor", assignment.ID).Seats {
			all = append(all, seat.Status)
		}
		return all
	}
	l.School.Advance(time.Minute)
	beat()
	assert.Equal(t, []string{"working", "lost", "not_started"}, statuses())

	do(delivery.Intervention{Action: "pause"})
	l.Students[2].Refused(http.StatusConflict, "POST /assignments/%d/attempts", nil, assignment.ID)
	l.School.Advance(20 * time.Minute)
	require.NoError(t, l.School.Delivery.Sweep(t.Context()))
	assert.True(t, beat().Paused)
	assert.True(t, save(ada, state, 0, 1, choose(state, 0, "right")).Late)
	do(delivery.Intervention{Action: "resume"})
	assert.False(t, save(ada, state, 0, 1, choose(state, 0, "right")).Late, "sent again after the pause")
	do(delivery.Intervention{Action: "add_time", AttemptID: state.AttemptID, Minutes: 5})
	assert.InDelta(t, 14*60, *beat().SecondsLeft, 20)
	do(delivery.Intervention{Action: "submit"})
	assert.Equal(t, []string{"finished", "finished", "not_started"}, statuses())
	assert.InDelta(t, 1, pointsOf(ada, state).Earned, 0)
}

func TestClosingTimeDoesNotCutExtraTimeShort(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Exam", 3)
	assignment := l.Assign(examDraft(l, blueprint.ExamSettings{TimeLimit: 20, AccessCode: "Tiger"}))
	ada, ben, cy := l.Students[0], l.Students[1], l.Students[2]
	now := time.Now().In(time.FixedZone("", -7*3600))
	in := func(minutes time.Duration) *time.Time { return new(now.Add(minutes * time.Minute)) }
	start := func(c *apitest.Client) delivery.State {
		return apitest.Call[delivery.State](c, "POST /assignments/%d/attempts", Map{"access_code": " tiger"}, assignment.ID)
	}
	l.Teacher.Refused(http.StatusUnprocessableEntity, "PUT /assignments/%d/schedule", delivery.Window{OpensAt: in(9), ClosesAt: in(5)}, assignment.ID)
	l.Teacher.Must("PUT /assignments/%d/schedule", delivery.Window{OpensAt: in(5), ClosesAt: in(25)}, assignment.ID)
	l.Teacher.Must("PUT /assignments/%d/arrangements/%d", Map{"extra_percent": 50}, assignment.ID, ben.ID)
	l.Teacher.Must("PUT /assignments/%d/arrangements/%d", Map{"opens_at": in(50)}, assignment.ID, cy.ID)
	task := taskOf(ben)
	assert.True(t, task.Upcoming && task.NeedsCode && !task.CanStart)
	assert.Equal(t, 30, task.Minutes)
	assert.WithinDuration(t, *in(25), *task.ClosesAt, time.Second)
	ada.Refused(http.StatusConflict, "POST /assignments/%d/attempts", Map{"access_code": "Tiger"}, assignment.ID)

	l.School.Advance(10 * time.Minute)
	ada.Refused(http.StatusUnprocessableEntity, "POST /assignments/%d/attempts", nil, assignment.ID)
	ada.Refused(http.StatusUnprocessableEntity, "POST /assignments/%d/attempts", Map{"access_code": "Lion"}, assignment.ID)
	assert.InDelta(t, 15*60, *start(ada).SecondsLeft, 30)
	state := start(ben)
	assert.InDelta(t, 25*60, *state.SecondsLeft, 30)
	l.Teacher.Must("PUT /assignments/%d/arrangements/%d", Map{"extra_minutes": 2}, assignment.ID, ada.ID)
	assert.InDelta(t, 17*60, *ada.Start(assignment.ID).SecondsLeft, 30)

	l.School.Advance(20 * time.Minute)
	assert.False(t, taskOf(ada).Open)
	assert.True(t, taskOf(ben).CanStart)
	assert.False(t, save(ben, state, 0, 1, choose(state, 0, "right")).Late)
	assert.True(t, taskOf(cy).Upcoming)
	l.School.Advance(25 * time.Minute)
	assert.InDelta(t, 20*60, *start(cy).SecondsLeft, 30)

	l.Assign(examDraft(l, blueprint.ExamSettings{TimeLimit: 60}))
	assert.Equal(t, 90, taskOf(ben).Minutes, "extra time is set once")
	l.School.Admin.Refused(http.StatusUnprocessableEntity, "PUT /settings", Map{"time_zone": "Mars/Olympus"})
	l.School.Admin.Must("PUT /settings", Map{"time_zone": "Asia/Kolkata"})
	assert.Equal(t, "Asia/Kolkata", taskOf(ben).TimeZone)
}

func TestAnAccessCodeCannotBeFoundByTrying(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 2)
	id, begin := l.Assign(examDraft(l, blueprint.ExamSettings{AccessCode: "4711"})).ID, "POST /assignments/%d/attempts"
	for range 5 {
		assert.GreaterOrEqual(t, l.Students[0].Send(begin, Map{"access_code": "0000"}, id).Status, http.StatusBadRequest)
	}
	l.Students[0].Refused(http.StatusTooManyRequests, begin, Map{"access_code": "4711"}, id)
	l.Students[1].Must(begin, Map{"access_code": "4711"}, id)
}

func TestAnEssayKeepsOnlyTheDraftsThatWereOverwritten(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 1)
	essay := l.Write(items.Draft{Content: essayItem, Links: l.Items[0].Links})
	state := l.Students[0].Start(l.Assign(examDraft(l, blueprint.ExamSettings{}, blueprint.Entry{ItemID: essay.ID})).ID)
	for i, typed := range []string{"Once", "Once upon", "Once upon a time", "Oops"} {
		save(l.Students[0], state, 3, int64(i+1), item.Answer{Text: typed})
	}
	kept, err := db.All[int](l.School.DB.Read(t.Context()).Raw("SELECT sequence FROM saved_answers ORDER BY sequence"))
	require.NoError(t, err)
	assert.Equal(t, []int{3, 4}, kept)
}
