package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/engine/fuzzy"
	"github.com/ogive/ogive/platform/sheet"
)

type rubricLearnCommand struct {
	Train       string             `arg:"" help:"A sheet of past marks and final grades, a student to a row."`
	Inputs      []string           `required:"" help:"The columns of marks."`
	Grade       string             `required:"" help:"The column of final grades."`
	Bands       []float64          `required:"" help:"The lowest grade of each band."`
	Method      fuzzy.Method       `default:"wsba" enum:"wsba,sba" help:"How rules are learned: ${enum}."`
	Alpha       float64            `help:"SBA's threshold. By default it is chosen on the training rows."`
	Untuned     bool               `help:"Leave the terms where the grade boundaries put them."`
	Repair      bool               `help:"Use the repaired rules, in which no better mark lowers the grade."`
	OutOf       map[string]float64 `mapsep:"," help:"Full marks by column, as G1=20,G2=30. By default, the round number above its marks."`
	Test        string             `help:"A sheet of marks to grade."`
	Predictions string             `help:"Where to write the grades for --test, as CSV."`
	Output
}

func (cmd rubricLearnCommand) Run(ctx context.Context, c console) error {
	if (cmd.Test == "") != (cmd.Predictions == "") {
		return errors.New("--test and --predictions go together")
	}
	var wanted []rubric.Series
	for _, name := range append(slices.Clone(cmd.Inputs), cmd.Grade) {
		name = strings.TrimSpace(name)
		wanted = append(wanted, rubric.Series{Name: name, Max: cmd.OutOf[name]})
	}
	for name := range cmd.OutOf {
		if !slices.ContainsFunc(wanted, func(s rubric.Series) bool { return s.Name == name }) {
			return fmt.Errorf("--out-of names %q, which is neither an input nor the grade", name)
		}
	}
	columns, err := readSeries(cmd.Train, wanted, rubric.ReadSeries)
	if err != nil {
		return err
	}
	history := rubric.History{Inputs: columns[:len(cmd.Inputs)], Grade: columns[len(cmd.Inputs)]}
	learning := rubric.Learning{Method: cmd.Method, Alpha: cmd.Alpha, Untuned: cmd.Untuned}
	for _, from := range cmd.Bands {
		learning.Bands = append(learning.Bands, rubric.Band{From: from})
	}
	lesson, err := rubric.Learn(ctx, history, learning)
	if err != nil {
		return inFile(cmd.Train, err)
	}
	if cmd.Test != "" {
		if err := cmd.predict(c, lesson, history.Inputs); err != nil {
			return err
		}
	}
	return cmd.print(c, lesson, func(w io.Writer) { cmd.describe(w, lesson) })
}

func readSeries(name string, wanted []rubric.Series, read func([]byte, []rubric.Series) ([]rubric.Series, error)) ([]rubric.Series, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	columns, err := read(data, wanted)
	return columns, inFile(name, err)
}

func (cmd rubricLearnCommand) chosen(lesson rubric.Lesson) (rubric.Definition, rubric.Accuracy) {
	if cmd.Repair && lesson.Repaired != nil {
		return *lesson.Repaired, lesson.Fair
	}
	return lesson.Definition, lesson.Rules
}

func (cmd rubricLearnCommand) predict(c console, lesson rubric.Lesson, inputs []rubric.Series) error {
	columns, err := readSeries(cmd.Test, inputs, rubric.ReadEveryRow)
	if err != nil {
		return err
	}
	definition, _ := cmd.chosen(lesson)
	g, err := rubric.NewGrader(definition)
	if err != nil {
		return err
	}
	records, flagged := [][]string{{"row", "band", "score", "review"}}, 0
	for row, marks := range rubric.Rows(columns) {
		result := g.Predict(marks)
		band, score, review := strconv.Itoa(result.Level), sheet.FormatNumber(result.Score), ""
		if !result.Fired {
			score, review, flagged = "", "no rule fires", flagged+1
		}
		if !slices.ContainsFunc(marks, func(mark float64) bool { return !math.IsNaN(mark) }) {
			band, review = "", "no marks"
		}
		records = append(records, []string{strconv.Itoa(row + 1), band, score, review})
	}
	if flagged > 0 {
		fmt.Fprintf(c.log, "Rows without a score: %d. The column review in %s says why.\n", flagged, cmd.Predictions)
	}
	var file bytes.Buffer
	if err := csv.NewWriter(&file).WriteAll(records); err != nil {
		return err
	}
	return os.WriteFile(cmd.Predictions, file.Bytes(), 0o600)
}

func (cmd rubricLearnCommand) describe(w io.Writer, lesson rubric.Lesson) {
	d, accuracy := cmd.chosen(lesson)
	for _, rule := range d.Rules {
		fmt.Fprintln(w, d.Sentence(rule))
	}
	var levels, weights string
	for _, level := range d.Levels {
		levels += "\t" + level.Name
	}
	fmt.Fprintf(w, "\nCorners of the terms%s\n", levels)
	for _, criterion := range d.Criteria {
		fmt.Fprint(w, criterion.Name)
		for _, word := range criterion.Words {
			fmt.Fprintf(w, "\t%g", word.Shape.Points)
		}
		fmt.Fprintln(w)
		weights += fmt.Sprintf(", %s %g", criterion.Name, criterion.Weight)
	}
	fmt.Fprintf(w, "\nCross-validated accuracy (ten folds, %d rows)\nLearned rules\t%.1f%%\n", lesson.Rows, lesson.Rules.Percent)
	if lesson.Repaired != nil {
		fmt.Fprintf(w, "Repaired rules\t%.1f%%\n", lesson.Fair.Percent)
	}
	fmt.Fprintf(w, "Plain mean\t%.1f%%\nWeighted mean (%s)\t%.1f%%\n", lesson.Mean.Percent, weights[2:], lesson.Weighted.Percent)
	fmt.Fprintf(w, "\nReal \\ predicted%s\tNo grade\n", levels)
	for band, counts := range accuracy.Confusion {
		fmt.Fprint(w, d.Levels[band].Name)
		for _, count := range counts {
			fmt.Fprintf(w, "\t%d", count)
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w)
	if lesson.Skipped > 0 {
		fmt.Fprintf(w, "Rows left out for want of a grade or of any mark: %d.\n", lesson.Skipped)
	}
	for _, note := range lesson.Notes {
		fmt.Fprintln(w, note)
	}
	if lesson.Repaired != nil && !cmd.Repair {
		drop := lesson.Findings.Drops[0]
		fmt.Fprintf(w, "Better work can lower the score: raising %s from %.4g to %.4g can take it from %.4g to %.4g. Add --repair for rules that never do.\n",
			d.Criteria[d.CriterionIndex(drop.Criterion)].Name, drop.Marks[drop.Criterion], drop.Better, drop.Before, drop.After)
	}
}
