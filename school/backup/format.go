// Package backup copies a whole school to one file and back, between SQLite and
// PostgreSQL in any direction, a row at a time. docs/backups.md specifies the file.
package backup

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"time"

	"github.com/ogive/ogive/platform/db"
)

// A file's first line is the signature and the format's number.
const (
	signature = "Ogive backup "
	format    = 1
)

// Header is a file's second line.
type Header struct {
	Version  string     `json:"version"`
	Schema   int64      `json:"schema"`
	Database db.Dialect `json:"database"`
	TakenAt  time.Time  `json:"taken_at"`
	Tables   []Table    `json:"tables"`
}

// Table says what a file holds of one table.
type Table struct {
	db.Table
	Rows int64 `json:"rows"`
	// LastID keeps the id of a deleted row from being given again.
	LastID int64 `json:"last_id,omitzero"`
}

// Rows counts those of all tables.
func (h Header) Rows() (rows int64) {
	for _, table := range h.Tables {
		rows += table.Rows
	}
	return rows
}

// Each value begins with one of these bytes.
const (
	null byte = iota
	present
)

func appendRow(b []byte, row []any) []byte {
	for _, value := range row {
		if value == nil {
			b = append(b, null)
			continue
		}
		b = append(b, present)
		switch v := value.(type) {
		case int64:
			b = binary.AppendVarint(b, v)
		case float64:
			b = binary.LittleEndian.AppendUint64(b, math.Float64bits(v))
		case bool:
			if b = append(b, 0); v {
				b[len(b)-1] = 1
			}
		case string:
			b = append(binary.AppendUvarint(b, uint64(len(v))), v...)
		case []byte:
			b = append(binary.AppendUvarint(b, uint64(len(v))), v...)
		case time.Time:
			b = binary.AppendUvarint(binary.AppendVarint(b, v.Unix()), uint64(v.Nanosecond()))
		}
	}
	return b
}

var errMalformed = errors.New("the backup's rows do not match its header")

type rowReader struct {
	*bufio.Reader
	scratch []byte
}

func (r *rowReader) row(columns []db.Column, row []any) error {
	for i, column := range columns {
		mark, err := r.ReadByte()
		if row[i] = nil; err == nil && mark == present {
			row[i], err = r.value(column.Type)
		}
		if err != nil || mark > present {
			return errors.Join(errMalformed, err)
		}
	}
	return nil
}

func (r *rowReader) value(columnType db.Type) (any, error) {
	switch columnType {
	case db.Integer:
		return binary.ReadVarint(r)
	case db.Float:
		b, err := r.next(8)
		return math.Float64frombits(binary.LittleEndian.Uint64(b)), err
	case db.Boolean:
		b, err := r.ReadByte()
		return b != 0, err
	case db.Time:
		seconds, err := binary.ReadVarint(r)
		if err != nil {
			return nil, err
		}
		nanoseconds, err := binary.ReadUvarint(r)
		return time.Unix(seconds, int64(nanoseconds)).UTC(), err
	default:
		// Neither database holds a longer value.
		const longest = 1 << 30
		length, err := binary.ReadUvarint(r)
		if err != nil || length > longest {
			return nil, errors.Join(errMalformed, err)
		}
		if columnType == db.Text {
			b, err := r.next(int(length))
			return string(b), err
		}
		b := make([]byte, length)
		_, err = io.ReadFull(r, b)
		return b, err
	}
}

// next returns bytes that are good until the next call.
func (r *rowReader) next(length int) ([]byte, error) {
	if length > len(r.scratch) {
		r.scratch = make([]byte, length)
	}
	_, err := io.ReadFull(r, r.scratch[:length])
	return r.scratch[:length], err
}
