package sheet_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/sheet"
)

func tableOf(t *testing.T, data []byte) [][]string {
	t.Helper()
	table, err := sheet.OpenTable(data)
	require.NoError(t, err)
	rows := [][]string{table.Header}
	require.NoError(t, table.Each(func(row sheet.Row) error {
		rows = append(rows, append([]string{}, row.Cells...))
		return nil
	}))
	return rows
}

func TestTextFilesAsPeopleSaveThem(t *testing.T) {
	clean := "Name,ID,Quiz\n\"Østby, Zoë\",007,5\nSam,008,\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, _ = zipper.Write([]byte(clean))
	require.NoError(t, zipper.Close())
	for name, content := range map[string]string{
		"clean": clean, "utf-16": utf16, "gzip": packed.String(),
		"bom and crlf":    "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"old mac":         strings.ReplaceAll(clean, "\n", "\r"),
		"semicolons":      "Name;ID;Quiz\nØstby, Zoë;007;5\nSam;008\n",
		"separator line":  "sep=|\nName|ID|Quiz\nØstby, Zoë|007|5\nSam|008|\n",
		"pasted":          "Name\tID\tQuiz\nØstby, Zoë\t007\t5\nSam\t008\t",
		"title and gaps":  "Class 9a, spring\n\n,,\n" + clean + "\n,,\nName,ID,Quiz\n",
		"spaces":          "Name, ID, Quiz\n\"Østby, Zoë\", \"007\", 5 \n Sam, 008, \n",
		"guarded numbers": "Name;ID;Quiz\nØstby, Zoë;=\"007\";5\nSam;'008;\n",
		"empty margin":    ",Name,ID,Quiz,\n,\"Østby, Zoë\",007,5,\n,Sam,008,,\n",
	} {
		assert.Equal(t, [][]string{{"Name", "ID", "Quiz"}, {"Østby, Zoë", "007", "5"}, {"Sam", "008", ""}}, tableOf(t, []byte(content)), name)
	}
}

func TestNumbers(t *testing.T) {
	for typed, want := range map[string]sheet.Number{
		"7": {Value: 7}, "7.5": {Value: 7.5}, "7,5": {Value: 7.5}, "−0,125": {Value: -0.125}, ".5": {Value: 0.5}, "1e-3": {Value: 0.001},
		"1,234.5": {Value: 1234.5}, "1.234,5": {Value: 1234.5}, "1\u00a0234,5": {Value: 1234.5}, "1'234": {Value: 1234}, "1,234,567": {Value: 1234567},
		"7½": {Value: 7.5}, "١٧": {Value: 17}, "17 / 20": {Value: 17, OutOf: 20}, "85,5 %": {Value: 85.5, OutOf: 100, Percent: true},
	} {
		got, err := sheet.ParseNumber(typed, sheet.Unknown)
		require.NoError(t, err, typed)
		assert.Equal(t, want, got, typed)
	}
	for _, typed := range []string{"", "-", "NaN", "Inf", "0x10", "1_000", "7.5.2026", "07.05.26", "3/4/2026", "1 2", "5/0", "1e999", "2026-05-07", "e", "1,2,3", "2+"} {
		_, err := sheet.ParseNumber(typed, sheet.Point)
		assert.ErrorIs(t, err, sheet.ErrNotNumber, typed)
	}
}

func TestTheFileSettlesAmbiguousNumbers(t *testing.T) {
	for content, want := range map[string]float64{"a;b\n1,234;2,5": 1.234, "a;b\n1,234;2.5": 1234, "a,b\n1.234,2": 1.234, "a;b\n1,234;2": 0} {
		book, err := sheet.Read([]byte(content))
		require.NoError(t, err)
		got, err := book.Sheets[0].Number(book.Sheets[0].At(1, 0))
		if assert.InDelta(t, want, got.Value, 0, content); want == 0 {
			assert.ErrorIs(t, err, sheet.ErrAmbiguous)
		}
	}
}

func TestWorkbookCellsKeepTheirMeaning(t *testing.T) {
	file := excelize.NewFile()
	require.NoError(t, file.SetSheetRow("Sheet1", "A1", &[]any{417, 0.85, 46149, 0.1 + 0.2, " Zoë "}))
	padded := "000000"
	for cell, style := range map[string]*excelize.Style{"A1": {CustomNumFmt: &padded}, "B1": {NumFmt: 9}, "C1": {NumFmt: 16}} {
		id, err := file.NewStyle(style)
		require.NoError(t, err)
		require.NoError(t, file.SetCellStyle("Sheet1", cell, cell, id))
	}
	require.NoError(t, file.SetCellFormula("Sheet1", "F1", "A1+1"))
	require.NoError(t, file.SetCellFormula("Sheet1", "G1", "3+4"))
	require.NoError(t, file.MergeCell("Sheet1", "A2", "B3"))
	require.NoError(t, file.SetSheetDimension("Sheet1", "A1:XFD1048576"))
	data, err := file.WriteToBuffer()
	require.NoError(t, err)
	book, err := sheet.Read(data.Bytes())
	require.NoError(t, err)
	assert.Equal(t, [][]sheet.Cell{{
		{Text: "000417", Kind: sheet.Numeric}, {Text: "85%", Kind: sheet.Numeric}, {Text: "2026-05-07", Kind: sheet.Date}, {Text: "0.3", Kind: sheet.Numeric},
		{Text: "Zoë"}, {Text: "418", Kind: sheet.Numeric, Derived: true}, {Text: "7", Kind: sheet.Numeric},
	}}, book.Sheets[0].Rows)
	assert.Equal(t, []sheet.Area{{Top: 1, Bottom: 2, Right: 1}}, book.Sheets[0].Merged)
}

