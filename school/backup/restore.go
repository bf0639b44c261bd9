package backup

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/ogive/ogive/platform/db"
)

// File is a backup whose checksum is right, and which this Ogive can restore.
type File struct {
	Header
	file *os.File
	rows *bufio.Reader
}

// Open reads all of a backup, to check it.
func Open(ctx context.Context, path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &File{file: file}
	if err := f.check(ctx); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return f, nil
}

// Close closes the file.
func (f *File) Close() error { return f.file.Close() }

func (f *File) check(ctx context.Context) error {
	info, err := f.file.Stat()
	if err != nil {
		return err
	}
	var found int
	if _, err := fmt.Fscanf(io.NewSectionReader(f.file, 0, 64), signature+"%d\n", &found); err != nil {
		return errors.New("this is not a backup that Ogive made, or its beginning is damaged")
	}
	if found != format {
		return fmt.Errorf("the backup is damaged, or from a newer Ogive (format %d; this one reads %d)", found, format)
	}
	length := max(info.Size()-sha256.Size, 0)
	sum, stated := sha256.New(), make([]byte, sha256.Size)
	if _, err := io.Copy(sum, io.NewSectionReader(f.file, 0, length)); err != nil {
		return err
	}
	if _, err := f.file.ReadAt(stated, length); err != nil || !bytes.Equal(stated, sum.Sum(nil)) {
		return errors.New("the backup is damaged or incomplete: its checksum does not match")
	}
	f.rows = bufio.NewReader(io.NewSectionReader(f.file, 0, length))
	var line []byte
	for range 2 {
		if line, err = f.rows.ReadBytes('\n'); err != nil {
			return fmt.Errorf("the backup has no header: %w", err)
		}
	}
	if err := json.Unmarshal(line, &f.Header); err != nil {
		return fmt.Errorf("the backup's header cannot be read: %w", err)
	}
	return f.matchSchema(ctx)
}

// matchSchema makes sure that every name in a statement comes from the migrations, and none from the file.
func (f *File) matchSchema(ctx context.Context) error {
	if f.Schema > db.LatestSchema() {
		return fmt.Errorf("the backup is from a newer Ogive (%s, schema %d; this one knows up to %d): upgrade Ogive", f.Version, f.Schema, db.LatestSchema())
	}
	expected, err := db.Tables(ctx, f.Schema)
	if err != nil {
		return err
	}
	if len(expected) == 0 || !slices.EqualFunc(f.Tables, expected, func(a Table, b db.Table) bool { return a.Name == b.Name && slices.Equal(a.Columns, b.Columns) }) {
		return fmt.Errorf("the backup's tables are not those of schema %d; restore it with the Ogive that made it (%s)", f.Schema, f.Version)
	}
	for i := range expected {
		f.Tables[i].Table = expected[i]
	}
	return nil
}

// Restore makes a database hold what the backup does, or fails and changes nothing.
// It may be called once. It returns db.Loader's count of mended texts.
func (f *File) Restore(ctx context.Context, target db.Config, overwrite bool, progress Progress) (mended int, err error) {
	decoder, err := zstd.NewReader(f.rows, zstd.WithDecoderMaxWindow(64<<20))
	if err != nil {
		return 0, err
	}
	defer decoder.Close()
	rows, count := &rowReader{Reader: bufio.NewReaderSize(decoder, 1<<16)}, progress.counter(f.Rows())
	err = db.Replace(ctx, target, db.Replacement{Schema: f.Schema, Overwrite: overwrite, Fill: func(loader *db.Loader) error {
		for _, table := range f.Tables {
			if err := table.load(ctx, loader, rows, count); err != nil {
				return fmt.Errorf("restore the table %s: %w", table.Name, err)
			}
		}
		if _, err := rows.ReadByte(); !errors.Is(err, io.EOF) {
			return errors.Join(errMalformed, err)
		}
		mended = loader.Mended
		return nil
	}})
	return mended, err
}

func (t Table) load(ctx context.Context, loader *db.Loader, rows *rowReader, count func()) error {
	if row, left := make([]any, len(t.Columns)), t.Rows; left > 0 {
		err := loader.Copy(ctx, t.Name, t.Names(), func() ([]any, error) {
			if left--; left < 0 {
				return nil, nil
			}
			count()
			return row, rows.row(t.Columns, row)
		})
		if err != nil {
			return err
		}
	}
	return loader.NumberAfter(ctx, t.Table, t.LastID)
}
