package sheet

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"strings"
	"unicode/utf16"

	"github.com/richardlehane/mscfb"

	"github.com/ogive/ogive/domain/fault"
)

// The records of an Excel 97 workbook that bear on cell values ([MS-XLS] 2.3).
const (
	recordFormula       = 0x0006
	recordEnd           = 0x000a
	recordDate1904      = 0x0022
	recordPassword      = 0x002f
	recordContinue      = 0x003c
	recordSheet         = 0x0085
	recordManyRK        = 0x00bd
	recordRichLabel     = 0x00d6
	recordStyle         = 0x00e0
	recordMerged        = 0x00e5
	recordSharedStrings = 0x00fc
	recordSharedLabel   = 0x00fd
	recordNumber        = 0x0203
	recordLabel         = 0x0204
	recordTruthOrError  = 0x0205
	recordFormulaText   = 0x0207
	recordRK            = 0x027e
	recordFormat        = 0x041e
	recordBegin         = 0x0809
	biff8               = 0x0600
)

func encrypted() error {
	return fault.Invalid("file", "This workbook is protected by a password. Open it, remove the password (File, Info, Protect Workbook) and save a copy.")
}

func readXLS(data []byte) (*Book, error) {
	container, err := mscfb.New(bytes.NewReader(data))
	if err != nil {
		return nil, damaged()
	}
	for _, entry := range container.File {
		switch {
		case entry.Name == "EncryptedPackage":
			return nil, encrypted()
		case strings.EqualFold(entry.Name, "Workbook") && len(entry.Path) == 0:
			stream, err := io.ReadAll(io.LimitReader(entry, int64(len(data))))
			if err != nil {
				return nil, damaged()
			}
			w := oldWorkbook{Book: &Book{Format: XLS}, codes: map[int]string{}, starts: map[int]*Sheet{}}
			return w.Book, w.read(stream)
		}
	}
	return nil, unsupported()
}

// record reads one record and those that continue it. Past its end it gives zeros and notes the overrun.
type record struct {
	data    []byte
	more    [][]byte
	overrun bool
}

func (r *record) next() bool {
	if len(r.more) == 0 {
		r.overrun = true
		return false
	}
	r.data, r.more = r.more[0], r.more[1:]
	return true
}

// uint reads a little-endian number of some bytes.
func (r *record) uint(size int) (value uint64) {
	for i := range size {
		for len(r.data) == 0 {
			if !r.next() {
				return 0
			}
		}
		value, r.data = value|uint64(r.data[0])<<(8*i), r.data[1:]
	}
	return value
}

func (r *record) int(size int) int { return int(r.uint(size)) }

// text reads a string whose length takes some bytes ([MS-XLS] 2.5.293). Where
// it runs into the next record, the width of its characters is given again.
func (r *record) text(lengthSize int) string {
	length, flags, trailing := r.int(lengthSize), r.int(1), 0
	if flags&8 != 0 {
		trailing += 4 * r.int(2)
	}
	if flags&4 != 0 {
		trailing += r.int(4)
	}
	var units []uint16
	for len(units) < length && !r.overrun {
		if len(r.data) == 0 {
			flags = r.int(1)
		}
		units = append(units, uint16(r.uint(1+flags&1)))
	}
	for ; trailing > 0 && !r.overrun; trailing-- {
		r.uint(1)
	}
	return strings.TrimSpace(string(utf16.Decode(units)))
}

type oldWorkbook struct {
	*Book
	shared   []string
	codes    map[int]string
	styles   []numberFormat
	date1904 bool
	// starts finds a sheet by the offset of its first record.
	starts map[int]*Sheet
	// formula is the cell whose text comes in a record of its own.
	formula struct {
		row, column int
		derived     bool
	}
}

func (w *oldWorkbook) read(stream []byte) error {
	var open []*Sheet // Charts nest inside sheets. They and the workbook's own part are nil.
	for at := 0; at+4 <= len(stream); {
		start, kind := at, binary.LittleEndian.Uint16(stream[at:])
		var r record
		for at == start || at+4 <= len(stream) && binary.LittleEndian.Uint16(stream[at:]) == recordContinue {
			end := at + 4 + int(binary.LittleEndian.Uint16(stream[at+2:]))
			if end > len(stream) {
				return damaged()
			}
			r.more, at = append(r.more, stream[at+4:end]), end
		}
		r.next()
		var err error
		switch {
		case kind == recordBegin:
			if start == 0 && r.int(2) != biff8 {
				return unsupported()
			}
			open = append(open, w.starts[start])
		case kind == recordPassword:
			return encrypted()
		case len(open) == 0:
		case kind == recordEnd:
			open = open[:len(open)-1]
		case open[len(open)-1] == nil:
			w.readGlobal(kind, &r)
		default:
			err = w.readCell(open[len(open)-1], kind, &r)
		}
		if err != nil {
			return err
		} else if r.overrun {
			return damaged()
		}
	}
	if len(open) > 0 {
		return damaged()
	}
	return nil
}

