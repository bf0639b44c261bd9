package tracing

import (
	"maps"
	"math"
	"slices"
)

// A Chain is Bayesian knowledge tracing's model of one concept (Corbett and Anderson 1995):
// it is known at first, or learnt after some answer, and never forgotten.
type Chain struct{ Start, Learn, Guess, Slip float64 }

// usualChain is the prior, worth a few observations, and serves concepts without data.
var usualChain = Chain{Start: 0.4, Learn: 0.1, Guess: 0.25, Slip: 0.1}

func (c Chain) chance(known float64) float64 { return known*(1-c.Slip) + (1-known)*c.Guess }

func (c Chain) emissions(correct bool) (ifUnknown, ifKnown float64) {
	if correct {
		return c.Guess, 1 - c.Slip
	}
	return 1 - c.Guess, c.Slip
}

func (c Chain) after(known float64, correct bool) float64 {
	ifUnknown, ifKnown := c.emissions(correct)
	known = known * ifKnown / (known*ifKnown + (1-known)*ifUnknown)
	// Short of certainty, so that later wrong answers still count.
	return min(known+(1-known)*c.Learn, 1-1e-6)
}

func (m *Model) chain(concept int64) Chain {
	if c, ok := m.Chains[concept]; ok {
		return c
	}
	return usualChain
}

func (m *Model) known(concept int64, r Record) float64 {
	if r.Answers() == 0 {
		return m.chain(concept).Start
	}
	return float64(r.Known)
}

func (m *Model) chainChance(s *State, it *Item) (mean float64) {
	for _, id := range it.tags() {
		mean += m.chain(id).chance(m.known(id, s.concept(id))) / float64(len(it.tags()))
	}
	return mean
}

func fitChains(students []History, workers int) map[int64]Chain {
	runs := map[int64][][]bool{}
	for _, history := range students {
		own := map[int64][]bool{}
		for _, answer := range history {
			for _, id := range answer.tags() {
				own[id] = append(own[id], answer.Correct)
			}
		}
		for id, run := range own {
			runs[id] = append(runs[id], run)
		}
	}
	ids := slices.Collect(maps.Keys(runs))
	fitted, chains := make([]Chain, len(ids)), make(map[int64]Chain, len(ids))
	each(workers, len(ids), func(i int) { fitted[i] = fitChain(runs[ids[i]]) })
	for i, id := range ids {
		chains[id] = fitted[i]
	}
	return chains
}

// fitChain runs EM (Baum-Welch) until the likelihood settles.
func fitChain(runs [][]bool) Chain {
	c, last := usualChain, math.Inf(-1)
	for range 200 {
		next, logLikelihood := c.improve(runs)
		if c = next; math.Abs(logLikelihood-last) < 1e-6*math.Abs(logLikelihood) {
			break
		}
		last = logLikelihood
	}
	return c
}

// rate is a share of expected counts.
type rate struct{ hits, tries float64 }

func (r *rate) add(hits, tries float64) { r.hits, r.tries = r.hits+hits, r.tries+tries }

func (r rate) with(prior float64) float64 {
	const strength = 3
	return (r.hits + strength*prior) / (r.tries + strength)
}

// improve makes one step of EM, and gives the log-likelihood before it.
func (c Chain) improve(runs [][]bool) (next Chain, logLikelihood float64) {
	var start, learn, guess, slip rate
	var filtered []float64 // the chance that the concept is still unknown, given the answers so far
	for _, run := range runs {
		unknown, likelihood := 1-c.Start, 1.0
		filtered = filtered[:0]
		for _, correct := range run {
			ifUnknown, ifKnown := c.emissions(correct)
			total := unknown*ifUnknown + (1-unknown)*ifKnown
			filtered = append(filtered, max(unknown*ifUnknown/total, 1e-200))
			unknown = filtered[len(filtered)-1] * (1 - c.Learn)
			if likelihood *= total; likelihood < 1e-200 {
				logLikelihood, likelihood = logLikelihood+math.Log(likelihood), 1
			}
		}
		logLikelihood += math.Log(likelihood)
		unknown = filtered[len(run)-1]
		for t := len(run) - 1; t >= 0; t-- {
			if t < len(run)-1 {
				learnt := (1 - unknown) * filtered[t] * c.Learn / (1 - filtered[t]*(1-c.Learn))
				unknown += learnt
				learn.add(learnt, unknown)
			}
			hit := float64(Answer{Correct: run[t]}.outcome())
			guess.add(hit*unknown, unknown)
			slip.add((1-hit)*(1-unknown), 1-unknown)
		}
		start.add(1-unknown, 1)
	}
	next = Chain{start.with(usualChain.Start), learn.with(usualChain.Learn), guess.with(usualChain.Guess), min(slip.with(usualChain.Slip), 0.5)}
	// Knowing must help, or the two states would swap their meanings.
	next.Guess = min(next.Guess, 0.95-next.Slip)
	return next, logLikelihood
}
