// Package bench is what the parts of `make bench` share: the large schools, a
// count of SQL statements, and the table of results. It is set by the environment,
// as CONTRIBUTING.md describes.
package bench

import (
	"cmp"
	"database/sql"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/school"
	"github.com/ogive/ogive/school/backup"
	"github.com/ogive/ogive/testkit/bigschool"
)

func setting(name, usual string) string { return cmp.Or(os.Getenv("BENCH_"+name), usual) }

// Wanted reports whether BENCH_ONLY lets a case run.
func Wanted(name string) bool { return regexp.MustCompile(setting("ONLY", "")).MatchString(name) }

// EachScale runs measure at each size of school.
func EachScale(b *testing.B, measure func(b *testing.B, scale float64)) {
	for written := range strings.FieldsSeq(setting("SCALES", "0.1 1")) {
		scale, err := strconv.ParseFloat(written, 64)
		require.NoError(b, err)
		b.Run(written, func(b *testing.B) { measure(b, scale) })
	}
}

// EachSchool runs measure on a throwaway copy of each school. The originals are
// built when they are first needed, and kept.
func EachSchool(b *testing.B, measure func(b *testing.B, config db.Config)) {
	for database := range strings.FieldsSeq(setting("DATABASES", "sqlite postgres")) {
		copyOf := map[db.Dialect]func(*testing.B, float64) db.Config{db.SQLite: copyOnSQLite, db.Postgres: copyOnPostgres}[db.Dialect(database)]
		require.NotNil(b, copyOf, "BENCH_DATABASES takes sqlite and postgres")
		b.Run(database, func(b *testing.B) {
			EachScale(b, func(b *testing.B, scale float64) { measure(b, copyOf(b, scale)) })
		})
	}
}

// original returns a kept SQLite school, with the latest schema.
func original(b *testing.B, scale float64) db.Config {
	kept := db.Config{Dir: filepath.Join(setting("DIR", filepath.Join(os.TempDir(), "ogive-bench")), fmt.Sprint("school-", scale))}
	if _, err := os.Stat(kept.Dir); err != nil {
		unfinished := kept.Dir + ".unfinished"
		require.NoError(b, os.RemoveAll(unfinished))
		database, err := db.Open(b.Context(), db.Config{Dir: unfinished})
		require.NoError(b, err)
		s, options := school.New(database), bigschool.Options{Scale: scale, Seed: 1, Stage: func(name string) { fmt.Printf("Building %s: %s\n", kept.Dir, name) }}
		require.NoError(b, bigschool.Build(b.Context(), s, options))
		require.NoError(b, bigschool.Furnish(b.Context(), s, options))
		require.NoError(b, database.Close())
		require.NoError(b, os.Rename(unfinished, kept.Dir))
	}
	migrate(b, kept)
	return kept
}

func migrate(b *testing.B, config db.Config) {
	database, err := db.Open(b.Context(), config)
	require.NoError(b, err)
	require.NoError(b, database.Close())
}

func copyOnSQLite(b *testing.B, scale float64) db.Config {
	from, err := os.Open(filepath.Join(original(b, scale).Dir, db.FileName))
	require.NoError(b, err)
	defer from.Close()
	config := db.Config{Dir: b.TempDir()}
	to, err := os.Create(filepath.Join(config.Dir, db.FileName))
	require.NoError(b, err)
	defer to.Close()
	_, err = io.Copy(to, from)
	require.NoError(b, err)
	// Otherwise the first commit would wait for the whole copy to reach the disk.
	require.NoError(b, to.Sync())
	return config
}

func copyOnPostgres(b *testing.B, scale float64) db.Config {
	server := os.Getenv("OGIVE_TEST_DATABASE_URL")
	require.NotEmpty(b, server, "OGIVE_TEST_DATABASE_URL must name a PostgreSQL server, as scripts/with-postgres does")
	named := func(name string) db.Config {
		address, err := url.Parse(server)
		require.NoError(b, err)
		address.Path = "/" + name
		return db.Config{URL: address.String()}
	}
	execute := func(address, format string, names ...any) int64 {
		pool, err := sql.Open("pgx", address)
		require.NoError(b, err)
		defer pool.Close()
		result, err := pool.Exec(fmt.Sprintf(format, names...))
		require.NoError(b, err)
		rows, err := result.RowsAffected()
		require.NoError(b, err)
		return rows
	}
	kept := fmt.Sprint("ogive_bench_", scale)
	spare := fmt.Sprint(kept, "_", os.Getpid())
	b.Cleanup(func() { execute(server, "DROP DATABASE IF EXISTS %q WITH (FORCE)", spare) })
	if execute(server, "SELECT FROM pg_database WHERE datname = '%s'", kept) == 0 {
		execute(server, "CREATE DATABASE %q", spare)
		transfer(b, original(b, scale), named(spare))
		// A running server would have done this by itself.
		execute(named(spare).URL, "VACUUM ANALYZE")
		execute(server, "ALTER DATABASE %q RENAME TO %q", spare, kept)
	}
	migrate(b, named(kept))
	execute(server, "CREATE DATABASE %q TEMPLATE %q STRATEGY FILE_COPY", spare, kept)
	return named(spare)
}

func transfer(b *testing.B, from, to db.Config) {
	fmt.Printf("Copying %s to PostgreSQL\n", from.Dir)
	source, err := db.Attach(from)
	require.NoError(b, err)
	defer source.Close()
	path, quietly := filepath.Join(b.TempDir(), "school.backup"), func(float64) {}
	_, err = backup.Write(b.Context(), source, path, quietly)
	require.NoError(b, err)
	file, err := backup.Open(b.Context(), path)
	require.NoError(b, err)
	defer file.Close()
	_, err = file.Restore(b.Context(), to, false, quietly)
	require.NoError(b, err)
}
