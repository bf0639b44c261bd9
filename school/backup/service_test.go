package backup_test

import (
	"net/http"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
	"github.com/ogive/ogive/school/backup"
	"github.com/ogive/ogive/school/system"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/dbtest"
	"github.com/ogive/ogive/testkit/jobtest"
)

func TestOneNodeBacksUpEachNightAndOldBackupsGo(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	s.Admin.Must("PUT /settings", apitest.Map{"time_zone": "Asia/Tokyo"})
	folder := backup.Folder{Path: filepath.Join(t.TempDir(), "backups"), Days: 2}
	nodes := []*apitest.School{s, s.AnotherNode(), s.AnotherNode()}
	for _, node := range nodes {
		node.Backups.Folder, node.Backups.Nightly = folder, true
	}
	jobtest.Start(t, s.Jobs)
	after := func(wait time.Duration) (taken int) {
		s.Advance(wait)
		var tending sync.WaitGroup
		for _, node := range nodes {
			tending.Go(func() { assert.NoError(t, node.Backups.Tend(t.Context())) })
		}
		tending.Wait()
		ids := column[int64](t, s.DB, "SELECT id FROM jobs ORDER BY id")
		require.Equal(t, jobs.Done, jobtest.Wait(t, s.DB, ids[len(ids)-1]).State)
		return len(ids)
	}
	const day, twoInTokyo = 24 * time.Hour, 17 * time.Hour
	s.Advance(s.DB.Now().Truncate(day).Add(day + twoInTokyo + 10*time.Minute).Sub(s.DB.Now()))
	assert.Equal(t, []int{1, 1, 2, 3}, []int{after(0), after(day - 20*time.Minute), after(15 * time.Minute), after(day)})
	other := filepath.Join(folder.Path, "ogive-20010101T000000Z-mine.backup")
	require.NoError(t, os.WriteFile(other, nil, 0o600))
	assert.Equal(t, []int{4, 4}, []int{after(day + time.Hour), after(0)})

	kept, err := folder.List()
	require.NoError(t, err)
	require.Len(t, kept, 2)
	assert.FileExists(t, other)
	for path, mode := range map[string]os.FileMode{folder.Path: 0o700, filepath.Join(folder.Path, kept[0].Name): 0o600} {
		info, err := os.Stat(path)
		require.NoError(t, err)
		assert.Equal(t, mode, info.Mode().Perm())
	}
	status := apitest.Get[system.Status](s.As(s.Admin.ID).At(nodes[1]), "/system").Backups
	assert.Equal(t, kept[0], *status.Last)
}

func TestAFailedBackupIsShownAndTriedAgain(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	inTheWay := save(t, nil)
	s.Backups.Folder, s.Backups.Nightly = backup.Folder{Path: filepath.Join(inTheWay, "backups"), Days: 2}, true
	asked := apitest.Call[jobs.Job](s.Admin, "POST /system/backups", nil)
	s.Admin.Refused(http.StatusConflict, "POST /system/backups", nil)
	jobtest.Start(t, s.Jobs)
	jobtest.Wait(t, s.DB, asked.ID)
	status := apitest.Get[system.Status](s.Admin, "/system")
	assert.Contains(t, status.Backups.Failure.String(), "could not be written in "+inTheWay)
	assert.Equal(t, jobs.Counts{Failed: 1}, status.Jobs)
	assert.Positive(t, status.Storage.Bytes)

	require.NoError(t, os.Remove(inTheWay))
	s.Advance(61 * time.Minute)
	require.NoError(t, s.Backups.Tend(t.Context()))
	assert.Equal(t, jobs.Done, jobtest.Wait(t, s.DB, asked.ID+1).State)
	assert.EqualValues(t, 1, apitest.Get[db.Page[jobs.Summary]](s.Admin, "/system/jobs?state=failed").Total)
}

func TestAnUpgradeIsPrecededByOneBackupOrDoesNotHappen(t *testing.T) {
	t.Parallel()
	old := dbtest.Config(t)
	upgrading, folder := old, backup.Folder{Path: t.TempDir()}
	old.Schema, old.BeforeMigrating = 61, folder.BeforeMigrating
	smallSchool(t, old, "Old")

	upgrading.BeforeMigrating = backup.Folder{Path: save(t, nil)}.BeforeMigrating
	_, err := db.Open(t.Context(), upgrading)
	require.ErrorContains(t, err, "was not upgraded")

	upgrading.BeforeMigrating = folder.BeforeMigrating
	dbtest.Open(t, upgrading)
	upgrading.Now = func() time.Time { return time.Now().Add(time.Hour) }
	dbtest.Open(t, upgrading)
	kept, err := folder.List()
	require.NoError(t, err)
	require.Len(t, kept, 1)
	file, err := backup.Open(t.Context(), filepath.Join(folder.Path, kept[0].Name))
	require.NoError(t, err)
	defer file.Close()
	assert.EqualValues(t, 61, file.Schema)
}
