package irt

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// Flag is a reason to look at an item.
type Flag string

// The flags.
const (
	// SuspectKey: able students choose against the key.
	SuspectKey Flag = "suspect_key"
	// UnusedOption: of many wrong answers, next to none went to some option.
	UnusedOption Flag = "unused_option"
	// NoDiscrimination: able students do hardly better than others.
	NoDiscrimination Flag = "no_discrimination"
	// Misfit: the answers do not follow the curve.
	Misfit Flag = "misfit"
	// Drift: the item is harder or easier than its anchor says.
	Drift Flag = "drift"
	// NoVariance: everyone got the same score.
	NoVariance Flag = "no_variance"
	// Unbounded: without priors, the likelihood has no maximum for this item.
	Unbounded Flag = "unbounded"
)

// Band is a slice of an item's students, by ability.
type Band struct {
	Ability, Students float64
	// Observed and Expected are mean scores, as shares of the top score.
	Observed, Expected float64
}

// Option is what became of one option of a single-choice item.
type Option struct {
	Students int
	// Ability is the mean of those who chose it, judged by their other answers.
	Ability float64
	// Shares is the part of each band that chose it.
	Shares []float64
	Unused bool
}

// bandsOf cuts the points into runs of about equally many students. A point is
// shared between two bands where a cut falls inside it.
func bandsOf(students row) []row {
	const perBand, mostBands = 12, 8
	size := floats.Sum(students[:])
	bands := make([]row, min(max(int(size/perBand), 2), mostBands))
	width, below := size/float64(len(bands)), 0.0
	for q, n := range students[:points] {
		for g := range bands {
			if overlap := min(below+n, float64(g+1)*width) - max(below, float64(g)*width); overlap > 0 {
				bands[g][q] = overlap / n
			}
		}
		below += n
	}
	return bands
}

// measureFit compares the expected counts with the curve. Since each student
// counts through their posterior, missing answers do no harm, and the chi-square
// test is on the cautious side.
func (e *Estimate) measureFit(b *block, bands []row) {
	students := b.students()
	var observed, expected, variance, moment row
	for q, n := range students[:points] {
		mean, squares := 0.0, 0.0
		for k := range b.counts {
			share := float64(k) / float64(b.steps)
			observed[q] += share * b.counts[k][q]
			mean, squares = mean+share*b.chances[k][q], squares+share*share*b.chances[k][q]
		}
		expected[q], variance[q], moment[q] = n*mean, n*(squares-mean*mean), n*abilities[q]
	}
	chiSquare := 0.0
	for g := range bands {
		sum := func(r *row) float64 { return floats.Dot(bands[g][:], r[:]) }
		n := sum(&students)
		band := Band{sum(&moment) / n, n, sum(&observed) / n, sum(&expected) / n}
		e.Bands = append(e.Bands, band)
		e.RMSD += square(band.Observed-band.Expected) / float64(len(bands))
		chiSquare += square(n*(band.Observed-band.Expected)) / max(sum(&variance), 0.5)
	}
	e.RMSD = math.Sqrt(e.RMSD)
	e.FitP = distuv.ChiSquared{K: float64(max(len(bands)-min(len(b.free), 2), 1))}.Survival(chiSquare)
}

