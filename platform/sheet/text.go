package sheet

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/gogs/chardet"
	"golang.org/x/net/html/charset"

	"github.com/ogive/ogive/domain/fault"
)

// Text returns the text of a file in any common encoding, gzipped or not,
// without a byte order mark and with \n at the end of each line.
func Text(data []byte) (string, error) {
	data, err := gunzip(data)
	if err != nil {
		return "", err
	}
	if !utf8.Valid(data) {
		if data, err = decode(data); err != nil {
			return "", fault.Invalid("file", "This file is not text in an encoding that Ogive knows. Save it as .xlsx, or as UTF-8 text.")
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", unsupported()
	}
	s := strings.TrimPrefix(string(data), "\ufeff")
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n"), nil
}

func decode(data []byte) ([]byte, error) {
	found, err := chardet.NewTextDetector().DetectBest(data)
	if err != nil {
		return nil, err
	}
	r, err := charset.NewReaderLabel(found.Charset, bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

func gunzip(data []byte) ([]byte, error) {
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		r, err := gzip.NewReader(bytes.NewReader(data))
		if err == nil {
			data, err = io.ReadAll(io.LimitReader(r, MaxBytes+1))
		}
		if err != nil {
			return nil, damaged()
		}
	}
	if len(data) > MaxBytes {
		return nil, tooLarge()
	}
	return data, nil
}

// OpenZip opens an archive that unpacks to at most MaxBytes. The sizes that it
// states can be trusted, because archive/zip stops an entry that outgrows its own.
func OpenZip(data []byte) (*zip.Reader, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, damaged()
	}
	var size uint64
	for _, entry := range archive.File {
		if size += min(entry.UncompressedSize64, MaxBytes+1); size > MaxBytes {
			return nil, tooLarge()
		}
	}
	return archive, nil
}
