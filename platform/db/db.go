// Package db opens Ogive's database, SQLite or PostgreSQL, and is the only
// way to read or write it.
package db

import (
	"context"
	"database/sql"
	"errors"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"gorm.io/gorm"
)

// Config says where the data lives: in PostgreSQL if URL is set, and otherwise
// in Dir/ogive.db.
type Config struct {
	Dir, URL string
	// Connections is the most that work on PostgreSQL at once, or 0 for 40.
	Connections int
	// Silence is how long PostgreSQL may give no sign of life, or 0 for 10 seconds.
	Silence time.Duration
	// Now is the clock, or nil for the real one.
	Now func() time.Time
	// BeforeMigrating, if set, is called before a stored schema is upgraded, on one
	// node. It may only take a Snapshot. An error leaves the database as it is.
	BeforeMigrating func(context.Context, *DB) error
	// Schema, if set, is the last migration to apply, so that upgrades can be tested.
	Schema int64
}

// FileName is the SQLite file in the data directory.
const FileName = "ogive.db"

// Dialect names a kind of database.
type Dialect string

// The dialects.
const (
	SQLite   Dialect = "sqlite"
	Postgres Dialect = "postgres"
)

// DB is an open, migrated database.
type DB struct {
	Dialect Dialect
	reads   *gorm.DB
	writes  *gorm.DB
	pools   []*sql.DB
	// writer is nil on PostgreSQL, which runs transactions side by side.
	writer *groupWriter
	now    func() time.Time
	// path and inUse are SQLite's file, and the lock that keeps a restore away from it.
	path  string
	inUse *flock.Flock
	// stopWatching ends PostgreSQL's watchdog.
	stopWatching func()
}

// Open opens the database, creating and migrating it as needed.
func Open(ctx context.Context, config Config) (*DB, error) {
	d, err := connect(config, true)
	if err != nil {
		return nil, err
	}
	if err := d.migrate(ctx, config); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	if d.Dialect == SQLite {
		d.writer = startGroupWriter(d.writes)
	}
	return d, nil
}

// Attach opens a database that exists, for a Snapshot alone. It changes nothing.
func Attach(config Config) (*DB, error) { return connect(config, false) }

// Now returns the time as both databases store it. Inside Write, tx.NowFunc is the same.
func (d *DB) Now() time.Time { return d.now().UTC().Truncate(time.Microsecond) }

// Read returns a handle for queries that change nothing.
func (d *DB) Read(ctx context.Context) *gorm.DB { return d.reads.WithContext(ctx) }

// Write runs change in a transaction, and returns once that is on disk. An
// error from change undoes it. On SQLite all writes wait in one queue, so
// change must be quick, and must not call Write.
func (d *DB) Write(ctx context.Context, change func(tx *gorm.DB) error) error {
	if d.writer != nil {
		return d.writer.submit(ctx, change)
	}
	return d.writes.WithContext(ctx).Transaction(change)
}

// Ping reports whether the database answers.
func (d *DB) Ping(ctx context.Context) error { return d.readPool().PingContext(ctx) }

func (d *DB) readPool() *sql.DB { return d.pools[len(d.pools)-1] }

// Pools returns the pools of connections by name, to be measured.
func (d *DB) Pools() map[string]*sql.DB {
	return map[string]*sql.DB{"writes": d.pools[0], "reads": d.readPool()}
}

// Folder returns where SQLite's file is, or "" on PostgreSQL.
func (d *DB) Folder() string {
	if d.Dialect == Postgres {
		return ""
	}
	return filepath.Dir(d.path)
}

// Size returns the bytes that the tables and their indexes take.
func (d *DB) Size(ctx context.Context) (int64, error) {
	if d.Dialect == SQLite {
		return One[int64](d.Read(ctx).Raw("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"))
	}
	return One[int64](d.Read(ctx).Raw(`SELECT SUM(pg_total_relation_size(pg_class.oid))::bigint FROM pg_class
		JOIN pg_namespace ON pg_namespace.oid = relnamespace WHERE nspname = current_schema() AND relkind = 'r'`))
}

// Close waits for the write in progress and closes the database.
func (d *DB) Close() error {
	if d.writer != nil {
		d.writer.stop()
	}
	var err error
	// The write pool goes last, and so folds SQLite's journal into the file.
	for i := len(d.pools) - 1; i >= 0; i-- {
		err = errors.Join(err, d.pools[i].Close())
	}
	if d.stopWatching != nil {
		d.stopWatching()
	}
	if d.inUse != nil {
		err = errors.Join(err, d.inUse.Close())
	}
	return err
}
