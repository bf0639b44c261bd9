package neural

// A Cell is a kind of recurrent unit.
type Cell int

// The cells, with the equations that PyTorch uses.
const (
	RNN Cell = iota
	LSTM
	GRU
)

// A cell computes one step of one sequence. Sizes count vectors of the layer's width.
//
// forward gets the projections of the input and of the last output. It fills kept with what
// backward needs, and writes the state after, whose first vector is the output. The input's
// projection may be the start of kept itself.
//
// backward turns grad from the gradient of the state after into that of the state before, except
// for the path through the recurrent weights. It overwrites kept with the gradients of the two
// projections: the input's at its start, and the recurrent one's from recurrentAt.
type cell struct {
	gates, state, kept, recurrentAt int

	forward  func(n int, kept, input, recurrent, before, after []float32)
	backward func(n int, kept, before, output, grad, spare []float32)
}

var cells = [...]cell{
	RNN:  {gates: 1, state: 1, kept: 1, forward: rnnForward, backward: rnnBackward},
	LSTM: {gates: 4, state: 2, kept: 5, forward: lstmForward, backward: lstmBackward},
	GRU:  {gates: 3, state: 1, kept: 4, recurrentAt: 1, forward: gruForward, backward: gruBackward},
}

func quarters(v []float32, n int) (a, b, c, d []float32) {
	return v[:n], v[n : 2*n], v[2*n : 3*n], v[3*n : 4*n]
}

func rnnForward(_ int, _, input, recurrent, _, after []float32) {
	use.add(after, input, recurrent)
	use.tanh(after, after)
}

func rnnBackward(_ int, kept, _, output, grad, _ []float32) {
	use.tanhBack(kept, grad, output)
	clear(grad)
}

// c' = forget·c + admit·candidate, h' = show·tanh(c').
func lstmForward(n int, kept, input, recurrent, before, after []float32) {
	admit, forget, show, candidate := quarters(kept, n)
	squashed, h, c := kept[4*n:], after[:n], after[n:]
	use.add(recurrent, input, recurrent)
	use.sigmoid(kept[:3*n], recurrent[:3*n])
	use.tanh(candidate, recurrent[3*n:])
	use.mul(c, forget, before[n:])
	use.mulAdd(c, admit, candidate, c)
	use.tanh(squashed, c)
	use.mul(h, show, squashed)
}

func lstmBackward(n int, kept, before, _, grad, spare []float32) {
	admit, forget, show, candidate := quarters(kept, n)
	dAdmit, dForget, dShow, dCandidate := quarters(spare, n)
	squashed, dh, dc := kept[4*n:], grad[:n], grad[n:]
	use.mul(dShow, dh, squashed)
	use.tanhBack(dh, dh, squashed)
	use.mulAdd(dc, dh, show, dc)
	use.mul(dAdmit, dc, candidate)
	use.mul(dForget, dc, before[n:])
	use.mul(dCandidate, dc, admit)
	use.mul(dc, dc, forget)
	use.sigmoidBack(kept[:3*n], spare[:3*n], kept[:3*n])
	use.tanhBack(candidate, dCandidate, candidate)
	clear(dh)
}

// candidate = tanh(input + reset·recalled), h' = candidate + update·(h − candidate).
// The input projects to (candidate, reset, update) and the output to (reset, update, recalled),
// so that the two gradients overlap in kept.
func gruForward(n int, kept, input, recurrent, before, after []float32) {
	candidate, reset, update, recalled := quarters(kept, n)
	gates := kept[n : 3*n]
	use.add(gates, input[n:], recurrent[:2*n])
	use.sigmoid(gates, gates)
	copy(recalled, recurrent[2*n:])
	use.mulAdd(candidate, reset, recalled, input[:n])
	use.tanh(candidate, candidate)
	use.sub(after, before, candidate)
	use.mulAdd(after, update, after, candidate)
}

func gruBackward(n int, kept, before, _, grad, spare []float32) {
	candidate, reset, update, recalled := quarters(kept, n)
	dCandidate, dReset, dUpdate, carried := quarters(spare, n)
	use.sub(dUpdate, before, candidate)
	use.mul(dUpdate, dUpdate, grad)
	use.mul(carried, grad, update)
	use.sub(dCandidate, grad, carried)
	copy(grad, carried)
	use.tanhBack(candidate, dCandidate, candidate)
	use.mul(dReset, candidate, recalled)
	use.mul(recalled, candidate, reset)
	use.sigmoidBack(kept[n:3*n], spare[n:3*n], kept[n:3*n])
}
