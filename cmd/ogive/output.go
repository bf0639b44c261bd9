package main

import (
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"
)

// Output is the flag of every command that prints a result.
type Output struct {
	JSON bool `help:"Print JSON instead of a table."`
}

// print writes result as JSON, or else the tab-separated cells that table writes, aligned.
func (o Output) print(c console, result any, table func(w io.Writer)) error {
	if o.JSON {
		return json.NewEncoder(c.out).Encode(result)
	}
	aligned := tabwriter.NewWriter(c.out, 0, 0, 2, ' ', 0)
	table(aligned)
	return aligned.Flush()
}

// inFile names the file in which bad input was found.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", name, err)
}
