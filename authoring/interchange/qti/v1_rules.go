package qti

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/authoring/interchange/xmltree"
)

// logic1 is what the rules of a QTI 1.2 item say about each response.
type logic1 struct {
	order []string
	// mentioned are all the values that rules test for, and keys those that add to the score.
	mentioned, keys map[string][]string
	numeric         map[string]bool
	cardinality     map[string]string
	// anyLabel marks Canvas's blanks, in which every listed answer is right though only the first has a rule.
	anyLabel map[string]bool
}

type test1 func(r response, scored bool) bool

type rule1 struct {
	holds    test1
	action   string
	value    float64
	feedback []string
	stops    bool
}

func (v *version1) compile(fields []*xmltree.Node) {
	v.logic = logic1{mentioned: map[string][]string{}, keys: map[string][]string{}, numeric: map[string]bool{}, cardinality: map[string]string{}, anyLabel: map[string]bool{}}
	for _, field := range fields {
		id := field.Attr("ident")
		v.logic.cardinality[id] = strings.ToLower(field.Attr("rcardinality"))
		v.logic.numeric[id] = field.Name == "response_num" || v.kind == "numerical" ||
			slices.ContainsFunc(field.Find("render_fib"), func(box *xmltree.Node) bool { return box.Attr("fibtype") != "" && box.Attr("fibtype") != "String" })
		v.logic.anyLabel[id] = v.kind == "fill_in_multiple_blanks" && field.Find("render_choice") != nil &&
			!slices.ContainsFunc(field.Find("response_label"), func(l *xmltree.Node) bool {
				return l.Attr("answer_type") == "dropdown" || l.Attr("answer_type") == "wordbank"
			})
	}
	feedback := map[string]string{}
	for _, node := range v.node.Elements("itemfeedback") {
		feedback[node.Attr("ident")] = v.material(node, nil)
		v.allFeedback = append(v.allFeedback, feedback[node.Attr("ident")])
	}
	processing := v.node.Child("resprocessing")
	variable, low, high := scoreVariable(processing)
	// Some tools write a score of 0 throughout, and then only Set tells the key from Add.
	changes := processing.Find("setvar")
	unscored := !slices.ContainsFunc(changes, func(n *xmltree.Node) bool { x, _ := parcel.Number(n.Text()); return x != 0 }) &&
		slices.ContainsFunc(changes, func(n *xmltree.Node) bool { return n.Attr("action") == "Add" })
	var rules []rule1
	for _, node := range processing.Elements("respcondition") {
		var rule rule1
		for _, change := range node.Elements("setvar") {
			if nameOf(change) == variable {
				rule.action = strings.ToLower(cmp.Or(change.Attr("action"), "set"))
				if rule.value, _ = parcel.Number(change.Text()); unscored && rule.action == "set" {
					rule.value = 1
				}
			}
		}
		switch rule.action {
		case "subtract":
			rule.action, rule.value = "add", -rule.value
		case "multiply", "divide":
			v.refuseScoring()
		}
		for _, shown := range node.Elements("displayfeedback") {
			if content := feedback[shown.Attr("linkrefid")]; content != "" {
				rule.feedback = append(rule.feedback, content)
			}
		}
		// The standard stops after the first rule by default, but exporters that add up parts expect to go on.
		rule.stops = strings.EqualFold(node.Attr("continue"), "no") || node.Attr("continue") == "" && rule.action == "set"
		// Some tools declare the maximum in points, and then add percentages.
		if rule.action == "add" && rule.value > high {
			high = math.Inf(1)
		}
		rule.holds = v.all(node.Child("conditionvar").Elements(), rule.value > 0)
		rules = append(rules, rule)
	}
	v.rules = func(r response) (out outcome) {
		scored := false
		for _, rule := range rules {
			if !rule.holds(r, scored) {
				continue
			}
			if rule.action == "set" {
				out.score = 0
			}
			out.score, scored = out.score+rule.value, scored || rule.value > 0
			if out.feedback = append(out.feedback, without(rule.feedback, out.feedback)...); rule.stops {
				break
			}
		}
		out.score = min(max(out.score, low), high)
		return out
	}
}

func nameOf(variable *xmltree.Node) string {
	return strings.ToLower(cmp.Or(variable.Attr("varname"), "score"))
}

