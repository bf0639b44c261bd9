package delivery

import (
	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/db"
)

// MergeStudents gives the kept account the duplicate's work. Where both have an
// unfinished attempt at one assignment, the duplicate's ends as it stands.
func MergeStudents(tx *gorm.DB, keepID, duplicateID int64) error {
	ids := map[string]any{"keep": keepID, "duplicate": duplicateID}
	// A form is scored only on handing in, so it cannot end here.
	clashes, err := db.Exists(tx.Table("attempts").Where(`student_id = @duplicate AND finished_at IS NULL AND form <> '[]'
		AND assignment_id IN (SELECT assignment_id FROM attempts WHERE student_id = @keep AND finished_at IS NULL)`, ids))
	if err != nil {
		return err
	}
	if clashes {
		return fault.Conflict("Both accounts are taking the same test. Hand one in from its monitor first.")
	}
	for _, statement := range []string{
		`UPDATE attempts SET finished_at = active_at WHERE student_id = @duplicate AND finished_at IS NULL
			AND assignment_id IN (SELECT assignment_id FROM attempts WHERE student_id = @keep AND finished_at IS NULL)`,
		`UPDATE attempts SET student_id = @keep WHERE student_id = @duplicate`,
		`DELETE FROM assignment_students WHERE student_id = @duplicate
			AND assignment_id IN (SELECT assignment_id FROM assignment_students WHERE student_id = @keep)`,
		`UPDATE assignment_students SET student_id = @keep WHERE student_id = @duplicate`,
		`DELETE FROM arrangements WHERE student_id = @duplicate AND assignment_id IN (SELECT assignment_id FROM arrangements WHERE student_id = @keep)`,
		`UPDATE arrangements SET student_id = @keep WHERE student_id = @duplicate`,
		`DELETE FROM allowances WHERE student_id = @keep AND extra_percent = 0`,
		`DELETE FROM allowances WHERE student_id = @duplicate AND EXISTS (SELECT 1 FROM allowances WHERE student_id = @keep)`,
		`UPDATE allowances SET student_id = @keep WHERE student_id = @duplicate`,
	} {
		if err := tx.Exec(statement, ids).Error; err != nil {
			return err
		}
	}
	return nil
}
