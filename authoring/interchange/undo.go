package interchange

import (
	"context"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// List returns a bank's imports, newest first, without their reports.
func (s *Service) List(ctx context.Context, actor access.Actor, bankID int64, listing db.Listing) (db.Page[Import], error) {
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return db.Page[Import]{}, err
	}
	return db.Paginate[Import](read.Model(&Import{}).
		Select("item_imports.id, file_name, format, state, planned, imported, duplicates, skipped, item_imports.created_at, users.name AS actor_name").
		Joins("JOIN users ON users.id = actor_id").Where("bank_id = ?", bankID).Order("item_imports.id DESC"), "LOWER(file_name)", listing)
}

// Get returns an import with its report.
func (s *Service) Get(ctx context.Context, actor access.Actor, bankID, id int64) (Import, error) {
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return Import{}, err
	}
	return db.One[Import](read.Where("id = ? AND bank_id = ?", id, bankID))
}

// Undoing is what undoing an import did.
type Undoing struct {
	Retired int64 `json:"retired"`
	Kept    int64 `json:"kept" doc:"Items that have been edited since, which stay."`
}

// Undo retires the items of an import that nobody has edited, and archives the
// nodes that it added if they are empty now. Nothing is deleted, since students may have answered.
func (s *Service) Undo(ctx context.Context, actor access.Actor, bankID, id int64) (done Undoing, err error) {
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := bank.BeginEdit(tx, actor, bankID); err != nil {
			return err
		}
		record, err := db.One[Import](tx.Where("id = ? AND bank_id = ?", id, bankID))
		if err != nil {
			return err
		}
		if record.State == "undone" {
			return fault.Conflict("This import has been undone already.")
		}
		for _, batch := range record.Batches {
			retiring := tx.Model(&items.Summary{}).Where("bank_id = ? AND version = 1 AND id BETWEEN ? AND ?", bankID, batch[0], batch[1]).
				Updates(map[string]any{"status": items.Retired, "fingerprint": undone})
			if retiring.Error != nil {
				return retiring.Error
			}
			done.Retired += retiring.RowsAffected
		}
		done.Kept = int64(record.Imported) - done.Retired
		for _, level := range []tree.Level{tree.Concept, tree.Topic, tree.Unit} {
			if err := tx.Exec(`UPDATE nodes SET archived = TRUE WHERE id IN ? AND level = ?
				AND id NOT IN (SELECT parent_id FROM nodes WHERE bank_id = ? AND parent_id IS NOT NULL AND NOT archived)
				AND NOT EXISTS (SELECT 1 FROM item_concepts JOIN items ON items.id = item_id WHERE concept_id = nodes.id AND status <> 'retired')`,
				record.NodeIDs, level, bankID).Error; err != nil {
				return err
			}
		}
		if err := tx.Model(&record).Update("state", "undone").Error; err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "items.import_undone", Message: text.Say("Undid the import of “{{file}}”.", "file", record.FileName)})
	})
	return done, err
}
