package qti

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/authoring/interchange/xmltree"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/media"
)

// writer builds one item, whose score runs from 0 to 1.
type writer struct {
	*parcel.Entry
	parcel *parcel.Parcel
	used   map[string]media.File

	declarations, rules string
	feedback            []string
	// mapped counts the responses that a mapping scores. With only one, and nothing else, a standard template does.
	mapped       int
	custom       bool
	allOrNothing bool
}

const mainResponse = "RESPONSE"

func constant(baseType, value string) string {
	return tag("baseValue", xmltree.Escape(value), "baseType", baseType)
}

func variable(id string) string { return tag("variable", "", "identifier", id) }

func set(id, expression string) string { return tag("setOutcomeValue", expression, "identifier", id) }

func addScore(expression string) string {
	return set("SCORE", tag("sum", variable("SCORE")+expression))
}

func float(x float64) string { return constant("float", parcel.Format(x)) }

func optionID(i int) string { return "C" + strconv.Itoa(i+1) }

// firstOf takes tests, each followed by its rules, and applies the first that holds.
func firstOf(branches ...string) string {
	var content string
	for i, branch := range branches {
		content += tag(map[bool]string{true: "responseIf", false: "responseElseIf"}[i == 0], branch)
	}
	return tag("responseCondition", content)
}

// show returns the rule that shows some feedback.
func (w *writer) show(content string) string {
	if content == "" {
		return ""
	}
	id := fmt.Sprint("F", len(w.feedback)+1)
	w.custom = true
	w.feedback = append(w.feedback, tag("modalFeedback", w.xhtml(content), "outcomeIdentifier", "FEEDBACK", "identifier", id, "showHide", "show"))
	return set("FEEDBACK", tag("multiple", variable("FEEDBACK")+constant("identifier", id)))
}

func (w *writer) declare(id, cardinality, baseType string, correct []string, mapping string) {
	var content string
	for _, value := range correct {
		content += tag("value", xmltree.Escape(value))
	}
	if content != "" {
		content = tag("correctResponse", content)
	}
	w.declarations += tag("responseDeclaration", content+mapping, "identifier", id, "cardinality", cardinality, "baseType", baseType)
}

// answers declares a response whose values, each in an answer's Text, have credit and feedback.
func (w *writer) answers(id, cardinality, baseType string, answers []parcel.Answer, share float64, caseMatters bool) {
	var entries string
	var correct []string
	for _, a := range answers {
		entries += tag("mapEntry", "", "mapKey", a.Text, "mappedValue", parcel.Format(a.Credit*share), "caseSensitive", strconv.FormatBool(caseMatters))
		if a.Credit > 0 && cardinality == "multiple" || parcel.Near(a.Credit, 1) && correct == nil {
			correct = append(correct, a.Text)
		}
		test := tag(map[bool]string{true: "member", false: "match"}[cardinality == "multiple"], constant(baseType, a.Text)+variable(id))
		if baseType == "string" {
			test = tag("stringMatch", variable(id)+constant(baseType, a.Text), "caseSensitive", strconv.FormatBool(caseMatters))
		}
		if a.Feedback != "" {
			w.rules += firstOf(test + w.show(a.Feedback))
		}
	}
	w.declare(id, cardinality, baseType, correct, tag("mapping", entries, "defaultValue", "0", "lowerBound", "0", "upperBound", "1"))
	w.rules += addScore(tag("mapResponse", "", "identifier", id))
	w.mapped++
}

// choice returns the options of an interaction, whose texts are XML.
func (w *writer) choice(id, cardinality, element string, answers []parcel.Answer, share float64, toXML func(string) string) (options string) {
	answers = slices.Clone(answers)
	for i, a := range answers {
		options, answers[i].Text = options+tag(element, toXML(a.Text), "identifier", optionID(i)), optionID(i)
	}
	w.answers(id, cardinality, "identifier", answers, share, true)
	return options
}

