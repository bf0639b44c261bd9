package api

import (
	"context"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

func testRoutes(s *server) {
	route(s, "GET /tests", "List own tests", func(ctx context.Context, actor access.Actor, in *archiveListing) (db.Page[blueprint.Test], error) {
		return s.Tests.List(ctx, actor, in.Archived, in.Listing)
	})
	route(s, "POST /tests", "Create a test", func(ctx context.Context, actor access.Actor, in *withBody[blueprint.Draft]) (blueprint.Test, error) {
		return s.Tests.Save(ctx, actor, 0, in.Body)
	}, created)
	route(s, "POST /test-check", "Check a test against its bank", func(ctx context.Context, actor access.Actor, in *withBody[blueprint.Draft]) (blueprint.Readiness, error) {
		return s.Tests.Check(ctx, actor, in.Body)
	})
	route(s, "POST /form-proposal", "Pick items for a form", func(ctx context.Context, actor access.Actor, in *withBody[blueprint.Target]) ([]int64, error) {
		return s.Tests.Propose(ctx, actor, in.Body)
	})
	route(s, "GET /tests/{id}", "Get a test", func(ctx context.Context, actor access.Actor, in *ByID) (blueprint.Test, error) {
		return s.Tests.Get(ctx, actor, in.ID)
	})
	route(s, "PUT /tests/{id}", "Update a test", func(ctx context.Context, actor access.Actor, in *byIDWith[blueprint.Draft]) (blueprint.Test, error) {
		return s.Tests.Save(ctx, actor, in.ID, in.Body)
	})
	action(s, "PATCH /tests/{id}", "Archive or restore a test", func(ctx context.Context, actor access.Actor, in *byIDWith[archiving]) error {
		return s.Tests.SetArchived(ctx, actor, in.ID, in.Body.Archived)
	})
}
