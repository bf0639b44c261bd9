package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/ogive/ogive/authoring/corpus/corpusfile"
	"github.com/ogive/ogive/authoring/distractor"
	"github.com/ogive/ogive/authoring/interchange"
	"github.com/ogive/ogive/platform/sheet"
)

// gapLine is a line of JSON Lines. Other fields are ignored.
type gapLine struct {
	Text, Answer, Error     string
	Distractors, Candidates []string
	// Gaps from one passage or essay are held out together.
	Passage, Doc any

	gap distractor.Gap
}

func readGapLines(data []byte) (lines []gapLine, err error) {
	source, err := sheet.Text(data)
	if err != nil {
		return nil, err
	}
	for i, written := range strings.Split(source, "\n") {
		if strings.TrimSpace(written) == "" {
			continue
		}
		var line gapLine
		err := json.Unmarshal([]byte(written), &line)
		if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mistyped.Field != "" {
			return nil, fmt.Errorf("line %d: %s has a JSON %s where text is needed", i+1, strings.ToLower(mistyped.Field), mistyped.Value)
		}
		var hasGap bool
		line.gap, hasGap = distractor.Cut(line.Text, line.Answer)
		switch {
		case err != nil:
			return nil, fmt.Errorf("line %d: each line must be one JSON object: %w", i+1, err)
		case strings.TrimSpace(line.Answer) == "":
			return nil, fmt.Errorf("line %d: it has no answer", i+1)
		case !hasGap && line.Distractors == nil:
			return nil, fmt.Errorf("line %d: its text has no gap; write it as ___", i+1)
		}
		lines = append(lines, line)
	}
	return lines, nil
}

func addMaterial(m *distractor.Material, name string, data []byte, c console) error {
	source, _ := sheet.Text(data) // What is not text may be an archive.
	switch start := strings.TrimSpace(source); {
	case strings.HasPrefix(start, "{") && strings.HasPrefix(strings.TrimSpace(start[1:]), `"`):
		return addGapLines(m, data)
	case !corpusfile.Annotated(data) && interchange.Claims(data):
		contents, err := interchange.Read(data, name)
		for _, ready := range contents.Ready {
			m.AddPlaces(distractor.Places(ready.Entry.Question))
		}
		return err
	}
	contents, err := readCorpus(name, data)
	if err != nil {
		return err
	}
	if len(contents.Skipped) > 0 {
		fmt.Fprintf(c.log, "%s: %d left out; ogive inspect lists them\n", name, len(contents.Skipped))
	}
	for _, sentence := range contents.Sentences {
		m.AddSentence(sentence)
	}
	return nil
}

func addGapLines(m *distractor.Material, data []byte) error {
	lines, err := readGapLines(data)
	before := len(m.Examples)
	for _, line := range lines {
		example := distractor.Example{Gap: line.gap}
		if line.Passage != nil || line.Doc != nil {
			example.Group = fmt.Sprint(line.Passage, line.Doc)
		}
		if example.Source, example.Words = distractor.Option, line.Distractors; len(line.Distractors) > 0 {
			m.Examples = append(m.Examples, example)
		}
		if example.Source, example.Words = distractor.Error, []string{line.Error}; line.Error != "" {
			m.Examples = append(m.Examples, example)
		}
	}
	if len(m.Examples) == before {
		return cmp.Or(err, errors.New("no line has distractors or error to learn from"))
	}
	return err
}
