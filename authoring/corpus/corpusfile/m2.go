package corpusfile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ogive/ogive/domain/prose"
	"github.com/ogive/ogive/domain/text"
)

var (
	m2Start  = regexp.MustCompile(`(?m)^\s*S .*\n\s*A\s+-?\d+\s+-?\d+\s*\|\|\|`)
	m2Header = regexp.MustCompile(`^# ?\d+$`)
	clinging = regexp.MustCompile(`^([,.;:!?%)\]»”…]+|n't|'(s|m|re|ve|ll|d))$`)
)

// detokenise joins tokens as people write them, and says where each went.
func detokenise(tokens []string) (string, []prose.Span) {
	var out strings.Builder
	places, quoting, glue := make([]prose.Span, len(tokens)), false, true
	for i, token := range tokens {
		if !glue && !clinging.MatchString(token) && (token != `"` || !quoting) {
			out.WriteByte(' ')
		}
		places[i] = prose.Span{Start: out.Len(), End: out.Len() + len(token)}
		out.WriteString(token)
		quoting = quoting != (token == `"`)
		glue = slices.Contains([]string{"(", "[", "«", "“", "¿", "¡"}, token) || token == `"` && quoting
	}
	return out.String(), places
}

// readM2 keeps one annotator for each sentence, the first who changed anything.
// Two annotators' edits do not combine, and would count one error twice.
func (c *Contents) readM2(name, source string) {
	c.Format = "m2"
	var (
		sentence            *Sentence
		places              []prose.Span
		annotator, document = "", name
		counted             bool
	)
	finish := func() {
		if sentence != nil && sentence.Text != "" {
			if !counted {
				c.Documents, counted = c.Documents+1, true
			}
			slices.SortStableFunc(sentence.Edits, func(a, b Edit) int { return cmp.Compare(a.Start, b.Start) })
			c.add(*sentence)
		}
		sentence, annotator = nil, ""
	}
	for i, line := range strings.Split(source, "\n") {
		fields := strings.Fields(line)
		switch {
		case len(fields) == 0:
		case fields[0] == "S":
			finish()
			if rest := strings.Join(fields[1:], " "); m2Header.MatchString(rest) {
				document, counted = name+" "+rest, false
			} else {
				sentence = &Sentence{Document: document}
				sentence.Text, places = detokenise(fields[1:])
			}
		case fields[0] == "A":
			cells := strings.Split(line, "|||")
			var start, end int
			_, err := fmt.Sscan(strings.TrimSpace(cells[0])[1:], &start, &end)
			by := "#" + strings.TrimSpace(cells[len(cells)-1])
			if len(cells) < 6 {
				by = "#"
			}
			switch {
			case err != nil || len(cells) < 3:
				c.skip(atLine(name, i+1), text.Say("The span’s offsets cannot be read."))
			case start == -1, strings.TrimSpace(cells[1]) == "noop":
			case sentence == nil || start < 0 || start > end || end > len(places) || len(places) == 0:
				c.skip(atLine(name, i+1), text.Say("The words {{start}}–{{end}} are outside the sentence.", "start", start, "end", end))
			case annotator == "" || annotator == by:
				annotator, sentence.Edits = by, append(sentence.Edits, m2Edit(places, start, end, text.Tidy(cells[1]), cells[2]))
			}
		default:
			c.skip(atLine(name, i+1), text.Say("This line is neither a sentence (S) nor an edit (A)."))
		}
	}
	finish()
}

func m2Edit(places []prose.Span, start, end int, kind, correction string) Edit {
	e := Edit{Type: kind, Open: kind == "UNK" || kind == "Um"}
	switch {
	case start < end:
		e.Start, e.End = places[start].Start, places[end-1].End
	case start > 0:
		e.Start, e.End = places[start-1].End, places[start-1].End
	}
	for i, option := range strings.Split(correction, "||") {
		if option, _ = detokenise(strings.Fields(strings.ReplaceAll(option, "-NONE-", ""))); i == 0 {
			e.Correction = option
		} else {
			e.Alternatives = append(e.Alternatives, option)
		}
	}
	return e
}
