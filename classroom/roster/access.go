package roster

import (
	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Readable starts a query on the classes that the actor may see: their own and,
// for a head of department, those taught by someone in the department.
func Readable(read *gorm.DB, actor access.Actor) *gorm.DB {
	if actor.Can(access.ReadDepartment) && actor.DepartmentKey != "" && !actor.Can(access.AllClasses) {
		return read.Model(&Class{}).Where(`classes.id IN (SELECT class_id FROM class_teachers JOIN users teacher ON teacher.id = teacher_id
			WHERE teacher.department_key = ?)`, actor.DepartmentKey)
	}
	return taught(read, actor)
}

func taught(read *gorm.DB, actor access.Actor) *gorm.DB {
	query := read.Model(&Class{})
	if actor.Can(access.AllClasses) {
		return query
	}
	return query.Where("classes.id IN (SELECT class_id FROM class_teachers WHERE teacher_id = ?)", actor.ID)
}

// MayRead refuses an actor who may see no class at all.
func MayRead(actor access.Actor) error {
	return actor.Require(access.ReadClasses, access.ReadDepartment, access.AllClasses)
}

// RequireReader returns a class that the actor may see.
func RequireReader(read *gorm.DB, actor access.Actor, id int64) (Class, error) {
	if err := MayRead(actor); err != nil {
		return Class{}, err
	}
	return db.One[Class](Readable(read, actor).Where("classes.id = ?", id))
}

// RequireTeacher returns a class that the actor teaches, if they have the permission.
func RequireTeacher(read *gorm.DB, actor access.Actor, id int64, permission access.Permission) (Class, error) {
	class, err := RequireReader(read, actor, id)
	if err != nil {
		return class, err
	}
	teaches, err := db.Exists(taught(read, actor).Where("classes.id = ?", id))
	if err == nil && (!teaches || !actor.Can(permission)) {
		err = fault.Forbidden()
	}
	return class, err
}
