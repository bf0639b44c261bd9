package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"

	"github.com/pressly/goose/v3/lock"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	"github.com/riverqueue/river/rivermigrate"
)

// QueueDriver is River's way into the database, for the package jobs alone.
func (d *DB) QueueDriver() riverdriver.Driver[*sql.Tx] {
	if d.Dialect == Postgres {
		return riverdatabasesql.New(d.pools[0])
	}
	return riversqlite.New(d.pools[0])
}

// migrateQueue brings River's own tables up to date. Nodes that start together take turns.
func (d *DB) migrateQueue(ctx context.Context) (err error) {
	migrator, err := rivermigrate.New(d.QueueDriver(), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	if d.Dialect == Postgres {
		conn, connErr := d.pools[0].Conn(ctx)
		if connErr != nil {
			return connErr
		}
		defer conn.Close()
		if _, err := conn.ExecContext(ctx, queueLock("pg_advisory_lock"), lock.DefaultLockID); err != nil {
			return err
		}
		defer func() {
			_, unlockErr := conn.ExecContext(context.WithoutCancel(ctx), queueLock("pg_advisory_unlock"), lock.DefaultLockID)
			err = errors.Join(err, unlockErr)
		}()
	}
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return fmt.Errorf("migrate the job queue: %w", err)
	}
	return nil
}

// queueLock mixes in the schema, so that schools in one database do not wait for each other.
func queueLock(function string) string {
	return "SELECT " + function + "($1::bigint # hashtext(current_schema()))"
}
