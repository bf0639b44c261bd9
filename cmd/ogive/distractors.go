package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/ogive/ogive/authoring/distractor"
	"github.com/ogive/ogive/domain/text"
)

type distractorsCommand struct {
	Gaps    string   `arg:"" help:"JSON Lines. Each has text, with the gap as ___, and answer."`
	Learn   []string `sep:"none" placeholder:"FILE" help:"Learn from gaps with distractors or error, a corpus or a file of questions."`
	Model   string   `enum:"best,recurrent" default:"best" help:"best, or the recurrent model alone."`
	Top     int      `default:"10" help:"How many to suggest for each gap."`
	Explain bool     `help:"Add each suggestion's reason, and any doubt that it is wrong."`
	Seed    uint64   `default:"1"`
	JSON    bool     `hidden:"" help:"The output is always JSON."`
}

type suggestedLine struct {
	Distractors []string `json:"distractors"`
	Reasons     []string `json:"reasons,omitempty"`
	Doubts      []string `json:"doubts,omitempty"`
}

func (cmd distractorsCommand) Run(ctx context.Context, c console) error {
	if cmd.Top < 1 {
		return errors.New("--top must be at least 1")
	}
	data, err := readFile(cmd.Gaps)
	if err != nil {
		return err
	}
	lines, err := readGapLines(data)
	if err != nil {
		return inFile(cmd.Gaps, err)
	}
	model, err := cmd.learn(ctx, c)
	if err != nil {
		return err
	}
	// Outside English, the file's own sentences lend their words.
	var foreign strings.Builder
	isForeign := make([]bool, len(lines))
	for i, line := range lines {
		if isForeign[i] = !distractor.IsEnglish(line.gap.Sentence()); isForeign[i] {
			foreign.WriteString(line.gap.Sentence() + "\n\n")
		}
	}
	around, results := distractor.NewUsage(foreign.String()), make([]suggestedLine, len(lines))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, line := range lines {
		request := distractor.Request{Gap: line.gap, Only: line.Candidates, Recurrent: cmd.Model == "recurrent"}
		if isForeign[i] {
			request.Around = around
		}
		group.Go(func() error {
			if ctx.Err() == nil {
				results[i] = cmd.describe(model.Suggest(request, cmd.Top))
			}
			return ctx.Err()
		})
	}
	err = group.Wait()
	out := bufio.NewWriter(c.out)
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for i := 0; i < len(results) && err == nil; i++ {
		err = encoder.Encode(results[i])
	}
	return cmp.Or(err, out.Flush())
}

func (cmd distractorsCommand) describe(suggestions []distractor.Suggestion) suggestedLine {
	line := suggestedLine{Distractors: []string{}}
	for _, s := range suggestions {
		if line.Distractors = append(line.Distractors, s.Text); cmd.Explain {
			line.Reasons, line.Doubts = append(line.Reasons, s.Why.String()), append(line.Doubts, s.Doubt.String())
		}
	}
	return line
}

func (cmd distractorsCommand) learn(ctx context.Context, c console) (*distractor.Model, error) {
	var material distractor.Material
	for _, name := range cmd.Learn {
		data, err := readFile(name)
		if err != nil {
			return nil, err
		}
		if err := addMaterial(&material, name, data, c); err != nil {
			return nil, inFile(name, err)
		}
	}
	var shown text.Template
	model, report, err := distractor.Learn(ctx, material, distractor.Settings{Seed: cmd.Seed, Recurrent: cmd.Model == "recurrent", Progress: func(_ float64, stage text.Message) {
		if stage.Template != shown && len(cmd.Learn) > 0 {
			shown = stage.Template
			fmt.Fprintln(c.log, stage)
		}
	}})
	if err == nil && cmd.Model == "recurrent" && model.Recurrent == nil {
		return nil, errors.New("the recurrent model needs learners' errors: give them with --learn")
	}
	if report.HeldOut > 0 {
		fmt.Fprintf(c.log, "Of %d held-out gaps, the top three held a known distractor in %.1f%% before learning and %.1f%% after\n", report.HeldOut, 100*report.Fresh, 100*report.Learnt)
	}
	if report.WithRecurrent != nil {
		fmt.Fprintf(c.log, "With the recurrent model: %.1f%%\n", 100**report.WithRecurrent)
	}
	return model, err
}
