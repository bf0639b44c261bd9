package qti

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/authoring/interchange/xmltree"
	"github.com/ogive/ogive/platform/media"
)

const (
	toolName  = "Ogive"
	namespace = "http://www.imsglobal.org/xsd/imsqti_v2p1"
	header    = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"
	// gapsHint keeps a lone gap at the end of a text from coming back as a short answer.
	gapsHint = "ogive-gaps"
)

var tag = xmltree.Tag

// Write returns a QTI 2.1 package, with a test whose sections are the curriculum.
func Write(p *parcel.Parcel) ([]byte, error) {
	files, references := map[string][]byte{}, map[int64][]string{}
	var resources, dependencies strings.Builder
	for i, e := range p.Entries {
		if !e.Flatten() {
			continue
		}
		id := fmt.Sprintf("item%06d", i+1)
		w := writer{Entry: e, parcel: p, used: map[string]media.File{}}
		content := w.item(id)
		if e.Refusal != nil {
			continue
		}
		listed := tag("file", "", "href", id+".xml")
		for _, name := range slices.Sorted(maps.Keys(w.used)) {
			files[name], listed = w.used[name].Bytes, listed+tag("file", "", "href", name)
		}
		files[id+".xml"] = []byte(header + content)
		resources.WriteString(tag("resource", listed, "identifier", id, "type", "imsqti_item_xmlv2p1", "href", id+".xml") + "\n")
		dependencies.WriteString(tag("dependency", "", "identifierref", id))
		concept := e.Links[0].ConceptID
		references[concept] = append(references[concept], tag("assessmentItemRef", "", "identifier", id, "href", id+".xml"))
	}
	for _, node := range slices.Backward(p.Nodes) {
		if content := strings.Join(references[node.ID], "\n"); content != "" {
			references[node.ParentID] = slices.Insert(references[node.ParentID], 0, tag("assessmentSection", content, "identifier", fmt.Sprint("section", node.ID), "title", node.Name, "visible", "true"))
		}
	}
	files["test.xml"] = []byte(header + tag("assessmentTest", tag("testPart", strings.Join(references[0], "\n"), "identifier", "part", "navigationMode", "nonlinear", "submissionMode", "individual"),
		"xmlns", namespace, "identifier", "test", "title", p.Title, "toolName", toolName))
	resources.WriteString(tag("resource", tag("file", "", "href", "test.xml")+dependencies.String(), "identifier", "test", "type", "imsqti_test_xmlv2p1", "href", "test.xml"))
	files["imsmanifest.xml"] = []byte(header + tag("manifest", tag("metadata", tag("schema", "QTIv2.1 Package")+tag("schemaversion", "1.0.0"))+tag("organizations", "")+tag("resources", resources.String()),
		"xmlns", "http://www.imsglobal.org/xsd/imscp_v1p1", "identifier", "manifest"))
	return parcel.Zip(files)
}

// QTI 2.1 has only some of XHTML.
var standIns = map[string][]string{"u": {"span", "class", "underline"}, "s": {"span", "class", "line-through"}, "mark": {"strong"}}

// xhtml turns an item's HTML into what QTI allows.
func (w *writer) xhtml(content string) string {
	root, err := parcel.Fragment(content)
	w.RefuseFor(err)
	return w.children(root)
}

func (w *writer) children(parent *html.Node) string {
	var out strings.Builder
	for node := range parent.ChildNodes() {
		if node.Type == html.TextNode {
			out.WriteString(xmltree.Escape(node.Data))
			continue
		}
		name, attributes, values := node.Data, []string{}, map[string]string{}
		for _, a := range node.Attr {
			if values[a.Key] = a.Val; !slices.Contains([]string{"dir", "rel", "target", "start", "src", "alt"}, a.Key) {
				attributes = append(attributes, a.Key, a.Val)
			}
		}
		var file media.File
		address := w.parcel.Relink(values["src"], func(found media.File) string {
			file, w.used["media/"+parcel.FileName(found)] = found, found
			return "media/" + parcel.FileName(found)
		})
		switch name {
		case "img":
			attributes = append(attributes, "src", address, "alt", values["alt"])
		case "audio":
			name, attributes = "object", []string{"data", address, "type", cmp.Or(file.ContentType, "audio/mpeg")}
		case "math":
			attributes = append(attributes, "xmlns", "http://www.w3.org/1998/Math/MathML")
		case "u", "s", "mark":
			name, attributes = standIns[name][0], standIns[name][1:]
		}
		out.WriteString(tag(name, w.children(node), attributes...))
	}
	return out.String()
}
