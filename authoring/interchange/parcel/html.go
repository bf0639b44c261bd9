package parcel

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/markup"
	"github.com/ogive/ogive/platform/media"
)

// Files returns the file that some HTML refers to, or nil. It never leaves the package being read.
type Files func(reference string) []byte

var (
	needsWork = regexp.MustCompile(`(?i)<(?:img|audio|video|object|embed|iframe|svg|script|form|input|select|textarea|div|section|figure|center|dl|h[1256]|del|strike|ins|tt|a\s|span\s)`)
	remote    = regexp.MustCompile(`(?i)^(?:https?:|ftp:)?//`)
	blockTag  = regexp.MustCompile(`(?i)^<(?:p|div|ul|ol|table|pre|blockquote|h[1-6])[\s>]`)
	renamed   = map[string]string{"h1": "h3", "h2": "h3", "h5": "h4", "h6": "h4", "del": "s", "strike": "s", "ins": "u", "tt": "code"}
	boxes     = strings.Fields("div section figure figcaption center dt dd")
	blocks    = strings.Fields("p ul ol dl table pre blockquote h3 h4 hr")
	escaper   = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\n", "<br>")
)

// FromPlain turns plain text into HTML.
func FromPlain(s string) string { return escaper.Replace(strings.TrimSpace(s)) }

// Excerpt is the start of some text, for a message.
func Excerpt(s string) string { return text.Shorten(text.Tidy(s[:min(len(s), 400)]), 60) }

// Join puts pieces of HTML one under another.
func Join(pieces ...string) string {
	pieces = slices.DeleteFunc(slices.Clone(pieces), func(s string) bool { return strings.TrimSpace(s) == "" })
	for i, piece := range pieces {
		if pieces[i] = strings.TrimSpace(piece); len(pieces) > 1 && !blockTag.MatchString(pieces[i]) {
			pieces[i] = "<p>" + pieces[i] + "</p>"
		}
	}
	return strings.Join(pieces, "")
}

// Prefix puts a mark before HTML that shows something.
func Prefix(mark, content string) string {
	if content = markup.Clean(content); content == "" {
		return ""
	}
	if rest, ok := strings.CutPrefix(content, "<p>"); ok {
		return "<p>" + mark + rest
	}
	return mark + content
}

// Gap marks the place of a gap, counted from 1, until GapText has seen the whole text.
func Gap(number int) string { return fmt.Sprintf("\ue000%d\ue001", number) }

var gapMarks = strings.NewReplacer("[", "[\u2060", "\ue000", "[[", "\ue001", "]]")

var markerLike = regexp.MustCompile(`\[\[\d+\]\]|\x{e000}\d+\x{e001}`)

// GapText writes the gaps as items do, and keeps a [[1]] of the text's own from becoming one.
func GapText(s string) string { return markerLike.ReplaceAllStringFunc(s, gapMarks.Replace) }

// Fragment parses HTML into the children of one node.
func Fragment(source string) (*html.Node, error) {
	root := &html.Node{Type: html.ElementNode, Data: "body", DataAtom: atom.Body}
	nodes, err := html.ParseFragment(strings.NewReader(source), root)
	for _, node := range nodes {
		root.AppendChild(node)
	}
	return root, err
}

// HTML brings the pictures and recordings of some HTML into the parcel, says
// what cannot come, and keeps the meaning of tags that cleaning would drop.
// Cleaning itself is done later, as for any item.
func (e *Entry) HTML(source string, files Files) string {
	if !strings.Contains(source, "<") || !needsWork.MatchString(source) {
		return strings.TrimSpace(source)
	}
	root, err := Fragment(source)
	if err != nil {
		e.RefuseFor(err)
		return ""
	}
	e.adapt(root, files)
	var out strings.Builder
	for node := range root.ChildNodes() {
		e.RefuseFor(html.Render(&out, node))
	}
	return strings.TrimSpace(out.String())
}

func attribute(node *html.Node, name string) string {
	if i := slices.IndexFunc(node.Attr, func(a html.Attribute) bool { return a.Key == name }); i >= 0 {
		return strings.TrimSpace(node.Attr[i].Val)
	}
	return ""
}

