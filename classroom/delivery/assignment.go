package delivery

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Assignment is a test given to a class, or to some of its students.
type Assignment struct {
	ID         int64     `json:"id"`
	TestID     int64     `json:"test_id"`
	ClassID    int64     `json:"class_id"`
	WholeClass bool      `json:"whole_class" doc:"Includes students who join later."`
	Closed     bool      `json:"closed"`
	CreatedAt  time.Time `json:"created_at"`
	Window
	Paused         bool `json:"paused"`
	ScoresReleased bool `json:"scores_released" doc:"By hand, whatever the test's rules."`
	KeysReleased   bool `json:"keys_released"`

	TestName  string         `json:"test_name" gorm:"->"`
	Kind      blueprint.Kind `json:"kind" gorm:"->"`
	ClassName string         `json:"class_name" gorm:"->"`
	Students  int            `json:"students" gorm:"->" doc:"Those to whom it is assigned."`
	Started   int            `json:"started" gorm:"->"`
	Finished  int            `json:"finished" gorm:"->"`
	ToMark    int            `json:"to_mark" gorm:"->" doc:"Answers that wait for a teacher."`
}

type assignmentStudent struct{ AssignmentID, StudentID int64 }

const (
	withTestAndClass = "JOIN tests ON tests.id = assignments.test_id JOIN classes ON classes.id = assignments.class_id"
	// assignee is true of an enrolment e to which the assignment applies.
	assignee = `e.class_id = assignments.class_id AND e.left_at IS NULL AND (assignments.whole_class OR EXISTS (
		SELECT 1 FROM assignment_students chosen WHERE chosen.assignment_id = assignments.id AND chosen.student_id = e.student_id))`
	assigneeAttempt = "SELECT 1 FROM attempts WHERE assignment_id = assignments.id AND student_id = e.student_id"
	countAssignees  = "SELECT COUNT(*) FROM enrolments e WHERE " + assignee
)

func described(read *gorm.DB) *gorm.DB {
	return read.Model(&Assignment{}).Joins(withTestAndClass).Select(`assignments.*, tests.name AS test_name, tests.kind, classes.name AS class_name,
		(` + countAssignees + `) AS students,
		(` + countAssignees + ` AND EXISTS (` + assigneeAttempt + `)) AS started,
		(SELECT COUNT(*) FROM attempts JOIN responses ON attempt_id = attempts.id WHERE assignment_id = assignments.id AND unscored = 'waiting') AS to_mark,
		(` + countAssignees + ` AND EXISTS (` + assigneeAttempt + ` AND finished_at IS NOT NULL)) AS finished`)
}

// AssignmentFilter narrows a list of assignments. Without one, those of archived
// tests and classes are left out.
type AssignmentFilter struct {
	ClassID int64 `query:"class_id"`
	TestID  int64 `query:"test_id"`
	ItemID  int64 `query:"item_id" doc:"Those in which this item has been answered."`
}

// Assignments lists those in classes that the actor may see, newest first.
func (s *Service) Assignments(ctx context.Context, actor access.Actor, filter AssignmentFilter, listing db.Listing) (db.Page[Assignment], error) {
	if err := roster.MayRead(actor); err != nil {
		return db.Page[Assignment]{}, err
	}
	read := s.db.Read(ctx)
	query := read.Model(&Assignment{}).Joins(withTestAndClass).Select("assignments.id").Where("assignments.class_id IN (?)", roster.Readable(read, actor).Select("classes.id")).
		Where(&Assignment{ClassID: filter.ClassID, TestID: filter.TestID}).Order("assignments.id DESC")
	if filter.ItemID != 0 {
		query = query.Where("assignments.id IN (SELECT assignment_id FROM responses JOIN attempts ON attempts.id = attempt_id WHERE item_id = ?)", filter.ItemID)
	}
	if filter == (AssignmentFilter{}) {
		query = query.Where("NOT tests.archived AND NOT classes.archived")
	}
	// The page is found first, or every assignment would be counted before they are sorted.
	ids, err := db.Paginate[int64](query, "(tests.name_key || ' ' || classes.name_key)", listing)
	if err != nil {
		return db.Page[Assignment]{}, err
	}
	rows, err := db.All[Assignment](described(read).Where("assignments.id IN ?", ids.Rows).Order("assignments.id DESC"))
	return db.Page[Assignment]{Rows: rows, Total: ids.Total}, err
}

