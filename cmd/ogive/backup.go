package main

import (
	"context"
	"fmt"
	"time"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/school/backup"
)

type backupCommand struct {
	File string `arg:"" help:"The file to write."`
	Place
}

func (cmd backupCommand) Run(ctx context.Context, c console) error {
	database, err := db.Attach(cmd.config())
	if err != nil {
		return err
	}
	defer database.Close()
	header, err := backup.Write(ctx, database, cmd.File, c.rowProgress())
	if err != nil {
		return inFile(cmd.File, err)
	}
	fmt.Fprintf(c.out, "Backed up %d rows of %d tables to %s\n", header.Rows(), len(header.Tables), cmd.File)
	return nil
}

// rowProgress prints a line every few seconds, and so nothing for a small school.
func (c console) rowProgress() backup.Progress {
	last := time.Now()
	return func(done float64) {
		if time.Since(last) > 3*time.Second {
			fmt.Fprintf(c.log, "%.0f%% of the rows\n", 100*done)
			last = time.Now()
		}
	}
}
