package bayesnet

import (
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Belief is what one student's answers say about their concepts. It is not
// safe for concurrent use.
type Belief struct {
	net     *Network
	groupOf []int
	levels  int
	// weight is each level's prior times the likelihood of the answers on
	// loose concepts.
	weight []float64
	// marginal holds P(known | level) of loose concepts, concept by concept.
	marginal []float64
	// likelihood of each group's answers by state. It is the same at every
	// level, so replaying a test costs one pass an answer.
	likelihood [][]float64

	asked    []int // answers by concept
	answered []int // answers by question
	last     int   // the latest question
	length   int

	// What follows is derived on demand by summarise.
	summarised bool
	posterior  []float64   // of the levels
	moments    [][]float64 // by group: P(all concepts of a state are known)
	known      []float64
	scratch    []float64
}

// Start returns the belief before any answer.
func (n *Network) Start() *Belief {
	return n.start(n.prior, n.groups, n.groupOf)
}

// StartFrom returns a belief that begins at the given independent chances and
// refreshes every concept marginally.
func (n *Network) StartFrom(known []float64) *Belief {
	if len(known) != n.concepts {
		panic("bayesnet: length mismatch")
	}
	return n.start(Independent(known), nil, slices.Repeat([]int{loose}, n.concepts))
}

func (n *Network) start(prior Prior, groups []group, groupOf []int) *Belief {
	levels := len(prior)
	b := &Belief{
		net: n, groupOf: groupOf, levels: levels, last: -1,
		weight: make([]float64, levels), marginal: make([]float64, n.concepts*levels),
		asked: make([]int, n.concepts), answered: make([]int, len(n.questions)),
		posterior: make([]float64, levels), known: make([]float64, n.concepts),
	}
	for l, level := range prior {
		b.weight[l] = level.Weight
		for c, p := range level.Known {
			b.marginal[c*levels+l] = p
		}
	}
	for _, g := range groups {
		states := 1 << len(g.concepts)
		b.likelihood = append(b.likelihood, slices.Repeat([]float64{1}, states))
		b.moments = append(b.moments, make([]float64, states))
	}
	return b
}

// Observe updates the belief with an answer to a question.
func (b *Belief) Observe(question int, correct bool) {
	b.observe(question, correct, 0)
}

// Pass notes that a question was put, but that its answer says nothing.
func (b *Belief) Pass(question int) {
	b.answered[question]++
	b.last, b.length = question, b.length+1
}

// observe takes the chance that the student simply remembers the answer.
func (b *Belief) observe(question int, correct bool, recall float64) {
	q := &b.net.questions[question]
	likelihood := make([]float64, len(q.Table))
	for s, p := range q.Table {
		p += recall * (1 - p)
		if !correct {
			p = 1 - p
		}
		// An answer that the table calls impossible must not zero the belief.
		likelihood[s] = max(p, 1e-12)
	}
	if g := b.groupOf[q.Concepts[0]]; g != loose {
		b.updateGroup(g, q, likelihood)
	} else {
		b.refreshMarginals(q, likelihood)
	}
	for _, c := range q.Concepts {
		b.asked[c]++
	}
	b.answered[question]++
	b.last, b.length, b.summarised = question, b.length+1, false
}

func (b *Belief) updateGroup(g int, q *compiled, likelihood []float64) {
	joint := b.likelihood[g]
	others := (len(joint) - 1) &^ q.stateOf[len(q.stateOf)-1]
	for s, factor := range likelihood {
		parents := q.stateOf[s]
		for rest := others; ; rest = (rest - 1) & others {
			joint[rest|parents] *= factor
			if rest == 0 {
				break
			}
		}
	}
	// Rescaling now and then keeps a long test from underflowing.
	if b.length%8 == 7 {
		for _, joint := range b.likelihood {
			floats.Scale(1/floats.Sum(joint), joint)
		}
	}
}

func (b *Belief) refreshMarginals(q *compiled, likelihood []float64) {
	states := make([]float64, 0, len(likelihood))
	for l := range b.levels {
		states = append(states[:0], 1)
		for _, c := range q.Concepts {
			p := b.marginal[c*b.levels+l]
			states = extend(states, 1-p, p)
		}
		floats.Mul(states, likelihood)
		evidence := floats.Sum(states)
		b.weight[l] *= evidence
		for i, c := range q.Concepts {
			known := 0.0
			for s, p := range states {
				known += p * float64(s>>i&1)
			}
			b.marginal[c*b.levels+l] = min(known/evidence, 1-1e-12)
		}
	}
	floats.Scale(1/floats.Sum(b.weight), b.weight)
}

func (b *Belief) summarise() {
	if b.summarised {
		return
	}
	b.summarised = true
	copy(b.posterior, b.weight)
	evidence := make([]float64, len(b.likelihood)*b.levels)
	for g, likelihood := range b.likelihood {
		for l, prior := range b.net.groups[g].prior {
			evidence[g*b.levels+l] = floats.Dot(prior, likelihood)
			b.posterior[l] *= evidence[g*b.levels+l]
		}
		floats.Scale(1/floats.Sum(b.posterior), b.posterior)
	}
	for c := range b.known {
		b.known[c] = floats.Dot(b.posterior, b.byLevel(c))
	}
	for g, moments := range b.moments {
		clear(moments)
		for l, prior := range b.net.groups[g].prior {
			floats.AddScaled(moments, b.posterior[l]/evidence[g*b.levels+l], prior)
		}
		floats.Mul(moments, b.likelihood[g])
		sumSupersets(moments)
		for bit, c := range b.net.groups[g].concepts {
			b.known[c] = min(moments[1<<bit], 1)
		}
	}
}

// sumSupersets turns a joint distribution into its moments, in place.
func sumSupersets(p []float64) {
	for i := 0; i+4 <= len(p); i += 4 {
		s := (*[4]float64)(p[i:])
		s[0], s[1], s[2] = s[0]+s[1]+s[2]+s[3], s[1]+s[3], s[2]+s[3]
	}
	for half := 4; half < len(p); half <<= 1 {
		for i := 0; i < len(p); i += 2 * half {
			floats.Add(p[i:i+half], p[i+half:i+2*half])
		}
	}
}

func (b *Belief) byLevel(concept int) []float64 {
	return b.marginal[concept*b.levels:][:b.levels]
}

// parentMoments returns P(all known) for each subset of a question's concepts.
// The result is valid until the next call.
func (b *Belief) parentMoments(q *compiled) []float64 {
	subsets := len(q.Table)
	if need := subsets * (b.levels + 1); len(b.scratch) < need {
		b.scratch = make([]float64, need)
	}
	moments, products := b.scratch[:subsets], b.scratch[subsets:]
	moments[0] = 1
	if subsets == 2 {
		moments[1] = b.known[q.Concepts[0]]
		return moments
	}
	if g := b.groupOf[q.Concepts[0]]; g != loose {
		for s, state := range q.stateOf {
			moments[s] = b.moments[g][state]
		}
		return moments
	}
	copy(products, b.posterior)
	for s := 1; s < subsets; s++ {
		factor := b.byLevel(q.Concepts[bits.TrailingZeros(uint(s))])
		from, to := products[(s&(s-1))*b.levels:][:len(factor)], products[s*b.levels:][:len(factor)]
		sum := 0.0
		for l, p := range factor {
			to[l] = from[l] * p
			sum += to[l]
		}
		moments[s] = sum
	}
	return moments
}

// Known returns the chance that a concept is known.
func (b *Belief) Known(concept int) float64 {
	b.summarise()
	return b.known[concept]
}

// Asked returns the number of answers that bear on a concept.
func (b *Belief) Asked(concept int) int { return b.asked[concept] }

// Length returns the number of answers observed.
func (b *Belief) Length() int { return b.length }

// ChanceCorrect returns the chance of a right answer to a question.
func (b *Belief) ChanceCorrect(question int) float64 {
	b.summarise()
	q := &b.net.questions[question]
	return floats.Dot(q.correct, b.parentMoments(q))
}
