package calibration

import (
	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/platform/db"
)

// A run begins by itself after this many new answers, or after a quarter as
// many as the last run had, whichever is more.
const fewestNewAnswers = 500

type counter struct {
	BankID             int64
	NewAnswers, Needed int
}

func (counter) TableName() string { return "calibration_counters" }

// addAnswers also makes those who might begin a run of one bank take turns.
func addAnswers(tx *gorm.DB, bankID int64, answers int) (counter, error) {
	return db.One[counter](tx.Raw(`INSERT INTO calibration_counters (bank_id, new_answers, needed) VALUES (?, ?, ?)
		ON CONFLICT (bank_id) DO UPDATE SET new_answers = calibration_counters.new_answers + excluded.new_answers RETURNING *`,
		bankID, answers, fewestNewAnswers))
}

// AttemptFinished counts the answers of a test, and begins a run once there are enough.
func (s *Service) AttemptFinished(tx *gorm.DB, testID int64, attempt delivery.Attempt) error {
	if attempt.Simulated {
		return nil
	}
	owned, err := db.One[struct{ ID, OwnerID int64 }](tx.Raw("SELECT banks.id, banks.owner_id FROM banks JOIN tests ON tests.bank_id = banks.id WHERE tests.id = ?", testID))
	if err != nil {
		return err
	}
	count, err := addAnswers(tx, owned.ID, attempt.Answered)
	if err == nil && count.NewAnswers >= count.Needed {
		_, err = s.begin(tx, Run{BankID: owned.ID, Automatic: true}, owned.OwnerID)
	}
	return err
}
