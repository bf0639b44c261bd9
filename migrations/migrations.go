// Package migrations holds the schema, as numbered SQL files.
//
// A file NNNN_name.sql is written once, in PostgreSQL's dialect, and platform/db
// rewrites its few type names for SQLite. Where that cannot do, a number has
// two files: NNNN_name.postgres.sql and NNNN_name.sqlite.sql. A released file
// never changes.
package migrations

import "embed"

// Files are the migrations.
//
//go:embed *.sql
var Files embed.FS
