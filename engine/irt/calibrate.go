package irt

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Options say how to calibrate. The zero value is Auto on all cores.
type Options struct {
	Model Model
	// NoPriors gives plain maximum likelihood, which needs hundreds of students.
	NoPriors bool
	// FixedPriors keeps the usual priors of the 3PL and 4PL even on adaptive answers.
	FixedPriors bool
	Workers     int
	// Progress hears how many passes over the students have been made.
	Progress func(passes int)

	// pooled gives the 3PL and 4PL priors from the rest of the bank.
	pooled bool
}

// Estimate is one item's calibration.
type Estimate struct {
	Item
	// SE holds the standard errors, and 0 for what was not estimated.
	SE Item
	// Learned marks the parameters that come mainly from the answers.
	Learned struct{ A, B, C, S bool }
	Answers int
	// MeanScore says little in an adaptive test, where it is near a half for any item.
	MeanScore float64
	// RMSD is the typical gap between the bands' mean scores and the curve, and
	// FitP the chance of one as large if the curve is right.
	RMSD, FitP float64
	Bands      []Band
	Options    []Option
	// LikelyKey is the option, from 1, that able students prefer to the key, or 0.
	LikelyKey int
	// Drift is how much harder than its anchor the item has become, or 0.
	Drift float64
	Flags []Flag
}

// Assumed names those of a, b, c and s that come mostly from the prior. A guess
// or slip of 0 is no part of the model.
func (e Estimate) Assumed() []string {
	names := []string{}
	for i, learned := range []bool{e.Learned.A, e.Learned.B, e.Learned.C || e.C == 0, e.Learned.S || e.S == 0} {
		if !learned {
			names = append(names, "abcs"[i:i+1])
		}
	}
	return names
}

// Result is a calibration.
type Result struct {
	Model Model
	// LogLikelihood is without the priors.
	LogLikelihood float64
	Converged     bool
	Passes        int
	// ExactErrors is false when the data was too large for more than an approximation.
	ExactErrors bool
	Items       []Estimate
	// Abilities are the students' posterior means (EAP) and SDs.
	Abilities   []Normal
	Cohorts     []Normal
	Reliability float64
	// Classical is nil when the answers look like those of an adaptive test.
	Classical *Classical
}

// Calibrate estimates the items' parameters. Without anchors, the students' mean
// ability is 0 and, unless slopes are equal, their SD is 1.
func Calibrate(ctx context.Context, d Data, options Options) (Result, error) {
	options.Model, options.Workers = cmp.Or(options.Model, Auto), cmp.Or(options.Workers, runtime.GOMAXPROCS(0))
	if err := options.check(d); err != nil {
		return Result{}, err
	}
	anchored := d.anchored()
	if !anchored || d.CohortOf == nil {
		d.CohortOf, d.Cohorts = nil, []Cohort{{}}
	}
	var f *fitter
	var drifts map[int]float64
	var err error
	if anchored {
		f, drifts, err = fitAnchored(ctx, d, options)
	} else if f, err = newFitter(d, options); err == nil {
		err = cmp.Or(f.tryGuessing(ctx), f.fit(ctx))
	}
	if err != nil {
		return Result{}, err
	}
	if math.IsNaN(f.logLikelihood) || math.IsInf(f.logLikelihood, 0) {
		return Result{}, errors.New("the items' parameters make the answers impossible")
	}
	result := f.result(ctx, drifts)
	// Adaptive answers say little about the scale, so fixed priors on many items would shrink every a.
	if result.Classical == nil && options.usualPriors() && !options.NoPriors && !options.FixedPriors {
		options.pooled = true
		return Calibrate(ctx, d, options)
	}
	return result, ctx.Err()
}

func (o Options) usualPriors() bool { return !o.pooled && (o.Model == ThreePL || o.Model == FourPL) }

func (o Options) check(d Data) error {
	if !slices.Contains([]Model{Auto, Rasch, TwoPL, ThreePL, FourPL, PCM, GPCM}, o.Model) {
		return fmt.Errorf("%q is not a model", o.Model)
	}
	if d.CohortOf != nil && len(d.CohortOf) != len(d.Students) {
		panic("irt: length mismatch")
	}
	return nil
}

// anchored reports whether some anchor has an answer.
func (d Data) anchored() bool {
	isAnchor := func(spec Spec) bool { return spec.Anchor != nil }
	return slices.ContainsFunc(d.Items, isAnchor) && slices.ContainsFunc(d.Students, func(answers []Response) bool {
		return slices.ContainsFunc(answers, func(r Response) bool { return int(r.Item) < len(d.Items) && isAnchor(d.Items[r.Item]) })
	})
}

func (f *fitter) result(ctx context.Context, drifts map[int]float64) Result {
	s := f.stratify()
	r := Result{
		Model: f.model(), LogLikelihood: f.logLikelihood, Converged: f.converged, Passes: f.passes,
		Items: make([]Estimate, len(f.items)), Abilities: s.abilities,
	}
	for _, cohort := range f.cohorts {
		r.Cohorts = append(r.Cohorts, cohort.normal())
		// The likelihood is reported for weights that sum to 1 over the grid.
		r.LogLikelihood -= floats.Sum(cohort.counts[0][:]) * math.Log(floats.Sum(cohort.chances[0][:]))
	}
	r.ExactErrors = f.covary(ctx, s)
	takers := make([]sample, len(f.items))
	split(f.workers, len(f.items), func(_, from, to int) {
		for j := from; j < to; j++ {
			r.Items[j] = f.items[j].estimate()
			if r.Items[j].Drift = drifts[j]; r.Items[j].Answers > 0 {
				takers[j] = f.review(j, s, &r.Items[j])
			}
		}
	})
	var answered []Normal
	for i, ability := range r.Abilities {
		if len(f.data.Students[i]) > 0 {
			answered = append(answered, ability)
		}
	}
	r.Reliability = Reliability(answered)
	if !looksAdaptive(takers) {
		r.Classical = Classically(f.data)
	}
	return r
}

func (b *block) estimate() Estimate {
	e := Estimate{Item: b.item(), Answers: b.answers, SE: Item{Steps: make([]float64, b.steps)}, FitP: 1}
	e.SE.A, e.Learned.A = b.uncertainty(theValue, slopeAt)
	for k := range e.Steps {
		se, learned := b.uncertainty(itsStep, 1+k)
		e.SE.Steps[k], e.Learned.B = se, e.Learned.B || learned
	}
	e.SE.C, e.Learned.C = b.uncertainty(theValue, b.guessAt())
	e.SE.S, e.Learned.S = b.uncertainty(theValue, b.slipAt())
	e.SE.C, e.SE.S = e.SE.C*e.C*(1-e.C), e.SE.S*e.S*(1-e.S)
	return e
}

// Reliability is the share of the variance of ability that the estimates capture.
func Reliability(estimates []Normal) float64 {
	var means sample
	errorVariance := 0.0
	for _, e := range estimates {
		means = means.plus(sample{1, e.Mean, e.Mean * e.Mean})
		errorVariance += e.SD * e.SD / float64(len(estimates))
	}
	return means.variance() / max(means.variance()+errorVariance, leastChance)
}
