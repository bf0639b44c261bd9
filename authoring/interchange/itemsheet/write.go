package itemsheet

import (
	"bytes"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/ogive/ogive/authoring/interchange/cloze"
	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/sheet"
)

// rich is HTML, which is written as plain text if nothing in its row needs more.
type rich string

// cells are a row's values by heading.
type cells map[string]any

func letter(i int) string {
	if i < 26 {
		return string(rune('A' + i))
	}
	return strconv.Itoa(i + 1)
}

// Write returns a workbook with a sheet of items and a sheet of the curriculum.
func Write(p *parcel.Parcel) ([]byte, error) {
	paths := p.Paths()
	var rows []cells
	for _, e := range p.Entries {
		passage := e.Passage
		if e.Passage = nil; !e.Flatten() {
			continue
		}
		path := paths[e.Links[0].ConceptID]
		c := cells{"Unit": path[0], "Topic": path[1], "Concept": path[2], "Type": typeNames[e.Type][0], "Feedback": rich(e.Feedback), "Tags": strings.Join(e.Tags, ", ")}
		if passage != nil {
			c["Passage"], c["Passage title"] = rich(passage.Text), passage.Title
		}
		for heading, value := range map[string]*float64{"Discrimination": e.Parameters.A, "Difficulty": e.Parameters.B, "Guess": e.Parameters.C, "Slip": e.Parameters.S} {
			if value != nil {
				c[heading] = *value
			}
		}
		if c.finish(e, c.body(e)); e.Refusal == nil {
			rows = append(rows, c)
		}
	}
	curriculum := [][]any{{"Unit", "Topic", "Concept", "Weight", "Note"}}
	for _, node := range p.Nodes {
		line := []any{nil, nil, nil, node.Weight, nil}
		for level, name := range paths[node.ID] {
			line[level] = name
		}
		if node.Note != "" {
			if line[4] = node.Note; !strings.HasPrefix(node.Note, "<") {
				line[4] = "<p>" + node.Note + "</p>"
			}
		}
		curriculum = append(curriculum, line)
	}
	return workbook(rows, curriculum)
}

func workbook(rows []cells, curriculum [][]any, more ...sheet.Output) ([]byte, error) {
	used := map[string]bool{}
	for _, c := range rows {
		for heading := range c {
			used[heading] = true
		}
	}
	options := 4
	for used["Option "+letter(options)] {
		options++
	}
	names := []string{"Unit", "Topic", "Concept", "Type", "Question", "Correct"}
	each := func(kind string) {
		for i := range options {
			if heading := kind + " " + letter(i); kind == "Option" || used[heading] {
				names = append(names, heading)
			}
		}
	}
	each("Option")
	each("Match")
	names = append(names, "Feedback")
	each("Feedback")
	each("Credit")
	names = append(names, "Answer unit", "Settings", "Tags", "Difficulty", "Discrimination", "Guess", "Slip", "Passage title", "Passage")
	table := make([][]any, len(rows)+1)
	for _, heading := range names {
		table[0] = append(table[0], heading)
		for i, c := range rows {
			table[i+1] = append(table[i+1], c[heading])
		}
	}
	var out bytes.Buffer
	err := sheet.WriteXLSX(&out, append([]sheet.Output{{Name: "Items", Rows: table, HeaderRows: 1}, {Name: "Curriculum", Rows: curriculum, HeaderRows: 1}}, more...)...)
	return out.Bytes(), err
}

func (c cells) answers(answers []parcel.Answer, asHTML bool, credited func(parcel.Answer) bool) {
	for i, a := range answers {
		if c["Option "+letter(i)] = a.Text; asHTML {
			c["Option "+letter(i)] = rich(a.Text)
		}
		if a.Feedback != "" {
			c["Feedback "+letter(i)] = rich(a.Feedback)
		}
		if credited(a) {
			c["Credit "+letter(i)] = parcel.Round(a.Credit)
		}
	}
}

