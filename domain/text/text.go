// Package text normalises what people type, and holds translatable messages.
package text

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Tidy returns s as one line in composed form, with single spaces and without
// control or invisible characters. Joiners stay, since some scripts need them.
func Tidy(s string) string {
	s = strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), r == '\u200b', r == '\ufeff', r == '\u00ad', r == '\u200e', r == '\u200f':
			return -1
		}
		return r
	}, s)
	return norm.NFC.String(strings.Join(strings.Fields(s), " "))
}

// TidyComment keeps the lines of s, without the space around them or the NUL
// characters that PostgreSQL cannot store.
func TidyComment(s string) string { return strings.TrimSpace(strings.ReplaceAll(s, "\x00", "")) }

var quotes = strings.NewReplacer("‘", "'", "’", "'", "ʼ", "'", "´", "'", "`", "'", "“", `"`, "”", `"`, "„", `"`)

// StraightenQuotes replaces the apostrophes and quotation marks that keyboards
// and word processors substitute.
func StraightenQuotes(s string) string { return quotes.Replace(s) }

// FoldCase removes differences of letter case, in any script.
func FoldCase(s string) string { return cases.Fold().String(s) }

// Key is the form in which names are searched, sorted and matched: case,
// accents, width and spacing do not matter. It is computed here because the
// two databases fold text differently.
func Key(s string) string {
	if !strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(Tidy(StraightenQuotes(s)))
	}
	s = strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f {
			return -1
		}
		return r
	}, norm.NFKD.String(StraightenQuotes(s)))
	return FoldCase(Tidy(s))
}

// Shorten cuts s to at most limit characters, marking the cut.
func Shorten(s string, limit int) string {
	runes := []rune(s)
	if len(runes) <= limit {
		return s
	}
	return string(runes[:limit-1]) + "…"
}
