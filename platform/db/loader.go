package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// Loader adds rows in bulk, in one transaction. References are checked only at the
// end, so tables and rows may come in any order, and may refer to each other.
type Loader struct {
	// Mended counts the texts that PostgreSQL cannot hold as they were: those with
	// a zero byte or invalid UTF-8, which becomes U+FFFD.
	Mended int

	dialect Dialect
	conn    *sql.Conn
	tx      *sql.Tx
	// finishing puts back the indexes and references that were lifted.
	finishing []string
}

// Load runs fill on a database that nothing else is using.
func (d *DB) Load(ctx context.Context, fill func(*Loader) error) error {
	return loading(ctx, d.pools[0], d.Dialect, func(l *Loader) error {
		if err := fill(l); err != nil {
			return err
		}
		return l.finish(ctx)
	})
}

func loading(ctx context.Context, pool *sql.DB, dialect Dialect, use func(*Loader) error) (err error) {
	l := &Loader{dialect: dialect}
	if l.conn, err = pool.Conn(ctx); err != nil {
		return err
	}
	defer l.conn.Close()
	if dialect == SQLite {
		if _, err := l.conn.ExecContext(ctx, "PRAGMA foreign_keys = OFF"); err != nil {
			return err
		}
		defer func() {
			_, undoErr := l.conn.ExecContext(context.WithoutCancel(ctx), "PRAGMA foreign_keys = ON")
			err = errors.Join(err, undoErr)
		}()
	}
	if l.tx, err = l.conn.BeginTx(context.WithoutCancel(ctx), nil); err != nil {
		return err
	}
	defer rollBack(l.tx)
	if err := use(l); err != nil {
		return err
	}
	return l.tx.Commit()
}

func (l *Loader) exec(ctx context.Context, statements ...string) error {
	for _, statement := range statements {
		if _, err := l.tx.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

// hindrances finds what slows the filling of a table: for each, the statements that lift it and put it back.
var hindrances = map[Dialect]string{
	SQLite: `SELECT 'DROP INDEX "' || name || '"', sql FROM sqlite_schema WHERE type = 'index' AND tbl_name = $1 AND sql IS NOT NULL`,
	Postgres: `SELECT 'DROP INDEX ' || indexrelid::regclass, pg_get_indexdef(indexrelid) FROM pg_index
			WHERE indrelid = quote_ident($1)::regclass AND NOT indisunique
		UNION ALL SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname),
			format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) FROM pg_constraint
			WHERE conrelid = quote_ident($1)::regclass AND contype = 'f'`,
}

// Copy adds the rows that next returns, until it returns nil. It may reuse the slice.
func (l *Loader) Copy(ctx context.Context, table string, columns []string, next func() ([]any, error)) error {
	lifted, err := textRows(ctx, l.tx, hindrances[l.dialect], table)
	if err != nil {
		return err
	}
	for _, statements := range lifted {
		if err := l.exec(ctx, statements[0]); err != nil {
			return err
		}
		l.finishing = append(l.finishing, statements[1])
	}
	if l.dialect == SQLite {
		return l.insertInBatches(ctx, table, columns, next)
	}
	return l.conn.Raw(func(conn any) error {
		_, err := conn.(*stdlib.Conn).Conn().CopyFrom(ctx, pgx.Identifier{table}, columns, pgx.CopyFromFunc(func() ([]any, error) {
			row, err := next()
			l.mend(row)
			return row, err
		}))
		return err
	})
}

func (l *Loader) mend(row []any) {
	for i, value := range row {
		if s, ok := value.(string); ok && (strings.Contains(s, "\x00") || !utf8.ValidString(s)) {
			row[i] = strings.ToValidUTF8(strings.ReplaceAll(s, "\x00", "\uFFFD"), "\uFFFD")
			l.Mended++
		}
	}
}

func (l *Loader) insertInBatches(ctx context.Context, table string, columns []string, next func() ([]any, error)) error {
	const valuesAtOnce, bytesAtOnce = 600, 1 << 20
	insert, places := "INSERT INTO "+quoted(table)+" ("+quoted(columns...)+") VALUES ", ",(?"+strings.Repeat(",?", len(columns)-1)+")"
	uninterrupted := context.WithoutCancel(ctx)
	var values []any
	for size := 0; ctx.Err() == nil; {
		row, err := next()
		if err != nil {
			return err
		}
		values = append(values, row...)
		for _, value := range row {
			switch v := value.(type) {
			case string:
				size += len(v)
			case []byte:
				size += len(v)
			}
		}
		if len(values) > 0 && (row == nil || len(values) >= valuesAtOnce || size >= bytesAtOnce) {
			if _, err := l.tx.ExecContext(uninterrupted, insert+strings.Repeat(places, len(values)/len(columns))[1:], values...); err != nil {
				return err
			}
			clear(values)
			values, size = values[:0], 0
		}
		if row == nil {
			return nil
		}
	}
	return ctx.Err()
}

// NumberAfter makes a table's next id higher than last, and than any that it holds.
func (l *Loader) NumberAfter(ctx context.Context, table Table, last int64) error {
	if table.Serial == "" {
		return nil
	}
	var highest int64
	if err := l.tx.QueryRowContext(ctx, "SELECT COALESCE(MAX("+quoted(table.Serial)+"), 0) FROM "+quoted(table.Name)).Scan(&highest); err != nil {
		return err
	}
	if last = max(last, highest); last == 0 {
		return nil
	}
	if l.dialect == Postgres {
		_, err := l.tx.ExecContext(ctx, "SELECT setval(pg_get_serial_sequence($1, $2), $3)", quoted(table.Name), table.Serial, last)
		return err
	}
	if _, err := l.tx.ExecContext(ctx, "DELETE FROM sqlite_sequence WHERE name = $1", table.Name); err != nil {
		return err
	}
	_, err := l.tx.ExecContext(ctx, "INSERT INTO sqlite_sequence (name, seq) VALUES ($1, $2)", table.Name, last)
	return err
}

func (l *Loader) finish(ctx context.Context) error {
	if err := l.exec(ctx, l.finishing...); err != nil {
		return err
	}
	if l.dialect == Postgres {
		// Without statistics, the first queries would be planned for empty tables.
		names, err := storedTables(ctx, l.tx, l.dialect)
		if err != nil {
			return err
		}
		return l.exec(ctx, "ANALYZE "+quoted(names...))
	}
	broken, err := textRows(ctx, l.tx, `SELECT "table", parent FROM pragma_foreign_key_check LIMIT 1`)
	if len(broken) > 0 {
		return fmt.Errorf("a row of %s refers to a row of %s that is missing", broken[0][0], broken[0][1])
	}
	return err
}
