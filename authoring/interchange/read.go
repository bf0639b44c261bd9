// Package interchange brings questions into a bank from other systems' files,
// and takes them out again. Each format is a package below this one.
package interchange

import (
	"bytes"
	"cmp"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/ogive/ogive/authoring/interchange/aiken"
	"github.com/ogive/ogive/authoring/interchange/archive"
	"github.com/ogive/ogive/authoring/interchange/gift"
	"github.com/ogive/ogive/authoring/interchange/itemsheet"
	"github.com/ogive/ogive/authoring/interchange/moodlexml"
	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/authoring/interchange/qti"
	"github.com/ogive/ogive/authoring/interchange/xmltree"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/markup"
	"github.com/ogive/ogive/platform/sheet"
)

// MaxFileBytes bounds a file, and also what it unpacks to.
const MaxFileBytes = sheet.MaxBytes

// sampled is how much of a text decides its format.
const sampled = 64 << 10

type reader func(*parcel.Parcel) error

// recognise returns the reader for a file, or nil. The content decides, never the name.
func recognise(data []byte) (reader, error) {
	readSheet := func(p *parcel.Parcel) error { return itemsheet.Read(p, data) }
	if !bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		if bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) && itemsheet.Claims(data, nil, "") {
			return readSheet, nil
		}
		source, err := xmltree.Decode(data)
		if start := strings.ToValidUTF8(source[:min(len(source), sampled)], ""); start != "" && xmltree.RootName(start) == "" && itemsheet.Claims(nil, nil, start) {
			return readSheet, nil
		}
		return recogniseText(source, nil), err
	}
	z, err := parcel.Open(data)
	switch {
	case err != nil:
		return nil, err
	case archive.Claims(z):
		return func(p *parcel.Parcel) error { return archive.Read(p, z) }, nil
	case slices.Contains(z.Names, "[Content_Types].xml"):
		if itemsheet.Claims(data, z, "") {
			return readSheet, nil
		}
		return nil, nil
	case qti.Claims(z):
		return func(p *parcel.Parcel) error { return qti.ReadPackage(p, z) }, nil
	}
	return recogniseZipped(z), nil
}

// recogniseZipped finds question files that were zipped, perhaps with their pictures.
func recogniseZipped(z *parcel.Package) (read reader) {
	var readers []reader
	for _, name := range z.Names {
		if slices.Contains([]string{".txt", ".gift", ".xml"}, strings.ToLower(path.Ext(name))) {
			source, _ := xmltree.Decode(z.Read(name)) // What is not text is not a question file.
			if found := recogniseText(source, z.From(name)); found != nil {
				readers = append(readers, func(p *parcel.Parcel) error {
					before, err := len(p.Entries), found(p)
					for _, e := range p.Entries[before:] {
						e.Where = text.Say("{{file}}, line {{line}}", "file", name, "line", e.Where.Params["line"])
					}
					return err
				})
			}
		}
	}
	if readers == nil {
		return nil
	}
	return func(p *parcel.Parcel) (err error) {
		for _, read := range readers {
			err = cmp.Or(err, read(p))
		}
		return err
	}
}

func recogniseText(source string, files parcel.Files) reader {
	start := source[:min(len(source), sampled)]
	root, asGIFT, asAiken := xmltree.RootName(start), gift.Evidence(start), aiken.Evidence(start)
	switch trimmed := strings.TrimSpace(start); {
	case root == moodlexml.Root:
		return func(p *parcel.Parcel) error { return moodlexml.Read(p, source, files) }
	case slices.Contains(qti.Roots, root):
		return func(p *parcel.Parcel) error { qti.ReadFile(p, source); return nil }
	case strings.HasPrefix(trimmed, "<?xml"), strings.HasPrefix(trimmed, `{"`), strings.Contains(start, "|||"):
		// Other XML, JSON and corpora may have braces too.
	case asAiken > 0 && asAiken >= asGIFT/2:
		return func(p *parcel.Parcel) error { aiken.Read(p, source); return nil }
	case asGIFT > 0:
		return func(p *parcel.Parcel) error { gift.Read(p, source, files); return nil }
	}
	return nil
}

