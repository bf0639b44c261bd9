package db

import (
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"strings"
	"syscall"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/ogive/ogive/domain/fault"
)

// Outage explains an error that comes of a full disk or a lost database, and returns nil for any other.
func Outage(err error) *fault.Error {
	var sqliteCode int
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		sqliteCode = cause.Code() & 0xff
	}
	var state string
	if cause, ok := errors.AsType[*pgconn.PgError](err); ok {
		state = cause.Code
	}
	_, unreachable := errors.AsType[*pgconn.ConnectError](err)
	_, cutOff := errors.AsType[*net.OpError](err)
	const diskFull, connectionClass, shutdownClass = "53100", "08", "57P"
	switch {
	case sqliteCode == codes.SQLITE_FULL, state == diskFull, errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return fault.New(fault.CodeUnavailable, "The server’s disk is full, so this was not saved. Everything saved before is safe. Please tell your administrator.")
	case sqliteCode == codes.SQLITE_IOERR:
		return fault.New(fault.CodeUnavailable, "The server’s disk is full or failing. Please tell your administrator.")
	case unreachable, cutOff, strings.HasPrefix(state, connectionClass), strings.HasPrefix(state, shutdownClass), errors.Is(err, errRestoring),
		errors.Is(err, driver.ErrBadConn), errors.Is(err, pgconn.ErrConnClosed), errors.Is(err, io.ErrUnexpectedEOF):
		return fault.New(fault.CodeUnavailable, "The server cannot reach its database. Everything saved before is safe. Please try again in a moment.")
	}
	return nil
}
