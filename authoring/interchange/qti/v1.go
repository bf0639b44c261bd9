package qti

import (
	"cmp"
	"html"
	"path"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/authoring/interchange/xmltree"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/markup"
)

func (d document) at(node *xmltree.Node) text.Message {
	if d.name == "" {
		return parcel.Line(node.Line)
	}
	return text.Say("{{file}}, line {{line}}", "file", d.name, "line", node.Line)
}

func metadata(node *xmltree.Node, label string) string {
	for _, holder := range node.Elements("itemmetadata", "qtimetadata") {
		for _, field := range holder.Find("qtimetadatafield", "qti_metadatafield") {
			if field.Child("fieldlabel").Text() == label {
				return field.Child("fieldentry").Text()
			}
		}
	}
	return ""
}

func readVersion1(p *parcel.Parcel, docs []document) {
	// Canvas writes each quiz twice, and only the copy in non_cc_assessments is whole.
	whole := map[string]bool{}
	for _, doc := range docs {
		if path.Base(path.Dir(doc.name)) == "non_cc_assessments" {
			whole[strings.TrimSuffix(path.Base(doc.name), ".xml.qti")] = true
		}
	}
	type reference struct {
		where text.Message
		ident string
	}
	present, wanted := map[string]bool{}, []reference{}
	for _, doc := range docs {
		if p.Format = "qti-1.2"; whole[path.Base(path.Dir(doc.name))] {
			continue
		}
		root, err := xmltree.Salvage(doc.source, "item")
		if err != nil {
			p.Add(parcel.File(cmp.Or(doc.name, p.Title))).RefuseFor(err)
		}
		var visit func(parent *xmltree.Node, titles []string)
		visit = func(parent *xmltree.Node, titles []string) {
			for _, node := range parent.Elements() {
				switch present[node.Attr("ident")] = true; node.Name {
				case "item":
					e := p.Add(doc.at(node))
					if e.Name, e.Path = node.Attr("title"), titles; node.Err != nil {
						e.RefuseFor(node.Err)
					} else if manageable(e, node) {
						(&version1{prober: prober{Entry: e}, node: node, files: doc.zip.From(doc.name)}).read()
					}
				case "bankentry_item", "sourcebank_ref", "itemref":
					wanted = append(wanted, reference{doc.at(node), cmp.Or(node.Attr("item_ref"), node.Attr("linkrefid"), node.Text())})
				case "assessment", "objectbank", "section":
					visit(node, append(slices.Clone(titles), cmp.Or(node.Attr("title"), metadata(node, "bank_title"))))
				default:
					visit(node, titles)
				}
			}
		}
		visit(root, nil)
	}
	for _, r := range wanted {
		if !present[r.ident] {
			p.Remark(r.where, "The quiz draws on a question bank that is not in this file. Export that bank too.")
		}
	}
}

type version1 struct {
	prober
	node  *xmltree.Node
	files parcel.Files
	kind  string
	logic logic1
}

var responseNames = []string{"response_lid", "response_str", "response_num", "response_grp", "response_xy"}

// material returns the HTML of all the text and media under a node. replace stands in for responses.
func (v *version1) material(node *xmltree.Node, replace func(*xmltree.Node) string) string {
	var out strings.Builder
	node.Walk(func(child *xmltree.Node) bool {
		switch {
		case slices.Contains(responseNames, child.Name), strings.HasPrefix(child.Name, "render_"), child.Name == "altmaterial":
			if replace != nil && slices.Contains(responseNames, child.Name) {
				out.WriteString(" " + replace(child) + " ")
			}
		case child.Name == "mattext" || child.Name == "matemtext" || child.Name == "mat_formattedtext":
			if out.Len() > 0 {
				out.WriteString(" ")
			}
			switch {
			case child.Elements() != nil:
				out.WriteString(child.HTML(nil))
			case strings.Contains(child.Attr("texttype"), "html") || child.Name == "mat_formattedtext":
				out.WriteString(child.Text())
			default:
				out.WriteString(parcel.FromPlain(child.Text()))
			}
		case child.Name == "matbreak":
			out.WriteString("<br>")
		case child.Name == "matimage" || child.Name == "mataudio" || child.Name == "matvideo":
			out.WriteString(`<embed src="` + html.EscapeString(cmp.Or(child.Attr("uri"), "data:;base64,"+child.Text())) + `" alt="` + html.EscapeString(child.Attr("label")) + `">`)
		default:
			return true
		}
		return false
	})
	return v.HTML(out.String(), v.files)
}

func (v *version1) choices(field *xmltree.Node) (choices []choice) {
	for _, label := range field.Find("response_label") {
		choices = append(choices, choice{label.Attr("ident"), cmp.Or(v.material(label, nil), parcel.FromPlain(label.Text()))})
	}
	return choices
}

func (v *version1) read() {
	v.kind = strings.TrimSuffix(cmp.Or(metadata(v.node, "question_type"), metadata(v.node, "respondusapi_qtype")), "_question")
	v.Points, _ = parcel.Number(cmp.Or(metadata(v.node, "points_possible"), metadata(v.node, "respondusapi_qpoints"))) // Points are optional.
	presentation := v.node.Child("presentation")
	fields := presentation.Find(responseNames...)
	v.Stem = v.material(presentation, nil)
	v.compile(fields)
	v.keepOrder = !slices.ContainsFunc(presentation.Find("render_choice"), func(n *xmltree.Node) bool { return strings.EqualFold(n.Attr("shuffle"), "yes") })
	switch {
	case slices.Contains([]string{"calculated", "algorithmic", "file_upload", "hot_spot"}, v.kind):
		v.Unsupported(strings.ReplaceAll(v.kind, "_", " "))
	case presentation.Find("render_hotspot", "render_slider", "response_xy") != nil:
		v.Unsupported("hotspot")
	case v.kind == "essay" || len(fields) == 1 && fields[0].Find("render_fib") != nil && v.logic.mentioned[fields[0].Attr("ident")] == nil:
		v.unmarked(item.Essay, &item.EssayBody{})
	case v.kind == "text_only" || fields == nil && v.logic.order == nil:
		v.Stem = cmp.Or(v.Stem, parcel.FromPlain(v.Name))
		v.unmarked(item.TextBlock, &item.TextBody{})
	case fields == nil:
		v.namedGaps()
	default:
		v.fields(presentation, fields)
	}
}

