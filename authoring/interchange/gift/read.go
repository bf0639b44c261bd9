// Package gift reads and writes Moodle's GIFT format, as leniently as Moodle does.
package gift

import (
	"regexp"
	"strings"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/domain/item"
)

var signs = regexp.MustCompile(`(?im)\{\s*(?:[=~#]|(?:t|f|true|false)?\s*[#}])|^\s*(?:::.*::|\$CATEGORY:)`)

// Evidence counts what looks like GIFT in a text.
func Evidence(source string) int { return len(signs.FindAllStringIndex(source, -1)) }

// Escaped characters wait in the private use area while a question is taken apart.
var (
	hide   = strings.NewReplacer(`\\`, "\ue010", `\:`, "\ue011", `\#`, "\ue012", `\=`, "\ue013", `\{`, "\ue014", `\}`, "\ue015", `\~`, "\ue016", `\n`, "\ue017")
	reveal = strings.NewReplacer("\ue010", `\`, "\ue011", ":", "\ue012", "#", "\ue013", "=", "\ue014", "{", "\ue015", "}", "\ue016", "~", "\ue017", "\n")
	// TeX commands that start with n, which people type without doubling the backslash.
	texCommand = regexp.MustCompile(`\\\\|\\n(?:eq|e|u|abla|ot|otin|eg|leq|geq)\b`)
	formula    = regexp.MustCompile(`\\\(.*?\\\)|\$\$.*?\$\$`)
	tag        = regexp.MustCompile(`\[tag:((?:\\\]|[^\]])+)\]`)
	weight     = regexp.MustCompile(`^%\s*(-?\d+(?:[.,]\d*)?)\s*%`)
)

type block struct {
	line  int
	lines []string
	tags  []string
	// depth counts open braces.
	depth  int
	closed bool
}

// Read adds the questions of a GIFT text.
func Read(p *parcel.Parcel, source string, files parcel.Files) {
	p.Format = "gift"
	var category []string
	var b block
	flush := func() {
		if b.lines != nil {
			e := p.Add(parcel.Line(b.line))
			e.Path = category
			(&reader{Entry: e, files: files}).question(strings.Join(b.lines, "\n"))
			e.Tags = parcel.ApplyHints(e.Body, b.tags)
		}
		b = block{}
	}
	lines := strings.Split(source, "\n")
	for i, line := range lines {
		switch line = strings.TrimSpace(line); {
		case p.Full():
			return
		case strings.HasPrefix(line, "//"):
			for _, found := range tag.FindAllStringSubmatch(line, -1) {
				b.tags = append(b.tags, strings.ReplaceAll(found[1], `\]`, "]"))
			}
		case line == "":
			if b.lines != nil && !b.continues(lines[i:min(i+50, len(lines))]) {
				flush()
			}
		case len(line) >= 10 && strings.EqualFold(line[:10], "$CATEGORY:"):
			flush()
			category = parcel.Category(line[10:])
		default:
			line = hideEscapes(line)
			// People leave out the blank line between questions.
			if b.closed && b.depth == 0 && (strings.HasPrefix(line, "::") || strings.Contains(line, "{")) {
				flush()
			}
			b.add(i+1, line)
		}
	}
	flush()
}

func hideEscapes(line string) string {
	if !strings.Contains(line, `\`) {
		return line
	}
	return hide.Replace(formula.ReplaceAllStringFunc(line, func(tex string) string {
		return texCommand.ReplaceAllStringFunc(tex, func(command string) string { return "\ue010" + strings.TrimLeft(command, `\`) })
	}))
}

func (b *block) add(number int, line string) {
	if b.lines == nil {
		b.line = number
	}
	closing := strings.Count(line, "}")
	b.lines, b.depth, b.closed = append(b.lines, line), b.depth+strings.Count(line, "{")-closing, b.closed || closing > 0
}

// continues reports whether a blank line is inside a question: before its answers, or among them.
func (b *block) continues(following []string) bool {
	for _, line := range following {
		if line = strings.TrimSpace(line); line != "" {
			if b.depth > 0 {
				return strings.ContainsAny(line[:1], "=~#}")
			}
			return !b.closed && (line[0] == '{' && strings.HasSuffix(line, "}") || line == "{" || strings.HasPrefix(line, "{=") || strings.HasPrefix(line, "{~"))
		}
	}
	return false
}

type reader struct {
	*parcel.Entry
	files  parcel.Files
	format string
}

func cutFormat(s, otherwise string) (format, rest string) {
	s = strings.TrimSpace(s)
	if name, rest, ok := strings.Cut(s, "]"); ok && (name == "[html" || name == "[plain" || name == "[markdown" || name == "[moodle") {
		return name[1:], rest
	}
	return otherwise, s
}

func (r *reader) html(s string) string {
	if s == "" {
		return ""
	}
	format, s := cutFormat(s, r.format)
	return r.Formatted(format, reveal.Replace(s), r.files)
}

func plain(s string) string {
	return strings.TrimSpace(reveal.Replace(s))
}

func (r *reader) question(source string) {
	if rest, named := strings.CutPrefix(source, "::"); named {
		if name, body, ok := strings.Cut(rest, "::"); ok {
			r.Name, rest = plain(name), body
		}
		source = rest
	}
	r.format, source = cutFormat(source, "")
	start, end := answerBraces(source)
	if start < 0 && end < 0 {
		r.Stem = r.html(source)
		r.Set(item.TextBlock, &item.TextBody{})
		return
	}
	if start < 0 || end < start {
		r.Stem = parcel.FromPlain(plain(source))
		r.Refuse("The braces around its answers do not match.")
		return
	}
	before, answers, after := source[:start], strings.TrimSpace(source[start+1:end]), source[end+1:]
	if other, _ := answerBraces(after); other >= 0 && Evidence(after) > 0 {
		r.Refuse("It has more than one set of answers in braces. GIFT allows one.")
	}
	if strings.Trim(after, " \n\";") != "" {
		before += "_____" + after
	}
	r.Stem = r.html(before)
	if i := strings.LastIndex(answers, "####"); i >= 0 {
		answers, r.Feedback = strings.TrimSpace(answers[:i]), r.html(answers[i+4:])
	}
	r.answers(answers)
}

// answerBraces passes over braces that hold no answers, as those of unescaped TeX, if there are others that do.
func answerBraces(source string) (start, end int) {
	start = strings.IndexByte(source, '{')
	if start != strings.LastIndexByte(source, '{') {
		for _, found := range signs.FindAllStringIndex(source, -1) {
			if source[found[0]] == '{' {
				if start = found[0]; source[found[1]-1] != '}' {
					break
				}
			}
		}
	}
	if start < 0 {
		return start, strings.IndexByte(source, '}')
	}
	depth := 0
	for i := start; i < len(source); i++ {
		switch source[i] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return start, i
			}
		}
	}
	return start, -1
}

func (r *reader) answers(source string) {
	first, feedback, _ := strings.Cut(source, "#")
	switch truth := strings.ToUpper(strings.TrimSpace(first)); {
	case source == "":
		r.Set(item.Essay, &item.EssayBody{})
	case source[0] == '#':
		r.Set(item.Numeric, &item.NumericBody{Answers: r.Intervals(r.split(source[1:], "=~", plain), parcel.Number)})
	case truth == "T" || truth == "TRUE" || truth == "F" || truth == "FALSE":
		wrong, right, _ := strings.Cut(feedback, "#")
		body := &item.TrueFalseBody{IsTrue: new(truth[0] == 'T'), IfTrue: r.html(right), IfFalse: r.html(wrong)}
		if !*body.IsTrue {
			body.IfTrue, body.IfFalse = body.IfFalse, body.IfTrue
		}
		r.Set(item.TrueFalse, body)
	case strings.Contains(source, "~"):
		if answers := r.split(source, "=~", r.html); hasKeyMark(source) {
			r.Single(answers, false)
		} else {
			r.Multiple(answers, false)
		}
	case strings.Contains(source, "=") && strings.Contains(source, "->"):
		r.matching(source)
	default:
		r.Typed(parcel.Starred(r.split(source, "=", plain), false))
	}
}

// pieces cuts before each mark. Where every answer has a line of its own, a mark
// within a line is text that was not escaped, as in "=x = 2".
func pieces(source, marks string) (list []string) {
	source = strings.TrimSpace(source)
	byLine := strings.Contains(source, "\n") && !strings.Contains(source, " ~") && strings.ContainsAny(source[:1], marks)
	if byLine {
		for line := range strings.SplitSeq(source, "\n") {
			for i := 1; i < len(line)-1; i++ {
				// " =word" starts another answer, while "x = 2" and "x=2" do not.
				byLine = byLine && (line[i] != '=' || line[i-1] != ' ' || line[i+1] == ' ') && line[i] != '~'
			}
		}
		byLine = byLine && (strings.Contains(source, "\n=") || strings.Contains(source, "\n~"))
	}
	start := 0
	for i := 1; i <= len(source); i++ {
		if i == len(source) || strings.IndexByte(marks, source[i]) >= 0 && (!byLine || source[i-1] == '\n') {
			if piece := strings.TrimSpace(source[start:i]); strings.Trim(piece, marks) != "" {
				list = append(list, piece)
			}
			start = i
		}
	}
	return list
}

func hasKeyMark(source string) bool {
	for _, piece := range pieces(source, "=~") {
		if piece[0] == '=' {
			return true
		}
	}
	return false
}

func (r *reader) split(source, marks string, read func(string) string) (answers []parcel.Answer) {
	list := pieces(source, marks)
	for _, piece := range list {
		a := parcel.Answer{Credit: 1}
		if piece[0] == '~' || piece[0] != '=' && marks != "=" && len(list) > 1 && list[1][0] == '=' {
			a.Credit = 0
		}
		if piece[0] == '~' || piece[0] == '=' {
			piece = strings.TrimSpace(piece[1:])
		}
		if found := weight.FindStringSubmatch(piece); found != nil {
			percent, _ := parcel.Number(found[1]) // The pattern admits only numbers.
			a.Credit, piece = parcel.Round(percent/100), piece[len(found[0]):]
		}
		answer, feedback, _ := strings.Cut(piece, "#")
		a.Text, a.Feedback = read(answer), r.html(feedback)
		answers = append(answers, a)
	}
	return answers
}

func (r *reader) matching(source string) {
	body := &item.MatchBody{}
	for _, piece := range pieces(source, "=") {
		left, right, ok := strings.Cut(strings.TrimPrefix(piece, "="), "->")
		if !ok {
			r.Refuse("The pair “{{pair}}” has no arrow between its sides.", "pair", parcel.Excerpt(plain(piece)))
		}
		r.Pair(body, r.html(left), parcel.FromPlain(plain(right)))
	}
	r.Match(body)
}
