// Package prose finds the words and sentences of a text, in any script that
// puts spaces between words. Places are byte offsets.
package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/ogive/ogive/domain/text"
)

// Span is a part of a text.
type Span struct{ Start, End int }

// In returns that part.
func (s Span) In(whole string) string { return whole[s.Start:s.End] }

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// Words finds the words. An apostrophe or a hyphen inside one is part of it,
// and so is a point or a comma between digits.
func Words(s string) (words []Span) {
	start, previous := -1, ' '
	for i, r := range s {
		inside := inWord(r)
		if !inside && start >= 0 {
			_, size := utf8.DecodeRuneInString(s[i:])
			next, _ := utf8.DecodeRuneInString(s[i+size:])
			inside = strings.ContainsRune("'’-", r) && inWord(next) || (r == '.' || r == ',') && unicode.IsDigit(previous) && unicode.IsDigit(next)
		}
		if inside && start < 0 {
			start = i
		} else if !inside && start >= 0 {
			words, start = append(words, Span{start, i}), -1
		}
		previous = r
	}
	if start >= 0 {
		words = append(words, Span{start, len(s)})
	}
	return words
}

// Fold is the form in which words are compared. Unlike text.Key, it keeps accents.
func Fold(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf || r == '`' }) {
		s = norm.NFC.String(text.StraightenQuotes(s))
	}
	return strings.ToLower(s)
}

// Folded returns the words of s, folded.
func Folded(s string) []string {
	spans := Words(s)
	words := make([]string, len(spans))
	for i, span := range spans {
		words[i] = Fold(span.In(s))
	}
	return words
}

// Capitalised reports whether s starts with a capital.
func Capitalised(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return unicode.IsUpper(first)
}

// CaseLike gives a folded word the capitals of a model.
func CaseLike(word, model string) string {
	first, size := utf8.DecodeRuneInString(word)
	switch {
	case word == "" || !Capitalised(model):
		return word
	case utf8.RuneCountInString(model) > 1 && strings.ToUpper(model) == model:
		return strings.ToUpper(word)
	}
	return string(unicode.ToTitle(first)) + word[size:]
}

// Opens reports whether the word after a text starts a sentence or a quotation.
func Opens(before string) bool {
	trimmed := strings.TrimRightFunc(before, func(r rune) bool { return !inWord(r) })
	between := before[len(trimmed):]
	last, _ := utf8.DecodeLastRuneInString(between)
	if strings.Contains(between, ".") && abbreviated(trimmed) {
		return false
	}
	return trimmed == "" || strings.ContainsAny(between, enders+":\n") || strings.ContainsRune(`"“‘«`, last)
}

const (
	enders  = ".!?…؟。！？।"
	closers = `"'”’»)]`
)

var abbreviations = strings.Fields("mr mrs ms dr prof st sr sra jr vs e.g i.e cf fig approx mt u.s u.k a.m p.m z.b")

// abbreviated reports whether a point after s belongs to its last word.
func abbreviated(s string) bool {
	last := s[len(strings.TrimRightFunc(s, func(r rune) bool { return inWord(r) || r == '.' })):]
	for _, known := range abbreviations {
		if strings.EqualFold(known, last) {
			return true
		}
	}
	return utf8.RuneCountInString(last) == 1 && Capitalised(last) && last != "I"
}

// Sentences finds the sentences, without the space around them. A line break
// ends one, unless the line seems wrapped.
func Sentences(s string) (sentences []Span) {
	start, line := 0, 0
	cut := func(end int) {
		if trimmed := strings.TrimSpace(s[start:end]); trimmed != "" {
			from := start + strings.Index(s[start:end], trimmed)
			sentences = append(sentences, Span{from, from + len(trimmed)})
		}
		start = end
	}
	const wrappedLine = 60
	for i, r := range s {
		switch {
		case i < start:
		case r == '\n':
			next, _ := utf8.DecodeRuneInString(strings.TrimLeft(s[i+1:], " \t"))
			if !unicode.IsLower(next) && (i-line < wrappedLine || !inWord(next)) {
				cut(i)
			}
		case strings.ContainsRune(enders, r):
			rest := strings.TrimLeft(s[i:], enders+closers)
			after, _ := utf8.DecodeRuneInString(rest)
			next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " \t"))
			if (unicode.IsSpace(after) || r > '…') && !unicode.IsLower(next) && (r != '.' || !abbreviated(s[start:i])) {
				cut(len(s) - len(rest))
			}
		}
		if r == '\n' {
			line = i
		}
	}
	cut(len(s))
	return sentences
}