func (w *writer) typed(id string, answers []parcel.Answer, matching item.Matching, share float64) string {
	var listed []parcel.Answer
	for i, a := range answers {
		if matching.Wildcards && parcel.HasWildcard(a) {
			if slices.ContainsFunc(answers[i:], func(later parcel.Answer) bool { return later.Credit > 0 }) {
				w.Refuse("This format has no wildcards in answers.")
			}
			w.Note("Feedback on wrong answers with wildcards is left out.")
			continue
		}
		if matching.Wildcards {
			a.Text = strings.ReplaceAll(a.Text, `\*`, "*")
		}
		if !slices.ContainsFunc(listed, func(earlier parcel.Answer) bool {
			return matching.Normalise(earlier.Text) == matching.Normalise(a.Text)
		}) {
			listed = append(listed, a)
		}
	}
	w.answers(id, "single", "string", listed, share, matching.CaseMatters)
	return tag("textEntryInteraction", "", "responseIdentifier", id)
}

func (w *writer) number(id string, intervals item.Intervals, share float64) string {
	var branches []string
	for _, n := range intervals {
		test := tag("equal", float(*n.Value)+variable(id), "toleranceMode", "absolute", "tolerance", parcel.Format(n.Tolerance))
		if n.To != nil {
			test = tag("and", tag("gte", variable(id)+float(*n.Value))+tag("lte", variable(id)+float(*n.To)))
		}
		branches = append(branches, test+addScore(float(n.Credit*share))+w.show(n.Feedback))
	}
	w.declare(id, "single", "float", []string{(&item.NumericBody{Answers: intervals}).Key().Text}, "")
	w.rules, w.custom = w.rules+firstOf(branches...), true
	return tag("textEntryInteraction", "", "responseIdentifier", id)
}

func (w *writer) gaps(b *item.GapFillBody) string {
	total := 0.0
	for _, gap := range b.Gaps {
		total += cmp.Or(gap.Weight, 1)
	}
	w.allOrNothing, w.custom = b.AllOrNothing, true
	return item.GapMarker.ReplaceAllStringFunc(tag("div", w.xhtml(b.Text)), func(marker string) string {
		number, _ := strconv.Atoi(marker[2 : len(marker)-2]) // The pattern admits only numbers.
		gap, id := b.Gaps[number-1], fmt.Sprint(mainResponse, number)
		share := cmp.Or(gap.Weight, 1) / total
		switch gap.Kind {
		case item.TypedGap:
			return w.typed(id, gap.Answers, gap.Matching, share)
		case item.NumberGap:
			return w.number(id, gap.Numbers, share)
		case item.BankGap:
			gap.Answers = w.BankAnswers(b, gap)
		}
		return tag("inlineChoiceInteraction", w.choice(id, "single", "inlineChoice", gap.Answers, share, xmltree.Escape), "responseIdentifier", id, "shuffle", "true")
	})
}

func (w *writer) matching(b *item.MatchBody) string {
	var lefts, rights string
	var pairs []parcel.Answer
	options, _ := b.Options()
	for i, right := range b.Key().Choices {
		lefts += tag("simpleAssociableChoice", w.xhtml(b.Pairs[i].Left), "identifier", fmt.Sprint("P", i+1), "matchMax", "1")
		pairs = append(pairs, parcel.Answer{Text: fmt.Sprint("P", i+1, " ", optionID(right)), Credit: 1 / float64(len(b.Pairs))})
	}
	for i, option := range options {
		rights += tag("simpleAssociableChoice", w.xhtml(option), "identifier", optionID(i), "matchMax", "0")
	}
	w.answers(mainResponse, "multiple", "directedPair", pairs, 1, true)
	w.allOrNothing = b.AllOrNothing
	return tag("matchInteraction", tag("simpleMatchSet", lefts)+tag("simpleMatchSet", rights), "responseIdentifier", mainResponse, "shuffle", "true", "maxAssociations", strconv.Itoa(len(pairs)))
}

