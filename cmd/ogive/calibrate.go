package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/ogive/ogive/classroom/answersheet"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/platform/sheet"
)

type calibrateCommand struct {
	Responses   string            `arg:"" help:"A sheet of answers: a row for each student, or the columns student, item and correct."`
	Model       irt.Model         `default:"auto" enum:"auto,rasch,2pl,3pl,4pl,pcm,gpcm" help:"The model: ${enum}."`
	NoPriors    bool              `help:"Use plain maximum likelihood, which needs hundreds of students."`
	FixedPriors bool              `help:"Keep the usual priors of 3pl and 4pl even on answers from an adaptive test."`
	Key         string            `placeholder:"FILE" help:"A sheet with the columns item and key. The answers are then the options chosen."`
	Blank       answersheet.Blank `default:"auto" enum:"auto,wrong,missing" help:"With --key, what an empty cell is: ${enum}. Auto is wrong if few are empty."`
	Anchors     string            `placeholder:"FILE" help:"Keep the scale of these item parameters, as --items writes them."`
	Items       string            `placeholder:"FILE" help:"Also write the item parameters to this CSV file."`
	Abilities   string            `placeholder:"FILE" help:"Also write each student's ability (EAP) to this CSV file."`
	Output
}

func (cmd calibrateCommand) Run(ctx context.Context, c console) error {
	answers, err := cmd.read()
	if err != nil {
		return err
	}
	for _, note := range answers.Notes {
		fmt.Fprintln(c.log, note)
	}
	data := answers.Data()
	if err := cmd.anchor(answers, data); err != nil {
		return inFile(cmd.Anchors, err)
	}
	result, err := irt.Calibrate(ctx, data, irt.Options{Model: cmd.Model, NoPriors: cmd.NoPriors, FixedPriors: cmd.FixedPriors})
	if err != nil {
		return inFile(cmd.Responses, err)
	}
	report := newCalibrationReport(answers, result)
	if err := writeCSV(cmd.Items, report.itemRows); err != nil {
		return err
	}
	err = writeCSV(cmd.Abilities, func() [][]any {
		rows := [][]any{{"student", "eap", "posterior_sd"}}
		for i, ability := range result.Abilities {
			rows = append(rows, []any{answers.Student(i), ability.Mean, ability.SD})
		}
		return rows
	})
	if err != nil {
		return err
	}
	return cmd.print(c, report, report.table)
}

func (cmd calibrateCommand) read() (*answersheet.Sheet, error) {
	file, err := os.ReadFile(cmd.Responses)
	if err != nil {
		return nil, err
	}
	if cmd.Key == "" {
		answers, err := answersheet.Read(file, answersheet.Scores)
		if err == nil && !slices.Contains([]irt.Model{irt.Auto, irt.PCM, irt.GPCM}, cmd.Model) {
			if j := slices.IndexFunc(answers.Items, func(it answersheet.Item) bool { return it.Top > 1 }); j >= 0 {
				err = fmt.Errorf("cell %s holds %d, but the model %s takes only 0 and 1; for partial credit use --model gpcm or pcm", answers.Items[j].TopPlace, answers.Items[j].Top, cmd.Model)
			}
		}
		return answers, inFile(cmd.Responses, err)
	}
	answers, err := answersheet.Read(file, answersheet.Choices)
	if err != nil {
		return nil, inFile(cmd.Responses, err)
	}
	if file, err = os.ReadFile(cmd.Key); err != nil {
		return nil, err
	}
	key, err := answersheet.ReadKey(file)
	if err == nil {
		err = answers.Mark(key, cmd.Blank)
	}
	return answers, inFile(cmd.Key, err)
}

func (cmd calibrateCommand) anchor(answers *answersheet.Sheet, data irt.Data) error {
	if cmd.Anchors == "" {
		return nil
	}
	file, err := os.ReadFile(cmd.Anchors)
	if err != nil {
		return err
	}
	rows, err := answersheet.ReadParameters(file)
	if err != nil {
		return err
	}
	anchors, found := map[string]answersheet.Parameters{}, false
	for _, row := range rows {
		anchors[text.Key(row.Name)] = row
	}
	for j, it := range answers.Items {
		anchor, ok := anchors[text.Key(it.Name)]
		if !ok {
			continue
		}
		if it.Top > len(anchor.Steps) {
			return fmt.Errorf("the item %q has scores up to %d here, but cell %s of the answers holds %d", it.Name, len(anchor.Steps), it.TopPlace, it.Top)
		}
		spec := &data.Items[j]
		spec.Anchor, spec.AnchorSE, spec.Authored.Steps, found = &anchor.Item, anchor.SE, make([]float64, len(anchor.Steps)), true
		spec.Authored.C, spec.Authored.S, spec.GuessUnknown = anchor.C, anchor.S, false
	}
	if !found {
		return fmt.Errorf("none of its items is in %s", cmd.Responses)
	}
	return nil
}

// writeCSV writes nothing if no file is named.
func writeCSV(name string, rows func() [][]any) error {
	if name == "" {
		return nil
	}
	var content bytes.Buffer
	if err := sheet.WriteCSV(&content, rows()); err != nil {
		return err
	}
	return os.WriteFile(name, content.Bytes(), 0o600)
}
