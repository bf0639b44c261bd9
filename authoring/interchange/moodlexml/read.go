// Package moodlexml reads and writes Moodle's XML question format.
package moodlexml

import (
	"cmp"
	"html"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ogive/ogive/authoring/interchange/cloze"
	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/authoring/interchange/xmltree"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/markup"
)

// Root is the name of the root element.
const Root = "quiz"

// Read adds the questions of a document.
func Read(p *parcel.Parcel, source string, files parcel.Files) error {
	p.Format = "moodle-xml"
	root, err := xmltree.Salvage(source, "question")
	if err != nil {
		return err
	}
	var category []string
	for _, node := range root.Elements("question") {
		if node.Attr("type") == "category" {
			category = parcel.Category(node.Child("category").Text())
			continue
		}
		r := reader{p.Add(parcel.Line(node.Line)), node, files}
		if r.Path = category; node.Err != nil {
			r.RefuseFor(node.Err)
		} else {
			r.question()
		}
	}
	return nil
}

type reader struct {
	*parcel.Entry
	node    *xmltree.Node
	outside parcel.Files
}

// textOf returns an element's text, which old files do not wrap.
func textOf(node *xmltree.Node) string {
	if inner := node.Child("text"); inner != nil {
		if inner.Elements() != nil {
			return inner.HTML(nil)
		}
		return inner.Text()
	}
	if node.Elements() != nil {
		return ""
	}
	return node.Text()
}

// files finds a file in the element that refers to it, or else anywhere in the question.
func (r reader) files(node *xmltree.Node) parcel.Files {
	return func(reference string) []byte {
		reference = strings.TrimPrefix(reference, "@@PLUGINFILE@@")
		for _, file := range append(node.Elements("file"), r.node.Find("file")...) {
			if path.Join("/", file.Attr("path"), file.Attr("name")) == path.Join("/", reference) || file.Attr("name") == path.Base(reference) && file.Attr("path") == "" {
				return parcel.Base64(file.Text())
			}
		}
		if r.outside == nil {
			return nil
		}
		return r.outside(reference)
	}
}

func (r reader) formatted(node *xmltree.Node, source string) string {
	return r.Formatted(cmp.Or(node.Attr("format"), r.node.Child("questiontext").Attr("format")), source, r.files(node))
}

func (r reader) html(node *xmltree.Node) string { return r.formatted(node, textOf(node)) }

func (r reader) flag(name string, otherwise bool) bool {
	if node := r.node.Child(name); node != nil {
		return node.Text() != "0" && !strings.EqualFold(node.Text(), "false")
	}
	return otherwise
}

func (r reader) answers(read func(*xmltree.Node) string) (answers []parcel.Answer) {
	for _, node := range r.node.Elements("answer") {
		percent, ok := parcel.Number(cmp.Or(node.Attr("fraction"), "0"))
		if fraction := node.Child("fraction"); fraction != nil && node.Attr("fraction") == "" {
			percent, ok = parcel.Number(fraction.Text())
			percent *= 100
		}
		if !ok {
			r.Refuse("The credit of an answer is not a number.")
		}
		answers = append(answers, parcel.Answer{Text: read(node), Credit: parcel.Round(percent / 100), Feedback: r.html(node.Child("feedback"))})
	}
	return answers
}

// stockFeedback is what Moodle fills in by itself. The player says as much.
var stockFeedback = []string{"Your answer is correct.", "Your answer is partially correct.", "Your answer is incorrect."}

func (r reader) outcome(name string) string {
	if feedback := r.html(r.node.Child(name)); !slices.Contains(stockFeedback, markup.Plain(feedback)) {
		return feedback
	}
	return ""
}

func (r reader) question() {
	node, kind := r.node, r.node.Attr("type")
	r.Name, r.Feedback = textOf(node.Child("name")), r.html(node.Child("generalfeedback"))
	r.Points, _ = parcel.Number(node.Child("defaultgrade").Text()) // Points are optional.
	if kind != "cloze" && kind != "multianswer" {
		r.Stem = r.html(node.Child("questiontext"))
	}
	r.body(kind)
	if name := node.Child("image").Text(); name != "" {
		r.Stem = parcel.Join(r.Stem, r.HTML(`<img src="`+html.EscapeString(name)+`">`, func(string) []byte { return parcel.Base64(node.Child("image_base64").Text()) }))
	}
	if r.Refusal != nil {
		return
	}
	r.Outcomes(r.outcome("correctfeedback"), r.outcome("incorrectfeedback"))
	if markup.Clean(r.outcome("partiallycorrectfeedback")) != "" && r.Type != item.Choice {
		r.Note("The feedback for a partly right answer is left out.")
	}
	if slices.ContainsFunc(node.Elements("hint"), func(hint *xmltree.Node) bool { return textOf(hint) != "" }) {
		r.Note("Hints for a second try are left out.")
	}
	if r.flag("hidden", false) {
		r.Draft("It was hidden, so it is a draft.")
	}
	var tags []string
	for _, tag := range node.Child("tags").Elements("tag") {
		tags = append(tags, textOf(tag))
	}
	r.Tags = parcel.ApplyHints(r.Body, tags)
}

