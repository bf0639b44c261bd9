package access

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// MaxRoles bounds the columns of the permission matrix.
const MaxRoles = 100

// Role is a named set of permissions.
type Role struct {
	ID          int64        `json:"id"`
	Name        string       `json:"name"`
	NameKey     string       `json:"-"`
	Builtin     Builtin      `json:"builtin" doc:"Empty for a role that the school made."`
	Revision    int64        `json:"-"`
	Permissions []Permission `json:"permissions" gorm:"-"`
}

type rolePermission struct {
	RoleID     int64
	Permission Permission
}

// RoleDraft is a role as it is submitted.
type RoleDraft struct {
	Name        string       `json:"name"`
	Permissions []Permission `json:"permissions" maxItems:"200"`
}

// loadRoles reads the roles before their grants, so a revision is never newer
// than the permissions beside it.
func loadRoles(read *gorm.DB) ([]Role, error) {
	roles, err := db.All[Role](read.Order("id"))
	if err != nil {
		return nil, err
	}
	grants, err := db.All[rolePermission](read)
	if err != nil {
		return nil, err
	}
	for i, role := range roles {
		for _, info := range Catalogue {
			if role.Builtin == Administrator || slices.Contains(grants, rolePermission{role.ID, info.Permission}) {
				roles[i].Permissions = append(roles[i].Permissions, info.Permission)
			}
		}
	}
	return roles, nil
}

// RoleID returns the id of a built-in role.
func RoleID(read *gorm.DB, builtin Builtin) (int64, error) {
	role, err := db.One[Role](read.Where("builtin = ?", builtin))
	return role.ID, err
}

// Roles lists every role.
func (s *Service) Roles(ctx context.Context, actor Actor) ([]Role, error) {
	if err := actor.Require(ManageRoles, ManageUsers); err != nil {
		return nil, err
	}
	return loadRoles(s.db.Read(ctx))
}

// mayGrant keeps anyone from handing out more than they hold. Taking tests is
// exempt, so that an office role can manage students.
func (a Actor) mayGrant(permissions []Permission) error {
	for _, permission := range permissions {
		if permission != TakeTests && !a.Can(permission) {
			return fault.New(fault.CodeForbidden, "This involves the permission {{permission}}, which you do not have yourself.", "permission", permission)
		}
	}
	return nil
}

// CreateRole adds a role.
func (s *Service) CreateRole(ctx context.Context, actor Actor, draft RoleDraft) (Role, error) {
	if err := actor.Require(ManageRoles); err != nil {
		return Role{}, err
	}
	var role Role
	err := s.db.Write(ctx, func(tx *gorm.DB) error {
		var count int64
		if err := tx.Model(&Role{}).Count(&count).Error; err != nil {
			return err
		}
		if count >= MaxRoles {
			return fault.Conflict("A school has at most {{limit}} roles.", "limit", MaxRoles)
		}
		return saveRole(tx, actor, &role, draft)
	})
	return role, err
}

// UpdateRole renames a role and sets its permissions.
func (s *Service) UpdateRole(ctx context.Context, actor Actor, id int64, draft RoleDraft) (Role, error) {
	var role Role
	err := s.changeRole(ctx, actor, id, func(tx *gorm.DB, stored Role) error {
		if stored.Builtin == Administrator {
			return fault.Conflict("The administrator role always has every permission.")
		}
		if role = stored; role.Builtin != "" {
			draft.Name = role.Name
		}
		return saveRole(tx, actor, &role, draft)
	})
	return role, err
}

// DeleteRole removes a role that the school made and that nobody has.
func (s *Service) DeleteRole(ctx context.Context, actor Actor, id int64) error {
	return s.changeRole(ctx, actor, id, func(tx *gorm.DB, role Role) error {
		if role.Builtin != "" {
			return fault.Conflict("A built-in role cannot be deleted.")
		}
		held, err := db.Exists(tx.Model(&userRole{}).Where("role_id = ?", id))
		if err != nil {
			return err
		}
		if held {
			return fault.Conflict("Some people still have this role. Give them another one first.")
		}
		if err := tx.Delete(&role).Error; err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "role.deleted", Message: text.Say("Deleted the role {{role}}", "role", role.Name)})
	})
}

func (s *Service) changeRole(ctx context.Context, actor Actor, id int64, change func(*gorm.DB, Role) error) error {
	if err := actor.Require(ManageRoles); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if _, err := db.One[Role](db.Locked(tx).Where("id = ?", id)); err != nil {
			return err
		}
		roles, err := loadRoles(tx)
		if err != nil {
			return err
		}
		role := roles[slices.IndexFunc(roles, func(r Role) bool { return r.ID == id })]
		if err := actor.mayGrant(role.Permissions); err != nil {
			return err
		}
		return change(tx, role)
	})
}

func saveRole(tx *gorm.DB, actor Actor, role *Role, draft RoleDraft) (err error) {
	if role.Name, err = fault.Name("name", draft.Name); err != nil {
		return err
	}
	wanted := slices.Compact(slices.Sorted(slices.Values(draft.Permissions)))
	for _, permission := range wanted {
		if !slices.ContainsFunc(Catalogue, func(info PermissionInfo) bool { return info.Permission == permission }) {
			return fault.Invalid("permissions", "“{{permission}}” is not a permission.", "permission", permission)
		}
	}
	if err := actor.mayGrant(wanted); err != nil {
		return err
	}
	event := audit.Event{ActorID: actor.ID, Action: "role.updated", Message: text.Say("Changed the role {{role}}. Granted: {{granted}}. Withdrawn: {{withdrawn}}",
		"role", role.said(), "granted", listWithout(wanted, role.Permissions), "withdrawn", listWithout(role.Permissions, wanted))}
	if role.ID == 0 {
		event.Action, event.Message = "role.created", text.Say("Created the role {{role}}. Granted: {{granted}}", "role", role.said(), "granted", listWithout(wanted, nil))
	}
	role.NameKey, role.Permissions = text.Key(role.Name), wanted
	role.Revision++
	if err := tx.Save(role).Error; db.IsDuplicate(err) {
		return fault.Invalid("name", "Another role has this name.")
	} else if err != nil {
		return err
	}
	if err := tx.Where("role_id = ?", role.ID).Delete(&rolePermission{}).Error; err != nil {
		return err
	}
	grants := make([]rolePermission, len(wanted))
	for i, permission := range wanted {
		grants[i] = rolePermission{role.ID, permission}
	}
	if err := db.Insert(tx, grants); err != nil {
		return err
	}
	return audit.Record(tx, event)
}

func listWithout(all, except []Permission) text.Message {
	var labels []text.Message
	for _, info := range Catalogue {
		if slices.Contains(all, info.Permission) && !slices.Contains(except, info.Permission) {
			labels = append(labels, info.Label.Said())
		}
	}
	return text.List(labels...)
}

var builtinNames = map[Builtin]text.Template{Administrator: "Administrator", Head: "Head of department", Teacher: "Teacher", Reviewer: "Reviewer", Student: "Student"}

// said translates a built-in role's name, and leaves the school's own as typed.
func (r Role) said() text.Message {
	if name, ok := builtinNames[r.Builtin]; ok {
		return name.Said()
	}
	return text.Say("{{role}}", "role", r.Name)
}
