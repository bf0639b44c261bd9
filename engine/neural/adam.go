package neural

import "math"

// The generated kernels have the two betas built in.
const beta1, beta2, epsilon = 0.9, 0.999, 1e-8

// Adam is the optimiser of Kingma and Ba (2015). Of an embedding table it moves only the rows
// that were looked up, so a step costs no more for a large table.
type Adam struct {
	Rate float64
	// Clip scales down a gradient whose norm, over all weights, is greater. 0 means no limit.
	Clip float64
	// Decay shrinks each moved weight by Rate·Decay, as in AdamW.
	Decay float64

	params       Params
	mean, square []Matrix
	steps        float64
}

// NewAdam trains the given weights. Layers whose Params are left out stay as they are.
func NewAdam(params Params, rate float64) *Adam {
	a := &Adam{Rate: rate, params: params}
	for _, p := range params {
		a.mean, a.square = append(a.mean, NewMatrix(p.Rows, p.Cols)), append(a.square, NewMatrix(p.Rows, p.Cols))
	}
	return a
}

// A span is a run of one Param's numbers.
type span struct{ param, from, to int }

// Step moves the weights against their gradient and clears it, on the tape's cores.
func (a *Adam) Step(t *Tape) {
	const piece = 16
	spans, scale := a.spans(), 1.0
	if a.Clip > 0 {
		squares, sum := make([]float32, len(spans)), 0.0
		t.spread(len(spans), piece, func(from, to int) {
			for i, s := range spans[from:to] {
				grad := a.params[s.param].grad.data[s.from:s.to]
				squares[from+i] = use.dot(grad, grad)
			}
		})
		for _, square := range squares {
			sum += float64(square)
		}
		scale = min(1, a.Clip/math.Sqrt(sum))
	}
	a.steps++
	unbias := math.Sqrt(1 - math.Pow(beta2, a.steps))
	rate := a.Rate * unbias / (1 - math.Pow(beta1, a.steps))
	t.spread(len(spans), piece, func(from, to int) {
		for _, s := range spans[from:to] {
			p := a.params[s.param]
			use.adam(p.data[s.from:s.to], p.grad.data[s.from:s.to], a.mean[s.param].data[s.from:s.to], a.square[s.param].data[s.from:s.to],
				float32(scale), float32(1-a.Rate*a.Decay), float32(rate), float32(epsilon*unbias))
		}
	})
	for _, p := range a.params {
		clear(p.touched)
		p.Changed()
	}
}

// spans covers the numbers that have a gradient.
func (a *Adam) spans() (spans []span) {
	const longest = 2048
	for i, p := range a.params {
		if p.grad.data == nil {
			continue
		}
		for row := range p.Rows {
			if p.touched != nil && !p.touched[row] {
				continue
			}
			from, last := row*p.Cols, len(spans)-1
			if last >= 0 && spans[last].param == i && spans[last].to == from && from-spans[last].from < longest {
				spans[last].to += p.Cols
			} else {
				spans = append(spans, span{i, from, from + p.Cols})
			}
		}
	}
	return spans
}
