package sheet_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/sheet"
)

// old.xls was written with xlwt. Its long strings run over the end of a record.
func oldWorkbook(t *testing.T) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/old.xls")
	require.NoError(t, err)
	return data
}

func TestOldWorkbook(t *testing.T) {
	book, err := sheet.Read(oldWorkbook(t))
	require.NoError(t, err)
	s := book.Sheets[0]
	number := func(text string) sheet.Cell { return sheet.Cell{Text: text, Kind: sheet.Numeric} }
	assert.Equal(t, []sheet.Cell{
		number("000417"), number("85%"), {Text: "2026-05-07", Kind: sheet.Date}, number("7.5"), number("-3"), number("0.333333333333333"), {Text: "TRUE"},
	}, s.Rows[1])
	for i := range 12 {
		assert.Equal(t, fmt.Sprint(strings.Repeat([]string{"王芳 ", "Zoë "}[i%2], 150), i), s.At(2+i, 0).Text)
	}
	assert.Equal(t, []sheet.Area{{Right: 3}}, s.Merged)
	assert.True(t, book.Sheets[1].Hidden)
}

func TestDamageToAnOldWorkbookIsAFault(t *testing.T) {
	whole, rng := oldWorkbook(t), rand.New(rand.NewPCG(9, 7))
	for range 300 {
		data := slices.Clone(whole[:len(whole)-rng.IntN(2)*rng.IntN(len(whole)-8)])
		for range 8 {
			data[rng.IntN(len(data))] = byte(rng.IntN(256))
		}
		if _, err := sheet.Read(data); err != nil {
			assert.True(t, fault.Is(err, fault.CodeInvalid) || fault.Is(err, fault.CodeTooLarge), err)
		}
	}
}
