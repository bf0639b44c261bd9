package analysis

import "github.com/ogive/ogive/platform/sheet"

// Export returns the analysis as the sheets of a workbook.
func (a Analysis) Export() []sheet.Output {
	orEmpty := func(number *float64) any {
		if number == nil {
			return nil
		}
		return *number
	}
	summary := [][]any{{"Test", a.Name}, {"Students", a.Students}, {"Reliability", a.Reliability}, {"Cronbach’s alpha", orEmpty(a.Alpha)}, {"Mean 95% margin", a.Margin}}
	scale := [][]any{{"Score", "Students", "Items", "Information"}}
	for _, bin := range a.Bins {
		scale = append(scale, []any{bin.Score, bin.Students, bin.Items, bin.Information})
	}
	classes := [][]any{{"Class", "Students", "Mean score", "95% margin of the mean", "SD"}}
	for _, class := range a.Classes {
		classes = append(classes, []any{class.Name, class.Students, class.Mean, class.Margin, class.SD})
	}
	items := [][]any{{"Item", "Difficulty as a score", "Calibrated", "Students", "Mean credit (paper only)", "Correlation with the rest (paper only)"}}
	for _, it := range a.Items {
		items = append(items, []any{it.Title, it.Score, map[bool]string{true: "yes", false: "no"}[it.Calibrated], it.Students, orEmpty(it.Mean), orEmpty(it.Rest)})
	}
	return []sheet.Output{{Name: "Summary", Rows: summary}, {Name: "Scale", Rows: scale, HeaderRows: 1}, {Name: "Classes", Rows: classes, HeaderRows: 1}, {Name: "Items", Rows: items, HeaderRows: 1}}
}
