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

// UserDraft is an account as an administrator submits it.
type UserDraft struct {
	Profile
	RoleIDs  []int64 `json:"role_ids" maxItems:"100"`
	Disabled bool    `json:"disabled" required:"false"`
	Password string  `json:"password" required:"false" doc:"Empty leaves the password as it is."`
}

// Users lists accounts, with one role unless roleID is 0.
func (s *Service) Users(ctx context.Context, actor Actor, roleID int64, listing db.Listing) (db.Page[User], error) {
	if err := actor.Require(ManageUsers); err != nil {
		return db.Page[User]{}, err
	}
	read := s.db.Read(ctx)
	query := read.Model(&User{}).Select("users.*, EXISTS (SELECT 1 FROM identities WHERE user_id = users.id) AS linked").
		Where("merged_into IS NULL").Order("name_key, id")
	if roleID != 0 {
		query = query.Where("id IN (SELECT user_id FROM user_roles WHERE role_id = ?)", roleID)
	}
	page, err := db.Paginate[User](query, "search_key", listing)
	if err != nil {
		return page, err
	}
	return page, fillRoles(read, page.Rows)
}

func fillRoles(read *gorm.DB, users []User) error {
	ids, places := make([]int64, len(users)), map[int64]int{}
	for i, user := range users {
		ids[i], places[user.ID] = user.ID, i
	}
	held, err := db.All[userRole](read.Where("user_id IN ?", ids).Order("role_id"))
	for _, link := range held {
		user := &users[places[link.UserID]]
		user.RoleIDs = append(user.RoleIDs, link.RoleID)
	}
	return err
}

// Colleagues lists the staff, to pick a co-teacher or share a bank with.
func (s *Service) Colleagues(ctx context.Context, actor Actor, listing db.Listing) (db.Page[Person], error) {
	if err := actor.Require(ManageClasses, WriteBanks); err != nil {
		return db.Page[Person]{}, err
	}
	return db.Paginate[Person](Staff(s.db.Read(ctx)).Order("name_key, id"), "search_key", listing)
}

// SaveUser changes an account, or creates one if id is 0.
func (s *Service) SaveUser(ctx context.Context, actor Actor, id int64, draft UserDraft) (user User, err error) {
	if err := actor.Require(ManageUsers); err != nil {
		return user, err
	}
	var passwordHash string
	if draft.Password != "" {
		if err := actor.requireInPerson(); err != nil && id == actor.ID {
			return user, err
		}
		if passwordHash, err = hashPassword(ctx, draft.Password); err != nil {
			return user, err
		}
	}
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := lockAdministrators(tx); err != nil {
			return err
		}
		if id != 0 {
			if user, err = db.One[User](db.Locked(tx).Where("id = ? AND merged_into IS NULL", id)); err != nil {
				return err
			}
		}
		return saveUser(tx, actor, &user, draft, passwordHash)
	})
	return user, err
}

// lockAdministrators makes changes to accounts take turns, so that two
// administrators cannot remove each other at once.
func lockAdministrators(tx *gorm.DB) error {
	_, err := db.One[Role](db.Locked(tx).Where("builtin = ?", Administrator))
	return err
}

func hasAdministrator(read *gorm.DB) (bool, error) {
	return db.Exists(read.Table("users u").Joins(actorRoles).
		Where("r.builtin = ? AND NOT u.disabled AND u.password_hash <> ''", Administrator))
}

func saveUser(tx *gorm.DB, actor Actor, user *User, draft UserDraft, passwordHash string) error {
	before := []User{*user}
	if err := fillRoles(tx, before); err != nil {
		return err
	}
	roles, err := chooseRoles(tx, actor, before[0].RoleIDs, draft.RoleIDs)
	if err != nil {
		return err
	}
	if err := user.setProfile(draft.Profile); err != nil {
		return err
	}
	user.Disabled, user.PasswordHash = draft.Disabled, cmp.Or(passwordHash, user.PasswordHash)
	if user.PasswordHash != "" && user.Username == "" {
		return fault.Invalid("username", "Enter a username to go with the password.")
	}
	dropCard := user.dropCardUnlessStudent(roles)
	if err := storeUser(tx, user, roles); err != nil {
		return err
	}
	if ok, err := hasAdministrator(tx); err != nil {
		return err
	} else if !ok {
		return fault.Conflict("This is the last administrator. Make someone else an administrator first.")
	}
	if dropCard || user.Disabled || passwordHash != "" {
		if err := endSignIns(tx, actor.signInID, user.ID); err != nil {
			return err
		}
	}
	if passwordHash != "" && actor.ID != user.ID {
		if err := revokeTokens(tx, user.ID); err != nil {
			return err
		}
	}
	return audit.Record(tx, userEvents(actor, before[0], *user, roles)...)
}