// Claims reports whether a file holds questions.
func Claims(data []byte) bool {
	read, err := recognise(data)
	return read != nil && err == nil
}

// Contents is a file that has been read, cleaned and checked.
type Contents struct {
	*parcel.Parcel
	// Ready are the entries that can be imported, in the file's order.
	Ready []Ready
}

// Ready is an entry as it will be stored. Its links are to the parcel's nodes.
type Ready struct {
	Entry *parcel.Entry
	items.Prepared
}

// Read reads any file of questions. It stores nothing, and fetches nothing.
func Read(data []byte, fileName string) (Contents, error) {
	read, err := recognise(data)
	if err != nil {
		return Contents{}, err
	}
	if read == nil {
		return Contents{}, fault.Invalid("file", "No questions were found. Ogive reads GIFT, Aiken, Moodle XML, QTI, its own archives, and sheets with the template’s headings.")
	}
	title, _, _ := strings.Cut(path.Base(fileName), ".")
	p := parcel.New(cmp.Or(text.Tidy(strings.ToValidUTF8(title, string(utf8.RuneError))), "Imported"))
	if err := read(p); err != nil {
		return Contents{}, err
	}
	if p.Full() {
		return Contents{}, fault.New(fault.CodeTooLarge, "A file holds at most {{limit}} questions. Split this one.", "limit", parcel.MaxQuestions)
	}
	contents := prepare(p)
	if len(p.Nodes) > tree.MaxNodes {
		return Contents{}, fault.New(fault.CodeTooLarge, "A bank holds at most {{limit}} units, topics and concepts.", "limit", tree.MaxNodes)
	}
	return contents, nil
}

// usualImportance is what the editor gives an item's one concept.
const usualImportance = 2

func prepare(p *parcel.Parcel) Contents {
	prepared := make([]items.Prepared, len(p.Entries))
	var group sync.WaitGroup
	// A core is left for requests.
	workers := max(runtime.GOMAXPROCS(0)-1, 1)
	for worker := range workers {
		group.Go(func() {
			for i := worker; i < len(p.Entries); i += workers {
				prepared[i] = prepareEntry(p.Entries[i])
			}
		})
	}
	group.Wait()
	for i := range p.Nodes {
		p.Nodes[i].Note = markup.Clean(p.Nodes[i].Note)
	}
	contents, points := Contents{Parcel: p}, map[float64]bool{}
	var previous *parcel.Entry
	for i, e := range p.Entries {
		if e.Refusal != nil {
			continue
		}
		if e.Links == nil && previous != nil && previous.Path != nil && slices.Equal(previous.Path, e.Path) {
			e.Links = previous.Links
		} else if e.Links == nil {
			e.Links = []item.Link{{ConceptID: p.Concept(e.Path), Importance: usualImportance}}
		}
		if e.Points > 0 {
			points[e.Points] = true
		}
		prepared[i].Draft.Links, previous = e.Links, e
		contents.Ready = append(contents.Ready, Ready{e, prepared[i]})
	}
	if len(points) > 1 {
		p.Remark(text.Say("The whole file"), "Its questions have different numbers of points. In Ogive items count equally, and concepts have weights.")
	}
	return contents
}

func prepareEntry(e *parcel.Entry) items.Prepared {
	if e.Refusal != nil {
		return items.Prepared{}
	}
	// A question gets its concept only once it is accepted, so that no empty ones are made.
	links := e.Links
	if links == nil {
		links = []item.Link{{Importance: usualImportance}}
	}
	prepared, err := items.Prepare(items.Draft{Content: e.Encode(), Parameters: e.Parameters, Links: links, AllNeeded: e.AllNeeded, Tags: e.Tags, Unfinished: e.Status == items.InDraft})
	e.RefuseFor(err)
	return prepared
}
