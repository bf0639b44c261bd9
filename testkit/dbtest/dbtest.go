// Package dbtest gives each test an empty, migrated database: in PostgreSQL
// when OGIVE_TEST_DATABASE_URL is set, and otherwise in SQLite.
package dbtest

import (
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/db"
)

// Config returns the place of a database that is removed when the test ends.
func Config(tb testing.TB) db.Config {
	tb.Helper()
	server := os.Getenv("OGIVE_TEST_DATABASE_URL")
	if server == "" {
		return db.Config{Dir: tb.TempDir()}
	}
	admin, err := sql.Open("pgx", server)
	require.NoError(tb, err)
	schema := "test_" + strings.ToLower(rand.Text())
	_, err = admin.Exec("CREATE SCHEMA " + schema)
	require.NoError(tb, err)
	tb.Cleanup(func() {
		_, err := admin.Exec("DROP SCHEMA " + schema + " CASCADE")
		require.NoError(tb, err)
		require.NoError(tb, admin.Close())
	})
	address, err := url.Parse(server)
	require.NoError(tb, err)
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return db.Config{URL: address.String()}
}

// Open opens a database until the test ends.
func Open(tb testing.TB, config db.Config) *db.DB {
	tb.Helper()
	database, err := db.Open(tb.Context(), config)
	require.NoError(tb, err)
	tb.Cleanup(func() { require.NoError(tb, database.Close()) })
	return database
}

// New opens an empty database until the test ends.
func New(tb testing.TB) *db.DB {
	tb.Helper()
	return Open(tb, Config(tb))
}
