package fuzzy

import (
	"math"
	"math/rand/v2"
	"slices"
)

// FairRules returns a rule for each term of each input, which concludes the level
// of the same rank and carries the input's weight. Under TSK inference, on terms
// from Partition and levels of increasing value, the score is then a weighted
// mean of increasing functions: no better mark can lower it.
func FairRules(inputs []Variable, weights []float64, levels int) []Rule {
	var rules []Rule
	largest := slices.Max(weights)
	for i, input := range inputs {
		for t := range input.Terms {
			if weight := math.Round(100*weights[i]/largest) / 100; weight > 0 {
				rules = append(rules, Rule{If: []Condition{Is(i, t, len(input.Terms))}, Then: rank(t, len(input.Terms), levels), Weight: weight})
			}
		}
	}
	return rules
}

func rank(term, terms, levels int) int {
	return int(math.Round(float64(term*(levels-1)) / float64(terms-1)))
}

// Fair returns a system with the same terms and levels by name, in the form of
// FairRules. Zero marks get the bottom of its scale and full marks the top.
func Fair(s *System, weights []float64) *System {
	peaks := make([][]float64, len(s.Inputs))
	values := s.fairValues()
	for i, input := range s.Inputs {
		for t := range input.Terms {
			place := float64(t*(len(values)-1)) / float64(len(input.Terms)-1)
			below, above := values[int(place)], values[int(math.Ceil(place))]
			peaks[i] = append(peaks[i], input.AtShare(s.scale().Share(below+(above-below)*math.Mod(place, 1))))
		}
		peaks[i] = input.spaced(peaks[i])
	}
	return s.fairWith(peaks, weights)
}

// fairValues keeps an inner level's value if it lies within the level.
func (s *System) fairValues() []float64 {
	last := len(s.Levels) - 1
	values := make([]float64, last+1)
	values[0], values[last] = s.Min, s.Max
	for l := 1; l < last; l++ {
		if values[l] = s.Levels[l].Value; s.LevelOf(values[l]) != l {
			values[l] = (s.Levels[l].From + s.Levels[l+1].From) / 2
		}
	}
	return values
}

func (s *System) fairWith(peaks [][]float64, weights []float64) *System {
	fair := &System{Min: s.Min, Max: s.Max, Inference: TSK, Stretch: true, Levels: slices.Clone(s.Levels)}
	for l, value := range s.fairValues() {
		fair.Levels[l].Value, fair.Levels[l].Slopes = value, nil
	}
	for i, input := range s.Inputs {
		fair.Inputs = append(fair.Inputs, Partition(input.Min, input.Max, peaks[i]))
	}
	fair.Rules = FairRules(fair.Inputs, weights, len(fair.Levels))
	return fair
}

// Repair returns the fair system whose grades come closest to those of the rows,
// by moving its peaks and weights.
func Repair(s *System, d Data) *System {
	start := Fair(s, slices.Repeat([]float64{1}, len(s.Inputs)))
	b := newBlend(d.thinned(), 0)
	peaks := make([][]float64, len(s.Inputs))
	rescore := func(i int) {
		variable := Partition(s.Inputs[i].Min, s.Inputs[i].Max, peaks[i])
		memberships := make([]float64, len(peaks[i]))
		b.set(i, func(mark float64) (score float64) {
			variable.fuzzify(mark, memberships)
			for t, membership := range memberships {
				if membership > 0 {
					score += membership * start.Levels[rank(t, len(memberships), len(start.Levels))].Value
				}
			}
			return score
		})
	}
	for i, input := range start.Inputs {
		for t := range input.Terms {
			peaks[i] = append(peaks[i], input.Typical(t))
		}
		peaks[i] = input.spaced(peaks[i])
		rescore(i)
	}
	for range tuningPasses {
		b.tuneWeights()
		for i, input := range s.Inputs {
			input.descend(peaks[i], func() bool {
				rescore(i)
				return b.improved()
			})
			rescore(i)
		}
	}
	return s.fairWith(peaks, b.weights)
}

// Sample returns repeatable marks with the grades that a system gives them, to
// repair it by when there are no past grades. As in a real class, each row's marks
// lie around a level of its own.
func Sample(s *System) Data {
	d := Data{Inputs: s.Inputs, Min: s.Min, Max: s.Max}
	for _, level := range s.Levels {
		d.Bands = append(d.Bands, level.From)
	}
	g, rng := NewGrader(s), rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		marks, level := make([]float64, len(s.Inputs)), rng.Float64()
		for i, input := range s.Inputs {
			marks[i] = input.AtShare(level + 0.15*rng.NormFloat64())
		}
		if result := g.Grade(marks); result.Fired {
			d.Marks, d.Grades = append(d.Marks, marks), append(d.Grades, result.Score)
		}
	}
	return d
}
