package layout

import (
	"errors"
	"math"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/platform/sheet"
)

// kind is what a cell looks like.
type kind uint8

const (
	blank kind = iota
	number
	// status is a word such as "Excused", dash a sign for no mark, and grade one such as B+ or "Good".
	status
	dash
	grade
	// code is any other very short text.
	code
	date
	address
	prose
	failed
	kindCount
)

var (
	letterGrade = regexp.MustCompile(`^(?:[A-Fa-f][+*−–-]?|(?:10|[1-9])[+−–-])$`)
	writtenDate = regexp.MustCompile(`(?i)^(?:\d{1,4}[./-]\d{1,2}[./-]\d{1,4}(?:[ T].*)?|\d{1,2}\.\d{1,2}\.|\d{1,2}月\d{1,2}日|\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?|` +
		`\d{1,2}[./ -]+` + month + `(?:[ ,/-]+\d{2,4})?|` + month + `[ /-]+\d{1,2}(?:[ ,/-]+\d{2,4})?)$`)
)

const month = `(?:jan|ene|gen|f[eé][bv]|m[aä]r|mrz|a[pbv]r|ma[yig]|mei|ju[nli]|giu|lug|aug|ago|ao[uû]|se[pt]|o[ckut]t|nov|d[eéi][cz])(?:uary|ruary|ch|il|e|y|ust|tember|ober|ember|[a-z])?\.?`

func (t *Table) kindOf(cell sheet.Cell) kind {
	switch {
	case cell.Text == "":
		return blank
	case cell.Kind == sheet.Numeric:
		return number
	case cell.Kind == sheet.Date:
		return date
	case cell.Kind == sheet.Failed:
		return failed
	}
	k, known := t.kinds[cell.Text]
	if !known {
		k = kindOfText(cell.Text)
		t.kinds[cell.Text] = k
	}
	return k
}

func kindOfText(s string) kind {
	if _, err := sheet.ParseNumber(s, sheet.Unknown); !errors.Is(err, sheet.ErrNotNumber) {
		return number
	}
	length := utf8.RuneCountInString(s)
	if length > 100 {
		return prose
	}
	switch state, isWord := mark.StateOf(s); {
	case isWord && state == mark.Blank:
		return dash
	case isWord:
		return status
	case letterGrade.MatchString(s), gradeWords[keyOf(s)]:
		return grade
	case writtenDate.MatchString(s):
		return date
	case strings.Contains(s, "@") && !strings.Contains(s, " "):
		return address
	case s[0] == '#' && strings.ContainsAny(s, "!?/"):
		return failed
	case length <= 2 && !strings.ContainsFunc(s, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hangul) }):
		return code
	}
	return prose
}

// A date that lost its format is a number of days since 1900, between these.
const firstDate, lastDate = 30_000, 60_000

// content sums up a column's cells.
type content struct {
	count                   [kindCount]int
	filled, derived, linked int
	low, high               float64
	// shares counts cells such as 17/20 and 85%, and outOf is their maximum, or 100 if they differ.
	shares int
	// highPoints is the highest of the other numbers that could be a mark.
	outOf, highPoints float64
	// padded counts leading zeros, fractional the numbers that are not whole, and withDigits any cell that has one.
	padded, fractional, withDigits int
	// rising counts numbers that are one more than the number before.
	rising int
}

func (t *Table) contentOf(column int, rows []int) content {
	c := content{low: math.Inf(1), high: math.Inf(-1)}
	previous := 0.0
	for _, row := range rows {
		cell := t.Sheet.At(row, column)
		k := t.kindOf(cell)
		if c.count[k]++; k == blank {
			continue
		}
		c.filled++
		c.derived, c.linked = c.derived+one(cell.Derived), c.linked+one(cell.Linked)
		c.withDigits += one(k == number || strings.ContainsFunc(cell.Text, unicode.IsDigit))
		if k != number {
			continue
		}
		n, err := t.Sheet.Number(cell)
		if err != nil {
			continue
		}
		c.low, c.high, c.rising, previous = min(c.low, n.Value), max(c.high, n.Value), c.rising+one(n.Value == previous+1), n.Value
		c.fractional += one(n.Value != math.Trunc(n.Value))
		c.padded += one(len(cell.Text) > 2 && cell.Text[0] == '0' && !strings.ContainsAny(cell.Text, ".,/%"))
		switch c.shares += one(n.OutOf != 0); {
		case n.OutOf == 0 && n.Value < firstDate:
			c.highPoints = max(c.highPoints, n.Value)
		case n.OutOf != 0 && c.outOf == 0:
			c.outOf = n.OutOf
		case n.OutOf != 0 && n.OutOf != c.outOf:
			c.outOf = 100
		}
	}
	return c
}

func one(counted bool) int {
	if counted {
		return 1
	}
	return 0
}

func (c content) mostly(k kind) bool { return 2*c.count[k] > c.filled }

// isSerial is true of 1, 2, 3 and so on.
func (c content) isSerial() bool {
	return c.low == 1 && c.padded == 0 && c.fractional == 0 && 5*c.rising >= 4*c.count[number]
}

// isLongNumber is true of identifiers, telephone numbers, years and timestamps.
func (c content) isLongNumber() bool {
	return c.mostly(number) && (2*c.padded > c.filled || c.low >= 1900 && c.fractional == 0 || c.low >= firstDate)
}

func (c content) looksLikeMarks() bool {
	marks := c.count[number] + c.count[grade] + c.count[status]
	switch {
	case marks == 0, c.isLongNumber():
		return false
	case c.count[number] > 0:
		return 2*(marks+c.count[dash]+c.count[code]+c.count[failed]) >= c.filled
	}
	return 10*(marks+c.count[dash]) >= 8*c.filled
}

// distinctShare is how much of a column's text is different from row to row.
func (t *Table) distinctShare(column int, rows []int) float64 {
	seen := map[string]bool{}
	for _, row := range rows {
		seen[t.Sheet.At(row, column).Text] = true
	}
	delete(seen, "")
	return float64(len(seen)) / float64(max(len(rows), 1))
}