// ReadableAssignment returns an assignment in a class that the actor may see.
func ReadableAssignment(read *gorm.DB, actor access.Actor, id int64) (Assignment, error) {
	if err := roster.MayRead(actor); err != nil {
		return Assignment{}, err
	}
	return db.One[Assignment](described(read).Where("assignments.id = ? AND assignments.class_id IN (?)", id, roster.Readable(read, actor).Select("classes.id")))
}

// Assignees returns the students to whom an assignment applies now. The caller
// checks permission.
func Assignees(read *gorm.DB, assignmentID int64) ([]int64, error) {
	return db.All[int64](read.Raw("SELECT e.student_id FROM assignments JOIN enrolments e ON "+assignee+" WHERE assignments.id = ?", assignmentID))
}

// Audience is who gets a test.
type Audience struct {
	ClassID    int64   `json:"class_id"`
	StudentIDs []int64 `json:"student_ids,omitzero" maxItems:"10000" doc:"Leave it out for the whole class."`
	Window
}

// Assign gives a test to classes, all or none. In a class that has the test
// already, it adds to those who get it and reopens it.
func (s *Service) Assign(ctx context.Context, actor access.Actor, testID int64, audiences []Audience) ([]Assignment, error) {
	var ids []int64
	err := s.db.Write(ctx, func(tx *gorm.DB) error {
		test, err := blueprint.Owned(db.Locked(tx), actor, testID)
		if err != nil {
			return err
		}
		if test.Archived {
			return fault.Conflict("This test is archived. Restore it first.")
		}
		for _, audience := range audiences {
			id, err := assign(tx, actor, testID, audience)
			if err != nil {
				return err
			}
			if audience.Window != (Window{}) {
				if err := schedule(tx, id, audience.Window); err != nil {
					return err
				}
			}
			ids = append(ids, id)
		}
		return blueprint.SetHolding(tx, testID, true)
	})
	if err != nil {
		return nil, err
	}
	return db.All[Assignment](described(s.db.Read(ctx)).Where("assignments.id IN ?", ids).Order("assignments.id"))
}

func assign(tx *gorm.DB, actor access.Actor, testID int64, audience Audience) (int64, error) {
	if _, err := roster.RequireTeacher(tx, actor, audience.ClassID, access.AssignTests); err != nil {
		return 0, err
	}
	assignment := Assignment{TestID: testID, ClassID: audience.ClassID}
	if err := tx.Where(&assignment).Limit(1).Find(&assignment).Error; err != nil {
		return 0, err
	}
	assignment.WholeClass, assignment.Closed = assignment.WholeClass || audience.StudentIDs == nil, false
	if err := tx.Save(&assignment).Error; err != nil || audience.StudentIDs == nil {
		return assignment.ID, err
	}
	students, err := roster.Present(tx, audience.ClassID, audience.StudentIDs)
	if err != nil {
		return 0, err
	}
	chosen := make([]assignmentStudent, len(students))
	for i, student := range students {
		chosen[i] = assignmentStudent{assignment.ID, student.ID}
	}
	return assignment.ID, db.Insert(db.IgnoringDuplicates(tx), chosen)
}

// SetClosed stops students from starting or answering, or lets them again.
// Unfinished attempts wait, and count as far as they got.
func (s *Service) SetClosed(ctx context.Context, actor access.Actor, id int64, closed bool) error {
	return s.manage(ctx, actor, id, func(tx *gorm.DB, _ Assignment) error {
		return tx.Model(&Assignment{ID: id}).Update("closed", closed).Error
	})
}