// review fills in what the answers say about an item, beyond its parameters.
func (f *fitter) review(j int, s *strata, e *Estimate) (takers sample) {
	b := f.items[j]
	bands := bandsOf(b.students())
	e.measureFit(b, bands)

	var scores, squares, products float64
	for k := range b.chances {
		own := s.judgedByOthers(&s.scores, int(f.firstRow[j])+k, &b.chances[k])
		takers = takers.plus(own)
		scores, squares, products = scores+float64(k)*own.n, squares+float64(k*k)*own.n, products+float64(k)*own.sum
	}
	e.MeanScore = scores / takers.n
	// The score test of a flat curve gives a slope that owes nothing to the priors.
	information := (squares - scores*e.MeanScore) * takers.variance()
	slope, se := (products-scores*takers.mean())/information, 1/math.Sqrt(information)
	if p := e.MeanScore; b.steps == 1 && information > 0 {
		// Guessing and slipping flatten what can be seen of a.
		visible := max((p-e.C)*(1-e.S-p)/((1-e.C-e.S)*p*(1-p)), 0.3)
		slope, se = slope/visible, se/visible
	}

	f.reviewOptions(j, s, e, bands, takers)
	const oneInHundred, oneInTwenty, flat, weak, visibleMisfit = 2.33, 1.64, 0.4, 0.8, 0.04
	constant := slices.Contains(f.tally[j], b.answers)
	suspect := e.LikelyKey > 0 || information > 0 && slope < -oneInHundred*se
	e.flag(SuspectKey, suspect)
	e.flag(NoDiscrimination, !suspect && information > 0 && slope < flat && slope+oneInTwenty*se < weak)
	e.flag(Misfit, !suspect && e.FitP < 0.05 && e.RMSD > visibleMisfit && e.Drift == 0)
	e.flag(UnusedOption, slices.ContainsFunc(e.Options, func(o Option) bool { return o.Unused }))
	e.flag(Drift, e.Drift != 0)
	e.flag(NoVariance, constant && b.answers > 1)
	e.flag(Unbounded, slices.ContainsFunc(b.free, func(v int) bool {
		low, high := b.walls(v)
		return v <= b.steps && (b.values[v] <= low || b.values[v] >= high)
	}))
	return takers
}

func (e *Estimate) flag(flag Flag, raised bool) {
	if raised {
		e.Flags = append(e.Flags, flag)
	}
}

func (f *fitter) reviewOptions(j int, s *strata, e *Estimate, bands []row, takers sample) {
	b, spec := f.items[j], f.data.Items[j]
	if spec.Key < 1 || spec.Key > spec.Options || b.steps > 1 {
		return
	}
	choosers := make([]sample, spec.Options)
	var everyone row
	for k := range b.chances {
		s.each(&s.scores, int(f.firstRow[j])+k, func(n float64, posterior *row) { floats.AddScaled(everyone[:], n, posterior[:]) })
	}
	for o := range choosers {
		chances := &b.chances[0]
		if o+1 == spec.Key {
			chances = &b.chances[1]
		}
		choosers[o] = s.judgedByOthers(&s.options, s.firstOption[j]+o, chances)
		var own row
		s.each(&s.options, s.firstOption[j]+o, func(n float64, posterior *row) { floats.AddScaled(own[:], n, posterior[:]) })
		option := Option{Students: int(choosers[o].n), Ability: choosers[o].mean()}
		for g := range bands {
			option.Shares = append(option.Shares, floats.Dot(bands[g][:], own[:])/max(floats.Dot(bands[g][:], everyone[:]), leastChance))
		}
		e.Options = append(e.Options, option)
	}
	key, wrong := choosers[spec.Key-1], -choosers[spec.Key-1].n
	for _, own := range choosers {
		wrong += own.n
	}
	// above is by how many standard errors one group's ability exceeds another's.
	above := func(one, other sample) float64 {
		return (one.mean() - other.mean()) / math.Sqrt(takers.variance()*(1/one.n+1/other.n))
	}
	strongest := 0.0
	for o, own := range choosers {
		if o+1 == spec.Key {
			continue
		}
		const wrongPerOption, fewest = 5, 5
		e.Options[o].Unused = wrong >= float64(wrongPerOption*(spec.Options-1)) && own.n <= wrong/100
		// A small class gives weak evidence from ability, but then it also tells that most chose one wrong option.
		evidence, bar := above(own, takers.minus(own)), 2.3
		if own.n >= takers.n/2 && own.n >= 3*key.n {
			bar = 0.5
		}
		if own.n == takers.n && own.n >= 2*fewest {
			evidence = math.Inf(1)
		}
		if own.n >= fewest && evidence > max(bar, strongest) && (key.n < 2 || own.mean() > key.mean()) {
			strongest, e.LikelyKey = evidence, o+1
		}
	}
}
