package api_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/bench"
)

// BenchmarkScreens serves each school to frontend/bench, which times it in a browser.
func BenchmarkScreens(b *testing.B) {
	bench.EachSchool(b, func(b *testing.B, config db.Config) {
		l := newLargeSchool(b, apitest.Stored(b, config))
		w, cookies := l.turn(0, teacher, false), map[persona]string{}
		for _, who := range []persona{admin, head, teacher, student} {
			token, err := l.Access.SignInAs(b.Context(), w.ids[who], access.Client{})
			require.NoError(b, err)
			cookies[who] = token
		}
		idFor := func(route string) any { return inLarge[route][""](w).ids[0] }
		school, err := json.Marshal(Map{"url": l.URL, "cookies": cookies, "ids": Map{
			"bankId": w.Bank.ID, "libraryId": l.banks[1].ID, "itemId": w.Items[0].ID, "testId": w.assignment.TestID,
			"classId": w.Class.ID, "studentId": w.ids[student], "assignmentId": w.assignment.ID, "printedId": w.printed(),
			"attemptId": w.finished.AttemptID, "openAttemptId": w.Students[0].Start(w.given[len(w.given)-1]).AttemptID,
			"termId": w.firstTerm(), "rubricId": w.setup.RubricID, "columnId": w.graded,
			"runId": idFor("GET /calibrations/{id}"), "sheetId": idFor("GET /answer-sheets/{id}/analysis"),
			"corpusId": idFor("GET /corpora/{id}/sentences"), "exerciseId": idFor("GET /exercises/{id}"),
		}})
		require.NoError(b, err)
		fmt.Printf("\n%s\n", b.Name())
		browser := exec.CommandContext(b.Context(), "../scripts/playwright", "--config", "bench")
		browser.Env, browser.Stdout, browser.Stderr = append(os.Environ(), "BENCH_SCHOOL="+string(school)), os.Stdout, os.Stderr
		require.NoError(b, browser.Run())
	})
}
