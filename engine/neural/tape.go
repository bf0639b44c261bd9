package neural

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// A Tape holds the values of one pass through a network. It is for one goroutine at a time.
type Tape struct {
	workers int
	random  *rand.Rand
	undo    []func()
	// The nth matrix of a pass takes the memory of the nth of the pass before.
	memory [][]float32
	used   int
	zeros  []float32
}

// NewTape makes a tape for predicting, on so many cores; 0 means all.
func NewTape(workers int) *Tape {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	return &Tape{workers: workers}
}

// NewTrainingTape makes a tape that drops units out and can go Backward.
func NewTrainingTape(workers int, random *rand.Rand) *Tape {
	t := NewTape(workers)
	t.random = random
	return t
}

// Reset starts the next pass. The values of the last one must not be used again.
func (t *Tape) Reset() { t.undo, t.used = t.undo[:0], 0 }

// Backward adds the gradient of the pass's losses to the layers that took part.
func (t *Tape) Backward() {
	for _, undo := range slices.Backward(t.undo) {
		undo()
	}
	t.undo = t.undo[:0]
}

// A Value is a matrix that was computed on a tape.
type Value struct {
	Matrix
	grad     Matrix
	constant bool
}

// Constant makes a value of zeros for the caller to fill. No gradient goes to it.
func (t *Tape) Constant(rows, cols int) *Value {
	v := &Value{Matrix: t.matrix(rows, cols), constant: true}
	clear(v.data)
	return v
}

// matrix holds whatever was there before. Its rows start on cache lines, unless they are shorter than one.
func (t *Tape) matrix(rows, cols int) Matrix {
	const line = 16
	stride := cols
	if cols > line {
		stride = (cols + line - 1) / line * line
	}
	size := rows*stride + widest
	if t.used == len(t.memory) {
		t.memory = append(t.memory, nil)
	}
	if len(t.memory[t.used]) < size {
		t.memory[t.used] = make([]float32, size+size/8)
	}
	t.used++
	return Matrix{rows, cols, stride, t.memory[t.used-1][:size]}
}

func (t *Tape) zero(rows, cols int) Matrix {
	if len(t.zeros) < cols {
		t.zeros = make([]float32, cols)
	}
	return repeated(t.zeros[:cols], rows)
}

// result wraps an operation's output. Backward calls back with its gradient, if it has one.
func (t *Tape) result(m Matrix, back func(grad Matrix)) *Value {
	v := &Value{Matrix: m}
	if t.random != nil {
		t.undo = append(t.undo, func() {
			if v.grad.data != nil {
				back(v.grad)
			}
		})
	}
	return v
}

// gradient is where to write v's gradient, and what it has gathered so far, which must be added in.
// This spares clearing the memory first.
func (t *Tape) gradient(v *Value) (into, sofar Matrix) {
	if v.grad.data != nil {
		return v.grad, v.grad
	}
	v.grad = t.matrix(v.Rows, v.Cols)
	return v.grad, t.zero(v.Rows, v.Cols)
}

// spread shares out [0, n) in pieces of the given size.
func (t *Tape) spread(n, size int, work func(from, to int)) {
	var next atomic.Int64
	run := func() {
		for {
			from := int(next.Add(int64(size))) - size
			if from >= n {
				return
			}
			work(from, min(from+size, n))
		}
	}
	var helpers sync.WaitGroup
	for range min(t.workers, (n+size-1)/size) - 1 {
		helpers.Go(run)
	}
	run()
	helpers.Wait()
}

func (t *Tape) eachRow(n int, work func(i int)) {
	t.spread(n, 256, func(from, to int) {
		for i := from; i < to; i++ {
			work(i)
		}
	})
}
