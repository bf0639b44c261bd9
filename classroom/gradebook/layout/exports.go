package layout

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/platform/sheet"
)

var (
	// Blackboard writes "Essay [Total Pts: 20 Score] |700102", with "up to" for a calculated column.
	blackboardHeading = regexp.MustCompile(`^(.*?)\s*\[[^\]:]*:\s*([^\d\]]*?)\s*([\d.,]+)[^\]]*\](?:\s*\|\d+)?$`)
	canvasHeading     = regexp.MustCompile(`^(.*?) ?\(\d+\)$`)
	canvasTestStudent = wordsOf(`test_student student_test`)
	moodleHeading     = regexp.MustCompile(`^(.*?) ?\(([^()]+)\)$`)
	moodleReal        = wordsOf(`real brut punkte reale cijfer valore`)
	moodleOther       = wordsOf(`percentage letter feedback pourcentage lettre prozent note porcentaje letra retroalimentación percentuale lettera porcentagem`)
)

// readExports applies the conventions of Canvas and Moodle.
func (t *Table) readExports(open []*Column) {
	canvas := t.maxima >= 0 && slices.ContainsFunc(t.Columns, func(c Column) bool { return strings.HasPrefix(c.Heading, "SIS ") || c.Heading == "Section" }) &&
		slices.ContainsFunc(open, func(c *Column) bool { return canvasHeading.MatchString(c.Name) })
	points := map[string]*Column{}
	for _, c := range open {
		if found := canvasHeading.FindStringSubmatch(c.Name); canvas && found != nil {
			c.Name, c.certain = found[1], true
		} else if canvas && strings.HasPrefix(t.Sheet.At(t.maxima, c.Index).Text, "(") {
			c.Role = Total // "(read only)", in any language.
		}
	}
	// An item's points go before its other displays, wherever they stand.
	for _, inPoints := range []bool{true, false} {
		for _, c := range open {
			if found := moodleHeading.FindStringSubmatch(c.Name); found != nil && !c.certain && moodleReal[keyOf(found[2])] == inPoints {
				t.readMoodle(c, found[1], keyOf(found[2]), points)
			}
		}
	}
}

// readMoodle keeps an item's points, and learns its maximum from its percentages.
func (t *Table) readMoodle(c *Column, item, display string, points map[string]*Column) {
	first := points[item]
	switch {
	case first == nil && (moodleReal[display] || moodleOther[display] && c.content.looksLikeMarks()):
		points[item], c.Name, c.key = c, item, keyOf(item)
		activity := strings.Contains(item, ": ") && !totalWords.has(keyOf(item[strings.LastIndex(item, " ")+1:]))
		if c.certain = activity || !namesTotal(c.key) && !strings.HasSuffix(c.key, "gesamt"); !c.certain {
			c.Role = Total
		}
	case first != nil && moodleOther[display]:
		c.Role = Ignored
		for _, p := range t.People {
			share, err1 := t.Sheet.Number(t.Sheet.At(p.Row, c.Index))
			earned, err2 := t.Sheet.Number(t.Sheet.At(p.Row, first.Index))
			if err1 == nil && err2 == nil && share.Percent && share.Value > 0 && earned.Value == first.content.high {
				first.MaxPoints = mark.Round(earned.Value/share.Float(), 1)
			}
		}
	}
}

// readHeading takes what Blackboard adds off a heading.
func (c *Column) readHeading() {
	if found := blackboardHeading.FindStringSubmatch(c.Name); found != nil {
		n, _ := sheet.ParseNumber(found[3], sheet.Point) // Without a number, the maximum is assumed.
		if c.Name, c.MaxPoints, c.certain = found[1], n.Value, true; found[2] != "" || totalWords.covers(keyOf(c.Name), wordsOf("weighted running")) {
			c.Role, c.certain = Total, false
		}
	}
}
