package distractor

import (
	"bytes"
	"context"
	"encoding/gob"
	"math/rand/v2"
	"slices"

	"github.com/ogive/ogive/authoring/english"
	"github.com/ogive/ogive/domain/prose"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/neural"
)

const (
	// The network reads this many words on each side.
	window                             = 6
	ownDimensions, units, hiddenUnits  = 32, 48, 128
	mostClasses, mostInputs            = 2000, 8000
	fewestErrors, mostErrors, batchLen = 300, 30_000, 32
	dropout                            = 0.35
)

// Recurrent is the model of LangExBank. One layer reads the words before a gap
// and another those after it; their outputs and the correction's vector predict
// the learner's error. A word's vector is the pack's, beside one that is trained.
type Recurrent struct {
	// classes are the words that it can predict, and inputs those with a trained vector.
	classes, inputs []string
	inputIDs        map[string]int32
	own             neural.Embedding
	left, right     neural.Recurrent
	hidden, output  neural.Dense
}

func numbered(words []string) map[string]int32 {
	ids := make(map[string]int32, len(words))
	for i, word := range words {
		ids[word] = int32(i)
	}
	return ids
}

func newRecurrent(classes, inputs []string, rng *rand.Rand) *Recurrent {
	const width = english.Dimensions + ownDimensions
	return &Recurrent{
		classes: classes, inputs: inputs, inputIDs: numbered(inputs), own: neural.NewEmbedding(len(inputs)+1, ownDimensions, 0.3, rng),
		left: neural.NewRecurrent(neural.LSTM, width, units, rng), right: neural.NewRecurrent(neural.LSTM, width, units, rng),
		hidden: neural.NewDense(2*units+width, hiddenUnits, rng), output: neural.NewDense(hiddenUnits, len(classes), rng),
	}
}

func (r *Recurrent) params() neural.Params {
	return slices.Concat(r.own.Params(), r.left.Params(), r.right.Params(), r.hidden.Params(), r.output.Params())
}

// reading is a gap as the network sees it. Both sides run towards the gap.
type reading struct {
	sides [2][]string
	key   string
}

func read(g Gap) reading {
	before, after := prose.Folded(g.Before), prose.Folded(g.After)
	after = after[:min(len(after), window)]
	slices.Reverse(after)
	return reading{[2][]string{before[max(len(before)-window, 0):], after}, fold(g.Key)}
}

func (r *Recurrent) embed(t *neural.Tape, words []string) *neural.Value {
	// The pack's vectors have length 1, which is small for a layer's input.
	const scale = 6
	pack, fixed, ids := english.Load(), t.Constant(len(words), english.Dimensions), make([]int32, len(words))
	for i, word := range words {
		neural.AddScaled(fixed.Row(i), scale, pack.Vector(pack.Find(word)))
		id, known := r.inputIDs[word]
		if ids[i] = id; !known {
			ids[i] = -1
		}
	}
	return t.Concat(fixed, r.own.Lookup(t, ids))
}

func (r *Recurrent) logits(t *neural.Tape, gaps []reading) *neural.Value {
	keys, parts := make([]string, len(gaps)), make([]*neural.Value, 0, 3)
	for side, layer := range []neural.Recurrent{r.left, r.right} {
		lengths := make([]int, len(gaps))
		for i, g := range gaps {
			// A first step on no word gives an empty side a state too.
			lengths[i], keys[i] = len(g.sides[side])+1, g.key
		}
		batch := neural.NewBatch(lengths)
		words := make([]string, batch.Rows())
		for i, g := range gaps {
			for step, word := range g.sides[side] {
				words[batch.Row(i, step+1)] = word
			}
		}
		outputs := layer.Forward(t, batch, t.Dropout(r.embed(t, words), dropout), nil, nil)
		parts = append(parts, t.Pick(outputs, batch.Last()))
	}
	joined := t.Dropout(t.Concat(append(parts, r.embed(t, keys))...), dropout)
	return r.output.Forward(t, t.Dropout(t.Tanh(r.hidden.Forward(t, joined)), dropout))
}

// guess gives the chances of the likeliest errors.
func (r *Recurrent) guess(g Gap) map[string]float32 {
	const least = 0.002
	chances, guesses := make([]float32, len(r.classes)), map[string]float32{}
	neural.Softmax(chances, r.logits(neural.NewTape(1), []reading{read(g)}).Row(0))
	for class, chance := range chances {
		if chance > least {
			guesses[r.classes[class]] = chance
		}
	}
	return guesses
}

