package backup_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/school"
	"github.com/ogive/ogive/school/backup"
	"github.com/ogive/ogive/school/sample"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/dbtest"
)

func backUp(t *testing.T, source db.Config) string {
	t.Helper()
	database, err := db.Attach(source)
	require.NoError(t, err)
	defer database.Close()
	path := filepath.Join(t.TempDir(), "school.backup")
	_, err = backup.Write(t.Context(), database, path, nil)
	require.NoError(t, err)
	return path
}

func restore(ctx context.Context, path string, target db.Config, overwrite bool) error {
	file, err := backup.Open(ctx, path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = file.Restore(ctx, target, overwrite, nil)
	return err
}

func exec(t *testing.T, database *db.DB, statement string, args ...any) {
	t.Helper()
	require.NoError(t, database.Write(t.Context(), func(tx *gorm.DB) error { return tx.Exec(statement, args...).Error }))
}

func column[T any](t *testing.T, database *db.DB, query string, args ...any) []T {
	t.Helper()
	values, err := db.All[T](database.Read(t.Context()).Raw(query, args...))
	require.NoError(t, err)
	return values
}

// dump has SQLite itself spell out every value with its type, so it shares no code with backups.
func dump(t *testing.T, database *db.DB) map[string][]string {
	tables := map[string][]string{}
	for _, table := range column[string](t, database, `SELECT name FROM pragma_table_list WHERE type = 'table'
		AND name NOT LIKE 'river%' AND name NOT LIKE 'goose%' AND name NOT LIKE 'sqlite%'`) {
		values := column[string](t, database, `SELECT 'quote("' || name || '")' FROM pragma_table_info(?)`, table)
		tables[table] = column[string](t, database, "SELECT "+strings.Join(values, " || ',' || ")+" FROM "+table+" ORDER BY 1")
	}
	tables["next ids"] = column[string](t, database, "SELECT name || seq FROM sqlite_sequence WHERE seq > 0 AND name NOT LIKE 'river%' AND name NOT LIKE 'goose%' ORDER BY 1")
	return tables
}

// The middle step is PostgreSQL when the suite runs on it.
func TestTheSampleSchoolGoesThereAndBackUnchanged(t *testing.T) {
	t.Parallel()
	first, middle, last := db.Config{Dir: t.TempDir()}, dbtest.Config(t), db.Config{Dir: t.TempDir()}
	original := dbtest.Open(t, first)
	_, err := sample.Open(t.Context(), school.New(original))
	require.NoError(t, err)
	everyByte := make([]byte, 3<<20)
	for i := range everyByte {
		everyByte[i] = byte(i + i>>9)
	}
	exec(t, original, "INSERT INTO media (id, content_type, extension, bytes) VALUES ('large', '', '', unhex(?)), ('empty', '', '', x'')", hex.EncodeToString(everyByte))
	for i, weight := range []float64{math.SmallestNonzeroFloat64, math.MaxFloat64, 0.1 + 0.2, math.Inf(1)} {
		exec(t, original, "UPDATE nodes SET weight = ?, note = ? WHERE id = ?", weight, "tab\t, line\r\n, \\N, 'ñ' 中 😀", i+1)
	}
	exec(t, original, "UPDATE users SET merged_into = 3 - id, created_at = ? WHERE id < 3", time.Date(1969, 12, 31, 23, 59, 59, 999_999_000, time.UTC))
	exec(t, original, "UPDATE attempts SET seed = ? WHERE id = 1", int64(math.MinInt64))
	exec(t, original, "DELETE FROM audit_entries WHERE id = (SELECT MAX(id) FROM audit_entries)")

	require.NoError(t, restore(t.Context(), backUp(t, first), middle, false))
	require.NoError(t, restore(t.Context(), backUp(t, middle), last, false))
	want, got := dump(t, original), dump(t, dbtest.Open(t, last))
	require.Greater(t, len(want["responses"]), 1000)
	require.Len(t, got, len(want))
	for table, rows := range want {
		assert.True(t, slices.Equal(rows, got[table]), "%s differs", table)
	}
}

func TestBackupsCoverEveryColumnThatPostgreSQLStores(t *testing.T) {
	database := dbtest.New(t)
	if database.Dialect != db.Postgres {
		t.Skip("the tables are read from SQLite's schema")
	}
	tables, err := db.Tables(t.Context(), db.LatestSchema())
	require.NoError(t, err)
	var covered []string
	for _, table := range tables {
		for _, name := range table.Names() {
			covered = append(covered, table.Name+"."+name)
		}
	}
	assert.ElementsMatch(t, covered, column[string](t, database, `SELECT table_name || '.' || column_name FROM information_schema.columns
		WHERE table_schema = current_schema() AND is_generated = 'NEVER' AND table_name NOT LIKE 'river%' AND table_name NOT LIKE 'goose%'`))
}

func TestABackupTakenDuringATestIsOfOneMomentAndCanBeCarriedOn(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l := s.Lesson("Live", 4)
	draft := l.TestDraft(blueprint.Diagnostic)
	draft.Settings.Retakes = true
	assignment := l.Assign(draft)
	l.Students[0].Take(assignment.ID)
	var students sync.WaitGroup
	done := make(chan struct{})
	for _, student := range l.Students {
		students.Go(func() {
			for {
				select {
				case <-done:
					return
				default:
					student.Take(assignment.ID, "sums")
				}
			}
		})
	}
	path := backUp(t, s.Config())
	close(done)
	students.Wait()

	target := dbtest.Config(t)
	require.NoError(t, restore(t.Context(), path, target, false))
	restored := school.New(dbtest.Open(t, target))
	assert.Empty(t, column[int](t, restored.DB, "SELECT id FROM attempts WHERE answered <> (SELECT COUNT(*) FROM responses WHERE attempt_id = id)"))
	teacher := s.Actor(l.Teacher)
	added, err := restored.Items.Create(t.Context(), teacher, l.Bank.ID, apitest.ChoiceItem("Halves again", l.Tree.Concepts()[0].ID))
	require.NoError(t, err)
	assert.Equal(t, l.Items[len(l.Items)-1].ID+1, added.ID)
	found, err := restored.Items.List(t.Context(), teacher, l.Bank.ID, items.Filter{}, db.Listing{Search: "halves"})
	require.NoError(t, err)
	assert.EqualValues(t, 7, found.Total)
}

// Each released format has a file here, which every later Ogive must restore.
func TestAnOlderBackupIsRestoredAndUpgraded(t *testing.T) {
	t.Parallel()
	target := dbtest.Config(t)
	require.NoError(t, restore(t.Context(), "testdata/schema-61.backup", target, false))
	database, err := db.Attach(target)
	require.NoError(t, err)
	defer database.Close()
	assert.Equal(t, []int64{db.LatestSchema()}, column[int64](t, database, "SELECT MAX(version_id) FROM goose_db_version"))
	assert.Equal(t, []string{"6 Birch", "6 Maple"}, column[string](t, database, "SELECT name FROM classes ORDER BY id LIMIT 2"))
	assert.Equal(t, []int{2930}, column[int](t, database, "SELECT COUNT(*) FROM responses"))
}

func smallSchool(t *testing.T, config db.Config, name string) {
	database, err := db.Open(t.Context(), config)
	require.NoError(t, err)
	exec(t, database, `INSERT INTO users (name, name_key, username, email, external_id, department, department_key, search_key, password_hash, card_id, card_hash, disabled, created_at)
		VALUES (?, '', '', '', '', '', '', '', '', '', '', false, ?)`, name, database.Now())
	require.NoError(t, database.Close())
}

func namesIn(t *testing.T, config db.Config) []string {
	database, err := db.Attach(config)
	require.NoError(t, err)
	defer database.Close()
	return column[string](t, database, "SELECT name FROM users")
}

// rewritten returns a changed copy of a backup, with the checksum made right.
func rewritten(t *testing.T, path, old, replacement string) string {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Contains(t, string(content), old)
	content = bytes.Replace(content[:len(content)-sha256.Size], []byte(old), []byte(replacement), 1)
	sum := sha256.Sum256(content)
	return save(t, append(content, sum[:]...))
}

func save(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "changed.backup")
	require.NoError(t, os.WriteFile(path, content, 0o600))
	return path
}

