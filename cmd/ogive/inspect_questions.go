package main

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/ogive/ogive/authoring/interchange"
)

func inspectQuestions(_ string, data []byte) (any, func(io.Writer), error) {
	result, err := interchange.Inspect(data)
	return result, func(w io.Writer) {
		fmt.Fprintf(w, "Kind\t%s (%s)\nImported\t%d\n", result.Kind, result.Format, result.Imported)
		for _, kind := range slices.Sorted(maps.Keys(result.ByType)) {
			fmt.Fprintf(w, "  %s\t%d\n", kind, result.ByType[kind])
		}
		list := func(heading string, lines []interchange.Line) {
			fmt.Fprintf(w, "%s\t%d\n", heading, len(lines))
			for _, line := range lines {
				fmt.Fprintf(w, "  %s\t%s\n", line.Where, line.Reason)
			}
		}
		list("Left out", result.Skipped)
		list("Simplified", result.Simplified)
	}, err
}
