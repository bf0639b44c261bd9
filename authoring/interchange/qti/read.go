// Package qti reads IMS QTI 1.2, 2.x and 3.0, and writes 2.1.
//
// A QTI item has no key as such, but a small program that scores a response. The
// readers run that program on trial answers, build the item that explains the
// scores, and compare the two. Where they differ on what earns full credit, the
// item is not imported with that key.
package qti

import (
	"path"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/authoring/interchange/xmltree"
	"github.com/ogive/ogive/domain/fault"
)

// Roots are the names of the root elements of files with questions.
var Roots = []string{"questestinterop", "assessmentitem"}

type document struct {
	name, source string
	// zip is nil for a file on its own.
	zip *parcel.Package
}

// ReadFile adds the questions of one XML file.
func ReadFile(p *parcel.Parcel, source string) { read(p, []document{{source: source}}) }

func documents(z *parcel.Package) (found []document) {
	for _, name := range z.Names {
		if extension := strings.ToLower(path.Ext(name)); extension == ".xml" || extension == ".qti" || extension == ".dat" {
			source, _ := xmltree.Decode(z.Read(name)) // What the manifest lists and is not found here is reported.
			found = append(found, document{name, source, z})
		}
	}
	return found
}

// Claims reports whether a zip file is a content package, or has QTI files.
func Claims(z *parcel.Package) bool {
	return slices.ContainsFunc(z.Names, func(name string) bool {
		if extension := strings.ToLower(path.Ext(name)); extension != ".xml" && extension != ".qti" {
			return false
		}
		root := xmltree.RootName(strings.TrimPrefix(string(z.Head(name, 4096)), "\ufeff"))
		return slices.Contains(Roots, root) || strings.EqualFold(path.Base(name), "imsmanifest.xml")
	})
}

// ReadPackage adds the questions of every file in a package, whether or not its manifest lists them.
func ReadPackage(p *parcel.Parcel, z *parcel.Package) error {
	if read(p, documents(z)); p.Format == "" {
		return fault.Invalid("file", "This package has no QTI questions in it.")
	}
	return nil
}

func read(p *parcel.Parcel, docs []document) {
	byRoot := map[string][]document{}
	for _, doc := range docs {
		root := xmltree.RootName(doc.source)
		byRoot[root] = append(byRoot[root], doc)
	}
	readVersion1(p, byRoot["questestinterop"])
	places := readTests(p, byRoot["assessmenttest"])
	slices.SortStableFunc(byRoot["assessmentitem"], func(a, b document) int { return places[a.name].order - places[b.name].order })
	known := map[string]bool{}
	for _, doc := range append(byRoot["assessmentitem"], byRoot["questestinterop"]...) {
		known[strings.ToLower(path.Base(doc.name))] = true
	}
	for _, doc := range byRoot["assessmentitem"] {
		readItem(p, doc, places[doc.name])
	}
	for _, doc := range byRoot["manifest"] {
		manifest, _ := xmltree.Parse(doc.source) // It is needed only to notice what is missing.
		for _, resource := range manifest.Find("resource") {
			name := path.Join(path.Dir(doc.name), resource.Attr("href"))
			if strings.HasPrefix(resource.Attr("type"), "imsqti_item") && resource.Attr("href") != "" && !known[strings.ToLower(path.Base(name))] && !strings.Contains(name, "%") {
				p.Add(parcel.File(name)).Refuse("The package lists this question, but its file is missing or is not a QTI item.")
			}
		}
	}
}

// MaxElements bounds one item, since its rules are run many times.
const MaxElements = 10_000

// manageable refuses an item that is too large to work out.
func manageable(e *parcel.Entry, node *xmltree.Node) bool {
	count := 0
	node.Walk(func(*xmltree.Node) bool { count++; return count <= MaxElements })
	if count > MaxElements {
		e.Refuse("It has more parts or answers than an item can hold.")
	}
	return e.Refusal == nil
}

// A place is where a test has an item.
type place struct {
	order int
	path  []string
}

func readTests(p *parcel.Parcel, tests []document) map[string]place {
	places := map[string]place{}
	for _, doc := range tests {
		root, err := xmltree.Parse(doc.source)
		if err != nil {
			p.Remark(parcel.File(doc.name), "The test cannot be read, so its sections did not become topics. {{reason}}", "reason", err)
			continue
		}
		var visit func(node *xmltree.Node, titles []string)
		visit = func(node *xmltree.Node, titles []string) {
			for _, child := range node.Elements("testpart", "assessmentsection", "assessmentitemref") {
				if name := path.Join(path.Dir(doc.name), child.Attr("href")); child.Name == "assessmentitemref" && places[name].order == 0 {
					places[name] = place{len(places) + 1, titles}
				}
				if child.Name == "assessmentsection" {
					visit(child, append(slices.Clone(titles), child.Attr("title")))
				} else {
					visit(child, titles)
				}
			}
		}
		if root.Attr("toolname") == toolName {
			visit(root, nil)
		} else {
			visit(root, []string{root.Attr("title")})
		}
		if root.Find("rubricblock") != nil {
			p.Remark(parcel.File(doc.name), "Instructions that belong to the test, not to a question, are left out.")
		}
	}
	return places
}
