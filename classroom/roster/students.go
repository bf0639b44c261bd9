package roster

import (
	"context"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// MaxStudents bounds one class, which may be a whole year group.
const MaxStudents = 10_000

// Student is someone who is, or was, in a class.
type Student struct {
	ID         int64  `json:"id"`
	Name       string `json:"name"`
	ExternalID string `json:"external_id"`
	Email      string `json:"email"`
	HasCard    bool   `json:"has_card"`
	Former     bool   `json:"former" doc:"They have left the class. Their work is kept."`
}

func (s Student) person() access.Person { return access.Person{ID: s.ID, Name: s.Name} }

type enrolment struct {
	ClassID, StudentID int64
	LeftAt             *time.Time
}

const studentColumns = "id, name, external_id, email, card_id <> '' AS has_card, left_at IS NOT NULL AS former"

func studentsOf(read *gorm.DB, classIDs ...int64) *gorm.DB {
	return read.Table("enrolments").Joins("JOIN users ON users.id = student_id").Where("class_id IN ?", classIDs).Select(studentColumns).Order("name_key, id")
}

// LoadRosters is LoadStudents for many classes, and only for some students if any are named.
func LoadRosters(read *gorm.DB, classIDs, only []int64) (map[int64][]Student, error) {
	query := studentsOf(read, classIDs...).Select(studentColumns + ", class_id")
	if len(only) > 0 {
		query = query.Where("student_id IN ?", only)
	}
	rows, err := db.All[struct {
		Student
		ClassID int64
	}](query)
	rosters := map[int64][]Student{}
	for _, row := range rows {
		rosters[row.ClassID] = append(rosters[row.ClassID], row.Student)
	}
	return rosters, err
}

// LoadStudents returns a class's present and former students, by name. The
// caller checks permission.
func LoadStudents(read *gorm.DB, classID int64) ([]Student, error) {
	return db.All[Student](studentsOf(read, classID))
}

// Students returns a class's present and former students, by name.
func (s *Service) Students(ctx context.Context, actor access.Actor, classID int64) ([]Student, error) {
	read := s.db.Read(ctx)
	if _, err := RequireReader(read, actor, classID); err != nil {
		return nil, err
	}
	return LoadStudents(read, classID)
}

// Present returns the named students, by name, if all are in the class now.
func Present(read *gorm.DB, classID int64, ids []int64) ([]Student, error) {
	students, err := db.All[Student](studentsOf(read, classID).Where("left_at IS NULL AND id IN ?", ids))
	if err == nil && (len(ids) == 0 || len(students) != len(slices.Compact(slices.Sorted(slices.Values(ids))))) {
		return nil, fault.Invalid("student_ids", "Choose one or more students who are in the class.")
	}
	return students, err
}

// Enrol puts students in a class, or back in it. The caller checks permission.
func Enrol(tx *gorm.DB, classID int64, studentIDs []int64) error {
	var rows []enrolment
	for _, id := range slices.Compact(slices.Sorted(slices.Values(studentIDs))) {
		rows = append(rows, enrolment{ClassID: classID, StudentID: id})
	}
	if err := db.Insert(db.Replacing(tx, []string{"class_id", "student_id"}, "left_at"), rows); err != nil {
		return err
	}
	var size int64
	err := tx.Model(&enrolment{}).Where("class_id = ? AND left_at IS NULL", classID).Count(&size).Error
	if err == nil && size > MaxStudents {
		return tooManyStudents()
	}
	return err
}

func tooManyStudents() error {
	return fault.New(fault.CodeTooLarge, "A class has at most {{limit}} students.", "limit", MaxStudents)
}

// Departure takes students out of a class.
type Departure struct {
	StudentIDs []int64 `json:"student_ids" maxItems:"10000"`
	ToClassID  int64   `json:"to_class_id" required:"false" doc:"Another of the caller's classes to move them to."`
}

// Remove takes students out of a class, perhaps into another. Their accounts
// and their work stay.
func (s *Service) Remove(ctx context.Context, actor access.Actor, classID int64, departure Departure) error {
	return s.manage(ctx, actor, classID, func(tx *gorm.DB, class Class) error {
		students, err := Present(tx, classID, departure.StudentIDs)
		if err != nil {
			return err
		}
		err = tx.Model(&enrolment{}).Where("class_id = ? AND student_id IN ?", classID, departure.StudentIDs).Update("left_at", tx.NowFunc()).Error
		if err != nil {
			return err
		}
		if err := class.record(tx, actor, students, "class.student_removed", "Removed {{name}} from {{class}}"); err != nil || departure.ToClassID == 0 {
			return err
		}
		target, err := RequireTeacher(tx, actor, departure.ToClassID, access.ManageClasses)
		if err != nil {
			return err
		}
		return target.admit(tx, actor, students)
	})
}

func (c Class) admit(tx *gorm.DB, actor access.Actor, students []Student) error {
	ids := make([]int64, len(students))
	for i, student := range students {
		ids[i] = student.ID
	}
	if err := Enrol(tx, c.ID, ids); err != nil {
		return err
	}
	return c.record(tx, actor, students, "class.student_added", "Added {{name}} to {{class}}")
}

func (c Class) record(tx *gorm.DB, actor access.Actor, students []Student, action string, template text.Template) error {
	events := make([]audit.Event, len(students))
	for i, student := range students {
		events[i] = c.event(actor, student.person(), action, template)
	}
	return audit.Record(tx, events...)
}

// StudentChange alters a student of a class.
type StudentChange struct {
	Name   string `json:"name" required:"false" doc:"Corrects the name, in every class."`
	Rejoin bool   `json:"rejoin" required:"false" doc:"Brings a former student back."`
}

// UpdateStudent corrects a student's name, or brings them back into the class.
func (s *Service) UpdateStudent(ctx context.Context, actor access.Actor, classID, studentID int64, change StudentChange) error {
	return s.manage(ctx, actor, classID, func(tx *gorm.DB, class Class) error {
		student, err := db.One[Student](studentsOf(tx, classID).Where("id = ?", studentID))
		if err != nil {
			return err
		}
		if change.Rejoin && student.Former {
			if err := class.admit(tx, actor, []Student{student}); err != nil {
				return err
			}
		}
		if change.Name == "" {
			return nil
		}
		if err := access.RenameStudent(tx, studentID, change.Name); err != nil {
			return err
		}
		return class.record(tx, actor, []Student{student}, "user.updated", "Changed the details of {{name}}")
	})
}

// Card signs one student in. Its code is shown this once.
type Card struct {
	StudentID int64  `json:"student_id"`
	Name      string `json:"name"`
	Code      string `json:"code"`
}

// MaxCards bounds one print run.
const MaxCards = 1000

// IssueCards makes new cards for students of a class. Their old cards stop working.
func (s *Service) IssueCards(ctx context.Context, actor access.Actor, classID int64, studentIDs []int64) (cards []Card, err error) {
	if _, err := RequireTeacher(s.db.Read(ctx), actor, classID, access.ManageClasses); err != nil {
		return nil, err
	}
	if len(studentIDs) > MaxCards {
		return nil, fault.New(fault.CodeTooLarge, "Print at most {{limit}} cards at a time.", "limit", MaxCards)
	}
	secrets, err := access.NewCardSecrets(ctx, len(studentIDs))
	if err != nil {
		return nil, err
	}
	err = s.manage(ctx, actor, classID, func(tx *gorm.DB, class Class) error {
		students, err := Present(tx, classID, studentIDs)
		if err != nil {
			return err
		}
		for i, student := range students {
			code, err := access.IssueCard(tx, student.ID, secrets[i])
			if err != nil {
				return err
			}
			cards = append(cards, Card{student.ID, student.Name, code})
		}
		return class.record(tx, actor, students, "card.issued", "Issued a sign-in card for {{name}} in {{class}}")
	})
	return cards, err
}

// MergeStudents gives the kept account the duplicate's classes.
func MergeStudents(tx *gorm.DB, keepID, duplicateID int64) error {
	err := tx.Exec(`INSERT INTO enrolments (class_id, student_id, left_at)
		SELECT class_id, CAST(? AS BIGINT), left_at FROM enrolments WHERE student_id = ?
		ON CONFLICT (class_id, student_id) DO UPDATE SET left_at = CASE WHEN excluded.left_at IS NULL THEN NULL ELSE enrolments.left_at END`,
		keepID, duplicateID).Error
	if err != nil {
		return err
	}
	return tx.Where("student_id = ?", duplicateID).Delete(&enrolment{}).Error
}