// lossWeights doubles the loss wherever the top prediction is the correction.
func (r *Recurrent) lossWeights(logits *neural.Value, gaps []reading) []float32 {
	weights := make([]float32, len(gaps))
	for i, g := range gaps {
		row := logits.Row(i)
		weights[i] = 1 + truth(r.classes[slices.Index(row, slices.Max(row))] == g.key)
	}
	return weights
}

func fitRecurrent(ctx context.Context, errors []lesson, rng *rand.Rand, progress func(done float64)) (*Recurrent, error) {
	written, seen, gaps := map[string]int{}, map[string]int{}, make([]reading, len(errors))
	for i, l := range errors {
		gaps[i] = read(l.Gap)
		written[l.words[0]] += 2
		written[l.key]++
		for _, word := range slices.Concat(gaps[i].sides[0], gaps[i].sides[1], []string{l.key, l.key}) {
			seen[word]++
		}
	}
	r := newRecurrent(best(written, mostClasses), slices.DeleteFunc(best(seen, mostInputs), func(word string) bool { return seen[word] < 3 }), rng)
	classIDs := numbered(r.classes)
	var order []int
	for i, l := range errors {
		if _, ok := classIDs[l.words[0]]; ok {
			order = append(order, i)
		}
	}
	tape, adam := neural.NewTrainingTape(1, rng), neural.NewAdam(r.params(), 0.003)
	adam.Clip, adam.Decay = 5, 0.05
	epochs := min(max(100_000/len(errors), 4), 12)
	for epoch := range epochs {
		rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for some := range slices.Chunk(order, batchLen) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			batch, targets := make([]reading, len(some)), make([]int32, len(some))
			for i, at := range some {
				batch[i], targets[i] = gaps[at], classIDs[errors[at].words[0]]
			}
			tape.Reset()
			logits := r.logits(tape, batch)
			tape.SoftmaxLoss(logits, targets, r.lossWeights(logits, batch))
			tape.Backward()
			adam.Step(tape)
		}
		progress(float64(epoch+1) / float64(epochs))
	}
	r.params().DropGradients()
	return r, nil
}

// trainRecurrent gives the model its network. For the ranker it returns two
// more, of which the nth has not seen the folds that leave n over when halved.
func (t *trainer) trainRecurrent() (halves []*Recurrent, err error) {
	errors := slices.DeleteFunc(slices.Clone(t.lessons), func(l lesson) bool { return l.Source != Error })
	if len(errors) == 0 && t.Recurrent {
		errors = slices.DeleteFunc(slices.Clone(t.lessons), func(l lesson) bool { return l.Source > Accepted })
	}
	if len(errors) == 0 || len(errors) < fewestErrors && !t.Recurrent {
		return nil, nil
	}
	rng := rand.New(rand.NewPCG(t.Seed, 3))
	rng.Shuffle(len(errors), func(i, j int) { errors[i], errors[j] = errors[j], errors[i] })
	errors = errors[:min(len(errors), mostErrors)]
	fit := func(errors []lesson, from, to float64) (*Recurrent, error) {
		return fitRecurrent(t.ctx, errors, rng, func(done float64) { t.Progress(from+(to-from)*done, text.Say("Training the recurrent model")) })
	}
	if t.model.Recurrent, err = fit(errors, 0, 0.15); err != nil || t.Recurrent {
		return nil, err
	}
	for half := range 2 {
		others := slices.DeleteFunc(slices.Clone(errors), func(l lesson) bool { return l.fold%2 == half })
		if len(others) == 0 {
			return nil, nil
		}
		r, err := fit(others, 0.15+0.075*float64(half), 0.225+0.075*float64(half))
		if err != nil {
			return nil, err
		}
		halves = append(halves, r)
	}
	return halves, nil
}

type storedRecurrent struct {
	Classes, Inputs []string
	Weights         []byte
}

// GobEncode implements gob.GobEncoder.
func (r *Recurrent) GobEncode() ([]byte, error) {
	var stored bytes.Buffer
	err := gob.NewEncoder(&stored).Encode(storedRecurrent{r.classes, r.inputs, r.params().Bytes()})
	return stored.Bytes(), err
}

// GobDecode implements gob.GobDecoder.
func (r *Recurrent) GobDecode(data []byte) error {
	var stored storedRecurrent
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&stored); err != nil {
		return err
	}
	*r = *newRecurrent(stored.Classes, stored.Inputs, nil)
	return r.params().Load(stored.Weights)
}
