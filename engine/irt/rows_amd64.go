//go:build !purego

package irt

import "golang.org/x/sys/cpu"

//go:generate go -C ../asm run ./irt -out ../irt/avx_amd64.s -stubs ../irt/avx_amd64.go -pkg irt

func multiplyRows(dst *row, table []row, picks []int32) {
	if cpu.X86.HasAVX2 {
		multiplyRowsAVX(&dst[0], &table[0][0], picks)
	} else {
		multiplyRowsGo(dst, table, picks)
	}
}

func addToRows(src *row, scale float64, table []row, picks []int32) {
	if cpu.X86.HasAVX2 {
		addToRowsAVX(&src[0], scale, &table[0][0], picks)
	} else {
		addToRowsGo(src, scale, table, picks)
	}
}
