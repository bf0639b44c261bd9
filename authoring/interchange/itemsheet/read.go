package itemsheet

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ogive/ogive/authoring/interchange/cloze"
	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/sheet"
)

type row struct {
	*parcel.Entry
	sheet    *sheet.Sheet
	index    int
	columns  columns
	settings []string
}

// Read adds the items and the curriculum of every visible sheet that has them.
func Read(p *parcel.Parcel, data []byte) error {
	book, err := sheet.Read(data)
	if err != nil {
		return err
	}
	p.Format = string(book.Format)
	for _, s := range book.Sheets {
		top, found := header(s)
		if top < 0 || s.Hidden {
			continue
		}
		var path [3]string
		for i := top + 1; i < len(s.Rows) && !p.Full(); i++ {
			r := row{sheet: s, index: i, columns: found}
			if slices.Equal(s.Rows[i], s.Rows[top]) {
				continue
			}
			// A blank unit, topic or concept is the one above, until one further left changes.
			named := false
			for level, heading := range []string{"unit", "topic", "concept"} {
				if name := r.cell(heading); name != "" {
					if named = true; name != path[level] {
						clear(path[level:])
					}
					path[level] = name
				}
			}
			if r.cell("question")+r.cell("correct")+r.cell("option1") != "" {
				r.Entry = p.Add(r.place())
				r.Path = slices.Clone(path[:])
				r.question()
			} else if named {
				r.node(p, path)
			}
		}
	}
	return nil
}

func (r row) place() text.Message {
	if r.sheet.Name == "" {
		return text.Say("row {{row}}", "row", r.index+1)
	}
	return text.Say("{{sheet}}, row {{row}}", "sheet", r.sheet.Name, "row", r.index+1)
}

func (r row) at(heading string) sheet.Cell {
	if column, ok := r.columns[heading]; ok {
		return r.sheet.At(r.index, column)
	}
	return sheet.Cell{}
}

func (r row) cell(heading string) string {
	cell := r.at(heading)
	if r.Entry != nil && cell.Kind == sheet.Failed {
		r.Refuse("Cell {{cell}} holds an error.", "cell", sheet.CellName(r.index, r.columns[heading]))
	}
	if r.Entry != nil && cell.Kind == sheet.Date {
		r.Refuse("The spreadsheet has turned cell {{cell}} into a date. Format it as text and type it again.", "cell", sheet.CellName(r.index, r.columns[heading]))
	}
	return cell.Text
}

func (r row) number(heading string) *float64 {
	if r.cell(heading) == "" {
		return nil
	}
	n, err := r.sheet.Number(r.at(heading))
	if err != nil {
		r.Refuse("Cell {{cell}} is not a number, or can be read as two.", "cell", sheet.CellName(r.index, r.columns[heading]))
	}
	return new(parcel.Round(n.Float()))
}

// node reads a row of the curriculum. Its weight and note are those of the deepest name in it.
func (r row) node(p *parcel.Parcel, path [3]string) {
	names := path[:]
	for _, heading := range []string{"concept", "topic"} {
		if r.cell(heading) != "" {
			break
		}
		names = names[:len(names)-1]
	}
	for i := len(names) - 2; i >= 0; i-- {
		names[i] = cmp.Or(names[i], names[i+1])
	}
	node := p.Node(names...)
	if node.Note = cmp.Or(parcel.FromPlain(r.cell("note")), node.Note); strings.HasPrefix(r.cell("note"), "<") {
		node.Note = r.cell("note")
	}
	if r.cell("weight") == "" {
		return
	}
	if n, err := r.sheet.Number(r.at("weight")); err == nil && tree.CheckWeight(n.Float()) == nil {
		node.Weight = n.Float()
	} else {
		p.Remark(r.place(), "The weight is left out. It must be a number above 0 and at most {{limit}}.", "limit", tree.MaxWeight)
	}
}

func (r row) says(setting string) bool { return slices.Contains(r.settings, setting) }

func (r row) toHTML(s string) string {
	if r.says("html") {
		return r.HTML(s, nil)
	}
	return parcel.FromPlain(s)
}

func (r row) html(heading string) string { return r.toHTML(r.cell(heading)) }

func list(s string) []string {
	return slices.DeleteFunc(strings.FieldsFunc(s, func(r rune) bool { return r == ',' || r == ';' || r == '\n' }), func(s string) bool { return text.Tidy(s) == "" })
}

func (r row) question() {
	var hints []string
	for _, setting := range list(r.cell("settings")) {
		r.settings = append(r.settings, strings.Join(strings.Fields(strings.ReplaceAll(text.Key(setting), "-", " ")), "-"))
	}
	for _, setting := range r.settings {
		if !slices.Contains([]string{"html", "keep-order", "partial-credit", "wildcards"}, setting) {
			hints = append(hints, parcel.HintPrefix+setting)
		}
	}
	r.Stem, r.Feedback, r.Tags = r.html("question"), r.html("feedback"), list(r.cell("tags"))
	r.Parameters = item.Parameters{A: r.number("discrimination"), C: r.number("guess"), S: r.number("slip")}
	if level, ok := map[string]float64{"veryeasy": -2, "easy": -1, "medium": 0, "hard": 1, "veryhard": 2}[keyOf(r.cell("difficulty"))]; ok {
		r.Parameters.B = &level
	} else {
		r.Parameters.B = r.number("difficulty")
	}
	if passage := r.html("passage"); passage != "" {
		r.Passage = &item.Passage{Key: fmt.Sprintf("%.8x", sha256.Sum256([]byte(passage))), Title: r.cell("passagetitle"), Text: passage}
	}
	kind, known := typesByKey[keyOf(r.cell("type"))]
	if !known {
		r.Unsupported(r.cell("type"))
		return
	}
	r.body(cmp.Or(kind, r.guessType()))
	for _, hint := range parcel.ApplyHints(r.Body, hints) {
		if hint != parcel.AllOrNothing {
			r.Refuse("“{{setting}}” is not a setting of this type of item.", "setting", parcel.Excerpt(strings.TrimPrefix(hint, parcel.HintPrefix)))
		}
	}
}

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
			if strings.Contains(s, ".") && !strings.Contains(s, ",") && decimal != sheet.Comma || r.at("correct").Kind == sheet.Numeric && s == r.cell("correct") {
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
