package answersheet

import (
	"slices"
	"strings"
)

// IsSummary reports whether a row's label is one that teachers keep beside their students', such as Total.
func IsSummary(label string) bool {
	return len(label) <= longestLabel && slices.Contains(otherRows, strings.TrimSuffix(strings.ToLower(label), ":"))
}
