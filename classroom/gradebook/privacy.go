package gradebook

import (
	"gorm.io/gorm"

	"github.com/ogive/ogive/platform/db"
)

const termsOfStudents = "(SELECT term_id FROM gradebook_lines WHERE student_id IN @ids UNION SELECT t.id FROM gradebook_terms t JOIN enrolments e ON e.class_id = t.class_id WHERE student_id IN @ids)"

// Outdate marks the terms of students who are about to be erased as changed, so that no earlier preview applies to them.
func Outdate(tx *gorm.DB, studentIDs []int64) error {
	return tx.Exec("UPDATE gradebook_terms SET revision = revision + 1 WHERE id IN "+termsOfStudents, map[string]any{"ids": studentIDs}).Error
}

// ColumnNames names the columns in which students may have marks. The caller checks permission.
func ColumnNames(read *gorm.DB, studentIDs []int64) (map[int64]string, error) {
	columns, err := db.All[Column](read.Where("term_id IN "+termsOfStudents, map[string]any{"ids": studentIDs}))
	names := map[int64]string{TotalColumn: "Total"}
	for _, column := range columns {
		names[column.ID] = column.Name
	}
	return names, err
}
