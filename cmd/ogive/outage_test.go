package main

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/dbtest"
)

func TestAFullDiskIsExplainedAndLosesNothing(t *testing.T) {
	t.Setenv("OGIVE_TEST_DATABASE_URL", "")
	s := apitest.New(t)
	l := s.Lesson("Full", 1)
	draft := l.TestDraft(blueprint.Diagnostic)
	draft.Settings.Retakes = true
	assignment, student := l.Assign(draft), l.Students[0]
	// SQLite raises a limit that is too low to the file's present size.
	limit := func(pages string) {
		require.NoError(t, s.DB.Write(t.Context(), func(tx *gorm.DB) error { return tx.Exec("PRAGMA max_page_count = " + pages).Error }))
	}
	state, acknowledged := student.Start(assignment.ID), 0
	for {
		limit("1")
		response := student.Send("POST /attempts/%d/answers", apitest.Submission(state, true), state.AttemptID)
		if limit("1000000"); response.Status != http.StatusOK {
			assert.Equal(t, http.StatusServiceUnavailable, response.Status)
			assert.Contains(t, response.Body, "disk is full")
			break
		}
		state, acknowledged = student.Start(assignment.ID), acknowledged+1
	}
	assert.Len(t, storedScores(t, s), acknowledged)
	student.Answer(state, true)
	assert.Len(t, storedScores(t, s), acknowledged+1)
}

func TestALostDatabaseIsExplainedAndLosesNothing(t *testing.T) {
	s := onPostgres(t)
	l := s.Lesson("Lost", 1)
	assignment := l.Assign(l.TestDraft(blueprint.Diagnostic))
	cable := dbtest.NewCable(t, s.Config())
	node := startNode(t, cable.Config)
	student := l.Students[0].At(node.at)
	state := student.Answer(student.Start(assignment.ID), true).Next

	cable.Cut()
	require.Eventually(t, func() bool { return node.status("/healthz") == http.StatusServiceUnavailable }, time.Minute, 10*time.Millisecond)
	assert.Equal(t, http.StatusOK, node.status("/livez"))
	problem := student.Refused(http.StatusServiceUnavailable, "POST /attempts/%d/answers", apitest.Submission(state, false), state.AttemptID)
	assert.Contains(t, problem.Detail, "cannot reach its database")

	cable.Mend()
	require.Eventually(t, func() bool {
		return student.Send("POST /attempts/%d/answers", apitest.Submission(state, false), state.AttemptID).Status == http.StatusOK
	}, time.Minute, 10*time.Millisecond)
	assert.Equal(t, []float64{1, 0}, storedScores(t, s))
	assert.Contains(t, s.Admin.At(node.at).Must("GET /system", nil).Body, "request failed")
}
