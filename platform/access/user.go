package access

import (
	"net/mail"
	"strings"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/db"
)

// Profile is what is known about a person.
type Profile struct {
	Name       string `json:"name"`
	Username   string `json:"username" required:"false" doc:"For signing in with a password. Students with cards need none."`
	Email      string `json:"email" required:"false"`
	ExternalID string `json:"external_id" required:"false" doc:"The school's own identifier."`
	Department string `json:"department" required:"false"`
}

// Tidy returns the profile as it is stored, or says which field is wrong.
func (p Profile) Tidy() (Profile, error) {
	var err error
	if p.Name, err = fault.Name("name", p.Name); err != nil {
		return p, err
	}
	for field, value := range map[string]*string{"username": &p.Username, "email": &p.Email, "external_id": &p.ExternalID, "department": &p.Department} {
		if *value, err = fault.OptionalName(field, *value); err != nil {
			return p, err
		}
	}
	p.Username, p.Email = text.FoldCase(p.Username), strings.ToLower(p.Email)
	if p.Email != "" {
		if address, err := mail.ParseAddress(p.Email); err != nil || address.Address != p.Email {
			return p, fault.Invalid("email", "“{{email}}” is not an e-mail address.", "email", p.Email)
		}
	}
	return p, nil
}

// User is an account.
type User struct {
	ID int64 `json:"id"`
	Profile
	Disabled bool    `json:"disabled"`
	RoleIDs  []int64 `json:"role_ids" gorm:"-"`
	Linked   bool    `json:"linked,omitzero" gorm:"->" doc:"In a list: the person has signed in through a provider."`

	NameKey       string    `json:"-"`
	DepartmentKey string    `json:"-"`
	SearchKey     string    `json:"-"`
	PasswordHash  string    `json:"-"`
	CardID        string    `json:"-"`
	CardHash      string    `json:"-"`
	MergedInto    *int64    `json:"-"`
	CreatedAt     time.Time `json:"-"`
}

func (u *User) setProfile(profile Profile) (err error) {
	if u.Profile, err = profile.Tidy(); err != nil {
		return err
	}
	u.NameKey, u.DepartmentKey = text.Key(u.Name), text.Key(u.Department)
	u.SearchKey = text.Key(strings.Join([]string{u.Name, u.Username, u.Email, u.ExternalID, u.Department}, " "))
	return nil
}

type userRole struct{ UserID, RoleID int64 }

// Person is all that colleagues need to know of each other.
type Person struct {
	ID         int64  `json:"id"`
	Name       string `json:"name"`
	Department string `json:"department"`
}

const hasStaffRole = `EXISTS (SELECT 1 FROM user_roles ur JOIN roles r ON r.id = ur.role_id
	WHERE ur.user_id = users.id AND r.builtin <> 'student')`

// Staff starts a query on the active users who have a role other than student.
func Staff(read *gorm.DB) *gorm.DB {
	return read.Model(&User{}).Where("NOT users.disabled AND " + hasStaffRole)
}

// Students starts a query on the users whose only role is student. Teachers may
// enrol these and give them cards, and no others.
func Students(read *gorm.DB) *gorm.DB {
	return read.Model(&User{}).Where("users.merged_into IS NULL AND NOT " + hasStaffRole)
}

// CreateStudents adds accounts that have no way to sign in yet, and returns
// their ids. The caller checks permission.
func CreateStudents(tx *gorm.DB, profiles []Profile) ([]int64, error) {
	role, err := RoleID(tx, Student)
	if err != nil {
		return nil, err
	}
	return createUsers(tx, role, profiles)
}

func createUsers(tx *gorm.DB, role int64, profiles []Profile) ([]int64, error) {
	users := make([]User, len(profiles))
	for i, profile := range profiles {
		if err := users[i].setProfile(profile); err != nil {
			return nil, err
		}
	}
	if err := db.Insert(tx, users); err != nil {
		return nil, err
	}
	ids, roles := make([]int64, len(users)), make([]userRole, len(users))
	for i, user := range users {
		ids[i], roles[i] = user.ID, userRole{user.ID, role}
	}
	return ids, db.Insert(tx, roles)
}

// RenameStudent corrects a student's name. The caller checks permission.
func RenameStudent(tx *gorm.DB, id int64, name string) error {
	user, err := db.One[User](db.Locked(Students(tx)).Where("id = ?", id))
	if err != nil {
		return err
	}
	user.Name = name
	if err := user.setProfile(user.Profile); err != nil {
		return err
	}
	return tx.Save(&user).Error
}
