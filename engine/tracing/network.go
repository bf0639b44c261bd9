package tracing

import (
	"bytes"
	"encoding/gob"
	"math/rand/v2"
	"slices"

	"github.com/ogive/ogive/engine/neural"
)

// Architecture is what sets the networks apart.
type Architecture struct {
	Cell          neural.Cell
	Layers, Units int
	// Residual layers add their input to their output.
	Residual bool
}

var architectures = map[Kind]Architecture{
	RNN:   {neural.RNN, 1, 200, false},
	DKT:   {neural.LSTM, 1, 200, false},
	NKT:   {neural.LSTM, 2, 200, false},
	SGRU:  {neural.GRU, 2, 200, false},
	SGRUR: {neural.GRU, 2, 200, true},
}

// A Network reads a student's answers, and scores an item against what it remembers of them.
//
// An answer comes in as the sum of three vectors: for its outcome, its (concept, outcome) and its
// (item, outcome). An item is scored by its ease and the sum of three more. Rare and new items have no
// vector of their own, so they count as typical of their concept.
type Network struct {
	design
	items, concepts map[int64]int32
	in, out         neural.Embedding
	layers          []neural.Recurrent
}

// design is what gives a network its shape.
type design struct {
	Architecture
	Items, Concepts []int64
}

func (d design) build(random *rand.Rand) *Network {
	rows := 1 + len(d.Concepts) + len(d.Items)
	n := &Network{
		design: d, items: placesOf(d.Items), concepts: placesOf(d.Concepts),
		in: neural.NewEmbedding(2*rows, d.Units, 0.15, random), out: neural.NewEmbedding(rows, d.Units, 0.01, random),
	}
	for range d.Layers {
		n.layers = append(n.layers, neural.NewRecurrent(d.Cell, d.Units, d.Units, random))
	}
	return n
}

func (n *Network) params() neural.Params {
	params := slices.Concat(n.in.Params(), n.out.Params())
	for _, layer := range n.layers {
		params = append(params, layer.Params()...)
	}
	return params
}

type storedNetwork struct {
	Design  design
	Weights []byte
}

// GobEncode stores the shape and the weights.
func (n *Network) GobEncode() ([]byte, error) {
	var out bytes.Buffer
	err := gob.NewEncoder(&out).Encode(storedNetwork{n.design, n.params().Bytes()})
	return out.Bytes(), err
}

// GobDecode undoes GobEncode.
func (n *Network) GobDecode(data []byte) error {
	var stored storedNetwork
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&stored); err != nil {
		return err
	}
	*n = *stored.Design.build(nil)
	return n.params().Load(stored.Weights)
}

// A token is the three rows of a table that stand for an item, or for an answer. A missing one is -1.
type token [3]int32

var noAnswer = token{-1, -1, -1}

func (n *Network) token(it *Item) token {
	t := token{0, -1, -1}
	if place, ok := n.concepts[it.MainConcept()]; ok {
		t[1] = 1 + place
	}
	if place, ok := n.items[it.ID]; ok {
		t[2] = 1 + int32(len(n.Concepts)) + place
	}
	return t
}

func (t token) answered(correct bool) token {
	for i, row := range t {
		if row >= 0 {
			t[i] = 2*row + int32(flag(correct))
		}
	}
	return t
}

// embed looks each distinct token up once.
func embed(tape *neural.Tape, table neural.Embedding, tokens []token) (sum *neural.Value, picks []int32) {
	distinct, picks := neural.Distinct(tokens)
	rows := make([]int32, 0, len(distinct)*len(token{}))
	for _, t := range distinct {
		rows = append(rows, t[:]...)
	}
	return table.LookupSums(tape, rows, len(token{})), picks
}

// A Memory is a network's state for one student.
type Memory struct {
	Layers [][]float32
	Output []float32
}

func (n *Network) blank() Memory {
	m := Memory{Output: make([]float32, n.Units)}
	for _, layer := range n.layers {
		m.Layers = append(m.Layers, make([]float32, layer.StateSize()))
	}
	return m
}

func (m Memory) clone() Memory {
	c := Memory{Output: slices.Clone(m.Output)}
	for _, layer := range m.Layers {
		c.Layers = append(c.Layers, slices.Clone(layer))
	}
	return c
}

// read gives the output after each answer of a batch, and moves the memories' layers on.
func (n *Network) read(tape *neural.Tape, batch neural.Batch, answers []token, memories []Memory) *neural.Value {
	x, picks := embed(tape, n.in, answers)
	states := make([][]float32, len(memories))
	for depth, layer := range n.layers {
		for i, memory := range memories {
			states[i] = memory.Layers[depth]
		}
		y := layer.Forward(tape, batch, x, picks, states)
		if n.Residual && picks != nil {
			x = tape.Pick(x, picks)
		}
		if n.Residual {
			y = tape.Add(x, y)
		}
		x, picks = y, nil
	}
	return x
}

// shift is what a network adds to an item's ease.
func (n *Network) shift(m Memory, it *Item) (z float32) {
	for _, row := range n.token(it) {
		if row >= 0 {
			z += neural.Dot(m.Output, n.out.Row(int(row)))
		}
	}
	return z
}
