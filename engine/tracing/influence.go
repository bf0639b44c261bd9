package tracing

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Influence gives J[i][j] = y(j|i) / Σₖ y(j|k), where y(j|i) is the chance on item j of a
// student whose only answer is a correct one to item i (Piech et al. 2015).
func (m *Model) Influence(items []*Item) [][]float64 {
	start, influence, sums := m.Start(), make([][]float64, len(items)), make([]float64, len(items))
	for i, first := range items {
		s := start.branch()
		m.Observe(s, Answer{first, true})
		for j, second := range items {
			influence[i] = append(influence[i], m.Predict(s, second))
			sums[j] += influence[i][j]
		}
	}
	for _, row := range influence {
		for j := range row {
			row[j] /= sums[j]
		}
	}
	return influence
}

// An Edge joins two concepts, by their places in a list, that bear on each other more than others do.
type Edge struct {
	// From is the concept that more students know.
	From, To  int
	Influence float64
	// Lift is the mean, over both directions, of the influence relative to the usual one on that concept.
	Lift float64
	// Students met both concepts. Mixed says that they did so in both orders.
	Students int
	Mixed    bool
	// Correlation is that of those students' results on the two, apart from their results on the rest.
	Correlation float64
	// Prerequisite says that the edge is worth offering as one.
	Prerequisite bool
}

// Edges lists the strongest influences among concepts, given as typical items, the strongest first.
//
// Where students met two concepts in one order, J reflects that order, so no prerequisite is offered.
func (m *Model) Edges(typical []*Item, students []History) (edges []Edge) {
	const perConcept, fewestEachWay, leastShareEachWay = 2, 3, 0.1
	if len(typical) < 3 {
		return nil
	}
	influence, start := m.Influence(typical), m.Start()
	usual := make([]float64, len(typical))
	for j := range typical {
		var column []float64
		for i := range typical {
			if i != j {
				column = append(column, influence[i][j])
			}
		}
		slices.Sort(column)
		usual[j] = column[(len(column)-1)/2]
	}
	for i := range typical {
		for j := range i {
			edge := Edge{From: i, To: j, Lift: (influence[i][j]/usual[j] + influence[j][i]/usual[i]) / 2}
			if m.Predict(start, typical[j]) > m.Predict(start, typical[i]) {
				edge.From, edge.To = j, i
			}
			if edge.Influence = influence[edge.From][edge.To]; edge.Lift > 1.001 {
				edges = append(edges, edge)
			}
		}
	}
	slices.SortStableFunc(edges, func(a, b Edge) int { return cmp.Compare(b.Lift, a.Lift) })
	edges = edges[:min(len(edges), perConcept*len(typical))]
	// Chance alone should offer a link in one bank of twenty. Some correlation is always left
	// over from general talent, since the rest measures that with error.
	const leftOver = 0.08
	sure := distuv.UnitNormal.Quantile(1 - 0.05/float64(len(typical)*(len(typical)-1)/2))
	results := m.conceptResults(typical, students)
	for e := range edges {
		edge := &edges[e]
		var from, to, rest []float64
		forwards := 0
		for _, own := range results {
			a, b, all := own[edge.From], own[edge.To], own[len(typical)]
			if a.answers > 0 && b.answers > 0 {
				others := result{surprise: all.surprise - a.surprise - b.surprise, answers: max(all.answers-a.answers-b.answers, 0)}
				from, to, rest = append(from, a.mean()), append(to, b.mean()), append(rest, others.mean())
				forwards += int(flag(a.first < b.first))
			}
		}
		edge.Students = len(from)
		rarer := float64(min(forwards, edge.Students-forwards))
		if edge.Mixed = rarer >= max(fewestEachWay, leastShareEachWay*float64(edge.Students)); edge.Students > 4 {
			edge.Correlation = partialCorrelation(from, to, rest)
			edge.Prerequisite = edge.Mixed && (math.Atanh(edge.Correlation)-leftOver)*math.Sqrt(float64(edge.Students-4)) > sure
		}
	}
	return edges
}

// result is how one student did on one concept.
type result struct {
	surprise       float64
	answers, first int
}

func (r result) mean() float64 { return r.surprise / float64(r.answers+1) }

// conceptResults has, for each student, a result for each concept and then one for all answers.
func (m *Model) conceptResults(typical []*Item, students []History) [][]result {
	places := map[int64]int{}
	for place, it := range typical {
		places[it.MainConcept()] = place
	}
	results := make([][]result, len(students))
	for i, history := range students {
		own := make([]result, len(typical)+1)
		for at, answer := range history {
			add := func(r *result) {
				if r.answers == 0 {
					r.first = at
				}
				r.surprise += float64(answer.outcome()) - sigmoid(float64(m.Eases.of(answer.Item)))
				r.answers++
			}
			add(&own[len(typical)])
			if place, ok := places[answer.MainConcept()]; ok {
				add(&own[place])
			}
		}
		results[i] = own
	}
	return results
}

// partialCorrelation is that of a and b, given c. What does not vary correlates with nothing.
func partialCorrelation(a, b, c []float64) float64 {
	r := func(x, y []float64) float64 {
		if correlation := stat.Correlation(x, y, nil); !math.IsNaN(correlation) {
			return min(max(correlation, -0.999), 0.999)
		}
		return 0
	}
	ac, bc := r(a, c), r(b, c)
	return min(max((r(a, b)-ac*bc)/math.Sqrt((1-ac*ac)*(1-bc*bc)), -0.999), 0.999)
}
