package db

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/database"
)

// Type is what a column holds, in either database.
type Type string

// The types. Their values in Go are int64, float64, bool, string, []byte and time.Time.
const (
	Integer Type = "integer"
	Float   Type = "float"
	Boolean Type = "boolean"
	Text    Type = "text"
	Bytes   Type = "bytes"
	Time    Type = "time"
)

var declaredTypes = map[string]Type{
	"BIGINT": Integer, "INTEGER": Integer, "SMALLINT": Integer, "DOUBLE PRECISION": Float,
	"BOOLEAN": Boolean, "TEXT": Text, "BLOB": Bytes, "DATETIME": Time,
}

// Column is a stored column.
type Column struct {
	Name string `json:"name"`
	Type Type   `json:"type"`
}

// Table is one of the school's tables.
type Table struct {
	Name    string   `json:"name"`
	Columns []Column `json:"columns"`
	// Serial names the column that the database numbers, if there is one.
	Serial string `json:"-"`
}

// Names returns those of the columns.
func (t Table) Names() []string {
	names := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		names[i] = column.Name
	}
	return names
}

// Tables returns the school's tables as they are at a version of the schema, by
// name. It migrates an empty SQLite database and looks, so the answer is the same
// for both databases. The search indexes, which rebuild themselves, are left out,
// and so are the tables of Goose, River and any other program.
func Tables(ctx context.Context, schema int64) ([]Table, error) {
	pool, err := sql.Open(cachingDriver, ":memory:")
	if err != nil {
		return nil, err
	}
	defer pool.Close()
	tx, err := pool.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer rollBack(tx)
	if err := migrateWithin(ctx, tx, SQLite, 0, schema); err != nil {
		return nil, err
	}
	columns, err := textRows(ctx, tx, `SELECT t.name, c.name, upper(c.type), c.pk = 1 AND s.sql LIKE '%AUTOINCREMENT%'
		FROM pragma_table_list t JOIN sqlite_schema s ON s.name = t.name JOIN pragma_table_info(t.name) c
		WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' AND t.name <> $1 ORDER BY t.name, c.cid`, goose.DefaultTablename)
	var tables []Table
	for _, c := range columns {
		if len(tables) == 0 || tables[len(tables)-1].Name != c[0] {
			tables = append(tables, Table{Name: c[0]})
		}
		table, columnType := &tables[len(tables)-1], declaredTypes[c[2]]
		if columnType == "" {
			return nil, fmt.Errorf("db: %s.%s is of type %s, which backups do not know", c[0], c[1], c[2])
		}
		if table.Columns = append(table.Columns, Column{c[1], columnType}); c[3] == "1" {
			table.Serial = c[1]
		}
	}
	return tables, err
}

// storedTables names every table in the database, whoever made it.
func storedTables(ctx context.Context, conn database.DBTxConn, dialect Dialect) ([]string, error) {
	query := "SELECT name FROM sqlite_schema WHERE type = 'table'"
	if dialect == Postgres {
		query = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
	}
	rows, err := textRows(ctx, conn, query)
	return slices.Concat(rows...), err
}

func hasTable(ctx context.Context, conn database.DBTxConn, dialect Dialect, name string) (bool, error) {
	names, err := storedTables(ctx, conn, dialect)
	return slices.Contains(names, name), err
}

// textRows runs a small query on the catalogue.
func textRows(ctx context.Context, conn database.DBTxConn, query string, args ...any) (all [][]string, err error) {
	rows, err := conn.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	for err == nil && rows.Next() {
		row := make([]string, len(columns))
		all, err = append(all, row), rows.Scan(pointersTo(row)...)
	}
	if err != nil {
		return nil, err
	}
	return all, rows.Err()
}

func pointersTo[T any](values []T) []any {
	pointers := make([]any, len(values))
	for i := range values {
		pointers[i] = &values[i]
	}
	return pointers
}

// quoted lists names for a statement.
func quoted(names ...string) string {
	list := make([]string, len(names))
	for i, name := range names {
		list[i] = `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return strings.Join(list, ", ")
}
