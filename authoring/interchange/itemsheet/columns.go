// Package itemsheet reads and writes items and a curriculum as rows of a spreadsheet.
package itemsheet

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/sheet"
)

// keyOf keeps only the letters and digits of a heading or a keyword.
func keyOf(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text.Key(s))
}

var synonyms = map[string]string{
	"questiontext": "question", "stem": "question", "prompt": "question", "questiontype": "type", "itemtype": "type",
	"answer": "correct", "key": "correct", "answerkey": "correct", "correctanswer": "correct", "correctanswers": "correct", "correctoption": "correct",
	"explanation": "feedback", "generalfeedback": "feedback", "tag": "tags", "teachingnote": "note", "subtopic": "concept",
}

var (
	perOption = regexp.MustCompile(`^(option|choice|answer|credit|feedback|match)([a-z]|\d{1,3})$`)
	// asParameter is what a heading of one letter means when the options have headings of their own.
	asParameter = map[string]string{"a": "discrimination", "b": "difficulty", "c": "guess", "s": "slip"}
)

// columns are the places of headings. Those of each option are numbered, as in option1.
type columns map[string]int

func columnsOf(row []sheet.Cell) columns {
	found := columns{}
	for i, cell := range slices.Backward(row) {
		if len(cell.Text) > 60 {
			continue
		}
		key := keyOf(cell.Text)
		if known, ok := synonyms[key]; ok {
			key = known
		} else if m := perOption.FindStringSubmatch(key); m != nil {
			if m[1] == "choice" || m[1] == "answer" {
				m[1] = "option"
			}
			if key = m[1] + m[2]; m[2][0] >= 'a' {
				key = m[1] + strconv.Itoa(int(m[2][0]-'a')+1)
			}
		}
		found[key] = i
	}
	named := found.has("option1")
	for letter := 'a'; letter <= 'z'; letter++ {
		if column, ok := found[string(letter)]; ok && named {
			found[asParameter[string(letter)]] = column
		} else if ok {
			found["option"+strconv.Itoa(int(letter-'a')+1)] = column
		}
	}
	return found
}

func (c columns) has(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { _, ok := c[key]; return ok })
}

// header returns the row that heads a table of items or of a curriculum, or -1.
func header(s *sheet.Sheet) (int, columns) {
	for i, row := range s.Rows[:min(len(s.Rows), 50)] {
		c := columnsOf(row)
		if !c.has("student", "email", "surname") && (c.has("question") && c.has("type", "correct", "option1") || c.has("unit", "topic") && c.has("concept") || c.has("unit") && c.has("topic")) {
			return i, c
		}
	}
	return -1, nil
}

var headings = regexp.MustCompile(`(?i)question|stem|prompt|topic|concept`)

// Claims reports whether a workbook or a text has such a table. It turns most other sheets down without reading them whole.
func Claims(data []byte, z *parcel.Package, start string) bool {
	if z != nil && !slices.ContainsFunc(z.Names, func(name string) bool {
		return (strings.Contains(name, "sharedStrings") || strings.Contains(name, "worksheets/sheet")) && headings.Match(z.Head(name, 256<<10))
	}) {
		return false
	}
	if start != "" {
		data = []byte(start)
		data = data[:max(bytes.LastIndexByte(data, '\n'), min(len(data), 1000))]
	}
	book, err := sheet.Read(data)
	if err != nil && start != "" {
		// The cut fell inside a quoted cell, so each early line is tried alone.
		return slices.ContainsFunc(strings.SplitN(start, "\n", 10), func(line string) bool {
			return line != "" && line != start && len(line) < 1000 && Claims(nil, nil, line)
		})
	}
	return err == nil && slices.ContainsFunc(book.Sheets, func(s *sheet.Sheet) bool { row, _ := header(s); return row >= 0 })
}

// typeNames has the name that is written first, and then others that are read.
var typeNames = map[item.Type][]string{
	item.Choice:      {"single choice", "choice", "single"},
	item.MultiChoice: {"several answers", "multi choice", "multiple answers", "multiple response", "checkboxes"},
	item.TrueFalse:   {"true or false", "true false", "tf"},
	item.ShortText:   {"short answer", "short text", "short"},
	item.Numeric:     {"number", "numeric", "numerical"},
	item.Match:       {"matching", "match"},
	item.Ordering:    {"ordering", "order"},
	item.GapFill:     {"gap fill", "cloze", "fill in the blank", "fill in the blanks"},
	item.Essay:       {"essay"},
	item.TextBlock:   {"text", "description"},
	// People mean either kind by these, so the key decides.
	"": {"", "multiple choice", "mc", "mcq"},
}

var typesByKey = func() map[string]item.Type {
	types := map[string]item.Type{}
	for kind, names := range typeNames {
		for _, name := range names {
			types[keyOf(name)] = kind
		}
	}
	return types
}()
