package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"github.com/ogive/ogive/domain/text"
)

// Output is a sheet to write. A value is a string, a number, or nil for an empty cell.
type Output struct {
	Name string
	Rows [][]any
	// HeaderRows are bold and, like FrozenColumns, stay in view in a workbook.
	HeaderRows, FrozenColumns int
}

// needsGuard says whether a spreadsheet would run text as a formula, or unguard would change it.
func needsGuard(s string) bool {
	bare := strings.TrimLeft(s, "'")
	return bare != "" && (strings.IndexByte("=+-@\t\r", bare[0]) >= 0 || bare[0] == '0' && bare != s)
}

// WriteCSV writes UTF-8 with the mark that Excel looks for. Text that would run
// as a formula gets an apostrophe before it, which reading takes off again.
func WriteCSV(w io.Writer, rows [][]any) error {
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	var record []string
	for _, row := range rows {
		record = record[:0]
		for _, value := range row {
			var s string
			switch value := value.(type) {
			case nil:
			case string:
				if s = value; needsGuard(s) {
					s = "'" + s
				}
			case float64:
				s = FormatNumber(value)
			default:
				s = fmt.Sprint(value)
			}
			record = append(record, s)
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

var notInSheetNames = strings.NewReplacer(":", " ", `\`, " ", "/", " ", "?", " ", "*", " ", "[", "(", "]", ")", "'", "’")

// WriteXLSX writes a workbook, in which a string is always text.
func WriteXLSX(w io.Writer, sheets ...Output) error {
	file := excelize.NewFile()
	defer file.Close()
	bold, err := file.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}, Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"EEF2F7"}}})
	if err != nil {
		return err
	}
	taken := map[string]bool{}
	for i, out := range sheets {
		name := text.Shorten(text.Tidy(notInSheetNames.Replace(out.Name)), excelize.MaxSheetNameLength)
		if name == "" || taken[text.FoldCase(name)] || len(utf16.Encode([]rune(name))) > excelize.MaxSheetNameLength {
			name = fmt.Sprint("Sheet ", i+1)
		}
		taken[text.FoldCase(name)] = true
		if i == 0 {
			err = file.SetSheetName(file.GetSheetName(0), name)
		} else {
			_, err = file.NewSheet(name)
		}
		if err == nil {
			err = out.write(file, name, bold)
		}
		if err != nil {
			return err
		}
	}
	return file.Write(w)
}

func (o Output) write(file *excelize.File, name string, bold int) error {
	stream, err := file.NewStreamWriter(name)
	if err != nil {
		return err
	}
	for column, width := range o.widths() {
		if err := stream.SetColWidth(column+1, column+1, float64(min(max(width+2, 9), 40))); err != nil {
			return err
		}
	}
	if o.HeaderRows+o.FrozenColumns > 0 {
		pane := map[[2]bool]string{{true, true}: "bottomRight", {true, false}: "bottomLeft", {false, true}: "topRight"}[[2]bool{o.HeaderRows > 0, o.FrozenColumns > 0}]
		if err := stream.SetPanes(&excelize.Panes{Freeze: true, XSplit: o.FrozenColumns, YSplit: o.HeaderRows, TopLeftCell: CellName(o.HeaderRows, o.FrozenColumns), ActivePane: pane}); err != nil {
			return err
		}
	}
	for i, row := range o.Rows {
		var options excelize.RowOpts
		if i < o.HeaderRows {
			options.StyleID = bold
		}
		if err := stream.SetRow(CellName(i, 0), row, options); err != nil {
			return err
		}
	}
	return stream.Flush()
}

func (o Output) widths() (widths []int) {
	for _, row := range o.Rows[:min(len(o.Rows), sampleRows)] {
		for column, value := range row {
			if column == len(widths) {
				widths = append(widths, 0)
			}
			if s, ok := value.(string); ok {
				widths[column] = max(widths[column], utf8.RuneCountInString(s))
			}
		}
	}
	return widths
}
