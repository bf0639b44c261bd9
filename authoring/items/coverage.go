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
	"github.com/ogive/ogive/platform/db"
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

// Spread counts one concept's approved items at one difficulty.
type Spread struct {
	ConceptID  int64 `json:"concept_id"`
	Difficulty int   `json:"difficulty" doc:"From 1, very easy, to 5, very hard."`
	Items      int   `json:"items"`

	TotalGuess, TotalSlip float64 `json:"-"`
}

// Spreads returns the cells of a bank's coverage map that are not empty.
func (s *Service) Spreads(ctx context.Context, actor access.Actor, bankID int64) ([]Spread, error) {
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return nil, err
	}
	links, err := approvedLinks(read, bankID)
	if err != nil {
		return nil, err
	}
	return spreadsOf(links)
}

// approvedLinks rules the other items out, since they are few. Given the
// concepts as a subquery, PostgreSQL would read the links of every bank.
func approvedLinks(read *gorm.DB, bankID int64) (*gorm.DB, error) {
	concepts, err := db.All[int64](read.Table("nodes").Select("id").Where("bank_id = ? AND level = ?", bankID, tree.Concept))
	return read.Table("item_concepts").Where("concept_id IN ?", concepts).
		Where("item_id NOT IN (SELECT id FROM items WHERE bank_id = ? AND status <> 'approved')", bankID).Session(&gorm.Session{}), err
}

func spreadsOf(links *gorm.DB) ([]Spread, error) {
	return db.All[Spread](links.Select("concept_id, difficulty, COUNT(*) AS items, SUM(guess) AS total_guess, SUM(slip) AS total_slip").Group("concept_id, difficulty"))
}

// coversOf counts an item once for a topic or unit, however many of its concepts it tests.
func coversOf(read *gorm.DB, bankID int64, nodes tree.Tree) (map[int64]Cover, error) {
	links, err := approvedLinks(read, bankID)
	if err != nil {
		return nil, err
	}
	spreads, err := spreadsOf(links)
	if err != nil {
		return nil, err
	}
	covers, parents := map[int64]Cover{}, make(map[int64]int64, len(nodes))
	for _, node := range nodes {
		parents[node.ID] = node.ParentID
	}
	for _, s := range spreads {
		for id := s.ConceptID; id != 0; id = parents[id] {
			c := covers[id]
			covers[id] = Cover{c.Items + s.Items, c.TotalGuess + s.TotalGuess, c.TotalSlip + s.TotalSlip}
		}
	}
	shared, err := db.All[itemConcept](links.Select("item_id, concept_id").Where("one_of_several").Order("item_id + 0"))
	lastItem := map[int64]int64{}
	for _, link := range shared {
		for id := parents[link.ConceptID]; id != 0; id = parents[id] {
			if lastItem[id] == link.ItemID {
				covers[id] = Cover{Items: covers[id].Items - 1}
			}
			lastItem[id] = link.ItemID
		}
	}
	return covers, err
}
