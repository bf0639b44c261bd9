package jobs_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
	"github.com/ogive/ogive/testkit/dbtest"
	"github.com/ogive/ogive/testkit/jobtest"
)

var owner = access.Actor{ID: 1}

func open(t *testing.T) *db.DB {
	t.Helper()
	database := dbtest.New(t)
	require.NoError(t, database.Write(t.Context(), func(tx *gorm.DB) error {
		return tx.Exec("INSERT INTO users (id, name, name_key, username, email, external_id, department, department_key, search_key, password_hash, card_id, card_hash, disabled, created_at) VALUES (1, '', '', '', '', '', '', '', '', '', '', '', false, ?)", tx.NowFunc()).Error
	}))
	return database
}

func enqueue(t *testing.T, database *db.DB, kind jobs.Kind[string], args string) int64 {
	t.Helper()
	var job jobs.Job
	require.NoError(t, database.Write(t.Context(), func(tx *gorm.DB) (err error) {
		job, err = kind.Enqueue(tx, owner.ID, args)
		return err
	}))
	return job.ID
}

func TestAJobEndsWithItsResultOrItsReason(t *testing.T) {
	database := open(t)
	queue := jobs.New(database)
	kind := jobs.Define(queue, "echo", func(_ context.Context, _ *jobs.Run, word string) ([]string, error) {
		switch word {
		case "fault":
			return nil, fault.Conflict("Too few answers.")
		case "error":
			return nil, errors.New("a secret")
		case "panic":
			panic("a secret")
		}
		return []string{word}, nil
	})
	jobtest.Start(t, queue)
	done := jobtest.Wait(t, database, enqueue(t, database, kind, "hello"))
	require.JSONEq(t, `["hello"]`, string(done.Stored))
	for word, reason := range map[string]string{"fault": "Too few", "error": "went wrong", "panic": "went wrong"} {
		job := jobtest.Wait(t, database, enqueue(t, database, kind, word))
		require.Equal(t, jobs.Failed, job.State)
		require.Contains(t, job.Error.String(), reason)
	}
	_, err := queue.Get(t.Context(), access.Actor{ID: 2}, done.ID)
	require.True(t, fault.Is(err, fault.CodeNotFound))
}

func TestAJobOutlivesARestartAndStopsOnCancel(t *testing.T) {
	database := open(t)
	events := make(chan string, 4)
	node := func() (*jobs.Service, jobs.Kind[string]) {
		queue := jobs.New(database)
		return queue, jobs.Define(queue, "wait", func(ctx context.Context, run *jobs.Run, _ string) (int, error) {
			run.Progress(0.5, text.Say("Waiting"))
			events <- "began"
			<-ctx.Done()
			events <- "ended"
			return 0, ctx.Err()
		})
	}
	first, kind := node()
	stop, err := first.Start(t.Context())
	require.NoError(t, err)
	id := enqueue(t, database, kind, "")
	require.Eventually(t, func() bool {
		job, _ := first.Get(t.Context(), owner, id)
		return job.Progress == 0.5
	}, time.Minute, 10*time.Millisecond)
	require.NoError(t, stop())

	second, _ := node()
	jobtest.Start(t, second)
	require.Equal(t, []string{"began", "ended", "began"}, []string{<-events, <-events, <-events})
	_, err = second.Cancel(t.Context(), access.Actor{ID: 2}, id)
	require.True(t, fault.Is(err, fault.CodeNotFound))
	job, err := second.Cancel(t.Context(), owner, id)
	require.NoError(t, err)
	require.Equal(t, jobs.Cancelled, job.State)
	require.Equal(t, "ended", <-events)
}
