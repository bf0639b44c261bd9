package irt

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// exactWork bounds the row operations that exact standard errors may take.
const exactWork = 4e6

// covary leaves in each block the covariance of its estimates.
func (f *fitter) covary(ctx context.Context, s *strata) (exact bool) {
	const rowsPerBlock = 100
	if float64(f.size)*float64(f.cost()+rowsPerBlock*len(f.blocks)) <= exactWork && f.covaryExactly(ctx) {
		return true
	}
	f.covaryByBlock(s)
	return false
}

// covaryExactly inverts the observed information, found by differencing the gradient.
func (p *problem) covaryExactly(ctx context.Context) bool {
	const h = 1e-6
	p.onPass = func(int) {}
	top, n := p.here(), p.size
	information := make([]float64, n*n)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		x := slices.Clone(top.x)
		x[i] += h
		floats.Scale(1/h, floats.SubTo(information[i*n:][:n], top.gradient, p.evaluate(x).gradient))
	}
	p.evaluate(top.x)
	if !invertSymmetric(information, n) {
		return false
	}
	for _, b := range p.blocks {
		for i := range b.free {
			copy(b.covariance[i*len(b.free):][:len(b.free)], information[(b.offset+i)*n+b.offset:])
		}
	}
	return true
}

// covaryByBlock takes each item's information D as the outer product of its
// scores. Items depend on each other mainly along two directions V, in which all
// shift or stretch together; there the true information G is measured, and
//
//	covariance = D⁻¹ + V (G⁻¹ − (VᵀDV)⁻¹) Vᵀ.
func (p *problem) covaryByBlock(s *strata) {
	const h = 1e-5
	top := p.here()
	directions := p.scaleDirections()
	var measured, assumed [4]float64
	for i, direction := range directions {
		moved := p.evaluate(floats.AddScaledTo(make([]float64, p.size), top.x, h, direction))
		floats.SubTo(moved.gradient, top.gradient, moved.gradient)
		for j, other := range directions {
			measured[2*i+j] = floats.Dot(moved.gradient, other) / h
		}
	}
	p.evaluate(top.x)
	split(p.workers, len(p.items), func(_, from, to int) {
		for j := from; j < to; j++ {
			p.items[j].outerProduct(s, int(p.firstRow[j]))
		}
	})
	for _, b := range p.blocks {
		for i, v := range b.free {
			for j, w := range b.free {
				information := b.information[min(v, w)*len(b.values)+max(v, w)]
				for k := range assumed {
					assumed[k] += directions[k/2][b.offset+i] * information * directions[k%2][b.offset+j]
				}
			}
		}
	}
	if !invertSymmetric(measured[:], 2) || !invertSymmetric(assumed[:], 2) {
		return
	}
	extra := mat.NewDense(2, 2, floats.SubTo(measured[:], measured[:], assumed[:]))
	for _, b := range p.blocks {
		along := func(i int) mat.Vector {
			return mat.NewVecDense(2, []float64{directions[0][b.offset+i], directions[1][b.offset+i]})
		}
		for k := range b.covariance {
			b.covariance[k] += mat.Inner(along(k/len(b.free)), extra, along(k%len(b.free)))
		}
	}
}

// scaleDirections are the changes of the free values that shift and that stretch the scale.
func (p *problem) scaleDirections() [2][]float64 {
	shift, stretch := make([]float64, p.size), make([]float64, p.size)
	for _, b := range p.blocks {
		for i, v := range b.free {
			switch at := b.offset + i; {
			case b.steps == 0 && v == meanAt:
				shift[at], stretch[at] = 1, b.values[meanAt]
			case b.steps == 0:
				stretch[at] = 1
			case v == slopeAt:
				stretch[at] = -b.values[slopeAt]
			case v <= b.steps:
				if shift[at] = -b.values[slopeAt]; b.free[0] != slopeAt {
					stretch[at] = b.values[v]
				}
			}
		}
	}
	return [2][]float64{shift, stretch}
}

// outerProduct sets an item's information and covariance from its scores,
// averaged over the posterior of each stratum. Below a few dozen answers that is
// too noisy, and the information of complete data stands.
func (b *block) outerProduct(s *strata, firstRow int) {
	const enough = 100
	if b.answers < enough {
		return
	}
	copy(b.information, b.priorInformation)
	score := make([]float64, len(b.free))
	for k := range b.chances {
		s.each(&s.scores, firstRow+k, func(students float64, posterior *row) {
			for i, v := range b.free {
				score[i] = floats.Dot(posterior[:], b.score(k, v)[:])
				for j, w := range b.free[:i+1] {
					b.information[w*len(b.values)+v] += students * score[i] * score[j]
				}
			}
		})
	}
	b.invert(b.information)
}

// uncertainty returns the standard error of a measure, and whether the answers
// rather than the prior gave most of it.
func (b *block) uncertainty(of measure, at int) (se float64, learned bool) {
	if !slices.Contains(b.free, at) {
		return 0, false
	}
	learned = true
	for _, prior := range b.priors {
		if prior.at == at {
			const mostlyPrior = 0.7
			learned = b.variance(b.measure(prior.of, at)) < mostlyPrior*square(prior.normal().SD)
		}
	}
	return math.Sqrt(max(b.variance(b.measure(of, at)), 0)), learned
}