func (w *oldWorkbook) readGlobal(kind uint16, r *record) {
	switch kind {
	case recordDate1904:
		w.date1904 = r.int(2) == 1
	case recordFormat:
		id := r.int(2)
		w.codes[id] = r.text(2)
	case recordStyle:
		id := r.int(4) >> 16
		w.styles = append(w.styles, formatOf(id, w.codes[id]))
	case recordSheet:
		start, hidden, isWorksheet := r.int(4), r.int(1)&3 != 0, r.int(1) == 0
		if s := (&Sheet{Name: r.text(1), Hidden: hidden}); isWorksheet {
			w.Sheets, w.starts[start] = append(w.Sheets, s), s
		}
	case recordSharedStrings:
		for count := r.uint(8) >> 32; count > 0 && len(r.data)+len(r.more) > 0; count-- {
			w.shared = append(w.shared, r.text(2))
		}
	}
}

func (w *oldWorkbook) number(style int, value float64) Cell {
	var format numberFormat
	if style < len(w.styles) {
		format = w.styles[style]
	}
	return format.cell(value, w.date1904)
}

// unpackRK reads a number packed into 30 bits ([MS-XLS] 2.5.217).
func unpackRK(rk uint64) float64 {
	value := math.Float64frombits(rk &^ 3 << 32)
	if rk&2 != 0 {
		value = float64(int32(rk) >> 2)
	}
	if rk&1 != 0 {
		value /= 100
	}
	return value
}

func (w *oldWorkbook) readCell(s *Sheet, kind uint16, r *record) error {
	switch kind {
	case recordMerged:
		for count := r.int(2); count > 0 && !r.overrun; count-- {
			s.Merged = append(s.Merged, Area{Top: r.int(2), Bottom: r.int(2), Left: r.int(2), Right: r.int(2)})
		}
	case recordFormulaText:
		return w.put(s, w.formula.row, w.formula.column, Cell{Text: r.text(2), Derived: w.formula.derived})
	case recordManyRK:
		for row, column := r.int(2), r.int(2); len(r.data) >= 6; column++ {
			if err := w.put(s, row, column, w.number(r.int(2), unpackRK(r.uint(4)))); err != nil {
				return err
			}
		}
	case recordRK, recordNumber, recordSharedLabel, recordLabel, recordRichLabel, recordTruthOrError, recordFormula:
		row, column, style := r.int(2), r.int(2), r.int(2)
		w.formula.row, w.formula.column = row, column
		return w.put(s, row, column, w.value(kind, style, r))
	}
	return nil
}

var oldError = Cell{Text: "#VALUE!", Kind: Failed}

func (w *oldWorkbook) value(kind uint16, style int, r *record) Cell {
	switch kind {
	case recordRK:
		return w.number(style, unpackRK(r.uint(4)))
	case recordNumber:
		return w.number(style, math.Float64frombits(r.uint(8)))
	case recordSharedLabel:
		if i := r.int(4); i < len(w.shared) {
			return Cell{Text: w.shared[i]}
		}
		r.overrun = true
		return Cell{}
	case recordTruthOrError:
		if value, isError := r.int(1), r.int(1); isError == 0 {
			return truth(value == 1)
		}
		return oldError
	case recordFormula:
		return w.formulaResult(style, r)
	}
	return Cell{Text: r.text(2)}
}

// formulaResult reads a stored result ([MS-XLS] 2.5.133). A formula is taken as
// derived when it is shared, or opens with a cell or an area of its own sheet.
func (w *oldWorkbook) formulaResult(style int, r *record) (cell Cell) {
	result := r.uint(8)
	switch {
	case result>>48 != 0xffff:
		cell = w.number(style, math.Float64frombits(result))
	case result&0xff == 1:
		cell = truth(result>>16&1 == 1)
	case result&0xff == 2:
		cell = oldError
	}
	if r.uint(8); len(r.data) > 0 {
		token := r.data[0]
		cell.Derived = token == 0x01 || token >= 0x20 && (token&0x1f == 0x04 || token&0x1f == 0x05)
	}
	w.formula.derived = cell.Derived
	return cell
}
