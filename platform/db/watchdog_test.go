package db_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/dbtest"
)

func TestASilentDatabaseIsAnOutageButLongWorkIsNot(t *testing.T) {
	config := dbtest.Config(t)
	if config.URL == "" {
		t.Skip("only PostgreSQL is across a network")
	}
	t.Parallel()
	cable := dbtest.NewCable(t, config)
	cable.Config.Silence = 2 * time.Second
	database := dbtest.Open(t, cable.Config)
	require.NoError(t, database.Read(t.Context()).Exec("SELECT pg_sleep(3)").Error)

	cable.Silent.Store(true)
	err := database.Read(t.Context()).Exec("SELECT 1").Error
	assert.NotNil(t, db.Outage(err), "%v", err)
	cable.Silent.Store(false)
	assert.Eventually(t, func() bool { return database.Ping(t.Context()) == nil }, time.Minute, 10*time.Millisecond)
}
