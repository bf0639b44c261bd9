package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"

	"github.com/ogive/ogive/platform/disk"
)

// The refusals of Replace.
var (
	ErrInUse    = errors.New("this database is in use; stop every Ogive that runs on it first")
	ErrOccupied = errors.New("this database already holds a school")
)

// Replacement is the whole content of a database.
type Replacement struct {
	// Schema is the version that the rows belong to. They are migrated afterwards.
	Schema int64
	// Overwrite allows a school that is there to be lost.
	Overwrite bool
	// Fill loads the tables, which are empty.
	Fill func(*Loader) error
}

// Replace gives a database new content, or fails and leaves it as it was.
func Replace(ctx context.Context, config Config, r Replacement) error {
	if config.URL != "" {
		return r.intoPostgres(ctx, config.URL)
	}
	return r.intoSQLite(ctx, config.Dir)
}

// build makes the tables, takes out the rows that migrations put in, and fills them.
func (r Replacement) build(ctx context.Context, l *Loader) error {
	tables, err := Tables(ctx, r.Schema)
	if err != nil {
		return err
	}
	if err := migrateWithin(ctx, l.tx, l.dialect, 0, r.Schema); err != nil {
		return err
	}
	var names, emptying []string
	for _, table := range tables {
		names, emptying = append(names, table.Name), append(emptying, "DELETE FROM "+quoted(table.Name))
	}
	if l.dialect == Postgres {
		emptying = []string{"TRUNCATE " + quoted(names...)}
	}
	if err := l.exec(ctx, emptying...); err != nil {
		return err
	}
	if err := r.Fill(l); err != nil {
		return err
	}
	return l.finish(ctx)
}

// refuseOccupied lets through a database that was only ever started, and has nobody in it.
func refuseOccupied(ctx context.Context, conn database.DBTxConn, dialect Dialect) error {
	occupied, err := hasTable(ctx, conn, dialect, "users")
	if occupied {
		err = conn.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM users)").Scan(&occupied)
	}
	if err != nil {
		return fmt.Errorf("%w, or something that cannot be read (%w)", ErrOccupied, err)
	} else if occupied {
		return ErrOccupied
	}
	return nil
}

// intoPostgres does everything in one transaction.
func (r Replacement) intoPostgres(ctx context.Context, address string) error {
	server, err := parsePostgres(address)
	if err != nil {
		return err
	}
	pool := stdlib.OpenDB(*server)
	defer pool.Close()
	return loading(ctx, pool, Postgres, func(l *Loader) error {
		var free bool
		if err := l.tx.QueryRowContext(ctx, "SELECT pg_try_advisory_xact_lock"+inUseLock).Scan(&free); err != nil || !free {
			return cmp.Or(err, ErrInUse)
		}
		if !r.Overwrite {
			if err := refuseOccupied(ctx, l.tx, Postgres); err != nil {
				return err
			}
		}
		if err := dropSchool(ctx, l); err != nil {
			return err
		}
		if err := r.build(ctx, l); err != nil {
			return err
		}
		return migrateWithin(ctx, l.tx, Postgres, r.Schema, LatestSchema())
	})
}

// dropSchool leaves other programs' tables, except beside a newer Ogive's, from which it cannot tell them.
func dropSchool(ctx context.Context, l *Loader) error {
	schema, err := storedSchema(ctx, l.tx, Postgres)
	if err != nil {
		return err
	}
	own, err := Tables(ctx, schema)
	if err != nil {
		return err
	}
	names, err := storedTables(ctx, l.tx, Postgres)
	if err != nil {
		return err
	}
	var statements []string
	for _, name := range names {
		switch {
		case name == "river_job":
			statements = append(statements, "DELETE FROM river_job")
		case strings.HasPrefix(name, "river_"):
		case schema > LatestSchema() || name == goose.DefaultTablename || slices.ContainsFunc(own, func(t Table) bool { return t.Name == name }):
			statements = append(statements, "DROP TABLE "+quoted(name)+" CASCADE")
		}
	}
	return l.exec(ctx, statements...)
}

// intoSQLite builds a file beside the old one, and swaps them last.
func (r Replacement) intoSQLite(ctx context.Context, dir string) error {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, lockFileName))
	defer lock.Close()
	if free, err := lock.TryLock(); err != nil || !free {
		return cmp.Or(err, ErrInUse)
	}
	target, workshop := filepath.Join(dir, FileName), filepath.Join(dir, FileName+"-restoring")
	if err := inspectSQLite(ctx, target); err != nil && !r.Overwrite {
		return err
	}
	if err := os.RemoveAll(workshop); err != nil {
		return err
	}
	defer os.RemoveAll(workshop)
	if err := r.buildSQLite(ctx, workshop); err != nil {
		return err
	}
	for _, journal := range []string{target + "-wal", target + "-shm"} {
		if err := os.Remove(journal); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return disk.Publish(filepath.Join(workshop, FileName), target)
}

// inspectSQLite also folds the journal into the file, as closing does.
func inspectSQLite(ctx context.Context, path string) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	pool, err := sqlitePool(path, "")
	if err != nil {
		return err
	}
	defer pool.Close()
	return refuseOccupied(ctx, pool, SQLite)
}

func (r Replacement) buildSQLite(ctx context.Context, dir string) error {
	path := filepath.Join(dir, FileName)
	if err := createPrivately(path); err != nil {
		return err
	}
	// Nothing needs to outlast a crash until the file is published.
	pool, err := sqlitePool(path, "&_pragma=journal_mode(MEMORY)&_pragma=synchronous(OFF)&_pragma=cache_size(-16000)")
	if err != nil {
		return err
	}
	if err := errors.Join(loading(ctx, pool, SQLite, func(l *Loader) error { return r.build(ctx, l) }), pool.Close()); err != nil {
		return err
	}
	migrated, err := Open(ctx, Config{Dir: dir})
	if err != nil {
		return err
	}
	return migrated.Close()
}
