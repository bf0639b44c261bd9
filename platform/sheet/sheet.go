// Package sheet reads and writes the tables that people keep in spreadsheets.
// The content of a file decides how it is read, never its name.
//
// OpenTable suits a file with one header row, and streams large text files.
// Read gives every cell of every sheet, for importers that must find the table
// themselves. ParseNumber is the one number parser, and Text turns any
// importer's bytes into text. WriteCSV and WriteXLSX keep users' text as text.
package sheet

import (
	"bytes"
	"strconv"

	"github.com/xuri/excelize/v2"

	"github.com/ogive/ogive/domain/fault"
)

// The limits of a file.
const (
	// MaxBytes bounds a file, and also what it unpacks to.
	MaxBytes = 128 << 20
	// MaxCells bounds what Read holds. A text file read through a Table has no such bound.
	MaxCells   = 6_000_000
	MaxColumns = excelize.MaxColumns
)

// Format is what a file turned out to be.
type Format string

// The formats.
const (
	CSV  Format = "csv"
	XLSX Format = "xlsx"
	XLS  Format = "xls"
)

// Kind is how a workbook stored a cell. Every cell of a text file is Typed.
type Kind uint8

// The kinds.
const (
	// Typed is text, which may still spell a number.
	Typed Kind = iota
	// Numeric has a decimal point, and the leading zeros or percent sign of its format.
	Numeric
	// Date is written 2006-01-02, 15:04:05 or both.
	Date
	// Failed is an error such as #DIV/0!, or a formula that could not be worked out.
	Failed
)

// Cell is one value, without space around it.
type Cell struct {
	Text string
	Kind Kind
	// Derived marks a formula that draws on other cells of its own sheet.
	Derived bool
	// Linked marks a formula that draws on another sheet.
	Linked bool
}

// Area is a rectangle of cells, counted from 0, with both ends included.
type Area struct{ Top, Left, Bottom, Right int }

// Sheet is a grid. Rows stop at their last value, and the sheet at its last row with one.
type Sheet struct {
	Name    string
	Hidden  bool
	Rows    [][]Cell
	Merged  []Area
	Decimal Decimal
}

// At returns a cell, which is empty outside the grid.
func (s *Sheet) At(row, column int) Cell {
	if row < 0 || row >= len(s.Rows) || column < 0 || column >= len(s.Rows[row]) {
		return Cell{}
	}
	return s.Rows[row][column]
}

// Number reads a cell of this sheet as ParseNumber does.
func (s *Sheet) Number(cell Cell) (Number, error) {
	switch cell.Kind {
	case Typed:
		return ParseNumber(cell.Text, s.Decimal)
	case Numeric:
		return ParseNumber(cell.Text, Point)
	}
	return Number{}, ErrNotNumber
}

// Book is a file's sheets. A text file has one, without a name.
type Book struct {
	Format Format
	Sheets []*Sheet
	cells  int
}

// put stores a cell, and counts the room that it takes against MaxCells.
func (b *Book) put(s *Sheet, row, column int, cell Cell) error {
	if cell.Text == "" && cell.Kind != Failed {
		return nil
	}
	if row < 0 || row >= excelize.TotalRows || column < 0 || column >= MaxColumns {
		return fault.New(fault.CodeTooLarge, "A sheet may have {{rows}} rows and {{columns}} columns. Split this one.", "rows", excelize.TotalRows, "columns", MaxColumns)
	}
	if more := row + 1 - len(s.Rows); more > 0 {
		b.cells += more
		s.Rows = append(s.Rows, make([][]Cell, more)...)
		if row > 0 {
			s.Rows[row] = make([]Cell, 0, len(s.Rows[row-1]))
		}
	}
	if more := column + 1 - len(s.Rows[row]); more > 0 {
		b.cells += more
		s.Rows[row] = append(s.Rows[row], make([]Cell, more)...)
	}
	if b.cells > MaxCells {
		return fault.New(fault.CodeTooLarge, "This file has more than {{limit}} cells. Split it into smaller files.", "limit", MaxCells)
	}
	s.Rows[row][column] = cell
	return nil
}

var (
	zipMagic      = []byte("PK\x03\x04")
	compoundMagic = []byte("\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
)

func isWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, zipMagic) || bytes.HasPrefix(data, compoundMagic)
}

// Read returns every cell of a workbook, of a text file or of pasted cells.
func Read(data []byte) (_ *Book, err error) {
	if len(data) > MaxBytes {
		return nil, tooLarge()
	}
	if !isWorkbook(data) {
		return readText(data)
	}
	// The libraries that open workbooks trust the offsets and indices in them.
	defer func() {
		if recover() != nil {
			err = damaged()
		}
	}()
	read := readXLSX
	if bytes.HasPrefix(data, compoundMagic) {
		read = readXLS
	}
	book, err := read(data)
	if err != nil {
		return nil, err
	}
	for _, s := range book.Sheets {
		var seen decimalEvidence
		for _, row := range s.Rows {
			for _, cell := range row {
				if cell.Kind == Typed {
					seen.add(cell.Text)
				}
			}
		}
		s.Decimal = seen.decimal()
	}
	return book, nil
}

// ColumnName returns the letters of a column counted from 0.
func ColumnName(column int) string {
	name, _ := excelize.ColumnNumberToName(column + 1) // Readers keep within MaxColumns.
	return name
}

// CellName returns the place of a cell counted from 0, such as D7.
func CellName(row, column int) string { return ColumnName(column) + strconv.Itoa(row+1) }

func tooLarge() error {
	return fault.New(fault.CodeTooLarge, "This file is larger than {{limit}} MB when unpacked. Split it into smaller files.", "limit", MaxBytes>>20)
}

func damaged() error {
	return fault.Invalid("file", "This file is damaged or incomplete. Open it in your spreadsheet program and save it again as .xlsx.")
}

func unsupported() error {
	return fault.Invalid("file", "Ogive cannot read this kind of file. Save it as .xlsx or CSV in your spreadsheet program.")
}
