// Package disk says how full a disk is, and puts files in place durably.
package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// Space is the room on a disk, in bytes.
type Space struct {
	Free  int64 `json:"free"`
	Total int64 `json:"total"`
}

// SpaceAt returns the room on the disk where a folder is, or would be made.
func SpaceAt(folder string) (Space, error) {
	space, err := spaceAt(folder)
	if parent := filepath.Dir(folder); errors.Is(err, fs.ErrNotExist) && parent != folder {
		return SpaceAt(parent)
	}
	return space, err
}

// Publish renames a finished file, so that after a power cut the target is either the old file or all of the new.
func Publish(finished, target string) error {
	if err := flush(finished, os.O_RDWR); err != nil {
		return err
	}
	// Windows cannot flush a folder.
	if err := os.Rename(finished, target); err != nil || runtime.GOOS == "windows" {
		return err
	}
	return flush(filepath.Dir(target), os.O_RDONLY)
}

func flush(path string, mode int) error {
	file, err := os.OpenFile(path, mode, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
