package irt

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// Model says which parameters are estimated.
type Model string

// The models. PCM and GPCM are Rasch and 2PL with partial credit allowed.
const (
	// Auto frees each parameter of each item once it has answers enough.
	Auto    Model = "auto"
	Rasch   Model = "rasch"
	TwoPL   Model = "2pl"
	ThreePL Model = "3pl"
	FourPL  Model = "4pl"
	PCM     Model = "pcm"
	GPCM    Model = "gpcm"
)

// Auto frees a parameter of an item that has more than so many answers.
const (
	AnswersForSlope = 20
	AnswersForGuess = 300
	AnswersForSlip  = 1000
)

func (p *problem) roughly(leftToGain float64) bool {
	return leftToGain < max(1e-2, 1e-5*math.Abs(p.logLikelihood))
}

// finely goes on to the last digits where passes are cheap. Elsewhere it stops
// with every estimate within a twentieth of its standard error.
func (p *problem) finely(leftToGain float64) bool {
	const cheap = 200_000
	return leftToGain < 1e-9 || p.cost() > cheap && leftToGain < min(max(1e-5, square(p.logLikelihood/1e9)), 1e-3)
}

// usualGuess and usualSlip are the priors of logit c and logit s in the 3PL and 4PL.
var usualGuess, usualSlip = Normal{-1.4, 0.5}, Normal{-2.9, 0.5}

// fitter sets a problem up for a model, and solves it.
type fitter struct {
	*problem
	data    Data
	options Options
	tally   [][]int

	slopes, setSteps, assumedSteps *pool
	// guessing says that Auto has found guessing on items whose guess was unknown.
	guessing  bool
	converged bool
}

func newFitter(d Data, options Options) (*fitter, error) {
	tally, err := d.tally()
	if err != nil {
		return nil, err
	}
	f := &fitter{
		problem: newProblem(d, tally, options.Workers), data: d, options: options, tally: tally,
		slopes: newPool(0.4, 0.35, 10), setSteps: newPool(1, 0.8, 4), assumedSteps: newPool(1, 1.2, 4),
	}
	f.pools = []*pool{f.slopes, f.setSteps, f.assumedSteps}
	if options.Progress != nil {
		f.onPass = options.Progress
	}
	for j := range d.Items {
		f.start(j)
		f.release(j)
	}
	if f.equalSlopes() {
		f.releaseCohort(f.cohorts[0], logSDAt)
	}
	return f, nil
}

func (f *fitter) equalSlopes() bool { return f.options.Model == Rasch || f.options.Model == PCM }

// start takes each step from the odds of its two scores.
func (f *fitter) start(j int) {
	it := f.data.Items[j].Authored
	switch model := f.options.Model; {
	case len(it.Steps) > 1 || model != Auto && model != ThreePL && model != FourPL:
		it.C, it.S = 0, 0
	case model == ThreePL:
		it.C, it.S = logistic(usualGuess.Mean), 0
	case model == FourPL:
		it.C, it.S = logistic(usualGuess.Mean), logistic(usualSlip.Mean)
	case f.guessing && f.data.Items[j].GuessUnknown:
		it.C = logistic(usualGuess.Mean)
	}
	if f.equalSlopes() {
		it.A = 1
	}
	if counts := f.tally[j]; total(counts) > 0 {
		it.Steps = make([]float64, len(it.Steps))
		for k := range it.Steps {
			share := (float64(counts[k+1]) + 0.5) / float64(counts[k]+counts[k+1]+1)
			share = min(max((share-it.C)/(1-it.C-it.S), share/4), 1-(1-share)/4)
			it.Steps[k] = -logit(share) * math.Sqrt(1+square(it.A/1.7)) / it.A
		}
	}
	f.items[j].setItem(it)
}

