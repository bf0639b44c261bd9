package access

import (
	"cmp"
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// Vouched is a person as a sign-on provider describes them.
type Vouched struct {
	Issuer, Subject string
	// Email has been verified.
	Name, Email string
	// Managed are the roles that follow the provider's groups, and Granted those that the person's groups give.
	Managed, Granted []int64
	// DefaultRole is for a person who would have no role, or 0 to turn them away.
	DefaultRole int64
}

type identity struct {
	Issuer, Subject string
	UserID          int64
}

// SignInVouched finds or creates a person's account, brings their roles up to
// date, and returns a new token.
func (s *Service) SignInVouched(ctx context.Context, person Vouched, client Client) (token string, err error) {
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := lockAdministrators(tx); err != nil {
			return err
		}
		user, linked, err := person.account(tx)
		if err != nil {
			return err
		} else if user.Disabled {
			return errDisabled()
		}
		if err := person.applyRoles(tx, &user); err != nil {
			return err
		}
		if !linked {
			if err := tx.Create(&identity{person.Issuer, person.Subject, user.ID}).Error; err != nil {
				return err
			}
			err := audit.Record(tx, audit.Event{ActorID: user.ID, SubjectID: user.ID, Action: "user.linked",
				Message: text.Say("Signed in through {{issuer}} for the first time", "issuer", person.Issuer)})
			if err != nil {
				return err
			}
		}
		token, err = startSignIn(tx, user.ID, client)
		return err
	})
	return token, err
}

// account returns a User without an id for a newcomer.
func (v Vouched) account(tx *gorm.DB) (user User, linked bool, err error) {
	user, err = findUser(db.Locked(tx).Where("id = (SELECT user_id FROM identities WHERE issuer = ? AND subject = ?)", v.Issuer, v.Subject))
	if err != nil || user.ID != 0 {
		return user, true, err
	}
	found, err := db.All[User](db.Locked(tx).Where("email = ?", v.Email).Limit(2))
	switch {
	case err != nil:
		return user, false, err
	case len(found) == 0:
		err = user.setProfile(Profile{Name: text.Shorten(cmp.Or(text.Tidy(v.Name), v.Email), fault.MaxName), Email: v.Email})
		return user, false, err
	case len(found) > 1:
		return user, false, fault.Conflict("Several accounts have the address {{email}}. Ask your school’s administrator to correct them.", "email", v.Email)
	}
	taken, err := db.Exists(tx.Model(&identity{}).Where("user_id = ? AND issuer = ?", found[0].ID, v.Issuer))
	if err == nil && taken {
		err = fault.Conflict("The account with the address {{email}} is linked to someone else. Ask your school’s administrator to unlink it.", "email", v.Email)
	}
	return found[0], false, err
}

func (v Vouched) applyRoles(tx *gorm.DB, user *User) error {
	before := []User{*user}
	if err := fillRoles(tx, before); err != nil {
		return err
	}
	all, err := loadRoles(tx)
	if err != nil {
		return err
	}
	roles, err := v.roles(tx, all, before[0])
	if err != nil {
		return err
	} else if len(roles) == 0 {
		return fault.New(fault.CodeForbidden, "{{email}} has no role in this school. Ask your school’s administrator.", "email", v.Email)
	}
	if slices.EqualFunc(roles, before[0].RoleIDs, func(role Role, id int64) bool { return role.ID == id }) {
		return nil
	}
	if user.dropCardUnlessStudent(roles) {
		if err := endSignIns(tx, 0, user.ID); err != nil {
			return err
		}
	}
	if err := storeUser(tx, user, roles); err != nil {
		return err
	}
	return audit.Record(tx, userEvents(Actor{ID: user.ID}, before[0], *user, roles)...)
}

func (v Vouched) roles(tx *gorm.DB, all []Role, user User) ([]Role, error) {
	others, err := hasAdministrator(tx.Where("u.id <> ?", user.ID))
	var roles []Role
	for _, role := range all {
		// The last administrator stays one, whatever the groups say.
		managed := slices.Contains(v.Managed, role.ID) && (others || role.Builtin != Administrator)
		if slices.Contains(v.Granted, role.ID) || !managed && slices.Contains(user.RoleIDs, role.ID) {
			roles = append(roles, role)
		}
	}
	if roles == nil {
		roles = slices.DeleteFunc(all, func(role Role) bool { return role.ID != v.DefaultRole })
	}
	return roles, err
}

// Unlink makes an account forget its sign-on, so that the next person to prove its address gets it.
func (s *Service) Unlink(ctx context.Context, actor Actor, id int64) error {
	if err := actor.Require(ManageUsers); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		user, err := ManageableUser(tx, actor, id)
		if err != nil {
			return err
		}
		if err := tx.Where("user_id = ?", id).Delete(&identity{}).Error; err != nil {
			return err
		}
		if err := endSignIns(tx, actor.signInID, id); err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, SubjectID: id, Action: "user.unlinked", Message: text.Say("Unlinked the sign-on of {{name}}", "name", user.Name)})
	})
}

// moveIdentities gives the kept account the duplicate's sign-on, where it has none.
func moveIdentities(tx *gorm.DB, keepID, duplicateID int64) error {
	err := tx.Where("user_id = ? AND issuer IN (SELECT issuer FROM identities WHERE user_id = ?)", duplicateID, keepID).Delete(&identity{}).Error
	if err != nil {
		return err
	}
	return tx.Model(&identity{}).Where("user_id = ?", duplicateID).Update("user_id", keepID).Error
}
