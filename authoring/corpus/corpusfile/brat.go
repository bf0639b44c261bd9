package corpusfile

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ogive/ogive/domain/prose"
	"github.com/ogive/ogive/domain/text"
)

// remark is REALEC's type for a span that carries a comment or a signature.
const remark = "note"

var (
	bratSpan   = regexp.MustCompile(`(?m)^T\d+\t\S+ \d+ \d+`)
	bratRecord = regexp.MustCompile(`^([TAMREN#]\d+|\*)\t`)
)

// span is a line of an .ann file, with what other lines say about it.
type span struct {
	line           int
	kind           string
	offsets        []int
	quoted, note   string
	delete, adding bool
}

func parseAnnotations(source string, unreadable func(line int)) (spans []*span) {
	byID, lines := map[string]*span{}, strings.Split(source, "\n")
	named := func(id string) *span {
		if byID[id] == nil {
			byID[id] = &span{}
		}
		return byID[id]
	}
	// Quoted text and notes may run on to the next line.
	runsOn := new(string)
	for i, line := range lines {
		if !bratRecord.MatchString(line) {
			if strings.TrimSpace(line) != "" && len(*runsOn) < MaxSentenceBytes {
				*runsOn += "\n" + line
			}
			continue
		}
		cells := append(strings.SplitN(line, "\t", 3), "")
		head := append(strings.Fields(strings.ReplaceAll(cells[1], ";", " ")), "", "")
		switch runsOn = new(string); {
		case line[0] == 'T' && strings.HasPrefix(head[0], "pos_"):
		case line[0] == 'T':
			s := named(cells[0])
			if s.line != 0 {
				s = &span{}
				byID[cells[0]] = s
			}
			s.line, s.kind, s.quoted, runsOn = i+1, head[0], cells[2], &s.quoted
			for _, number := range head[1 : len(head)-2] {
				offset, err := strconv.Atoi(number)
				if s.offsets = append(s.offsets, offset); err != nil {
					s.offsets = nil
					break
				}
			}
			if len(s.offsets) == 0 || len(s.offsets)%2 == 1 {
				unreadable(i + 1)
			} else {
				spans = append(spans, s)
			}
		case line[0] == '#' && !strings.HasPrefix(cells[2], "lemma = "):
			s := named(head[1])
			s.note, runsOn = cells[2], &s.note
		case head[0] == "Delete":
			named(head[1]).delete = true
		case head[0] == "Addition":
			named(head[1]).adding = true
		}
	}
	return spans
}

// ruler turns brat's offsets into bytes. They count code points, in a text that
// may have had a byte order mark and Windows line ends when it was annotated.
type ruler []int

func newRuler(source string, mark, windows bool) (r ruler) {
	r = make(ruler, 0, len(source)+64)
	if mark {
		r = append(r, 0)
	}
	for at, char := range source {
		if r = append(r, at); windows && char == '\n' {
			r = append(r, at)
		}
	}
	return append(r, len(source))
}

// place returns where a span lies, if its quoted text is there.
func (r ruler) place(source string, s *span) (prose.Span, bool) {
	if !slices.IsSorted(s.offsets) || s.offsets[0] < 0 || s.offsets[len(s.offsets)-1] >= len(r) {
		return prose.Span{}, false
	}
	var parts []string
	for pair := range slices.Chunk(s.offsets, 2) {
		parts = append(parts, source[r[pair[0]]:r[pair[1]]])
	}
	found := strings.Join(parts, " ")
	place := prose.Span{Start: r[s.offsets[0]], End: r[s.offsets[len(s.offsets)-1]]}
	if firstLine, _, _ := strings.Cut(s.quoted, "\n"); found == firstLine {
		return place, true
	}
	// Editors trim the space at the end of a line, but a space at the start would mean a shift.
	return place, strings.HasPrefix(found, " ") == strings.HasPrefix(s.quoted, " ") && text.Tidy(found) == text.Tidy(s.quoted)
}

