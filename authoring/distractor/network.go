package distractor

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/ogive/ogive/authoring/english"
	"github.com/ogive/ogive/engine/neural"
)

// Network is a second ranker, for schools with thousands of gaps. Unlike the
// trees it reads the words' vectors, and the two err differently, so their mean does better.
type Network struct {
	// Edges turn each feature into its rank among the values seen.
	Edges   [featureCount][]float32
	Weights []byte

	first, second, output neural.Dense
}

// choice is a gap's key and candidates, as the network reads them.
type choice struct {
	key      english.Word
	words    []english.Word
	features [][]float32
	// ranks has, for each candidate, the place of each feature among the network's edges.
	ranks []uint8
}

func (n *Network) build(rng *rand.Rand) neural.Params {
	const wide, narrow = 96, 32
	n.first, n.second, n.output = neural.NewDense(featureCount+2*english.Dimensions, wide, rng), neural.NewDense(wide, narrow, rng), neural.NewDense(narrow, 1, rng)
	return slices.Concat(n.first.Params(), n.second.Params(), n.output.Params())
}

func (n *Network) ranked(c choice) choice {
	c.ranks = make([]uint8, 0, len(c.features)*featureCount)
	for _, features := range c.features {
		for f, value := range features {
			rank, _ := slices.BinarySearch(n.Edges[f], value)
			c.ranks = append(c.ranks, uint8(rank))
		}
	}
	return c
}

// forward gives a column of corrections to the prior. The choices are ranked.
func (n *Network) forward(t *neural.Tape, choices []choice) *neural.Value {
	pack, count := english.Load(), 0
	for _, c := range choices {
		count += len(c.words)
	}
	input, at := t.Constant(count, featureCount+2*english.Dimensions), 0
	for _, c := range choices {
		key := pack.Vector(c.key)
		for i, w := range c.words {
			row := input.Row(at)
			for f, rank := range c.ranks[i*featureCount:][:featureCount] {
				row[f] = 3*float32(rank)/float32(len(n.Edges[f])) - 1
			}
			for d, value := range pack.Vector(w) {
				// These scales keep the vectors quieter than the features, which overfit less.
				row[featureCount+d], row[featureCount+english.Dimensions+d] = 3*value, 25*value*key[d]
			}
			at++
		}
	}
	return n.output.Forward(t, t.Tanh(n.second.Forward(t, t.Tanh(n.first.Forward(t, input)))))
}

// corrections returns what to add to each candidate's prior.
func (n *Network) corrections(c choice) []float32 {
	column, corrections := n.forward(neural.NewTape(1), []choice{n.ranked(c)}), make([]float32, len(c.words))
	for i := range corrections {
		corrections[i] = column.Row(i)[0]
	}
	return corrections
}

func fitNetwork(ctx context.Context, trials []trial, rng *rand.Rand) (*Network, error) {
	const epochs, gapsInBatch, quantiles, rate = 5, 32, 200, 0.003
	n := &Network{}
	for f := range n.Edges {
		var values []float32
		for _, trial := range trials[:min(len(trials), 2000)] {
			for _, row := range trial.rows {
				values = append(values, row.Features[f])
			}
		}
		slices.Sort(values)
		// The edges crowd towards the high values, where the relevant rows are.
		for q := range min(quantiles, len(values)) {
			n.Edges[f] = append(n.Edges[f], values[len(values)-1-q*q*len(values)/(quantiles*quantiles)])
		}
		slices.Reverse(n.Edges[f])
		n.Edges[f] = slices.Compact(n.Edges[f])
	}
	trials = slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return !slices.ContainsFunc(t.rows, isRelevant) })
	for i, trial := range trials {
		trials[i].choice = n.ranked(trial.choice)
	}
	params := n.build(rng)
	tape, adam := neural.NewTrainingTape(1, rng), neural.NewAdam(params, rate)
	adam.Clip, adam.Decay = 5, 0.1
	seen := 0
	for range epochs {
		rng.Shuffle(len(trials), func(i, j int) { trials[i], trials[j] = trials[j], trials[i] })
		for batch := range slices.Chunk(trials, gapsInBatch) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			tape.Reset()
			n.listLoss(tape, batch)
			tape.Backward()
			adam.Rate, seen = rate*(1-float64(seen)/float64(epochs*len(trials))), seen+len(batch)
			adam.Step(tape)
		}
	}
	params.DropGradients()
	n.Weights = params.Bytes()
	return n, nil
}

// listLoss is the trees' loss: a softmax over a gap's candidates, once for each that is relevant.
func (n *Network) listLoss(t *neural.Tape, batch []trial) {
	const absent = -50
	type target struct{ trial, start int }
	var lists []target
	var targets []int32
	choices, start, longest := make([]choice, len(batch)), 0, 0
	for i, trial := range batch {
		for r, row := range trial.rows {
			if row.Relevant {
				lists, targets = append(lists, target{i, start}), append(targets, int32(r))
			}
		}
		choices[i], start, longest = trial.choice, start+len(trial.rows), max(longest, len(trial.rows))
	}
	corrections, priors, columns := n.forward(t, choices), t.Constant(len(lists), longest), make([]*neural.Value, longest)
	for place := range columns {
		picks := make([]int32, len(lists))
		for i, list := range lists {
			picks[i], priors.Row(i)[place] = -1, absent
			if rows := batch[list.trial].rows; place < len(rows) {
				picks[i], priors.Row(i)[place] = int32(list.start+place), rows[place].Prior
			}
		}
		columns[place] = t.Pick(corrections, picks)
	}
	t.SoftmaxLoss(t.Add(t.Concat(columns...), priors), targets, nil)
}
