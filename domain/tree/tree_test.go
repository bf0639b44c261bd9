package tree

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func sketch(branches []*Branch) string {
	var parts []string
	for _, b := range branches {
		part := b.Name
		if b.Weight != 0 {
			part += fmt.Sprint("=", b.Weight)
		}
		if b.Children != nil {
			part += "{" + sketch(b.Children) + "}"
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func TestOutlinesAsPeopleTypeThem(t *testing.T) {
	for name, outline := range map[string]string{
		"spaces":      "U\n  A (2.5)\n    x\n    y\n  B",
		"tabs, CRLF":  "\ufeffU\r\n\r\n\tA [2,5]\r\n\t\tx\r\n\t\ty\r\n\tB\r\n",
		"uneven":      "   U\n      A (2.5%)\n         x\n        y\n     B",
		"bullets":     "- U\n  * A (2.5)\n    • x\n    • y\n  * B",
		"numbers":     "1. U\n1.1 A (2.5)\n1.1.1 x\n1.1.2. y\n1.2 B",
		"headings":    "# U\n## A (2.5)\n- x\n- y\n## B",
		"spreadsheet": "U\t\t\t\n\tA\t\t2.5\n\t\tx\t\n\t\ty\t\n\tB\t\t",
		"hard spaces": "U\n\u00a0A (2.5)\n\u00a0\u00a0x\n\u00a0\u00a0y\n\u00a0B",
		"Word":        "•\tU\no\tA (2.5)\n\uf0a7\tx\n\uf0a7\ty\no\tB",
		"lettered":    "1. U\na) A (2.5)\ni. x\nii. y\nb) B",
	} {
		branches, err := ParseOutline(outline, "")
		require.NoError(t, err, name)
		assert.Equal(t, "U{A=2.5{x y} B}", sketch(branches), name)
	}
}

func TestNumbersInNamesStay(t *testing.T) {
	branches, err := ParseOutline("2D shapes\nCounting to 20\nThe war (1914)\n-ed endings", Topic)
	require.NoError(t, err)
	assert.Equal(t, "2D shapes Counting to 20 The war (1914) -ed endings", sketch(branches))
}

func TestABadOutlineNamesItsLine(t *testing.T) {
	for outline, want := range map[string]string{
		"U\n A\n\n  x\n   deep": "Line 5: “deep” is under a concept",
		"U\n A (0)":             "Line 2: A weight must be above 0",
		" \n":                   "at least one line",
	} {
		_, err := ParseOutline(outline, "")
		assert.ErrorContains(t, err, want)
	}
}

func TestSelectAndShares(t *testing.T) {
	whole := Arrange([]Node{
		{4, 2, Concept, "y", 3, ""}, {1, 0, Unit, "U", 1, ""}, {2, 1, Topic, "A", 1, ""}, {3, 2, Concept, "x", 1, ""},
		{5, 1, Topic, "B", 1, ""}, {6, 5, Concept, "z", 1, ""}, {7, 1, Topic, "empty", 2, ""}, {9, 8, Concept, "orphan", 1, ""},
	})
	require.Len(t, whole, 7)
	assert.Equal(t, map[int64]float64{1: 1, 2: 0.5, 4: 0.375, 3: 0.125, 5: 0.5, 6: 0.5}, whole.Select([]int64{1}).OverallShares())
	assert.Equal(t, map[int64]float64{1: 1, 5: 1, 6: 1}, whole.Select([]int64{6, 0, 99}).Shares())
}
