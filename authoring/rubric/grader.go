package rubric

import (
	"math"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/engine/fuzzy"
)

// Grade is a score with its word.
type Grade struct {
	Score float64 `json:"score"`
	Level int     `json:"level" doc:"The place of the word among the rubric's levels, from 0."`
	Word  string  `json:"word"`
}

// Grader grades by one definition, for one goroutine. Marks come one for each
// criterion, in its own range, with NaN for a mark that is left out. A nil grade
// means that no rule fires.
type Grader struct {
	Definition
	engine   *fuzzy.Grader
	decimals int
}

// NewGrader checks a definition, and prepares to grade by it.
func NewGrader(d Definition) (*Grader, error) {
	d, err := d.tidy()
	if err != nil {
		return nil, err
	}
	return d.grader(), nil
}

func (d Definition) grader() *Grader { return &Grader{d, fuzzy.NewGrader(d.system()), d.decimals()} }

// decimals is the number of places that a score is rounded to: enough for about a
// hundred steps, and for a score to lie exactly on each boundary.
func (d Definition) decimals() int {
	const most = 8
	places := max(1, 2-int(math.Floor(math.Log10(d.Max-d.Min))))
	for _, level := range d.Levels {
		for places < most && math.Abs(scalar.Round(level.From, places)-level.From) > 1e-10 {
			places++
		}
	}
	return places
}

// GradeOf rounds a score, once, and then finds its word.
func (g *Grader) GradeOf(score float64) *Grade {
	if math.IsNaN(score) {
		return nil
	}
	// Rounding twice keeps 49.95 from falling on either side by the order of a sum.
	score = min(max(scalar.Round(scalar.Round(score, 9), g.decimals), g.Min), g.Max)
	level := g.engine.LevelOf(score)
	return &Grade{score, level, g.Levels[level].Name}
}

// Grade applies the rules.
func (g *Grader) Grade(marks []float64) *Grade { return g.GradeOf(g.engine.Grade(marks).Score) }

// Mean returns the conventional weighted mean, on the rubric's scale.
func (g *Grader) Mean(marks []float64) *Grade {
	return g.GradeOf(g.Min + (g.Max-g.Min)*fuzzy.MeanShare(g.engine.Inputs, g.weights(), marks))
}

// Normed applies the rules to each student's standing within the cohort.
func (g *Grader) Normed(cohort [][]float64) (grades []*Grade, zScores [][]float64) {
	norm := fuzzy.NewNormGrader(g.engine.System)
	grades, zScores = make([]*Grade, len(cohort)), fuzzy.ZScores(cohort)
	for row, z := range zScores {
		grades[row] = g.GradeOf(norm.Grade(z).Score)
	}
	return grades, zScores
}

// Pick is the word that a marker chose for a criterion.
type Pick struct {
	Word string `json:"word" doc:"A word's identifier."`
	And  string `json:"and,omitempty" doc:"A second word, for work that lies between the two."`
}

// MarkOf returns the mark that a pick stands for, or NaN if the criterion has no such word.
func (g *Grader) MarkOf(criterion int, pick Pick) float64 {
	first := g.Criteria[criterion].wordIndex(pick.Word)
	second := first
	if pick.And != "" {
		second = g.Criteria[criterion].wordIndex(pick.And)
	}
	if first < 0 || second < 0 {
		return math.NaN()
	}
	input := g.engine.Inputs[criterion]
	return (input.Typical(first) + input.Typical(second)) / 2
}

// CheckPicks refuses picks of criteria or words that the rubric does not have.
func (g *Grader) CheckPicks(picks map[string]Pick) error {
	for id, pick := range picks {
		if i := g.CriterionIndex(id); i < 0 || math.IsNaN(g.MarkOf(i, pick)) {
			return fault.Invalid("picks."+id, "This version of the rubric has no such criterion or word. Reload the page.")
		}
	}
	return nil
}

// GradePicks grades work from a marker's picks, by criterion. There is no grade
// until every criterion has one.
func (g *Grader) GradePicks(picks map[string]Pick) (Explanation, error) {
	if err := g.CheckPicks(picks); err != nil {
		return Explanation{}, err
	}
	marks := make([]float64, len(g.Criteria))
	for i, criterion := range g.Criteria {
		marks[i] = g.MarkOf(i, picks[criterion.ID])
	}
	explanation := g.Explain(marks)
	if len(picks) < len(g.Criteria) {
		explanation.Withhold()
	}
	return explanation, nil
}

// Explanation is a grade with its reasons.
type Explanation struct {
	Grade     *Grade    `json:"grade,omitzero" doc:"Absent when no rule fires."`
	Readings  []Reading `json:"readings" doc:"One for each criterion."`
	Strengths []float64 `json:"strengths" doc:"One for each rule, from 0 to 1, with its weight applied."`
	Limiting  string    `json:"limiting,omitempty" doc:"The criterion that holds the grade back most."`
	Gain      float64   `json:"gain" doc:"What full marks on that criterion would add."`
}

// Reading is a mark in words.
type Reading struct {
	Mark        *float64  `json:"mark,omitempty" doc:"Absent when it is left out."`
	Memberships []float64 `json:"memberships" doc:"One for each word, from 0 to 1."`
}

// Withhold takes the grade out of the explanation of unfinished work.
func (e *Explanation) Withhold() {
	e.Grade, e.Limiting, e.Gain = nil, "", 0
	clear(e.Strengths)
}

// Explain is Grade with its reasons.
func (g *Grader) Explain(marks []float64) Explanation {
	trace := g.engine.Explain(marks)
	e := Explanation{Grade: g.GradeOf(trace.Score), Strengths: trace.Strengths, Gain: scalar.Round(trace.Gain, g.decimals)}
	for i, mark := range marks {
		e.Readings = append(e.Readings, Reading{Known(mark), trace.Memberships[i]})
	}
	if trace.Limiting >= 0 {
		e.Limiting = g.Criteria[trace.Limiting].ID
	}
	return e
}

// Known returns a number, or nil for NaN.
func Known(x float64) *float64 {
	if math.IsNaN(x) {
		return nil
	}
	return &x
}
