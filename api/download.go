package api

import (
	"bytes"
	"mime"

	"github.com/ogive/ogive/platform/sheet"
)

// download is a file that the browser saves.
type download struct {
	ContentType string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

var sheetTypes = map[sheet.Format]string{sheet.CSV: "text/csv; charset=utf-8", sheet.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}

func sheetDownload(fileName string, format sheet.Format, content []byte) *download {
	return &download{sheetTypes[format], mime.FormatMediaType("attachment", map[string]string{"filename": fileName}), content}
}

func workbook(name string, sheets ...sheet.Output) (*download, error) {
	var content bytes.Buffer
	err := sheet.WriteXLSX(&content, sheets...)
	return sheetDownload(name+".xlsx", sheet.XLSX, content.Bytes()), err
}
