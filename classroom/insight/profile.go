package insight

import (
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/engine/bayesnet"
)

// Band is one of three broad profiles.
type Band string

// The bands: mastery up to 50%, up to 80%, and above.
const (
	Beginning  Band = "beginning"
	Developing Band = "developing"
	Secure     Band = "secure"
)

// minCoverage is the share of the curriculum, by weight, that must have been
// asked before a student is put in a band.
const minCoverage = 0.5

// Standing is how a student stands on a concept, a topic, a unit or a whole test.
type Standing struct {
	Mastery  *float64        `json:"mastery,omitempty" doc:"From 0 to 1, over the concepts that were asked. Absent when none was."`
	Coverage float64         `json:"coverage" doc:"The share, by weight, that was asked."`
	Status   bayesnet.Status `json:"status,omitempty" enum:"known,unknown,undecided,unasked" doc:"Only for a concept."`
	Band     Band            `json:"band,omitempty" enum:"beginning,developing,secure" doc:"Absent for a concept, and when under half was asked."`
}

// Profile is a student's standing on a tree.
type Profile struct {
	Overall Standing          `json:"overall"`
	Nodes   []Standing        `json:"nodes" doc:"One for each node of the tree, in its order."`
	Ability *delivery.Ability `json:"ability,omitempty" doc:"Only for an ability test, which says nothing of single nodes."`
	Points  *delivery.Points  `json:"points,omitempty" doc:"Only for a fixed form that has been handed in."`
}

// ProfileOf weighs an outcome up the tree. An unasked concept counts for
// nothing either way, where its prior would count for half.
func ProfileOf(nodes tree.Tree, outcome delivery.Outcome) Profile {
	estimates := make(map[int64]delivery.Estimate, len(outcome.Concepts))
	for _, estimate := range outcome.Concepts {
		estimates[estimate.ConceptID] = estimate
	}
	children := map[int64]*parts{}
	standings := make([]Standing, len(nodes))
	for i := len(nodes) - 1; i >= 0; i-- {
		node := nodes[i]
		if node.Level != tree.Concept {
			standings[i] = children[node.ID].standing()
		} else if estimate := estimates[node.ID]; estimate.Asked > 0 {
			standings[i] = Standing{Mastery: &estimate.Known, Coverage: 1, Status: bayesnet.StatusOf(estimate.Known, estimate.Asked)}
		} else {
			standings[i] = Standing{Status: bayesnet.Unasked}
		}
		if children[node.ParentID] == nil {
			children[node.ParentID] = &parts{}
		}
		children[node.ParentID].add(standings[i], node.Weight)
	}
	return Profile{Overall: children[0].standing(), Nodes: standings, Ability: outcome.Ability, Points: outcome.Points}
}

// parts gathers the standings of one node's children.
type parts struct {
	masteries, askedWeights []float64
	asked, total            float64
}

func (p *parts) add(child Standing, weight float64) {
	p.total += weight
	if child.Mastery != nil {
		p.masteries, p.askedWeights = append(p.masteries, *child.Mastery), append(p.askedWeights, weight*child.Coverage)
		p.asked += weight * child.Coverage
	}
}

func (p *parts) standing() Standing {
	if p == nil || p.masteries == nil {
		return Standing{}
	}
	mastery := bayesnet.Mastery(p.masteries, p.askedWeights)
	standing := Standing{Mastery: &mastery, Coverage: p.asked / p.total}
	// The margin keeps a band in step with the whole percentage beside it.
	const margin = 0.005
	switch {
	case standing.Coverage < minCoverage:
	case mastery < 0.5+margin:
		standing.Band = Beginning
	case mastery < 0.8+margin:
		standing.Band = Developing
	default:
		standing.Band = Secure
	}
	return standing
}
