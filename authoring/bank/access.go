package bank

import (
	"context"
	"fmt"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// Access is what a person may do with a bank.
type Access string

// Each kind of access includes those before it.
const (
	// View reads the items, keys included, and builds tests on them.
	View Access = "view"
	// Edit changes the curriculum and the items.
	Edit Access = "edit"
	// Own shares, renames and archives.
	Own Access = "own"
)

var ladder = []Access{View, Edit, Own}

// Visible starts a query on the banks that are the actor's or are shared with them.
func Visible(read *gorm.DB, actor access.Actor) *gorm.DB {
	query := read.Model(&Bank{}).Joins("LEFT JOIN bank_shares share ON share.bank_id = banks.id AND share.user_id = ?", actor.ID)
	if actor.Can(access.AllBanks) {
		return query
	}
	return query.Where("banks.owner_id = ? OR share.user_id IS NOT NULL", actor.ID)
}

func accessColumn(actor access.Actor) string {
	switch {
	case !actor.Can(access.WriteBanks):
		return "'view' AS access"
	case actor.Can(access.AllBanks):
		return "'own' AS access"
	}
	return fmt.Sprintf("CASE WHEN banks.owner_id = %d THEN 'own' ELSE share.access END AS access", actor.ID)
}

// Require refuses an actor who has less access to a bank than is needed.
func Require(read *gorm.DB, actor access.Actor, id int64, needed Access) error {
	if err := actor.Require(access.ReadBanks); err != nil {
		return err
	}
	found, err := db.One[Bank](Visible(read, actor).Select(accessColumn(actor)).Where("banks.id = ?", id))
	if err == nil && slices.Index(ladder, found.Access) < slices.Index(ladder, needed) {
		return fault.Forbidden()
	}
	return err
}

// BeginEdit comes first in every write to a bank's contents. It checks access,
// makes writers to one bank take turns, and raises the revision.
func BeginEdit(tx *gorm.DB, actor access.Actor, id int64) error {
	if err := Require(tx, actor, id, Edit); err != nil {
		return err
	}
	return Touch(tx, id)
}

// Touch is BeginEdit for a caller that has checked access itself.
func Touch(tx *gorm.DB, id int64) error {
	raised := tx.Exec("UPDATE banks SET revision = revision + 1 WHERE id = ? AND NOT archived", id)
	if raised.Error == nil && raised.RowsAffected == 0 {
		return fault.Conflict("This bank is archived. Restore it to make changes.")
	}
	return raised.Error
}

// Share gives a colleague access to a bank.
type Share struct {
	BankID int64  `json:"-"`
	UserID int64  `json:"user_id"`
	Access Access `json:"access" enum:"view,edit"`
	Name   string `json:"name" gorm:"->"`
}

// TableName is for GORM.
func (Share) TableName() string { return "bank_shares" }

// Shares lists whom a bank is shared with.
func (s *Service) Shares(ctx context.Context, actor access.Actor, id int64) ([]Share, error) {
	read := s.db.Read(ctx)
	if err := Require(read, actor, id, View); err != nil {
		return nil, err
	}
	return db.All[Share](read.Select("bank_shares.*, users.name").Joins("JOIN users ON users.id = user_id").
		Where("bank_id = ?", id).Order("users.name_key"))
}

// Share gives a colleague access to view or edit a bank.
func (s *Service) Share(ctx context.Context, actor access.Actor, id, userID int64, granted Access) error {
	var template text.Template = "Shared the bank {{bank}} with {{name}}, to view"
	if granted == Edit {
		template = "Shared the bank {{bank}} with {{name}}, to edit"
	}
	return s.changeShare(ctx, actor, id, userID, "bank.shared", template, func(tx *gorm.DB) error {
		if granted != View && granted != Edit {
			return fault.Invalid("access", "A bank is shared to view or to edit.")
		}
		if _, err := db.One[access.Person](access.Staff(tx).Where("id = ?", userID)); fault.Is(err, fault.CodeNotFound) {
			return fault.Invalid("user_id", "A bank holds answer keys, so it can be shared only with staff.")
		} else if err != nil {
			return err
		}
		return db.Replacing(tx, []string{"bank_id", "user_id"}, "access").Create(&Share{BankID: id, UserID: userID, Access: granted}).Error
	})
}

// Unshare takes a colleague's access away.
func (s *Service) Unshare(ctx context.Context, actor access.Actor, id, userID int64) error {
	return s.changeShare(ctx, actor, id, userID, "bank.unshared", "Stopped sharing the bank {{bank}} with {{name}}", func(tx *gorm.DB) error {
		return db.Changed(tx.Where("bank_id = ? AND user_id = ?", id, userID).Delete(&Share{}))
	})
}

func (s *Service) changeShare(ctx context.Context, actor access.Actor, id, userID int64, action string, template text.Template, change func(*gorm.DB) error) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := Require(tx, actor, id, Own); err != nil {
			return err
		}
		if err := change(tx); err != nil {
			return err
		}
		names, err := db.One[struct{ Bank, Person string }](tx.Raw(
			"SELECT banks.name AS bank, users.name AS person FROM banks, users WHERE banks.id = ? AND users.id = ?", id, userID))
		if err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, SubjectID: userID, Action: action,
			Message: text.Say(template, "bank", names.Bank, "name", names.Person)})
	})
}
