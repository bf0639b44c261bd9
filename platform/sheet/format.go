package sheet

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// numberFormat is what a cell's format says about the meaning of its number.
type numberFormat struct {
	date, percent bool
	// digits is the width to which zeros pad an identifier.
	digits int
}

var formatLiterals = regexp.MustCompile(`"[^"]*"|\\.|[_*].|\[[^\]]*\]|(?i:general|standard)`)

// formatOf reads a format's code or, without one, its built-in number (ECMA-376 part 1, 18.8.30).
func formatOf(id int, code string) numberFormat {
	if code == "" {
		return numberFormat{percent: id == 9 || id == 10, date: id >= 14 && id <= 22 || id >= 27 && id <= 36 || id >= 45 && id <= 47 || id >= 50 && id <= 58 || id >= 71 && id <= 81}
	}
	code, _, _ = strings.Cut(formatLiterals.ReplaceAllString(code, ""), ";")
	format := numberFormat{percent: strings.Contains(code, "%"), date: strings.ContainsAny(code, "dmyhsDMYHS")}
	if strings.Trim(code, "0") == "" {
		format.digits = len(code)
	}
	return format
}

func (f numberFormat) cell(value float64, date1904 bool) Cell {
	if f.date {
		if t, err := excelize.ExcelDateToTime(value, date1904); err == nil {
			layout := time.DateTime
			if value == math.Trunc(value) {
				layout = time.DateOnly
			} else if value < 1 {
				layout = time.TimeOnly
			}
			return Cell{Text: t.Format(layout), Kind: Date}
		}
	}
	if f.percent {
		return Cell{Text: FormatNumber(value*100) + "%", Kind: Numeric}
	}
	s := FormatNumber(value)
	if len(s) < f.digits && !strings.ContainsAny(s, ".-") {
		s = strings.Repeat("0", f.digits-len(s)) + s
	}
	return Cell{Text: s, Kind: Numeric}
}

// FormatNumber writes the 15 digits that a spreadsheet keeps, so that 0.1+0.2 is 0.3.
func FormatNumber(value float64) string {
	s := strconv.FormatFloat(value, 'f', -1, 64)
	if len(s) > 15 {
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', 14, 64), 64) // It was just written by strconv.
		s = strconv.FormatFloat(value, 'f', -1, 64)
	}
	return s
}
