package api_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/insight"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/apitest"
)

func TestPastingOffersExistingStudentsAndNeverJoinsNamesakes(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	oak, elm := s.Lesson("Oak", 0), s.Lesson("Elm", 0)
	existing := apitest.Call[[]roster.Student](oak.Teacher, "POST /classes/%d/students",
		Map{"students": []Map{{"name": "Ada Okafor", "external_id": "007"}, {"name": "José Ruiz"}}}, oak.Class.ID)

	lines := apitest.Call[[]roster.ListLine](elm.Teacher, "POST /classes/%d/list-preview",
		Map{"list": "Okafor, Ada, 007\nAda Okafor\t008\njose ruiz\nSomeone Else;007\nJosé Ruiz"}, elm.Class.ID)
	require.Len(t, lines, 5)
	assert.Equal(t, existing[0].ID, lines[0].ExistingID, "the same ID and name is sure")
	assert.Empty(t, lines[1].Matches, "another ID is another person")
	assert.Equal(t, []string{"Oak class"}, lines[2].Matches[0].Classes)
	assert.Zero(t, lines[2].ExistingID, "a name alone must be confirmed")
	assert.Zero(t, lines[3].ExistingID, "so must an ID under another name")
	assert.Equal(t, 3, lines[4].Repeats)

	add := "POST /classes/%d/students"
	for _, id := range []int64{existing[1].ID, s.Admin.ID} {
		elm.Teacher.Refused(http.StatusUnprocessableEntity, add, Map{"students": []Map{{"name": "New"}, {"name": "Admin", "existing_id": id}}}, elm.Class.ID)
	}
	elm.Teacher.Must(add, Map{"students": []roster.Newcomer{lines[0].Newcomer}}, elm.Class.ID)
	students := apitest.Get[[]roster.Student](elm.Teacher, "/classes/%d/students", elm.Class.ID)
	require.Len(t, students, 1, "a refused list adds nobody")
	assert.Equal(t, existing[0].ID, students[0].ID)
}

func TestMovingAStudentKeepsTheirWork(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 1)
	ada, assignment := l.Students[0], l.Assign(l.TestDraft(blueprint.Diagnostic))
	attempt := ada.Take(assignment.ID, "sums")
	next := apitest.Call[roster.Class](l.Teacher, "POST /classes", Map{"name": "Next"})
	l.Teacher.Must("POST /classes/%d/departures", roster.Departure{StudentIDs: []int64{ada.ID}, ToClassID: next.ID}, l.Class.ID)

	row := apitest.Get[insight.ClassResult](l.Teacher, "/assignments/%d/result", assignment.ID).Students[0]
	assert.True(t, row.Former)
	assert.Equal(t, attempt.AttemptID, row.ShownID)
	tasks := apitest.Get[db.Page[delivery.Task]](ada, "/tasks").Rows
	require.Len(t, tasks, 1)
	assert.Equal(t, attempt.AttemptID, tasks[0].FinishedID)
	ada.Refused(http.StatusNotFound, "POST /assignments/%d/attempts", nil, l.Assign(l.TestDraft(blueprint.Practice)).ID)
}

func TestMergingGathersClassesWorkAndTheCard(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	oak, elm := s.Lesson("Oak", 2), s.Lesson("Elm", 1)
	keep, twin, elsewhere := oak.Students[0], oak.Students[1], elm.Students[0]
	assignment := oak.Assign(oak.TestDraft(blueprint.Diagnostic))
	open := keep.Start(assignment.ID)
	twin.Answer(twin.Start(assignment.ID), true)
	done := elsewhere.Take(elm.Assign(elm.TestDraft(blueprint.Diagnostic)).ID)
	card := cardOf(elm, elsewhere)

	s.Admin.Refused(http.StatusUnprocessableEntity, "POST /users/%d/merge", Map{"duplicate_id": oak.Teacher.ID}, keep.ID)
	for _, duplicate := range []*apitest.Client{twin, elsewhere} {
		s.Admin.Must("POST /users/%d/merge", Map{"duplicate_id": duplicate.ID}, keep.ID)
		duplicate.Refused(http.StatusUnauthorized, "GET /tasks", nil)
	}
	tablet := s.Nobody()
	tablet.Must("POST /session/card", Map{"code": card})
	tablet.Must("GET /attempts/%d/result", nil, done.AttemptID)
	assert.Equal(t, open, tablet.Start(assignment.ID))
	rows := apitest.Get[insight.ClassResult](oak.Teacher, "/assignments/%d/result", assignment.ID).Students
	require.Len(t, rows, 1)
	assert.Len(t, rows[0].Attempts, 2)
}

func TestCoTeachersAndHeads(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l := s.Lesson("Oak", 1)
	colleague, head := s.Staff("Colleague", access.Teacher, "Émigré studies"), s.Staff("Head", access.Head, "emigre STUDIES")
	head.Refused(http.StatusNotFound, "GET /classes/%d", nil, l.Class.ID)
	s.Staff("Head of nothing", access.Head, "").Refused(http.StatusNotFound, "GET /classes/%d", nil, l.Class.ID)

	l.Teacher.Refused(http.StatusUnprocessableEntity, "PUT /classes/%d/teachers/%d", nil, l.Class.ID, l.Students[0].ID)
	l.Teacher.Must("PUT /classes/%d/teachers/%d", nil, l.Class.ID, colleague.ID)
	assert.True(t, apitest.Get[roster.Class](colleague, "/classes/%d", l.Class.ID).Own)
	assert.False(t, apitest.Get[roster.Class](head, "/classes/%d", l.Class.ID).Own)

	colleague.Must("DELETE /classes/%d/teachers/%d", nil, l.Class.ID, l.Teacher.ID)
	colleague.Refused(http.StatusConflict, "DELETE /classes/%d/teachers/%d", nil, l.Class.ID, colleague.ID)
}
