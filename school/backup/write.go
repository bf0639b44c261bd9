package backup

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/klauspost/compress/zstd"

	"github.com/ogive/ogive/platform/build"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/disk"
)

// Progress is told now and then what share of the rows is done.
type Progress func(done float64)

// counter returns what to call after each row.
func (p Progress) counter(total int64) func() {
	const every = 10_000
	var done int64
	return func() {
		if done++; p != nil && (done%every == 0 || done == total) {
			p(float64(done) / float64(total))
		}
	}
}

const unfinished = ".unfinished"

// Write backs a database up to a file that only its owner can read. The file
// appears whole or not at all, and may replace only another backup.
func Write(ctx context.Context, database *db.DB, path string, progress Progress) (Header, error) {
	if err := checkReplaceable(path); err != nil {
		return Header{}, err
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*"+unfinished)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return Header{}, fmt.Errorf("write in the folder %s: %w", filepath.Dir(path), cause.Err)
	} else if err != nil {
		return Header{}, err
	}
	defer os.Remove(file.Name())
	header := Header{Version: build.Version(), Database: database.Dialect, TakenAt: database.Now()}
	err = database.Snapshot(ctx, func(snapshot *db.Snapshot) error {
		if err := header.describe(ctx, snapshot); err != nil {
			return err
		}
		return encode(ctx, file, snapshot, header, progress)
	})
	if err := errors.Join(err, file.Close()); err != nil {
		return Header{}, err
	}
	return header, disk.Publish(file.Name(), path)
}

func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if info.Mode().IsRegular() {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		start, err := io.ReadAll(io.LimitReader(file, int64(len(signature))))
		if err != nil || bytes.HasPrefix([]byte(signature), start) {
			return err
		}
	}
	return errors.New("this exists and is not a backup, so it is left alone; choose another name")
}

func (h *Header) describe(ctx context.Context, snapshot *db.Snapshot) (err error) {
	h.Schema = snapshot.Schema
	for _, stored := range snapshot.Tables {
		table := Table{Table: stored}
		if table.Rows, err = snapshot.Count(ctx, stored); err != nil {
			return err
		}
		if table.LastID, err = snapshot.LastID(ctx, stored); err != nil {
			return err
		}
		h.Tables = append(h.Tables, table)
	}
	return nil
}

func encode(ctx context.Context, file io.Writer, snapshot *db.Snapshot, header Header, progress Progress) error {
	sum := sha256.New()
	summed := io.MultiWriter(file, sum)
	described, err := json.Marshal(header)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(summed, "%s%d\n%s\n", signature, format, described); err != nil {
		return err
	}
	// One core is left for the students.
	rows, err := zstd.NewWriter(summed, zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true))
	if err != nil {
		return err
	}
	var encoded []byte
	count := progress.counter(header.Rows())
	for _, table := range header.Tables {
		left := table.Rows
		err := snapshot.Rows(ctx, table.Table, func(row []any) error {
			encoded, left = appendRow(encoded[:0], row), left-1
			count()
			_, err := rows.Write(encoded)
			return err
		})
		if err == nil && left != 0 {
			err = errors.New("its rows and their count differ, so the database is damaged")
		}
		if err != nil {
			return fmt.Errorf("copy the table %s: %w", table.Name, err)
		}
	}
	if err := rows.Close(); err != nil {
		return err
	}
	_, err = file.Write(sum.Sum(nil))
	return err
}
