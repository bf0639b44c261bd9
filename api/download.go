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

func workbook(name string, sheets ...sheet.Output) (*download, error) {
	var content bytes.Buffer
	err := sheet.WriteXLSX(&content, sheets...)
	return &download{
		"application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
		mime.FormatMediaType("attachment", map[string]string{"filename": name + ".xlsx"}), content.Bytes(),
	}, err
}
