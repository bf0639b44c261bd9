package db_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/dbtest"
)

func TestAFailedWriteTakesNoOtherWithIt(t *testing.T) {
	database, refused := dbtest.New(t), errors.New("refused")
	var writers sync.WaitGroup
	for i := range 90 {
		writers.Go(func() {
			err := database.Write(t.Context(), func(tx *gorm.DB) error {
				row := Map{"token_hash": fmt.Sprint(i), "expires_at": tx.NowFunc()}
				if err := tx.Table("setup_links").Create(row).Error; err != nil || i%3 == 0 {
					return err
				}
				if i%3 == 1 {
					return refused
				}
				return tx.Table("setup_links").Create(Map{"token_hash": fmt.Sprint(i), "expires_at": tx.NowFunc()}).Error
			})
			assert.Equal(t, []bool{i%3 == 0, i%3 == 1, i%3 == 2}, []bool{err == nil, errors.Is(err, refused), db.IsDuplicate(err)})
		})
	}
	writers.Wait()
	stored, err := db.All[int](database.Read(t.Context()).Table("setup_links").Select("CAST(token_hash AS INTEGER)"))
	require.NoError(t, err)
	assert.Len(t, stored, 30)
	for _, i := range stored {
		assert.Zero(t, i%3)
	}
}

type Map = map[string]any

func TestNodesThatStartTogetherMigrateOnce(t *testing.T) {
	config := dbtest.Config(t)
	if config.URL == "" {
		t.Skip("only PostgreSQL has several nodes")
	}
	var nodes sync.WaitGroup
	for range 3 {
		nodes.Go(func() {
			if database, err := db.Open(t.Context(), config); assert.NoError(t, err) {
				assert.NoError(t, database.Close())
			}
		})
	}
	nodes.Wait()
}

func TestAnOlderBinaryRefusesANewerDatabase(t *testing.T) {
	config := dbtest.Config(t)
	require.NoError(t, dbtest.Open(t, config).Write(t.Context(), func(tx *gorm.DB) error {
		return tx.Exec("INSERT INTO goose_db_version (version_id, is_applied) VALUES (99999, TRUE)").Error
	}))
	_, err := db.Open(t.Context(), config)
	assert.ErrorContains(t, err, "newer Ogive")
}

func TestSQLiteIsDurableAndPrivateInAnyFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "a school? #1 100%")
	require.NoError(t, dbtest.Open(t, db.Config{Dir: dir}).Write(t.Context(), func(tx *gorm.DB) error {
		const full = 2
		synchronous, err := db.One[int](tx.Raw("PRAGMA synchronous"))
		assert.Equal(t, full, synchronous)
		return err
	}))
	for _, name := range []string{db.FileName, db.FileName + "-wal"} {
		info, err := os.Stat(filepath.Join(dir, name))
		require.NoError(t, err)
		assert.Equal(t, os.FileMode(0o600), info.Mode())
	}
}

func TestAQueryCanRunInsideItself(t *testing.T) {
	const query = "SELECT id FROM roles WHERE id > ? ORDER BY id"
	require.NoError(t, dbtest.Open(t, db.Config{Dir: t.TempDir()}).Write(t.Context(), func(tx *gorm.DB) error {
		pairs := 0
		for range 2 {
			rows, err := tx.Raw(query, 0).Rows()
			if err != nil {
				return err
			}
			for id := 0; rows.Next(); {
				assert.NoError(t, rows.Scan(&id))
				later, err := db.All[int](tx.Raw(query, id))
				assert.NoError(t, err)
				pairs += len(later)
			}
			assert.NoError(t, rows.Close())
		}
		assert.Equal(t, 2*(4+3+2+1), pairs)
		return nil
	}))
}
