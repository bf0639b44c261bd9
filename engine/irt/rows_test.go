package irt

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestVectorLoopsMatchThePortableOnes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	table := make([]row, 9)
	for i := range table {
		for q := range points {
			table[i][q] = rng.Float64()
		}
	}
	for _, picks := range [][]int32{nil, {8}, {0, 3, 3, 7}} {
		got, want := table[1], table[1]
		multiplyRows(&got, table, picks)
		multiplyRowsGo(&want, table, picks)
		require.InDeltaSlice(t, want[:], got[:], 1e-14)
		sums, wanted := slices.Clone(table), slices.Clone(table)
		addToRows(&got, 0.3, sums, picks)
		addToRowsGo(&got, 0.3, wanted, picks)
		for i := range sums {
			require.InDeltaSlice(t, wanted[i][:], sums[i][:], 1e-14)
		}
	}
}