// dropCardUnlessStudent is needed because a teacher has seen the card, so it must never open more than a student's account.
func (u *User) dropCardUnlessStudent(roles []Role) (dropped bool) {
	if u.CardID == "" || !slices.ContainsFunc(roles, func(r Role) bool { return r.Builtin != Student }) {
		return false
	}
	u.CardID, u.CardHash = "", ""
	return true
}

// ManageableUser locks and returns a person who holds no permission that the actor lacks.
func ManageableUser(tx *gorm.DB, actor Actor, id int64) (User, error) {
	if err := lockAdministrators(tx); err != nil {
		return User{}, err
	}
	user, err := db.One[User](db.Locked(tx).Where("id = ? AND merged_into IS NULL", id))
	if err != nil {
		return user, err
	}
	return manageable(tx, actor, user)
}

// manageable fills in a person's roles, and refuses one who holds a permission that the actor lacks.
func manageable(tx *gorm.DB, actor Actor, user User) (User, error) {
	users := []User{user}
	if err := fillRoles(tx, users); err != nil {
		return user, err
	}
	_, err := chooseRoles(tx, actor, users[0].RoleIDs, users[0].RoleIDs)
	return users[0], err
}

// Disable closes an account that ManageableUser returned.
func Disable(tx *gorm.DB, actor Actor, user User) error {
	return saveUser(tx, actor, &user, UserDraft{Profile: user.Profile, RoleIDs: user.RoleIDs, Disabled: true}, "")
}

func chooseRoles(tx *gorm.DB, actor Actor, held, wanted []int64) ([]Role, error) {
	all, err := loadRoles(tx)
	if err != nil {
		return nil, err
	}
	var chosen []Role
	for _, role := range all {
		if slices.Contains(wanted, role.ID) {
			chosen = append(chosen, role)
		} else if !slices.Contains(held, role.ID) {
			continue
		}
		if err := actor.mayGrant(role.Permissions); err != nil {
			return nil, err
		}
	}
	if len(chosen) == 0 || len(chosen) != len(wanted) {
		return nil, fault.Invalid("role_ids", "Choose at least one of the school’s roles, and each only once.")
	}
	return chosen, nil
}

func storeUser(tx *gorm.DB, user *User, roles []Role) error {
	if err := tx.Save(user).Error; db.IsDuplicate(err) {
		return fault.Invalid("username", "Someone else has this username.")
	} else if err != nil {
		return err
	}
	if err := tx.Where("user_id = ?", user.ID).Delete(&userRole{}).Error; err != nil {
		return err
	}
	links := make([]userRole, len(roles))
	user.RoleIDs = make([]int64, len(roles))
	for i, role := range roles {
		links[i], user.RoleIDs[i] = userRole{user.ID, role.ID}, role.ID
	}
	return db.Insert(tx, links)
}

func userEvents(actor Actor, before, after User, roles []Role) []audit.Event {
	names := make([]text.Message, len(roles))
	for i, role := range roles {
		names[i] = role.said()
	}
	var events []audit.Event
	add := func(happened bool, action string, template text.Template) {
		if happened {
			events = append(events, audit.Event{ActorID: actor.ID, SubjectID: after.ID, Action: action,
				Message: text.Say(template, "name", after.Name, "roles", text.List(names...))})
		}
	}
	if before.ID == 0 {
		add(true, "user.created", "Added {{name}} as {{roles}}")
		return events
	}
	add(before.Profile != after.Profile, "user.updated", "Changed the details of {{name}}")
	add(!slices.Equal(before.RoleIDs, after.RoleIDs), "user.roles_changed", "Set the roles of {{name}} to {{roles}}")
	add(before.PasswordHash != after.PasswordHash, "user.password_reset", "Reset the password of {{name}}")
	add(!before.Disabled && after.Disabled, "user.disabled", "Disabled the account of {{name}}")
	add(before.Disabled && !after.Disabled, "user.enabled", "Enabled the account of {{name}}")
	return events
}
