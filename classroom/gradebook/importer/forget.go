package importer

import (
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/db"
)

// Forget takes the details of people who are being erased out of what imports keep for undoing.
func Forget(tx *gorm.DB, userIDs []int64) error {
	if err := dropAbandoned(tx); err != nil {
		return err
	}
	if waiting, err := db.Exists(tx.Model(&Import{}).Where("state = ?", Pending)); err != nil {
		return err
	} else if waiting {
		return fault.Conflict("An import is under way, and may hold this student’s details. Try again when it has finished.")
	}
	records, err := db.All[Import](tx.Select("id, receipt").Where("term_id IS NULL"))
	if err != nil {
		return err
	}
	for _, record := range records {
		before := len(record.Receipt.Updated)
		record.Receipt.Updated = slices.DeleteFunc(record.Receipt.Updated, func(person updatedPerson) bool { return slices.Contains(userIDs, person.ID) })
		if len(record.Receipt.Updated) < before {
			if err := tx.Select("receipt").Updates(&record).Error; err != nil {
				return err
			}
		}
	}
	return nil
}

// dropAbandoned deletes the plans that jobs left behind when they were cancelled before they began.
func dropAbandoned(tx *gorm.DB) error {
	return tx.Where("state = ? AND created_at < ?", Pending, tx.NowFunc().Add(-24*time.Hour)).Delete(&Import{}).Error
}
