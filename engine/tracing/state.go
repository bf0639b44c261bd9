package tracing

import (
	"math"
	"slices"
)

// A State is what one model has gathered from one student's answers. encoding/gob stores it.
type State struct {
	Overall  Record
	Concepts map[int64]Record
	Items    map[int64]Tries
	// Recent has the latest answers and Lately the latest concepts, newest first.
	Recent [recentAnswers]Past
	Lately [recentConcepts]int64
	// Memories has one entry for each of the model's networks.
	Memories []Memory

	// trunk has the concepts and items that a branch has not changed.
	trunk *State
}

const recentAnswers, recentConcepts = 48, 6

// decays are the rates at which a Record's trends forget.
var decays = [...]float32{0.5, 0.8, 0.93, 0.98, 0.995}

// A Record sums up the answers on one concept, or all answers.
type Record struct {
	Right, Wrong float32
	// Level is a running estimate of skill, in log-odds, with its Variance. A concept's adds to the overall one.
	Level, Variance float32
	// Trends are decayed sums of answers' surprises, and Weights the same sums of their variances.
	Trends, Weights [len(decays)]float32
	// Streak counts correct answers in a row, or wrong ones below zero.
	Streak float32
	// At is the number of answers that the student had given after the latest of these.
	At float32
	// Known is Bayesian knowledge tracing's chance that the concept is known.
	Known float32
}

// Answers counts them.
func (r Record) Answers() int { return int(r.Right + r.Wrong) }

// Tries are a student's answers to one item.
type Tries struct {
	Right, Wrong uint16
	Correct      bool
}

// Past is an earlier answer. Its surprise is its outcome less the average student's chance.
type Past struct {
	Item, Concept int64
	Surprise      float32
}

// The prior variance of a level, and how much it grows with each answer, as students change.
const startVariance, overallDrift, conceptDrift = 0.6, 0.002, 0.02

func (s *State) concept(id int64) Record {
	for ; s != nil; s = s.trunk {
		if record, ok := s.Concepts[id]; ok {
			return record
		}
	}
	return Record{Variance: startVariance}
}

func (s *State) tries(id int64) Tries {
	for ; s != nil; s = s.trunk {
		if tries, ok := s.Items[id]; ok {
			return tries
		}
	}
	return Tries{}
}

// branch is a state on which to try answers out. It must not outlive a change to s.
func (s *State) branch() *State {
	b := *s
	b.Concepts, b.Items, b.trunk, b.Memories = nil, nil, s, slices.Clone(s.Memories)
	for i, memory := range b.Memories {
		b.Memories[i] = memory.clone()
	}
	return &b
}

// level is the student's skill on an item's concepts, with its variance.
func (s *State) level(it *Item) (level, variance float32) {
	level, variance = s.Overall.Level, s.Overall.Variance
	share := 1 / float32(len(it.tags()))
	for _, id := range it.tags() {
		record := s.concept(id)
		level, variance = level+share*record.Level, variance+share*share*record.Variance
	}
	return level, variance
}

// note moves on all but the networks' memories. The levels follow an extended Kalman filter.
func (m *Model) note(s *State, answer Answer) {
	ease := m.Eases.of(answer.Item)
	level, variance := s.level(answer.Item)
	usual, expected := float32(sigmoid(float64(ease))), float32(sigmoid(float64(ease+level)))
	surprise, information := answer.outcome()-usual, expected*(1-expected)
	update := func(r *Record, share, drift float32) {
		gain := share * r.Variance / (1 + variance*information)
		r.Level += gain * (answer.outcome() - expected)
		r.Variance = min(r.Variance*(1-gain*share*information)+drift, startVariance)
		for i, decay := range decays {
			r.Trends[i], r.Weights[i] = decay*r.Trends[i]+surprise, decay*r.Weights[i]+usual*(1-usual)
		}
		if answer.Correct {
			r.Right, r.Streak = r.Right+1, max(r.Streak, 0)+1
		} else {
			r.Wrong, r.Streak = r.Wrong+1, min(r.Streak, 0)-1
		}
		r.At = s.Overall.Right + s.Overall.Wrong
	}
	if s.Concepts == nil {
		s.Concepts = map[int64]Record{}
	}
	update(&s.Overall, 1, overallDrift)
	for _, id := range answer.tags() {
		record := s.concept(id)
		if m.Kind == BKT {
			record.Known = float32(m.chain(id).after(m.known(id, record), answer.Correct))
		}
		update(&record, 1/float32(len(answer.tags())), conceptDrift)
		s.Concepts[id] = record
	}
	s.remember(answer, surprise)
}

func (s *State) remember(answer Answer, surprise float32) {
	copy(s.Recent[1:], s.Recent[:])
	s.Recent[0] = Past{answer.ID, answer.MainConcept(), surprise}
	if concept := answer.MainConcept(); concept != 0 {
		at := slices.Index(s.Lately[:recentConcepts-1], concept)
		if at < 0 {
			at = recentConcepts - 1
		}
		copy(s.Lately[1:at+1], s.Lately[:])
		s.Lately[0] = concept
	}
	if answer.ID == 0 {
		return
	}
	if s.Items == nil {
		s.Items = map[int64]Tries{}
	}
	tries := s.tries(answer.ID)
	if tries.Correct = answer.Correct; answer.Correct {
		tries.Right = min(tries.Right, math.MaxUint16-1) + 1
	} else {
		tries.Wrong = min(tries.Wrong, math.MaxUint16-1) + 1
	}
	s.Items[answer.ID] = tries
}
