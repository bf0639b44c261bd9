package rubric

import (
	"math"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/engine/fuzzy"
	"github.com/ogive/ogive/platform/access"
)

// Marks are by the identifier of their criterion. One that is absent is left out.
type Marks map[string]float64

func (d Definition) row(marks Marks) []float64 {
	row := make([]float64, len(d.Criteria))
	for i, criterion := range d.Criteria {
		if mark, ok := marks[criterion.ID]; ok {
			row[i] = mark
		} else {
			row[i] = math.NaN()
		}
	}
	return row
}

func (d Definition) marks(row []float64) Marks {
	marks := Marks{}
	for i, mark := range row {
		if !math.IsNaN(mark) {
			marks[d.Criteria[i].ID] = mark
		}
	}
	return marks
}

// Findings are examples of what is wrong with a rubric.
type Findings struct {
	Gaps      []Marks    `json:"gaps" doc:"Marks for which no rule fires."`
	Conflicts []Conflict `json:"conflicts"`
	Drops     []Drop     `json:"drops" doc:"Largest first."`
	Lowest    *Grade     `json:"lowest,omitzero" doc:"The grade for zero marks."`
	Highest   *Grade     `json:"highest,omitzero" doc:"The grade for full marks."`
	Blocked   bool       `json:"blocked" doc:"It was learned and has drops, so it cannot grade until it is repaired."`
}

// Conflict is two rules that both hold for some marks and conclude differently.
type Conflict struct {
	First  int   `json:"first" doc:"A rule's place, from 0."`
	Second int   `json:"second"`
	Marks  Marks `json:"marks"`
}

// Drop is a place where a better mark lowers the grade.
type Drop struct {
	Marks     Marks   `json:"marks"`
	Criterion string  `json:"criterion"`
	Better    float64 `json:"better" doc:"The higher mark on that criterion."`
	Before    float64 `json:"before"`
	After     float64 `json:"after"`
}

// Check searches for gaps, conflicts and drops.
func (g *Grader) Check() Findings {
	var f Findings
	s := g.engine.System
	for _, gap := range fuzzy.Gaps(s) {
		f.Gaps = append(f.Gaps, g.marks(gap))
	}
	for _, c := range fuzzy.Conflicts(s) {
		f.Conflicts = append(f.Conflicts, Conflict{c.First, c.Second, g.marks(c.Marks)})
	}
	for _, d := range fuzzy.Drops(s) {
		f.Drops = append(f.Drops, Drop{g.marks(d.Marks), g.Criteria[d.Input].ID, d.Better, d.Before, d.After})
	}
	lowest, highest := make([]float64, len(g.Criteria)), make([]float64, len(g.Criteria))
	for i, criterion := range g.Criteria {
		lowest[i], highest[i] = criterion.Min, criterion.Max
	}
	f.Lowest, f.Highest = g.Grade(lowest), g.Grade(highest)
	f.Blocked = len(f.Drops) > 0 && (g.Learned || g.Inference == fuzzy.Strongest)
	return f
}

// Trial asks what a rubric that may be unsaved makes of some marks.
type Trial struct {
	Definition Definition `json:"definition"`
	Marks      Marks      `json:"marks"`
	Across     string     `json:"across,omitempty" doc:"With up, the two criteria of the surface."`
	Up         string     `json:"up,omitempty"`
}

// Outcome answers a trial.
type Outcome struct {
	Explanation Explanation `json:"explanation"`
	Mean        *Grade      `json:"mean,omitzero"`
	Surface     [][]Point   `json:"surface" doc:"Rows from the lowest mark up. The other criteria keep the trial's marks."`
}

// Point is one place on a surface.
type Point struct {
	Across float64  `json:"across"`
	Up     float64  `json:"up"`
	Score  *float64 `json:"score,omitempty"`
}

const surfaceSteps = 21

// Try runs a trial.
func (s *Service) Try(actor access.Actor, trial Trial) (Outcome, error) {
	g, err := s.Open(actor, trial.Definition)
	if err != nil {
		return Outcome{}, err
	}
	row := g.row(trial.Marks)
	outcome := Outcome{Explanation: g.Explain(row), Mean: g.Mean(row)}
	if trial.Across == "" && trial.Up == "" {
		return outcome, nil
	}
	across, up := g.CriterionIndex(trial.Across), g.CriterionIndex(trial.Up)
	if across < 0 || up < 0 || across == up {
		return outcome, fault.Invalid("up", "Choose two different criteria.")
	}
	for _, row[up] = range g.engine.Inputs[up].Steps(surfaceSteps) {
		var line []Point
		for _, row[across] = range g.engine.Inputs[across].Steps(surfaceSteps) {
			point := Point{Across: scalar.Round(row[across], 4), Up: scalar.Round(row[up], 4)}
			if grade := g.Grade(row); grade != nil {
				point.Score = &grade.Score
			}
			line = append(line, point)
		}
		outcome.Surface = append(outcome.Surface, line)
	}
	return outcome, nil
}

// Repaired is a fair rubric that is close to another.
type Repaired struct {
	Definition Definition `json:"definition"`
	Agreement  float64    `json:"agreement" doc:"The share of simulated students who keep their level."`
}

// Repair rewrites the rules and moves the words so that no better mark lowers the
// grade, staying as close as it can to the grades that the rubric gives now.
func (g *Grader) Repair() Repaired {
	sample := fuzzy.Sample(g.engine.System)
	repaired := Repaired{Definition: g.repairedFor(sample)}
	after := fuzzy.NewGrader(repaired.Definition.system())
	for row, marks := range sample.Marks {
		if after.Grade(marks).Level == after.LevelOf(sample.Grades[row]) {
			repaired.Agreement += 1 / float64(len(sample.Marks))
		}
	}
	return repaired
}

func (d Definition) repairedFor(data fuzzy.Data) Definition {
	return d.with(fuzzy.Repair(d.system(), data))
}

// Rewritten returns the rubric with fair rules and words that follow its criteria's weights.
func (g *Grader) Rewritten() Definition { return g.with(fuzzy.Fair(g.engine.System, g.weights())) }