// adapt reports whether there is a block among the node's descendants.
func (e *Entry) adapt(parent *html.Node, files Files) (hasBlock bool) {
	for node := range parent.ChildNodes() {
		if node.Type != html.ElementNode {
			continue
		}
		switch node.Data = cmp.Or(renamed[node.Data], node.Data); node.Data {
		case "img", "audio", "video", "object", "embed", "iframe":
			e.embed(node, files)
		case "svg":
			become(node, html.TextNode, "[SVG]")
			e.Draft("A drawing that is written into the text is left out. The item is a draft.")
		case "script", "form", "input", "select", "textarea":
			e.Note("Scripts and form fields in the text are left out.")
		case "a":
			if target := attribute(node, "href"); target != "" && !remote.MatchString(target) && !strings.HasPrefix(target, "#") && !strings.HasPrefix(target, "mailto:") {
				e.link(node, target, files)
			}
		case "span":
			style := attribute(node, "style") + attribute(node, "class")
			for _, look := range [][2]string{{"bold", "strong"}, {"italic", "em"}, {"line-through", "s"}, {"underline", "u"}} {
				if strings.Contains(style, look[0]) {
					node.Data = look[1]
				}
			}
		}
		below := e.adapt(node, files)
		if slices.Contains(boxes, node.Data) && !below {
			node.Data = "p"
		}
		hasBlock = hasBlock || below || slices.Contains(blocks, node.Data)
	}
	return hasBlock
}

func become(node *html.Node, kind html.NodeType, data string, attributes ...html.Attribute) {
	node.Type, node.Data, node.Attr, node.FirstChild, node.LastChild = kind, data, attributes, nil, nil
}

func (e *Entry) link(node *html.Node, target string, files Files) {
	if file, err := media.NewFile(find(target, files)); err == nil && !strings.HasPrefix(file.ContentType, "image/") {
		e.embed(node, files)
	} else if node.FirstChild == nil || node.FirstChild.Data != "img" {
		e.Note("The link to “{{file}}” is left out.", "file", baseName(target))
	}
}

func baseName(reference string) string {
	reference, _, _ = strings.Cut(reference, "?")
	if plain, err := url.PathUnescape(reference); err == nil {
		reference = plain
	}
	return Excerpt(path.Base(reference))
}

func find(reference string, files Files) []byte {
	if header, content, ok := strings.Cut(reference, ","); ok && strings.HasPrefix(header, "data:") {
		if strings.HasSuffix(header, ";base64") {
			return Base64(content)
		}
		plain, _ := url.PathUnescape(content) // What cannot be decoded is reported as missing.
		return []byte(plain)
	}
	if files == nil || remote.MatchString(reference) {
		return nil
	}
	reference, _, _ = strings.Cut(reference, "?")
	if plain, err := url.PathUnescape(reference); err == nil {
		if data := files(plain); data != nil {
			return data
		}
	}
	return files(reference)
}

// Base64 decodes an embedded file, or returns nil.
func Base64(encoded string) []byte {
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(encoded), ""), "="))
	if err != nil {
		return nil
	}
	return data
}

func (e *Entry) embed(node *html.Node, files Files) {
	reference, alt := cmp.Or(attribute(node, "src"), attribute(node, "data"), attribute(node, "href")), attribute(node, "alt")
	for source := range node.ChildNodes() {
		reference = cmp.Or(reference, attribute(source, "src"))
	}
	// Canvas draws formulas on its own server, but keeps their TeX beside them.
	if strings.Contains(attribute(node, "class"), "equation_image") {
		become(node, html.TextNode, `\(`+cmp.Or(attribute(node, "data-equation-content"), attribute(node, "title"), alt)+`\)`)
		return
	}
	if reference != "" && item.MediaAddress.FindString(reference) == reference {
		return
	}
	name, data := baseName(reference), find(reference, files)
	file, err := media.NewFile(data)
	switch {
	case remote.MatchString(reference):
		e.Draft("{{address}} is on another site, and was not fetched. The item is a draft until you add it.", "address", text.Shorten(reference, 120))
	case len(data) == 0:
		e.Draft("“{{file}}” is not in the file. The item is a draft until you add it.", "file", name)
	case err != nil || node.Data == "video":
		e.Draft("“{{file}}” is not a picture or a recording that Ogive can keep. The item is a draft.", "file", name)
	default:
		e.parcel.Media[file.ID] = file
		source := html.Attribute{Key: "src", Val: file.Address()}
		if strings.HasPrefix(file.ContentType, "image/") {
			become(node, html.ElementNode, "img", source, html.Attribute{Key: "alt", Val: alt}, html.Attribute{Key: "width", Val: attribute(node, "width")})
		} else {
			become(node, html.ElementNode, "audio", source)
		}
		return
	}
	become(node, html.TextNode, "["+strings.TrimSpace(alt+" "+name)+"]")
}