func (c *Contents) readBrat(txt, ann File) error {
	source, err := decode(txt.Data)
	annotations, annErr := decode(ann.Data)
	if err = cmp.Or(err, annErr); err != nil {
		return err
	}
	c.Format = "brat"
	spans := parseAnnotations(annotations, func(line int) { c.skip(atLine(ann.Name, line), text.Say("The span’s offsets cannot be read.")) })
	// One way of counting holds for the whole file: that under which most spans match.
	var chosen ruler
	most := -1
	for way := 0; way < 4 && most < len(spans); way++ {
		r, matches := newRuler(source, way&1 == 1, way&2 == 2), 0
		for _, s := range spans {
			if _, ok := r.place(source, s); ok {
				matches++
			}
		}
		if matches > most {
			chosen, most = r, matches
		}
	}
	var edits []Edit
	for _, s := range spans {
		place, ok := chosen.place(source, s)
		// Where most spans miss, a short one that matches does so by chance.
		const telling = 5
		if !ok || 2*most < len(spans) && len(s.quoted) < telling {
			c.skip(atLine(ann.Name, s.line), text.Say("The text at {{start}}–{{end}} is not “{{quoted}}”.", "start", s.offsets[0], "end", s.offsets[len(s.offsets)-1], "quoted", text.Shorten(text.Tidy(s.quoted), 60)))
			continue
		}
		edits = append(edits, s.edit(place))
	}
	before := c.Documents
	c.addText(strings.TrimSuffix(txt.Name, ".txt"), source, edits)
	c.Documents = before + 1
	return nil
}

var (
	articles     = []string{"a", "an", "the"}
	alternatives = regexp.MustCompile(` OR | ?//? ?`)
	// These slashes are part of one answer.
	oneAnswer = regexp.MustCompile(`(?i)\b(s/he|he/she|she/he|his/her|her/his|him/her|himself/herself|and/or|km/h)\b|\d/\d`)
)

// edit reads the annotator's note, in the shorthands that REALEC uses.
func (s *span) edit(place prose.Span) Edit {
	wrong, note := text.Tidy(s.quoted), text.Tidy(s.note)
	if unquoted := strings.Trim(note, `'"“”‘’`); unquoted != "" && len(unquoted) <= len(note)-2 && !strings.ContainsAny(wrong, `'"“”‘’«`) {
		note = unquoted
	}
	e := Edit{Start: place.Start, End: place.End, Type: s.kind, Correction: note}
	wrongWords, noteWords := prose.Folded(wrong), prose.Folded(note)
	shared := slices.ContainsFunc(noteWords, func(word string) bool { return slices.Contains(wrongWords, word) })
	cyrillic := func(s string) bool {
		return strings.ContainsFunc(s, func(r rune) bool { return unicode.Is(unicode.Cyrillic, r) })
	}
	switch {
	case s.kind == remark, len(s.offsets) > 2, s.delete == (note != ""), strings.Contains(note, "??"), cyrillic(note) && !cyrillic(wrong):
		e.Open = true
	case s.delete, note == "-" && s.kind != "Punctuation":
		e.Correction = ""
	case s.kind == "Articles" && slices.Contains(articles, strings.ToLower(note)) && len(wrongWords) > 0:
		if slices.Contains(articles, wrongWords[0]) {
			_, wrong, _ = strings.Cut(wrong, " ")
		} else if prose.Capitalised(wrong) {
			e.Open = true // Whether the next word keeps its capital is not said.
		}
		e.Correction = strings.TrimSpace(note + " " + wrong)
	case !shared && (s.adding || strings.HasPrefix(s.kind, "Absence_") || len(noteWords) == 0 && len(wrongWords) > 0), strings.Contains(note, "(") && !strings.Contains(wrong, "("):
		// The note is something to add, and does not say where.
		e.Open = true
	case !oneAnswer.MatchString(note) && !strings.Contains(wrong, "/"):
		if options := slices.DeleteFunc(alternatives.Split(note, -1), func(o string) bool { return o == "" }); len(options) > 1 {
			// In "the most important/great" it is unclear how much the second replaces.
			e.Correction, e.Alternatives, e.Open = options[0], options[1:], !strings.Contains(note, " OR ") && strings.Count(options[0], " ") > strings.Count(options[1], " ")
		}
	}
	return e
}
