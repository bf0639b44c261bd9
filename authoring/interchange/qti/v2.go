package qti

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/authoring/interchange/xmltree"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/markup"
)

// version2 reads an item of QTI 2 or 3, which differ only in how they spell names.
type version2 struct {
	prober
	doc          document
	root         *xmltree.Node
	machine      machine
	interactions []*xmltree.Node
	// gapNodes are the places in the text where a gap was marked.
	gapNodes []*xmltree.Node
	guidance string
}

func readItem(p *parcel.Parcel, doc document, at place) {
	switch head := doc.source[:min(len(doc.source), 4096)]; {
	case strings.Contains(head, "qti-assessment-item"):
		p.Format = "qti-3.0"
	case strings.Contains(head, "imsqti_v2p2"):
		p.Format = "qti-2.2"
	default:
		p.Format = "qti-2.1"
	}
	e := p.Add(parcel.File(cmp.Or(doc.name, p.Title)))
	root, err := xmltree.Parse(doc.source)
	if e.RefuseFor(err); manageable(e, root) {
		e.Name, e.Path = root.Attr("title"), at.path
		(&version2{prober: prober{Entry: e}, doc: doc, root: root}).read()
	}
}

var feedbackNames = []string{"modalfeedback", "feedbackblock", "feedbackinline"}

func isInteraction(node *xmltree.Node) bool {
	return strings.HasSuffix(node.Name, "interaction") && node.Name != "mediainteraction" && node.Name != "endattemptinteraction"
}

// html returns what a student reads in an element, with a mark for each gap.
func (v *version2) html(node *xmltree.Node) string {
	var replace func(*xmltree.Node) (string, bool)
	replace = func(child *xmltree.Node) (string, bool) {
		switch name := child.Name; {
		case name == "textentryinteraction" || name == "inlinechoiceinteraction" || name == "gap":
			v.gapNodes = append(v.gapNodes, child)
			return parcel.Gap(len(v.gapNodes)), true
		case name == "rubricblock" && !strings.Contains(child.Attr("view"), "candidate"):
			v.guidance = parcel.Join(v.guidance, v.HTML(child.HTML(nil), v.doc.zip.From(v.doc.name)))
		case name == "hottext":
			return " <u>" + child.HTML(replace) + "</u> ", true
		case name == "prompt" || name == "rubricblock" || name == "contentbody" || name == "gapmatchinteraction" || name == "hottextinteraction" || name == "mediainteraction":
			return "<div>" + child.HTML(replace) + "</div>", true
		case isInteraction(child):
			if child.Child("prompt") != nil {
				return replace(child.Child("prompt"))
			}
		case !slices.Contains(feedbackNames, name) && name != "gaptext" && name != "gapimg" && name != "stylesheet":
			return "", false
		}
		return "", true
	}
	return v.HTML(node.HTML(replace), v.doc.zip.From(v.doc.name))
}

func (v *version2) read() {
	body := v.root.Child("itembody")
	body.Walk(func(node *xmltree.Node) bool {
		if isInteraction(node) {
			v.interactions = append(v.interactions, node)
		}
		return !isInteraction(node)
	})
	v.hints, v.Stem = strings.Fields(body.Attr("class")), v.html(body)
	v.readPassage()
	v.compile()
	gapsOnly := !slices.ContainsFunc(v.interactions, func(n *xmltree.Node) bool {
		return n.Name != "textentryinteraction" && n.Name != "inlinechoiceinteraction" && n.Name != "gapmatchinteraction"
	})
	switch {
	case v.root.Attr("adaptive") == "true" || v.root.Child("templateprocessing").Elements() != nil:
		v.Refuse("It changes with each try or each student, which Ogive’s items do not.")
	case v.interactions == nil:
		v.unmarked(item.TextBlock, &item.TextBody{})
	case gapsOnly:
		v.readGaps()
	case !slices.ContainsFunc(v.interactions, func(n *xmltree.Node) bool { return n.Name != "extendedtextinteraction" }):
		v.essay()
	case len(v.interactions) > 1:
		v.readParts()
	default:
		v.readInteraction(v.interactions[0])
	}
	if v.Stem == "" && v.Type != item.GapFill {
		v.Stem = parcel.FromPlain(v.Name)
	}
	if v.Type != item.Essay && markup.Clean(v.guidance) != "" {
		v.Note("Notes for the marker are left out.")
	}
}

func (v *version2) essay() {
	if len(v.interactions) > 1 {
		v.Note("Its answer boxes are now one.")
	}
	v.Stem = item.GapMarker.ReplaceAllString(parcel.GapText(v.Stem), "_____")
	model := v.correct(v.interactions[0].Attr("responseidentifier"))
	v.unmarked(item.Essay, &item.EssayBody{ByHand: item.ByHand{Guidance: cmp.Or(v.guidance, parcel.FromPlain(strings.Join(model, "\n")))}})
}

func (v *version2) readPassage() {
	reference := v.root.Child("assessmentstimulusref")
	if reference == nil {
		return
	}
	name := path.Join(path.Dir(v.doc.name), reference.Attr("href"))
	var stimulus *xmltree.Node
	if v.doc.zip != nil {
		source, _ := xmltree.Decode(v.doc.zip.Read(name)) // Any failure is reported below.
		stimulus, _ = xmltree.Parse(source)
	}
	if stimulus.Child("stimulusbody") == nil {
		v.Refuse("Its passage, “{{file}}”, is missing or damaged.", "file", name)
		return
	}
	content := v.HTML(stimulus.Child("stimulusbody").HTML(nil), v.doc.zip.From(name))
	v.Passage = &item.Passage{Key: fmt.Sprintf("%.8x", sha256.Sum256([]byte(content))), Title: stimulus.Attr("title"), Text: content}
}

func (v *version2) compile() {
	v.machine = machine{Entry: v.Entry, declared: map[string]*xmltree.Node{}}
	for _, node := range v.root.Elements("responsedeclaration", "outcomedeclaration") {
		v.machine.declared[node.Attr("identifier")] = node
	}
	var responses []string
	for _, node := range v.interactions {
		responses = append(responses, node.Attr("responseidentifier"))
	}
	feedback := v.root.Find(feedbackNames...)
	for _, node := range feedback {
		v.allFeedback = append(v.allFeedback, v.html(node))
	}
	processing := v.root.Child("responseprocessing")
	scores := slices.ContainsFunc(processing.Find("setoutcomevalue"), func(n *xmltree.Node) bool { return n.Attr("identifier") == v.machine.scoreName() })
	v.rules = func(r response) (out outcome) {
		if !scores && processing.Elements() != nil {
			out.score = v.machine.score(nil, responses, r)
		}
		out.score += v.machine.score(processing, responses, r)
		for i, node := range feedback {
			shown := slices.Contains(v.machine.variables[node.Attr("outcomeidentifier")], node.Attr("identifier")) != (node.Attr("showhide") == "hide")
			if shown && !slices.Contains(out.feedback, v.allFeedback[i]) {
				out.feedback = append(out.feedback, v.allFeedback[i])
			}
		}
		return out
	}
}
