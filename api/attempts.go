package api

import (
	"cmp"
	"context"

	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/insight"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

type starting struct {
	AccessCode string `json:"access_code,omitempty" maxLength:"200"`
}

func attemptRoutes(s *server) {
	route(s, "GET /tasks", "List own tasks", func(ctx context.Context, actor access.Actor, in *db.Listing) (db.Page[delivery.Task], error) {
		return s.Delivery.Tasks(ctx, actor, *in)
	})
	route(s, "POST /assignments/{id}/attempts", "Start or resume an attempt", func(ctx context.Context, actor access.Actor, in *byIDWith[*starting]) (delivery.State, error) {
		return s.Delivery.Start(ctx, actor, in.ID, cmp.Or(in.Body, &starting{}).AccessCode)
	})
	route(s, "GET /attempts/{id}", "Get own attempt", func(ctx context.Context, actor access.Actor, in *ByID) (delivery.State, error) {
		return s.Delivery.State(ctx, actor, in.ID)
	})
	route(s, "POST /attempts/{id}/answers", "Answer", func(ctx context.Context, actor access.Actor, in *byIDWith[delivery.Submission]) (delivery.Receipt, error) {
		return s.Delivery.Answer(ctx, actor, in.ID, in.Body)
	})
	route(s, "POST /attempts/{id}/heartbeat", "Send a heartbeat", func(ctx context.Context, actor access.Actor, in *ByID) (delivery.State, error) {
		return s.Delivery.Heartbeat(ctx, actor, in.ID)
	})
	action(s, "POST /attempts/{id}/late-answers", "Accept or decline a late answer", func(ctx context.Context, actor access.Actor, in *byIDWith[delivery.Decision]) error {
		return s.Delivery.Decide(ctx, actor, in.ID, in.Body)
	})
	route(s, "POST /attempts/{id}/stop", "Hand in a form or stop practising", func(ctx context.Context, actor access.Actor, in *ByID) (delivery.State, error) {
		return s.Delivery.Stop(ctx, actor, in.ID)
	})
	route(s, "GET /attempts/{id}/result", "Get an attempt’s result", func(ctx context.Context, actor access.Actor, in *ByID) (insight.AttemptResult, error) {
		return s.Insight.Attempt(ctx, actor, in.ID)
	})
	route(s, "GET /attempts/{id}/steps", "Replay an attempt", func(ctx context.Context, actor access.Actor, in *ByID) ([]delivery.Step, error) {
		return s.Delivery.Steps(ctx, actor, in.ID)
	})
}
