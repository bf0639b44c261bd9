// Package tree is a curriculum: units hold topics, and topics hold concepts.
// Each node has a weight among its siblings.
package tree

import (
	"math"

	"github.com/ogive/ogive/domain/fault"
)

// Level is a node's depth.
type Level string

// The levels, from the top.
const (
	Unit    Level = "unit"
	Topic   Level = "topic"
	Concept Level = "concept"
)

// Below returns the level of a node's children. Below no level are units.
func (l Level) Below() (Level, bool) {
	below, ok := map[Level]Level{"": Unit, Unit: Topic, Topic: Concept}[l]
	return below, ok
}

// Limits of one curriculum.
const (
	MaxNodes  = 20_000
	MaxWeight = 1000
)

// Node is a unit, topic or concept.
type Node struct {
	ID       int64   `json:"id"`
	ParentID int64   `json:"parent_id" doc:"0 for a unit."`
	Level    Level   `json:"level" enum:"unit,topic,concept"`
	Name     string  `json:"name"`
	Weight   float64 `json:"weight"`
	Note     string  `json:"note,omitempty" doc:"HTML that teaches a concept, shown after a wrong practice answer."`
}

// CheckWeight refuses a weight that gives no share.
func CheckWeight(weight float64) error {
	if math.IsNaN(weight) || weight <= 0 || weight > MaxWeight {
		return fault.Invalid("weight", "A weight must be above 0 and at most {{limit}}.", "limit", MaxWeight)
	}
	return nil
}

// Tree lists nodes in reading order: each parent, then its descendants.
type Tree []Node

// Arrange puts nodes in reading order, keeping the order of siblings. Nodes
// whose parent is absent are left out.
func Arrange(nodes []Node) Tree {
	children := Tree(nodes).Children()
	arranged := make(Tree, 0, len(nodes))
	var visit func(parent int64)
	visit = func(parent int64) {
		for _, node := range children[parent] {
			arranged = append(arranged, node)
			visit(node.ID)
		}
	}
	visit(0)
	return arranged
}

// Children returns the nodes under each parent, and the units under 0.
func (t Tree) Children() map[int64][]Node {
	children := map[int64][]Node{}
	for _, node := range t {
		children[node.ParentID] = append(children[node.ParentID], node)
	}
	return children
}

// Concepts returns the lowest nodes.
func (t Tree) Concepts() []Node {
	var concepts []Node
	for _, node := range t {
		if node.Level == Concept {
			concepts = append(concepts, node)
		}
	}
	return concepts
}

// Shares returns each node's part of its parent, from 0 to 1.
func (t Tree) Shares() map[int64]float64 {
	totals := map[int64]float64{}
	for _, node := range t {
		totals[node.ParentID] += node.Weight
	}
	shares := make(map[int64]float64, len(t))
	for _, node := range t {
		shares[node.ID] = node.Weight / totals[node.ParentID]
	}
	return shares
}

// OverallShares returns each node's part of the whole tree, from 0 to 1.
func (t Tree) OverallShares() map[int64]float64 {
	shares := t.Shares()
	for _, node := range t {
		if node.ParentID != 0 {
			shares[node.ID] *= shares[node.ParentID]
		}
	}
	return shares
}

// Select returns the concepts at or under the given nodes, with their ancestors.
func (t Tree) Select(ids []int64) Tree {
	chosen := make(map[int64]bool, len(ids))
	for _, id := range ids {
		chosen[id] = id != 0
	}
	for _, node := range t {
		chosen[node.ID] = chosen[node.ID] || chosen[node.ParentID]
	}
	kept := map[int64]bool{}
	for i := len(t) - 1; i >= 0; i-- {
		if node := t[i]; kept[node.ID] || node.Level == Concept && chosen[node.ID] {
			kept[node.ID], kept[node.ParentID] = true, true
		}
	}
	var selected Tree
	for _, node := range t {
		if kept[node.ID] {
			selected = append(selected, node)
		}
	}
	return selected
}
