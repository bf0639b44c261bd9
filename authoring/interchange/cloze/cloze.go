// Package cloze reads and writes Moodle's embedded answers, such as {1:SA:=cat~%50%kitten}.
package cloze

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/markup"
)

var (
	field  = regexp.MustCompile(`(?s)\{(\d*(?:\.\d+)?):([A-Z_]+):((?:\\.|[^}\\])*)\}`)
	credit = regexp.MustCompile(`^\s*(?:=|%(-?\d+(?:[.,]\d*)?)%)`)
	// An entity's # starts no feedback.
	answerEnd = regexp.MustCompile(`(?s)\\.|&#|[~#]`)
	unescape  = strings.NewReplacer(`\}`, "}", `\#`, "#", `\~`, "~", `\/`, "/", `\"`, `"`, `\\`, `\`)
	// Entities are safe in every version of Moodle, which backslashes are not.
	escape = strings.NewReplacer("}", "&#125;", "#", "&#35;", "~", "&#126;", `\`, "&#92;", "&#", "&#")
)

// Has reports whether a text has embedded answers.
func Has(source string) bool { return field.MatchString(source) }

// Read makes the question a gap-fill. toHTML is given the text around the gaps, and each feedback.
func Read(e *parcel.Entry, source string, toHTML func(string) string) {
	body := &item.GapFillBody{}
	marked := field.ReplaceAllStringFunc(source, func(whole string) string {
		found := field.FindStringSubmatch(whole)
		gap, answers := item.Gap{}, split(found[3], toHTML)
		gap.Weight, _ = parcel.Number(found[1]) // Without one it is 1.
		switch kind := found[2]; {
		case slices.Contains([]string{"SHORTANSWER", "SA", "MW", "SHORTANSWER_C", "SAC", "MWC"}, kind):
			gap.Kind = item.TypedGap
			gap.Answers, gap.Matching = parcel.Starred(e.Bounded(plain(answers, false)), strings.HasSuffix(kind, "C"))
		case kind == "NUMERICAL" || kind == "NM":
			gap.Kind, gap.Numbers = item.NumberGap, e.Intervals(plain(answers, false), parcel.Number)
		case strings.HasPrefix(kind, "MULTICHOICE") || strings.HasPrefix(kind, "MC"):
			if strings.Contains(found[3], "<img") {
				e.Refuse("A drop-down cannot hold pictures.")
			}
			gap.Kind, gap.Answers = item.SelectGap, e.Bounded(plain(answers, true))
		case strings.HasPrefix(kind, "MULTIRESPONSE") || strings.HasPrefix(kind, "MR"):
			return tickBoxes(e, body, answers, cmp.Or(gap.Weight, 1), toHTML)
		default:
			e.Unsupported(kind)
		}
		body.Gaps = append(body.Gaps, gap)
		return parcel.Gap(len(body.Gaps))
	})
	if body.Gaps == nil {
		e.Refuse("Its text has no gaps.")
	}
	heaviest := 0.0
	for _, gap := range body.Gaps {
		heaviest = max(heaviest, gap.Weight)
	}
	for i, gap := range body.Gaps {
		if heaviest > item.MaxImportance {
			body.Gaps[i].Weight = cmp.Or(gap.Weight, 1) / heaviest * item.MaxImportance
		} else if gap.Weight == 1 {
			body.Gaps[i].Weight = 0
		}
	}
	body.Text = parcel.GapText(toHTML(marked))
	e.Set(item.GapFill, body)
}

// tickBoxes turns a set of boxes into a drop-down for each, with the same key.
func tickBoxes(e *parcel.Entry, body *item.GapFillBody, answers []parcel.Answer, weight float64, toHTML func(string) string) string {
	e.Note("Each tick box is now a drop-down of ✓ and ✗. The key is the same; partial credit is shared equally among them.")
	var out strings.Builder
	for _, a := range answers {
		ticked, unticked := item.Variant{Text: "✓", Feedback: a.Feedback}, item.Variant{Text: "✗", Credit: 1}
		if a.Credit > 0 {
			ticked.Credit, unticked.Credit = 1, 0
		}
		body.Gaps = append(body.Gaps, item.Gap{Kind: item.SelectGap, Answers: []item.Variant{ticked, unticked}, Weight: weight / float64(len(answers))})
		out.WriteString("\n" + parcel.Gap(len(body.Gaps)) + " " + a.Text)
		if toHTML("a\nb") == "a\nb" {
			out.WriteString("<br>")
		}
	}
	return out.String()
}

func split(source string, toHTML func(string) string) (answers []parcel.Answer) {
	start, feedbackAt := 0, -1
	for _, found := range append(answerEnd.FindAllStringIndex(source, -1), []int{len(source), len(source)}) {
		mark := source[found[0]:found[1]]
		if mark == "#" && feedbackAt < 0 {
			feedbackAt = found[0]
		}
		if mark != "~" && mark != "" {
			continue
		}
		a := parcel.Answer{Text: source[start:found[0]]}
		if feedbackAt >= 0 {
			a.Text, a.Feedback = source[start:feedbackAt], toHTML(unescape.Replace(source[feedbackAt+1:found[0]]))
		}
		if given := credit.FindStringSubmatch(a.Text); given != nil {
			percent, _ := parcel.Number(cmp.Or(given[1], "100")) // The pattern admits only numbers.
			a.Text, a.Credit = a.Text[len(given[0]):], parcel.Round(percent/100)
		}
		if a.Text = strings.TrimSpace(strings.ReplaceAll(unescape.Replace(strings.ReplaceAll(a.Text, `\*`, "\x00")), "\x00", `\*`)); a.Text != "" {
			answers = append(answers, a)
		}
		start, feedbackAt = found[1], -1
	}
	return answers
}

var inlineTag = regexp.MustCompile(`(?i)</(?:span|b|i|u|em|strong|sub|sup|p)>`)

func plain(answers []parcel.Answer, mayHaveTags bool) []parcel.Answer {
	for i, a := range answers {
		if answers[i].Text = html.UnescapeString(a.Text); mayHaveTags && inlineTag.MatchString(a.Text) {
			answers[i].Text = markup.Plain(a.Text)
		}
	}
	return answers
}

// Write returns the text of a gap-fill, as HTML with its answers embedded.
func Write(e *parcel.Entry, body *item.GapFillBody) string {
	weights := wholeWeights(body.Gaps)
	guarded := field.ReplaceAllStringFunc(body.Text, func(lookalike string) string { return "&#123;" + lookalike[1:] })
	return item.GapMarker.ReplaceAllStringFunc(guarded, func(marker string) string {
		number, _ := strconv.Atoi(marker[2 : len(marker)-2]) // The pattern admits only numbers.
		gap := body.Gaps[number-1]
		kind, answers := "MULTICHOICE_S", gap.Answers
		switch gap.Kind {
		case item.TypedGap:
			if kind, answers = "SHORTANSWER", parcel.Unstarred(answers, gap.Matching); gap.CaseMatters {
				kind += "_C"
			}
		case item.NumberGap:
			kind, answers = "NUMERICAL", parcel.IntervalAnswers(gap.Numbers, false)
		case item.BankGap:
			answers = e.BankAnswers(body, gap)
		}
		written := make([]string, len(answers))
		for i, a := range answers {
			if written[i] = "%" + parcel.Percent(a.Credit) + "%"; a.Credit == 1 {
				written[i] = "="
			}
			if written[i] += escape.Replace(html.EscapeString(a.Text)); a.Feedback != "" {
				written[i] += "#" + escape.Replace(a.Feedback)
			}
		}
		return fmt.Sprintf("{%d:%s:%s}", weights[number-1], kind, strings.Join(written, "~"))
	})
}

// wholeWeights keeps the proportions in whole numbers, which is all that Moodle reads.
func wholeWeights(gaps []item.Gap) []int {
	weights := make([]int, len(gaps))
	for scale, exact := 1.0, false; !exact && scale <= 1000; scale++ {
		exact = true
		for i, gap := range gaps {
			scaled := cmp.Or(gap.Weight, 1) * scale
			weights[i], exact = max(int(math.Round(scaled)), 1), exact && math.Abs(scaled-math.Round(scaled)) < 1e-6
		}
	}
	return weights
}
