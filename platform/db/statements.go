package db

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"modernc.org/sqlite"
)

// cachingDriver is SQLite with each connection's recent statements kept compiled,
// as pgx does for PostgreSQL. Compiling them was a quarter of an answer's cost.
// GORM's own cache would hide the transaction from the job queue.
const cachingDriver = "sqlite-caching"

const (
	statementsKept = 100
	// Longer statements hold lists of values, and seldom come again.
	longestKept = 4096
)

func init() { sql.Register(cachingDriver, statementCacher{}) }

type (
	sqliteConn interface {
		driver.Conn
		driver.ConnBeginTx
		driver.ConnPrepareContext
		driver.ExecerContext
		driver.QueryerContext
		driver.Pinger
		driver.SessionResetter
		driver.Validator
	}
	sqliteStmt interface {
		driver.Stmt
		driver.StmtExecContext
		driver.StmtQueryContext
	}
	sqliteRows interface {
		driver.RowsColumnTypeDatabaseTypeName
		driver.RowsColumnTypeScanType
	}
)

type statementCacher struct{}

func (statementCacher) Open(address string) (driver.Conn, error) {
	opened, err := new(sqlite.Driver).Open(address)
	if err != nil {
		return nil, err
	}
	idle, err := simplelru.NewLRU[string, sqliteStmt](statementsKept, nil)
	return &cachingConn{opened.(sqliteConn), idle}, err
}

// cachingConn needs no lock, since database/sql uses a connection from one goroutine at a time.
type cachingConn struct {
	sqliteConn
	// idle does not hold a statement while it runs, so the same query may be nested.
	idle *simplelru.LRU[string, sqliteStmt]
}

func (c *cachingConn) take(ctx context.Context, query string) (sqliteStmt, error) {
	if statement, ok := c.idle.Peek(query); ok {
		c.idle.Remove(query)
		return statement, nil
	}
	prepared, err := c.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	return prepared.(sqliteStmt), nil
}

// release keeps a statement that ran well, and returns the failure of one that did not.
func (c *cachingConn) release(query string, statement sqliteStmt, failure error) error {
	if failure != nil || len(query) > longestKept || c.idle.Contains(query) {
		// Closing repeats the statement's own failure.
		if err := statement.Close(); failure == nil {
			return err
		}
		return failure
	}
	var err error
	if c.idle.Len() == statementsKept {
		_, oldest, _ := c.idle.RemoveOldest()
		err = oldest.Close()
	}
	c.idle.Add(query, statement)
	return err
}

func (c *cachingConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	statement, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	result, err := statement.ExecContext(ctx, args)
	return result, c.release(query, statement, err)
}

func (c *cachingConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	statement, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	rows, err := statement.QueryContext(ctx, args)
	if err != nil {
		return nil, c.release(query, statement, err)
	}
	return &cachedRows{rows.(sqliteRows), c, query, statement}, nil
}

func (c *cachingConn) Close() (err error) {
	for _, statement := range c.idle.Values() {
		err = errors.Join(err, statement.Close())
	}
	return errors.Join(err, c.sqliteConn.Close())
}

type cachedRows struct {
	sqliteRows
	conn      *cachingConn
	query     string
	statement sqliteStmt
}

func (r *cachedRows) Close() error { return r.conn.release(r.query, r.statement, r.sqliteRows.Close()) }