func TestADamagedFileIsRefused(t *testing.T) {
	t.Parallel()
	whole, err := os.ReadFile("testdata/schema-61.backup")
	require.NoError(t, err)
	target := db.Config{Dir: filepath.Join(t.TempDir(), "new")}
	for _, place := range []int{0, 13, 14, 40, 9000, len(whole) / 2, len(whole) - 33, len(whole) - 1} {
		flipped := slices.Clone(whole)
		flipped[place] ^= 1
		for _, damaged := range [][]byte{flipped, whole[:place], slices.Concat(whole, []byte{byte(place)})} {
			assert.ErrorContains(t, restore(t.Context(), save(t, damaged), target, true), "damaged", "at %d", place)
		}
	}
	assert.NoDirExists(t, target.Dir)
}

func TestARefusedOrFailedRestoreLeavesTheSchoolAsItWas(t *testing.T) {
	t.Parallel()
	source, target := db.Config{Dir: t.TempDir()}, dbtest.Config(t)
	smallSchool(t, source, "Restored")
	smallSchool(t, target, "Kept")
	good := backUp(t, source)
	require.ErrorIs(t, restore(t.Context(), good, target, false), db.ErrOccupied)

	running, err := db.Open(t.Context(), target)
	require.NoError(t, err)
	require.ErrorIs(t, restore(t.Context(), good, target, true), db.ErrInUse)
	require.NoError(t, running.Close())

	broken, err := db.Open(t.Context(), source)
	require.NoError(t, err)
	_, err = broken.Pools()["writes"].Exec("PRAGMA foreign_keys = OFF; INSERT INTO user_roles VALUES (99, 1)")
	require.NoError(t, err)
	require.NoError(t, broken.Close())
	for path, reason := range map[string]string{
		backUp(t, source): "user_roles",
		rewritten(t, good, fmt.Sprint(`"schema":`, db.LatestSchema()), `"schema":99999`): "newer Ogive",
		rewritten(t, good, "Ogive backup 1", "Ogive backup 2"):                           "newer Ogive",
		rewritten(t, good, `"name":"users"`, `"name":"others"`):                          "not those of schema",
		rewritten(t, good, `"rows":1,"last_id":1`, `"rows":2,"last_id":1`):               "do not match",
	} {
		assert.ErrorContains(t, restore(t.Context(), path, target, true), reason)
	}
	assert.Equal(t, []string{"Kept"}, namesIn(t, target))

	require.NoError(t, restore(t.Context(), good, target, true))
	assert.Equal(t, []string{"Restored"}, namesIn(t, target))
}

