package knowledge

import (
	"context"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// DeclinedRetag is a teacher's word that an item does not test a concept.
type DeclinedRetag struct {
	ItemID    int64 `json:"item_id"`
	ConceptID int64 `json:"concept_id"`
}

// DeclineRetag keeps a concept from being suggested for an item again.
func (s *Service) DeclineRetag(ctx context.Context, actor access.Actor, bankID int64, declined DeclinedRetag) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := bank.Require(tx, actor, bankID, bank.Edit); err != nil {
			return err
		}
		pair := tx.Table("items").Joins("JOIN nodes ON nodes.bank_id = items.bank_id").
			Where("items.bank_id = ? AND items.id = ? AND nodes.id = ?", bankID, declined.ItemID, declined.ConceptID)
		if found, err := db.Exists(pair); err != nil {
			return err
		} else if !found {
			return fault.NotFound()
		}
		return tx.Clauses(clause.OnConflict{DoNothing: true}).Create(&declined).Error
	})
}

// openRetags leaves out those that have been followed or declined.
func openRetags(read *gorm.DB, retags []Retag, inUse map[int64]bool) (open []Retag, err error) {
	if len(retags) == 0 {
		return nil, nil
	}
	ids := make([]int64, len(retags))
	for i, retag := range retags {
		ids[i] = retag.ItemID
	}
	declined, err := db.All[DeclinedRetag](read.Where("item_id IN ?", ids))
	if err != nil {
		return nil, err
	}
	loaded, err := items.Load(read, ids)
	for _, retag := range retags {
		at := slices.IndexFunc(loaded, func(it items.Item) bool { return it.ID == retag.ItemID })
		if at < 0 || loaded[at].Status == items.Retired || !inUse[retag.ConceptID] || slices.Contains(declined, DeclinedRetag{retag.ItemID, retag.ConceptID}) {
			continue
		}
		if own := conceptsOf(loaded[at].Links); len(own) > 0 && !slices.Contains(own, retag.ConceptID) {
			retag.Title, retag.Version, retag.OwnID = loaded[at].Title, loaded[at].Version, own[0]
			open = append(open, retag)
		}
	}
	return open, err
}
