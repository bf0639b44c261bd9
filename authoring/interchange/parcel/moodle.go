package parcel

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"

	"github.com/ogive/ogive/domain/item"
)

// Moodle's conventions, which GIFT, its XML and cloze share.

var (
	maths       = regexp.MustCompile(`(?s)\$\$(.+?)\$\$|\\\[(.+?)\\\]|\\\((.+?)\\\)`)
	heldMaths   = regexp.MustCompile(`\x{e002}\d+\x{e003}`)
	anyTag      = regexp.MustCompile(`</?([a-zA-Z][a-zA-Z0-9]*)(?:\s+[\w:-]+\s*=[^<>]*|\s+controls[^<>]*)?\s*/?>|<`)
	knownTags   = strings.Fields("a audio b big blockquote br caption center code dd del div dl dt em embed font h1 h2 h3 h4 h5 h6 hr i iframe img ins li mark object ol p pre s script small source span strike strong style sub sup table tbody td tfoot th thead tr tt u ul video")
	blockBreaks = regexp.MustCompile(`(?i)<(?:p|br|div|table|ul|ol|pre|math)[\s/>]`)
	markdown    = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough), goldmark.WithRendererOptions(goldhtml.WithUnsafe()))
)

// Formatted turns text in one of Moodle's formats into HTML.
func (e *Entry) Formatted(format, source string, files Files) string {
	if format == "plain" || format == "plain_text" {
		return FromPlain(source)
	}
	// Formulas are set aside, so that a < or a * in them is not taken for markup.
	var held []string
	if strings.ContainsAny(source, `$\`) {
		source = maths.ReplaceAllStringFunc(source, func(formula string) string {
			if formula = formula[2 : len(formula)-2]; format != "html" {
				formula = strings.ReplaceAll(formula, "<", "&lt;")
			}
			held = append(held, `\(`+formula+`\)`)
			return fmt.Sprintf("\ue002%d\ue003", len(held)-1)
		})
	}
	switch format {
	case "html":
	case "markdown":
		var out strings.Builder
		e.RefuseFor(markdown.Convert([]byte(source), &out))
		source = out.String()
	default:
		source = loose(strings.TrimSpace(source))
	}
	if held != nil {
		source = heldMaths.ReplaceAllStringFunc(source, func(mark string) string {
			if i, err := strconv.Atoi(strings.Trim(mark, "\ue002\ue003")); err == nil && i < len(held) {
				return held[i]
			}
			return ""
		})
	}
	return e.HTML(source, files)
}

// loose reads text that may have tags in it, and may also say that a<b.
func loose(source string) string {
	if strings.Contains(source, "<") && !strings.Contains(source, "<math") {
		source = anyTag.ReplaceAllStringFunc(source, func(tag string) string {
			if slices.Contains(knownTags, strings.ToLower(anyTag.FindStringSubmatch(tag)[1])) {
				return tag
			}
			return html.EscapeString(tag)
		})
	}
	if strings.Contains(source, "\n") && !blockBreaks.MatchString(source) {
		return strings.ReplaceAll(source, "\n", "<br>")
	}
	return source
}

var categoryContext = regexp.MustCompile(`^\$\w+\$$`)

// Category splits a path such as $course$/top/Algebra. A doubled slash is part of a name.
func Category(path string) []string {
	names := strings.Split(strings.ReplaceAll(strings.TrimSpace(path), "//", "\x00"), "/")
	for i, name := range names {
		names[i] = strings.TrimSpace(strings.ReplaceAll(name, "\x00", "/"))
	}
	if categoryContext.MatchString(names[0]) {
		names = names[1:]
	}
	if len(names) > 0 && names[0] == "top" {
		names = names[1:]
	}
	// Moodle makes this one for every course, above the teacher's own.
	if len(names) > 1 && strings.HasPrefix(names[0], "Default for ") {
		names = names[1:]
	}
	return names
}

// CategoryPath is the inverse of Category.
func CategoryPath(names []string) string {
	path := "$course$/top"
	for _, name := range names {
		if name = strings.ReplaceAll(name, "/", "//"); strings.HasPrefix(name, "/") {
			name = " " + name
		}
		if path += "/" + name; strings.HasSuffix(name, "/") {
			path += " "
		}
	}
	return path
}

// HasWildcard reports whether an answer has a * without a backslash before it.
func HasWildcard(a Answer) bool { return strings.Contains(strings.ReplaceAll(a.Text, `\*`, ""), "*") }

// Starred reads typed answers in which * is always a wildcard, and turns wildcards on only if one is used.
func Starred(answers []Answer, caseMatters bool) ([]Answer, item.Matching) {
	if last := len(answers) - 1; last > 0 && answers[last] == (Answer{Text: "*"}) {
		answers = answers[:last]
	}
	matching := item.Matching{CaseMatters: caseMatters, Wildcards: slices.ContainsFunc(answers, HasWildcard)}
	for i := range answers {
		if !matching.Wildcards {
			answers[i].Text = strings.ReplaceAll(answers[i].Text, `\*`, "*")
		}
	}
	return answers, matching
}

// Unstarred is the inverse of Starred.
func Unstarred(answers []Answer, matching item.Matching) []Answer {
	answers = slices.Clone(answers)
	for i := range answers {
		if !matching.Wildcards {
			answers[i].Text = strings.ReplaceAll(answers[i].Text, "*", `\*`)
		}
	}
	return answers
}

// Percent writes a credit as Moodle does.
func Percent(credit float64) string { return Format(math.Round(credit*1e7) / 1e5) }

var moodleGrades = []float64{0, 1, .9, 5. / 6, .8, .75, .7, 2. / 3, .6, .5, .4, 1. / 3, .3, .25, .2, 1. / 6, 1. / 7, .125, 1. / 9, .1, .05}

// NoteGrades warns of credits that are not in Moodle's list.
func (e *Entry) NoteGrades(answers []Answer) []Answer {
	for _, a := range answers {
		if !slices.ContainsFunc(moodleGrades, func(grade float64) bool { return math.Abs(math.Abs(a.Credit)-grade) < 1e-5 }) {
			e.Note("Moodle has a fixed list of percentages. Import with “Nearest grade if not listed”.")
		}
	}
	return answers
}

// Title is a short name for the question.
func (e *Entry) Title() string { return cmp.Or(e.Name, "Question") }

// ByCategory writes each entry that a format does not refuse, with a category wherever the concept changes.
func (p *Parcel) ByCategory(category func(path string) string, question func(*Entry) string) string {
	var out strings.Builder
	paths, concept := p.Paths(), int64(0)
	for _, e := range p.Entries {
		if !e.Flatten() {
			continue
		}
		written := question(e)
		if e.Refusal != nil {
			continue
		}
		if e.Links[0].ConceptID != concept {
			concept = e.Links[0].ConceptID
			out.WriteString(category(CategoryPath(paths[concept])))
		}
		out.WriteString(written)
	}
	return out.String()
}
