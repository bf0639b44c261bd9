package knowledge

import (
	"maps"
	"math"
	"slices"
	"time"

	"github.com/ogive/ogive/engine/tracing"
)

// Estimate is how well a student knows a concept.
type Estimate struct {
	ConceptID int64   `json:"concept_id"`
	Chance    float64 `json:"chance" doc:"Of answering a typical item correctly."`
	Low       float64 `json:"low" doc:"The true chance is between low and high four times out of five."`
	High      float64 `json:"high"`
	Answers   int     `json:"answers"`
}

func rounded(x float64) float64 { return math.Round(1000*x) / 1000 }

func (m *model) estimate(state *tracing.State, conceptID int64) Estimate {
	e := m.Tracer.Estimate(state, m.typical(conceptID))
	return Estimate{conceptID, rounded(e.Chance), rounded(e.Low), rounded(e.High), state.Concepts[conceptID].Answers()}
}

// A trace is all that is kept of a student in a bank.
type trace struct {
	State    *tracing.State
	Attempts map[int64]taken
	Sessions []session
}

// taken is how much of an attempt a trace has taken in.
type taken struct {
	Mark   mark
	Events int
	Digest uint64
}

// A session is a run of answers in one attempt, with where each concept stood after its last answer in it.
type session struct {
	AttemptID int64
	End       time.Time
	Estimates []Estimate
}

func (m *model) newTrace() *trace { return &trace{State: m.Tracer.Start()} }

func digest(events []event) (sum uint64) {
	const prime = 1099511628211
	for _, e := range events {
		if sum = sum*prime + 2*uint64(e.ID); e.Correct {
			sum++
		}
	}
	return sum
}

// changed lists the attempts that have moved since the trace took them in.
func (t *trace) changed(marks map[int64]mark) (ids []int64) {
	for id, now := range marks {
		if before, ok := t.Attempts[id]; !ok || before.Mark != now {
			ids = append(ids, id)
		}
	}
	return ids
}

// news gives the events that the trace lacks, and notes them as taken. It gives false if the past
// has changed, as by a regrade or a late mark; the trace is then of no further use.
func (t *trace) news(marks map[int64]mark, events map[int64][]event) (news []event, ok bool) {
	for id := range t.Attempts {
		if _, exists := marks[id]; !exists {
			return nil, false
		}
	}
	if t.Attempts == nil {
		t.Attempts = map[int64]taken{}
	}
	for _, id := range t.changed(marks) {
		before, all := t.Attempts[id], events[id]
		if len(all) < before.Events || digest(all[:before.Events]) != before.Digest {
			return nil, false
		}
		news, t.Attempts[id] = append(news, all[before.Events:]...), taken{marks[id], len(all), digest(all)}
	}
	return news, len(t.Sessions) == 0 || !slices.ContainsFunc(news, func(e event) bool { return e.at.Before(t.Sessions[len(t.Sessions)-1].End) })
}

// advance takes each trace through its new events.
func (m *model) advance(traces []*trace, news [][]event) {
	states, histories := make([]*tracing.State, len(traces)), make([]tracing.History, len(traces))
	for i, t := range traces {
		states[i], histories[i] = t.State, inTimeOrder(news[i])
	}
	m.Tracer.Follow(1, states, histories, func(student, count int) {
		if count == 0 {
			return
		}
		t, e := traces[student], news[student][count-1]
		if len(t.Sessions) == 0 || t.Sessions[len(t.Sessions)-1].AttemptID != e.attemptID {
			t.Sessions = append(t.Sessions, session{AttemptID: e.attemptID})
		}
		last := &t.Sessions[len(t.Sessions)-1]
		last.End = e.at
		for _, id := range e.Concepts {
			last.Estimates = append(slices.DeleteFunc(last.Estimates, func(old Estimate) bool { return old.ConceptID == id }), m.estimate(t.State, id))
		}
	})
}

// estimates covers the concepts on which the student has answers.
// estimates is never nil, which would be stored as NULL.
func (m *model) estimates(state *tracing.State) []Estimate {
	estimates := []Estimate{}
	for _, id := range slices.Sorted(maps.Keys(state.Concepts)) {
		if id != 0 {
			estimates = append(estimates, m.estimate(state, id))
		}
	}
	return estimates
}
