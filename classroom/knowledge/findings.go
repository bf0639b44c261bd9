package knowledge

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/curriculum"
	"github.com/ogive/ogive/engine/tracing"
)

// findings are what a training saw in a bank's concepts and items.
type findings struct {
	Influences []Influence `json:"influences,omitempty"`
	Retags     []Retag     `json:"retags,omitempty"`
	// Clustered items fell into so many Groups.
	Clustered int `json:"clustered"`
	Groups    int `json:"groups"`
}

// Influence joins two concepts that bear on each other more than most.
type Influence struct {
	Link
	Influence   float64 `json:"influence" doc:"J(before, after)."`
	Lift        float64 `json:"lift" doc:"The influence relative to the usual one, averaged over both directions."`
	Correlation float64 `json:"correlation" doc:"Of students' results on the two, apart from their results on the rest."`
	Students    int     `json:"students" doc:"Those who met both."`
	Mixed       bool    `json:"mixed" doc:"Students met them in both orders."`
	Offered     bool    `json:"offered" doc:"It is offered as a prerequisite, and no teacher has decided yet."`
}

// Retag is an item that students answer like those of a concept that it lacks.
type Retag struct {
	ItemID    int64   `json:"item_id"`
	Version   int     `json:"version"`
	Title     string  `json:"title"`
	OwnID     int64   `json:"own_id" doc:"Its main concept."`
	ConceptID int64   `json:"concept_id" doc:"The concept that is suggested."`
	Wrong     bool    `json:"wrong" doc:"Its own concept seems wrong. Otherwise the suggested one seems missing."`
	With      float64 `json:"with" doc:"Its mean correlation with the items of the suggested concept."`
	WithOwn   float64 `json:"with_own"`
}

// The graph covers the most answered concepts. Clustering covers the most answered items, so many at a time.
const graphConcepts, clusteredItems, clusteredAtOnce, mostRetags = 100, 4000, 500, 200

func typicalEases(items catalogue) map[int64]float32 {
	means, counts := map[int64]float32{}, map[int64]float32{}
	for _, id := range slices.Sorted(maps.Keys(items)) {
		for _, concept := range items[id].Concepts {
			counts[concept]++
			means[concept] += (items[id].Ease - means[concept]) / counts[concept]
		}
	}
	return means
}

func (m *model) find(ctx context.Context, read *gorm.DB, students []tracing.History) (f findings, err error) {
	nodes, err := curriculum.Load(read, m.bankID)
	if err != nil {
		return f, err
	}
	answers, places := map[int64]int{}, map[int64]int{}
	for _, history := range students {
		for _, answer := range history {
			answers[answer.MainConcept()]++
		}
	}
	var typical []*tracing.Item
	for place, concept := range nodes.Concepts() {
		if places[concept.ID] = place; answers[concept.ID] > 0 {
			typical = append(typical, m.typical(concept.ID))
		}
	}
	slices.SortStableFunc(typical, func(a, b *tracing.Item) int { return answers[b.MainConcept()] - answers[a.MainConcept()] })

	// Neighbours in the curriculum are clustered together, since the same students answer them.
	items := tracing.Clusterable(students, clusteredItems)
	slices.SortStableFunc(items, func(a, b *tracing.Item) int { return cmp.Compare(places[a.MainConcept()], places[b.MainConcept()]) })
	parts := (len(items) + clusteredAtOnce - 1) / clusteredAtOnce
	for part := 0; part < parts && ctx.Err() == nil; part++ {
		clustering := tracing.Cluster(items[part*len(items)/parts:(part+1)*len(items)/parts], students, 1)
		f.Clustered, f.Groups = f.Clustered+len(clustering.Items), f.Groups+clustering.Count
		for _, r := range clustering.Retags() {
			f.Retags = append(f.Retags, Retag{ItemID: r.Item, ConceptID: r.Concept, Wrong: r.Wrong, With: rounded(r.With), WithOwn: rounded(r.WithOwn)})
		}
	}
	f.Retags = f.Retags[:min(len(f.Retags), mostRetags)]

	for _, e := range m.Tracer.Edges(typical[:min(len(typical), graphConcepts)], withoutItemsOf(f.Retags, students)) {
		link := Link{typical[e.From].MainConcept(), typical[e.To].MainConcept()}
		f.Influences = append(f.Influences, Influence{link, e.Influence, rounded(e.Lift), rounded(e.Correlation), e.Students, e.Mixed, e.Prerequisite})
	}
	return f, ctx.Err()
}

// withoutItemsOf leaves out the answers to items whose concepts are in doubt. One such
// item ties its own concept to the other, which would pass for a prerequisite.
func withoutItemsOf(retags []Retag, students []tracing.History) []tracing.History {
	doubtful := map[int64]bool{}
	for _, retag := range retags {
		doubtful[retag.ItemID] = true
	}
	kept := make([]tracing.History, len(students))
	for i, history := range students {
		kept[i] = slices.DeleteFunc(slices.Clone(history), func(answer tracing.Answer) bool { return doubtful[answer.ID] })
	}
	return kept
}
