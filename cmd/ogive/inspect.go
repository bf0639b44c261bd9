package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/ogive/ogive/authoring/corpus/corpusfile"
	"github.com/ogive/ogive/authoring/interchange"
	"github.com/ogive/ogive/classroom/gradebook/importer"
	"github.com/ogive/ogive/platform/sheet"
)

type inspectCommand struct {
	File string `arg:"" help:"Any file that Ogive imports. Its content decides the format."`
	Output
}

// fileKind is one kind of file that Ogive imports.
type fileKind struct {
	claims  func(data []byte) bool
	inspect func(name string, data []byte) (result any, table func(io.Writer), err error)
}

// fileKinds are asked in order. Sheets come last, since any text can be read as one.
var fileKinds = []fileKind{
	{corpusfile.Annotated, inspectCorpus},
	{interchange.Claims, inspectQuestions},
	{corpusfile.Prose, inspectCorpus},
	{func([]byte) bool { return true }, inspectSheets},
}

// readFile reads one byte past the limit, which lets a reader refuse the file.
func readFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, sheet.MaxBytes+1))
}

func (cmd inspectCommand) Run(c console) error {
	data, err := readFile(cmd.File)
	if err != nil {
		return err
	}
	kind := fileKinds[slices.IndexFunc(fileKinds, func(k fileKind) bool { return k.claims(data) })]
	result, table, err := kind.inspect(cmd.File, data)
	if err != nil {
		return inFile(cmd.File, err)
	}
	return cmd.print(c, result, table)
}

func inspectSheets(_ string, data []byte) (any, func(io.Writer), error) {
	result, err := importer.Inspect(data)
	return result, func(w io.Writer) {
		problems := func(findings []importer.Finding) {
			for _, finding := range findings {
				fmt.Fprintf(w, "  %s\t%s\n", finding.Where, finding.Reason)
			}
		}
		fmt.Fprintf(w, "Kind\t%s (%s)\n", result.Kind, result.Format)
		if r := result.Roster; r != nil {
			people := 0
			for _, count := range r.Roles {
				people += count
			}
			fmt.Fprintf(w, "People\t%d\nClasses\t%d\nEnrolments\t%d\n", people, r.Classes, r.Enrolments)
			problems(r.Problems)
		}
		for _, s := range result.Sheets {
			if s.Name != "" {
				fmt.Fprintf(w, "\nSheet\t%s\n", s.Name)
			}
			fmt.Fprintf(w, "Students\t%d\nColumns\t%s\nMarks\t%d, adding up to %s\n", s.Students, strings.Join(s.Columns, ", "), s.Marks, sheet.FormatNumber(s.MarkSum))
			problems(s.Problems)
		}
	}, err
}