func scoreVariable(processing *xmltree.Node) (name string, low, high float64) {
	for _, change := range processing.Find("setvar") {
		if other := nameOf(change); name == "" && !strings.Contains(other, "incorrect") || other == "score" {
			name = other
		}
	}
	low, high = math.Inf(-1), math.Inf(1)
	for _, declared := range processing.Find("decvar") {
		if x, ok := parcel.Number(declared.Attr("minvalue")); ok && nameOf(declared) == name {
			low = x
		}
		if x, ok := parcel.Number(declared.Attr("maxvalue")); ok && nameOf(declared) == name && x > 0 {
			high = x
		}
	}
	return name, low, high
}

func anyOf(tests []test1) test1 {
	return func(r response, scored bool) bool {
		return slices.ContainsFunc(tests, func(test test1) bool { return test(r, scored) })
	}
}

// all joins tests with "and". Several values for one box are alternatives, as
// Canvas means them, and a value beside a range only names its middle.
func (v *version1) all(nodes []*xmltree.Node, scoring bool) test1 {
	var tests []test1
	alternatives, sequences := map[string][]test1{}, map[string][]string{}
	for _, node := range nodes {
		id, test := node.Attr("respident"), v.test(node, scoring)
		switch cardinality := v.logic.cardinality[id]; {
		case node.Name != "varequal" || cardinality == "multiple":
			tests = append(tests, test)
		case cardinality == "ordered":
			sequences[id] = append(sequences[id], node.Text())
		case !slices.ContainsFunc(nodes, func(n *xmltree.Node) bool { return n.Attr("respident") == id && bounds[n.Name] != nil }):
			alternatives[id] = append(alternatives[id], test)
		}
	}
	for _, group := range alternatives {
		tests = append(tests, anyOf(group))
	}
	for id, sequence := range sequences {
		tests = append(tests, func(r response, _ bool) bool { return slices.Equal(r[id], sequence) })
	}
	return func(r response, scored bool) bool {
		return !slices.ContainsFunc(tests, func(test test1) bool { return !test(r, scored) })
	}
}

// bounds are the results of compare that satisfy each test.
var bounds = map[string][]int{"vargt": {1}, "vargte": {0, 1}, "varlt": {-1}, "varlte": {-1, 0}}

func (v *version1) test(node *xmltree.Node, scoring bool) test1 {
	switch node.Name {
	case "other":
		return func(_ response, scored bool) bool { return !scored }
	case "and":
		return v.all(node.Elements(), scoring)
	case "or", "not":
		var tests []test1
		for _, child := range node.Elements() {
			tests = append(tests, v.test(child, scoring && node.Name == "or"))
		}
		either := anyOf(tests)
		return func(r response, scored bool) bool { return either(r, scored) == (node.Name == "or") }
	case "unanswered":
		return func(r response, _ bool) bool { return r[node.Attr("respident")] == nil }
	case "varequal", "vargt", "vargte", "varlt", "varlte":
		return v.comparison(node, scoring)
	}
	v.Refuse("Its scoring uses “{{rule}}”, which Ogive cannot reproduce.", "rule", node.Name)
	return func(response, bool) bool { return false }
}

func (v *version1) comparison(node *xmltree.Node, scoring bool) test1 {
	id, value, logic := node.Attr("respident"), node.Text(), &v.logic
	if logic.mentioned[id] == nil {
		logic.order = append(logic.order, id)
	}
	logic.mentioned[id] = append(without(logic.mentioned[id], []string{value}), value)
	if scoring && node.Name == "varequal" && !slices.Contains(logic.keys[id], value) {
		logic.keys[id] = append(logic.keys[id], value)
	}
	accepted := bounds[node.Name]
	if logic.numeric[id] = logic.numeric[id] || accepted != nil; accepted == nil {
		accepted = []int{0}
	}
	number, isNumber := parcel.Number(value)
	exact := strings.EqualFold(node.Attr("case"), "yes") || logic.cardinality[id] == "multiple"
	return func(r response, _ bool) bool {
		return slices.ContainsFunc(r[id], func(given string) bool {
			switch {
			case logic.anyLabel[id] && scoring:
				return given != nonsense
			case logic.numeric[id]:
				x, ok := parcel.Number(given)
				return ok && isNumber && slices.Contains(accepted, compare(x, number))
			}
			return given == value || !exact && strings.EqualFold(given, value)
		})
	}
}
