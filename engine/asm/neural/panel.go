package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// cursor is where the next tile of a panel starts.
type cursor struct{ c, from, a, ahead reg.Register }

// panel covers its rows with tall tiles and then with single rows, as wide as the columns need.
func (s isa) panel() {
	s.begin("panel", "func(c []float32, cRow int, from []float32, fromRow int, a []float32, aRow, aStep int, b []float32, bStep, rows, cols, depth int, ahead []float32, pace int)")
	at, rows, cols := cursor{base("c"), base("from"), base("a"), base("ahead")}, number("rows"), number("cols")
	for vectors := 1; vectors < 3; vectors++ {
		build.CMPQ(cols, operand.U8(vectors*s.lanes))
		build.JLE(operand.LabelRef(fmt.Sprintf("tile%dx%d", s.rows, vectors)))
	}
	for vectors := 3; vectors > 0; vectors-- {
		for _, height := range []int{s.rows, 1} {
			name := fmt.Sprintf("tile%dx%d", height, vectors)
			build.Label(name)
			build.CMPQ(rows, operand.U8(height))
			build.JL(operand.LabelRef(name + "done"))
			s.storeTile(at, s.sumTile(name+"step", at, height, vectors))
			build.SUBQ(operand.U8(height), rows)
			build.JMP(operand.LabelRef(name))
			build.Label(name + "done")
			build.NOP()
		}
		end()
	}
}

// sumTile multiplies rows of a by the panel, in registers, and moves the cursor past those rows.
func (s isa) sumTile(loop string, at cursor, height, vectors int) [][]vector {
	sums := make([][]vector, height)
	for i := range sums {
		for range vectors {
			sums[i] = append(sums[i], s.zero())
		}
	}
	a, one := build.GP64(), stride("aRow")
	build.MOVQ(at.a, a)
	build.LEAQ(mem{Base: at.a, Index: one, Scale: uint8(height)}, at.a)
	// Row i is an odd multiple of the stride, scaled by a power of two.
	odd, rows := map[int]reg.Register{1: one}, []mem{{Base: a}}
	for i := 1; i < height; i++ {
		scale := i & -i
		if odd[i/scale] == nil {
			odd[i] = build.GP64()
			build.LEAQ(mem{Base: odd[i-2], Index: one, Scale: 2}, odd[i])
		}
		rows = append(rows, mem{Base: a, Index: odd[i/scale], Scale: uint8(scale)})
	}
	b, aStep, bStep, left := base("b"), stride("aStep"), stride("bStep"), number("depth")

	build.Label(loop)
	columns := make([]vector, vectors)
	for j := range columns {
		columns[j] = s.whole().load(mem{Base: b, Disp: 4 * j * s.lanes})
	}
	for i, row := range rows {
		x := s.vector()
		build.VBROADCASTSS(row, x)
		for j, column := range columns {
			build.VFMADD231PS(column, x, sums[i][j])
		}
	}
	build.PREFETCHT1(mem{Base: at.ahead})
	build.ADDQ(argument("pace"), at.ahead)
	build.ADDQ(aStep, a)
	build.ADDQ(bStep, b)
	build.DECQ(left)
	build.JNZ(operand.LabelRef(loop))
	return sums
}

func (s isa) storeTile(at cursor, sums [][]vector) {
	last, lanes := len(sums[0])-1, number("cols")
	build.SUBQ(operand.U8(last*s.lanes), lanes)
	tail, cRow, fromRow := s.first(lanes), stride("cRow"), stride("fromRow")
	for _, row := range sums {
		for j, sum := range row {
			use := s.whole()
			if j == last {
				use = tail
			}
			build.VADDPS(use.load(mem{Base: at.from, Disp: 4 * j * s.lanes}), sum, sum)
			use.store(sum, mem{Base: at.c, Disp: 4 * j * s.lanes})
		}
		build.ADDQ(cRow, at.c)
		build.ADDQ(fromRow, at.from)
	}
}
