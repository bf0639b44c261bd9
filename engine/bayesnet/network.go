package bayesnet

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
)

// exactStates is the number of joint states that a network tracks over all its
// groups: one group of 14 concepts and a few smaller ones. It keeps a step
// well under a millisecond.
const exactStates = 1<<14 + 1<<12

// Network is a compiled bank. It never changes, and many students may share it.
type Network struct {
	concepts  int
	prior     Prior
	questions []compiled
	groups    []group
	groupOf   []int // by concept; loose where it is refreshed marginally
}

const loose = -1

// compiled writes a question's table, and the table's entropy, as polynomials
// in its concepts. Their expectations then need only the moments
// P(all concepts of a subset are known), which all questions share.
type compiled struct {
	Question
	correct, entropy []float64
	// stateOf maps each subset of the parents to its state in their group.
	stateOf []int
}

// group is a connected set of concepts that is updated exactly.
type group struct {
	concepts []int
	prior    [][]float64 // by level, then by state
}

// NewNetwork compiles questions over the prior's concepts.
func NewNetwork(questions []Question, prior Prior) (*Network, error) {
	n := &Network{concepts: len(prior[0].Known), prior: prior, questions: make([]compiled, len(questions))}
	for i, q := range questions {
		for _, concept := range q.Concepts {
			if concept < 0 || concept >= n.concepts {
				return nil, fmt.Errorf("question %d uses concept %d, but there are only %d", i+1, concept, n.concepts)
			}
		}
	}
	n.formGroups(questions)
	for i, q := range questions {
		n.questions[i] = n.compile(q)
	}
	return n, nil
}

// formGroups spends the state budget on the smallest connected groups first.
func (n *Network) formGroups(questions []Question) {
	links := simple.NewUndirectedGraph()
	for _, q := range questions {
		for _, other := range q.Concepts[1:] {
			links.SetEdge(simple.Edge{F: simple.Node(q.Concepts[0]), T: simple.Node(other)})
		}
	}
	var connected [][]int
	for _, nodes := range topo.ConnectedComponents(links) {
		concepts := make([]int, len(nodes))
		for i, node := range nodes {
			concepts[i] = int(node.ID())
		}
		slices.Sort(concepts)
		connected = append(connected, concepts)
	}
	slices.SortFunc(connected, func(a, b []int) int { return cmp.Or(len(a)-len(b), a[0]-b[0]) })

	n.groupOf = slices.Repeat([]int{loose}, n.concepts)
	budget := float64(exactStates)
	for _, concepts := range connected {
		if budget -= math.Exp2(float64(len(concepts))); budget < 0 {
			return
		}
		g := group{concepts: concepts}
		for _, level := range n.prior {
			table := []float64{1}
			for _, c := range concepts {
				table = extend(table, 1-level.Known[c], level.Known[c])
				n.groupOf[c] = len(n.groups)
			}
			g.prior = append(g.prior, table)
		}
		n.groups = append(n.groups, g)
	}
}

func (n *Network) compile(q Question) compiled {
	entropies := make([]float64, len(q.Table))
	for s, p := range q.Table {
		entropies[s] = entropy(p)
	}
	c := compiled{Question: q, correct: polynomial(q.Table), entropy: polynomial(entropies)}
	if g := n.groupOf[q.Concepts[0]]; g != loose {
		c.stateOf = make([]int, 1, len(q.Table))
		for _, concept := range q.Concepts {
			bit := 1 << slices.Index(n.groups[g].concepts, concept)
			for _, state := range c.stateOf {
				c.stateOf = append(c.stateOf, state|bit)
			}
		}
	}
	return c
}

// polynomial is the Möbius transform: table[s] = Σ coefficient[t] over t ⊆ s.
func polynomial(table []float64) []float64 {
	coefficients := slices.Clone(table)
	for bit := 1; bit < len(table); bit <<= 1 {
		for s := range coefficients {
			if s&bit != 0 {
				coefficients[s] -= coefficients[s^bit]
			}
		}
	}
	return coefficients
}

// entropy is the binary entropy, in bits.
func entropy(p float64) float64 {
	if p <= 0 || p >= 1 {
		return 0
	}
	return -(p*math.Log(p) + (1-p)*math.Log(1-p)) * math.Log2E
}
