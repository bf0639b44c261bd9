package parcel

import (
	"archive/zip"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/ogive/ogive/platform/sheet"
)

// Package is a zip file. Letter case in its names does not matter.
type Package struct {
	// Names are sorted.
	Names   []string
	entries map[string]*zip.File
	byBase  map[string][]string
	found   map[string][]byte
}

func nameKey(name string) string {
	return strings.ToLower(norm.NFC.String(path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))))
}

// Open opens a zip file, within the limits of any upload.
func Open(data []byte) (*Package, error) {
	archive, err := sheet.OpenZip(data)
	if err != nil {
		return nil, err
	}
	z := &Package{entries: map[string]*zip.File{}, byBase: map[string][]string{}, found: map[string][]byte{}}
	for _, entry := range archive.File {
		key := nameKey(entry.Name)
		if !entry.FileInfo().IsDir() && !strings.Contains(key, "/__macosx/") && z.entries[key] == nil {
			z.Names, z.entries[key] = append(z.Names, strings.ReplaceAll(entry.Name, `\`, "/")), entry
			z.byBase[path.Base(key)] = append(z.byBase[path.Base(key)], key)
		}
	}
	slices.Sort(z.Names)
	return z, nil
}

// Head returns the start of a file, or nil if it is absent or damaged.
func (z *Package) Head(name string, size int64) []byte {
	entry := z.entries[nameKey(name)]
	if entry == nil {
		return nil
	}
	r, err := entry.Open()
	if err != nil {
		return nil
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, size))
	if err != nil {
		return nil
	}
	return data
}

// Read returns a file, or nil if it is absent or damaged.
func (z *Package) Read(name string) []byte { return z.Head(name, sheet.MaxBytes) }

// placeholder matches a base such as $IMS-CC-FILEBASE$ or %%LINKPATH%%.
var placeholder = regexp.MustCompile(`^(?:\$.*\$|%%.*%%)`)

// From finds files as another file refers to them. Exporters put all manner of
// bases before a path, so failing that it takes the one file whose path ends the same.
func (z *Package) From(referrer string) Files {
	if z == nil {
		return nil
	}
	return func(reference string) []byte {
		key := nameKey(path.Join(path.Dir(referrer), reference))
		if z.entries[key] == nil {
			tail := nameKey(placeholder.ReplaceAllString(reference, ""))
			namesakes := z.byBase[path.Base(tail)]
			if i := slices.IndexFunc(namesakes, func(name string) bool { return strings.HasSuffix(name, tail) }); i >= 0 {
				key = namesakes[i]
			} else if len(namesakes) == 1 {
				key = namesakes[0]
			}
		}
		if _, read := z.found[key]; !read {
			z.found[key] = z.Read(key)
		}
		return z.found[key]
	}
}
