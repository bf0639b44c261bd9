package blueprint

import (
	"context"
	"slices"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/curriculum"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Usage is a test that can draw an item.
type Usage struct {
	TestID    int64  `json:"test_id"`
	Name      string `json:"name"`
	Kind      Kind   `json:"kind"`
	OwnerName string `json:"owner_name"`
	Own       bool   `json:"own"`
}

// Using lists the tests, anyone's, whose new attempts can draw an item.
func (s *Service) Using(ctx context.Context, actor access.Actor, bankID, itemID int64) (uses []Usage, err error) {
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return nil, err
	}
	found, err := items.Load(read, []int64{itemID})
	if err != nil {
		return nil, err
	}
	if len(found) == 0 || found[0].BankID != bankID {
		return nil, fault.NotFound()
	}
	whole, err := curriculum.Load(read, bankID)
	if err != nil || found[0].Status != items.Approved {
		return nil, err
	}
	tests, err := db.All[struct {
		Test
		OwnerName string
	}](read.Table("tests").Select("tests.*, users.name AS owner_name").Joins("JOIN users ON users.id = owner_id").
		Where("bank_id = ? AND NOT archived", bankID).Order("tests.id DESC"))
	for _, test := range tests {
		pool, candidate := Pool{Kind: test.Kind, Settings: test.Settings, Tree: whole.Select(test.Settings.NodeIDs)}, found[0].Summary
		candidate.Links = slices.Clone(candidate.Links)
		if test.Kind == Fixed {
			pool.Tree = whole.Select(test.Settings.Form.drawnFrom())
		}
		pool.admit([]items.Summary{candidate}, whole)
		if test.Settings.Form.picked()[itemID] || len(pool.Items)+min(len(pool.Essays), test.Settings.Essays) > 0 {
			uses = append(uses, Usage{test.ID, test.Name, test.Kind, test.OwnerName, test.OwnerID == actor.ID})
		}
	}
	return uses, err
}
