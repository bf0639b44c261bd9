package irt

import "math"

// measure is a quantity that depends on a block's values.
type measure int

const (
	theValue measure = iota
	itsLogarithm
	// itsStep is −value / a: the difficulty that an intercept stands for.
	itsStep
)

// measured is a measure's amount, with its derivatives by one value and by the slope.
type measured struct {
	amount           float64
	at               int
	byValue, bySlope float64
}

func (m measured) derivative(at int) float64 {
	switch at {
	case m.at:
		return m.byValue
	case slopeAt:
		return m.bySlope
	}
	return 0
}

func (b *block) measure(of measure, at int) measured {
	value, a := b.values[at], b.values[slopeAt]
	switch of {
	case itsLogarithm:
		return measured{math.Log(value), at, 1 / value, 0}
	case itsStep:
		return measured{-value / a, at, -1 / a, value / (a * a)}
	default:
		return measured{value, at, 1, 0}
	}
}

// prior is a normal distribution on a measure. In a pool, it takes the pool's SD
// and moves by the pool's shift.
type prior struct {
	of measure
	at int
	Normal
	pool *pool
}

func (p prior) normal() Normal {
	if p.pool == nil {
		return p.Normal
	}
	return Normal{p.Mean + p.pool.shift, p.pool.sd}
}

// pool is what the rest of the bank says about an item: how far items lie from
// their authored values on average, and how much they scatter around that.
type pool struct {
	shift, sd float64
	// shiftSD is the prior SD of the shift. The SD's prior is worth so many items at usualSD.
	shiftSD, usualSD, worth float64
}

func newPool(shiftSD, usualSD, worth float64) *pool {
	return &pool{sd: usualSD, shiftSD: shiftSD, usualSD: usualSD, worth: worth}
}

// eachPooled visits the priors of a pool.
func (p *problem) eachPooled(pool *pool, visit func(*block, prior, measured)) {
	for _, b := range p.items {
		for _, prior := range b.priors {
			if prior.pool == pool {
				visit(b, prior, b.measure(prior.of, prior.at))
			}
		}
	}
}

// centrePools sets each shift to its best value, and returns their penalty.
// Being at their best, the shifts add nothing to the gradient.
func (p *problem) centrePools() (penalty float64) {
	for _, pool := range p.pools {
		sum, weight := 0.0, square(pool.sd/pool.shiftSD)
		p.eachPooled(pool, func(_ *block, prior prior, m measured) { sum, weight = sum+m.amount-prior.Mean, weight+1 })
		pool.shift = sum / weight
		penalty += square(pool.shift/pool.shiftSD) / 2
	}
	return penalty
}

// spreadPools estimates each pool's SD by EM, taking every item's likelihood as
// normal. It returns the largest relative change.
func (p *problem) spreadPools() (change float64) {
	for _, pool := range p.pools {
		// An item's evidence is its precision, and its precision-weighted distance from the centre.
		var precisions, pulls []float64
		p.eachPooled(pool, func(b *block, prior prior, m measured) {
			if variance := b.variance(m); variance > 0 {
				precisions = append(precisions, max(1/variance-1/square(pool.sd), 0))
				pulls = append(pulls, (m.amount-prior.normal().Mean)/variance)
			}
		})
		spread := square(pool.sd)
		for range 30 {
			sum := pool.worth * square(pool.usualSD)
			for i, precision := range precisions {
				variance := 1 / (precision + 1/spread)
				sum += square(pulls[i]*variance) + variance
			}
			spread = sum / (pool.worth + float64(len(precisions)))
		}
		sd := min(math.Sqrt(spread), 3*pool.usualSD)
		change, pool.sd = max(change, math.Abs(sd/pool.sd-1)), sd
	}
	return change
}

// penalise starts the gradient and the information with the priors' part, and
// returns minus the log prior.
func (b *block) penalise() (penalty float64) {
	clear(b.gradient)
	clear(b.priorInformation)
	n := len(b.values)
	pull := func(m measured, towards Normal) {
		z := (m.amount - towards.Mean) / towards.SD
		byValue, bySlope := m.byValue/towards.SD, m.bySlope/towards.SD
		penalty += z * z / 2
		b.gradient[m.at] -= z * byValue
		b.gradient[slopeAt] -= z * bySlope
		b.priorInformation[m.at*n+m.at] += byValue * byValue
		b.priorInformation[slopeAt*n+slopeAt] += bySlope * bySlope
		b.priorInformation[slopeAt*n+m.at] += bySlope * byValue
	}
	for _, prior := range b.priors {
		pull(b.measure(prior.of, prior.at), prior.normal())
		if prior.of == itsStep {
			// A plain mode would steepen every item, to draw the difficulties nearer
			// their prior. This is Laplace's term for integrating the step out.
			const informationPerAnswer = 0.16
			a := b.values[slopeAt]
			gain := square(a*prior.normal().SD) * informationPerAnswer * float64(b.answers) / float64(b.steps)
			penalty += math.Log1p(gain) / 2
			b.gradient[slopeAt] -= gain / (1 + gain) / a
		}
	}
	for _, v := range b.free {
		if low, high := b.walls(v); b.values[v] < low || b.values[v] > high {
			pull(b.measure(theValue, v), Normal{min(max(b.values[v], low), high), 0.1})
		}
	}
	return penalty
}

// walls bound a value whose likelihood has no maximum. Between them they have no effect.
func (b *block) walls(at int) (low, high float64) {
	switch {
	case b.steps == 0 && at == logSDAt:
		return math.Log(spacing), math.Log(4)
	case b.steps == 0:
		return -5, 5
	case at == slopeAt:
		return -10, 10
	case at >= b.guessAt():
		return -9, 1
	}
	return -30, 30
}
