package tracing

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/ogive/ogive/engine/neural"
)

// A Regression is a logistic model on item, concept and history features.
type Regression struct {
	Shared [sharedFeatures]float32
	Sparse map[uint64]float32
}

func (r *Regression) logit(s *State, it *Item) float64 {
	f := features{terms: make([]term, 0, 40)}
	f.describe(s, it)
	z := neural.Dot(r.Shared[:], f.shared[:])
	for _, t := range f.terms {
		z += r.Sparse[t.key] * t.value
	}
	return float64(z)
}

// The rows of a fit are cut into a fixed number of parts, so that its sums do not depend on the cores.
const parts = 4

// A part holds rows of features, with the sparse ones as places among the weights.
type part struct {
	shared   [][sharedFeatures]float32
	entries  []entry
	ends     []int
	outcomes []float32
	sums     []float64
}

type entry struct {
	place int32
	value float32
}

// A fit finds the weights of greatest posterior density. They start with the shared ones.
type fit struct {
	parts      [parts]part
	keys       []uint64
	weights    []float64
	precisions [families]float64
	workers    int
}

func (m *Model) eachRow(students []History, visit func(f *features, outcome float32)) {
	var f features
	for _, history := range students {
		s := blankState()
		for _, answer := range history {
			f.describe(s, answer.Item)
			visit(&f, answer.outcome())
			m.note(s, answer)
		}
	}
}

// newFit leaves out the pairs that occur too seldom to tell anything, which are most.
func (m *Model) newFit(students []History, workers int) *fit {
	const fewest = 6
	answers := countAnswers(students)
	counts, entries := make([]uint8, 1<<bits.Len(uint(64*answers))), 0
	count := func(t term) *uint8 { return &counts[t.key>>familyBits&uint64(len(counts)-1)] }
	m.eachRow(students, func(f *features, _ float32) {
		for _, t := range f.terms {
			if *count(t) = min(*count(t)+1, fewest); *count(t) == fewest || familyOf(t.key) <= ofConcept {
				entries++
			}
		}
	})
	f, places, row := &fit{precisions: startPrecisions, workers: workers}, map[uint64]int32{}, 0
	for i := range f.parts {
		f.parts[i] = part{shared: make([][sharedFeatures]float32, 0, answers/parts+1), entries: make([]entry, 0, entries/parts*9/8)}
	}
	m.eachRow(students, func(described *features, outcome float32) {
		p := &f.parts[row*parts/answers]
		row++
		for _, t := range described.terms {
			if *count(t) < fewest && familyOf(t.key) > ofConcept {
				continue
			}
			place, known := places[t.key]
			if !known {
				place = int32(sharedFeatures + len(f.keys))
				places[t.key], f.keys = place, append(f.keys, t.key)
			}
			p.entries = append(p.entries, entry{place, t.value})
		}
		p.shared, p.ends, p.outcomes = append(p.shared, described.shared), append(p.ends, len(p.entries)), append(p.outcomes, outcome)
	})
	f.weights = make([]float64, sharedFeatures+len(f.keys))
	for i, w := range startWeights {
		f.weights[i] = float64(w)
	}
	return f
}

// prior gives the mean and the precision of a weight.
func (f *fit) prior(place int) (mean, precision float64) {
	const sharedPrecision = 30
	switch {
	case place == constant:
		return 0, 1
	case place < sharedFeatures:
		return float64(startWeights[place]), sharedPrecision
	}
	return 0, f.precisions[familyOf(f.keys[place-sharedFeatures])]
}

// sweep returns the negative log-likelihood, and writes its gradient or, with curvature, its Hessian's diagonal.
func (f *fit) sweep(out []float64, curvature bool) (loss float64) {
	weights, losses := make([]float32, len(f.weights)), [parts]float64{}
	for i, w := range f.weights {
		weights[i] = float32(w)
	}
	each(f.workers, parts, func(i int) { losses[i] = f.parts[i].sweep(weights, curvature) })
	clear(out)
	for i := range f.parts {
		loss += losses[i]
		for place, sum := range f.parts[i].sums {
			out[place] += sum
		}
	}
	return loss
}

