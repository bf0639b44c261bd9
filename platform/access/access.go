// Package access holds accounts, signing in, roles and permissions. Casbin maps
// roles to permissions; what belongs to whom is each feature's own SQL.
package access

import (
	"slices"
	"sync/atomic"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/db"
)

// Service is the package's entry point.
type Service struct {
	db     *db.DB
	policy atomic.Pointer[policy]
}

// New returns the service.
func New(database *db.DB) *Service { return &Service{db: database} }

// Actor is a signed-in person. The zero Actor may do nothing.
type Actor struct {
	ID   int64
	Name string
	// DepartmentKey is the text.Key of the person's department, or empty.
	DepartmentKey string
	signInID      int64
	roles         []int64
	policy        *policy
	// token narrows the permissions of someone who acts through one.
	token *Token
}

// Can reports whether one of the actor's roles grants a permission.
func (a Actor) Can(permission Permission) bool {
	if a.token != nil && !slices.Contains(a.token.Permissions, permission) {
		return false
	}
	for _, role := range a.roles {
		if a.policy.grants(role, permission) {
			return true
		}
	}
	return false
}

// Require refuses an actor who has none of the permissions.
func (a Actor) Require(anyOf ...Permission) error {
	for _, permission := range anyOf {
		if a.Can(permission) {
			return nil
		}
	}
	return fault.Forbidden()
}

// RequireAdministrator refuses a token, and anyone who lacks a permission that staff can have.
func (a Actor) RequireAdministrator() error {
	for _, info := range Catalogue {
		if info.Permission != TakeTests && !a.Can(info.Permission) {
			return fault.Forbidden()
		}
	}
	return a.requireInPerson()
}

// Within returns the actor without any permission but these. A job uses it so
// as to do no more than the request that began it could.
func (a Actor) Within(permissions []Permission) Actor {
	a.token = &Token{Permissions: slices.DeleteFunc(slices.Clone(permissions), func(p Permission) bool { return !a.Can(p) })}
	return a
}

// Permissions lists what the actor may do.
func (a Actor) Permissions() []Permission {
	var held []Permission
	for _, info := range Catalogue {
		if a.Can(info.Permission) {
			held = append(held, info.Permission)
		}
	}
	return held
}
