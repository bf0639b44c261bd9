package sheet

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
	"golang.org/x/net/html/charset"
)

// Excelize's row iterator drops a cell's type, style and formula, and its other
// calls hold a whole sheet at several hundred bytes a cell. So the cells are
// streamed here.

// walk calls start and end for each element, giving end the text of a leaf.
func walk(content []byte, start func(xml.StartElement), end func(name string, text []byte) error) error {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.CharsetReader = charset.NewReaderLabel
	var text []byte
	for depth := 0; ; {
		token, err := decoder.RawToken()
		switch token := token.(type) {
		case xml.StartElement:
			text, depth = text[:0], depth+1
			start(token)
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			depth--
			err = end(token.Name.Local, text)
		}
		if errors.Is(err, io.EOF) && depth == 0 {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// richText gathers the runs of a string, without its phonetic guides.
type richText struct {
	text     []byte
	phonetic bool
}

func (r *richText) start(name string) { r.phonetic = r.phonetic || name == "rPh" }

func (r *richText) end(name string, text []byte) {
	if name == "rPh" {
		r.phonetic = false
	} else if name == "t" && !r.phonetic {
		r.text = append(r.text, text...)
	}
}

var escapedRune = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

func (r *richText) take() string {
	s := string(r.text)
	if r.text = r.text[:0]; strings.Contains(s, "_x") {
		s = escapedRune.ReplaceAllStringFunc(s, func(escape string) string {
			code, _ := strconv.ParseUint(escape[2:6], 16, 16) // The pattern admits only hexadecimal digits.
			return string(rune(code))
		})
	}
	return strings.TrimSpace(s)
}

func (w *workbook) readSharedStrings(content []byte) error {
	var rich richText
	return walk(content, func(e xml.StartElement) { rich.start(e.Name.Local) }, func(name string, text []byte) error {
		if rich.end(name, text); name == "si" {
			w.shared = append(w.shared, rich.take())
		}
		return nil
	})
}

// cellReader follows the elements of a worksheet.
type cellReader struct {
	*workbook
	sheet              *Sheet
	row, column, style int
	kind, value, group string
	formula, stored    bool
	// origin has the Derived and Linked of the cell.
	origin Cell
	rich   richText
	// groups remembers shared formulas, whose text only the first cell has.
	groups map[string]Cell
}

func (w *workbook) readCells(s *Sheet, content []byte) error {
	r := cellReader{workbook: w, sheet: s, row: -1, groups: map[string]Cell{}}
	return walk(withoutEmptyRows(content), r.start, r.end)
}

// withoutEmptyRows cuts off the rows after the last value, of which formatting a whole column leaves a million.
func withoutEmptyRows(content []byte) []byte {
	const worthCutting = 1 << 20
	end, last := bytes.LastIndex(content, []byte("</sheetData>")), 0
	if end < worthCutting {
		return content
	}
	for _, tag := range []string{"</v>", "</is>", "<f"} {
		last += max(bytes.LastIndex(content[last:end], []byte(tag)), 0)
	}
	row := bytes.Index(content[last:end], []byte("</row>"))
	if last += row + len("</row>"); row < 0 || end-last < worthCutting {
		return content
	}
	return slices.Concat(content[:last], content[end:])
}

func (r *cellReader) start(e xml.StartElement) {
	switch e.Name.Local {
	case "row":
		r.row, r.column = r.row+1, -1
		if number, err := strconv.Atoi(attribute(e, "r")); err == nil {
			r.row = number - 1
		}
	case "c":
		r.column++
		if letters := strings.TrimRight(attribute(e, "r"), "0123456789"); letters != "" {
			number, _ := excelize.ColumnNameToNumber(letters) // put refuses the -1 of a bad name.
			r.column = number - 1
		}
		r.style, r.kind, r.value, r.formula, r.stored, r.origin = 0, attribute(e, "t"), "", false, false, Cell{}
		if style := attribute(e, "s"); style != "" {
			r.style, _ = strconv.Atoi(style) // A bad style is no style.
		}
	case "f":
		r.formula, r.group = true, attribute(e, "si")
	case "mergeCell":
		from, to, _ := strings.Cut(attribute(e, "ref"), ":")
		left, top, err1 := excelize.CellNameToCoordinates(from)
		right, bottom, err2 := excelize.CellNameToCoordinates(to)
		if err1 == nil && err2 == nil {
			r.sheet.Merged = append(r.sheet.Merged, Area{top - 1, left - 1, bottom - 1, right - 1})
		}
	default:
		r.rich.start(e.Name.Local)
	}
}

var reference = regexp.MustCompile(`[A-Z]\$?[0-9]+([^(0-9]|$)|\[`)

func (r *cellReader) end(name string, text []byte) error {
	switch name {
	case "v":
		r.value, r.stored = string(text), true
	case "f":
		if len(text) > 0 {
			r.hasVastRange = r.hasVastRange || hasVastRange(text)
			linked := bytes.ContainsRune(text, '!')
			r.groups[r.group] = Cell{Linked: linked, Derived: !linked && reference.Match(text)}
		}
		r.origin = r.groups[r.group]
	case "c":
		cell, err := r.cell()
		if err != nil {
			return err
		}
		cell.Derived, cell.Linked = r.origin.Derived, r.origin.Linked
		return r.put(r.sheet, r.row, r.column, cell)
	default:
		r.rich.end(name, text)
	}
	return nil
}

func (r *cellReader) cell() (Cell, error) {
	switch {
	case r.formula && r.value == "" && len(r.rich.text) == 0 && (r.kind != "str" || !r.stored):
		r.pending = append(r.pending, uncalculated{r.sheet, r.row, r.column, r.style})
		return Cell{Text: "#VALUE!", Kind: Failed}, nil
	case r.kind == "inlineStr" || r.kind == "str":
		r.rich.text = append(r.rich.text, r.value...)
		return Cell{Text: r.rich.take()}, nil
	case r.value == "":
		return Cell{}, nil
	case r.kind == "s":
		i, err := strconv.Atoi(strings.TrimSpace(r.value))
		if err != nil || i < 0 || i >= len(r.shared) {
			return Cell{}, damaged()
		}
		return Cell{Text: r.shared[i]}, nil
	case r.kind == "b":
		return truth(r.value == "1"), nil
	case r.kind == "e":
		return Cell{Text: r.value, Kind: Failed}, nil
	case r.kind == "d":
		return Cell{Text: strings.Replace(strings.TrimSuffix(strings.TrimSuffix(r.value, "Z"), "T00:00:00"), "T", " ", 1), Kind: Date}, nil
	}
	if number, err := strconv.ParseFloat(r.value, 64); err == nil {
		return r.format(r.style).cell(number, r.date1904), nil
	}
	return Cell{Text: strings.TrimSpace(r.value)}, nil
}

func truth(value bool) Cell { return Cell{Text: strings.ToUpper(strconv.FormatBool(value))} }
