package rubric

import (
	"fmt"
	"math"
	"slices"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/fuzzy"
)

// The limits of a rubric.
const (
	MaxCriteria = 20
	// MaxWords bounds the words of a criterion, and the levels of the grade.
	MaxWords = 13
	MaxRules = 300
	// maxNumber bounds the size of any number in a rubric.
	maxNumber = 1e6
	maxID     = 40
)

// Definition is how one version of a rubric grades. Its parts refer to each other
// by identifiers, which outlive renaming and reordering.
type Definition struct {
	Criteria      []Criterion     `json:"criteria"`
	Min           float64         `json:"min" doc:"The bottom of the grade's scale."`
	Max           float64         `json:"max" doc:"The top of the grade's scale."`
	Levels        []Level         `json:"levels" doc:"From worst to best."`
	Rules         []Rule          `json:"rules"`
	Inference     fuzzy.Inference `json:"inference" enum:"tsk,mamdani,strongest"`
	Product       bool            `json:"product" required:"false" doc:"AND multiplies, and Mamdani's shapes are scaled rather than clipped."`
	Raw           bool            `json:"raw" required:"false" doc:"Do not stretch the scores of zero and full marks to the ends of the scale."`
	LowerWinsTies bool            `json:"lower_wins_ties" required:"false" doc:"Of two equally strong rules, the lower level wins outright."`
	Learned       bool            `json:"learned" required:"false" doc:"It was learned from past grades."`
}

// Criterion is one thing that is judged. A higher mark is better.
type Criterion struct {
	ID     string  `json:"id"`
	Name   string  `json:"name"`
	Min    float64 `json:"min"`
	Max    float64 `json:"max"`
	Weight float64 `json:"weight" doc:"Its weight in the plain mean, and in rules that are written from the weights."`
	Words  []Word  `json:"words" doc:"From worst to best."`
}

// Word is a word for a mark.
type Word struct {
	ID    string      `json:"id"`
	Name  string      `json:"name"`
	Shape fuzzy.Shape `json:"shape"`
}

// Level is a word for a grade.
type Level struct {
	Word
	From   float64            `json:"from" doc:"The lowest score that is called by this word."`
	Value  float64            `json:"value" doc:"The score that a rule for this level stands for, except in Mamdani inference."`
	Slopes map[string]float64 `json:"slopes,omitempty" doc:"Added to the value for each point of a criterion, by its identifier."`
}

// Rule concludes a level. Without conditions it applies when no other rule is strong.
type Rule struct {
	If     []Condition `json:"if"`
	Or     bool        `json:"or" required:"false" doc:"Any condition will do, rather than all."`
	Then   string      `json:"then" doc:"A level's identifier."`
	Weight float64     `json:"weight"`
}

// Condition holds as far as a criterion is in any of some words.
type Condition struct {
	Criterion string             `json:"criterion"`
	Words     map[string]float64 `json:"words" doc:"A weight from 0 to 1 for each word, by its identifier."`
	Not       bool               `json:"not" required:"false"`
}

func (c Criterion) variable() fuzzy.Variable {
	v := fuzzy.Variable{Min: c.Min, Max: c.Max}
	for _, word := range c.Words {
		v.Terms = append(v.Terms, word.Shape)
	}
	return v
}

func (c Criterion) wordIndex(id string) int {
	return slices.IndexFunc(c.Words, func(t Word) bool { return t.ID == id })
}

// CriterionIndex returns the place of a criterion, or -1.
func (d Definition) CriterionIndex(id string) int {
	return slices.IndexFunc(d.Criteria, func(c Criterion) bool { return c.ID == id })
}

func (d Definition) levelIndex(id string) int {
	return slices.IndexFunc(d.Levels, func(l Level) bool { return l.ID == id })
}

// tidy returns a copy with tidy names, or says what is wrong and where.
func (d Definition) tidy() (Definition, error) {
	if len(d.Criteria) == 0 || len(d.Criteria) > MaxCriteria {
		return d, fault.Invalid("criteria", "A rubric has from 1 to {{limit}} criteria.", "limit", MaxCriteria)
	}
	d.Criteria, d.Levels = slices.Clone(d.Criteria), slices.Clone(d.Levels)
	seen := labels{}
	for i := range d.Criteria {
		if err := d.Criteria[i].tidy(fmt.Sprint("criteria.", i), seen); err != nil {
			return d, err
		}
	}
	if !slices.ContainsFunc(d.Criteria, func(c Criterion) bool { return c.Weight > 0 }) {
		return d, fault.Invalid("criteria.0.weight", "Give at least one criterion a weight.")
	}
	if !slices.Contains([]fuzzy.Inference{fuzzy.TSK, fuzzy.Mamdani, fuzzy.Strongest}, d.Inference) {
		return d, fault.Invalid("inference", "Choose how the rules become a grade.")
	}
	if err := d.tidyLevels(); err != nil {
		return d, err
	}
	if len(d.Rules) > MaxRules {
		return d, fault.Invalid("rules", "A rubric has at most {{limit}} rules.", "limit", MaxRules)
	}
	for r, rule := range d.Rules {
		if err := d.checkRule(r, rule); err != nil {
			return d, err
		}
	}
	return d, nil
}

// labels are the names and identifiers taken so far in one list.
type labels map[[2]string]bool

