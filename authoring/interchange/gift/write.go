package gift

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/markup"
	"github.com/ogive/ogive/platform/media"
)

var escape = strings.NewReplacer(`\`, `\\`, ":", `\:`, "#", `\#`, "=", `\=`, "{", `\{`, "}", `\}`, "~", `\~`, "\n", `\n`, "\r", "")

type writer struct {
	*parcel.Entry
	parcel *parcel.Parcel
}

// Write returns the questions that GIFT can hold.
func Write(p *parcel.Parcel) ([]byte, error) {
	category := func(path string) string { return "$CATEGORY: " + path + "\n\n" }
	return []byte(p.ByCategory(category, func(e *parcel.Entry) string {
		var tags string
		question := writer{e, p}.question()
		for _, tag := range e.MoodleTags() {
			tags += "// [tag:" + strings.ReplaceAll(tag, "]", `\]`) + "]\n"
		}
		return tags + "::" + escape.Replace(e.Title()) + "::[html]" + question + "\n\n"
	})), nil
}

func (w writer) html(content string) string {
	if strings.HasPrefix(content, "[") {
		content = "&#91;" + content[1:]
	}
	return escape.Replace(w.parcel.Relink(content, func(file media.File) string {
		w.Note("Its pictures and recordings are written into the text, where Moodle may not show them.")
		return "data:" + file.ContentType + ";base64," + base64.StdEncoding.EncodeToString(file.Bytes)
	}))
}

func (w writer) question() string {
	if w.Type == item.TextBlock {
		return w.html(parcel.Join(w.Stem, w.Feedback))
	}
	answers := w.answers()
	if w.Feedback != "" {
		answers += "\n\t####" + w.html(w.Feedback)
	}
	return w.html(w.Stem) + "{" + answers + "\n}"
}

// list writes answers. mark is the one for an answer without full credit.
func (w writer) list(answers []parcel.Answer, mark string, write func(string) string) string {
	var out strings.Builder
	keyed := w.Type == item.MultiChoice
	for _, a := range w.NoteGrades(answers) {
		// Only a single choice has an =, and just one, since without any ~ it would be a short answer.
		own := mark
		if a.Credit == 1 && !keyed {
			own, keyed = "=", true
		}
		// The weight is left out only where the mark says it, and the answer cannot be taken for one.
		if out.WriteString("\n\t" + own); a.Credit != 0 && a.Credit != 1 || own != map[float64]string{0: "~", 1: "="}[a.Credit] || strings.HasPrefix(a.Text, "%") {
			out.WriteString("%" + parcel.Percent(a.Credit) + "%")
		}
		if out.WriteString(write(a.Text)); a.Feedback != "" {
			out.WriteString("#" + w.html(a.Feedback))
		}
	}
	return out.String()
}

func (w writer) answers() string {
	if _, shuffle := w.Body.Options(); !shuffle && (w.Type == item.Choice || w.Type == item.MultiChoice) {
		w.Note("GIFT cannot say that its options keep their order.")
	}
	switch b := w.Body.(type) {
	case *item.ChoiceBody, *item.MultiChoiceBody:
		return w.list(parcel.Options(b), "~", w.html)
	case *item.TrueFalseBody:
		truth, wrong, right := "TRUE", b.IfFalse, b.IfTrue
		if !*b.IsTrue {
			truth, wrong, right = "FALSE", right, wrong
		}
		if wrong+right != "" {
			truth += "#" + w.html(wrong) + " #" + w.html(right)
		}
		return truth
	case *item.ShortTextBody:
		if slices.ContainsFunc(b.Variants(), func(a parcel.Answer) bool { return strings.Contains(a.Text+a.Feedback, "->") }) {
			w.Refuse("GIFT would take the -> in its answer for a matching question.")
		}
		if b.CaseMatters {
			w.Note("Moodle will ignore capitals in the answer.")
		}
		return w.list(parcel.Unstarred(b.Variants(), b.Matching), "=", escape.Replace)
	case *item.NumericBody:
		if b.Unit != "" {
			w.Note("Its unit is written after the question.")
			w.Stem = parcel.Join(w.Stem, "("+parcel.FromPlain(b.Unit)+")")
		}
		return "#" + w.list(parcel.IntervalAnswers(b.Answers, true), "=", strings.TrimSpace)
	case *item.MatchBody:
		var out strings.Builder
		for _, pair := range w.PlainPairs(b) {
			out.WriteString("\n\t=" + strings.ReplaceAll(w.html(pair.Left), "->", "-&gt;") + " -> " + escape.Replace(markup.Plain(pair.Right)))
		}
		return out.String()
	case *item.EssayBody:
		if b.Guidance != "" {
			w.Note("The marker’s guidance is left out.")
		}
	default:
		w.Refuse("GIFT has no questions of this type. Moodle XML does.")
	}
	return ""
}
