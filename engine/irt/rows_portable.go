//go:build !amd64 || purego

package irt

func multiplyRows(dst *row, table []row, picks []int32) { multiplyRowsGo(dst, table, picks) }

func addToRows(src *row, scale float64, table []row, picks []int32) {
	addToRowsGo(src, scale, table, picks)
}
