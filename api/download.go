package api

import (
	"bytes"
	"context"
	"mime"

	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/sheet"
)

// download is a file that the browser saves.
type download struct {
	ContentType string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
	name        string
}

func attachment(name, contentType string, content []byte) *download {
	return &download{contentType, mime.FormatMediaType("attachment", map[string]string{"filename": name}), content, name}
}

// exportRoute is a route that hands out the school's data as a file, once the audit log has it.
func exportRoute[I any](s *server, pattern, summary string, handler func(context.Context, access.Actor, *I) (*download, error)) {
	rawRoute(s, pattern, summary, func(ctx context.Context, actor access.Actor, in *I) (*download, error) {
		file, err := handler(ctx, actor, in)
		if err != nil {
			return nil, err
		}
		return file, s.Access.RecordExport(ctx, actor, file.name)
	})
}

var sheetTypes = map[sheet.Format]string{sheet.CSV: "text/csv; charset=utf-8", sheet.XLSX: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"}

func sheetDownload(fileName string, format sheet.Format, content []byte) *download {
	return attachment(fileName, sheetTypes[format], content)
}

func workbook(name string, sheets ...sheet.Output) (*download, error) {
	var content bytes.Buffer
	err := sheet.WriteXLSX(&content, sheets...)
	return sheetDownload(name+".xlsx", sheet.XLSX, content.Bytes()), err
}
