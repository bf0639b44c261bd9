// Package roster holds classes, their teachers and their students, and says
// who may see a class.
package roster

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// Service is the package's entry point.
type Service struct{ db *db.DB }

// New returns the service.
func New(database *db.DB) *Service { return &Service{database} }

// Class is a group of students with its teachers.
type Class struct {
	ID        int64     `json:"id"`
	Name      string    `json:"name"`
	NameKey   string    `json:"-"`
	Archived  bool      `json:"archived"`
	CreatedAt time.Time `json:"created_at"`

	Students int             `json:"students" gorm:"->"`
	Teachers []access.Person `json:"teachers" gorm:"-"`
	Own      bool            `json:"own" gorm:"-" doc:"The caller teaches the class, rather than only reading it."`
}

// ClassDraft is a class as it is submitted.
type ClassDraft struct {
	Name     string `json:"name"`
	Archived bool   `json:"archived" required:"false"`
}

type classTeacher struct{ ClassID, TeacherID int64 }

// manage runs a change to a class that the actor teaches, one change at a time.
func (s *Service) manage(ctx context.Context, actor access.Actor, id int64, change func(*gorm.DB, Class) error) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if _, err := RequireTeacher(tx, actor, id, access.ManageClasses); err != nil {
			return err
		}
		class, err := db.One[Class](db.Locked(tx).Where("id = ?", id))
		if err != nil {
			return err
		}
		return change(tx, class)
	})
}

func described(read *gorm.DB, actor access.Actor) *gorm.DB {
	return Readable(read, actor).Select("classes.*, (SELECT COUNT(*) FROM enrolments WHERE class_id = classes.id AND left_at IS NULL) AS students")
}

func fillTeachers(read *gorm.DB, actor access.Actor, classes []Class) error {
	type row struct {
		ClassID int64
		access.Person
	}
	ids, byID := make([]int64, len(classes)), map[int64]*Class{}
	for i := range classes {
		ids[i], byID[classes[i].ID] = classes[i].ID, &classes[i]
	}
	rows, err := db.All[row](read.Raw(`SELECT class_id, id, name, department FROM class_teachers JOIN users ON id = teacher_id
		WHERE class_id IN ? ORDER BY name_key`, ids))
	for _, r := range rows {
		class := byID[r.ClassID]
		class.Teachers = append(class.Teachers, r.Person)
		class.Own = class.Own || r.ID == actor.ID || actor.Can(access.AllClasses)
	}
	return err
}

// List returns the classes that the actor may see.
func (s *Service) List(ctx context.Context, actor access.Actor, archived bool, listing db.Listing) (db.Page[Class], error) {
	if err := MayRead(actor); err != nil {
		return db.Page[Class]{}, err
	}
	read := s.db.Read(ctx)
	page, err := db.Paginate[Class](described(read, actor).Where("archived = ?", archived).Order("name_key, id"), "name_key", listing)
	if err != nil {
		return page, err
	}
	return page, fillTeachers(read, actor, page.Rows)
}

// Get returns one class.
func (s *Service) Get(ctx context.Context, actor access.Actor, id int64) (Class, error) {
	if err := MayRead(actor); err != nil {
		return Class{}, err
	}
	read := s.db.Read(ctx)
	class, err := db.One[Class](described(read, actor).Where("classes.id = ?", id))
	if err != nil {
		return class, err
	}
	one := []Class{class}
	err = fillTeachers(read, actor, one)
	return one[0], err
}

// Create adds a class that the actor teaches.
func (s *Service) Create(ctx context.Context, actor access.Actor, draft ClassDraft) (Class, error) {
	if err := actor.Require(access.ManageClasses); err != nil {
		return Class{}, err
	}
	name, err := fault.Name("name", draft.Name)
	if err != nil {
		return Class{}, err
	}
	class := Class{Name: name, NameKey: text.Key(name), Archived: draft.Archived, Own: true, Teachers: []access.Person{{ID: actor.ID, Name: actor.Name}}}
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := tx.Create(&class).Error; err != nil {
			return err
		}
		return tx.Create(&classTeacher{class.ID, actor.ID}).Error
	})
	return class, err
}

// Update renames, archives or restores a class.
func (s *Service) Update(ctx context.Context, actor access.Actor, id int64, draft ClassDraft) (Class, error) {
	err := s.manage(ctx, actor, id, func(tx *gorm.DB, class Class) (err error) {
		if class.Name, err = fault.Name("name", draft.Name); err != nil {
			return err
		}
		class.NameKey = text.Key(class.Name)
		return class.save(tx, actor, draft.Archived)
	})
	if err != nil {
		return Class{}, err
	}
	return s.Get(ctx, actor, id)
}

// Archive puts classes away together, as at the end of a year.
func (s *Service) Archive(ctx context.Context, actor access.Actor, ids []int64) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		for _, id := range ids {
			class, err := RequireTeacher(tx, actor, id, access.ManageClasses)
			if err != nil {
				return err
			}
			if err := class.save(tx, actor, true); err != nil {
				return err
			}
		}
		return nil
	})
}

func (c Class) save(tx *gorm.DB, actor access.Actor, archived bool) error {
	changed := c.Archived != archived
	c.Archived = archived
	if err := tx.Save(&c).Error; err != nil || !changed {
		return err
	}
	if archived {
		return audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "class.archived", Message: text.Say("Archived {{class}}", "class", c.Name)})
	}
	return audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "class.restored", Message: text.Say("Restored {{class}}", "class", c.Name)})
}

// AddTeacher makes a colleague a teacher of the class.
func (s *Service) AddTeacher(ctx context.Context, actor access.Actor, id, teacherID int64) error {
	return s.manage(ctx, actor, id, func(tx *gorm.DB, class Class) error {
		teacher, err := db.One[access.Person](access.Staff(tx).Where("id = ?", teacherID))
		if fault.Is(err, fault.CodeNotFound) {
			return fault.Invalid("user_id", "Only staff can teach a class.")
		} else if err != nil {
			return err
		}
		if err := db.IgnoringDuplicates(tx).Create(&classTeacher{id, teacherID}).Error; err != nil {
			return err
		}
		return audit.Record(tx, class.event(actor, teacher, "class.teacher_added", "Added {{name}} as a teacher of {{class}}"))
	})
}

// RemoveTeacher takes a teacher off the class, unless they are the last.
func (s *Service) RemoveTeacher(ctx context.Context, actor access.Actor, id, teacherID int64) error {
	return s.manage(ctx, actor, id, func(tx *gorm.DB, class Class) error {
		if err := db.Changed(tx.Where("class_id = ? AND teacher_id = ?", id, teacherID).Delete(&classTeacher{})); err != nil {
			return err
		}
		if left, err := db.Exists(tx.Model(&classTeacher{}).Where("class_id = ?", id)); err != nil {
			return err
		} else if !left {
			return fault.Conflict("A class needs a teacher. Add another one first.")
		}
		teacher, err := db.One[access.Person](tx.Table("users").Where("id = ?", teacherID))
		if err != nil {
			return err
		}
		return audit.Record(tx, class.event(actor, teacher, "class.teacher_removed", "Removed {{name}} as a teacher of {{class}}"))
	})
}

func (c Class) event(actor access.Actor, subject access.Person, action string, template text.Template) audit.Event {
	return audit.Event{ActorID: actor.ID, SubjectID: subject.ID, Action: action, Message: text.Say(template, "name", subject.Name, "class", c.Name)}
}
