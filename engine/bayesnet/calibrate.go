package bayesnet

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// Answer is one student's answer to one question.
type Answer struct {
	Question int
	Correct  bool
}

// Rates are a question's guess and slip.
type Rates struct{ Guess, Slip float64 }

// Template is a question whose rates are to be estimated.
type Template struct {
	// Authored is the centre of the prior.
	Authored Rates
	// Build returns the question with other rates.
	Build func(Rates) (Question, error)
}

// ClassPrior is the shared-level prior, fitted to a class.
type ClassPrior struct {
	// Weights are those of SharedLevel's levels.
	Weights []float64
	// Offsets are added to the log odds of knowing each concept, at every level.
	Offsets []float64
}

// Prior returns the mixture.
func (c ClassPrior) Prior() Prior {
	prior := SharedLevel(len(c.Offsets))
	for l, level := range prior {
		if c.Weights != nil {
			prior[l].Weight = c.Weights[l]
		}
		for concept, offset := range c.Offsets {
			level.Known[concept] = logistic(logit(level.Known[concept]) + offset)
		}
	}
	return prior
}

// Calibration is what a class's answers say about a bank.
type Calibration struct {
	Rates []Rates
	// Evidence is the number of answers that bear on each guess and each slip.
	Evidence []Rates
	Class    ClassPrior
}

// RatePriorWorth is the number of answers that an authored guess or slip counts as.
const RatePriorWorth = 12

// Calibrate estimates every question's guess and slip, and the class's prior, by
// EM. The E step samples what each student knows (Wei and Tanner 1990), so its
// cost grows with the answers and not with 2ⁿ. A seed gives one result.
// progress may be nil.
func Calibrate(ctx context.Context, templates []Template, concepts int, students [][]Answer, seed uint64, progress func(done float64)) (Calibration, error) {
	const rounds, averaged = 60, 30
	e, err := newEstimator(templates, concepts, students, rand.New(rand.NewPCG(seed, 0)))
	if err != nil {
		return Calibration{}, err
	}
	// Few students need more draws each for the same sampling error.
	sweeps := min(max(3000/max(len(students), 1), 2), 30)
	for round := range rounds {
		if err := ctx.Err(); err != nil {
			return Calibration{}, err
		}
		// Early rounds forget their draws, and the last ones average them.
		keep := 1 - 1/float64(max(round-(rounds-averaged)+1, 1))
		e.counts.scale(keep)
		for sweep := range sweeps {
			if round == 0 && sweep == 0 {
				e.sweep(0)
			}
			e.sweep((1 - keep) / float64(sweeps))
		}
		e.maximise()
		if progress != nil {
			progress(float64(round+1) / rounds)
		}
	}
	return e.Calibration, nil
}

type estimator struct {
	Calibration
	*sampler
	templates []Template
}

func newEstimator(templates []Template, concepts int, students [][]Answer, rng *rand.Rand) (*estimator, error) {
	e := &estimator{templates: templates, Calibration: Calibration{Evidence: make([]Rates, len(templates)), Class: ClassPrior{Offsets: make([]float64, concepts)}}}
	questions := make([]Question, len(templates))
	for j, t := range templates {
		var err error
		if questions[j], err = t.Build(t.Authored.bounded()); err != nil {
			return nil, fmt.Errorf("question %d: %w", j+1, err)
		}
		e.Rates = append(e.Rates, t.Authored.bounded())
	}
	e.sampler = newSampler(questions, e.Class.Prior(), students, rng)
	return e, nil
}

// bounded keeps a right answer as evidence of knowing, and no answer impossible.
func (r Rates) bounded() Rates {
	const least, gap = 0.005, 0.05
	r = Rates{max(r.Guess, least), max(r.Slip, least)}
	shrink := min(1, (1-gap)/(r.Guess+r.Slip))
	return Rates{r.Guess * shrink, r.Slip * shrink}
}

func (e *estimator) maximise() {
	for j := range e.templates {
		e.improveRates(j)
	}
	// The uniform level counts as so many students, and an offset's prior SD is 1.
	const levelWorth, largestOffset = 16, 1.5
	usual := SharedLevel(0)
	e.Class.Weights = make([]float64, len(usual))
	for l, level := range usual {
		e.Class.Weights[l] = (e.counts.levels[l] + levelWorth*level.Weight) / (float64(len(e.students)) + levelWorth)
	}
	for c, offset := range e.Class.Offsets {
		gradient, information := e.counts.known[c]-offset, 1.0
		for l, level := range e.prior {
			n, p := e.counts.asked[c*len(usual)+l], level.Known[c]
			gradient, information = gradient-n*p, information+n*p*(1-p)
		}
		e.Class.Offsets[c] = min(max(offset+gradient/information, -largestOffset), largestOffset)
	}
	e.prior = e.Class.Prior()
}

// improveRates takes a step of Fisher scoring, under a Beta prior on each rate.
func (e *estimator) improveRates(j int) {
	const h = 1e-5
	t, now, table := e.templates[j], e.Rates[j], e.questions[j].Table
	byGuess, guessErr := t.Build(Rates{now.Guess + h, now.Slip})
	bySlip, slipErr := t.Build(Rates{now.Guess, now.Slip + h})
	if guessErr != nil || slipErr != nil {
		return
	}
	var g, s, gg, gs, ss float64
	for state, p := range table {
		n, right := e.counts.answers[j][state], e.counts.right[j][state]
		dg, ds, variance := (byGuess.Table[state]-p)/h, (bySlip.Table[state]-p)/h, p*(1-p)
		g, s = g+dg*(right-n*p)/variance, s+ds*(right-n*p)/variance
		gg, gs, ss = gg+n*dg*dg/variance, gs+n*dg*ds/variance, ss+n*ds*ds/variance
	}
	guessVariance, slipVariance, authored := now.Guess*(1-now.Guess), now.Slip*(1-now.Slip), t.Authored.bounded()
	e.Evidence[j] = Rates{gg * guessVariance, ss * slipVariance}
	g, gg = g+RatePriorWorth*(authored.Guess-now.Guess)/guessVariance, gg+RatePriorWorth/guessVariance
	s, ss = s+RatePriorWorth*(authored.Slip-now.Slip)/slipVariance, ss+RatePriorWorth/slipVariance
	determinant := gg*ss - gs*gs
	next := Rates{now.Guess + (ss*g-gs*s)/determinant, now.Slip + (gg*s-gs*g)/determinant}.bounded()
	if question, err := t.Build(next); err == nil && slices.Max(question.Table) < 1 {
		e.Rates[j], e.questions[j] = next, question
	}
}

func logistic(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

func logit(p float64) float64 { return math.Log(p / (1 - p)) }
