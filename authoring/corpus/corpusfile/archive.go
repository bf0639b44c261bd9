package corpusfile

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/sheet"
)

const wordBody = "word/document.xml"

func damaged() error { return fault.Invalid("file", "This archive or document is damaged.") }

func tooLarge() error {
	return fault.New(fault.CodeTooLarge, "A corpus holds at most {{limit}} MB, once unpacked.", "limit", MaxBytes>>20)
}

func isZip(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

func zipHas(data []byte, name string) bool {
	if !isZip(data) {
		return false
	}
	z, err := sheet.OpenZip(data)
	if err == nil {
		_, err = fs.Stat(z, name)
	}
	return err == nil
}

func isWord(data []byte) bool { return zipHas(data, wordBody) }

func untar(data []byte) *tar.Reader {
	var stream io.Reader = bytes.NewReader(data)
	if unzipped, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		stream = unzipped
	}
	return tar.NewReader(io.LimitReader(stream, 2*MaxBytes))
}

// isArchive is false for Office files, which are zip files too.
func isArchive(data []byte) bool {
	if isZip(data) {
		return !zipHas(data, "[Content_Types].xml") && !isWord(data)
	}
	_, err := untar(data).Next()
	return err == nil
}

// wanted leaves out what systems and brat itself add to a folder.
func wanted(name string) bool {
	base := path.Base(name)
	return !strings.HasPrefix(base, ".") && !strings.HasPrefix(base, "~$") && !strings.Contains(name, "__MACOSX") &&
		!slices.Contains([]string{".conf", ".json", ".db", ".ini"}, strings.ToLower(path.Ext(base)))
}

// unpack replaces each archive by its files, in order of name. Archives within stay shut.
func unpack(chosen []File) (files []File, err error) {
	room := int64(MaxBytes)
	take := func(name string, r io.Reader) error {
		data, err := io.ReadAll(io.LimitReader(r, room+1))
		if room -= int64(len(data)); room < 0 {
			return tooLarge()
		}
		if err != nil {
			return damaged()
		}
		files = append(files, File{text.Tidy(strings.ToValidUTF8(strings.TrimPrefix(name, "./"), "?")), data})
		return nil
	}
	for _, f := range chosen {
		first := len(files)
		switch {
		case !isArchive(f.Data):
			err = take(f.Name, bytes.NewReader(f.Data))
		case isZip(f.Data):
			err = unzip(f.Data, take)
		default:
			err = eachInTar(untar(f.Data), take)
		}
		if err != nil {
			return nil, err
		}
		slices.SortStableFunc(files[first:], func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	}
	return files, nil
}

func unzip(data []byte, take func(string, io.Reader) error) error {
	z, err := sheet.OpenZip(data)
	if err != nil {
		return err
	}
	for _, entry := range z.File {
		if name := strings.ReplaceAll(entry.Name, `\`, "/"); !entry.FileInfo().IsDir() && wanted(name) {
			r, err := entry.Open()
			if err != nil {
				return damaged()
			}
			err = take(name, r)
			if r.Close(); err != nil {
				return err
			}
		}
	}
	return nil
}

func eachInTar(archive *tar.Reader, take func(string, io.Reader) error) error {
	for {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return damaged()
		case header.Typeflag == tar.TypeReg && wanted(header.Name):
			if err := take(header.Name, archive); err != nil {
				return err
			}
		}
	}
}

// wordText returns a Word document as it reads with its tracked changes accepted.
func wordText(data []byte) (string, error) {
	z, err := sheet.OpenZip(data)
	if err != nil {
		return "", err
	}
	body, err := fs.ReadFile(z, wordBody)
	var out strings.Builder
	for decoder := xml.NewDecoder(bytes.NewReader(body)); err == nil; {
		var token xml.Token
		token, err = decoder.Token()
		switch element := token.(type) {
		case xml.StartElement:
			switch element.Name.Local {
			case "t":
				var run string
				err = decoder.DecodeElement(&run, &element)
				out.WriteString(run)
			case "Fallback", "moveFrom", "pPr":
				err = decoder.Skip()
			case "tab":
				out.WriteByte(' ')
			case "br", "cr":
				out.WriteByte('\n')
			case "noBreakHyphen":
				out.WriteByte('-')
			}
		case xml.EndElement:
			if element.Name.Local == "p" {
				out.WriteString("\n\n")
			}
		}
	}
	if !errors.Is(err, io.EOF) {
		return "", damaged()
	}
	return out.String(), nil
}
