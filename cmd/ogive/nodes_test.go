package main

import (
	"net/http"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/jobtest"
)

func onPostgres(t *testing.T) *apitest.School {
	if os.Getenv("OGIVE_TEST_DATABASE_URL") == "" {
		t.Skip("this needs PostgreSQL")
	}
	t.Parallel()
	return apitest.New(t)
}

func storedScores(t *testing.T, s *apitest.School) []float64 {
	scores, err := db.All[float64](s.DB.Read(t.Context()).Raw("SELECT score FROM responses ORDER BY attempt_id, position"))
	require.NoError(t, err)
	return scores
}

func TestTwoNodesActAsOne(t *testing.T) {
	s := onPostgres(t)
	l := s.Lesson("Shared", 1)
	assignment := l.Assign(l.TestDraft(blueprint.Diagnostic))
	nodes := []*process{startNode(t, s.Config()), startNode(t, s.Config())}

	var given []float64
	for state := l.Students[0].At(nodes[1].at).Start(assignment.ID); !state.Finished; {
		right := state.Position%3 > 0
		given = append(given, map[bool]float64{true: 1}[right])
		state = l.Students[0].At(nodes[state.Position%2].at).Answer(state, right).Next
	}
	require.Greater(t, len(given), 3)
	assert.Equal(t, given, storedScores(t, s))

	l.Teacher.At(nodes[1].at).Must("GET /banks", nil)
	s.Admin.At(nodes[0].at).Must("PUT /roles/%d", access.RoleDraft{Name: "Teacher", Permissions: []access.Permission{access.ReadClasses}}, s.RoleID(access.Teacher))
	l.Teacher.At(nodes[1].at).Refused(http.StatusForbidden, "GET /banks", nil)

	// The job is a backup, which waits at a locked table with its file begun.
	obstacle := s.DB.Read(t.Context()).Begin()
	defer obstacle.Rollback()
	require.NoError(t, obstacle.Exec("LOCK TABLE responses").Error)
	job := apitest.Call[jobs.Job](s.Admin.At(nodes[0].at), "POST /system/backups", nil)
	require.Eventually(t, func() bool {
		nodes[0], nodes[1] = nodes[1], nodes[0]
		begun, _ := os.ReadDir(nodes[0].backups)
		return len(begun) > 0
	}, time.Minute, 10*time.Millisecond)
	nodes[0].kill()
	obstacle.Rollback()

	ended := jobtest.Wait(t, s.DB, job.ID)
	assert.Equal(t, []any{jobs.Done, 1}, []any{ended.State, ended.Rescues})
	_, err := ogive(t, "restore", "--check", nodes[1].await(`backed up" file=(\S+) `))
	assert.NoError(t, err)
}

func TestANodeMayServeOnlyPeopleOrOnlyJobs(t *testing.T) {
	s := onPostgres(t)
	web := startNode(t, s.Config(), "--role", "web")
	job := apitest.Call[jobs.Job](s.Admin.At(web.at), "POST /system/backups", nil)
	worker := startNode(t, s.Config(), "--role", "jobs")
	assert.Equal(t, jobs.Done, jobtest.Wait(t, s.DB, job.ID).State)
	assert.NoDirExists(t, web.backups)
	assert.Equal(t, []int{http.StatusOK, http.StatusNotFound}, []int{worker.status("/healthz"), worker.status("/api/v1/session")})
}
