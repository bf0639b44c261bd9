package calibration

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// Choice says which of a run's results to put in use.
type Choice struct {
	All        bool    `json:"all,omitzero" doc:"Every item."`
	ItemIDs    []int64 `json:"item_ids,omitempty" maxItems:"20000"`
	ClassPrior bool    `json:"class_prior,omitzero"`
}

// change runs a write on a run that no later one has been applied over.
func (s *Service) change(ctx context.Context, actor access.Actor, id int64, write func(tx *gorm.DB, run *Run) (audit.Event, error)) (Run, error) {
	err := s.db.Write(ctx, func(tx *gorm.DB) error {
		run, err := loadRun(tx, actor, id)
		if err != nil {
			return err
		}
		if err := bank.BeginEdit(tx, actor, run.BankID); err != nil {
			return err
		}
		// A colleague may have gone first while this waited for the bank.
		if run, err = loadRun(tx, actor, id); err != nil {
			return err
		}
		if run.Superseded {
			return fault.Conflict("A later calibration is in use. Roll that one back first.")
		}
		event, err := write(tx, &run)
		if err != nil {
			return err
		}
		if err := tx.Select("state", "class_prior_applied", "previous_class_prior").Updates(&run).Error; err != nil {
			return err
		}
		event.ActorID = actor.ID
		if event.Message.Params["bank"], err = db.One[string](tx.Table("banks").Select("name").Where("id = ?", run.BankID)); err != nil {
			return err
		}
		return audit.Record(tx, event)
	})
	if err != nil {
		return Run{}, err
	}
	return s.Get(ctx, actor, id)
}

// Apply puts some or all of a run's values in use, for attempts that begin from
// now on. It passes over items that have been edited since.
func (s *Service) Apply(ctx context.Context, actor access.Actor, id int64, choice Choice) (Run, error) {
	return s.change(ctx, actor, id, func(tx *gorm.DB, run *Run) (event audit.Event, err error) {
		query := proposalsOf(tx).Select("calibration_id, item_id, proposed, items.version AS latest").Where("calibration_id = ? AND NOT applied", id)
		if !choice.All {
			query = query.Where("item_id IN ?", choice.ItemIDs)
		}
		proposals, err := db.All[Proposal](query)
		if err == nil {
			err = markEdited(tx, proposals)
		}
		if err != nil {
			return event, err
		}
		proposals = slices.DeleteFunc(proposals, func(p Proposal) bool { return p.Edited })
		if choice.ClassPrior = choice.ClassPrior && !run.ClassPriorApplied; len(proposals) == 0 && !choice.ClassPrior {
			return event, fault.Conflict("There is nothing to apply: those items are applied already, or were edited since.")
		}
		if err := applyItems(tx, *run, proposals); err != nil {
			return event, err
		}
		if run.State = Applied; choice.ClassPrior {
			if run.PreviousClassPrior, err = blueprint.LoadClassPrior(tx, run.BankID); err != nil {
				return event, err
			}
			run.ClassPriorApplied, err = true, blueprint.SetClassPrior(tx, run.BankID, run.Fitted.ClassPrior)
		}
		return audit.Event{Action: "calibration.applied", Message: text.Say("Applied a calibration to {{items}} items of {{bank}}", "items", len(proposals))}, err
	})
}

func applyItems(tx *gorm.DB, run Run, proposals []Proposal) error {
	values := make(map[int64]*items.Calibrated, len(proposals))
	ids := make([]int64, len(proposals))
	for i, p := range proposals {
		values[p.ItemID], ids[i] = &proposals[i].Proposed, p.ItemID
	}
	err := tx.Exec(`UPDATE calibration_items SET applied = TRUE, previous = COALESCE(
		(SELECT '{"calibrated":' || calibrated || '}' FROM item_calibrations used WHERE used.item_id = calibration_items.item_id), '{}')
		WHERE calibration_id = ? AND item_id IN ?`, run.ID, ids).Error
	if err != nil {
		return err
	}
	return items.SetCalibrated(tx, values)
}

// RollBack restores all that a run replaced. It can be applied again.
func (s *Service) RollBack(ctx context.Context, actor access.Actor, id int64) (Run, error) {
	return s.change(ctx, actor, id, func(tx *gorm.DB, run *Run) (event audit.Event, err error) {
		if run.State != Applied {
			return event, fault.Conflict("Nothing of this calibration is in use.")
		}
		applied := tx.Model(&Proposal{}).Where("calibration_id = ? AND applied", id).Session(&gorm.Session{})
		proposals, err := db.All[Proposal](applied.Select("item_id, previous"))
		if err != nil {
			return event, err
		}
		values := make(map[int64]*items.Calibrated, len(proposals))
		for _, p := range proposals {
			values[p.ItemID] = p.Previous.Calibrated
		}
		if err := items.SetCalibrated(tx, values); err != nil {
			return event, err
		}
		if run.ClassPriorApplied {
			if err := blueprint.SetClassPrior(tx, run.BankID, run.PreviousClassPrior); err != nil {
				return event, err
			}
		}
		run.State, run.ClassPriorApplied = RolledBack, false
		event = audit.Event{Action: "calibration.rolled_back", Message: text.Say("Rolled back the calibration of {{items}} items of {{bank}}", "items", len(proposals))}
		return event, applied.Update("applied", false).Error
	})
}

// UseAuthored returns one item to its authored values, until a run is next applied to it.
func (s *Service) UseAuthored(ctx context.Context, actor access.Actor, bankID, itemID int64) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := bank.BeginEdit(tx, actor, bankID); err != nil {
			return err
		}
		title, err := db.One[string](tx.Table("items").Select("title").Where("id = ? AND bank_id = ?", itemID, bankID))
		if err != nil {
			return err
		}
		if err := tx.Model(&Proposal{}).Where("item_id = ? AND applied", itemID).Update("applied", false).Error; err != nil {
			return err
		}
		if err := items.SetCalibrated(tx, map[int64]*items.Calibrated{itemID: nil}); err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "calibration.cleared", Message: text.Say("Returned the item {{item}} to its authored values", "item", title)})
	})
}
