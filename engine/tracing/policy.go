package tracing

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// Policy is a way to choose what to practise.
type Policy string

// The policies.
const (
	// Expectimax takes the concept after which the most knowledge is expected, looking two answers ahead.
	Expectimax Policy = "expectimax"
	// Mixing takes the concepts in turn.
	Mixing Policy = "mixing"
	// Blocking stays on the first concept until it is mastered.
	Blocking Policy = "blocking"

	// DefaultPolicy is the one that wins BenchmarkPolicies.
	DefaultPolicy = Expectimax
)

// Policies lists them.
var Policies = []Policy{Expectimax, Mixing, Blocking}

const (
	// Mastered is the chance on a typical item from which a concept needs no more practice.
	Mastered = 0.85
	// Ready is the chance from which a prerequisite no longer holds back what builds on it.
	Ready = 0.7
	// fewestForMastery keeps an easy concept from being skipped unseen.
	fewestForMastery = 3
)

// A Goal is a concept that can be practised.
type Goal struct {
	// Typical has no ID, and only this concept.
	Typical *Item
	Weight  float64
	// Needs lists the prerequisite concepts.
	Needs []int64
}

func (g Goal) concept() int64 { return g.Typical.MainConcept() }

// A Gain is a goal, by its place in the list, and the rise in the weighted mean of chances that practising it should bring.
type Gain struct {
	Goal int
	Gain float64
}

// Recommend ranks the goals that are due, the one to practise first. Goals come in the curriculum's order.
// Only Expectimax fills the gains in.
func (m *Model) Recommend(s *State, goals []Goal, policy Policy) []Gain {
	chances := make([]float64, len(goals))
	for i, goal := range goals {
		chances[i] = m.Predict(s, goal.Typical)
	}
	ranked := due(s, goals, chances)
	switch policy {
	case Mixing:
		slices.SortStableFunc(ranked, func(a, b Gain) int {
			return cmp.Compare(s.concept(goals[a.Goal].concept()).At, s.concept(goals[b.Goal].concept()).At)
		})
	case Expectimax:
		return m.expectimax(s, goals, chances, ranked)
	}
	return ranked
}

// due lists the goals that are neither mastered nor waiting for a prerequisite. When all are mastered, the weakest is due.
func due(s *State, goals []Goal, chances []float64) (open []Gain) {
	unready := map[int64]bool{}
	var unmastered []Gain
	for i, goal := range goals {
		if chances[i] < Mastered || s.concept(goal.concept()).Answers() < fewestForMastery {
			unmastered, unready[goal.concept()] = append(unmastered, Gain{Goal: i}), chances[i] < Ready
		}
	}
	for _, candidate := range unmastered {
		if !slices.ContainsFunc(goals[candidate.Goal].Needs, func(id int64) bool { return unready[id] }) {
			open = append(open, candidate)
		}
	}
	switch {
	case open != nil || len(goals) == 0:
		return open
	case unmastered != nil: // The prerequisites form a circle.
		return unmastered
	}
	return []Gain{{Goal: slices.Index(chances, slices.Min(chances))}}
}

// The search tries the weakest so many goals, and follows the best few of them to a second answer.
const widestSearch, secondAnswers = 16, 3

func (m *Model) expectimax(s *State, goals []Goal, chances []float64, ranked []Gain) []Gain {
	need := func(g Gain) float64 { return goals[g.Goal].Weight * (1 - chances[g.Goal]) }
	slices.SortStableFunc(ranked, func(a, b Gain) int { return cmp.Compare(need(b), need(a)) })
	ranked = ranked[:min(len(ranked), widestSearch)]

	// Knowledge is measured on the goals that are tried, and on an even sample that stands for the others.
	weights, total := map[int]float64{}, 0.0
	stride := (len(goals) + widestSearch - 1) / widestSearch
	for _, candidate := range ranked {
		weights[candidate.Goal] = goals[candidate.Goal].Weight
	}
	var measured []Goal
	for i, goal := range goals {
		if _, tried := weights[i]; !tried {
			goal.Weight *= float64(stride) * float64(flag(i%stride == 0))
		}
		if goal.Weight > 0 {
			measured, total = append(measured, goal), total+goal.Weight
		}
	}
	knowledge := func(s *State) (mean float64) {
		for _, goal := range measured {
			mean += goal.Weight / total * m.Predict(s, goal.Typical)
		}
		return mean
	}
	// expect averages what value makes of the states after a right and a wrong answer.
	expect := func(s *State, candidate Gain, value func(*State) float64) float64 {
		it, after := goals[candidate.Goal].Typical, []*State{s.branch(), s.branch()}
		m.Follow(1, after, []History{{{it, true}}, {{it, false}}}, func(int, int) {})
		p := m.Predict(s, it)
		return p*value(after[0]) + (1-p)*value(after[1])
	}
	now := knowledge(s)
	rank := func(candidates []Gain, value func(*State) float64) {
		for i, candidate := range candidates {
			candidates[i].Gain = expect(s, candidate, value) - now
		}
		slices.SortStableFunc(candidates, func(a, b Gain) int { return cmp.Compare(b.Gain, a.Gain) })
	}
	rank(ranked, knowledge)
	if best := ranked[:min(len(ranked), secondAnswers)]; len(best) > 1 {
		rank(best, func(s *State) (most float64) {
			for _, second := range best {
				most = max(most, expect(s, second, knowledge))
			}
			return most
		})
	}
	return ranked
}

// Pick chooses among a concept's items: of those that the student has had least often, one whose
// chance is near 70%, which is hard enough to learn from and easy enough to go on.
func (m *Model) Pick(s *State, items []*Item, random *rand.Rand) int {
	const aim, sample = 0.7, 12
	best, least := 0, 0.0
	order := random.Perm(len(items))
	times := func(i int) int { tries := s.tries(items[i].ID); return int(tries.Right) + int(tries.Wrong) }
	slices.SortStableFunc(order, func(a, b int) int { return times(a) - times(b) })
	for n, i := range order[:min(len(order), sample)] {
		if off := m.Predict(s, items[i]) - aim; n == 0 || times(i) == times(best) && off*off < least {
			best, least = i, off*off
		}
	}
	return best
}
