package corpusfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ogive/ogive/domain/prose"
	"github.com/ogive/ogive/domain/text"
)

// Edit is one marked error. Its place is in bytes, and is empty where something is missing.
type Edit struct {
	Start int    `json:"s"`
	End   int    `json:"e"`
	Type  string `json:"t"`
	// Correction is empty where the words are to go.
	Correction   string   `json:"c,omitempty"`
	Alternatives []string `json:"a,omitempty"`
	// Open is true if the annotation does not say plainly what to write instead.
	Open bool `json:"o,omitempty"`
}

// Sentence is as its author wrote it, with its errors in order.
type Sentence struct {
	Document string
	Text     string
	Edits    []Edit `gorm:"serializer:json"`
}

// addText cuts a document into sentences, but never through an edit.
func (c *Contents) addText(document, source string, edits []Edit) {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Start, b.Start) })
	var spans []prose.Span
	for _, span := range prose.Sentences(source) {
		for span.End-span.Start > MaxSentenceBytes {
			cut := span.Start + MaxSentenceBytes
			if space := strings.LastIndexByte(source[span.Start:cut], ' '); space > 0 {
				cut = span.Start + space
			}
			for !utf8.RuneStart(source[cut]) {
				cut--
			}
			spans, span.Start = append(spans, prose.Span{Start: span.Start, End: cut}), cut
		}
		spans = append(spans, span)
	}
	if len(spans) > 0 {
		c.Documents++
	}
	for i := 0; i < len(spans); i++ {
		span, count := spans[i], 0
		for ; count < len(edits) && (i+1 == len(spans) || edits[count].Start < spans[i+1].Start); count++ {
			span.Start, span.End = min(span.Start, edits[count].Start), max(span.End, edits[count].End)
			for i+1 < len(spans) && spans[i+1].Start < span.End {
				i++
				span.End = max(span.End, spans[i].End)
			}
		}
		own := edits[:count:count]
		for e := range own {
			own[e].Start, own[e].End = own[e].Start-span.Start, own[e].End-span.Start
		}
		c.add(Sentence{document, span.In(source), own})
		edits = edits[count:]
	}
}

// narrowed leaves out the whole words that an error and its correction start or end with.
func (s Sentence) narrowed(e Edit) Edit {
	wrong, right := s.Text[e.Start:e.End], e.Correction
	if e.Open || e.Alternatives != nil {
		return e
	}
	start, end := 0, 0
	for i := 1; i <= min(len(wrong), len(right)) && wrong[i-1] == right[i-1]; i++ {
		if between(wrong, i) && between(right, i) {
			start = i
		}
	}
	for i := 1; i <= min(len(wrong), len(right))-start && wrong[len(wrong)-i] == right[len(right)-i]; i++ {
		if between(wrong, len(wrong)-i) && between(right, len(right)-i) {
			end = i
		}
	}
	rest := wrong[start : len(wrong)-end]
	e.Start += start + len(rest) - len(strings.TrimLeftFunc(rest, unicode.IsSpace))
	e.End, e.Correction = e.Start+len(strings.TrimSpace(rest)), strings.TrimSpace(right[start:len(right)-end])
	return e
}

// between reports whether a place is outside every word.
func between(s string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(s[:at])
	after, _ := utf8.DecodeRuneInString(s[at:])
	inWord := func(r rune) bool {
		return unicode.In(r, unicode.L, unicode.N, unicode.M) || strings.ContainsRune("'’-/", r)
	}
	return at == len(s) || utf8.RuneStart(s[at]) && (!inWord(before) || !inWord(after))
}

func overlap(a, b Edit) bool {
	return a.Start < b.End && b.Start < a.End || a.Start == b.Start && a.End == b.End
}

// Slip is one error in a sentence that is otherwise corrected.
type Slip struct {
	Before, After string
	// Either is empty where a word was missing or one too many.
	Wrong, Right string
	Alternatives []string
	Type         string
	// Clean is false if another error could not be corrected with certainty.
	Clean bool
}

// Slip isolates one edit. It reports false for one that is open, changes nothing or cuts a word.
func (s Sentence) Slip(index int) (Slip, bool) {
	target := s.narrowed(s.Edits[index])
	wrong := text.Tidy(s.Text[target.Start:target.End])
	if target.Open || wrong == target.Correction || !between(s.Text, target.Start) || !between(s.Text, target.End) {
		return Slip{}, false
	}
	others, clean := s.applicable(&target)
	after := slices.IndexFunc(append(others, Edit{Start: len(s.Text)}), func(e Edit) bool { return e.Start >= target.End })
	slip := Slip{s.apply(0, target.Start, others[:after]), s.apply(target.End, len(s.Text), others[after:]), wrong, target.Correction, target.Alternatives, target.Type, clean}
	if slip.Before != "" && !strings.ContainsAny(slip.Before[len(slip.Before)-1:], "(/") && !strings.HasSuffix(slip.Before, "“") && !strings.HasSuffix(slip.Before, ` "`) {
		slip.Before += " "
	}
	if first, _ := utf8.DecodeRuneInString(slip.After); slip.After != "" && !strings.ContainsRune(",.;:!?)/”»", first) {
		slip.After = " " + slip.After
	}
	return slip, true
}

// Corrected returns the sentence with its corrections made, and whether that was all of them.
func (s Sentence) Corrected() (string, bool) {
	edits, clean := s.applicable(nil)
	return s.apply(0, len(s.Text), edits), clean
}

// applicable chooses edits that touch neither the target nor each other, the longest first.
func (s Sentence) applicable(target *Edit) (chosen []Edit, clean bool) {
	// Past this many edits a sentence is no use as an example, and comparing them all is slow.
	const most = 60
	if len(s.Edits) > most {
		return nil, false
	}
	all := make([]Edit, len(s.Edits))
	for i, e := range s.Edits {
		all[i] = s.narrowed(e)
	}
	slices.SortStableFunc(all, func(a, b Edit) int { return cmp.Compare(b.End-b.Start, a.End-a.Start) })
	clean = true
	for _, e := range all {
		same := func(o Edit) bool {
			return o.Start == e.Start && o.End == e.End && o.Correction == e.Correction && !e.Open
		}
		switch {
		case e.Type == remark, target != nil && same(*target), slices.ContainsFunc(chosen, same), !e.Open && s.Text[e.Start:e.End] == e.Correction:
		case e.Open, target != nil && overlap(e, *target), slices.ContainsFunc(chosen, func(o Edit) bool { return overlap(e, o) }):
			clean = false
		default:
			chosen = append(chosen, e)
		}
	}
	slices.SortFunc(chosen, func(a, b Edit) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) })
	return chosen, clean
}

var looseMark = regexp.MustCompile(` +([,.;:!?)])( |$)`)

func (s Sentence) apply(from, to int, edits []Edit) string {
	var out strings.Builder
	for _, e := range edits {
		out.WriteString(s.Text[from:e.Start])
		first, _ := utf8.DecodeRuneInString(e.Correction)
		if e.Start == e.End || between(s.Text, e.End) && !unicode.IsLetter(first) && e.Correction != "" || strings.ContainsAny(s.Text[e.Start:e.End], ",.;:") {
			e.Correction = " " + e.Correction + " "
		}
		out.WriteString(e.Correction)
		from = e.End
	}
	tidy := text.Tidy(out.String() + s.Text[from:to])
	if strings.Contains(tidy, " ,") || strings.Contains(tidy, " .") || strings.ContainsAny(tidy, ";:!?)") {
		tidy = looseMark.ReplaceAllString(tidy, "$1$2")
	}
	return tidy
}
