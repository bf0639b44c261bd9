// Command irt writes the vector forms of the two loops in which a calibration
// spends its time.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A row is 64 numbers, of which half fit in the registers at a time.
const (
	rowShift  = 9
	rowBytes  = 1 << rowShift
	registers = 8
	width     = 32
)

func main() {
	build.ConstraintExpr("!purego")

	build.TEXT("multiplyRowsAVX", build.NOSPLIT, "func(dst, table *float64, picks []int32)")
	build.Pragma("noescape")
	dst := operand.Mem{Base: build.Load(build.Param("dst"), build.GP64())}
	for half := 0; half < rowBytes; half += registers * width {
		held := hold(func(i int, v reg.VecVirtual) { build.VMOVUPD(dst.Offset(half+i*width), v) })
		eachPick(half, held, func(picked operand.Mem, v reg.VecVirtual) { build.VMULPD(picked, v, v) })
		for i, v := range held {
			build.VMOVUPD(v, dst.Offset(half+i*width))
		}
	}
	build.VZEROUPPER()
	build.RET()

	build.TEXT("addToRowsAVX", build.NOSPLIT, "func(src *float64, scale float64, table *float64, picks []int32)")
	build.Pragma("noescape")
	src, scale := operand.Mem{Base: build.Load(build.Param("src"), build.GP64())}, build.YMM()
	build.VBROADCASTSD(build.Load(build.Param("scale"), build.XMM()), scale)
	for half := 0; half < rowBytes; half += registers * width {
		held := hold(func(i int, v reg.VecVirtual) { build.VMULPD(src.Offset(half+i*width), scale, v) })
		eachPick(half, held, func(picked operand.Mem, v reg.VecVirtual) {
			sum := build.YMM()
			build.VADDPD(picked, v, sum)
			build.VMOVUPD(sum, picked)
		})
	}
	build.VZEROUPPER()
	build.RET()

	build.Generate()
}

func hold(load func(i int, v reg.VecVirtual)) []reg.VecVirtual {
	held := make([]reg.VecVirtual, registers)
	for i := range held {
		held[i] = build.YMM()
		load(i, held[i])
	}
	return held
}

// eachPick pairs the held registers with one half of every picked row.
func eachPick(half int, held []reg.VecVirtual, pair func(picked operand.Mem, v reg.VecVirtual)) {
	loop, done := fmt.Sprint("loop", half), fmt.Sprint("done", half)
	table := build.Load(build.Param("table"), build.GP64())
	pick, left := build.Load(build.Param("picks").Base(), build.GP64()), build.Load(build.Param("picks").Len(), build.GP64())
	build.TESTQ(left, left)
	build.JZ(operand.LabelRef(done))
	build.Label(loop)
	picked := build.GP64()
	build.MOVLQSX(operand.Mem{Base: pick}, picked)
	build.SHLQ(operand.U8(rowShift), picked)
	build.ADDQ(table, picked)
	for i, v := range held {
		pair(operand.Mem{Base: picked, Disp: half + i*width}, v)
	}
	build.ADDQ(operand.U8(4), pick)
	build.DECQ(left)
	build.JNZ(operand.LabelRef(loop))
	build.Label(done)
}
