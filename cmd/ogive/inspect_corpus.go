package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/ogive/ogive/authoring/corpus/corpusfile"
)

// readCorpus reads a file, with the other half of a brat pair if that lies beside it.
func readCorpus(name string, data []byte) (*corpusfile.Contents, error) {
	files := []corpusfile.File{{Name: filepath.Base(name), Data: data}}
	if other, ok := map[string]string{".ann": ".txt", ".txt": ".ann"}[filepath.Ext(name)]; ok {
		other = strings.TrimSuffix(name, filepath.Ext(name)) + other
		if _, err := os.Stat(other); err == nil {
			data, err := readFile(other)
			if err != nil {
				return nil, err
			}
			files = append(files, corpusfile.File{Name: filepath.Base(other), Data: data})
		}
	}
	return corpusfile.Read(files...)
}

func inspectCorpus(name string, data []byte) (any, func(io.Writer), error) {
	contents, err := readCorpus(name, data)
	if err != nil {
		return nil, nil, err
	}
	type line struct {
		Where  string `json:"where"`
		Reason string `json:"reason"`
	}
	result := struct {
		Kind      string `json:"kind"`
		Format    string `json:"format"`
		Documents int    `json:"documents"`
		Sentences int    `json:"sentences"`
		Errors    int    `json:"errors"`
		Skipped   []line `json:"skipped"`
	}{"corpus", contents.Format, contents.Documents, len(contents.Sentences), contents.Errors, []line{}}
	for _, skip := range contents.Skipped {
		result.Skipped = append(result.Skipped, line{skip.Where.String(), skip.Reason.String()})
	}
	return result, func(w io.Writer) {
		fmt.Fprintf(w, "Kind\tcorpus (%s)\nDocuments\t%d\nSentences\t%d\nErrors\t%d\nLeft out\t%d\n", result.Format, result.Documents, result.Sentences, result.Errors, len(result.Skipped))
		for _, skip := range result.Skipped {
			fmt.Fprintf(w, "  %s\t%s\n", skip.Where, skip.Reason)
		}
	}, nil
}