func (w *writer) ordering(b *item.OrderingBody) string {
	var steps string
	var correct []string
	for i, step := range b.List {
		var fitting string
		for j, twin := range b.List {
			if twin == step {
				fitting += constant("identifier", optionID(j))
			}
		}
		steps, correct = steps+tag("simpleChoice", w.xhtml(step), "identifier", optionID(i)), append(correct, optionID(i))
		w.rules += firstOf(tag("member", tag("index", variable(mainResponse), "n", strconv.Itoa(i+1))+tag("multiple", fitting)) + addScore(float(1/float64(len(b.List)))))
	}
	w.declare(mainResponse, "ordered", "identifier", correct, "")
	w.allOrNothing, w.custom = !b.Partial, true
	return tag("orderInteraction", steps, "responseIdentifier", mainResponse, "shuffle", "true")
}

func (w *writer) interaction() string {
	_, shuffle := w.Body.Options()
	choose := func(cardinality, most string, answers []parcel.Answer) string {
		return tag("choiceInteraction", w.choice(mainResponse, cardinality, "simpleChoice", answers, 1, w.xhtml), "responseIdentifier", mainResponse, "shuffle", strconv.FormatBool(shuffle), "maxChoices", most)
	}
	switch b := w.Body.(type) {
	case *item.ChoiceBody:
		return choose("single", "1", parcel.Options(b))
	case *item.MultiChoiceBody:
		w.allOrNothing = !b.Partial
		return choose("multiple", "0", parcel.Options(b))
	case *item.TrueFalseBody:
		return choose("single", "1", parcel.Options(b))
	case *item.ShortTextBody:
		return tag("p", w.typed(mainResponse, b.Variants(), b.Matching, 1))
	case *item.NumericBody:
		return tag("p", w.number(mainResponse, b.Answers, 1)+xmltree.Escape(strings.TrimRight(" "+b.Unit, " ")))
	case *item.MatchBody:
		return w.matching(b)
	case *item.OrderingBody:
		return w.ordering(b)
	case *item.GapFillBody:
		return w.gaps(b)
	case *item.EssayBody:
		w.declare(mainResponse, "single", "string", nil, "")
		box := tag("extendedTextInteraction", "", "responseIdentifier", mainResponse)
		if b.Guidance != "" {
			box += tag("rubricBlock", tag("div", w.xhtml(b.Guidance)), "view", "scorer")
		}
		return box
	}
	return ""
}

func (w *writer) item(id string) string {
	body, hints := w.interaction(), without(parcel.Hints(w.Body), []string{parcel.AllOrNothing})
	if w.Stem != "" {
		body = tag("div", w.xhtml(w.Stem)) + body
	}
	if w.Type == item.GapFill {
		hints = append(hints, gapsHint)
	}
	if w.allOrNothing {
		w.rules += tag("responseCondition", tag("responseIf", tag("gte", variable("SCORE")+float(0.999999))+set("SCORE", float(1)))+tag("responseElse", set("SCORE", float(0))))
	}
	w.rules += w.show(w.Feedback)
	var processing string
	if w.custom || w.allOrNothing {
		processing = tag("responseProcessing", w.rules)
	} else if w.mapped == 1 {
		processing = tag("responseProcessing", "", "template", "http://www.imsglobal.org/question/qti_v2p1/rptemplates/map_response")
	}
	var class []string
	if len(hints) > 0 {
		class = []string{"class", strings.Join(hints, " ")}
	}
	outcomes := tag("outcomeDeclaration", tag("defaultValue", tag("value", "0")), "identifier", "SCORE", "cardinality", "single", "baseType", "float", "normalMaximum", "1") +
		tag("outcomeDeclaration", "", "identifier", "FEEDBACK", "cardinality", "multiple", "baseType", "identifier")
	return tag("assessmentItem", strings.Join([]string{"", w.declarations, outcomes, tag("itemBody", body, class...), processing, strings.Join(w.feedback, "\n")}, "\n"),
		"xmlns", namespace, "identifier", id, "title", w.Title(), "adaptive", "false", "timeDependent", "false", "toolName", toolName)
}
