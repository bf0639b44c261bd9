// Package db opens Ogive's database, SQLite or PostgreSQL, and is the only
// way to read or write it.
package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/libtnb/sqlite"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"
)

// Config says where the data lives: in PostgreSQL if URL is set, and otherwise
// in Dir/ogive.db.
type Config struct {
	Dir, URL string
	// Now is the clock, or nil for the real one.
	Now func() time.Time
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
}

// Open opens the database, creating and migrating it as needed.
func Open(ctx context.Context, config Config) (*DB, error) {
	d := &DB{now: config.Now}
	if d.now == nil {
		d.now = time.Now
	}
	var err error
	if config.URL != "" {
		err = d.openPostgres(config.URL)
	} else {
		err = d.openSQLite(config.Dir)
	}
	if err == nil {
		err = migrate(ctx, d.pools[0], d.Dialect)
	}
	if err == nil {
		err = d.migrateQueue(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	if d.Dialect == SQLite {
		d.writer = startGroupWriter(d.writes)
	}
	return d, nil
}

func (d *DB) openPostgres(address string) (err error) {
	const connections = 20
	d.Dialect = Postgres
	d.writes, err = d.connect("pgx", address, connections)
	if err != nil {
		return fmt.Errorf("connect to PostgreSQL: %w", err)
	}
	// Reads have their own pool, so that waiting writers cannot starve them.
	d.reads, err = d.connect("pgx", address, connections)
	return err
}

func (d *DB) openSQLite(dir string) error {
	d.Dialect = SQLite
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return fmt.Errorf("create the data directory: %w", err)
	}
	// SQLite would create the file readable by all; its journal copies this mode.
	file, err := os.OpenFile(path, os.O_CREATE, 0o600)
	if err != nil {
		return fmt.Errorf("open the database: %w", err)
	}
	if err := file.Close(); err != nil {
		return err
	}
	address := "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() +
		"?_time_format=sqlite&_timezone=UTC&_pragma=busy_timeout(10000)&_pragma=foreign_keys(1)"
	d.writes, err = d.connect(cachingDriver, address+"&_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)", 1)
	if err == nil {
		d.reads, err = d.connect(cachingDriver, address+"&_pragma=query_only(1)", max(8, 2*runtime.GOMAXPROCS(0)))
	}
	if err != nil {
		return fmt.Errorf("open %s: %w", path, err)
	}
	return nil
}

func (d *DB) connect(driver, address string, connections int) (*gorm.DB, error) {
	pool, err := sql.Open(driver, address)
	if err != nil {
		return nil, err
	}
	d.pools = append(d.pools, pool)
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	dialector := sqlite.New(sqlite.Config{Conn: pool})
	if d.Dialect == Postgres {
		dialector = postgres.New(postgres.Config{Conn: pool})
	}
	return gorm.Open(dialector, &gorm.Config{
		// GORM's own log would print the values in a query, such as answers.
		Logger:                 logger.Discard,
		NowFunc:                d.Now,
		SkipDefaultTransaction: true,
		TranslateError:         true,
		CreateBatchSize:        200,
	})
}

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
func (d *DB) Ping(ctx context.Context) error { return d.pools[len(d.pools)-1].PingContext(ctx) }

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
	return err
}
