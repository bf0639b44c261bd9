package item

import (
	"fmt"
	"slices"

	"github.com/ogive/ogive/domain/fault"
)

// What several item types share.

func errCredit() error {
	return fault.Invalid("content.body", "Credit is a share of the item’s score: at most 100%.")
}

// line describes one answer for Body.Lines.
func line(worth float64, html, feedback string) string {
	switch {
	case worth == 1:
		html = "✓ " + html
	case worth != 0:
		html = fmt.Sprintf("%.4g%% %s", 100*worth, html)
	default:
		html = "✗ " + html
	}
	if feedback != "" {
		html += " — " + feedback
	}
	return html
}

func tidyHTML(texts []string, clean func(string) string) []string {
	for i, text := range texts {
		texts[i] = clean(text)
	}
	return slices.DeleteFunc(texts, func(s string) bool { return s == "" })
}

// distinct keeps the first of each text.
func distinct(texts []string) []string {
	var kept []string
	for _, text := range texts {
		if !slices.Contains(kept, text) {
			kept = append(kept, text)
		}
	}
	return kept
}

// byParts scores a list of choices against the key, place by place.
func byParts(choices, key []int, allOrNothing bool) float64 {
	right := 0
	for i, choice := range choices {
		if choice == key[i] {
			right++
		}
	}
	if allOrNothing {
		return credit(right == len(key))
	}
	return share(float64(right) / float64(len(key)))
}
