package api

import (
	"context"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

type (
	// ByItem is the input of a route about one item of a bank.
	ByItem struct {
		ByID
		ItemID int64 `path:"item_id" minimum:"1"`
	}
	byItemWith[T any] struct {
		ByItem
		Body T
	}
	itemListing struct {
		ByID
		items.Filter
		db.Listing
	}
	itemEdit struct {
		items.Draft
		Version int `json:"version" doc:"The version that was edited. If it is no longer the latest, nothing is saved."`
	}
)

func itemRoutes(s *server) {
	describeBodies(s.api.OpenAPI().Components.Schemas)
	route(s, "GET /banks/{id}/items", "List items", func(ctx context.Context, actor access.Actor, in *itemListing) (db.Page[items.Summary], error) {
		return s.Items.List(ctx, actor, in.ID, in.Filter, in.Listing)
	})
	route(s, "POST /banks/{id}/items", "Create an item", func(ctx context.Context, actor access.Actor, in *byIDWith[items.Draft]) (items.Item, error) {
		return s.Items.Create(ctx, actor, in.ID, in.Body)
	}, created)
	route(s, "GET /banks/{id}/items/{item_id}", "Get an item", func(ctx context.Context, actor access.Actor, in *ByItem) (items.Item, error) {
		return s.Items.Get(ctx, actor, in.ID, in.ItemID)
	})
	route(s, "PUT /banks/{id}/items/{item_id}", "Update an item", func(ctx context.Context, actor access.Actor, in *byItemWith[itemEdit]) (items.Item, error) {
		return s.Items.Update(ctx, actor, in.ID, items.Ref{ItemID: in.ItemID, Version: in.Body.Version}, in.Body.Draft)
	})
	route(s, "GET /banks/{id}/items/{item_id}/versions", "List an item’s versions", func(ctx context.Context, actor access.Actor, in *ByItem) ([]items.Version, error) {
		return s.Items.Versions(ctx, actor, in.ID, in.ItemID)
	})
	route(s, "POST /item-preview", "Preview an item", func(_ context.Context, actor access.Actor, in *withBody[items.Trial]) (items.Preview, error) {
		return items.Try(actor, in.Body)
	})
}

// describeBodies lists each item type's body in the API's description. Any
// object passes validation, so that the item type can say what is wrong with it.
func describeBodies(schemas huma.Registry) {
	body := schemas.Schema(reflect.TypeFor[item.Content](), false, "").Properties["body"]
	body.AnyOf = []*huma.Schema{{Type: huma.TypeObject}}
	for _, t := range item.Types() {
		body.AnyOf = append(body.AnyOf, schemas.Schema(reflect.TypeOf(item.NewBody(t)), true, ""))
	}
}
