package moodlexml

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"

	"github.com/ogive/ogive/authoring/interchange/cloze"
	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/authoring/interchange/xmltree"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/markup"
	"github.com/ogive/ogive/platform/media"
)

var tag = xmltree.Tag

func plain(s string) string { return tag("text", xmltree.Escape(s)) }

type writer struct {
	*parcel.Entry
	parcel *parcel.Parcel
}

// Write returns the questions that Moodle can hold, with their files embedded.
func Write(p *parcel.Parcel) ([]byte, error) {
	category := func(path string) string {
		return tag("question", tag("category", plain(path)), "type", "category") + "\n"
	}
	questions := p.ByCategory(category, func(e *parcel.Entry) string {
		w := writer{e, p}
		kind, body := w.body()
		var tags string
		for _, name := range e.MoodleTags() {
			tags += tag("tag", plain(name))
		}
		return tag("question", strings.Join([]string{"", tag("name", plain(e.Title())), w.field("questiontext", e.Stem), w.field("generalfeedback", e.Feedback),
			tag("defaultgrade", "1"), body, tag("tags", tags)}, "\n  "), "type", kind) + "\n"
	})
	return []byte(`<?xml version="1.0" encoding="UTF-8"?>` + "\n" + tag(Root, "\n"+questions) + "\n"), nil
}

// html returns a text element, and the files that it uses.
func (w writer) html(content string) string {
	var files string
	content = w.parcel.Relink(strings.ReplaceAll(content, "<audio ", `<audio controls="true" `), func(file media.File) string {
		if name := parcel.FileName(file); !strings.Contains(files, name) {
			files += tag("file", base64.StdEncoding.EncodeToString(file.Bytes), "name", name, "path", "/", "encoding", "base64")
		}
		return "@@PLUGINFILE@@/" + parcel.FileName(file)
	})
	return plain(content) + files
}

func (w writer) field(name, content string) string {
	return tag(name, w.html(content), "format", "html")
}

func (w writer) answers(answers []parcel.Answer, format string, write func(string) string) string {
	var out strings.Builder
	for _, a := range w.NoteGrades(answers) {
		out.WriteString("\n  " + tag("answer", write(a.Text)+w.field("feedback", a.Feedback), "fraction", parcel.Percent(a.Credit), "format", format))
	}
	return out.String()
}

func flag(name string, on bool) string { return tag(name, map[bool]string{true: "1", false: "0"}[on]) }

func (w writer) body() (kind, content string) {
	_, shuffle := w.Body.Options()
	switch b := w.Body.(type) {
	case *item.ChoiceBody, *item.MultiChoiceBody:
		return "multichoice", tag("single", strconv.FormatBool(w.Type == item.Choice)) + flag("shuffleanswers", shuffle) + w.answers(parcel.Options(b), "html", w.html)
	case *item.TrueFalseBody:
		return "truefalse", w.answers(parcel.Options(b), "moodle_auto_format", func(word string) string { return plain(strings.ToLower(word)) })
	case *item.ShortTextBody:
		return "shortanswer", flag("usecase", b.CaseMatters) + w.answers(parcel.Unstarred(b.Variants(), b.Matching), "moodle_auto_format", plain)
	case *item.NumericBody:
		if b.Unit != "" {
			content = tag("units", tag("unit", tag("multiplier", "1")+tag("unit_name", xmltree.Escape(b.Unit)))) + tag("unitgradingtype", "0") + tag("showunits", "0")
		}
		return "numerical", content + w.answers(parcel.IntervalAnswers(b.Answers, false), "moodle_auto_format", func(interval string) string {
			value, tolerance, _ := strings.Cut(interval, ":")
			return plain(value) + tag("tolerance", cmp.Or(tolerance, "0"))
		})
	case *item.MatchBody:
		for _, pair := range w.PlainPairs(b) {
			content += "\n  " + tag("subquestion", w.html(pair.Left)+tag("answer", plain(markup.Plain(pair.Right))), "format", "html")
		}
		return "matching", flag("shuffleanswers", true) + content
	case *item.OrderingBody:
		for i, step := range b.List {
			content += "\n  " + tag("answer", w.html(step), "fraction", strconv.Itoa(i+1), "format", "html")
		}
		return "ordering", tag("layouttype", "VERTICAL") + tag("selecttype", "ALL") + tag("selectcount", "0") +
			tag("gradingtype", map[bool]string{true: "ABSOLUTE_POSITION", false: "ALL_OR_NOTHING"}[b.Partial]) + content
	case *item.GapFillBody:
		return w.gapFill(b)
	case *item.EssayBody:
		if b.Words > 0 {
			content = tag("maxwordlimit", strconv.Itoa(b.Words))
		}
		return "essay", tag("responseformat", "editor") + tag("attachments", "0") + w.field("graderinfo", b.Guidance) + content
	}
	return "description", ""
}

// gapFill writes a plain word bank as words to drag, and anything else as cloze.
func (w writer) gapFill(b *item.GapFillBody) (kind, content string) {
	if slices.ContainsFunc(b.Gaps, func(gap item.Gap) bool {
		return gap.Kind != item.BankGap || len(gap.Answers) > 1 || gap.Answers[0].Feedback != "" || gap.Weight != b.Gaps[0].Weight
	}) {
		w.Stem = parcel.Join(w.Stem, cloze.Write(w.Entry, b))
		return "cloze", ""
	}
	words := b.Bank()
	for _, word := range words {
		content += "\n  " + tag("dragbox", plain(parcel.FromPlain(word))+tag("group", "1")+tag("infinite", ""))
	}
	w.Stem = parcel.Join(parcel.GapText(w.Stem), item.GapMarker.ReplaceAllStringFunc(b.Text, func(marker string) string {
		number, _ := strconv.Atoi(marker[2 : len(marker)-2]) // The pattern admits only numbers.
		return "[[" + strconv.Itoa(slices.Index(words, b.Gaps[number-1].Answers[0].Text)+1) + "]]"
	}))
	return "ddwtos", flag("shuffleanswers", true) + content
}
