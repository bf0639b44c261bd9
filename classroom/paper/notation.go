package paper

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/sheet"
)

// How an answer is written in a key and in a sheet: options as letters, and gaps with ; between them.

var truths = map[string]int{"t": 0, "true": 0, "yes": 0, "y": 0, "f": 1, "false": 1, "no": 1, "n": 1}

func written(prompt item.Prompt, shown item.Answer) string {
	if prompt.Type == item.TrueFalse {
		return []string{"T", "F"}[shown.Choices[0]]
	}
	letters := make([]string, len(shown.Choices))
	for i, choice := range shown.Choices {
		letters[i] = sheet.ColumnName(choice)
	}
	if len(prompt.Parts) == 0 && prompt.Type != item.Ordering {
		slices.Sort(letters)
	}
	return shown.Text + strings.Join(letters, " ") + strings.Join(shown.Texts, "; ")
}

// isBlank is true of what people write for no answer.
func isBlank(cell string) bool { return strings.Trim(cell, "-–—?_ ") == "" }

func answerIn(prompt item.Prompt, cell string) (item.Answer, error) {
	truth, isTruth := truths[strings.Trim(text.Key(cell), ". ")]
	switch {
	case isBlank(cell):
		return item.Answer{Skipped: true}, nil
	case prompt.Type == item.TrueFalse && isTruth:
		return item.Answer{Choices: []int{truth}}, nil
	case prompt.Type == item.TrueFalse:
		return item.Answer{}, fault.Invalid("file", "Write T or F.")
	case len(prompt.Gaps) > 0:
		return gapsIn(prompt.Gaps, cell)
	case len(prompt.Options) > 0:
		return lettersIn(len(prompt.Options), cell)
	}
	return item.Answer{Text: cell}, nil
}

func lettersIn(options int, cell string) (answer item.Answer, err error) {
	letters := strings.FieldsFunc(strings.ToUpper(text.Key(cell)), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;.()/+&|", r) })
	if options <= item.MaxOptions {
		letters = strings.Split(strings.Join(letters, ""), "")
	}
	for _, letter := range letters {
		place := options - 1
		for place > item.Blank && sheet.ColumnName(place) != letter {
			place--
		}
		if place == item.Blank && !isBlank(letter) {
			return answer, fault.Invalid("file", "Write letters from A to {{last}}.", "last", sheet.ColumnName(options-1))
		}
		answer.Choices = append(answer.Choices, place)
	}
	return answer, nil
}

func gapsIn(gaps []item.GapPrompt, cell string) (item.Answer, error) {
	texts := []string{cell}
	if len(gaps) > 1 {
		texts = strings.Split(strings.ReplaceAll(cell, "|", ";"), ";")
	}
	if len(texts) != len(gaps) {
		return item.Answer{}, fault.Invalid("file", "Write the {{gaps}} gaps with ; between them.", "gaps", len(gaps))
	}
	for i, gap := range gaps {
		if texts[i] = strings.TrimSpace(texts[i]); isBlank(texts[i]) {
			texts[i] = ""
		}
		listed := slices.IndexFunc(gap.Words, func(word string) bool { return text.FoldCase(word) == text.FoldCase(texts[i]) })
		if listed >= 0 && !slices.Contains(gap.Words, texts[i]) {
			texts[i] = gap.Words[listed]
		}
	}
	return item.Answer{Texts: texts}, nil
}
