package importer

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// Undoing is what undoing an import did.
type Undoing struct {
	Reverted     int `json:"reverted" doc:"Marks that went back."`
	Kept         int `json:"kept" doc:"Marks that were edited since, and stay."`
	Removed      int `json:"removed" doc:"New accounts that were deleted."`
	KeptAccounts int `json:"kept_accounts" doc:"New accounts that are in use, and stay."`
}

// Undo takes an import back, except for whatever has been edited or used since.
func (s *Service) Undo(ctx context.Context, actor access.Actor, termID, id int64, reason string) (done Undoing, err error) {
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		query, err := scope(tx, actor, termID)
		if err != nil {
			return err
		}
		record, err := db.One[Import](db.Locked(query).Where("id = ?", id))
		if err != nil {
			return err
		} else if record.State == Undone {
			return fault.Conflict("This import has already been undone.")
		}
		for _, book := range record.Receipt.Books {
			if err := book.undo(tx, actor, reason, &done); err != nil {
				return err
			}
		}
		if err := record.Receipt.undoPeople(tx, actor, &done); err != nil {
			return err
		}
		record.State, record.Receipt = Undone, receipt{}
		if err := tx.Save(&record).Error; err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "sheet.import_undone", Message: text.Say("Undid the import of {{file}}", "file", record.FileName)})
	})
	return done, err
}

func (r bookReceipt) undo(tx *gorm.DB, actor access.Actor, reason string, done *Undoing) error {
	term, err := gradebook.LockTerm(tx, actor, r.TermID)
	if err != nil {
		return err
	}
	if _, err := term.CheckReason(reason); err != nil {
		return err
	}
	reversal, err := gradebook.PlanReversal(tx, term.ID, r.ChangeID)
	if err != nil {
		return err
	}
	done.Reverted, done.Kept = done.Reverted+reversal.Reverted, done.Kept+reversal.Kept
	if err := reversal.Apply(tx, actor, term, reason); err != nil {
		return err
	}
	columns, err := gradebook.LoadColumns(tx, term.ID)
	if err != nil {
		return err
	}
	inUse := map[int]bool{}
	for _, column := range columns {
		was := column.ColumnDraft
		if i := slices.IndexFunc(r.Updated, func(u updatedColumn) bool { return u.ID == column.ID && u.After == was }); i >= 0 {
			column.ColumnDraft = r.Updated[i].Before
		} else if slices.Contains(r.Created, column.ID) && !reversal.BusyColumns[column.ID] {
			column.Archived, column.CategoryID = true, 0
		}
		if inUse[column.CategoryID] = true; column.ColumnDraft != was {
			if err := tx.Save(&column).Error; err != nil {
				return err
			}
		}
	}
	term.Scheme.Categories = slices.DeleteFunc(term.Scheme.Categories, func(c mark.Category) bool { return slices.Contains(r.Categories, c.ID) && !inUse[c.ID] })
	return tx.Save(&term).Error
}

func (r receipt) undoPeople(tx *gorm.DB, actor access.Actor, done *Undoing) error {
	for _, class := range r.Classes {
		if len(class.Students)+len(class.Teachers) == 0 && !class.Created {
			continue
		}
		if _, err := roster.RequireTeacher(tx, actor, class.ID, access.ManageClasses); err != nil {
			return err
		}
		idle, err := gradebook.Forget(tx, class.ID, class.Students)
		if err != nil {
			return err
		}
		if err := roster.Withdraw(tx, class.ID, idle, class.Teachers, actor.ID); err != nil {
			return err
		}
		if class.Created {
			if err := roster.ArchiveIfEmpty(tx, class.ID); err != nil {
				return err
			}
		}
	}
	for _, person := range r.Updated {
		if _, err := access.ReplaceProfile(tx, actor, person.ID, person.After, person.Before); err != nil {
			return err
		}
	}
	removed, err := access.DeleteUnused(tx, r.Created)
	if err != nil {
		return err
	}
	// Some may have been erased since.
	kept, err := db.One[int](tx.Model(&access.User{}).Select("COUNT(*)").Where("id IN ?", r.Created))
	done.Removed, done.KeptAccounts = int(removed), kept
	return err
}
