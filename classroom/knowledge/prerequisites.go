package knowledge

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Link says that one concept is learnt before another.
type Link struct {
	BeforeID int64 `json:"before_id"`
	AfterID  int64 `json:"after_id"`
}

func (l Link) reversed() Link { return Link{l.AfterID, l.BeforeID} }

// Decision is a teacher's word on a link. One that is not accepted is not offered again.
type Decision struct {
	Link
	Accepted bool  `json:"accepted"`
	BankID   int64 `json:"-"`
}

// TableName is for GORM.
func (Decision) TableName() string { return "prerequisites" }

func loadDecisions(read *gorm.DB, bankID int64) ([]Decision, error) {
	return db.All[Decision](read.Where("bank_id = ?", bankID).Order("after_id, before_id"))
}

// loadNeeds gives each concept's accepted prerequisites.
func loadNeeds(read *gorm.DB, bankID int64) (map[int64][]int64, error) {
	decisions, err := loadDecisions(read.Where("accepted"), bankID)
	needs := map[int64][]int64{}
	for _, d := range decisions {
		needs[d.AfterID] = append(needs[d.AfterID], d.BeforeID)
	}
	return needs, err
}

// withNeeds adds to some concepts all that they need, however indirectly.
func withNeeds(concepts []int64, needs map[int64][]int64) []int64 {
	all, seen := slices.Clone(concepts), map[int64]bool{}
	for _, id := range concepts {
		seen[id] = true
	}
	for i := 0; i < len(all); i++ {
		for _, id := range needs[all[i]] {
			if !seen[id] {
				seen[id], all = true, append(all, id)
			}
		}
	}
	return all
}

// Decide accepts a prerequisite, or declines or removes it. It replaces any word on the opposite link.
func (s *Service) Decide(ctx context.Context, actor access.Actor, bankID int64, d Decision) error {
	d.BankID = bankID
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := bank.Require(tx, actor, bankID, bank.Edit); err != nil {
			return err
		}
		// Two teachers at once could close a circle.
		if _, err := addAnswers(tx, bankID, 0); err != nil {
			return err
		}
		pair := []int64{d.BeforeID, d.AfterID}
		found, err := db.All[int64](tx.Table("nodes").Select("id").Where("bank_id = ? AND level = ? AND id IN ?", bankID, tree.Concept, pair))
		if err != nil {
			return err
		}
		if len(found) != len(pair) {
			return fault.Invalid("after_id", "Choose two different concepts of this bank.")
		}
		if err := tx.Where("bank_id = ? AND before_id IN ? AND after_id IN ?", bankID, pair, pair).Delete(&Decision{}).Error; err != nil {
			return err
		}
		needs, err := loadNeeds(tx, bankID)
		if err != nil {
			return err
		}
		if d.Accepted && slices.Contains(withNeeds([]int64{d.BeforeID}, needs), d.AfterID) {
			return fault.Conflict("Other prerequisites already put these concepts in the opposite order. Remove one of them first.")
		}
		return tx.Create(&d).Error
	})
}
