package neural

import (
	"math/rand/v2"
	"slices"
)

// A Recurrent layer reads sequences step by step.
type Recurrent struct {
	cell             cell
	size             int
	input, recurrent Dense
}

// NewRecurrent makes a layer of size units.
func NewRecurrent(kind Cell, inputs, size int, random *rand.Rand) Recurrent {
	c := cells[kind]
	return Recurrent{c, size, NewDense(inputs, c.gates*size, random), NewDense(size, c.gates*size, random)}
}

// Params are the layer's weights.
func (r Recurrent) Params() Params { return slices.Concat(r.input.Params(), r.recurrent.Params()) }

// StateSize is how many numbers the layer carries from step to step.
func (r Recurrent) StateSize() int { return r.cell.state * r.size }

// A pass is one batch's way through a layer. Its matrices have a row for each of the batch's,
// except carried and scratch, which have one for each sequence, by rank.
type pass struct {
	Recurrent
	batch                Batch
	kept, before, output Matrix
	carried, scratch     Matrix
}

// Forward gives the layer's output at each row of the batch.
//
// x has a row for each of the batch's. With picks, row i reads x's row picks[i] instead, so that
// an input which repeats is projected only once; see Distinct.
//
// Sequences start from zeros. With states, each starts from its own, of StateSize numbers, and
// leaves its last one there; no gradient flows into them.
func (r Recurrent) Forward(t *Tape, batch Batch, x *Value, picks []int32, states [][]float32) *Value {
	rows, sequences, gates := batch.Rows(), len(batch.order), r.cell.gates*r.size
	p := pass{
		r, batch, t.matrix(rows, r.cell.kept*r.size), t.matrix(rows, r.StateSize()), t.matrix(rows, r.size),
		t.matrix(sequences, r.StateSize()), t.matrix(sequences, 4*r.size),
	}
	projected := &Value{Matrix: p.kept.columns(0, gates)}
	if picks == nil {
		mustMatch(x.Rows, rows)
		r.input.apply(t, projected.Matrix, x.Matrix)
	} else {
		mustMatch(len(picks), rows)
		projected = r.input.Forward(t, x)
	}
	weights := r.recurrent.Weight.panels(false)
	p.inGroups(t, func(from, to int) { p.forward(from, to, weights, projected.Matrix, picks, states) })

	return t.result(p.output, func(grad Matrix) {
		weights := r.recurrent.Weight.panels(true)
		p.inGroups(t, func(from, to int) { p.backward(from, to, weights, grad) })
		r.recurrent.learn(t, p.before.columns(0, r.size), p.recurrentGradient())
		if dInput := p.kept.columns(0, gates); picks == nil {
			r.input.back(t, x, dInput)
		} else {
			t.scatter(projected, picks, func(into []float32, i int) { use.add(into, into, dInput.Row(i)) })
		}
	})
}

// inGroups shares out the sequences. They do not meet, so no worker waits for another between steps.
func (p *pass) inGroups(t *Tape, work func(from, to int)) {
	const tile = 8
	sequences := len(p.batch.order)
	t.spread(sequences, min(max(sequences/t.workers/tile, 1), 4)*tile, work)
}

func (p *pass) steps(rank int) int { return p.batch.lengths[p.batch.order[rank]] }

func (p *pass) forward(from, to int, weights *panels, projected Matrix, picks []int32, states [][]float32) {
	for rank := from; rank < to; rank++ {
		clear(p.carried.Row(rank))
		if states != nil {
			mustMatch(len(states[p.batch.order[rank]]), p.StateSize())
			copy(p.carried.Row(rank), states[p.batch.order[rank]])
		}
	}
	recurrent := p.scratch.columns(0, weights.cols)
	for step := range p.steps(from) {
		first, end := p.batch.running(step, from, to)
		last := from + end - first
		multiply(recurrent.rows(from, last), repeated(p.recurrent.Bias.Row(0), 0), p.carried.rows(from, last).columns(0, p.size), weights, p.kept.rows(first, end))
		for row := first; row < end; row++ {
			rank, input := from+row-first, row
			if picks != nil {
				input = int(picks[row])
			}
			state := p.carried.Row(rank)
			copy(p.before.Row(row), state)
			p.cell.forward(p.size, p.kept.Row(row), projected.Row(input), recurrent.Row(rank), p.before.Row(row), state)
			copy(p.output.Row(row), state)
		}
	}
	for rank := from; rank < to && states != nil; rank++ {
		copy(states[p.batch.order[rank]], p.carried.Row(rank))
	}
}

// backward uses carried for the gradient of each sequence's state.
func (p *pass) backward(from, to int, weights *panels, grad Matrix) {
	for rank := from; rank < to; rank++ {
		clear(p.carried.Row(rank))
	}
	for step := p.steps(from) - 1; step >= 0; step-- {
		first, end := p.batch.running(step, from, to)
		dOutput := p.carried.rows(from, from+end-first).columns(0, p.size)
		for row := first; row < end; row++ {
			use.add(dOutput.Row(row-first), dOutput.Row(row-first), grad.Row(row))
			p.cell.backward(p.size, p.kept.Row(row), p.before.Row(row), p.output.Row(row), p.carried.Row(from+row-first), p.scratch.Row(from))
		}
		if step > 0 {
			multiply(dOutput, dOutput, p.recurrentGradient().rows(first, end), weights, p.kept.rows(p.batch.running(step-1, from, to)))
		}
	}
}

func (p *pass) recurrentGradient() Matrix {
	return p.kept.columns(p.cell.recurrentAt*p.size, p.cell.gates*p.size)
}
