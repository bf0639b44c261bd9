package corpusfile

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/prose"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/sheet"
)

var (
	sentenceHeadings   = []string{"sentence", "sentences", "learner sentence", "text", "context", "frase", "oración"}
	errorHeadings      = []string{"error", "errors", "mistake", "wrong", "incorrect", "learner error"}
	correctionHeadings = []string{"correction", "corrections", "correct", "corrected", "right", "fix", "corrección"}
	mentionsError      = regexp.MustCompile(`(?i)error|mistake|wrong|incorrect`)
)

func isErrorSheet(data []byte, start string, binary bool) bool {
	const headLines = 1000
	if binary && (isWord(data) || !isZip(data) && !bytes.HasPrefix(data, []byte("\xd0\xcf"))) || !binary && !mentionsError.MatchString(start[:min(len(start), headLines)]) {
		return false
	}
	table, err := sheet.OpenTable(data)
	return err == nil && table.Column(sentenceHeadings...) >= 0 && table.Column(errorHeadings...) >= 0 && table.Column(correctionHeadings...) >= 0
}

// readSheet reads a row for each error. Rows with the same sentence add to it.
func (c *Contents) readSheet(f File) error {
	table, err := sheet.OpenTable(f.Data)
	if err != nil {
		return err
	}
	c.Format = "sheet"
	columns := []int{table.Column(sentenceHeadings...), table.Column(errorHeadings...), table.Column(correctionHeadings...),
		table.Column("type", "error type", "category", "tag", "tipo"), table.Column("document", "essay", "source", "file")}
	var sentences []Sentence
	places, documents := map[[2]string]int{}, map[string]bool{}
	err = table.Each(func(row sheet.Row) error {
		var cells [5]string
		for i, column := range columns {
			if column >= 0 {
				cells[i] = text.Tidy(row.Cells[column])
			}
		}
		written, edit, refusal := locate(cells[0], cells[1], cells[2])
		if refusal != nil {
			c.skip(text.Say("{{file}}, row {{row}}", "file", f.Name, "row", row.Index+1), refusal.Message)
			return nil
		}
		key := [2]string{cmp.Or(cells[4], f.Name), written}
		if _, ok := places[key]; !ok {
			places[key], documents[key[0]], sentences = len(sentences), true, append(sentences, Sentence{Document: key[0], Text: written})
		}
		edit.Type = cells[3]
		sentences[places[key]].Edits = append(sentences[places[key]].Edits, edit)
		return nil
	})
	for _, s := range sentences {
		slices.SortStableFunc(s.Edits, func(a, b Edit) int { return cmp.Compare(a.Start, b.Start) })
		c.add(s)
	}
	c.Documents += len(documents)
	return err
}

var marked = regexp.MustCompile(`_{2,}|\[([^\[\]]*)\]|\*+([^*]+)\*+`)

// locate finds an error in its sentence: at a blank, in [brackets] or *stars*, or where it alone occurs.
func locate(sentence, wrong, right string) (string, Edit, *fault.Error) {
	nothing := []string{"-", "–", "—", "Ø", "ø", "∅"}
	if slices.Contains(nothing, wrong) {
		wrong = ""
	}
	open := right == ""
	if slices.Contains(nothing, right) {
		right = ""
	}
	if len(sentence) > MaxSentenceBytes {
		return "", Edit{}, fault.Invalid("", "Use at most {{limit}} characters.", "limit", MaxSentenceBytes)
	}
	var found []prose.Span
	for _, at := range marked.FindAllStringIndex(sentence, -1) {
		if inside := strings.Trim(sentence[at[0]:at[1]], "[]*_"); inside == "" || strings.EqualFold(inside, wrong) {
			inside = cmp.Or(inside, wrong)
			sentence, found = sentence[:at[0]]+inside+sentence[at[1]:], []prose.Span{{Start: at[0], End: at[0] + len(inside)}}
			break
		}
	}
	if found == nil && wrong != "" {
		found = occurrences(sentence, wrong)
	}
	switch {
	case found == nil && wrong == "":
		return "", Edit{}, fault.Invalid("", "The error is empty. For a missing word, put [] in its place in the sentence.")
	case found == nil:
		return "", Edit{}, fault.Invalid("", "“{{error}}” is not in the sentence.", "error", text.Shorten(wrong, 60))
	case len(found) > 1:
		return "", Edit{}, fault.Invalid("", "“{{error}}” is in the sentence more than once. Put the wrong one in [brackets].", "error", text.Shorten(wrong, 60))
	}
	at := found[0]
	// Some write out the whole corrected sentence.
	if rest, ok := strings.CutPrefix(right, sentence[:at.Start]); ok && at.End-at.Start < len(sentence)-1 {
		if middle, ok := strings.CutSuffix(rest, sentence[at.End:]); ok {
			right = strings.TrimSpace(middle)
		}
	}
	if prose.Capitalised(at.In(sentence)) && prose.Opens(sentence[:at.Start]) && !strings.EqualFold(right, wrong) {
		first, size := utf8.DecodeRuneInString(right)
		if right != "" {
			right = string(unicode.ToTitle(first)) + right[size:]
		}
	}
	return sentence, Edit{Start: at.Start, End: at.End, Correction: right, Open: open}, nil
}

// occurrences finds whole words, whatever their capitals and apostrophes.
func occurrences(sentence, words string) (found []prose.Span) {
	pattern, err := regexp.Compile("(?i)" + strings.ReplaceAll(regexp.QuoteMeta(strings.ReplaceAll(words, "’", "'")), "'", "['’]"))
	if err != nil {
		return nil
	}
	for _, at := range pattern.FindAllStringIndex(sentence, -1) {
		if between(sentence, at[0]) && between(sentence, at[1]) {
			found = append(found, prose.Span{Start: at[0], End: at[1]})
		}
	}
	return found
}
