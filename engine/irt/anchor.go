package irt

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// An anchor has drifted when its difficulty among the new students differs by
// at least leastDrift, and by driftErrors standard errors.
const (
	leastDrift  = 0.4
	driftErrors = 3.0
)

// fitAnchored holds the anchors fixed and estimates each cohort's mean and SD.
// Anchors that drift are let go, worst first, and estimated from the new
// students alone. It returns the drift of those items.
//
// If the earlier students' answers are there too, they then hold the scale and
// all items are refined: otherwise a first, rough calibration would stand for ever.
func fitAnchored(ctx context.Context, d Data, options Options) (*fitter, map[int]float64, error) {
	const mostRounds = 5
	drifts := map[int]float64{}
	earlier := func(student int) bool { return d.Cohorts[d.cohortOf(student)].Earlier }
	recent := d.keeping(func(student int, _ Response) bool { return !earlier(student) })
	var f *fitter
	for round := 0; ; round++ {
		var err error
		f, err = newFitter(d.keeping(func(student int, r Response) bool { return drifts[int(r.Item)] == 0 || !earlier(student) }), options)
		if err != nil {
			return nil, nil, err
		}
		for j, spec := range d.Items {
			if spec.Anchor != nil && drifts[j] == 0 {
				f.items[j].setItem(*spec.Anchor)
				f.items[j].free = nil
			}
		}
		for c, cohort := range d.Cohorts {
			if cohort.Earlier && cohort.Ability.SD > 0 {
				f.cohorts[c].values = []float64{cohort.Ability.Mean, math.Log(cohort.Ability.SD)}
			} else {
				f.releaseCohort(f.cohorts[c], meanAt, logSDAt)
			}
		}
		if err := f.fit(ctx); err != nil {
			return nil, nil, err
		}
		if round == mostRounds || !f.findDrift(recent, drifts) {
			break
		}
	}
	if !slices.ContainsFunc(d.Cohorts, func(c Cohort) bool { return c.Earlier }) {
		return f, drifts, nil
	}
	for c, cohort := range d.Cohorts {
		if cohort.Earlier {
			f.releaseCohort(f.cohorts[c])
		}
	}
	for j, spec := range d.Items {
		if spec.Anchor != nil && f.items[j].answers > 0 {
			f.release(j)
		}
	}
	return f, drifts, f.fit(ctx)
}

// findDrift adds the anchors that drift most, and reports whether there are any.
func (f *fitter) findDrift(recent Data, drifts map[int]float64) bool {
	counts := make([]row, f.rows)
	newPatterns(recent, f.workers).expect(f.chances, counts)
	shifts, errors, anchors := make([]float64, len(f.items)), make([]float64, len(f.items)), 0
	for j, spec := range recent.Items {
		if spec.Anchor == nil || drifts[j] != 0 {
			continue
		}
		anchors++
		shift, information := shiftOf(*spec.Anchor, counts[f.firstRow[j]:][:len(f.tally[j])])
		if math.Abs(shift) >= leastDrift {
			shifts[j], errors[j] = shift, math.Abs(shift)/math.Sqrt(1/information+square(spec.AnchorSE))
		}
	}
	// A large drift moves the cohort's mean, and so makes sound items look off.
	bar, found := max(driftErrors, 0.7*floats.Max(errors)), false
	for j, shift := range shifts {
		const fewestAnchors = 3
		if errors[j] >= bar && anchors > fewestAnchors {
			drifts[j], anchors, found = shift, anchors-1, true
		}
	}
	return found
}

// shiftOf finds how much harder an item is for some students than its
// parameters say, by Fisher scoring under a wide prior.
func shiftOf(it Item, counts []row) (shift, information float64) {
	const priorPrecision, h = 0.25, 1e-4
	var here, beside []float64
	for range 12 {
		gradient := -shift * priorPrecision
		information = priorPrecision
		for q, theta := range abilities[:points] {
			here, beside = it.Chances(here[:0], theta-shift), it.Chances(beside[:0], theta-shift-h)
			students, own := 0.0, 0.0
			for k, p := range here {
				score := (beside[k] - p) / h / max(p, 1e-9)
				gradient, students, own = gradient+counts[k][q]*score, students+counts[k][q], own+p*score*score
			}
			information += students * own
		}
		step := min(max(gradient/information, -1), 1)
		if shift += step; math.Abs(step) < 1e-3 {
			break
		}
	}
	return shift, information
}
