// Package bank holds item banks and says who may use them. What is in a bank
// belongs to the packages curriculum and items.
package bank

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Service is the package's entry point.
type Service struct{ db *db.DB }

// New returns the service.
func New(database *db.DB) *Service { return &Service{database} }

// Bank is a curriculum with its items.
type Bank struct {
	ID      int64  `json:"id"`
	Name    string `json:"name"`
	NameKey string `json:"-"`
	OwnerID int64  `json:"owner_id"`
	// Revision rises with every change to the curriculum or the items.
	Revision  int64     `json:"-"`
	Reviewed  bool      `json:"reviewed" doc:"An item reaches students only once a second person has approved it."`
	Archived  bool      `json:"archived"`
	CreatedAt time.Time `json:"created_at"`

	OwnerName string `json:"owner_name" gorm:"->"`
	Items     int    `json:"items" gorm:"->"`
	Concepts  int    `json:"concepts" gorm:"->"`
	Access    Access `json:"access" gorm:"->" enum:"view,edit,own"`
}

// Draft is a bank as it is submitted.
type Draft struct {
	Name     string `json:"name"`
	Reviewed *bool  `json:"reviewed,omitempty" doc:"Left out, it stays as it is."`
	Archived bool   `json:"archived" required:"false"`
}

func described(read *gorm.DB, actor access.Actor) *gorm.DB {
	return Visible(read, actor).Joins("JOIN users owner ON owner.id = banks.owner_id").
		Select(`banks.*, owner.name AS owner_name, ` + accessColumn(actor) + `,
			(SELECT COUNT(*) FROM items WHERE bank_id = banks.id AND status <> 'retired') AS items,
			(SELECT COUNT(*) FROM nodes WHERE bank_id = banks.id AND level = 'concept' AND NOT archived) AS concepts`)
}

// List returns the banks that the actor may open.
func (s *Service) List(ctx context.Context, actor access.Actor, archived bool, listing db.Listing) (db.Page[Bank], error) {
	if err := actor.Require(access.ReadBanks); err != nil {
		return db.Page[Bank]{}, err
	}
	query := described(s.db.Read(ctx), actor).Where("banks.archived = ?", archived).Order("banks.name_key, banks.id")
	return db.Paginate[Bank](query, "banks.name_key", listing)
}

// Get returns one bank.
func (s *Service) Get(ctx context.Context, actor access.Actor, id int64) (Bank, error) {
	if err := actor.Require(access.ReadBanks); err != nil {
		return Bank{}, err
	}
	return db.One[Bank](described(s.db.Read(ctx), actor).Where("banks.id = ?", id))
}

// Create adds an empty bank that the actor owns.
func (s *Service) Create(ctx context.Context, actor access.Actor, draft Draft) (Bank, error) {
	if err := actor.Require(access.WriteBanks); err != nil {
		return Bank{}, err
	}
	name, err := fault.Name("name", draft.Name)
	if err != nil {
		return Bank{}, err
	}
	created := Bank{Name: name, NameKey: text.Key(name), OwnerID: actor.ID, OwnerName: actor.Name, Access: Own, Archived: draft.Archived}
	created.Reviewed = draft.Reviewed != nil && *draft.Reviewed
	err = s.db.Write(ctx, func(tx *gorm.DB) error { return tx.Create(&created).Error })
	return created, err
}

// Update renames, archives or restores a bank.
func (s *Service) Update(ctx context.Context, actor access.Actor, id int64, draft Draft) (Bank, error) {
	err := s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := Require(tx, actor, id, Own); err != nil {
			return err
		}
		name, err := fault.Name("name", draft.Name)
		if err != nil {
			return err
		}
		changes := map[string]any{"name": name, "name_key": text.Key(name), "archived": draft.Archived}
		if draft.Reviewed != nil {
			changes["reviewed"] = *draft.Reviewed
		}
		return tx.Model(&Bank{ID: id}).Updates(changes).Error
	})
	if err != nil {
		return Bank{}, err
	}
	return s.Get(ctx, actor, id)
}

// Revision returns a number that rises whenever a bank's contents change.
func Revision(read *gorm.DB, id int64) (int64, error) {
	return db.One[int64](read.Model(&Bank{}).Select("revision").Where("id = ?", id))
}

// NeedsReview reports whether a bank's items need a second person's approval.
func NeedsReview(read *gorm.DB, id int64) (bool, error) {
	found, err := db.One[Bank](read.Select("reviewed").Where("id = ?", id))
	return found.Reviewed, err
}
