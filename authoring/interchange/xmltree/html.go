package xmltree

import (
	"slices"
	"strings"
)

var voids = []string{"br", "hr", "img", "col", "source", "track", "param", "embed", "input"}

// HTML writes what is inside an element. replace, which may be nil, can stand in for an element.
func (n *Node) HTML(replace func(*Node) (string, bool)) string {
	var out strings.Builder
	n.html(&out, replace)
	return strings.TrimSpace(out.String())
}

func (n *Node) html(out *strings.Builder, replace func(*Node) (string, bool)) {
	if n == nil {
		return
	}
	for _, child := range n.Children {
		if child.Name == "" {
			out.WriteString(Escape(child.Data))
			continue
		}
		if replace != nil {
			if s, ok := replace(child); ok {
				out.WriteString(s)
				continue
			}
		}
		// A formula's source would otherwise show beside it.
		if strings.HasPrefix(child.Name, "annotation") {
			continue
		}
		out.WriteString("<" + child.Name)
		for _, attr := range child.Attrs {
			out.WriteString(" " + attr.Name.Local + `="` + Escape(attr.Value) + `"`)
		}
		out.WriteString(">")
		if !slices.Contains(voids, child.Name) {
			child.html(out, replace)
			out.WriteString("</" + child.Name + ">")
		}
	}
}
