package gradebook

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/ogive/ogive/domain/mark"
)

// Origin is where a stored mark came from. The zero Origin is an empty cell.
type Origin byte

// The origins.
const (
	Typed    Origin = 't'
	Imported Origin = 'i'
	// Held is a source's mark, as it was at release or when the term closed.
	Held Origin = 'h'
	// Override is a teacher's mark in place of an imported or a computed one.
	Override Origin = 'o'
)

// Cell is a stored mark.
type Cell struct {
	Mark   mark.Mark
	Origin Origin
}

// TotalColumn stands for a student's total, whose cell holds an override as a percentage.
const TotalColumn int64 = 0

// Entry is a student's cell in one column.
type Entry struct {
	ColumnID int64
	Cell
}

// pack writes each cell as its column's id, its origin, its mark and a tab: "12i7.5\t13tEX\t".
func pack(entries []Entry) string {
	b := make([]byte, 0, 10*len(entries))
	for _, e := range entries {
		if e.Origin != 0 {
			b, _ = e.Mark.AppendText(append(strconv.AppendInt(b, e.ColumnID, 10), byte(e.Origin))) // It cannot fail.
			b = append(b, '\t')
		}
	}
	return string(b)
}

func unpack(packed string, visit func(Entry)) error {
	for packed != "" {
		var cell string
		cell, packed, _ = strings.Cut(packed, "\t")
		var e Entry
		i := 0
		for ; i < len(cell) && cell[i] >= '0' && cell[i] <= '9'; i++ {
			e.ColumnID = 10*e.ColumnID + int64(cell[i]-'0')
		}
		if i == len(cell) {
			return fmt.Errorf("gradebook: the stored cell %q has no origin", cell)
		}
		var err error
		if e.Mark, err = mark.Parse(cell[i+1:]); err != nil {
			return err
		}
		e.Origin = Origin(cell[i])
		visit(e)
	}
	return nil
}

// Entries are a student's cells. As text they are packed.
type Entries []Entry

// MarshalText packs the entries.
func (e Entries) MarshalText() ([]byte, error) { return []byte(pack(e)), nil }

// UnmarshalText unpacks them.
func (e *Entries) UnmarshalText(packed []byte) error {
	*e = make(Entries, 0, bytes.Count(packed, []byte{'\t'}))
	return unpack(string(packed), func(entry Entry) { *e = append(*e, entry) })
}

// cellsOf unpacks into a map, which it first empties.
func cellsOf(packed string, cells map[int64]Cell) error {
	clear(cells)
	return unpack(packed, func(e Entry) { cells[e.ColumnID] = e.Cell })
}
