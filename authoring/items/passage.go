package items

import (
	"context"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// sharePassage gives a new version to each other item whose copy of the passage now differs.
func sharePassage(tx *gorm.DB, actor access.Actor, saved Item) error {
	if saved.Content.Passage == nil {
		return nil
	}
	ids, err := db.All[int64](tx.Table("items").Select("id").Where("bank_id = ? AND passage_key = ? AND passage_key <> ''", saved.BankID, saved.PassageKey))
	if err != nil {
		return err
	}
	siblings, err := Load(tx, ids)
	if err != nil {
		return err
	}
	for _, sibling := range siblings {
		if *sibling.Content.Passage != *saved.Content.Passage {
			if err := rewrite(tx, actor, sibling, func(d *Draft) { d.Content.Passage = saved.Content.Passage }); err != nil {
				return err
			}
		}
	}
	return nil
}

func rewrite(tx *gorm.DB, actor access.Actor, stored Item, change func(*Draft)) error {
	draft := stored.Draft()
	draft.Tags = nil
	change(&draft)
	prepared, err := Prepare(draft)
	if err != nil {
		return err
	}
	return revise(tx, actor, stored, prepared)
}

// Passages lists the passages of a bank's items, newest first.
func (s *Service) Passages(ctx context.Context, actor access.Actor, bankID int64, listing db.Listing) ([]item.Passage, error) {
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return nil, err
	}
	offset, size := listing.Window()
	ids, err := db.All[int64](db.Matching(read.Table("items"), "search_key", listing.Search).Select("MAX(id)").
		Where("bank_id = ? AND passage_key <> '' AND status <> 'retired'", bankID).Group("passage_key").Order("MAX(id) DESC").Offset(offset).Limit(size))
	if err != nil {
		return nil, err
	}
	holders, err := Load(read, ids)
	passages := make([]item.Passage, len(holders))
	for i, holder := range holders {
		passages[i] = *holder.Content.Passage
	}
	return passages, err
}
