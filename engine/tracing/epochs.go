package tracing

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/ogive/ogive/engine/neural"
)

// The settings of Huang et al. 2022, but for the dropout, the clipping and the patience.
const (
	windowLength = 50
	batchWindows = 128
	learningRate = 0.001
	maxEpochs    = 100
	gradientClip = 5
	dropout      = 0.4
	patience     = 4
)

// Only items that are answered this often get vectors, and only so many items and concepts.
const fewestForVector, mostVectors = 20, 4000

func newNetwork(architecture Architecture, students []History, random *rand.Rand) *Network {
	items, concepts := map[int64]int{}, map[int64]int{}
	for _, history := range students {
		for _, answer := range history {
			items[answer.ID]++
			concepts[answer.MainConcept()]++
		}
	}
	delete(concepts, 0)
	return design{architecture, commonest(items, fewestForVector, mostVectors), commonest(concepts, fewestForVector, mostVectors)}.build(random)
}

// A step is an answer, ready for training.
type step struct {
	before, asked token
	ease, outcome float32
}

// A window starts from the memory in which the window before it last ended, so that windows can
// be shuffled and the network still learns to use a long past.
type window struct {
	steps  []step
	memory Memory
	next   *window
}

// A course trains one network.
type course struct {
	*Network
	windows []*window
	random  *rand.Rand
	tape    *neural.Tape
	adam    *neural.Adam
}

func (m *Model) newCourse(n *Network, students []History, workers int, random *rand.Rand) *course {
	c := &course{Network: n, random: random, tape: neural.NewTrainingTape(workers, random), adam: neural.NewAdam(n.params(), learningRate)}
	c.adam.Clip = gradientClip
	for _, history := range students {
		steps, before := make([]step, len(history)), noAnswer
		for i, answer := range history {
			steps[i] = step{before, n.token(answer.Item), m.Eases.of(answer.Item), answer.outcome()}
			before = steps[i].asked.answered(answer.Correct)
		}
		last := &window{}
		for some := range slices.Chunk(steps, windowLength) {
			last.next = &window{steps: some, memory: n.blank()}
			last, c.windows = last.next, append(c.windows, last.next)
		}
	}
	return c
}

// epoch returns the mean loss.
func (c *course) epoch(ctx context.Context) (loss float64, err error) {
	c.random.Shuffle(len(c.windows), func(i, j int) { c.windows[i], c.windows[j] = c.windows[j], c.windows[i] })
	batches := (len(c.windows) + batchWindows - 1) / batchWindows
	for i := range batches {
		if ctx.Err() != nil {
			return 0, ctx.Err()
		}
		// A short last batch would be a noisy step, so the one before shares with it.
		from, to := i*batchWindows, min((i+1)*batchWindows, len(c.windows))
		if middle := ((batches-2)*batchWindows + len(c.windows)) / 2; i == batches-2 {
			to = middle
		} else if i == batches-1 && i > 0 {
			from = middle
		}
		c.tape.Reset()
		loss += c.loss(c.tape, c.windows[from:to]) / float64(batches)
		c.tape.Backward()
		c.adam.Step(c.tape)
	}
	return loss, nil
}

func (c *course) loss(tape *neural.Tape, windows []*window) float64 {
	lengths, memories := make([]int, len(windows)), make([]Memory, len(windows))
	for i, w := range windows {
		lengths[i], memories[i] = len(w.steps), w.memory.clone()
	}
	batch := neural.NewBatch(lengths)
	before, asked := make([]token, batch.Rows()), make([]token, batch.Rows())
	eases, outcomes := tape.Constant(batch.Rows(), 1), make([]float32, batch.Rows())
	// In each batch a tenth of the items go without their own vectors, which teaches the network what a new item is like.
	salt := c.random.Uint64()
	disguised := func(t token) token {
		if t[1] >= 0 && mix(salt+uint64(t[2]))%10 == 0 {
			t[2] = -1
		}
		return t
	}
	for i, w := range windows {
		for at, s := range w.steps {
			row := batch.Row(i, at)
			before[row], asked[row], eases.Row(row)[0], outcomes[row] = disguised(s.before), disguised(s.asked), s.ease, s.outcome
		}
	}
	outputs := c.read(tape, batch, before, memories)
	for i, w := range windows {
		if w.next != nil {
			w.next.memory = memories[i]
		}
	}
	vectors, picks := embed(tape, c.out, asked)
	return tape.LogisticLoss(tape.Add(eases, tape.Dot(tape.Dropout(outputs, dropout), vectors, picks)), outcomes)
}
