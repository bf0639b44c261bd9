package neural

import (
	"math"
	"math/rand/v2"
)

// An Embedding has a trained vector for each id.
type Embedding struct{ *Param }

// NewEmbedding draws vectors whose numbers have the given standard deviation.
// Like the other layers, it takes a nil source when the weights are about to be loaded.
func NewEmbedding(ids, size int, deviation float64, random *rand.Rand) Embedding {
	return Embedding{newParam(ids, size, deviation*math.Sqrt(3), random)}
}

// Params are the layer's weights.
func (e Embedding) Params() Params { return Params{e.Param} }

// Lookup gives a row for each id. An id of -1 gives zeros.
func (e Embedding) Lookup(t *Tape, ids []int32) *Value { return e.LookupSums(t, ids, 1) }

// LookupSums gives a row for each n ids: the sum of their vectors.
func (e Embedding) LookupSums(t *Tape, ids []int32, n int) *Value {
	y := t.matrix(len(ids)/n, e.Cols)
	t.eachRow(y.Rows, func(i int) {
		clear(y.Row(i))
		for _, id := range ids[i*n:][:n] {
			if id >= 0 {
				use.add(y.Row(i), y.Row(i), e.Row(int(id)))
			}
		}
	})
	return t.result(y, func(grad Matrix) {
		into := e.Gradient()
		if e.touched == nil {
			e.touched = make([]bool, e.Rows)
		}
		for i, id := range ids {
			if id >= 0 {
				e.touched[id] = true
				use.add(into.Row(int(id)), into.Row(int(id)), grad.Row(i/n))
			}
		}
	})
}

// A Dense layer is x·Weight + Bias.
type Dense struct{ Weight, Bias *Param }

// NewDense draws weights evenly from ±1/√inputs.
func NewDense(inputs, outputs int, random *rand.Rand) Dense {
	return Dense{newParam(inputs, outputs, 1/math.Sqrt(float64(inputs)), random), newParam(1, outputs, 0, nil)}
}

// Params are the layer's weights.
func (d Dense) Params() Params { return Params{d.Weight, d.Bias} }

// Forward applies the layer to each row.
func (d Dense) Forward(t *Tape, x *Value) *Value {
	y := t.matrix(x.Rows, d.Weight.Cols)
	d.apply(t, y, x.Matrix)
	return t.result(y, func(grad Matrix) { d.back(t, x, grad) })
}

// block is how many rows go through a product together: they stay in the cache while the weights pass.
const block = 64

func (d Dense) apply(t *Tape, y, x Matrix) {
	t.product(y, repeated(d.Bias.Row(0), x.Rows), x, d.Weight.panels(false))
}

func (t *Tape) product(c, from, a Matrix, b *panels) {
	t.spread(a.Rows, block, func(i, end int) { multiply(c.rows(i, end), from.rows(i, end), a.rows(i, end), b, c.rows(i, end)) })
}

func (d Dense) back(t *Tape, x *Value, grad Matrix) {
	d.learn(t, x.Matrix, grad)
	if !x.constant {
		into, sofar := t.gradient(x)
		t.product(into, sofar, grad, d.Weight.panels(true))
	}
}

// learn adds to the gradients of the weights. Each worker takes some of their columns, through all rows.
func (d Dense) learn(t *Tape, x, grad Matrix) {
	const depth = 64
	weight, bias := d.Weight.Gradient(), d.Bias.Gradient()
	strips := (grad.Cols + use.width - 1) / use.width
	shares := min(t.workers, strips)
	t.spread(shares, 1, func(share, _ int) {
		first := share * strips / shares * use.width
		n := min((share+1)*strips/shares*use.width, grad.Cols) - first
		for i := 0; i < x.Rows; i += depth {
			end := min(i+depth, x.Rows)
			part := grad.rows(i, end).columns(first, n)
			for row := range part.Rows {
				use.add(bias.Row(0)[first:][:n], bias.Row(0)[first:][:n], part.Row(row))
			}
			addOuter(weight.columns(first, n), x.rows(i, end), part, grad.rows(end, min(end+depth, x.Rows)))
		}
	})
}