// body fills in what depends on the type, and returns the settings.
func (c cells) body(e *parcel.Entry) (settings []string) {
	set := func(name string, on bool) {
		if on {
			settings = append(settings, name)
		}
	}
	always := func(parcel.Answer) bool { return true }
	switch b := e.Body.(type) {
	case *item.ChoiceBody, *item.MultiChoiceBody:
		several, isMulti := b.(*item.MultiChoiceBody)
		c.answers(parcel.Options(b), true, func(a parcel.Answer) bool { return isMulti && several.Partial || !isMulti && a.Credit > 0 })
		var key []string
		for _, place := range b.Key().Choices {
			if key = append(key, letter(place)); !isMulti {
				delete(c, "Credit "+letter(place))
			}
		}
		_, shuffle := b.Options()
		c["Correct"] = strings.Join(key, ", ")
		set("keep order", !shuffle)
	case *item.TrueFalseBody:
		c["Correct"], c["Feedback A"], c["Feedback B"] = strconv.FormatBool(*b.IsTrue), rich(b.IfTrue), rich(b.IfFalse)
	case *item.ShortTextBody:
		if slices.ContainsFunc(b.Accepted, func(s string) bool { return strings.Contains(s, "|") }) {
			c.answers(b.Variants(), false, always)
		} else {
			c["Correct"] = strings.Join(b.Accepted, " | ")
			c.answers(b.Others, false, always)
		}
		set("wildcards", b.Wildcards)
	case *item.NumericBody:
		answers := parcel.IntervalAnswers(b.Answers, true)
		for i := range answers {
			answers[i].Text = strings.Replace(answers[i].Text, ":", " ± ", 1)
		}
		// Decimal commas in other items' text must not turn 1.125 into a thousand.
		set("decimal point", slices.ContainsFunc(answers, func(a parcel.Answer) bool { return strings.Contains(a.Text, ".") }))
		if c["Answer unit"] = b.Unit; answers[0].Credit == 1 && answers[0].Feedback == "" {
			c["Correct"], answers = answers[0].Text, answers[1:]
		}
		c.answers(answers, false, always)
	case *item.MatchBody:
		for i, pair := range b.Pairs {
			c["Option "+letter(i)], c["Match "+letter(i)] = rich(pair.Left), rich(pair.Right)
		}
		for i, extra := range b.Extras {
			c["Option "+letter(len(b.Pairs)+i)], c["Match "+letter(len(b.Pairs)+i)] = "", rich(extra)
		}
	case *item.OrderingBody:
		for i, step := range b.List {
			c["Option "+letter(i)] = rich(step)
		}
		set("partial credit", b.Partial)
	case *item.GapFillBody:
		e.Stem = parcel.Join(e.Stem, cloze.Write(e, b))
	case *item.EssayBody:
		c["Correct"] = rich(b.Guidance)
	}
	c["Question"] = rich(e.Stem)
	for _, hint := range parcel.Hints(e.Body) {
		settings = append(settings, strings.ReplaceAll(strings.TrimPrefix(hint, parcel.HintPrefix), "-", " "))
	}
	return settings
}

func (c cells) finish(e *parcel.Entry, settings []string) {
	needsHTML := e.Type == item.GapFill
	for _, value := range c {
		content, _ := value.(rich)
		needsHTML = needsHTML || !parcel.IsPlain(string(content))
	}
	for heading, value := range c {
		content, ok := value.(rich)
		if !ok {
			continue
		}
		if c[heading] = string(content); !needsHTML {
			c[heading] = html.UnescapeString(strings.TrimSuffix(strings.TrimPrefix(string(content), "<p>"), "</p>"))
		}
		if len(content) > excelize.TotalCellChars {
			e.Refuse("Its text is longer than a cell can hold.")
		}
		if item.MediaAddress.MatchString(string(content)) {
			e.Note("Its pictures and recordings are only named. They show again if the sheet is imported into this same Ogive.")
		}
	}
	if needsHTML {
		settings = append(settings, "html")
	}
	c["Settings"] = strings.Join(settings, ", ")
}
