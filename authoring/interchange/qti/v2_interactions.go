package qti

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/authoring/interchange/xmltree"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/markup"
)

func (v *version2) correct(id string) []string {
	return valuesOf(v.machine.declared[id].Child("correctresponse"))
}

func (v *version2) choices(holder *xmltree.Node, plain bool, names ...string) (choices []choice) {
	for _, node := range holder.Find(names...) {
		c := choice{node.Attr("identifier"), v.html(node)}
		if plain {
			if item.MediaAddress.MatchString(c.text) {
				v.Refuse("A drop-down cannot hold pictures.")
			}
			c.text = markup.Plain(c.text)
		}
		choices = append(choices, c)
	}
	return choices
}

func (v *version2) pick(id string, choices []choice) *slot {
	return &slot{id: id, kind: item.SelectGap, choices: choices, key: cmp.Or(v.correct(id)...)}
}

// entry collects every answer and bound that the item mentions for a box to type in.
func (v *version2) entry(id string) *slot {
	s, mentioned := v.pick(id, nil), v.correct(id)
	for _, node := range v.machine.declared[id].Find("mapentry") {
		mentioned = append(mentioned, strings.Join(strings.Fields(node.Attr("mapkey")), " "))
	}
	v.root.Child("responseprocessing").Walk(func(node *xmltree.Node) bool {
		if !slices.ContainsFunc(node.Elements("variable"), func(n *xmltree.Node) bool { return n.Attr("identifier") == id }) {
			return true
		}
		against := v.correct(id)
		for _, constant := range node.Find("basevalue") {
			against = append(without(against, v.correct(id)), v.machine.evaluate(constant)...)
		}
		for _, other := range against {
			if x, ok := parcel.Number(other); ok && strings.HasPrefix(node.Name, "equal") {
				low, high := window(node, x)
				s.numbers = append(s.numbers, low, high)
			}
		}
		mentioned = append(mentioned, against...)
		return true
	})
	if s.kind = item.TypedGap; isNumeric(v.machine.declared[id]) {
		s.kind = item.NumberGap
	}
	for i, answer := range mentioned {
		if x, ok := parcel.Number(answer); ok {
			s.numbers = append(s.numbers, x)
		}
		if slices.Index(mentioned, answer) == i && answer != "" && len(s.choices) <= item.MaxAccepted {
			s.choices = append(s.choices, choice{answer, answer})
		}
	}
	return s
}

// pairSlot is one part of an interaction whose response is a set of pairs.
func (v *version2) pairSlot(id, own string, ownFirst bool, choices []choice) *slot {
	s := &slot{id: id, kind: item.SelectGap, choices: choices, route: func(other string) (string, string) {
		if ownFirst {
			return id, own + " " + other
		}
		return id, other + " " + own
	}}
	for _, c := range choices {
		if _, pair := s.route(c.value); slices.Contains(v.correct(id), pair) {
			s.key = c.value
		}
	}
	return s
}

// boxBelow matches a lone gap that follows the question rather than being part of a sentence.
var boxBelow = regexp.MustCompile(`(^|<p[^>]*>|<div[^>]*>|<br/?>|[?:])\s*` + parcel.Gap(1) + `(\s*(?:</\w+>|<br/?>|\s)*)$`)

func (v *version2) readGaps() {
	var list slots
	for _, node := range v.gapNodes {
		switch id := node.Attr("responseidentifier"); node.Name {
		case "textentryinteraction":
			list = append(list, v.entry(id))
		case "inlinechoiceinteraction":
			list = append(list, v.pick(id, v.choices(node, true, "inlinechoice")))
		}
		for _, holder := range v.interactions {
			if node.Name == "gap" && slices.Contains(holder.Find("gap"), node) {
				list = append(list, v.pairSlot(holder.Attr("responseidentifier"), node.Attr("identifier"), false, v.choices(holder, true, "gaptext", "gapimg")))
				list[len(list)-1].kind = item.BankGap
			}
		}
	}
	switch text := v.Stem; {
	case len(list) == 0:
		v.Refuse("Its text has no gaps.")
	case !slices.ContainsFunc(list, func(s *slot) bool { return s.choices != nil }):
		v.Note("It has no key, so a teacher marks it.")
		v.essay()
	case len(list) == 1 && list[0].typed() && boxBelow.MatchString(text) && !slices.Contains(v.hints, gapsHint):
		v.Stem = strings.Replace(boxBelow.ReplaceAllString(text, "$1$2"), "<p></p>", "", 1)
		v.alone(list[0])
	default:
		v.Stem = ""
		v.gaps(text, list)
	}
}

