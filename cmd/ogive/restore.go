package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/school/backup"
)

type restoreCommand struct {
	File string `arg:"" help:"The backup to read."`
	Place
	Overwrite bool `aliases:"force" help:"Replace the school that is there."`
	Check     bool `help:"Only check that the file is whole, and that this Ogive can read it."`
}

func (cmd restoreCommand) Run(ctx context.Context, c console) error {
	file, err := backup.Open(ctx, cmd.File)
	if err != nil {
		return inFile(cmd.File, err)
	}
	defer file.Close()
	contents := fmt.Sprintf("%d rows of %d tables, as they were at %s UTC", file.Rows(), len(file.Tables), file.TakenAt.Format(time.DateTime))
	if cmd.Check {
		fmt.Fprintf(c.out, "%s is whole: %s\n", cmd.File, contents)
		return nil
	}
	mended, err := file.Restore(ctx, cmd.config(), cmd.Overwrite, c.rowProgress())
	if errors.Is(err, db.ErrOccupied) {
		return fmt.Errorf("%w; to replace it, add --overwrite", err)
	} else if err != nil {
		return fmt.Errorf("%s was not restored: %w", cmd.File, err)
	}
	if mended > 0 {
		fmt.Fprintf(c.log, "In %d texts, bytes that PostgreSQL cannot hold were replaced by U+FFFD.\n", mended)
	}
	fmt.Fprintf(c.out, "Restored %s\n", contents)
	return nil
}
