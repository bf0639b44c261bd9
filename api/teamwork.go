package api

import (
	"context"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

type (
	listingByID struct {
		ByID
		db.Listing
	}
	remark struct {
		Text string `json:"text"`
	}
	changedItems struct {
		Items int `json:"items"`
	}
)

func teamworkRoutes(s *server) {
	route(s, "POST /banks/{id}/item-changes", "Change many items", func(ctx context.Context, actor access.Actor, in *byIDWith[items.Bulk]) (changedItems, error) {
		count, err := s.Items.Change(ctx, actor, in.ID, in.Body)
		return changedItems{count}, err
	})
	route(s, "GET /banks/{id}/facets", "List a bank’s tags and authors", func(ctx context.Context, actor access.Actor, in *ByID) (items.Facets, error) {
		return s.Items.Facets(ctx, actor, in.ID)
	})
	route(s, "GET /banks/{id}/coverage", "Count items by concept and difficulty", func(ctx context.Context, actor access.Actor, in *ByID) ([]items.Spread, error) {
		return s.Items.Spreads(ctx, actor, in.ID)
	})
	route(s, "GET /banks/{id}/passages", "List passages", func(ctx context.Context, actor access.Actor, in *listingByID) ([]item.Passage, error) {
		return s.Items.Passages(ctx, actor, in.ID, in.Listing)
	})
	route(s, "POST /banks/{id}/similar-items", "Find near-duplicates", func(ctx context.Context, actor access.Actor, in *byIDWith[item.Content]) ([]items.Summary, error) {
		return s.Items.Similar(ctx, actor, in.ID, in.Body)
	})
	route(s, "GET /banks/{id}/items/{item_id}/tests", "List the tests that use an item", func(ctx context.Context, actor access.Actor, in *ByItem) ([]blueprint.Usage, error) {
		return s.Tests.Using(ctx, actor, in.ID, in.ItemID)
	})
	route(s, "GET /banks/{id}/items/{item_id}/comments", "List an item’s comments", func(ctx context.Context, actor access.Actor, in *ByItem) ([]items.Comment, error) {
		return s.Items.Comments(ctx, actor, in.ID, in.ItemID)
	})
	action(s, "POST /banks/{id}/items/{item_id}/comments", "Comment on an item", func(ctx context.Context, actor access.Actor, in *byItemWith[remark]) error {
		return s.Items.Comment(ctx, actor, in.ID, in.ItemID, in.Body.Text)
	})
	route(s, "GET /review-queue", "List items to review", func(ctx context.Context, actor access.Actor, in *db.Listing) (db.Page[items.Queued], error) {
		return s.Items.Queue(ctx, actor, *in)
	})
}
