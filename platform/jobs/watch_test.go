package jobs_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
	"github.com/ogive/ogive/testkit/jobtest"
)

func exec(t *testing.T, database *db.DB, statement string, args ...any) {
	t.Helper()
	require.NoError(t, database.Write(t.Context(), func(tx *gorm.DB) error { return tx.Exec(statement, args...).Error }))
}

// This is also how jobs stand after a restore, which brings back none of River's tables.
func TestStrandedJobsRunOnceMoreUnlessTheyKeepKillingNodes(t *testing.T) {
	database := open(t)
	queue := jobs.New(database)
	queue.Silence = 100 * time.Millisecond
	var runs atomic.Int64
	kind := jobs.Define(queue, "slow", func(context.Context, *jobs.Run, string) (int64, error) {
		time.Sleep(3 * queue.Silence)
		return runs.Add(1), nil
	})
	queued, running, fatal := enqueue(t, database, kind, ""), enqueue(t, database, kind, ""), enqueue(t, database, kind, "")
	exec(t, database, "DELETE FROM river_job")
	exec(t, database, "UPDATE jobs SET state = 'running' WHERE id <> ?", queued)
	exec(t, database, "UPDATE jobs SET rescues = 2 WHERE id = ?", fatal)
	jobtest.Start(t, queue)
	assert.Equal(t, jobs.Done, jobtest.Wait(t, database, queued).State)
	assert.Equal(t, jobs.Done, jobtest.Wait(t, database, running).State)
	assert.Contains(t, jobtest.Wait(t, database, fatal).Error.String(), "The server stopped")
	assert.EqualValues(t, 2, runs.Load())
}

func TestANodeThatHasLostItsJobCannotFinishIt(t *testing.T) {
	database := open(t)
	queue := jobs.New(database)
	held := make(chan error)
	kind := jobs.Define(queue, "overtaken", func(ctx context.Context, run *jobs.Run, _ string) (int, error) {
		held <- database.Write(ctx, run.Hold)
		exec(t, database, "UPDATE jobs SET rescues = 1")
		held <- database.Write(context.WithoutCancel(ctx), run.Hold)
		held <- ctx.Err()
		return 0, nil
	})
	stop, err := queue.Start(t.Context())
	require.NoError(t, err)
	id := enqueue(t, database, kind, "")
	assert.NoError(t, <-held)
	assert.Error(t, <-held)
	assert.ErrorIs(t, <-held, context.Canceled)
	require.NoError(t, stop())
	job, err := queue.Get(t.Context(), owner, id)
	require.NoError(t, err)
	assert.Equal(t, jobs.Running, job.State)
}

func TestOldRecordsArePruned(t *testing.T) {
	database := open(t)
	queue := jobs.New(database)
	kind := jobs.Define(queue, "idle", func(context.Context, *jobs.Run, string) (int, error) { return 0, nil })
	for i, state := range []jobs.State{jobs.Done, jobs.Done, jobs.Failed, jobs.Queued, jobs.Failed} {
		exec(t, database, "UPDATE jobs SET state = ?, alive_at = ? WHERE id = ?", state, database.Now().AddDate(0, 0, -31+i/4*2), enqueue(t, database, kind, ""))
	}
	require.NoError(t, queue.Prune(t.Context()))
	left, err := db.All[int](database.Read(t.Context()).Raw("SELECT id FROM jobs ORDER BY id"))
	require.NoError(t, err)
	assert.Equal(t, []int{2, 4, 5}, left)
	gone, err := jobs.Load(database.Read(t.Context()), 1)
	require.NoError(t, err)
	assert.True(t, gone.Over())
}
