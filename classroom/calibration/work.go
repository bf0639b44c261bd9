package calibration

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/platform/db"
)

// study is one run under way.
type study struct {
	*Evidence
	run *Run
	// applied are the runs in use, oldest first.
	applied    []Run
	calibrated map[int64]items.Calibrated
	classPrior blueprint.ClassPrior
	progress   func(done float64, stage text.Message)
	// proposals follow the evidence's items.
	proposals []Proposal
}

// work is safe to repeat: its results become visible in one last step.
func (s *Service) work(ctx context.Context, id int64, progress func(float64, text.Message)) error {
	if progress == nil {
		progress = func(float64, text.Message) {}
	}
	run, err := db.One[Run](s.db.Read(ctx).Where("id = ?", id))
	if err != nil || run.State != Pending {
		return err
	}
	progress(0, text.Say("Gathering the answers"))
	st, err := s.gather(s.db.Read(ctx), &run)
	if err != nil {
		return err
	}
	st.progress = progress
	if err := st.fitAbility(ctx); err != nil {
		return err
	}
	if err := st.fitDiagnosis(ctx); err != nil {
		return err
	}
	progress(0.9, text.Say("Saving the results"))
	return s.store(ctx, run, st.proposals)
}

func (s *Service) gather(read *gorm.DB, run *Run) (st *study, err error) {
	st = &study{run: run}
	if st.Evidence, err = newEvidence(read, run.BankID); err != nil {
		return nil, err
	}
	if err := st.addAttempts(run.BankID, s.CountSimulated); err != nil {
		return nil, err
	}
	if err := st.addSheets(read.Where("bank_id = ? AND NOT archived", run.BankID)); err != nil {
		return nil, err
	}
	if st.applied, err = db.All[Run](read.Where("bank_id = ? AND state = ?", run.BankID, Applied).Order("id")); err != nil {
		return nil, err
	}
	if st.calibrated, err = items.LoadCalibrated(read, run.BankID); err != nil {
		return nil, err
	}
	for i := range st.Sittings {
		sitting := &st.Sittings[i]
		sitting.Answers = slices.DeleteFunc(sitting.Answers, func(answer Marked) bool {
			return sitting.StartedAt.Before(st.calibrated[st.Items[answer.Item].ItemID].Since)
		})
	}
	st.Sittings = slices.DeleteFunc(st.Sittings, func(sitting Sitting) bool { return len(sitting.Answers) == 0 })
	switch {
	case len(st.Sittings) == 0:
		return nil, fault.Conflict("There are no answers to learn from yet. Give a diagnostic or an ability test, or upload an answer sheet. Practice does not count.")
	case len(st.Items) > irt.MaxItems:
		return nil, fault.New(fault.CodeTooLarge, "One calibration takes at most {{limit}} answered items. Archive some, or split the bank.", "limit", irt.MaxItems)
	}
	st.classPrior, err = blueprint.LoadClassPrior(read, run.BankID)
	return st, err
}

func (s *Service) store(ctx context.Context, run Run, proposals []Proposal) error {
	const batch, unusedKept = 200, 3
	proposals = slices.DeleteFunc(proposals, func(p Proposal) bool { return p.Proposed.Answers == 0 })
	for _, p := range proposals {
		run.Summary.Items, run.Summary.Answers = run.Summary.Items+1, run.Summary.Answers+p.Proposed.Answers
		run.Summary.Attention += min(p.Urgency, 1)
	}
	writes := []func(*gorm.DB) error{func(tx *gorm.DB) error { return tx.Where("calibration_id = ?", run.ID).Delete(&Proposal{}).Error }}
	for some := range slices.Chunk(proposals, batch) {
		writes = append(writes, func(tx *gorm.DB) error { return db.Insert(tx, some) })
	}
	writes = append(writes, func(tx *gorm.DB) error {
		run.State = Proposed
		if err := tx.Model(&counter{}).Where("bank_id = ?", run.BankID).Update("needed", max(fewestNewAnswers, run.Summary.Answers/4)).Error; err != nil {
			return err
		}
		if err := tx.Select("state", "summary", "fitted").Updates(&run).Error; err != nil {
			return err
		}
		unused := tx.Model(&Run{}).Where("bank_id = ? AND state = ?", run.BankID, Proposed).Session(&gorm.Session{})
		return unused.Where("id NOT IN (?)", unused.Select("id").Order("id DESC").Limit(unusedKept)).Delete(&Run{}).Error
	})
	for _, write := range writes {
		if err := s.db.Write(ctx, write); err != nil {
			return err
		}
	}
	return nil
}