func (v *version1) slot(field *xmltree.Node) *slot {
	id := field.Attr("ident")
	s := &slot{id: id, kind: item.SelectGap}
	if keys := v.logic.keys[id]; keys != nil {
		s.key = keys[0]
	}
	box := field.Find("render_fib")
	if box == nil && field.Name != "response_num" && field.Name != "response_str" {
		s.choices = v.choices(field)
		return s
	}
	s.kind = item.TypedGap
	if v.logic.numeric[id] {
		s.kind = item.NumberGap
	}
	for _, value := range v.logic.mentioned[id] {
		if x, ok := parcel.Number(value); ok {
			s.numbers = append(s.numbers, x)
		}
		s.choices = append(s.choices, choice{value, value})
	}
	return s
}

func (v *version1) fields(presentation *xmltree.Node, fields []*xmltree.Node) {
	first, list := fields[0], make(slots, len(fields))
	for i, field := range fields {
		list[i] = v.slot(field)
	}
	name := func(i int) string { return "[" + strings.TrimPrefix(list[i].id, "response_") + "]" }
	cardinality := strings.ToLower(first.Attr("rcardinality"))
	switch {
	case v.kind == "fill_in_multiple_blanks" || v.kind == "multiple_dropdowns":
		for i, s := range list {
			labels := fields[i].Find("response_label")
			for j := range s.choices {
				s.choices[j].text = markup.Plain(s.choices[j].text)
			}
			if v.logic.anyLabel[s.id] {
				v.typedLabels(s, labels)
			}
		}
		v.fill(list, name)
	case len(fields) > 1 && cardinality == "multiple":
		v.categories(fields, list)
	case v.kind == "matching" || len(fields) > 1 && !slices.ContainsFunc(fields, func(f *xmltree.Node) bool { return f.Find("render_choice") == nil || v.material(f, nil) == "" }):
		for i, s := range list {
			s.label = v.material(fields[i], nil)
		}
		v.matching(list)
	case len(fields) > 1:
		v.Stem = ""
		v.gaps(v.material(presentation, func(field *xmltree.Node) string {
			i := slices.Index(fields, field)
			for j, c := range list[i].choices {
				if !list[i].typed() {
					list[i].choices[j].text = markup.Plain(c.text)
				}
			}
			return v.material(field, nil) + parcel.Gap(i+1)
		}), list)
	default:
		switch v.Stem = parcel.Join(v.Stem, v.material(first, nil)); cardinality {
		case "multiple":
			v.several(list[0].id, list[0].choices, v.logic.keys[list[0].id], 0)
		case "ordered":
			v.ordering(list[0].id, list[0].choices, v.logic.keys[list[0].id])
		default:
			v.alone(list[0])
		}
	}
}

// typedLabels reads a blank as Canvas writes it: as a choice among the answers that it accepts.
func (v *version1) typedLabels(s *slot, labels []*xmltree.Node) {
	listed := slices.Clone(s.choices)
	s.kind, s.key = item.TypedGap, s.textOf(s.key)
	for i, c := range listed {
		s.choices[i].value = c.text
	}
	s.route = func(typed string) (string, string) {
		i := slices.IndexFunc(listed, func(c choice) bool { return strings.EqualFold(c.text, typed) })
		if i < 0 {
			return s.id, nonsense
		}
		return s.id, labels[i].Attr("ident")
	}
}

// fill puts each gap where the text names it, or else at the end.
func (v *version1) fill(list slots, name func(int) string) {
	marked := v.Stem
	for i := range list {
		if placeholder := parcel.FromPlain(name(i)); strings.Contains(marked, placeholder) {
			marked = strings.Replace(marked, placeholder, parcel.Gap(i+1), 1)
		} else {
			marked = parcel.Join(marked, placeholder+" "+parcel.Gap(i+1))
		}
	}
	v.Stem = ""
	v.gaps(marked, list)
}

// namedGaps reads blanks that only the rules name, as some tools write them.
func (v *version1) namedGaps() {
	var list slots
	for _, id := range v.logic.order {
		s := &slot{id: id, kind: item.TypedGap}
		for _, value := range v.logic.mentioned[id] {
			s.choices = append(s.choices, choice{value, value})
		}
		if keys := v.logic.keys[id]; keys != nil {
			s.key = keys[0]
		}
		list = append(list, s)
	}
	v.fill(list, func(i int) string { return list[i].id })
}

// categories reads things to sort into groups, as matching each thing to its group.
func (v *version1) categories(fields []*xmltree.Node, groups slots) {
	var options []choice
	for i, group := range groups {
		options = append(options, choice{group.id, v.material(fields[i], nil)})
	}
	var list slots
	for _, thing := range groups[0].choices {
		s := &slot{kind: item.SelectGap, label: thing.text, choices: options, route: func(group string) (string, string) { return group, thing.value }}
		if i := slices.IndexFunc(groups, func(g *slot) bool { return slices.Contains(v.logic.keys[g.id], thing.value) }); i >= 0 {
			s.key = groups[i].id
		}
		list = append(list, s)
	}
	v.matching(list)
}
