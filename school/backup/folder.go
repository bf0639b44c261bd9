package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/build"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/disk"
)

// Cause is why a backup was taken.
type Cause string

// The causes.
const (
	Nightly       Cause = "nightly"
	Asked         Cause = "asked"
	BeforeUpgrade Cause = "upgrade"
)

// Folder is where a server keeps the backups that it takes.
type Folder struct {
	Path string
	// Days is how long they are kept.
	Days int
}

// Kept is a backup in a folder.
type Kept struct {
	Name    string    `json:"name"`
	Node    string    `json:"node" doc:"The computer that has it."`
	Cause   Cause     `json:"cause" enum:"nightly,asked,upgrade"`
	Bytes   int64     `json:"bytes"`
	TakenAt time.Time `json:"taken_at"`
}

const stamp = "20060102T150405Z"

// Only files that are named so are ever deleted.
var keptName = regexp.MustCompile(`^ogive-(\d{8}T\d{6}Z)-(nightly|asked|upgrade)\.backup(\.\d+` + unfinished + `)?$`)

// Take adds a backup.
func (f Folder) Take(ctx context.Context, database *db.DB, cause Cause, progress Progress) (Kept, error) {
	if err := os.MkdirAll(f.Path, 0o700); err != nil {
		return Kept{}, err
	}
	if err := f.checkRoom(); err != nil {
		return Kept{}, err
	}
	kept := Kept{Node: build.Node(), Cause: cause, TakenAt: database.Now().Truncate(time.Second)}
	kept.Name = fmt.Sprintf("ogive-%s-%s.backup", kept.TakenAt.Format(stamp), cause)
	path := filepath.Join(f.Path, kept.Name)
	if _, err := Write(ctx, database, path, progress); err != nil {
		return Kept{}, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return Kept{}, err
	}
	kept.Bytes = info.Size()
	slog.Info("backed up", "file", path, "bytes", kept.Bytes)
	return kept, nil
}

// checkRoom keeps backups from filling a disk that the database may share.
func (f Folder) checkRoom() error {
	const megabyte = 1_000_000
	kept, err := f.List()
	if err != nil {
		return err
	}
	needed := int64(100 * megabyte)
	if len(kept) > 0 {
		needed += 2 * kept[0].Bytes
	}
	space, err := disk.SpaceAt(f.Path)
	if err == nil && space.Free < needed {
		return fault.New(fault.CodeUnavailable, "The disk for backups has {{free}} MB free, and a backup needs {{needed}} MB.", "free", space.Free/megabyte, "needed", needed/megabyte)
	}
	return err
}

// BeforeMigrating is for db.Config.
func (f Folder) BeforeMigrating(ctx context.Context, database *db.DB) error {
	slog.Info("backing up before the database is upgraded")
	if _, err := f.Take(ctx, database, BeforeUpgrade, nil); err != nil {
		return fmt.Errorf("the database was not upgraded, because it could not be backed up in %s first; name another folder with --backup-dir: %w", f.Path, err)
	}
	return nil
}

// List returns the backups, newest first.
func (f Folder) List() ([]Kept, error) {
	kept, _, err := f.contents()
	return kept, err
}

func (f Folder) contents() (finished, abandoned []Kept, err error) {
	entries, err := os.ReadDir(f.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	}
	for _, entry := range slices.Backward(entries) {
		parts := keptName.FindStringSubmatch(entry.Name())
		if parts == nil {
			continue
		}
		takenAt, misnamed := time.Parse(stamp, parts[1])
		info, gone := entry.Info()
		if misnamed != nil || gone != nil {
			continue
		}
		kept := Kept{entry.Name(), build.Node(), Cause(parts[2]), info.Size(), takenAt}
		if parts[3] == "" {
			finished = append(finished, kept)
		} else if time.Since(info.ModTime()) > time.Hour {
			abandoned = append(abandoned, kept)
		}
	}
	return finished, abandoned, err
}

// Prune deletes what a killed process left half written, and the backups that are
// Days older than the latest. So while backups fail, none is deleted.
func (f Folder) Prune(latest time.Time) error {
	finished, doomed, err := f.contents()
	for _, kept := range finished {
		if kept.TakenAt.Before(latest.AddDate(0, 0, -f.Days)) {
			doomed = append(doomed, kept)
		}
	}
	for _, kept := range doomed {
		// Nodes may share the folder.
		if failure := os.Remove(filepath.Join(f.Path, kept.Name)); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
	}
	return err
}
