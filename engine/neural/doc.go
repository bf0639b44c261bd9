// Package neural trains small recurrent networks in float32, on all cores.
//
// Layers ([Embedding], [Dense], [Recurrent]) hold weights and nothing else, so
// any number of goroutines may predict with them, each on its own [Tape]. A
// tape owns the values computed on it and, when it is for training, remembers
// how to send gradients back through them. One step of training is
//
//	tape.Reset()
//	batch := neural.NewBatch(lengths)             // sequences of any lengths, no padding
//	words := table.Lookup(tape, ids)              // ids[batch.Row(sequence, step)]
//	outputs := lstm.Forward(tape, batch, words, nil, nil)
//	last := tape.Pick(outputs, batch.Last())      // a row for each sequence
//	logits := dense.Forward(tape, tape.Dropout(tape.Concat(last, other), 0.3))
//	loss := tape.SoftmaxLoss(logits, targets, nil)
//	tape.Backward()
//	adam.Step(tape)
//
// and the package's example runs it. [Params] saves and loads the weights, and
// package neuraltest checks a network's gradients by finite differences.
//
// The work is split so that every sum is taken in one order: a seed gives the
// same bits whatever the number of cores. The kernels for AVX-512, AVX2 and
// other processors agree up to rounding. Mismatched shapes panic.
package neural
