package irt

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// problem is a log posterior over the values of cohorts and items.
type problem struct {
	*patterns
	// blocks are the cohorts, then the items.
	blocks, cohorts, items []*block
	pools                  []*pool
	chances, counts        []row
	// size is the number of free values.
	size          int
	logLikelihood float64
	passes        int
	onPass        func(passes int)
}

func newProblem(d Data, tally [][]int, workers int) *problem {
	p := &problem{patterns: newPatterns(d, workers), onPass: func(int) {}}
	p.chances, p.counts = make([]row, p.rows), make([]row, p.rows)
	for c := range d.Cohorts {
		p.blocks = append(p.blocks, &block{values: []float64{0, 0}, chances: p.chances[c:][:1], counts: p.counts[c:][:1]})
	}
	for j, first := range p.firstRow {
		b := &block{answers: total(tally[j]), chances: p.chances[first:][:len(tally[j])], counts: p.counts[first:][:len(tally[j])]}
		b.setItem(d.Items[j].Authored)
		p.blocks = append(p.blocks, b)
	}
	p.cohorts, p.items = p.blocks[:len(d.Cohorts)], p.blocks[len(d.Cohorts):]
	return p
}

// point is the log posterior at some free values.
type point struct {
	x, gradient []float64
	height      float64
}

// here evaluates the present values, after a change in which of them are free.
func (p *problem) here() point {
	var x []float64
	for _, b := range p.blocks {
		b.offset = len(x)
		for _, v := range b.free {
			x = append(x, b.values[v])
		}
	}
	p.size = len(x)
	return p.evaluate(x)
}

func (p *problem) eachBlock(visit func(*block)) {
	split(p.workers, len(p.blocks), func(_, from, to int) {
		for _, b := range p.blocks[from:to] {
			visit(b)
		}
	})
}

func (p *problem) evaluate(x []float64) point {
	p.eachBlock(func(b *block) {
		for i, v := range b.free {
			b.values[v] = x[b.offset+i]
		}
		b.tabulate()
	})
	p.logLikelihood = p.expect(p.chances, p.counts)
	at := point{x, make([]float64, len(x)), p.logLikelihood - p.centrePools()}
	for _, b := range p.blocks {
		at.height -= b.penalise()
	}
	p.eachBlock(func(b *block) {
		b.differentiate()
		for i, v := range b.free {
			at.gradient[b.offset+i] = b.gradient[v]
		}
	})
	p.passes++
	p.onPass(p.passes)
	return at
}

// curvature is one step of the search, with the fall of the gradient along it.
type curvature struct {
	step, fall []float64
	product    float64
}

// maximise climbs by L-BFGS until it is near enough to the top. It is
// written out because gonum's cannot start from each block's own covariance,
// which is what makes a few passes enough.
func (p *problem) maximise(ctx context.Context, enough func(leftToGain float64) bool) (converged bool, err error) {
	const mostSteps, remembered = 1000, 30
	at := p.here()
	var history []curvature
	for range mostSteps {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		direction := p.direction(at.gradient, history)
		if enough(floats.Dot(direction, at.gradient) / 2) {
			return true, nil
		}
		restrained := p.restrain(direction)
		next, ok := p.climb(at, direction)
		if !ok {
			if at = p.evaluate(at.x); history == nil {
				return floats.Dot(direction, at.gradient) < 1e-3, nil
			}
			history = nil
			continue
		}
		c := curvature{step: floats.SubTo(direction, next.x, at.x), fall: floats.SubTo(at.gradient, at.gradient, next.gradient)}
		// Far from the top, the curvature of one step says little about the next.
		farAway := restrained && len(history) == 0 || next.height-at.height > 2e-3*math.Abs(at.height)
		if c.product = floats.Dot(c.step, c.fall); c.product > 0 && !farAway {
			history = append(history[max(0, len(history)+1-remembered):], c)
		}
		at = next
	}
	return false, nil
}

// direction is the two-loop recursion of Nocedal and Wright (2006), algorithm 7.4.
func (p *problem) direction(gradient []float64, history []curvature) []float64 {
	rest, alphas := slices.Clone(gradient), make([]float64, len(history))
	for i, c := range slices.Backward(history) {
		alphas[i] = floats.Dot(c.step, rest) / c.product
		floats.AddScaled(rest, -alphas[i], c.fall)
	}
	direction := make([]float64, len(rest))
	for _, b := range p.blocks {
		n := len(b.free)
		for i := range n {
			direction[b.offset+i] = floats.Dot(b.covariance[i*n:][:n], rest[b.offset:][:n])
		}
	}
	for i, c := range history {
		floats.AddScaled(direction, alphas[i]-floats.Dot(c.fall, direction)/c.product, c.step)
	}
	return direction
}

// restrain shortens each block's step on its own, so that one wild item does
// not hold the others back. A slope with a prior stays positive.
func (p *problem) restrain(direction []float64) (restrained bool) {
	for _, b := range p.blocks {
		step, excess := direction[b.offset:][:len(b.free)], 1.0
		for i, v := range b.free {
			limit := 1.5
			if b.steps == 0 {
				limit = 0.5
			} else if v == slopeAt && len(b.priors) > 0 && step[i] < 0 {
				limit = math.Abs(b.values[v]) / 2
			}
			excess = max(excess, math.Abs(step[i])/limit)
		}
		floats.Scale(1/excess, step)
		restrained = restrained || excess > 1
	}
	return restrained
}

func (p *problem) climb(from point, direction []float64) (point, bool) {
	slope, rounding := floats.Dot(direction, from.gradient), 1e-13*math.Abs(from.height)
	for length := 1.0; slope > 0 && length > 1e-4; length /= 3 {
		next := p.evaluate(floats.AddScaledTo(make([]float64, p.size), from.x, length, direction))
		if next.height >= from.height+1e-4*length*slope-rounding {
			return next, true
		}
	}
	return point{}, false
}