// release frees an item's parameters as the model says, and gives them priors.
func (f *fitter) release(j int) {
	b, spec, model := f.items[j], f.data.Items[j], f.options.Model
	b.free, b.priors = nil, nil
	if b.answers == 0 {
		return
	}
	// With a score that nobody got, the likelihood alone has no maximum.
	needsPriors := !f.options.NoPriors || slices.Contains(f.tally[j], 0)
	free := func(p prior) {
		if b.free = append(b.free, p.at); needsPriors {
			b.priors = append(b.priors, p)
		}
	}
	if b.steps == 1 && f.options.usualPriors() {
		// As a density in a, LogNormal(0, 0.5) has its mode where log a is −0.5².
		free(prior{of: itsLogarithm, at: slopeAt, Normal: Normal{-0.25, 0.5}})
		free(prior{at: 1, Normal: Normal{0, 2}})
		if free(prior{at: b.guessAt(), Normal: usualGuess}); model == FourPL {
			free(prior{at: b.slipAt(), Normal: usualSlip})
		}
		return
	}
	if !f.equalSlopes() && (model != Auto || b.answers > AnswersForSlope) {
		free(prior{itsLogarithm, slopeAt, Normal{Mean: math.Log(spec.Authored.A)}, f.slopes})
	}
	steps := f.assumedSteps
	if spec.DifficultySet {
		steps = f.setSteps
	}
	for k, step := range spec.Authored.Steps {
		free(prior{itsStep, 1 + k, Normal{Mean: step}, steps})
	}
	// Guesses and slips have no pool: its shift would drift down with all of them, and take the slopes along.
	if b.steps == 1 && b.item().C > 0 && b.answers > AnswersForGuess {
		free(prior{at: b.guessAt(), Normal: Normal{logit(cmp.Or(spec.Authored.C, logistic(usualGuess.Mean))), usualGuess.SD}})
	}
	if b.steps == 1 && b.item().S > 0 && b.answers > AnswersForSlip {
		free(prior{at: b.slipAt(), Normal: Normal{logit(cmp.Or(spec.Authored.S, logistic(usualSlip.Mean))), usualSlip.SD}})
	}
}

func (f *fitter) releaseCohort(b *block, values ...int) {
	b.free, b.priors = values, nil
	if !f.options.NoPriors {
		for _, v := range values {
			b.priors = append(b.priors, prior{at: v, Normal: Normal{0, [...]float64{meanAt: 1.5, logSDAt: 0.4}[v]}})
		}
	}
}

// fit alternates between the parameters and the spread of their pools.
func (f *fitter) fit(ctx context.Context) (err error) {
	const mostRounds, settled = 4, 0.05
	pooled := slices.ContainsFunc(f.items, func(b *block) bool { return len(b.priors) > 0 && b.priors[0].pool != nil })
	for round := 0; pooled && round < mostRounds; round++ {
		if _, err := f.maximise(ctx, f.roughly); err != nil {
			return err
		}
		if f.spreadPools() < settled {
			break
		}
	}
	f.converged, err = f.maximise(ctx, f.finely)
	return err
}

// tryGuessing keeps a guess on the items whose guess is unknown if it raises the
// log-likelihood by more than chance would: a half for each free parameter.
func (f *fitter) tryGuessing(ctx context.Context) error {
	var unknown []int
	freed := 0
	for j, b := range f.items {
		if f.data.Items[j].GuessUnknown && b.steps == 1 && len(b.free) > 0 {
			if unknown = append(unknown, j); b.answers > AnswersForGuess {
				freed++
			}
		}
	}
	if f.options.Model != Auto || 2*freed <= len(unknown) {
		return nil
	}
	if _, err := f.maximise(ctx, f.roughly); err != nil {
		return err
	}
	needed, without := f.logLikelihood+float64(freed)/2, make([]Item, len(unknown))
	f.guessing = true
	for i, j := range unknown {
		without[i] = f.items[j].item()
		f.start(j)
		f.release(j)
	}
	_, err := f.maximise(ctx, func(leftToGain float64) bool {
		const hopeless = 20
		return f.logLikelihood > needed || f.roughly(leftToGain) || f.logLikelihood+hopeless*leftToGain < needed
	})
	if f.guessing = f.logLikelihood > needed; !f.guessing {
		for i, j := range unknown {
			f.items[j].setItem(without[i])
			f.release(j)
		}
	}
	return err
}

// model names the simplest model that covers what was fitted.
func (f *fitter) model() Model {
	has := func(test func(*block) bool) bool { return slices.ContainsFunc(f.items, test) }
	switch {
	case f.options.Model != Auto:
		return f.options.Model
	case has(func(b *block) bool { return b.steps > 1 }):
		return GPCM
	case has(func(b *block) bool { return b.item().S > 0 }):
		return FourPL
	case has(func(b *block) bool { return b.item().C > 0 }):
		return ThreePL
	}
	return TwoPL
}
