package sheet

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/ogive/ogive/domain/fault"
)

// Decimal is a file's decimal mark. It matters only for numbers such as 1,234.
type Decimal byte

// The decimal marks.
const (
	Unknown Decimal = 0
	Point   Decimal = '.'
	Comma   Decimal = ','
)

// Number is a value as it was written.
type Number struct {
	// Value is 85 for "85%", and 17 for "17/20".
	Value float64
	// OutOf is 100 for "85%", 20 for "17/20", and otherwise 0.
	OutOf   float64
	Percent bool
}

// Float returns the plain value: 0.85 for both "85%" and "17/20".
func (n Number) Float() float64 {
	if n.OutOf != 0 {
		return n.Value / n.OutOf
	}
	return n.Value
}

// The reasons why text is not read as a number.
var (
	ErrNotNumber error = fault.Invalid("", "This is not a number.")
	ErrAmbiguous error = fault.Invalid("", "This could be a decimal or a number in the thousands. Write it without a thousands mark, or with another number of decimals.")
)

// ParseNumber reads 7.5, 7,5, 1 234,5, 1,234.5, 1e-3, 7½, 85% and 17/20, in the digits of any common script.
func ParseNumber(s string, decimal Decimal) (Number, error) {
	if len(s) == 1 && s[0] >= '0' && s[0] <= '9' {
		return Number{Value: float64(s[0] - '0')}, nil
	}
	s = strings.TrimSpace(strings.Map(plainRune, s))
	bare, percent := strings.CutSuffix(s, "%")
	if !percent {
		bare, percent = strings.CutPrefix(s, "%") // As Turkish writes it.
	}
	if percent {
		value, err := parseDecimal(bare, decimal)
		return Number{value, 100, true}, err
	}
	above, below, fraction := strings.Cut(s, "/")
	value, err := parseDecimal(above, decimal)
	if !fraction || err != nil {
		return Number{Value: value}, err
	}
	outOf, err := parseDecimal(below, decimal)
	if err == nil && outOf <= 0 {
		err = ErrNotNumber
	}
	return Number{Value: value, OutOf: outOf}, err
}

func plainRune(r rune) rune {
	if r < 0x80 {
		return r
	}
	for _, zero := range [...]rune{'٠', '۰', '०', '০', '๐', '０'} {
		if r >= zero && r <= zero+9 {
			return '0' + r - zero
		}
	}
	switch r {
	case '−', '–', '－':
		return '-'
	case '٫', '．':
		return '.'
	case '٬', '’':
		return '\''
	case '٪', '％':
		return '%'
	case '／', '⁄':
		return '/'
	}
	if unicode.IsSpace(r) {
		return ' '
	}
	if unicode.Is(unicode.Cf, r) {
		return -1
	}
	return r
}

var vulgarFractions = strings.NewReplacer(" ½", ".50", "½", ".50", " ¼", ".25", "¼", ".25", " ¾", ".75", "¾", ".75")

func parseDecimal(s string, decimal Decimal) (float64, error) {
	s = strings.TrimSpace(s)
	if s != "" && s[len(s)-1] >= 0x80 {
		s = vulgarFractions.Replace(s)
	}
	mark, ok := decimalMark(s)
	if !ok {
		return 0, ErrNotNumber
	}
	if mark == Unknown && strings.ContainsAny(s, ".,") {
		if mark = decimal; mark == Unknown {
			return 0, ErrAmbiguous
		}
	}
	whole, decimals, _ := strings.Cut(s, string(rune(mark)))
	if i := strings.IndexAny(whole, "., '"); i >= 0 {
		groups := strings.Split(whole, whole[i:i+1])
		if !areThousands(groups) {
			return 0, ErrNotNumber
		}
		s = strings.Join(groups, "") + "." + decimals
	} else if mark == Comma {
		s = whole + "." + decimals
	}
	value, err := strconv.ParseFloat(s, 64)
	if err != nil || math.IsInf(value, 0) {
		return 0, ErrNotNumber
	}
	return value, nil
}

// areThousands accepts groups of three, and the Indian 12,34,567.
func areThousands(groups []string) bool {
	first, last := strings.TrimLeft(groups[0], "+-"), len(groups)-1
	for _, group := range groups[1:last] {
		if len(group) != 3 && (len(group) != 2 || len(first) > 2) {
			return false
		}
	}
	return len(first) >= 1 && len(first) <= 3 && first[0] != '0' && len(groups[last]) == 3
}

// decimalMark says which mark a number's own spelling shows, if any. It is
// false for text with anything that no number has.
func decimalMark(s string) (Decimal, bool) {
	points, commas, last := 0, 0, -1
	for i := range len(s) {
		switch c := s[i]; {
		case c == '.':
			points, last = points+1, i
		case c == ',':
			commas, last = commas+1, i
		case c >= '0' && c <= '9', c == ' ', c == '\'', c == '-', c == '+', i > 0 && (c == 'e' || c == 'E'):
		default:
			return Unknown, false
		}
	}
	switch {
	case last < 0:
		return Unknown, s != ""
	case points > 0 && commas > 0:
		return Decimal(s[last]), true
	case points > 1:
		return Comma, true
	case commas > 1:
		return Point, true
	case areThousands([]string{s[:last], s[last+1:]}):
		return Unknown, true
	}
	return Decimal(s[last]), true
}

// decimalEvidence counts the numbers that show a file's decimal mark.
type decimalEvidence struct {
	// pointIsDecimal is for comma-separated files, in which 1.234 is no thousand.
	pointIsDecimal            bool
	points, commas, ambiguous int
}

func (e *decimalEvidence) add(cell string) {
	if len(cell) < 3 || !strings.ContainsAny(cell, ".,") {
		return
	}
	cell = strings.TrimRight(cell, "% ")
	mark, _ := decimalMark(cell)
	switch _, err := parseDecimal(cell, Point); {
	case err != nil:
	case mark == Point, mark == Unknown && e.pointIsDecimal && strings.Contains(cell, "."):
		e.points++
	case mark == Comma:
		e.commas++
	default:
		e.ambiguous++
	}
}

func (e *decimalEvidence) undecided() bool { return e.ambiguous > 0 && e.points == e.commas }

func (e *decimalEvidence) decimal() Decimal {
	switch {
	case e.undecided():
		return Unknown
	case e.commas > e.points:
		return Comma
	}
	return Point
}