// readParts reads several single choices in one item, as drop-downs after the text.
func (v *version2) readParts() {
	var list slots
	text := v.Stem
	for i, node := range v.interactions {
		id := node.Attr("responseidentifier")
		if node.Name != "choiceinteraction" || v.machine.declared[id].Attr("cardinality") != "single" {
			v.Refuse("It has several parts of different kinds. In Ogive, each would be an item of its own.")
			return
		}
		list = append(list, v.pick(id, v.choices(node, true, "simplechoice")))
		text = parcel.Join(text, cmp.Or(parcel.FromPlain(node.Child("prompt").Text()), strconv.Itoa(i+1)+".")+" "+parcel.Gap(i+1))
	}
	v.Note("Its choices are now drop-downs after the text.")
	v.Stem = ""
	v.gaps(text, list)
}

func (v *version2) choose(node *xmltree.Node, choices []choice) {
	id := node.Attr("responseidentifier")
	most, _ := strconv.Atoi(cmp.Or(node.Attr("maxchoices"), node.Attr("maxassociations"))) // Without it there is no limit.
	if v.machine.declared[id].Attr("cardinality") == "single" || most == 1 && len(v.correct(id)) <= 1 {
		v.alone(v.pick(id, choices))
		return
	}
	if most < len(v.correct(id)) {
		most = 0
	}
	v.several(id, choices, v.correct(id), most)
}

func (v *version2) readInteraction(node *xmltree.Node) {
	id := node.Attr("responseidentifier")
	v.keepOrder = node.Attr("shuffle") != "true" || slices.ContainsFunc(node.Elements(), func(n *xmltree.Node) bool { return n.Attr("fixed") == "true" })
	switch node.Name {
	case "choiceinteraction":
		v.choose(node, v.choices(node, false, "simplechoice"))
	case "hottextinteraction":
		v.Note("The words to click on are underlined, and listed as options.")
		choices := v.choices(node, false, "hottext")
		for i, c := range slices.Clone(choices) {
			if slices.ContainsFunc(choices[:i], func(other choice) bool { return other.text == c.text }) {
				choices[i].text += fmt.Sprintf(" (%d)", i+1)
			}
		}
		v.choose(node, choices)
	case "orderinteraction":
		v.ordering(id, v.choices(node, false, "simplechoice"), v.correct(id))
	case "sliderinteraction":
		v.Note("Students type the number. They moved a slider.")
		v.alone(v.entry(id))
	case "matchinteraction":
		v.readMatch(node)
	default:
		v.Unsupported(strings.TrimSuffix(node.Name, "interaction"))
	}
}

// readMatch reads two sets as matching if one side has one partner each, and otherwise as a choice of pairs.
func (v *version2) readMatch(node *xmltree.Node) {
	id, sets := node.Attr("responseidentifier"), node.Elements("simplematchset")
	if len(sets) != 2 || len(node.Find("simpleassociablechoice")) > 3*item.MaxParts {
		v.Refuse("It needs two sets to match, of at most {{limit}} each.", "limit", item.MaxParts)
		return
	}
	sides := [2][]choice{v.choices(sets[0], false, "simpleassociablechoice"), v.choices(sets[1], false, "simpleassociablechoice")}
	partners := [2]map[string]int{{}, {}}
	for _, pair := range v.correct(id) {
		first, second, _ := strings.Cut(pair, " ")
		partners[0][first]++
		partners[1][second]++
	}
	pairs := len(v.correct(id))
	for _, complete := range []bool{true, false} {
		for side := range sides {
			if len(partners[side]) != pairs || complete && len(sides[side]) != pairs || v.machine.declared[id].Attr("cardinality") == "single" && len(sides[side]) > 1 {
				continue
			}
			var list slots
			for _, part := range sides[side] {
				list = append(list, v.pairSlot(id, part.value, side == 0, sides[1-side]))
				list[len(list)-1].label = part.text
			}
			v.matching(list)
			return
		}
	}
	var cells []choice
	for _, left := range sides[0] {
		for _, right := range sides[1] {
			cells = append(cells, choice{left.value + " " + right.value, left.text + " → " + right.text})
		}
	}
	v.Note("Each pair that could be made is now an option.")
	v.keepOrder = true
	v.choose(node, cells)
}
