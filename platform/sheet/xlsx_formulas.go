package sheet

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// Formulas without a stored value are worked out within these bounds, past which
// they stay Failed: the calculator loads whole sheets, and every cell of a range.
const (
	maxCalculatedBytes = 8 << 20
	maxCalculatedRange = 200_000
	calculationTime    = 5 * time.Second
)

type uncalculated struct {
	sheet              *Sheet
	row, column, style int
}

var cellRange = regexp.MustCompile(`\$?([A-Za-z]{0,3})\$?(\d*):\$?([A-Za-z]{0,3})\$?(\d*)`)

// hasVastRange is also true of whole rows and columns, and of ranges that are only known once calculated.
func hasVastRange(formula []byte) bool {
	upper := strings.ToUpper(string(formula))
	if strings.Contains(upper, "INDIRECT(") || strings.Contains(upper, "OFFSET(") {
		return true
	}
	for _, found := range cellRange.FindAllStringSubmatch(upper, -1) {
		left, top, err1 := excelize.CellNameToCoordinates(found[1] + found[2])
		right, bottom, err2 := excelize.CellNameToCoordinates(found[3] + found[4])
		if found[0] != ":" && (err1 != nil || err2 != nil || (max(right-left, left-right)+1)*(max(bottom-top, top-bottom)+1) > maxCalculatedRange) {
			return true
		}
	}
	return false
}

func (w *workbook) calculate() {
	deadline := time.Now().Add(calculationTime)
	for _, at := range w.pending {
		if time.Now().After(deadline) {
			return
		}
		value, err := w.file.CalcCellValue(at.sheet.Name, CellName(at.row, at.column), excelize.Options{RawCellValue: true})
		if err != nil {
			continue
		}
		cell := Cell{Text: strings.TrimSpace(value)}
		if number, err := strconv.ParseFloat(value, 64); err == nil && (len(value) < 2 || value[0] != '0' || value[1] == '.') {
			cell = w.format(at.style).cell(number, w.date1904)
		}
		was := at.sheet.At(at.row, at.column)
		cell.Derived, cell.Linked = was.Derived, was.Linked
		at.sheet.Rows[at.row][at.column] = cell
	}
}
