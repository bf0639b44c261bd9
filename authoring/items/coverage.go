package items

import (
	"context"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/curriculum"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/engine/bayesnet"
	"github.com/ogive/ogive/platform/access"
)

// CoveredNode is a node of the curriculum, with how well items cover it.
type CoveredNode struct {
	tree.Node
	Share  float64 `json:"share" doc:"The node's part of its parent, from 0 to 1."`
	Items  int     `json:"items" doc:"Items on the concept, or on any concept under the topic or unit."`
	Needed int     `json:"needed" doc:"Items that a diagnosis needs to decide a concept; 0 for a topic or unit."`
}

// Cover describes the items on one concept.
type Cover struct {
	Items                 int
	TotalGuess, TotalSlip float64
}

// With returns the cover with one more item.
func (c Cover) With(curve item.Curve) Cover {
	return Cover{c.Items + 1, c.TotalGuess + curve.C, c.TotalSlip + curve.S}
}

// Needed is how many items like these a diagnosis needs to decide the concept.
// With none yet, it assumes ordinary four-option items.
func (c Cover) Needed() int {
	typical := item.Parameters{}.Resolve(0.25)
	if c.Items > 0 {
		typical.C, typical.S = c.TotalGuess/float64(c.Items), c.TotalSlip/float64(c.Items)
	}
	curve := DiagnosticCurve(typical)
	return bayesnet.QuestionsNeeded(curve.Guess, curve.Slip)
}

// DiagnosticCurve turns a teacher's parameters into those of the network's G,
// which has a 1.7 in its exponent and is undefined without a slip. The guess has
// a floor too, so that no one answer is ever taken as proof.
func DiagnosticCurve(c item.Curve) bayesnet.Curve {
	const floor = 0.001
	gap := 1 - c.C - c.S
	return bayesnet.Curve{
		Discrimination: c.A / 1.7, Difficulty: c.B,
		Guess: max(c.C, min(floor, gap/4)), Slip: max(c.S, min(floor, gap/4)),
	}
}

// Coverage returns a bank's curriculum in reading order, with counts of items.
func (s *Service) Coverage(ctx context.Context, actor access.Actor, bankID int64) ([]CoveredNode, error) {
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return nil, err
	}
	nodes, err := curriculum.Load(read, bankID)
	if err != nil {
		return nil, err
	}
	covers, err := coversOf(read, bankID, nodes)
	if err != nil {
		return nil, err
	}
	shares := nodes.Shares()
	covered := make([]CoveredNode, len(nodes))
	for i, node := range nodes {
		covered[i] = CoveredNode{Node: node, Share: shares[node.ID], Items: covers[node.ID].Items}
		if node.Level == tree.Concept {
			covered[i].Needed = covers[node.ID].Needed()
		}
	}
	return covered, nil
}

// coversOf counts an item once for a topic or unit, however many of its concepts it tests.
func coversOf(read *gorm.DB, bankID int64, nodes tree.Tree) (map[int64]Cover, error) {
	rows, err := read.Raw(`SELECT item_id, concept_id, c, s FROM items JOIN item_concepts ON item_id = items.id
		WHERE bank_id = ? AND status = 'approved' ORDER BY items.id`, bankID).Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	parents := make(map[int64]int64, len(nodes))
	for _, node := range nodes {
		parents[node.ID] = node.ParentID
	}
	covers, lastItem := map[int64]Cover{}, map[int64]int64{}
	for rows.Next() {
		var itemID, nodeID int64
		var curve item.Curve
		if err := rows.Scan(&itemID, &nodeID, &curve.C, &curve.S); err != nil {
			return nil, err
		}
		for ; nodeID != 0 && lastItem[nodeID] != itemID; nodeID = parents[nodeID] {
			covers[nodeID], lastItem[nodeID] = covers[nodeID].With(curve), itemID
		}
	}
	return covers, rows.Err()
}
