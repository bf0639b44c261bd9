package neural

import (
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"sync/atomic"
)

// A Param is a matrix of weights. Whoever writes to its rows after it has been used calls Changed.
type Param struct {
	Matrix
	grad Matrix
	// A table's gradient is zero outside the rows that were looked up.
	touched []bool
	// packed keeps the weights, and their transpose, in the kernel's order.
	packed [2]atomic.Pointer[panels]
}

// newParam draws weights evenly from ±limit. Without a source they are zeros, to be loaded.
func newParam(rows, cols int, limit float64, random *rand.Rand) *Param {
	p := &Param{Matrix: NewMatrix(rows, cols)}
	if random != nil {
		for i := range rows * cols {
			p.data[i] = float32(limit * (2*random.Float64() - 1))
		}
	}
	return p
}

// Changed drops what was derived from the weights.
func (p *Param) Changed() {
	p.packed[0].Store(nil)
	p.packed[1].Store(nil)
}

// Gradient is what Backward has gathered since the last step.
func (p *Param) Gradient() Matrix {
	if p.grad.data == nil {
		p.grad = NewMatrix(p.Rows, p.Cols)
	}
	return p.grad
}

func (p *Param) panels(transposed bool) *panels {
	kept := &p.packed[0]
	if transposed {
		kept = &p.packed[1]
	}
	if kept.Load() == nil {
		kept.Store(pack(p.Matrix, transposed))
	}
	return kept.Load()
}

// Params are all the weights of a network, in a fixed order: slices.Concat of its layers' Params.
type Params []*Param

// Bytes gives each matrix's shape and numbers, little-endian.
func (ps Params) Bytes() []byte {
	out := make([]byte, 0, ps.size())
	for _, p := range ps {
		out = binary.LittleEndian.AppendUint64(out, p.shape())
		for _, w := range p.data[:p.Rows*p.Cols] {
			out = binary.LittleEndian.AppendUint32(out, math.Float32bits(w))
		}
	}
	return out
}

// ErrShape says that saved weights are those of another network.
var ErrShape = errors.New("neural: the saved weights do not fit the network")

// Load takes the weights that Bytes gave for a network of the same shape.
func (ps Params) Load(saved []byte) error {
	if len(saved) != ps.size() {
		return ErrShape
	}
	for _, p := range ps {
		if binary.LittleEndian.Uint64(saved) != p.shape() {
			return ErrShape
		}
		for i := range p.Rows * p.Cols {
			p.data[i] = math.Float32frombits(binary.LittleEndian.Uint32(saved[8+4*i:]))
		}
		saved = saved[8+4*p.Rows*p.Cols:]
		p.Changed()
	}
	return nil
}

// DropGradients frees the memory that only training needs.
func (ps Params) DropGradients() {
	for _, p := range ps {
		p.grad, p.touched = Matrix{}, nil
	}
}

func (p *Param) shape() uint64 { return uint64(p.Rows)<<32 | uint64(p.Cols) }

func (ps Params) size() (bytes int) {
	for _, p := range ps {
		bytes += 8 + 4*p.Rows*p.Cols
	}
	return bytes
}
