package interchange

import (
	"cmp"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/markup"
)

// Finding is one thing that did not come through as it was.
type Finding struct {
	Where    text.Message `json:"where"`
	Question string       `json:"question,omitempty" doc:"Its name, or the start of its text."`
	Reason   text.Message `json:"reason"`
}

// Report lists all that an import or an export leaves out or changes.
type Report struct {
	Skipped    []Finding `json:"skipped" doc:"One for each question that is left out."`
	Simplified []Finding `json:"simplified"`
}

func reportOn(p *parcel.Parcel) (report Report) {
	for _, remark := range p.Remarks {
		report.Simplified = append(report.Simplified, Finding{Where: remark.Where, Reason: remark.Reason})
	}
	for _, e := range p.Entries {
		if e.Refusal == nil && e.Notes == nil {
			continue
		}
		name := parcel.Excerpt(cmp.Or(e.Name, markup.Plain(markup.Clean(e.Stem))))
		if e.Refusal != nil {
			report.Skipped = append(report.Skipped, Finding{e.Where, name, *e.Refusal})
			continue
		}
		for _, note := range e.Notes {
			report.Simplified = append(report.Simplified, Finding{e.Where, name, note})
		}
	}
	return report
}

// Line is a Finding in English.
type Line struct {
	Where    string `json:"where"`
	Question string `json:"question,omitempty"`
	Reason   string `json:"reason"`
}

// Inspection is what importing a file into an empty bank would do.
type Inspection struct {
	Kind       string            `json:"kind"`
	Format     string            `json:"format"`
	Imported   int               `json:"imported"`
	ByType     map[item.Type]int `json:"by_type"`
	Nodes      int               `json:"curriculum_nodes"`
	Media      int               `json:"media"`
	Skipped    []Line            `json:"skipped"`
	Simplified []Line            `json:"simplified"`
}

// Inspect reads a file as an import does, and stores nothing.
func Inspect(data []byte) (Inspection, error) {
	contents, err := Read(data, "")
	if err != nil {
		return Inspection{}, err
	}
	inEnglish := func(findings []Finding) []Line {
		lines := make([]Line, len(findings))
		for i, f := range findings {
			lines[i] = Line{f.Where.String(), f.Question, f.Reason.String()}
		}
		return lines
	}
	report := reportOn(contents.Parcel)
	return Inspection{"questions", contents.Format, len(contents.Ready), countTypes(contents.Ready), len(contents.Nodes), len(contents.Media), inEnglish(report.Skipped), inEnglish(report.Simplified)}, nil
}

func countTypes(ready []Ready) map[item.Type]int {
	counts := map[item.Type]int{}
	for _, r := range ready {
		counts[r.Summary.Type]++
	}
	return counts
}
