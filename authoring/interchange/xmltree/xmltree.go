// Package xmltree reads XML into a tree, and writes it, for formats in which order matters.
package xmltree

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/sheet"
)

// The limits of one document.
const (
	MaxDepth = 200
	MaxNodes = 10_000_000
)

// Node is an element, or text if it has no name. Its methods accept nil.
type Node struct {
	// Name is in lower case, without a namespace, hyphens or QTI 3's prefix, so
	// that qti-item-body and itemBody are both itembody.
	Name     string
	Attrs    []xml.Attr
	Children []*Node
	Data     string
	Line     int
	// Err is set on an element that Salvage could not read.
	Err error
}

func simple(name string) string {
	return strings.ReplaceAll(strings.TrimPrefix(strings.ToLower(name), "qti-"), "-", "")
}

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*encoding=["']([^"']+)`)

// Decode returns a document's text, without the control characters that XML forbids but exporters write.
func Decode(data []byte) (string, error) {
	if label := declaredEncoding.FindSubmatch(data); label != nil && !utf8.Valid(data) {
		if encoding, name := charset.Lookup(string(label[1])); encoding != nil && !strings.HasPrefix(name, "utf") {
			var err error
			if data, err = encoding.NewDecoder().Bytes(data); err != nil {
				return "", err
			}
		}
	}
	source, err := sheet.Text(data)
	return legal(source), err
}

func legal(s string) string {
	return strings.Map(func(r rune) rune {
		if r < ' ' && r != '\n' && r != '\t' || r == 0xfffe || r == 0xffff {
			return -1
		}
		return r
	}, s)
}

var prolog = regexp.MustCompile(`(?s)^(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^>\[]*(?:\[.*?\])?\s*>)*<(?:[\w.-]+:)?([\w.-]+)`)

// RootName returns the name of a document's root without parsing it, or "".
func RootName(source string) string {
	if m := prolog.FindStringSubmatch(source[:min(len(source), 16<<10)]); m != nil {
		return simple(m[1])
	}
	return ""
}

// Parse returns the root element. Entities that a document declares are never expanded.
func Parse(source string) (*Node, error) { return parse(source, 0) }

func parse(source string, linesBefore int) (*Node, error) {
	decoder := xml.NewDecoder(strings.NewReader(source))
	decoder.Entity = xml.HTMLEntity
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	open, names := []*Node{{}}, map[string]string{}
	nameOf := func(name xml.Name) string {
		if _, ok := names[name.Local]; !ok {
			names[name.Local] = simple(name.Local)
		}
		return names[name.Local]
	}
	for count := 0; count < MaxNodes && len(open) <= MaxDepth; count++ {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			line, err = syntax.Line, errors.New(syntax.Msg)
		}
		if err != nil {
			return nil, fault.Invalid("file", "The XML is damaged at line {{line}}: {{reason}}.", "line", linesBefore+line, "reason", err)
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			node := &Node{Name: nameOf(token.Name), Attrs: token.Attr, Line: linesBefore + line}
			for i := range node.Attrs {
				node.Attrs[i].Name.Local = nameOf(node.Attrs[i].Name)
			}
			parent.Children, open = append(parent.Children, node), append(open, node)
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) == 1 {
				return parent, nil
			}
		case xml.CharData:
			parent.Children = append(parent.Children, &Node{Data: string(token)})
		}
	}
	return nil, fault.New(fault.CodeTooLarge, "XML may nest {{depth}} deep and have {{nodes}} parts. Split this file.", "depth", MaxDepth, "nodes", MaxNodes)
}

// Salvage is Parse for a list of like elements. If the document is damaged it
// reads each on its own, as a child of the root, so that one cannot spoil the rest.
func Salvage(source, element string) (*Node, error) {
	root, err := Parse(source)
	if !fault.Is(err, fault.CodeInvalid) {
		return root, err
	}
	var starts []int
	for _, found := range regexp.MustCompile(`(?s)<!--.*?-->|<`+element+`[\s>]`).FindAllStringIndex(source, -1) {
		if source[found[0]+1] != '!' {
			starts = append(starts, found[0])
		}
	}
	if starts == nil {
		return nil, err
	}
	root = &Node{Name: RootName(source)}
	lines := strings.Count(source[:starts[0]], "\n")
	for i, end := range append(slices.Clone(starts[1:]), len(source)) {
		part := source[starts[i]:end]
		node, err := parse(part, lines)
		if err != nil {
			node = &Node{Name: element, Line: lines + 1, Err: err}
		}
		root.Children, lines = append(root.Children, node), lines+strings.Count(part, "\n")
	}
	return root, nil
}

// Attr returns an attribute, whose name is simplified like an element's.
func (n *Node) Attr(name string) string {
	if n != nil {
		for _, attr := range n.Attrs {
			if attr.Name.Local == name {
				return attr.Value
			}
		}
	}
	return ""
}

// Elements returns the children with any of the names, or with none given, all that are elements.
func (n *Node) Elements(names ...string) (found []*Node) {
	if n != nil {
		for _, child := range n.Children {
			if child.Name != "" && (names == nil || slices.Contains(names, child.Name)) {
				found = append(found, child)
			}
		}
	}
	return found
}

// Child follows a path of names, and returns nil if it leads nowhere.
func (n *Node) Child(path ...string) *Node {
	if n == nil || len(path) == 0 {
		return n
	}
	if i := slices.IndexFunc(n.Children, func(child *Node) bool { return child.Name == path[0] }); i >= 0 {
		return n.Children[i].Child(path[1:]...)
	}
	return nil
}

// Walk visits descendant elements in order, and goes into those for which visit is true.
func (n *Node) Walk(visit func(*Node) bool) {
	if n != nil {
		for _, child := range n.Children {
			if child.Name != "" && visit(child) {
				child.Walk(visit)
			}
		}
	}
}

// Find returns the descendants with any of the names, without looking inside them.
func (n *Node) Find(names ...string) (found []*Node) {
	n.Walk(func(node *Node) bool {
		wanted := slices.Contains(names, node.Name)
		if wanted {
			found = append(found, node)
		}
		return !wanted
	})
	return found
}

// Text returns all the text inside, without space around it.
func (n *Node) Text() string {
	var out strings.Builder
	n.text(&out)
	return strings.TrimSpace(out.String())
}

func (n *Node) text(out *strings.Builder) {
	if n != nil {
		out.WriteString(n.Data)
		for _, child := range n.Children {
			child.text(out)
		}
	}
}

// Tag writes an element. Its content is XML already; its attributes, names and values in turn, are not.
func Tag(name, content string, attributes ...string) string {
	var out bytes.Buffer
	out.WriteString("<" + name)
	for i := 0; i < len(attributes); i += 2 {
		out.WriteString(" " + attributes[i] + `="` + Escape(attributes[i+1]) + `"`)
	}
	if content == "" {
		return out.String() + "/>"
	}
	return out.String() + ">" + content + "</" + name + ">"
}

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

// Escape turns text into XML.
func Escape(s string) string { return escaper.Replace(legal(s)) }
