package sheet

import (
	"errors"
	"slices"
	"strings"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
)

// Table is one header row and the data rows under it.
type Table struct {
	Header []string
	// HeaderRow counts from 0.
	HeaderRow int
	Decimal   Decimal
	// left is the number of empty columns before the table.
	left int
	each func(visit func(row int, cells []string) error) error
}

// Row is a data row.
type Row struct {
	// Index counts from 0; a person calls it row Index+1.
	Index int
	// Cells has an entry for each column of the header, and more where the row overruns it.
	Cells []string
}

// OpenTable finds the header of a text file, or of a workbook's first sheet
// with a table. It passes over titles, comments and blank rows.
func OpenTable(data []byte) (*Table, error) {
	if !isWorkbook(data) {
		d, err := openDelimited(data)
		if err != nil {
			return nil, err
		}
		return findHeader(d.each, d.decimal)
	}
	book, err := Read(data)
	if err != nil {
		return nil, err
	}
	var narrow *Table
	for _, s := range book.Sheets {
		if table, err := findHeader(s.each, s.Decimal); err == nil && !s.Hidden {
			if len(table.Header) > 1 {
				return table, nil
			}
			narrow = table
		}
	}
	if narrow == nil {
		return nil, empty()
	}
	return narrow, nil
}

func empty() error { return fault.Invalid("file", "This file is empty.") }

// each visits the sheet as if it were a text file with its decimal mark.
func (s *Sheet) each(visit func(row int, cells []string) error) error {
	var cells []string
	for i, row := range s.Rows {
		cells = cells[:0]
		for _, cell := range row {
			if cell.Kind == Numeric && s.Decimal == Comma {
				cell.Text = strings.Replace(cell.Text, ".", ",", 1)
			}
			cells = append(cells, cell.Text)
		}
		if err := visit(i, cells); err != nil {
			return err
		}
	}
	return nil
}

func isFilled(cell string) bool { return cell != "" }

func trimEnd(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// findHeader takes the first row that is nearly as full as the fullest.
func findHeader(each func(func(int, []string) error) error, decimal Decimal) (*Table, error) {
	type candidate struct {
		row, filled int
		cells       []string
	}
	var sample []candidate
	fullest, left := 0, MaxColumns
	err := each(func(row int, cells []string) error {
		filled := 0
		for _, cell := range cells {
			if cell != "" {
				filled++
			}
		}
		if filled > 0 && (!strings.HasPrefix(cells[0], "# ") || len(sample) > 0 && filled == fullest) {
			sample, fullest = append(sample, candidate{row, filled, slices.Clone(trimEnd(cells))}), max(fullest, filled)
		}
		if len(sample) == 50 {
			return errEnough
		}
		return nil
	})
	if err != nil && !errors.Is(err, errEnough) {
		return nil, err
	}
	at := slices.IndexFunc(sample, func(c candidate) bool { return 4*c.filled >= 3*fullest || c.cells[0] == "" && c.filled == fullest-1 })
	if at < 0 {
		return nil, empty()
	}
	for _, c := range sample[at:] {
		left = min(left, slices.IndexFunc(c.cells, isFilled))
	}
	return &Table{Header: sample[at].cells[left:], HeaderRow: sample[at].row, Decimal: decimal, left: left, each: each}, nil
}

// Each visits the data rows, passing over blank ones and repeats of the header.
// The slice of cells is reused; its strings may be kept.
func (t *Table) Each(visit func(Row) error) error {
	return t.each(func(row int, cells []string) error {
		if cells = trimEnd(cells[min(t.left, len(cells)):]); row <= t.HeaderRow || len(cells) == 0 || t.repeatsHeader(cells) {
			return nil
		}
		for len(cells) < len(t.Header) {
			cells = append(cells, "")
		}
		return visit(Row{row, cells})
	})
}

// repeatsHeader is false of numbers, which in a file without a header may well repeat.
func (t *Table) repeatsHeader(cells []string) bool {
	return slices.Equal(cells, t.Header) && slices.ContainsFunc(cells, func(cell string) bool {
		_, err := t.Number(cell)
		return len(cell) > 2 && err != nil
	})
}

var headerSpacing = strings.NewReplacer(" ", "", "_", "", "-", "", ".", "")

// Column returns the column headed by the first of the names that any has, or
// -1. Case, accents, spaces, hyphens and underscores do not matter.
func (t *Table) Column(names ...string) int {
	for _, name := range names {
		key := headerSpacing.Replace(text.Key(name))
		if i := slices.IndexFunc(t.Header, func(h string) bool { return headerSpacing.Replace(text.Key(h)) == key }); i >= 0 {
			return i
		}
	}
	return -1
}

// Number reads a cell of this table as ParseNumber does.
func (t *Table) Number(cell string) (Number, error) { return ParseNumber(cell, t.Decimal) }

// Place names a cell for a person, such as D7.
func (t *Table) Place(row Row, column int) string { return CellName(row.Index, t.left+column) }
