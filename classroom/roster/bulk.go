package roster

import (
	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/db"
)

// AddClass adds a class, to which the caller must give a teacher. The caller checks permission.
func AddClass(tx *gorm.DB, typed string) (int64, error) {
	name, err := fault.Name("name", typed)
	if err != nil {
		return 0, err
	}
	class := Class{Name: name, NameKey: text.Key(name)}
	err = tx.Create(&class).Error
	return class.ID, err
}

// AddTeachers gives a class more teachers. The caller checks permission, and that they are staff.
func AddTeachers(tx *gorm.DB, classID int64, teacherIDs []int64) error {
	rows := make([]classTeacher, len(teacherIDs))
	for i, id := range teacherIDs {
		rows[i] = classTeacher{classID, id}
	}
	return db.Insert(db.IgnoringDuplicates(tx), rows)
}

// Withdraw takes back what Enrol and AddTeachers did. Students who have started a
// test stay, and a class left without a teacher gets the one standing in. The caller checks permission.
func Withdraw(tx *gorm.DB, classID int64, studentIDs, teacherIDs []int64, standIn int64) error {
	err := tx.Where(`class_id = ? AND student_id IN ? AND student_id NOT IN (
		SELECT student_id FROM attempts JOIN assignments a ON a.id = assignment_id WHERE a.class_id = ?)`, classID, studentIDs, classID).Delete(&enrolment{}).Error
	if err != nil || len(teacherIDs) == 0 {
		return err
	}
	if err := tx.Where("class_id = ? AND teacher_id IN ?", classID, teacherIDs).Delete(&classTeacher{}).Error; err != nil {
		return err
	}
	if taught, err := db.Exists(tx.Model(&classTeacher{}).Where("class_id = ?", classID)); err != nil || taught {
		return err
	}
	return AddTeachers(tx, classID, []int64{standIn})
}

// ArchiveIfEmpty archives a class that has never had a student. The caller checks permission.
func ArchiveIfEmpty(tx *gorm.DB, classID int64) error {
	return tx.Model(&Class{}).Where("id = ? AND NOT EXISTS (SELECT 1 FROM enrolments WHERE class_id = classes.id)", classID).Update("archived", true).Error
}

// Members returns the present students and the teachers of each class. The caller checks permission.
func Members(read *gorm.DB) (map[[2]int64]bool, error) {
	rows, err := db.All[classTeacher](read)
	if err != nil {
		return nil, err
	}
	members := map[[2]int64]bool{}
	for _, row := range rows {
		members[[2]int64{row.ClassID, row.TeacherID}] = true
	}
	classes, err := rolls(read)
	for _, class := range classes {
		for _, id := range class.StudentIDs {
			members[[2]int64{class.ID, id}] = true
		}
	}
	return members, err
}
