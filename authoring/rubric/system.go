package rubric

import (
	"slices"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/ogive/ogive/engine/fuzzy"
)

// system turns a tidy definition into the engine's form.
func (d Definition) system() *fuzzy.System {
	s := &fuzzy.System{Min: d.Min, Max: d.Max, Inference: d.Inference, Product: d.Product, Stretch: !d.Raw, LowerWinsTies: d.LowerWinsTies}
	for _, criterion := range d.Criteria {
		s.Inputs = append(s.Inputs, criterion.variable())
	}
	for _, level := range d.Levels {
		compiled := fuzzy.Level{From: level.From, Shape: level.Shape, Value: level.Value}
		if d.Inference == fuzzy.TSK && slices.ContainsFunc(d.Criteria, func(c Criterion) bool { return level.Slopes[c.ID] != 0 }) {
			for _, criterion := range d.Criteria {
				compiled.Slopes = append(compiled.Slopes, level.Slopes[criterion.ID])
			}
		}
		s.Levels = append(s.Levels, compiled)
	}
	for _, rule := range d.Rules {
		compiled := fuzzy.Rule{Or: rule.Or, Then: d.levelIndex(rule.Then), Weight: rule.Weight}
		for _, condition := range rule.If {
			c := fuzzy.Condition{Input: d.CriterionIndex(condition.Criterion), Not: condition.Not}
			for _, word := range d.Criteria[c.Input].Words {
				c.Weights = append(c.Weights, condition.Words[word.ID])
			}
			compiled.If = append(compiled.If, c)
		}
		s.Rules = append(s.Rules, compiled)
	}
	return s
}

// wordDecimals is how exactly a learned word weight is kept.
const wordDecimals = 3

// with returns the definition's names around another system's numbers and rules.
// The system has as many criteria, words and levels, and no slopes.
func (d Definition) with(s *fuzzy.System) Definition {
	d.Inference, d.Product, d.Raw, d.LowerWinsTies = s.Inference, s.Product, false, s.LowerWinsTies
	d.Criteria, d.Levels, d.Rules = slices.Clone(d.Criteria), slices.Clone(d.Levels), nil
	for i := range d.Criteria {
		d.Criteria[i].Words = slices.Clone(d.Criteria[i].Words)
		for t, shape := range s.Inputs[i].Terms {
			d.Criteria[i].Words[t].Shape = shape
		}
	}
	for l, level := range s.Levels {
		d.Levels[l].From, d.Levels[l].Value, d.Levels[l].Shape, d.Levels[l].Slopes = level.From, level.Value, level.Shape, nil
	}
	for _, rule := range s.Rules {
		named := Rule{Or: rule.Or, Then: d.Levels[rule.Then].ID, Weight: rule.Weight}
		for _, c := range rule.If {
			criterion := d.Criteria[c.Input]
			condition := Condition{Criterion: criterion.ID, Not: c.Not, Words: map[string]float64{}}
			for t, weight := range c.Weights {
				if weight = scalar.Round(weight, wordDecimals); weight > 0 {
					condition.Words[criterion.Words[t].ID] = weight
				}
			}
			named.If = append(named.If, condition)
		}
		d.Rules = append(d.Rules, named)
	}
	return d
}

func (d Definition) weights() []float64 {
	weights := make([]float64, len(d.Criteria))
	for i, criterion := range d.Criteria {
		weights[i] = criterion.Weight
	}
	return weights
}
