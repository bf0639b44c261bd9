package sheet

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/ogive/ogive/domain/fault"
)

// workbook reads an .xlsx file. Excelize opens it, and supplies the styles and
// the calculator; the cells are streamed in xlsx_cells.go.
type workbook struct {
	*Book
	file         *excelize.File
	shared       []string
	formats      map[int]numberFormat
	date1904     bool
	pending      []uncalculated
	hasVastRange bool
}

func readXLSX(data []byte) (*Book, error) {
	archive, err := OpenZip(data)
	if err != nil {
		return nil, err
	}
	if _, err := fs.Stat(archive, "xl/workbook.bin"); err == nil {
		return nil, unsupported()
	}
	// With both limits the same, excelize leaves no student's data in temporary files.
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxBytes, UnzipXMLSizeLimit: MaxBytes})
	if err != nil {
		return nil, damaged()
	}
	defer file.Close()
	if len(file.GetSheetList()) == 0 {
		return nil, unsupported()
	}
	w := workbook{Book: &Book{Format: XLSX}, file: file, formats: map[int]numberFormat{}}
	if err := w.read(); err != nil {
		if _, ok := errors.AsType[*fault.Error](err); !ok {
			err = damaged()
		}
		return nil, err
	}
	return w.Book, nil
}

func (w *workbook) part(name string) []byte {
	content, _ := w.file.Pkg.Load(name)
	data, _ := content.([]byte)
	return data
}

func (w *workbook) read() error {
	var links struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:",attr"`
		}
	}
	if err := xml.Unmarshal(w.part("xl/_rels/workbook.xml.rels"), &links); err != nil {
		return err
	}
	parts := map[string]string{}
	for _, link := range links.Relationship {
		name, absolute := strings.CutPrefix(strings.ReplaceAll(link.Target, `\`, "/"), "/")
		if !absolute {
			name = path.Join("xl", name)
		}
		parts[link.ID] = name
	}
	if properties := w.file.WorkBook.WorkbookPr; properties != nil {
		w.date1904 = properties.Date1904
	}
	if err := w.readSharedStrings(w.part("xl/sharedStrings.xml")); err != nil {
		return err
	}
	size := 0
	for _, entry := range w.file.WorkBook.Sheets.Sheet {
		s := &Sheet{Name: entry.Name, Hidden: entry.State != "" && entry.State != "visible"}
		w.Sheets = append(w.Sheets, s)
		content := w.part(parts[entry.ID])
		if content == nil {
			return damaged()
		}
		if err := w.readCells(s, content); err != nil {
			return err
		}
		size += len(content)
	}
	if size <= maxCalculatedBytes && !w.hasVastRange {
		w.calculate()
	}
	return nil
}

func (w *workbook) format(style int) numberFormat {
	format, known := w.formats[style]
	if styles := w.file.Styles; !known && styles != nil && styles.CellXfs != nil && style >= 0 && style < len(styles.CellXfs.Xf) {
		if id := styles.CellXfs.Xf[style].NumFmtID; id != nil {
			format = formatOf(*id, "")
			if styles.NumFmts != nil {
				for _, custom := range styles.NumFmts.NumFmt {
					if custom.NumFmtID == *id {
						format = formatOf(*id, custom.FormatCode)
					}
				}
			}
		}
		w.formats[style] = format
	}
	return format
}
