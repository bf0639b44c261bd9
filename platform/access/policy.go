package access

import (
	"context"
	"strconv"

	"github.com/casbin/casbin/v2"
	"github.com/casbin/casbin/v2/model"
	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/db"
)

const casbinModel = `
[request_definition]
r = role, act
[policy_definition]
p = role, act
[policy_effect]
e = some(where (p.eft == allow))
[matchers]
m = r.role == p.role && r.act == p.act
`

// policy is the permission matrix at one moment. It never changes.
type policy struct {
	enforcer  *casbin.SyncedCachedEnforcer
	revisions map[int64]int64
}

func (p *policy) grants(role int64, permission Permission) bool {
	granted, err := p.enforcer.Enforce(strconv.FormatInt(role, 10), string(permission))
	return err == nil && granted
}

func loadPolicy(read *gorm.DB) (*policy, error) {
	roles, err := loadRoles(read)
	if err != nil {
		return nil, err
	}
	definition, err := model.NewModelFromString(casbinModel)
	if err != nil {
		return nil, err
	}
	p := &policy{revisions: map[int64]int64{}}
	if p.enforcer, err = casbin.NewSyncedCachedEnforcer(definition); err != nil {
		return nil, err
	}
	var rules [][]string
	for _, role := range roles {
		p.revisions[role.ID] = role.Revision
		for _, permission := range role.Permissions {
			rules = append(rules, []string{strconv.FormatInt(role.ID, 10), string(permission)})
		}
	}
	_, err = p.enforcer.AddPolicies(rules)
	return p, err
}

// actorRow is a person with one of their roles.
type actorRow struct {
	ID, SignInID, RoleID, Revision int64
	Name, DepartmentKey            string
}

const (
	actorColumns = "u.id, u.name, u.department_key, r.id AS role_id, r.revision"
	actorRoles   = " JOIN user_roles ur ON ur.user_id = u.id JOIN roles r ON r.id = ur.role_id "
)

// actorFrom compares each role's revision with the loaded policy, so a change
// made on any node applies to the next request.
func (s *Service) actorFrom(ctx context.Context, rows []actorRow) (Actor, error) {
	if len(rows) == 0 {
		return Actor{}, fault.New(fault.CodeSignedOut, "Please sign in.")
	}
	first := rows[0]
	actor := Actor{ID: first.ID, Name: first.Name, DepartmentKey: first.DepartmentKey, signInID: first.SignInID, policy: s.policy.Load()}
	for _, row := range rows {
		actor.roles = append(actor.roles, row.RoleID)
		if actor.policy == nil || actor.policy.revisions[row.RoleID] < row.Revision {
			fresh, err := loadPolicy(s.db.Read(ctx))
			if err != nil {
				return Actor{}, err
			}
			s.policy.Store(fresh)
			actor.policy = fresh
		}
	}
	return actor, nil
}

// ActorOf returns a person with their present permissions, for work that is
// done on their behalf outside a request.
func (s *Service) ActorOf(ctx context.Context, userID int64) (Actor, error) {
	rows, err := db.All[actorRow](s.db.Read(ctx).Raw(
		"SELECT "+actorColumns+" FROM users u"+actorRoles+"WHERE u.id = ? AND NOT u.disabled", userID))
	if err != nil {
		return Actor{}, err
	}
	return s.actorFrom(ctx, rows)
}
