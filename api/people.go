package api

import (
	"context"

	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

type (
	userListing struct {
		db.Listing
		RoleID int64 `query:"role_id"`
	}
	merge struct {
		DuplicateID int64 `json:"duplicate_id" doc:"The account to retire."`
	}
	roleMatrix struct {
		Roles       []access.Role           `json:"roles"`
		Permissions []access.PermissionInfo `json:"permissions"`
	}
)

func peopleRoutes(s *server) {
	route(s, "GET /users", "List users", func(ctx context.Context, actor access.Actor, in *userListing) (db.Page[access.User], error) {
		return s.Access.Users(ctx, actor, in.RoleID, in.Listing)
	})
	route(s, "POST /users", "Create a user", func(ctx context.Context, actor access.Actor, in *withBody[access.UserDraft]) (access.User, error) {
		return s.Access.SaveUser(ctx, actor, 0, in.Body)
	}, created)
	route(s, "PUT /users/{id}", "Update a user", func(ctx context.Context, actor access.Actor, in *byIDWith[access.UserDraft]) (access.User, error) {
		return s.Access.SaveUser(ctx, actor, in.ID, in.Body)
	})
	action(s, "POST /users/{id}/merge", "Merge a duplicate student", func(ctx context.Context, actor access.Actor, in *byIDWith[merge]) error {
		return s.MergeStudents(ctx, actor, in.ID, in.Body.DuplicateID)
	})
	route(s, "GET /colleagues", "List colleagues", func(ctx context.Context, actor access.Actor, in *db.Listing) (db.Page[access.Person], error) {
		return s.Access.Colleagues(ctx, actor, *in)
	})
	route(s, "GET /roles", "List roles", func(ctx context.Context, actor access.Actor, _ *none) (roleMatrix, error) {
		roles, err := s.Access.Roles(ctx, actor)
		return roleMatrix{roles, access.Catalogue}, err
	})
	route(s, "POST /roles", "Create a role", func(ctx context.Context, actor access.Actor, in *withBody[access.RoleDraft]) (access.Role, error) {
		return s.Access.CreateRole(ctx, actor, in.Body)
	}, created)
	route(s, "PUT /roles/{id}", "Update a role", func(ctx context.Context, actor access.Actor, in *byIDWith[access.RoleDraft]) (access.Role, error) {
		return s.Access.UpdateRole(ctx, actor, in.ID, in.Body)
	})
	action(s, "DELETE /roles/{id}", "Delete a role", func(ctx context.Context, actor access.Actor, in *ByID) error {
		return s.Access.DeleteRole(ctx, actor, in.ID)
	})
	route(s, "GET /audit", "List the audit log", func(ctx context.Context, actor access.Actor, in *audit.Filter) (db.Page[audit.Entry], error) {
		return s.Access.AuditLog(ctx, actor, *in)
	})
}
