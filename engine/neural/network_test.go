package neural_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/engine/neural"
	"github.com/ogive/ogive/engine/neural/neuraltest"
)

const symbols = 4

// reader names the first symbol of a sequence, which takes memory.
type reader struct {
	table neural.Embedding
	layer neural.Recurrent
	out   neural.Dense
}

func newReader(cell neural.Cell, size int, random *rand.Rand) reader {
	return reader{neural.NewEmbedding(symbols, 3, 1, random), neural.NewRecurrent(cell, 3, size, random), neural.NewDense(size, symbols, random)}
}

func (r reader) params() neural.Params {
	return slices.Concat(r.table.Params(), r.layer.Params(), r.out.Params())
}

func draw(random *rand.Rand, n int) (batch neural.Batch, ids, firsts []int32) {
	lengths := make([]int, n)
	for i := range lengths {
		lengths[i] = 1 + random.IntN(6)
	}
	batch = neural.NewBatch(lengths)
	for range batch.Rows() {
		ids = append(ids, random.Int32N(symbols))
	}
	for i := range lengths {
		firsts = append(firsts, ids[batch.Row(i, 0)])
	}
	return batch, ids, firsts
}

func (r reader) train(workers, steps, sequences int, random *rand.Rand) (loss float64) {
	tape, adam := neural.NewTrainingTape(workers, random), neural.NewAdam(r.params(), 0.02)
	adam.Clip = 1
	for range steps {
		tape.Reset()
		batch, ids, firsts := draw(random, sequences)
		distinct, picks := neural.Distinct(ids)
		outputs := r.layer.Forward(tape, batch, r.table.Lookup(tape, distinct), picks, nil)
		logits := r.out.Forward(tape, tape.Dropout(tape.Pick(outputs, batch.Last()), 0.1))
		loss = tape.SoftmaxLoss(logits, firsts, nil)
		tape.Backward()
		adam.Step(tape)
	}
	return loss
}

func Example() {
	for _, cell := range []neural.Cell{neural.RNN, neural.LSTM, neural.GRU} {
		random := rand.New(rand.NewPCG(1, 1))
		fmt.Println(newReader(cell, 24, random).train(0, 200, 64, random) < 0.05)
	}
	// Output:
	// true
	// true
	// true
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	neural.EachKernelSet(t, func(t *testing.T) {
		for _, cell := range []neural.Cell{neural.RNN, neural.LSTM, neural.GRU} {
			random := rand.New(rand.NewPCG(3, uint64(cell)))
			r := newReader(cell, 5, random)
			upper, joined := neural.NewRecurrent(cell, 5, 5, random), neural.NewDense(9, 5, random)
			readOut := neural.NewEmbedding(symbols, 5, 1, random)
			batch, ids := neural.NewBatch([]int{2, 0, 4, 1}), []int32{0, 1, 1, 2, 3, 0, 2}
			distinct, picks := neural.Distinct(ids)
			neuraltest.CheckGradients(t, slices.Concat(r.params(), upper.Params(), joined.Params(), readOut.Params()), func(tape *neural.Tape) float64 {
				states := make([][]float32, 4)
				for i := range states {
					states[i] = slices.Repeat([]float32{0.3}, upper.StateSize())
				}
				lower := r.layer.Forward(tape, batch, r.table.Lookup(tape, distinct), picks, nil)
				both := tape.Add(upper.Forward(tape, batch, lower, nil, states), lower)
				fixed := tape.Constant(4, 1)
				fixed.Row(2)[0] = 1
				last := tape.Concat(tape.Pick(both, batch.Last()), r.table.Lookup(tape, []int32{3, 3, -1, 0}), fixed)
				logits := r.out.Forward(tape, tape.Tanh(joined.Forward(tape, last)))
				each := tape.Dot(tape.Dropout(both, 0.3), readOut.Lookup(tape, distinct), picks)
				return tape.SoftmaxLoss(logits, []int32{1, 0, 3, 2}, []float32{1, 2, 1, 0.5}) +
					tape.LogisticLoss(each, []float32{1, 0, 0, 1, 1, 0, 1})
			})
		}
	})
}

func TestGradientsPassThroughWideLayersSideBySide(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	left, right, inner, out := neural.NewDense(1, 300, random), neural.NewDense(1, 130, random), neural.NewDense(130, 1, random), neural.NewDense(430, 1, random)
	neuraltest.CheckGradients(t, right.Params(), func(tape *neural.Tape) float64 {
		x := tape.Constant(1, 1)
		x.Row(0)[0] = 1
		shared := right.Forward(tape, x)
		return tape.LogisticLoss(tape.Add(inner.Forward(tape, shared), out.Forward(tape, tape.Concat(left.Forward(tape, x), shared))), []float32{1})
	})
}

func TestASeedGivesTheSameWeightsOnAnyNumberOfCores(t *testing.T) {
	weights := func(workers int) []byte {
		random := rand.New(rand.NewPCG(4, 4))
		r := newReader(neural.LSTM, 50, random)
		r.train(workers, 3, 150, random)
		return r.params().Bytes()
	}
	require.Equal(t, weights(1), weights(2))
	require.Equal(t, weights(1), weights(7))
}

func TestASavedNetworkGivesTheSameOutputsOneStepAtATime(t *testing.T) {
	for _, cell := range []neural.Cell{neural.RNN, neural.LSTM, neural.GRU} {
		random := rand.New(rand.NewPCG(5, 5))
		r, loaded, tape := newReader(cell, 20, random), newReader(cell, 20, nil), neural.NewTape(0)
		require.NoError(t, loaded.params().Load(r.params().Bytes()))
		require.ErrorIs(t, newReader(cell, 21, nil).params().Load(r.params().Bytes()), neural.ErrShape)

		lengths := []int{3, 9, 0, 5, 9, 1, 2, 7, 7, 4, 6}
		batch := neural.NewBatch(lengths)
		ids := make([]int32, batch.Rows())
		for i := range ids {
			ids[i] = random.Int32N(symbols)
		}
		together := r.layer.Forward(tape, batch, r.table.Lookup(tape, ids), nil, nil)
		for sequence, length := range lengths {
			state := [][]float32{make([]float32, r.layer.StateSize())}
			for step := range length {
				row := batch.Row(sequence, step)
				alone := loaded.layer.Forward(tape, neural.NewBatch([]int{1}), loaded.table.Lookup(tape, ids[row:row+1]), nil, state)
				require.Equal(t, together.Row(row), alone.Row(0))
			}
		}
	}
}

func TestAdamFollowsItsDefinitionAndClips(t *testing.T) {
	table := neural.NewEmbedding(2, 1, 0, nil)
	tape, adam := neural.NewTrainingTape(1, rand.New(rand.NewPCG(1, 1))), neural.NewAdam(table.Params(), 0.1)
	adam.Clip = 0.4
	var w, mean, square float64
	for step := 1.0; step <= 20; step++ {
		tape.Reset()
		tape.LogisticLoss(table.Lookup(tape, []int32{1}), []float32{1})
		tape.Backward()
		adam.Step(tape)

		g := max(1/(1+math.Exp(-w))-1, -0.4)
		mean, square = 0.9*mean+0.1*g, 0.999*square+0.001*g*g
		w -= 0.1 * mean / (1 - math.Pow(0.9, step)) / (math.Sqrt(square/(1-math.Pow(0.999, step))) + 1e-8)
		require.InDelta(t, w, table.Row(1)[0], 1e-5)
	}
	require.Zero(t, table.Row(0)[0])
}
