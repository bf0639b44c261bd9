// Command neural writes the kernels of package neural, once for AVX2 and once
// for AVX-512. Their meaning is that of the portable ones in kernels.go there.
package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type (
	op     = operand.Op
	mem    = operand.Mem
	vector = reg.VecVirtual
)

// An isa is an instruction set. A tile of rows by three vectors fills its registers.
type isa struct {
	name        string
	lanes, rows int
	vector      func() vector
}

var (
	// leading holds eight set lanes and then eight clear ones: AVX2's masks are windows on it.
	leading   mem
	constants = map[float32]mem{}
)

func main() {
	build.ConstraintExpr("!purego")
	leading = build.GLOBL("leading", build.RODATA|build.NOPTR)
	for i := range 16 {
		build.DATA(4*i, operand.U32(uint32(math.MaxUint32)*uint32(1-i/8)))
	}
	for _, set := range []isa{{"AVX2", 8, 4, build.YMM}, {"AVX512", 16, 8, build.ZMM}} {
		set.panel()
		set.elementwise()
	}
	build.Generate()
}

func (s isa) begin(name, signature string) {
	build.TEXT(name+s.name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func end() {
	build.VZEROUPPER()
	build.RET()
}

func base(name string) reg.Register { return build.Load(build.Param(name).Base(), build.GP64()) }

func number(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// argument is a number where it lies on the stack, for when the registers have run out.
func argument(name string) mem {
	resolved, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}

// stride loads a distance in numbers as one in bytes.
func stride(name string) reg.Register {
	r := number(name)
	build.SHLQ(operand.U8(2), r)
	return r
}

func (s isa) zero() vector {
	v := s.vector()
	build.VXORPS(v, v, v)
	return v
}

func (s isa) constant(x float32) vector {
	at, ok := constants[x]
	if !ok {
		at = build.ConstData(fmt.Sprint("constant", len(constants)), operand.U32(math.Float32bits(x)))
		constants[x] = at
	}
	v := s.vector()
	build.VBROADCASTSS(at, v)
	return v
}

func (s isa) scalar(name string) vector {
	v := s.vector()
	build.VBROADCASTSS(build.Load(build.Param(name), build.XMM()), v)
	return v
}

// An access reads and writes whole vectors, or only their first lanes.
type access struct {
	load  func(at mem) vector
	store func(v vector, at mem)
}

func (s isa) whole() access {
	return access{
		func(at mem) vector { v := s.vector(); build.VMOVUPS(at, v); return v },
		func(v vector, at mem) { build.VMOVUPS(v, at) },
	}
}

// first touches n lanes, and loads zeros in the others. It overwrites n.
func (s isa) first(n reg.Register) access {
	if s.lanes == 16 {
		bits, mask := build.GP64(), build.K()
		build.MOVQ(operand.I32(-1), bits)
		build.BZHIQ(n, bits, bits)
		build.KMOVW(bits.As32(), mask)
		return access{
			func(at mem) vector { v := s.vector(); build.VMOVUPS_Z(at, mask, v); return v },
			func(v vector, at mem) { build.VMOVUPS(v, mask, at) },
		}
	}
	table, mask := build.GP64(), s.vector()
	build.LEAQ(leading, table)
	build.NEGQ(n)
	build.VMOVUPS(mem{Base: table, Index: n, Scale: 4, Disp: 32}, mask)
	return access{
		func(at mem) vector { v := s.vector(); build.VMASKMOVPS(at, mask, v); return v },
		func(v vector, at mem) { build.VMASKMOVPS(v, mask, at) },
	}
}
