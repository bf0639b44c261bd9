package neural

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// EachKernelSet runs a test on every set that this processor has.
func EachKernelSet(t *testing.T, test func(t *testing.T)) {
	defer func(was kernels) { use = was }(use)
	for _, use = range append(accelerated(), portable) {
		t.Run(use.name, test)
	}
}

func numbers(random *rand.Rand, n int, deviation float64) []float32 {
	v := make([]float32, n)
	for i := range v {
		v[i] = float32(random.NormFloat64() * deviation)
	}
	return v
}

func TestVectorKernelsMatchThePortableOnesAndStayInBounds(t *testing.T) {
	calls := map[string]func(k kernels, v [4][]float32){
		"add":         func(k kernels, v [4][]float32) { k.add(v[0], v[1], v[2]) },
		"sub":         func(k kernels, v [4][]float32) { k.sub(v[0], v[1], v[2]) },
		"mul":         func(k kernels, v [4][]float32) { k.mul(v[0], v[0], v[2]) },
		"mulAdd":      func(k kernels, v [4][]float32) { k.mulAdd(v[0], v[1], v[2], v[3]) },
		"scaleAdd":    func(k kernels, v [4][]float32) { k.scaleAdd(v[0], 0.3, v[1], v[2]) },
		"exp":         func(k kernels, v [4][]float32) { k.exp(v[0], v[1]) },
		"sigmoid":     func(k kernels, v [4][]float32) { k.sigmoid(v[0], v[1]) },
		"tanh":        func(k kernels, v [4][]float32) { k.tanh(v[0], v[1]) },
		"sigmoidBack": func(k kernels, v [4][]float32) { k.sigmoidBack(v[0], v[1], v[2]) },
		"tanhBack":    func(k kernels, v [4][]float32) { k.tanhBack(v[0], v[1], v[2]) },
		"dot":         func(k kernels, v [4][]float32) { v[0][:1][0] = k.dot(v[1], v[2]) / 16 },
		"adam": func(k kernels, v [4][]float32) {
			k.mul(v[3], v[3], v[3])
			k.adam(v[0], v[1], v[2], v[3], 0.5, 0.99, 0.1, 1e-3)
		},
	}
	for _, fast := range accelerated() {
		for name, call := range calls {
			for n := range 70 {
				run := func(k kernels) []float32 {
					all := numbers(rand.New(rand.NewPCG(1, uint64(n))), 400, 2)
					call(k, [4][]float32{all[1:][:n], all[100:][:n], all[200:][:n], all[300:][:n]})
					return all
				}
				got := run(fast)
				for i, want := range run(portable) {
					require.InDelta(t, want, got[i], 2e-6*max(1, math.Abs(float64(want))), "%s %s of %d, at %d", fast.name, name, n, i)
				}
			}
		}
	}
}

func TestActivationsSaturate(t *testing.T) {
	EachKernelSet(t, func(t *testing.T) {
		x, y := []float32{-1e30, -200, 200, 1e30}, make([]float32, 4)
		use.sigmoid(y, x)
		require.InDeltaSlice(t, []float32{0, 0, 1, 1}, y, 1e-9)
		use.tanh(y, x)
		require.Equal(t, []float32{-1, -1, 1, 1}, y)
	})
}

func TestProductsOfEveryShapeMatchTheDefinition(t *testing.T) {
	EachKernelSet(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(2, 2))
		filled := func(rows, cols int) Matrix {
			return Matrix{rows, cols, cols + 3, numbers(random, rows*(cols+3)+widest, 1)}
		}
		transpose := func(m Matrix) Matrix {
			out := filled(m.Cols, m.Rows)
			for i := range m.Rows {
				for j, x := range m.Row(i) {
					out.Row(j)[i] = x
				}
			}
			return out
		}
		for cols := 1; cols <= 100; cols++ {
			rows, depth := 1+random.IntN(20), 1+random.IntN(20)
			a, b, start := filled(rows, depth), filled(depth, cols), filled(rows, cols)
			want := slices.Clone(start.data)
			for i := range rows {
				for k := range depth {
					for j := range cols {
						want[i*start.stride+j] += a.Row(i)[k] * b.Row(k)[j]
					}
				}
			}
			for _, product := range []func(c Matrix){
				func(c Matrix) { multiply(c, c, a, pack(b, false), a) },
				func(c Matrix) { multiply(c, start, a, pack(transpose(b), true), b) },
				func(c Matrix) { addOuter(c, transpose(a), b, c) },
			} {
				c := start
				c.data = slices.Clone(start.data)
				product(c)
				require.InDeltaSlice(t, want, c.data, 1e-5)
			}
		}
	})
}

func BenchmarkProduct(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 1))
	tape, layer := NewTape(1), NewDense(200, 800, random)
	x, y := tape.Constant(6400, 200), tape.Constant(6400, 800)
	for name, run := range map[string]func(){
		"forward": func() { layer.apply(tape, y.Matrix, x.Matrix) },
		"inputs":  func() { tape.product(x.Matrix, x.Matrix, y.Matrix, layer.Weight.panels(true)) },
		"weights": func() { layer.learn(tape, x.Matrix, y.Matrix) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
			b.ReportMetric(2*6400*200*800*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOPS")
		})
	}
}
