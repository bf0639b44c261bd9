package calibration

import (
	"gorm.io/gorm"

	"github.com/ogive/ogive/platform/db"
)

// NeedingAttention returns the items that a bank's latest calibration flagged.
// The caller checks permission.
func NeedingAttention(read *gorm.DB, bankID int64) ([]int64, error) {
	return db.All[int64](read.Raw(`SELECT item_id FROM calibration_items WHERE urgency > 0 AND calibration_id = (
		SELECT MAX(id) FROM calibrations WHERE bank_id = ? AND EXISTS (SELECT 1 FROM calibration_items WHERE calibration_id = calibrations.id))`, bankID))
}
