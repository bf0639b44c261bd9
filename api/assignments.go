package api

import (
	"context"

	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/insight"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

type (
	audiences struct {
		Audiences []delivery.Audience `json:"audiences" minItems:"1" maxItems:"500"`
	}
	assignmentListing struct {
		delivery.AssignmentFilter
		db.Listing
	}
	arranging struct {
		ByID
		UserID int64 `path:"user_id" minimum:"1"`
		Body   delivery.Arrangement
	}
	closing struct {
		Closed bool `json:"closed"`
	}
)

func assignmentRoutes(s *server) {
	route(s, "POST /tests/{id}/assignments", "Assign a test", func(ctx context.Context, actor access.Actor, in *byIDWith[audiences]) ([]delivery.Assignment, error) {
		return s.Delivery.Assign(ctx, actor, in.ID, in.Body.Audiences)
	})
	route(s, "GET /assignments", "List assignments", func(ctx context.Context, actor access.Actor, in *assignmentListing) (db.Page[delivery.Assignment], error) {
		return s.Delivery.Assignments(ctx, actor, in.AssignmentFilter, in.Listing)
	})
	action(s, "PATCH /assignments/{id}", "Close or reopen an assignment", func(ctx context.Context, actor access.Actor, in *byIDWith[closing]) error {
		return s.Delivery.SetClosed(ctx, actor, in.ID, in.Body.Closed)
	})
	action(s, "PUT /assignments/{id}/schedule", "Schedule an assignment", func(ctx context.Context, actor access.Actor, in *byIDWith[delivery.Window]) error {
		return s.Delivery.Schedule(ctx, actor, in.ID, in.Body)
	})
	action(s, "PUT /assignments/{id}/arrangements/{user_id}", "Set a student’s dates and extra time", func(ctx context.Context, actor access.Actor, in *arranging) error {
		return s.Delivery.Arrange(ctx, actor, in.ID, in.UserID, in.Body)
	})
	action(s, "PUT /assignments/{id}/release", "Release scores or keys", func(ctx context.Context, actor access.Actor, in *byIDWith[delivery.Released]) error {
		return s.Delivery.Release(ctx, actor, in.ID, in.Body)
	})
	route(s, "GET /assignments/{id}/monitor", "Watch an assignment", func(ctx context.Context, actor access.Actor, in *ByID) (delivery.Monitor, error) {
		return s.Delivery.Monitor(ctx, actor, in.ID)
	})
	action(s, "POST /assignments/{id}/interventions", "Add time, pause, resume, submit or reopen", func(ctx context.Context, actor access.Actor, in *byIDWith[delivery.Intervention]) error {
		return s.Delivery.Intervene(ctx, actor, in.ID, in.Body)
	})
	route(s, "GET /assignments/{id}/result", "Get a class’s result", func(ctx context.Context, actor access.Actor, in *ByID) (insight.ClassResult, error) {
		return s.Insight.Class(ctx, actor, in.ID)
	})
}
