package db

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// Snapshot is the whole database at one moment. It holds up no write.
type Snapshot struct {
	Schema int64
	Tables []Table

	dialect Dialect
	tx      *sql.Tx
}

// Snapshot calls read with the database as it is now.
func (d *DB) Snapshot(ctx context.Context, read func(*Snapshot) error) error {
	// Rows looks at the context itself, which costs SQLite far less.
	tx, err := d.readPool().BeginTx(context.WithoutCancel(ctx), &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return err
	}
	defer rollBack(tx)
	s := &Snapshot{dialect: d.Dialect, tx: tx}
	s.Schema, err = storedSchema(ctx, tx, d.Dialect)
	if err := cmp.Or(err, refuseNewer(s.Schema)); err != nil {
		return err
	}
	if s.Schema == 0 {
		return errors.New("no school is stored in this database")
	}
	if s.Tables, err = Tables(ctx, s.Schema); err != nil {
		return err
	}
	return read(s)
}

// LastID returns the highest number that a table has given a row, which may have been deleted since.
func (s *Snapshot) LastID(ctx context.Context, table Table) (last int64, err error) {
	switch {
	case table.Serial == "":
	case s.dialect == SQLite:
		err = s.tx.QueryRowContext(ctx, "SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = $1", table.Name).Scan(&last)
	default:
		err = s.tx.QueryRowContext(ctx, "SELECT COALESCE(pg_sequence_last_value(pg_get_serial_sequence($1, $2)::regclass), 0)",
			quoted(table.Name), table.Serial).Scan(&last)
	}
	return last, err
}

// Count returns the number of a table's rows.
func (s *Snapshot) Count(ctx context.Context, table Table) (rows int64, err error) {
	err = s.tx.QueryRowContext(ctx, "SELECT COUNT(*) FROM "+quoted(table.Name)).Scan(&rows)
	return rows, err
}

// Rows calls each with one row at a time. A value is nil or of its column's Type.
func (s *Snapshot) Rows(ctx context.Context, table Table, each func(row []any) error) error {
	rows, err := s.tx.QueryContext(context.WithoutCancel(ctx), "SELECT "+quoted(table.Names()...)+" FROM "+quoted(table.Name))
	if err != nil {
		return err
	}
	defer rows.Close()
	row := make([]any, len(table.Columns))
	for pointers := pointersTo(row); rows.Next(); {
		if err := cmp.Or(ctx.Err(), rows.Scan(pointers...)); err != nil {
			return err
		}
		for i, column := range table.Columns {
			if !column.Type.conform(&row[i]) {
				return fmt.Errorf("the column %s holds a %T, and should hold only values of type %s", column.Name, row[i], column.Type)
			}
		}
		if err := each(row); err != nil {
			return err
		}
	}
	return rows.Err()
}

// conform converts a value where SQLite, which stores whatever it is given, has
// another type than was declared. It reports whether the value is of the type now.
func (t Type) conform(value *any) bool {
	switch v := (*value).(type) {
	case int64:
		if t == Boolean {
			*value = v != 0
		}
		return t == Integer || t == Boolean
	case string:
		if t == Bytes {
			*value = []byte(v)
		}
		return t == Text || t == Bytes
	case []byte:
		if t == Text {
			*value = string(v)
		}
		return t == Text || t == Bytes
	case float64:
		return t == Float
	case bool:
		return t == Boolean
	case time.Time:
		return t == Time
	}
	return *value == nil
}
