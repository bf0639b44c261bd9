package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/ogive/ogive/classroom/answersheet"
	"github.com/ogive/ogive/engine/tracing"
)

type traceCommand struct {
	Train       string       `required:"" placeholder:"FILE" help:"Answers to learn from: the columns student, item, concept and correct, in time order."`
	Test        string       `required:"" placeholder:"FILE" help:"Other students' answers, to predict."`
	Model       tracing.Kind `default:"best" enum:"best,bkt,logistic,rnn,dkt,nkt,sgru,sgrur,blend" help:"The model: ${enum}. Best chooses on students held out from training."`
	Epochs      *int         `placeholder:"N" help:"Train a network for exactly this many epochs, instead of stopping early."`
	NoConcepts  bool         `help:"Hide the concept column from the model."`
	Predictions string       `placeholder:"FILE" help:"Write the chance of each test answer to this CSV file."`
	Clusters    string       `placeholder:"FILE" help:"Group the items by the correlation of their training answers, and write the groups to this CSV file."`
	Seed        uint64       `default:"1" help:"The same seed gives the same result."`
	Output
}

type traceReport struct {
	Model tracing.Kind `json:"model"`
	tracing.Score
	Epochs  int             `json:"epochs"`
	HeldOut []tracing.Trial `json:"held_out,omitempty"`
	// Agreement is with the concept column, which clustering does not see.
	Clusters  int      `json:"clusters,omitzero"`
	Agreement *float64 `json:"adjusted_rand_index,omitempty"`
}

func (cmd traceCommand) Run(ctx context.Context, c console) error {
	options := tracing.Options{Kind: cmd.Model, Seed: cmd.Seed, Progress: func(trial tracing.Trial) {
		if trial.Took > 0 {
			fmt.Fprintf(c.log, "%s, epoch %d: %.2f s, held-out AUC %.4f\n", trial.Kind, trial.Epoch, trial.Took.Seconds(), trial.AUC)
		} else {
			fmt.Fprintf(c.log, "%s: held-out AUC %.4f\n", trial.Kind, trial.AUC)
		}
	}}
	if cmd.Epochs != nil {
		if options.Epochs = *cmd.Epochs; options.Epochs < 1 {
			return errors.New("--epochs must be at least 1")
		}
	}
	var catalogue answersheet.Catalogue
	train, err := readLog(c, &catalogue, cmd.Train)
	if err != nil {
		return err
	}
	test, err := readLog(c, &catalogue, cmd.Test)
	if err != nil {
		return err
	}
	var report traceReport
	if err := cmd.cluster(&report, catalogue, train); err != nil {
		return err
	}
	if cmd.NoConcepts {
		hideConcepts(train, test)
	}
	result, err := tracing.Train(ctx, train.Histories, options)
	if err != nil {
		return inFile(cmd.Train, err)
	}
	chances := result.Model.PredictAll(0, test.Histories)
	report.Model, report.Epochs, report.HeldOut, report.Score = result.Model.Kind, result.Chosen.Epoch, result.Trials, tracing.Evaluate(test.Histories, chances)
	if err := writeCSV(cmd.Predictions, func() [][]any { return predictionRows(result.Model, catalogue, test, chances) }); err != nil {
		return err
	}
	return cmd.print(c, report, report.table)
}

func readLog(c console, catalogue *answersheet.Catalogue, name string) (*answersheet.Log, error) {
	file, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	log, err := catalogue.ReadLog(file)
	if err != nil {
		return nil, inFile(name, err)
	}
	for _, note := range log.Notes {
		fmt.Fprintf(c.log, "%s: %s\n", name, note)
	}
	return log, nil
}

func hideConcepts(logs ...*answersheet.Log) {
	for _, log := range logs {
		for _, row := range log.Rows {
			row.Concepts = nil
		}
	}
}

func predictionRows(model *tracing.Model, catalogue answersheet.Catalogue, test *answersheet.Log, chances [][]float64) [][]any {
	rows := [][]any{{"student", "item", "correct", "p"}}
	// Rows without an answer are in no history, so their students are followed once more.
	states := map[int32]*tracing.State{}
	for _, row := range test.Rows {
		var correct any
		var chance float64
		if row.Given {
			correct, chance = map[bool]int{true: 1}[row.Correct], chances[row.Student][row.Earlier]
		} else {
			if states[row.Student] == nil {
				states[row.Student] = model.Start()
			}
			state := states[row.Student]
			model.Observe(state, test.Histories[row.Student][state.Overall.Answers():row.Earlier]...)
			chance = model.Predict(state, row.Item)
		}
		rows = append(rows, []any{test.Students[row.Student], catalogue.Items[row.ID-1], correct, math.Round(chance*1e8) / 1e8})
	}
	return rows
}

func (cmd traceCommand) cluster(report *traceReport, catalogue answersheet.Catalogue, train *answersheet.Log) error {
	const mostItems = 1500
	return writeCSV(cmd.Clusters, func() [][]any {
		clustering := tracing.Cluster(tracing.Clusterable(train.Histories, mostItems), train.Histories, cmd.Seed)
		if report.Clusters = clustering.Count; len(catalogue.Concepts) > 0 && clustering.Count > 0 {
			report.Agreement = new(clustering.Agreement())
		}
		suggested := map[int64]any{}
		for _, retag := range clustering.Retags() {
			suggested[retag.Item] = catalogue.Concepts[retag.Concept-1]
		}
		rows := [][]any{{"item", "cluster", "suggested_concept"}}
		for i, it := range clustering.Items {
			rows = append(rows, []any{catalogue.Items[it.ID-1], clustering.Groups[i] + 1, suggested[it.ID]})
		}
		return rows
	})
}

func (r traceReport) table(w io.Writer) {
	fmt.Fprintln(w, "students\tmodel\tepochs\tanswers\tAUC\tF1\taccuracy\tlog loss")
	row := func(students string, trial tracing.Trial) {
		fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%.4f\t%.4f\t%.4f\t%.4f\n", students, trial.Kind, trial.Epoch, trial.Answers, trial.AUC, trial.F1, trial.Accuracy, trial.LogLoss)
	}
	for _, trial := range r.HeldOut {
		row("held out", trial)
	}
	row("test", tracing.Trial{Kind: r.Model, Epoch: r.Epochs, Score: r.Score})
	if r.Clusters > 0 {
		fmt.Fprintf(w, "\nGroups of items: %d\n", r.Clusters)
	}
	if r.Agreement != nil {
		fmt.Fprintf(w, "Agreement with the concepts (adjusted Rand index): %.3f\n", *r.Agreement)
	}
}
