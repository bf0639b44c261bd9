package fuzzy

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// tuner moves peaks while that grades more training rows correctly. It keeps what
// each input says of each row and class, so that a trial redoes only one input.
type tuner struct {
	Data
	rows   []Label
	method Method
	alpha  float64
	peaks  [][]float64
	loss   float64

	inputs []verdicts
	// others is the rule so far without the input on trial: per row and class, its
	// lowest degree and the sum and number of its degrees; per class, whether it
	// has a condition.
	others struct {
		lowest, sum, count []float64
		speaks             []bool
	}
	memberships [][]float64
}

// verdicts are one input's degrees per row and class, NaN where it says nothing.
type verdicts struct {
	degrees []float64
	speaks  []bool
	// astray counts the classes that lie mostly in another term than their own. No
	// move may add to it, or a rule would say that Average work earns Poor.
	astray int
}

func newTuner(d Data, peaks [][]float64, method Method, alpha float64) *tuner {
	t := &tuner{Data: d, rows: d.labels(), method: method, alpha: alpha, peaks: peaks, inputs: make([]verdicts, len(peaks))}
	classes := len(d.Bands)
	t.memberships = slices.Collect(slices.Chunk(make([]float64, len(t.rows)*classes), classes))
	for i := range peaks {
		t.inputs[i] = verdicts{degrees: make([]float64, len(t.rows)*classes), speaks: make([]bool, classes)}
		t.refresh(i)
	}
	t.setAside(0)
	t.loss = t.judge(0)
	return t
}

func (t *tuner) astray() (count int) {
	for _, input := range t.inputs {
		count += input.astray
	}
	return count
}

func (t *tuner) tune() {
	for range tuningPasses {
		before := t.loss
		for i, input := range t.Inputs {
			t.setAside(i)
			astray := t.inputs[i].astray
			input.descend(t.peaks[i], func() bool {
				t.refresh(i)
				loss := t.judge(i)
				improved := loss < t.loss && t.inputs[i].astray <= astray
				if improved {
					t.loss, astray = loss, t.inputs[i].astray
				}
				return improved
			})
			t.refresh(i)
		}
		if t.loss == before {
			return
		}
	}
}

func (t *tuner) refresh(i int) {
	classes := len(t.Bands)
	variable := Partition(t.Inputs[i].Min, t.Inputs[i].Max, t.peaks[i])
	for row, marks := range t.Marks {
		if t.memberships[row] = t.memberships[row][:0]; !leftOut(marks[i]) {
			t.memberships[row] = t.memberships[row][:classes]
			variable.fuzzify(marks[i], t.memberships[row])
		}
	}
	t.inputs[i].astray = 0
	for class, subsethood := range Subsethoods(t.memberships, t.rows, classes, classes) {
		if floats.MaxIdx(subsethood.Terms) != class {
			t.inputs[i].astray++
		}
		condition, speaks := subsethood.Condition(i, t.method, t.alpha)
		t.inputs[i].speaks[class] = speaks
		for row, memberships := range t.memberships {
			degree := math.NaN()
			if speaks && len(memberships) > 0 {
				degree = condition.degree(memberships)
			}
			t.inputs[i].degrees[row*classes+class] = degree
		}
	}
}

func (t *tuner) setAside(trial int) {
	cells, o := len(t.inputs[0].degrees), &t.others
	o.lowest, o.sum, o.count, o.speaks = slices.Repeat([]float64{1}, cells), make([]float64, cells), make([]float64, cells), make([]bool, len(t.Bands))
	for i, input := range t.inputs {
		if i == trial {
			continue
		}
		for class, speaks := range input.speaks {
			o.speaks[class] = o.speaks[class] || speaks
		}
		for cell, degree := range input.degrees {
			if !math.IsNaN(degree) {
				o.lowest[cell], o.sum[cell], o.count[cell] = min(o.lowest[cell], degree), o.sum[cell]+degree, o.count[cell]+1
			}
		}
	}
}

// judge counts the rows that get a wrong grade or none.
func (t *tuner) judge(trial int) float64 {
	classes, o, own := len(t.Bands), &t.others, t.inputs[trial]
	fallback := -1
	for class := classes - 1; class >= 0; class-- {
		if !o.speaks[class] && !own.speaks[class] {
			fallback = class
		}
	}
	strengths, supports, loss := make([]float64, classes), make([]float64, classes), 0.0
	for row, label := range t.rows {
		best, silenced := 0.0, false
		for class := range classes {
			cell := row*classes + class
			lowest, sum, count := o.lowest[cell], o.sum[cell], o.count[cell]
			if degree := own.degrees[cell]; !math.IsNaN(degree) {
				lowest, sum, count = min(lowest, degree), sum+degree, count+1
			}
			strengths[class], supports[class] = lowest*min(count, 1), sum/max(count, 1)
			best, silenced = max(best, strengths[class]), silenced || count == 0 && (o.speaks[class] || own.speaks[class])
		}
		if fallback >= 0 && best < Beta && !silenced {
			strengths[fallback], best = 1, 1
		}
		if best < tie || strongest(strengths, supports, t.method == SBA) != label.Class {
			loss++
		}
	}
	return loss
}
