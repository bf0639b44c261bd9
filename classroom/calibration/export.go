package calibration

import (
	"context"
	"math"
	"strings"

	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/sheet"
)

// Export returns a run as the sheets of a workbook.
func (s *Service) Export(ctx context.Context, actor access.Actor, id int64) ([]sheet.Output, error) {
	read := s.db.Read(ctx)
	run, err := loadRun(read, actor, id)
	if err != nil {
		return nil, err
	}
	proposals, err := db.All[Proposal](proposalsOf(read).Where("calibration_id = ?", id).Order("item_id"))
	table := func(name string, header ...any) sheet.Output {
		return sheet.Output{Name: name, Rows: [][]any{header}, HeaderRows: 1, FrozenColumns: 1}
	}
	values := table("Items", "Item", "Answers", "a", "b", "c", "s", "SE a", "SE b", "SE c", "SE s", "Assumed", "Old a", "Old b", "Old c", "Old s",
		"Diagnostic guess", "Diagnostic slip", "Fit RMSD", "Fit p", "Median seconds", "Steps")
	attention := table("Needs attention", "Item", "Flag", "Finding")
	options := table("Options", "Item", "Option", "Key", "Students", "Share by ability, weakest first")
	curves := table("Observed", "Item", "Ability", "Students", "Mean credit")
	known := table("Class prior", "Concept", "Old chance known", "New chance known")
	for _, p := range proposals {
		values.Rows = append(values.Rows, p.exportRow())
		for _, finding := range p.Report.Findings {
			attention.Rows = append(attention.Rows, []any{p.Title, string(finding.Flag), finding.Message.String()})
		}
		for _, option := range p.Report.Options {
			options.Rows = append(options.Rows, withNumbers([]any{p.Title, option.Text, map[bool]any{true: "key"}[option.Key], option.Students}, option.Shares...))
		}
		for _, band := range p.Report.Bands {
			curves.Rows = append(curves.Rows, withNumbers([]any{p.Title}, band.Ability, band.Students, band.Observed))
		}
	}
	for _, k := range run.Summary.Known {
		known.Rows = append(known.Rows, withNumbers([]any{k.Concept}, k.Old, k.New))
	}
	return []sheet.Output{values, attention, options, curves, known}, err
}

func (p Proposal) exportRow() []any {
	fit, old := p.Proposed.Ability, p.Report.Authored
	if p.Report.Old != nil {
		old = p.Report.Old.Ability.Curve
	}
	withCurve := func(row []any, c item.Curve) []any { return withNumbers(row, c.A, c.B, c.C, c.S) }
	row := withCurve(withCurve([]any{p.Title, p.Proposed.Answers}, fit.Curve), fit.SE)
	row = withCurve(append(row, strings.Join(fit.Assumed, " ")), old)
	row = append(withNumbers(row, p.Proposed.Diagnosis.C, p.Proposed.Diagnosis.S, p.Report.RMSD, p.Report.FitP), nil)
	if len(p.Report.Seconds) > 0 {
		row[len(row)-1] = p.Report.Seconds[1]
	}
	return withNumbers(row, fit.Steps...)
}

// withNumbers keeps the four decimals that mean anything.
func withNumbers(row []any, numbers ...float64) []any {
	for _, number := range numbers {
		row = append(row, math.Round(1e4*number)/1e4)
	}
	return row
}