func TestWrittenTextStaysText(t *testing.T) {
	rows := [][]any{{"Name", "ID", "Mark"}, {"=1+1", "007", -2.5}, {"'=2", "'0", nil}, {"@a, \"b\"", "-", 3}}
	want := [][]string{{"Name", "ID", "Mark"}, {"=1+1", "007", "-2.5"}, {"'=2", "'0", ""}, {"@a, \"b\"", "-", "3"}}
	var csv, xlsx bytes.Buffer
	require.NoError(t, sheet.WriteCSV(&csv, rows))
	require.NoError(t, sheet.WriteXLSX(&xlsx, sheet.Output{Name: "9a: [maths]?", Rows: rows, HeaderRows: 1}))
	assert.Contains(t, csv.String(), "\n'=1+1,007,-2.5")
	assert.Equal(t, want, tableOf(t, csv.Bytes()))
	assert.Equal(t, want, tableOf(t, xlsx.Bytes()))
}

func TestRefusalsSayWhy(t *testing.T) {
	var locked, huge bytes.Buffer
	require.NoError(t, excelize.NewFile().Write(&locked, excelize.Options{Password: "secret"}))
	archive := zip.NewWriter(&huge)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: sheet.MaxBytes + 1})
	require.NoError(t, err)
	require.NoError(t, archive.Close())
	for reason, data := range map[string]string{
		"password": locked.String(), "128 MB": huge.String(), "damaged": "PK\x03\x04cut short", "cannot read this kind": "%PDF-1.7", "Row 2 opens": "a,b\n\"c,d\ne,f\n",
	} {
		_, err := sheet.Read([]byte(data))
		require.ErrorContains(t, err, reason)
		assert.True(t, fault.Is(err, fault.CodeInvalid) || fault.Is(err, fault.CodeTooLarge))
	}
}

func BenchmarkTableOf50000By100(b *testing.B) {
	data := []byte(strings.Repeat("item,", 99) + "last\n" + strings.Repeat(strings.Repeat("0,1,", 49)+"1,0\n", 50_000))
	b.ReportAllocs()
	for b.Loop() {
		table, err := sheet.OpenTable(data)
		require.NoError(b, err)
		require.NoError(b, table.Each(func(sheet.Row) error { return nil }))
	}
}

func TestAFormulaOverAVastRangeIsNotWorkedOut(t *testing.T) {
	file := excelize.NewFile()
	require.NoError(t, file.SetCellFormula("Sheet1", "A1", "SUM(A2:XFD1048576)"))
	data, err := file.WriteToBuffer()
	require.NoError(t, err)
	book, err := sheet.Read(data.Bytes())
	require.NoError(t, err)
	assert.Equal(t, sheet.Cell{Text: "#VALUE!", Kind: sheet.Failed, Derived: true}, book.Sheets[0].At(0, 0))
}

// withFormattedRows returns a workbook of two values and many rows that only have a height.
func withFormattedRows(tb testing.TB, rows int) []byte {
	tb.Helper()
	file := excelize.NewFile()
	stream, err := file.NewStreamWriter("Sheet1")
	require.NoError(tb, err)
	require.NoError(tb, stream.SetRow("A1", []any{"Ada", 7.5}))
	for row := 1; row < rows; row++ {
		require.NoError(tb, stream.SetRow(sheet.CellName(row, 0), nil, excelize.RowOpts{Height: 20}))
	}
	require.NoError(tb, stream.MergeCell("A2", "B2"))
	require.NoError(tb, stream.Flush())
	data, err := file.WriteToBuffer()
	require.NoError(tb, err)
	require.NoError(tb, file.Close())
	return data.Bytes()
}

func TestFormattedRowsAreNotCells(t *testing.T) {
	book, err := sheet.Read(withFormattedRows(t, 40_000))
	require.NoError(t, err)
	assert.Equal(t, [][]sheet.Cell{{{Text: "Ada"}, {Text: "7.5", Kind: sheet.Numeric}}}, book.Sheets[0].Rows)
	assert.Len(t, book.Sheets[0].Merged, 1)
}

func BenchmarkAMillionFormattedRows(b *testing.B) {
	data := withFormattedRows(b, excelize.TotalRows)
	for b.Loop() {
		_, err := sheet.Read(data)
		require.NoError(b, err)
	}
}
