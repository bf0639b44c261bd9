package itemsheet

import (
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ogive/ogive/authoring/interchange/cloze"
	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/sheet"
)

var (
	simpleGap = regexp.MustCompile(`\[\[([^\[\]]+)\]\]`)
	truths    = map[string]bool{"true": true, "t": true, "yes": true, "wahr": true, "vrai": true, "verdadero": true, "false": false, "f": false, "no": false, "falsch": false, "faux": false, "falso": false}
)

func (r row) guessType() item.Type {
	_, isTruth := truths[keyOf(r.cell("correct"))]
	_, notNumber := r.sheet.Number(r.at("correct"))
	switch {
	case r.cell("match1") != "":
		return item.Match
	case r.cell("option1") != "":
		return item.Choice
	case cloze.Has(r.cell("question")) || simpleGap.MatchString(r.cell("question")):
		return item.GapFill
	case isTruth && len(r.cell("correct")) > 3:
		return item.TrueFalse
	case notNumber == nil:
		return item.Numeric
	}
	return item.ShortText
}

// options keeps blank ones, so that letters count as they do in the sheet.
func (r row) options(read func(string) string) (answers []parcel.Answer, credited bool) {
	for n := 1; r.columns.has("option" + strconv.Itoa(n)); n++ {
		number := strconv.Itoa(n)
		a := parcel.Answer{Text: read("option" + number), Feedback: r.html("feedback" + number)}
		if credit := r.number("credit" + number); credit != nil {
			// 50 can only mean 50%.
			if a.Credit, credited = *credit, true; *credit > 1 || *credit < -1 {
				a.Credit /= 100
			}
		}
		answers = append(answers, a)
	}
	return answers, credited
}

// keyed returns the options that the Correct cell names, by letter, by text or by number.
func (r row) keyed(count int) (places []int) {
	key := r.cell("correct")
	byText := -1
	for i := count - 1; i >= 0; i-- {
		if option := r.cell("option" + strconv.Itoa(i+1)); key != "" && (option == key || byText < 0 && strings.EqualFold(option, key)) {
			byText = i
		}
	}
	for _, name := range strings.FieldsFunc(strings.ToUpper(key), func(r rune) bool { return strings.ContainsRune(",; .()+&", r) }) {
		place, err := strconv.Atoi(name)
		if err != nil && len(name) == 1 {
			place = int(name[0]) - 'A' + 1
		}
		if place < 1 || place > count {
			if byText < 0 {
				r.Refuse("“{{answer}}” is neither the letter nor the text of an option.", "answer", parcel.Excerpt(key))
				return nil
			}
			return []int{byText}
		}
		if err == nil && byText >= 0 && byText != place-1 {
			r.Refuse("“{{answer}}” is the number of one option and the text of another. Give the letter.", "answer", key)
		}
		places = append(places, place-1)
	}
	if places == nil && byText >= 0 {
		return []int{byText}
	}
	return places
}

func (r row) choice(several bool) {
	answers, credited := r.options(r.html)
	key := r.keyed(len(answers))
	if several = several || len(key) > 1; several && !credited {
		for i := range answers {
			if answers[i].Text != "" {
				answers[i].Credit = -1 / float64(max(len(key), 1))
			}
		}
	}
	for _, place := range key {
		if answers[place].Credit <= 0 {
			answers[place].Credit = 1 / float64(len(key))
		}
	}
	if !several {
		r.Single(answers, r.says("keep-order"))
		return
	}
	if r.Multiple(answers, r.says("keep-order")); !credited && !r.says("partial-credit") {
		parcel.ApplyHints(r.Body, []string{parcel.AllOrNothing})
	}
}

// typedAnswers are those of the Correct cell, between bars, and then the options with their credit.
func (r row) typedAnswers() (answers []parcel.Answer) {
	for accepted := range strings.SplitSeq(r.cell("correct"), "|") {
		answers = append(answers, parcel.Answer{Text: strings.TrimSpace(accepted), Credit: 1})
	}
	others, _ := r.options(r.cell)
	for i := range others {
		if r.cell("credit"+strconv.Itoa(i+1)) == "" {
			others[i].Credit = 1
		}
	}
	return slices.DeleteFunc(append(answers, others...), func(a parcel.Answer) bool { return a.Text == "" })
}

func (r row) body(kind item.Type) {
	switch kind {
	case item.Choice, item.MultiChoice:
		r.choice(kind == item.MultiChoice)
	case item.TrueFalse:
		body := &item.TrueFalseBody{IfTrue: r.html("feedback1"), IfFalse: r.html("feedback2")}
		if isTrue, ok := truths[keyOf(r.cell("correct"))]; ok {
			body.IsTrue = &isTrue
		}
		r.Set(kind, body)
	case item.ShortText:
		r.Typed(r.typedAnswers(), item.Matching{Wildcards: r.says("wildcards")})
	case item.Numeric:
		r.Set(kind, &item.NumericBody{Unit: r.cell("answerunit"), Answers: r.Intervals(r.typedAnswers(), func(s string) (float64, bool) {
			decimal := r.sheet.Decimal
			if r.says("decimal-point") || !strings.Contains(s, ",") && decimal != sheet.Comma || r.at("correct").Kind == sheet.Numeric && s == r.cell("correct") {
				decimal = sheet.Point
			}
			n, err := sheet.ParseNumber(strings.TrimSpace(s), decimal)
			return n.Float(), err == nil
		})})
	case item.Match:
		body := &item.MatchBody{}
		lefts, _ := r.options(r.html)
		for i, left := range lefts {
			r.Pair(body, left.Text, r.html("match"+strconv.Itoa(i+1)))
		}
		r.Set(kind, body)
	case item.Ordering:
		body := &item.OrderingBody{Partial: r.says("partial-credit")}
		steps, _ := r.options(r.html)
		if r.cell("correct") != "" {
			r.Refuse("Write the steps in the right order, and leave Correct empty.")
		}
		for _, step := range steps {
			body.List = append(body.List, step.Text)
		}
		r.Set(kind, body)
	case item.GapFill:
		r.gapFill()
	case item.Essay:
		r.Set(kind, &item.EssayBody{ByHand: item.ByHand{Guidance: r.html("correct")}})
	default:
		r.Set(item.TextBlock, &item.TextBody{})
	}
}

// gapFill reads Moodle's cloze, or [[cat|kitten]] for a gap with the answers that it accepts.
func (r row) gapFill() {
	source := r.cell("question")
	if r.Stem = ""; cloze.Has(source) {
		cloze.Read(r.Entry, source, r.toHTML)
		return
	}
	body := &item.GapFillBody{}
	body.Text = parcel.GapText(simpleGap.ReplaceAllStringFunc(r.toHTML(source), func(marked string) string {
		gap := item.Gap{Kind: item.TypedGap}
		for accepted := range strings.SplitSeq(marked[2:len(marked)-2], "|") {
			gap.Answers = append(gap.Answers, item.Variant{Text: html.UnescapeString(accepted), Credit: 1})
		}
		body.Gaps = append(body.Gaps, gap)
		return parcel.Gap(len(body.Gaps))
	}))
	r.Set(item.GapFill, body)
}