func TestAnUpgradeCanBeUndoneButANewerDatabaseIsNotBackedUp(t *testing.T) {
	t.Parallel()
	config := dbtest.Config(t)
	smallSchool(t, config, "Before")
	path := backUp(t, config)
	newer, err := db.Open(t.Context(), config)
	require.NoError(t, err)
	exec(t, newer, "CREATE TABLE novelties (user_id BIGINT REFERENCES users (id))")
	exec(t, newer, "INSERT INTO goose_db_version (version_id, is_applied) VALUES (99999, TRUE)")
	_, err = backup.Write(t.Context(), newer, path, nil)
	require.ErrorContains(t, err, "newer Ogive")
	require.NoError(t, newer.Close())

	require.NoError(t, restore(t.Context(), path, config, true))
	exec(t, dbtest.Open(t, config), "CREATE TABLE novelties (id BIGINT)")
}

func TestTextThatPostgreSQLCannotHoldIsMendedAndCounted(t *testing.T) {
	t.Parallel()
	source, target := db.Config{Dir: t.TempDir()}, dbtest.Config(t)
	smallSchool(t, source, "a\x00b\xffc")
	file, err := backup.Open(t.Context(), backUp(t, source))
	require.NoError(t, err)
	defer file.Close()
	mended, err := file.Restore(t.Context(), target, false, nil)
	require.NoError(t, err)
	if target.URL == "" {
		assert.Equal(t, []any{0, "a\x00b\xffc"}, []any{mended, namesIn(t, target)[0]})
	} else {
		assert.Equal(t, []any{1, "a\uFFFDb\uFFFDc"}, []any{mended, namesIn(t, target)[0]})
	}
}
