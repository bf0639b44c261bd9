package privacy

import (
	"cmp"
	"context"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// Handed counts what changed hands.
type Handed struct {
	Classes int64 `json:"classes"`
	Banks   int64 `json:"banks"`
	Tests   int64 `json:"tests"`
	Rubrics int64 `json:"rubrics"`
}

// HandOver gives a successor all that a leaving teacher teaches, owns or was given access to. Authorship stays.
func (s *Service) HandOver(ctx context.Context, actor access.Actor, leaverID, successorID int64, disable bool) (handed Handed, err error) {
	if err := cmp.Or(actor.Require(access.ManageUsers), actor.Require(access.AllClasses), actor.Require(access.AllBanks)); err != nil {
		return handed, err
	}
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		leaver, err := access.ManageableUser(tx, actor, leaverID)
		if err != nil {
			return err
		}
		successor, err := db.One[access.Person](access.Staff(tx).Where("id = ? AND id <> ?", successorID, leaverID))
		if fault.Is(err, fault.CodeNotFound) {
			return fault.Invalid("successor_id", "Choose another member of staff.")
		} else if err != nil {
			return err
		}
		if handed, err = move(tx, leaverID, successorID); err != nil {
			return err
		}
		if disable {
			if err := access.Disable(tx, actor, leaver); err != nil {
				return err
			}
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, SubjectID: leaverID, Action: "user.handed_over",
			Message: text.Say("Handed the classes and banks of {{name}} to {{successor}}", "name", leaver.Name, "successor", successor.Name)})
	})
	return handed, err
}

func move(tx *gorm.DB, leaverID, successorID int64) (handed Handed, err error) {
	var uncounted int64
	for _, step := range []struct {
		count *int64
		sql   string
	}{
		{&uncounted, `DELETE FROM class_teachers WHERE teacher_id = @to AND class_id IN (SELECT class_id FROM class_teachers WHERE teacher_id = @from)`},
		{&handed.Classes, `UPDATE class_teachers SET teacher_id = @to WHERE teacher_id = @from`},
		{&handed.Banks, `UPDATE banks SET owner_id = @to WHERE owner_id = @from`},
		{&handed.Tests, `UPDATE tests SET owner_id = @to WHERE owner_id = @from`},
		{&handed.Rubrics, `UPDATE rubrics SET owner_id = @to WHERE owner_id = @from`},
		{&uncounted, `UPDATE corpora SET owner_id = @to WHERE owner_id = @from`},
		{&uncounted, `UPDATE exercises SET owner_id = @to WHERE owner_id = @from`},
		// The tests that change hands may draw on colleagues' banks.
		{&uncounted, `DELETE FROM bank_shares WHERE user_id = @from AND bank_id IN (SELECT bank_id FROM bank_shares WHERE user_id = @to)`},
		{&uncounted, `UPDATE bank_shares SET user_id = @to WHERE user_id = @from`},
		{&uncounted, `DELETE FROM bank_shares WHERE user_id = @to AND bank_id IN (SELECT id FROM banks WHERE owner_id = @to)`},
	} {
		result := tx.Exec(step.sql, map[string]any{"from": leaverID, "to": successorID})
		if *step.count = result.RowsAffected; result.Error != nil {
			return handed, result.Error
		}
	}
	return handed, nil
}
