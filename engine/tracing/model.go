package tracing

import (
	"math"
	"slices"
	"sync"

	"github.com/ogive/ogive/engine/neural"
)

// Kind names a model.
type Kind string

// The kinds.
const (
	// Best asks Train to choose.
	Best Kind = "best"
	// Starter is the logistic model before any training.
	Starter  Kind = "starter"
	BKT      Kind = "bkt"
	Logistic Kind = "logistic"
	// RNN is deep knowledge tracing with plain units, and DKT with an LSTM (Piech et al. 2015).
	RNN Kind = "rnn"
	DKT Kind = "dkt"
	// NKT stacks two LSTMs, SGRU two GRUs, and SGRUR adds residual connections (Huang et al. 2022).
	NKT   Kind = "nkt"
	SGRU  Kind = "sgru"
	SGRUR Kind = "sgrur"
	// Blend averages the log-odds of the logistic model and of S-GRU-R.
	Blend Kind = "blend"
)

// A Model predicts answers. It is safe for concurrent use, and encoding/gob stores it.
type Model struct {
	Kind       Kind
	Eases      Eases
	Chains     map[int64]Chain
	Regression *Regression
	Networks   []*Network
	// NetworkShare is the networks' part of the log-odds, and the rest is the regression's.
	NetworkShare float64
}

// NewStarter returns the model for a school without answers.
func NewStarter() *Model { return &Model{Kind: Starter, Regression: &Regression{Shared: startWeights}} }

func blankState() *State { return &State{Overall: Record{Variance: startVariance}} }

// tapes serve single students, so that an update allocates little.
var tapes = sync.Pool{New: func() any { return neural.NewTape(1) }}

// Start is the state of a student who has answered nothing.
func (m *Model) Start() *State {
	s, tape := blankState(), tapes.Get().(*neural.Tape)
	defer tapes.Put(tape)
	for _, n := range m.Networks {
		tape.Reset()
		memory := n.blank()
		copy(memory.Output, n.read(tape, neural.NewBatch([]int{1}), []token{noAnswer}, []Memory{memory}).Row(0))
		s.Memories = append(s.Memories, memory)
	}
	return s
}

// Predict is the chance that the student's next answer, if it is to this item, is correct.
func (m *Model) Predict(s *State, it *Item) float64 {
	if m.Kind == BKT {
		return m.chainChance(s, it)
	}
	z := 0.0
	if m.Regression != nil {
		z = (1 - m.NetworkShare) * m.Regression.logit(s, it)
	}
	for i, n := range m.Networks {
		z += m.NetworkShare / float64(len(m.Networks)) * float64(m.Eases.of(it)+n.shift(s.Memories[i], it))
	}
	return sigmoid(min(max(z, -15), 15))
}

// Observe moves a state on.
func (m *Model) Observe(s *State, answers ...Answer) {
	m.Follow(1, []*State{s}, []History{answers}, func(int, int) {})
}

// Follow moves each state through its history, on so many cores; 0 means all. It calls visit
// before the first answer and after each, with the number of answers that the state has taken in.
// Calls for different students may overlap.
func (m *Model) Follow(workers int, states []*State, histories []History, visit func(student, taken int)) {
	// Students of like length go through the networks together.
	const together = 16
	order := make([]int, len(states))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(histories[b]) - len(histories[a]) })
	groups := slices.Collect(slices.Chunk(order, together))
	each(workers, len(groups), func(g int) {
		tape := tapes.Get().(*neural.Tape)
		defer tapes.Put(tape)
		for _, student := range groups[g] {
			visit(student, 0)
		}
		for from := 0; from < len(histories[groups[g][0]]); from += windowLength {
			tape.Reset()
			m.followWindow(tape, groups[g], from, states, histories, visit)
		}
	})
}

func (m *Model) followWindow(tape *neural.Tape, group []int, from int, states []*State, histories []History, visit func(student, taken int)) {
	lengths := make([]int, len(group))
	for i, student := range group {
		lengths[i] = min(max(len(histories[student])-from, 0), windowLength)
	}
	batch, outputs := neural.NewBatch(lengths), make([]*neural.Value, len(m.Networks))
	for k, n := range m.Networks {
		answers, memories := make([]token, batch.Rows()), make([]Memory, len(group))
		for i, student := range group {
			memories[i] = states[student].Memories[k]
			for at := range lengths[i] {
				answer := histories[student][from+at]
				answers[batch.Row(i, at)] = n.token(answer.Item).answered(answer.Correct)
			}
		}
		outputs[k] = n.read(tape, batch, answers, memories)
	}
	for i, student := range group {
		for at := range lengths[i] {
			m.note(states[student], histories[student][from+at])
			for k, output := range outputs {
				copy(states[student].Memories[k].Output, output.Row(batch.Row(i, at)))
			}
			visit(student, from+at+1)
		}
	}
}

// PredictAll gives the chance of each answer from that student's earlier answers alone.
func (m *Model) PredictAll(workers int, students []History) [][]float64 {
	start, states, chances := m.Start(), make([]*State, len(students)), make([][]float64, len(students))
	for i, history := range students {
		states[i], chances[i] = start.branch(), make([]float64, len(history))
	}
	m.Follow(workers, states, students, func(student, taken int) {
		if taken < len(students[student]) {
			chances[student][taken] = m.Predict(states[student], students[student][taken].Item)
		} else {
			states[student].Concepts, states[student].Items = nil, nil
		}
	})
	return chances
}

// An Estimate is a chance, with the range in which it lies four times out of five.
type Estimate struct{ Chance, Low, High float64 }

// Estimate adds to a prediction how unsure the student's level on the item's concepts is.
func (m *Model) Estimate(s *State, it *Item) Estimate {
	const z80 = 1.2816
	_, variance := s.level(it)
	// The filter's prior is narrower than some concepts' true spread, which matters while their answers are few.
	variance += startVariance / float32(1+s.concept(it.MainConcept()).Answers())
	chance, margin := m.Predict(s, it), z80*math.Sqrt(float64(variance))
	return Estimate{chance, sigmoid(logit(chance) - margin), sigmoid(logit(chance) + margin)}
}
