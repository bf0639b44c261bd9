// Package jobtest runs background jobs in tests.
package jobtest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
)

// Start runs the queue's jobs until the test ends.
func Start(tb testing.TB, queue *jobs.Service) {
	tb.Helper()
	stop, err := queue.Start(tb.Context())
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, stop()) })
}

// Wait returns a job once it is over. Its result, as JSON, is in Stored.
func Wait(tb testing.TB, database *db.DB, id int64) (job jobs.Job) {
	tb.Helper()
	var err error
	require.Eventually(tb, func() bool {
		job, err = jobs.Load(database.Read(tb.Context()), id)
		return err != nil || job.Over()
	}, 2*time.Minute, 10*time.Millisecond)
	require.NoError(tb, err)
	return job
}
