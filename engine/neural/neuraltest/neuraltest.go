// Package neuraltest checks networks that are built on package neural.
package neuraltest

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/engine/neural"
)

// CheckGradients compares the gradient of every weight with a central difference of the loss.
// Each pass gets the same random numbers, so the loss may use dropout. Keep the network tiny.
func CheckGradients(t *testing.T, params neural.Params, loss func(*neural.Tape) float64) {
	t.Helper()
	const step = 1.0 / 128
	newTape := func() *neural.Tape { return neural.NewTrainingTape(1, rand.New(rand.NewPCG(1, 1))) }
	params.DropGradients()
	tape := newTape()
	loss(tape)
	tape.Backward()
	for index, p := range params {
		largest := 0.0
		for i := range p.Rows {
			for j, w := range p.Row(i) {
				at := func(w float32) float64 {
					p.Row(i)[j] = w
					p.Changed()
					return loss(newTape())
				}
				slope := (at(w+step) - at(w-step)) / (2 * step)
				p.Row(i)[j] = w
				p.Changed()
				require.InDelta(t, slope, p.Gradient().Row(i)[j], 3e-5+0.003*math.Abs(slope), "matrix %d, row %d, column %d", index, i, j)
				largest = max(largest, math.Abs(slope))
			}
		}
		require.Greater(t, largest, 3e-4, "matrix %d hardly changes the loss, so its gradient is not tested", index)
	}
}
