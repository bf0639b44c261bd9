package db

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/libtnb/sqlite"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"
)

// Whoever has the database open shares a lock, which a restore needs for itself:
// on SQLite a file's, and on PostgreSQL an advisory one. Advisory locks mix in
// the schema, so that schools in one database do not wait for each other.
const (
	lockFileName  = "ogive.lock"
	inUseLock     = "(hashtext('ogive in use'), hashtext(COALESCE(current_schema(), '')))"
	migrationLock = "(hashtext('ogive migration'), hashtext(COALESCE(current_schema(), '')))"
)

var errRestoring = errors.New("a backup is being restored into this database; wait until that is done")

func connect(config Config, writable bool) (*DB, error) {
	d := &DB{now: config.Now}
	if d.now == nil {
		d.now = time.Now
	}
	var err error
	if config.URL != "" {
		err = d.openPostgres(config)
	} else {
		err = d.openSQLite(config.Dir, writable)
	}
	if err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func parsePostgres(address string) (*pgx.ConnConfig, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		// pgx repeats the address, and cannot find the password in every malformed one.
		return nil, errors.New("the database's URL cannot be read; write it as postgres://user:password@host/database, with %XX for special characters")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, 5*time.Second)
	return config, nil
}

func (d *DB) openPostgres(config Config) error {
	d.Dialect = Postgres
	server, err := parsePostgres(config.URL)
	if err != nil {
		return err
	}
	var guard watchdog
	watching, stop := context.WithCancel(context.Background())
	d.stopWatching = stop
	go guard.watch(watching, stdlib.OpenDB(*server), cmp.Or(config.Silence, 10*time.Second))
	server.DialFunc = guard.tracking(server.DialFunc)
	markInUse := stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		var free bool
		if err := conn.QueryRow(ctx, "SELECT pg_try_advisory_lock_shared"+inUseLock).Scan(&free); err != nil || !free {
			return errors.Join(cmp.Or(err, errRestoring), conn.Close(ctx))
		}
		return nil
	})
	// Reads have their own pool, so that waiting writers cannot starve them.
	for _, handle := range []**gorm.DB{&d.writes, &d.reads} {
		if *handle, err = d.adopt(stdlib.OpenDB(*server, markInUse), cmp.Or(config.Connections, 40)/2); err != nil {
			return fmt.Errorf("connect to PostgreSQL: %w", err)
		}
	}
	return nil
}

func sqlitePool(path, settings string) (*sql.DB, error) {
	return sql.Open(cachingDriver, "file:"+(&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()+
		"?_time_format=sqlite&_timezone=UTC&_pragma=busy_timeout(10000)&_pragma=foreign_keys(1)"+settings)
}

func (d *DB) openSQLite(dir string, writable bool) (err error) {
	d.Dialect = SQLite
	if d.path, err = filepath.Abs(filepath.Join(dir, FileName)); err != nil {
		return err
	}
	if writable {
		err = createPrivately(d.path)
	} else if _, err = os.Stat(d.path); errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("no school is stored in %s; name its folder with --data", dir)
	}
	if err != nil {
		return err
	}
	d.inUse = flock.New(filepath.Join(dir, lockFileName))
	if free, err := d.inUse.TryRLock(); err != nil || !free {
		return cmp.Or(err, errRestoring)
	}
	open := func(settings string, connections int) (*gorm.DB, error) {
		pool, err := sqlitePool(d.path, settings)
		if err != nil {
			return nil, err
		}
		return d.adopt(pool, connections)
	}
	if writable {
		// secure_delete overwrites what is deleted, so that an erased student is not left in the file.
		d.writes, err = open("&_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=secure_delete(1)&_pragma=journal_size_limit(67108864)", 1)
	}
	if err == nil {
		d.reads, err = open("&_pragma=query_only(1)", max(8, 2*runtime.GOMAXPROCS(0)))
	}
	if err != nil {
		return fmt.Errorf("open %s: %w", d.path, err)
	}
	return nil
}

// createPrivately is needed because SQLite would create the file readable by
// all. It also mends the mode of files that were copied carelessly.
func createPrivately(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return fmt.Errorf("create the data directory: %w", err)
	}
	// Closing a file drops the process's locks on it, so one that exists is not opened.
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
		return file.Close()
	} else if !errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("create the database: %w", err)
	}
	for _, name := range []string{path, path + "-wal", path + "-shm"} {
		if err := os.Chmod(name, 0o600); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("make the database private to its owner: %w", err)
		}
	}
	return nil
}

func (d *DB) adopt(pool *sql.DB, connections int) (*gorm.DB, error) {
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
