package sheet

import (
	"bufio"
	"encoding/csv"
	"errors"
	"strings"

	"github.com/ogive/ogive/domain/fault"
)

// delimited is text with one row to a line.
type delimited struct {
	text      string
	separator byte
	decimal   Decimal
}

// sampleRows is how far a text file is read to learn its conventions.
const sampleRows = 200

var errEnough = errors.New("sheet: read far enough")

func openDelimited(data []byte) (delimited, error) {
	content, err := Text(data)
	if err != nil {
		return delimited{}, err
	}
	if start := strings.ToLower(strings.TrimSpace(content[:min(len(content), 64)])); strings.HasPrefix(start, "%pdf") ||
		strings.HasPrefix(start, "<?xml") || strings.HasPrefix(start, "<html") || strings.HasPrefix(start, "<!doctype") || strings.HasPrefix(start, "<table") {
		return delimited{}, unsupported()
	}
	d := delimited{text: content}
	if first, rest, _ := strings.Cut(content, "\n"); len(first) == len("sep=;") && strings.EqualFold(first[:4], "sep=") {
		d.text, d.separator = rest, first[4]
	} else {
		d.separator = findSeparator(content)
	}
	seen := decimalEvidence{pointIsDecimal: d.separator == ','}
	_ = d.each(func(row int, cells []string) error { // Whoever reads the rows meets any fault again.
		for _, cell := range cells {
			seen.add(cell)
		}
		if row >= sampleRows && !seen.undecided() {
			return errEnough
		}
		return nil
	})
	d.decimal = seen.decimal()
	return d, nil
}

// findSeparator picks the one that splits most rows, and most evenly. Commas
// count for less, since names and numbers contain them too.
func findSeparator(content string) byte {
	best, bestScore := byte(','), 0
	for _, candidate := range []struct {
		separator byte
		weight    int
	}{{'\t', 10}, {';', 10}, {',', 7}, {'|', 6}} {
		split, even, widths := 0, 0, map[int]int{}
		_ = delimited{text: content, separator: candidate.separator}.each(func(row int, cells []string) error { // A fault only ends the sample.
			if len(cells) > 1 {
				split++
				widths[len(cells)]++
				even = max(even, widths[len(cells)])
			}
			if row >= sampleRows {
				return errEnough
			}
			return nil
		})
		if score := (split + even) * candidate.weight; score > bestScore {
			best, bestScore = candidate.separator, score
		}
	}
	return best
}

// each visits the rows, counted from 0 as a spreadsheet would. It reuses cells.
func (d delimited) each(visit func(row int, cells []string) error) error {
	var cells []string
	buffer := bufio.NewReaderSize(nil, 512)
	for row, rest := 0, d.text; rest != ""; row++ {
		line, after, _ := strings.Cut(rest, "\n")
		if strings.Count(line, string(d.separator)) >= MaxColumns {
			return fault.New(fault.CodeTooLarge, "Row {{row}} has more than {{limit}} columns.", "row", row+1, "limit", MaxColumns)
		}
		if strings.HasPrefix(line, "```") {
			cells = cells[:0] // The fence around a table copied from a chat.
		} else if strings.IndexByte(line, '"') < 0 {
			cells = d.split(cells[:0], line)
		} else if record, length, err := d.quoted(buffer, rest); err == nil {
			cells, after = record, rest[length:]
		} else if strings.Count(line, `"`)%2 == 0 {
			cells = d.split(cells[:0], line) // The quotes are part of the text: "Bobby" Smith.
		} else {
			return fault.Invalid("file", "Row {{row}} opens a quotation mark that is never closed. Close it or remove it.", "row", row+1)
		}
		if err := visit(row, cells); err != nil {
			return err
		}
		rest = after
	}
	return nil
}

// split cuts a line without quotes, several times faster than encoding/csv and without copying.
func (d delimited) split(cells []string, line string) []string {
	start := 0
	for i := 0; i <= len(line); i++ {
		if i < len(line) && line[i] != d.separator {
			continue
		}
		cell := line[start:i]
		if len(cell) != 1 || cell[0] <= ' ' {
			cell = unguard(strings.TrimSpace(cell))
		}
		cells, start = append(cells, cell), i+1
	}
	return cells
}

// quoted reads the first record of rest, and says how many bytes it took.
func (d delimited) quoted(buffer *bufio.Reader, rest string) (cells []string, length int, err error) {
	for _, lazy := range []bool{false, true} {
		buffer.Reset(strings.NewReader(rest))
		r := csv.NewReader(buffer)
		r.Comma, r.LazyQuotes, r.TrimLeadingSpace = rune(d.separator), lazy, d.separator != '\t'
		cells, err = r.Read()
		if length = int(r.InputOffset()); !errors.Is(err, csv.ErrBareQuote) {
			break
		}
	}
	for i, cell := range cells {
		cells[i] = unguard(strings.TrimSpace(cell))
	}
	return cells, length, err
}

// unguard removes what keeps a spreadsheet from reading text as a formula or a number: '=1+1, '007 and ="007".
func unguard(cell string) string {
	switch {
	case len(cell) > 1 && cell[0] == '\'' && (needsGuard(cell[1:]) || cell[1] == '0'):
		return cell[1:]
	case len(cell) > 2 && cell[0] == '=' && cell[1] == '"' && strings.IndexByte(cell[2:], '"') == len(cell)-3:
		return cell[2 : len(cell)-1]
	}
	return cell
}

func readText(data []byte) (*Book, error) {
	d, err := openDelimited(data)
	if err != nil {
		return nil, err
	}
	s := &Sheet{Decimal: d.decimal}
	book := &Book{Format: CSV, Sheets: []*Sheet{s}}
	return book, d.each(func(row int, cells []string) error {
		for column, cell := range cells {
			if err := book.put(s, row, column, Cell{Text: cell}); err != nil {
				return err
			}
		}
		return nil
	})
}
