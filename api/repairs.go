package api

import (
	"context"

	"github.com/ogive/ogive/classroom/regrade"
	"github.com/ogive/ogive/platform/access"
)

type (
	// ByAskedItem is the input of a route about one item of an assignment.
	ByAskedItem struct {
		ByID
		ItemID int64 `path:"item_id" minimum:"1"`
	}
	itemRepair struct {
		ByAskedItem
		Body regrade.Repair
	}
)

func repairRoutes(s *server) {
	route(s, "GET /assignments/{id}/items", "List the items that an assignment asked", func(ctx context.Context, actor access.Actor, in *ByID) ([]regrade.Asked, error) {
		return s.Regrade.Items(ctx, actor, in.ID)
	})
	route(s, "GET /assignments/{id}/items/{item_id}", "Get a class’s answers to an item", func(ctx context.Context, actor access.Actor, in *ByAskedItem) (regrade.Answers, error) {
		return s.Regrade.Answers(ctx, actor, in.ID, in.ItemID)
	})
	route(s, "POST /assignments/{id}/items/{item_id}/repair-preview", "Preview a repair", func(ctx context.Context, actor access.Actor, in *itemRepair) (regrade.Effect, error) {
		return s.Regrade.Preview(ctx, actor, in.ID, in.ItemID, in.Body)
	})
	route(s, "POST /assignments/{id}/items/{item_id}/repairs", "Repair an item", func(ctx context.Context, actor access.Actor, in *itemRepair) (regrade.Effect, error) {
		return s.Regrade.Apply(ctx, actor, in.ID, in.ItemID, in.Body)
	})
}