func (l labels) add(field, id string, name *string) (err error) {
	if *name, err = fault.Name(field+".name", *name); err != nil {
		return err
	}
	byID, byName := [2]string{id, ""}, [2]string{"", text.FoldCase(*name)}
	if id == "" || len(id) > maxID || l[byID] {
		return fault.Invalid(field+".id", "“{{name}}” needs an identifier of its own, of at most {{limit}} characters.", "name", *name, "limit", maxID)
	}
	if l[byName] {
		return fault.Invalid(field+".name", "The name “{{name}}” is used twice.", "name", *name)
	}
	l[byID], l[byName] = true, true
	return nil
}

func modest(numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(n float64) bool { return !(math.Abs(n) <= maxNumber) })
}

func isRange(low, high float64) bool { return modest(low, high) && high-low >= 0.01 }

func isShare(x float64) bool { return x >= 0 && x <= 1 }

func (c *Criterion) tidy(field string, seen labels) error {
	switch err := seen.add(field, c.ID, &c.Name); {
	case err != nil:
		return err
	case !isRange(c.Min, c.Max):
		return fault.Invalid(field+".max", "The highest mark of “{{name}}” must be above its lowest, and at most a million.", "name", c.Name)
	case c.Weight < 0 || !modest(c.Weight):
		return fault.Invalid(field+".weight", "The weight of “{{name}}” must be from 0 to a million.", "name", c.Name)
	case len(c.Words) < 2 || len(c.Words) > MaxWords:
		return fault.Invalid(field+".words", "“{{name}}” needs from 2 to {{limit}} words.", "name", c.Name, "limit", MaxWords)
	}
	c.Words = slices.Clone(c.Words)
	words := labels{}
	for t := range c.Words {
		if err := c.Words[t].tidy(fmt.Sprint(field, ".words.", t), words); err != nil {
			return err
		}
	}
	v := c.variable()
	for t := 1; t < len(c.Words); t++ {
		if v.Typical(t) < v.Typical(t-1) {
			return fault.Invalid(fmt.Sprint(field, ".words.", t, ".shape"), "In “{{name}}”, “{{better}}” must not lie below “{{worse}}”.",
				"name", c.Name, "better", c.Words[t].Name, "worse", c.Words[t-1].Name)
		}
	}
	return nil
}

func (t *Word) tidy(field string, seen labels) error {
	if err := seen.add(field, t.ID, &t.Name); err != nil {
		return err
	}
	if !t.Shape.Valid() || !modest(t.Shape.Points...) {
		return fault.Invalid(field+".shape", "The shape of “{{name}}” needs its corners in order from left to right, or a width above zero.", "name", t.Name)
	}
	return nil
}

func (d Definition) tidyLevels() error {
	if !isRange(d.Min, d.Max) {
		return fault.Invalid("max", "The top of the scale must be above its bottom, and at most a million.")
	}
	if len(d.Levels) < 2 || len(d.Levels) > MaxWords {
		return fault.Invalid("levels", "The grade needs from 2 to {{limit}} levels.", "limit", MaxWords)
	}
	d.Levels[0].From = d.Min
	seen := labels{}
	for l := range d.Levels {
		level, field := &d.Levels[l], fmt.Sprint("levels.", l)
		if err := level.tidy(field, seen); err != nil {
			return err
		}
		if l > 0 && !(level.From > d.Levels[l-1].From && level.From <= d.Max) {
			return fault.Invalid(field+".from", "“{{better}}” must start above “{{worse}}”, and within the scale.", "better", level.Name, "worse", d.Levels[l-1].Name)
		}
		usable := modest(level.Value)
		for id, slope := range level.Slopes {
			usable = usable && modest(slope) && d.CriterionIndex(id) >= 0
		}
		if !usable {
			return fault.Invalid(field+".value", "The score of “{{name}}” is too large, or draws on a criterion that does not exist.", "name", level.Name)
		}
	}
	return nil
}

func (d Definition) checkRule(r int, rule Rule) error {
	field, number := fmt.Sprint("rules.", r), r+1
	switch {
	case d.levelIndex(rule.Then) < 0:
		return fault.Invalid(field+".then", "Rule {{number}} needs a grade.", "number", number)
	case !isShare(rule.Weight):
		return fault.Invalid(field+".weight", "The weights in rule {{number}} must be from 0 to 1.", "number", number)
	case len(rule.If) > MaxCriteria:
		return fault.Invalid(field+".if", "Rule {{number}} has more than {{limit}} conditions.", "number", number, "limit", MaxCriteria)
	}
	for _, condition := range rule.If {
		i := d.CriterionIndex(condition.Criterion)
		if i < 0 || len(condition.Words) == 0 {
			return fault.Invalid(field+".if", "Each condition of rule {{number}} needs a criterion and a word.", "number", number)
		}
		for id, weight := range condition.Words {
			if d.Criteria[i].wordIndex(id) < 0 {
				return fault.Invalid(field+".if", "Rule {{number}} uses a word that “{{name}}” does not have.", "number", number, "name", d.Criteria[i].Name)
			}
			if !isShare(weight) {
				return fault.Invalid(field+".if", "The weights in rule {{number}} must be from 0 to 1.", "number", number)
			}
		}
	}
	return nil
}
