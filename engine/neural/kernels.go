package neural

import "math"

// kernels are the inner loops. The slices of one call are equally long, and may be the same slice.
type kernels struct {
	name string
	// width is the most columns that panel takes, and height the rows of its tiles.
	width, height int
	// panel sets c[i,j] = from[i,j] + Σₖ a[i·aRow + k·aStep] · b[k·bStep + j].
	// It may read b as far as the full width. Meanwhile it may fetch ahead into the cache, pace bytes for each k of each tile.
	panel func(c []float32, cRow int, from []float32, fromRow int, a []float32, aRow, aStep int, b []float32, bStep, rows, cols, depth int, ahead []float32, pace int)

	add, sub, mul      func(dst, a, b []float32)
	mulAdd             func(dst, a, b, c []float32)                       // a·b + c
	scaleAdd           func(dst []float32, scale float32, a, b []float32) // scale·a + b
	exp, sigmoid, tanh func(dst, a []float32)
	// These turn the gradient a of the function's result b into that of its argument.
	sigmoidBack, tanhBack func(dst, a, b []float32)
	dot                   func(a, b []float32) float32
	// adam updates the moments with scale·grad, clears grad, and sets w = keep·w − rate·mean / (√square + ε).
	adam func(w, grad, mean, square []float32, scale, keep, rate, epsilon float32)
}

// widest is the greatest width of any kernels.
const widest = 48

// use is the fastest set that this processor runs.
var use = append(accelerated(), portable)[0]

var portable = kernels{
	name: "portable", width: 8, height: 1, panel: panelGo,
	add: func(dst, a, b []float32) {
		for i := range dst {
			dst[i] = a[i] + b[i]
		}
	},
	sub: func(dst, a, b []float32) {
		for i := range dst {
			dst[i] = a[i] - b[i]
		}
	},
	mul: func(dst, a, b []float32) {
		for i := range dst {
			dst[i] = a[i] * b[i]
		}
	},
	mulAdd: func(dst, a, b, c []float32) {
		for i := range dst {
			dst[i] = a[i]*b[i] + c[i]
		}
	},
	scaleAdd: func(dst []float32, scale float32, a, b []float32) {
		for i := range dst {
			dst[i] = scale*a[i] + b[i]
		}
	},
	exp:     mapping(math.Exp),
	sigmoid: mapping(func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }),
	tanh:    mapping(math.Tanh),
	sigmoidBack: func(dst, a, b []float32) {
		for i := range dst {
			dst[i] = a[i] * b[i] * (1 - b[i])
		}
	},
	tanhBack: func(dst, a, b []float32) {
		for i := range dst {
			dst[i] = a[i] * (1 - b[i]*b[i])
		}
	},
	dot: func(a, b []float32) (sum float32) {
		for i := range a {
			sum += a[i] * b[i]
		}
		return sum
	},
	adam: func(w, grad, mean, square []float32, scale, keep, rate, epsilon float32) {
		for i := range w {
			g := scale * grad[i]
			grad[i] = 0
			mean[i] += (1 - beta1) * (g - mean[i])
			square[i] += (1 - beta2) * (g*g - square[i])
			w[i] = keep*w[i] - rate*mean[i]/(float32(math.Sqrt(float64(square[i])))+epsilon)
		}
	},
}

func mapping(f func(float64) float64) func(dst, a []float32) {
	return func(dst, a []float32) {
		for i := range dst {
			dst[i] = float32(f(float64(a[i])))
		}
	}
}

func panelGo(c []float32, cRow int, from []float32, fromRow int, a []float32, aRow, aStep int, b []float32, bStep, rows, cols, depth int, _ []float32, _ int) {
	for i := range rows {
		// Separate variables stay in registers, where an array would not.
		var s0, s1, s2, s3, s4, s5, s6, s7 float32
		for k := range depth {
			x, y := a[i*aRow+k*aStep], (*[8]float32)(b[k*bStep:])
			s0, s1, s2, s3 = s0+x*y[0], s1+x*y[1], s2+x*y[2], s3+x*y[3]
			s4, s5, s6, s7 = s4+x*y[4], s5+x*y[5], s6+x*y[6], s7+x*y[7]
		}
		sums := [...]float32{s0, s1, s2, s3, s4, s5, s6, s7}
		for j, sum := range sums[:cols] {
			c[i*cRow+j] = from[i*fromRow+j] + sum
		}
	}
}
