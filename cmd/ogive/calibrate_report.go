package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ogive/ogive/classroom/answersheet"
	"github.com/ogive/ogive/engine/irt"
)

type calibrationReport struct {
	Model         irt.Model        `json:"model"`
	LogLikelihood float64          `json:"log_likelihood"`
	Converged     bool             `json:"converged"`
	Passes        int              `json:"passes"`
	ExactErrors   bool             `json:"exact_errors"`
	Students      int              `json:"students"`
	AbilityMean   float64          `json:"ability_mean"`
	AbilitySD     float64          `json:"ability_sd"`
	Reliability   float64          `json:"reliability"`
	Alpha         *float64         `json:"alpha,omitzero"`
	Adaptive      bool             `json:"adaptive"`
	Items         []calibratedItem `json:"items"`
}

type calibratedItem struct {
	ID        string     `json:"id"`
	A         float64    `json:"a"`
	B         *float64   `json:"b,omitzero"`
	Steps     []float64  `json:"steps,omitzero"`
	C         float64    `json:"c"`
	S         float64    `json:"s"`
	SEA       float64    `json:"se_a"`
	SEB       *float64   `json:"se_b,omitzero"`
	SESteps   []float64  `json:"se_steps,omitzero"`
	SEC       float64    `json:"se_c,omitzero"`
	SES       float64    `json:"se_s,omitzero"`
	Assumed   []string   `json:"assumed"`
	Answers   int        `json:"answers"`
	Mean      *float64   `json:"mean,omitzero"`
	RRest     *float64   `json:"r_rest,omitzero"`
	RMSD      float64    `json:"fit_rmsd"`
	FitP      float64    `json:"fit_p"`
	LikelyKey string     `json:"likely_key,omitzero"`
	Drift     float64    `json:"drift,omitzero"`
	Flags     []irt.Flag `json:"flags"`

	estimate irt.Estimate
}

func unlessNaN(x float64) *float64 {
	if math.IsNaN(x) {
		return nil
	}
	return &x
}

func newCalibrationReport(answers *answersheet.Sheet, result irt.Result) calibrationReport {
	report := calibrationReport{
		Model: result.Model, LogLikelihood: result.LogLikelihood, Converged: result.Converged, Passes: result.Passes, ExactErrors: result.ExactErrors,
		AbilityMean: result.Cohorts[0].Mean, AbilitySD: result.Cohorts[0].SD,
		Reliability: result.Reliability, Adaptive: result.Classical == nil,
	}
	for _, own := range answers.Answers {
		report.Students += min(len(own), 1)
	}
	for j, e := range result.Items {
		it := calibratedItem{
			ID: answers.Items[j].Name, A: e.A, C: e.C, S: e.S, SEA: e.SE.A, SEC: e.SE.C, SES: e.SE.S, Answers: e.Answers,
			RMSD: e.RMSD, FitP: e.FitP, Drift: e.Drift, Flags: append([]irt.Flag{}, e.Flags...), Assumed: e.Assumed(), estimate: e,
		}
		if len(e.Steps) > 1 || result.Model == irt.PCM || result.Model == irt.GPCM {
			it.Steps, it.SESteps = e.Steps, e.SE.Steps
		} else {
			it.B, it.SEB = &e.Steps[0], &e.SE.Steps[0]
		}
		if e.LikelyKey > 0 {
			it.LikelyKey = answers.Items[j].Options[e.LikelyKey-1]
		}
		if result.Classical != nil && e.Answers > 0 {
			it.Mean, it.RRest, report.Alpha = &e.MeanScore, unlessNaN(result.Classical.RestCorrelation[j]), unlessNaN(result.Classical.Alpha)
		}
		report.Items = append(report.Items, it)
	}
	return report
}

func (r calibrationReport) table(w io.Writer) {
	fmt.Fprintf(w, "Model %s on %d students: log-likelihood %.3f, reliability %.2f, ability mean %.2f and SD %.2f\n",
		r.Model, r.Students, r.LogLikelihood, r.Reliability, r.AbilityMean, r.AbilitySD)
	if !r.Converged {
		fmt.Fprintln(w, "The estimates did not converge. Try a simpler model, or leave out --no-priors.")
	}
	fmt.Fprintln(w, "\nItem\tAnswers\ta\tb\tc\ts\tFit (RMSD)\tFlags")
	for _, it := range r.Items {
		cell := func(name string, value, se float64) string {
			switch {
			case slices.Contains(it.Assumed, name):
				return fmt.Sprintf("%5.2f*", value)
			case se > 0:
				return fmt.Sprintf("%5.2f (%.2f)", value, se)
			}
			return fmt.Sprintf("%5.2f", value)
		}
		var steps, flags []string
		for k, step := range it.estimate.Steps {
			steps = append(steps, cell("b", step, it.estimate.SE.Steps[k]))
		}
		for _, flag := range it.Flags {
			flags = append(flags, string(flag))
		}
		if it.LikelyKey != "" {
			flags[0] += " (perhaps " + it.LikelyKey + ")"
		}
		fmt.Fprintf(w, "%s\t%d\t%s\t%s\t%s\t%s\t%.3f\t%s\n", it.ID, it.Answers, cell("a", it.A, it.SEA), strings.Join(steps, " "),
			cell("c", it.C, it.SEC), cell("s", it.S, it.SES), it.RMSD, strings.Join(flags, ", "))
	}
	fmt.Fprintln(w, "\nStandard errors are in brackets. A * marks a value that comes mostly from the prior or an anchor, not from these answers.")
}

// itemRows are what --anchors and `simulate ability` read.
func (r calibrationReport) itemRows() [][]any {
	rows, steps := [][]any{{"item", "a", "b", "c", "s", "se_a", "se_b"}}, 0
	for _, it := range r.Items {
		row := []any{it.ID, it.A, it.estimate.B(), it.C, it.S, it.SEA, it.estimate.SE.B()}
		for _, step := range it.Steps {
			row = append(row, step)
		}
		if it.Answers > 0 {
			rows, steps = append(rows, row), max(steps, len(it.Steps))
		}
	}
	for k := range steps {
		rows[0] = append(rows[0], "b"+strconv.Itoa(k+1))
	}
	return rows
}
