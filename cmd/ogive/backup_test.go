package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/dbtest"
)

func TestBackupAndRestore(t *testing.T) {
	t.Parallel()
	source, dir := dbtest.Config(t), t.TempDir()
	file, target := filepath.Join(dir, "school.backup"), filepath.Join(dir, "data")
	backUp := func(to string) error {
		_, err := ogive(t, "backup", to, "--data", source.Dir, "--database-url", source.URL)
		return err
	}
	require.ErrorContains(t, backUp(file), "no school is stored")
	realSchool(t, source)
	require.NoError(t, backUp(file))
	require.NoError(t, backUp(file))
	require.ErrorContains(t, backUp(filepath.Join(dir, "missing", "file")), "no such file or directory")

	_, err := ogive(t, "restore", file, "--data", target)
	require.NoError(t, err)
	require.ErrorContains(t, backUp(filepath.Join(target, db.FileName)), "is not a backup")
	_, err = ogive(t, "restore", file, "--data", target)
	require.ErrorContains(t, err, "add --overwrite")
	require.NoError(t, os.WriteFile(filepath.Join(target, db.FileName), []byte("ruined by a failing disk"), 0o600))
	_, err = ogive(t, "restore", file, "--data", target)
	require.ErrorContains(t, err, "add --overwrite")
	_, err = ogive(t, "restore", file, "--data", target, "--overwrite")
	require.NoError(t, err)

	require.NoError(t, os.Chmod(filepath.Join(target, db.FileName), 0o644))
	_, err = ogive(t, "reset-password", "sam", "--data", target)
	require.NoError(t, err)
	var left []string
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, _ error) error {
		info, err := entry.Info()
		if name != "." {
			left = append(left, name+" "+info.Mode().String())
		}
		return err
	}))
	assert.Equal(t, []string{"data drwx------", "data/ogive.db -rw-------", "data/ogive.lock -rw-------", "school.backup -rw-------"}, left)
}

func TestAMistypedURLDoesNotShowItsPassword(t *testing.T) {
	_, err := ogive(t, "backup", "unused", "--database-url", "postgres://ogive:SECRET/%zz#SECRET@127.0.0.1:port/ogive")
	require.Error(t, err)
	assert.NotContains(t, err.Error(), "SECRET")
}

func TestVersion(t *testing.T) {
	out, err := ogive(t, "version")
	require.NoError(t, err)
	assert.Regexp(t, `^Ogive \S+ \(schema \d+, go1\.`, out)
}
