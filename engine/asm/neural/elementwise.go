package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// each loads a vector of every named slice at a time. The first slice gives
// the length. So many leading slices are only written, and are not loaded.
func (s isa) each(names []string, written int, body func(x []vector, store func(slice int, v vector))) {
	bases := make([]reg.Register, len(names))
	for i, name := range names {
		bases[i] = base(name)
	}
	left, i := build.Load(build.Param(names[0]).Len(), build.GP64()), build.GP64()
	build.XORQ(i, i)
	run := func(use access) {
		at := func(slice int) mem { return mem{Base: bases[slice], Index: i, Scale: 4} }
		var x []vector
		for slice := written; slice < len(names); slice++ {
			x = append(x, use.load(at(slice)))
		}
		body(x, func(slice int, v vector) { use.store(v, at(slice)) })
	}
	build.Label("loop")
	build.CMPQ(left, operand.U8(s.lanes))
	build.JL(operand.LabelRef("tail"))
	run(s.whole())
	build.ADDQ(operand.U8(s.lanes), i)
	build.SUBQ(operand.U8(s.lanes), left)
	build.JMP(operand.LabelRef("loop"))
	build.Label("tail")
	build.TESTQ(left, left)
	build.JZ(operand.LabelRef("done"))
	run(s.first(left))
	build.Label("done")
	build.NOP()
}

// mapping ends a function whose slice dst is a formula of the others.
func (s isa) mapping(inputs []string, formula func(x []vector) vector) {
	s.each(append([]string{"dst"}, inputs...), 1, func(x []vector, store func(int, vector)) { store(0, formula(x)) })
	end()
}

// with gives x ∘ y in a new register.
func (s isa) with(instruction func(...op), x, y vector) vector {
	v := s.vector()
	instruction(y, x, v)
	return v
}

// plusProduct adds x·y to sum, in place.
func plusProduct(sum, x, y vector) vector {
	build.VFMADD231PS(x, y, sum)
	return sum
}

func (s isa) elementwise() {
	const unary, binary = "func(dst, a []float32)", "func(dst, a, b []float32)"
	a, ab := []string{"a"}, []string{"a", "b"}
	for _, f := range []struct {
		name        string
		instruction func(...op)
	}{{"add", build.VADDPS}, {"sub", build.VSUBPS}, {"mul", build.VMULPS}} {
		s.begin(f.name, binary)
		s.mapping(ab, func(x []vector) vector { return s.with(f.instruction, x[0], x[1]) })
	}

	s.begin("mulAdd", "func(dst, a, b, c []float32)")
	s.mapping([]string{"a", "b", "c"}, func(x []vector) vector { return plusProduct(x[2], x[0], x[1]) })

	s.begin("scaleAdd", "func(dst []float32, scale float32, a, b []float32)")
	scale := s.scalar("scale")
	s.mapping(ab, func(x []vector) vector { return plusProduct(x[1], scale, x[0]) })

	s.begin("exp", unary)
	exp := s.exponential(1)
	s.mapping(a, func(x []vector) vector { return exp(x[0]) })

	s.begin("sigmoid", unary)
	exp, one := s.exponential(-1), s.constant(1)
	s.mapping(a, func(x []vector) vector { return s.with(build.VDIVPS, one, s.with(build.VADDPS, one, exp(x[0]))) })

	s.begin("tanh", unary)
	exp, one = s.exponential(2), s.constant(1)
	s.mapping(a, func(x []vector) vector {
		e := exp(x[0])
		return s.with(build.VDIVPS, s.with(build.VSUBPS, e, one), s.with(build.VADDPS, e, one))
	})

	s.begin("sigmoidBack", binary)
	s.mapping(ab, func(x []vector) vector {
		build.VFNMADD231PS(x[1], x[1], x[1])
		return s.with(build.VMULPS, x[0], x[1])
	})

	s.begin("tanhBack", binary)
	one = s.constant(1)
	s.mapping(ab, func(x []vector) vector {
		build.VFNMADD213PS(one, x[1], x[1])
		return s.with(build.VMULPS, x[0], x[1])
	})

	s.dot()
	s.adam()
}

// exponential gives e^(factor·x) as 2ⁿ·2ᶠ, with n whole and 2ᶠ a Taylor polynomial on |f| ≤ ½.
func (s isa) exponential(factor float64) func(x vector) vector {
	const limit, degree = 40, 6 // the limit keeps products of results clear of the slow subnormal numbers
	scale, low, high := s.constant(float32(factor*math.Log2E)), s.constant(-limit), s.constant(limit)
	terms, term := []vector{}, 1.0
	for k := range degree + 1 {
		terms = append(terms, s.constant(float32(term)))
		term *= math.Ln2 / float64(k+1)
	}
	return func(x vector) vector {
		y := s.with(build.VMINPS, high, s.with(build.VMAXPS, low, s.with(build.VMULPS, x, scale)))
		n, whole, p := s.vector(), s.vector(), s.vector()
		build.VCVTPS2DQ(y, n)
		build.VCVTDQ2PS(n, whole)
		f := s.with(build.VSUBPS, y, whole)
		build.VMOVAPS(terms[degree], p)
		for k := degree - 1; k >= 0; k-- {
			build.VFMADD213PS(terms[k], f, p)
		}
		build.VPSLLD(operand.U8(23), n, n)
		return s.with(build.VPADDD, p, n)
	}
}

func (s isa) dot() {
	s.begin("dot", "func(a, b []float32) float32")
	sum := s.zero()
	s.each([]string{"a", "b"}, 0, func(x []vector, _ func(int, vector)) { plusProduct(sum, x[0], x[1]) })
	if s.lanes == 16 {
		upper := build.YMM()
		build.VEXTRACTF64X4(operand.U8(1), sum, upper)
		build.VADDPS(upper, sum.AsY(), sum.AsY())
	}
	x := build.XMM()
	build.VEXTRACTF128(operand.U8(1), sum.AsY(), x)
	build.VADDPS(sum.AsX(), x, x)
	build.VHADDPS(x, x, x)
	build.VHADDPS(x, x, x)
	build.VZEROUPPER()
	build.Store(x, build.ReturnIndex(0))
	build.RET()
}

func (s isa) adam() {
	s.begin("adam", "func(w, grad, mean, square []float32, scale, keep, rate, epsilon float32)")
	scale, keep, rate, epsilon := s.scalar("scale"), s.scalar("keep"), s.scalar("rate"), s.scalar("epsilon")
	meanRate, squareRate, zero := s.constant(0.1), s.constant(0.001), s.zero()
	s.each([]string{"w", "grad", "mean", "square"}, 0, func(x []vector, store func(int, vector)) {
		g := s.with(build.VMULPS, x[1], scale)
		mean := plusProduct(x[2], meanRate, s.with(build.VSUBPS, g, x[2]))
		square := plusProduct(x[3], squareRate, s.with(build.VSUBPS, s.with(build.VMULPS, g, g), x[3]))
		store(1, zero)
		store(2, mean)
		store(3, square)
		build.VSQRTPS(square, square)
		w := s.with(build.VMULPS, x[0], keep)
		build.VFNMADD231PS(rate, s.with(build.VDIVPS, mean, s.with(build.VADDPS, square, epsilon)), w)
		store(0, w)
	})
	end()
}
