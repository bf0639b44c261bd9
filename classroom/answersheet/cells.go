package answersheet

import (
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/platform/sheet"
)

const (
	notGiven  = -1
	maxLabels = 60
)

// words are the scores that people and programs write as text.
var words = map[string]int{
	"": notGiven, "na": notGiven, "n/a": notGiven, "#n/a": notGiven, "nan": notGiven, "null": notGiven, ".": notGiven, "-": notGiven, "–": notGiven, "—": notGiven,
	"true": 1, "yes": 1, "y": 1, "right": 1, "correct": 1, "✓": 1, "✔": 1,
	"false": 0, "no": 0, "n": 0, "wrong": 0, "incorrect": 0, "✗": 0, "✘": 0,
}

type reader struct {
	Sheet
	table *sheet.Table
	// quick says that cells are scores, so that a digit that an item has had before needs no thought.
	quick bool
	// seen has a bit for each score that an item has had.
	seen []uint32
	// known remembers the score or the label of each spelling.
	known map[string]int
}

func newReader(table *sheet.Table, cells Cells) *reader {
	return &reader{table: table, quick: cells != Choices, known: map[string]int{}}
}

func (r *reader) answer(row sheet.Row, column, item int) (answer irt.Response, given bool, err error) {
	cell := row.Cells[column]
	value, known := r.known[cell]
	if !known {
		if r.quick {
			value, err = r.score(cell, r.table.Place(row, column))
		} else {
			value, err = r.label(cell, r.table.Place(row, column))
		}
		r.known[cell] = value
	}
	switch {
	case err != nil || value == notGiven:
		return answer, false, err
	case !r.quick:
		return irt.Response{Item: uint16(item), Option: uint8(value)}, true, nil
	case value > r.Items[item].Top:
		r.Items[item].Top, r.Items[item].TopPlace = value, r.table.Place(row, column)
	}
	r.seen[item] |= 1 << value
	return irt.Response{Item: uint16(item), Score: uint8(value)}, true, nil
}

func (r *reader) score(cell, place string) (int, error) {
	if score, ok := words[text.Key(cell)]; ok {
		return score, nil
	}
	number, err := r.table.Number(cell)
	switch score := number.Float(); {
	case err != nil:
		return 0, fault.Invalid("file", "Cell {{cell}} holds “{{text}}”, which is not a score. Use 0 and 1, or whole points. If the cells hold the options chosen, they need a key.", "cell", place, "text", text.Shorten(cell, 40))
	case score != math.Trunc(score) || number.OutOf != 0:
		return 0, fault.Invalid("file", "Cell {{cell}} holds {{text}}, but scores are whole points. For half points, double that item’s scores.", "cell", place, "text", cell)
	case score < 0 || score > irt.MaxScore:
		return 0, fault.Invalid("file", "Cell {{cell}} holds {{text}}, but scores go from 0 to {{limit}}. Leave a cell empty where there is no answer.", "cell", place, "text", cell, "limit", irt.MaxScore)
	default:
		return int(score), nil
	}
}

// labelOf makes “b”, “B)” and “B.” one option, and “2” and “2.0”.
func labelOf(table *sheet.Table, cell string) string {
	if number, err := table.Number(cell); err == nil {
		return sheet.FormatNumber(number.Float())
	}
	return strings.ToUpper(strings.Trim(text.Key(cell), "(). "))
}

func (r *reader) label(cell, place string) (int, error) {
	if words[text.Key(cell)] == notGiven {
		return notGiven, nil
	}
	label := labelOf(r.table, cell)
	if !slices.Contains(r.Labels, label) {
		if r.Labels = append(r.Labels, label); len(r.Labels) > maxLabels || utf8.RuneCountInString(label) > len("FALSE") || strings.HasPrefix(label, "#") {
			return 0, fault.Invalid("file", "Cell {{cell}} holds “{{text}}”, which is not an option. Write each option as a letter or a number.", "cell", place, "text", text.Shorten(cell, 40))
		}
	}
	return slices.Index(r.Labels, label) + 1, nil
}

// checkScores catches numbers that would be misread as partial credit.
func (r *reader) checkScores() error {
	if !r.quick {
		return nil
	}
	var anywhere uint32
	for j, seen := range r.seen {
		anywhere |= seen
		const lowestCode = 7
		if it := r.Items[j]; it.Top >= lowestCode && seen == 1<<it.Top|0b11 {
			return fault.Invalid("file", "Cell {{cell}} holds {{score}}, while this item’s other scores are 0 and 1. If that is a code for a missing answer, empty those cells.", "cell", it.TopPlace, "score", it.Top)
		}
	}
	if anywhere&1 == 0 && bits.OnesCount32(anywhere) > 1 {
		return fault.Invalid("file", "No score is 0, so the cells seem to hold the options chosen, which need a key. If they are scores, count them from 0.")
	}
	return nil
}