func (r reader) body(kind string) {
	switch kind {
	case "multichoice":
		if keepOrder := !r.flag("shuffleanswers", true); r.flag("single", true) {
			r.Single(r.answers(r.html), keepOrder)
		} else {
			r.Multiple(r.answers(r.html), keepOrder)
		}
	case "multichoiceset":
		r.Multiple(r.answers(r.html), !r.flag("shuffleanswers", true))
		parcel.ApplyHints(r.Body, []string{parcel.AllOrNothing})
	case "truefalse":
		r.trueFalse()
	case "shortanswer":
		r.Typed(parcel.Starred(r.answers(textOf), r.flag("usecase", false)))
	case "numerical":
		r.numeric()
	case "matching", "match", "ddmatch":
		r.matching(kind == "ddmatch")
	case "ordering":
		r.ordering()
	case "cloze", "multianswer":
		text := r.node.Child("questiontext")
		cloze.Read(r.Entry, textOf(text), func(s string) string { return r.formatted(text, s) })
	case "gapselect", "ddwtos":
		r.missingWords(kind == "ddwtos")
	case "essay":
		r.essay()
	case "description":
		r.Points = 0
		r.Set(item.TextBlock, &item.TextBody{})
	default:
		r.Unsupported(kind)
	}
}

func (r reader) trueFalse() {
	body, keys := &item.TrueFalseBody{}, 0
	for i, a := range r.answers(textOf) {
		// Old files name the answers in the teacher's language, with true first.
		word := strings.ToLower(markup.Plain(a.Text))
		says := word == "true" || word != "false" && i == 0
		if says {
			body.IfTrue = a.Feedback
		} else {
			body.IfFalse = a.Feedback
		}
		if a.Credit > 0 {
			body.IsTrue, keys = &says, keys+1
		}
	}
	if keys != 1 {
		r.Refuse("Exactly one of true and false must have credit.")
	}
	r.Set(item.TrueFalse, body)
}

func (r reader) numeric() {
	body := &item.NumericBody{Answers: r.Intervals(r.answers(func(node *xmltree.Node) string {
		if value := textOf(node); value != "*" {
			return value + ":" + node.Child("tolerance").Text()
		}
		return "*"
	}), parcel.Number)}
	units := r.node.Child("units").Elements("unit")
	for _, unit := range units {
		if multiplier, _ := parcel.Number(unit.Child("multiplier").Text()); multiplier == 1 && body.Unit == "" {
			body.Unit = unit.Child("unit_name").Text()
		}
	}
	if len(units) > 1 || len(units) == 1 && r.flag("unitgradingtype", false) {
		r.Note("Students answer in one unit, which is shown to them and is not marked.")
	}
	r.Set(item.Numeric, body)
}

func (r reader) matching(richAnswers bool) {
	body := &item.MatchBody{}
	for _, pair := range r.node.Elements("subquestion") {
		right := parcel.FromPlain(textOf(pair.Child("answer")))
		if richAnswers {
			right = r.html(pair.Child("answer"))
		}
		r.Pair(body, r.html(pair), right)
	}
	r.Match(body)
}

func (r reader) ordering() {
	grading := strings.ToUpper(r.node.Child("gradingtype").Text())
	body := &item.OrderingBody{Partial: grading != "ALL_OR_NOTHING" && grading != "-1"}
	if body.Partial && grading != "ABSOLUTE_POSITION" && grading != "0" {
		r.Note("The key is the same, but partial credit is worked out differently.")
	}
	if selection := r.node.Child("selecttype").Text(); selection != "" && selection != "ALL" && selection != "0" {
		r.Note("Students get all of the steps. They got only some.")
	}
	for _, node := range r.node.Elements("answer") {
		body.List = append(body.List, r.html(node))
	}
	r.Set(item.Ordering, body)
}

func (r reader) essay() {
	body := &item.EssayBody{ByHand: item.ByHand{Guidance: r.html(r.node.Child("graderinfo"))}}
	words, _ := strconv.Atoi(r.node.Child("maxwordlimit").Text()) // The limit is optional.
	body.Words = min(max(words, 0), item.MaxEssayWords)
	if r.flag("attachments", false) {
		r.Note("Students type their answer, and cannot attach files.")
	}
	if textOf(r.node.Child("responsetemplate")) != "" {
		r.Note("The text that the answer box started with is left out.")
	}
	r.Set(item.Essay, body)
}

// missingWords reads a text in which [[2]] is a gap for the second choice, among those of its group.
func (r reader) missingWords(dragged bool) {
	type choice struct{ text, group string }
	var choices []choice
	for _, node := range r.node.Elements("selectoption", "dragbox") {
		choices = append(choices, choice{textOf(node), node.Child("group").Text()})
		if dragged {
			choices[len(choices)-1].text = markup.Plain(textOf(node))
		}
	}
	oneBank := dragged && !slices.ContainsFunc(choices, func(c choice) bool { return c.group != choices[0].group })
	body := &item.GapFillBody{}
	body.Text = parcel.GapText(item.GapMarker.ReplaceAllStringFunc(r.Stem, func(marker string) string {
		number, _ := strconv.Atoi(marker[2 : len(marker)-2]) // The pattern admits only numbers.
		if number < 1 || number > len(choices) || len(body.Gaps) > item.MaxParts {
			r.Refuse("The gap {{gap}} has no answer, or is one too many.", "gap", marker)
			return marker
		}
		key := choices[number-1]
		gap := item.Gap{Kind: item.BankGap, Answers: []item.Variant{{Text: key.text, Credit: 1}}}
		for _, other := range choices {
			if !oneBank && other.group == key.group && other.text != key.text {
				gap.Kind, gap.Answers = item.SelectGap, append(gap.Answers, item.Variant{Text: other.text})
			}
		}
		body.Gaps = append(body.Gaps, gap)
		return parcel.Gap(len(body.Gaps))
	}))
	for _, c := range choices {
		if oneBank && !slices.ContainsFunc(body.Gaps, func(gap item.Gap) bool { return gap.Answers[0].Text == c.text }) {
			body.Extras = append(body.Extras, c.text)
		}
	}
	if dragged && !oneBank {
		r.Note("Its groups of words to drag are now drop-downs.")
	}
	if r.Refusal == nil {
		r.Stem = ""
	}
	r.Set(item.GapFill, body)
}