func (p *part) sweep(weights []float32, curvature bool) (loss float64) {
	const run = 256 // rows that are summed in single precision
	p.sums = append(p.sums[:0], make([]float64, len(weights))...)
	shared, from, likelihood := make([]float32, sharedFeatures), 0, 1.0
	for row, end := range p.ends {
		entries, x := p.entries[from:end], p.shared[row][:]
		from = end
		z := neural.Dot(weights[:sharedFeatures], x)
		for _, e := range entries {
			z += weights[e.place] * e.value
		}
		chance := sigmoid(float64(min(max(z, -30), 30)))
		slope := chance - float64(p.outcomes[row])
		if likelihood *= 1 - math.Abs(slope); likelihood < 1e-200 {
			loss, likelihood = loss-math.Log(likelihood), 1
		}
		if curvature {
			for i, value := range x {
				p.sums[i] += chance * (1 - chance) * float64(value*value)
			}
			for _, e := range entries {
				p.sums[e.place] += chance * (1 - chance) * float64(e.value*e.value)
			}
			continue
		}
		neural.AddScaled(shared, float32(slope), x)
		for _, e := range entries {
			p.sums[e.place] += slope * float64(e.value)
		}
		if row%run == 0 || row == len(p.ends)-1 {
			for i, sum := range shared {
				p.sums[i], shared[i] = p.sums[i]+float64(sum), 0
			}
		}
	}
	return loss - math.Log(likelihood)
}

// descend runs L-BFGS, on weights that are scaled to have the same curvature.
func (f *fit) descend(ctx context.Context, curvatures []float64, iterations int) {
	n := len(f.weights)
	origin, scales, gradient := slices.Clone(f.weights), make([]float64, n), make([]float64, n)
	for place := range scales {
		_, precision := f.prior(place)
		scales[place] = 1 / math.Sqrt(curvatures[place]+precision)
	}
	move := func(x []float64) {
		for place := range x {
			f.weights[place] = origin[place] + scales[place]*x[place]
		}
	}
	problem := optimize.Problem{
		Func: func(x []float64) float64 {
			move(x)
			loss := f.sweep(gradient, false)
			for place, w := range f.weights {
				mean, precision := f.prior(place)
				loss += precision * (w - mean) * (w - mean) / 2
				gradient[place] = scales[place] * (gradient[place] + precision*(w-mean))
			}
			return loss
		},
		// The line search asks for a gradient only where it has just asked for the value.
		Grad:   func(into, _ []float64) { copy(into, gradient) },
		Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() },
	}
	settings := &optimize.Settings{MajorIterations: iterations, Converger: &optimize.FunctionConverge{Absolute: 0.01, Relative: 1e-6, Iterations: 3}}
	// A search that stalls on rounding has still found the best weights so far, and the caller checks ctx.
	if result, _ := optimize.Minimize(problem, make([]float64, n), settings, &optimize.LBFGS{Store: 8}); result != nil {
		move(result.X)
	}
}

// reweigh sets each family's precision from the weights that it has (MacKay 1992), held near its start while they are few.
func (f *fit) reweigh(curvatures []float64) {
	const priorWeights = 20
	var determined, squares [families]float64
	for i, key := range f.keys {
		kind, curvature, w := familyOf(key), curvatures[sharedFeatures+i], f.weights[sharedFeatures+i]
		determined[kind] += curvature / (curvature + f.precisions[kind])
		squares[kind] += w * w
	}
	for kind, start := range startPrecisions {
		f.precisions[kind] = (determined[kind] + priorWeights) / (squares[kind] + priorWeights/start)
	}
}

func (m *Model) fitRegression(ctx context.Context, students []History, workers int) (*Regression, error) {
	const negligible = 1e-3
	f := m.newFit(students, workers)
	curvatures := make([]float64, len(f.weights))
	for round, iterations := range [...]int{20, 20, 20, 50} {
		if f.sweep(curvatures, true); round > 0 {
			f.reweigh(curvatures)
		}
		if f.descend(ctx, curvatures, iterations); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	r := &Regression{Sparse: make(map[uint64]float32, len(f.keys))}
	for place, w := range f.weights {
		if place < sharedFeatures {
			r.Shared[place] = float32(w)
		} else if math.Abs(w) > negligible {
			r.Sparse[f.keys[place-sharedFeatures]] = float32(w)
		}
	}
	return r, nil
}
