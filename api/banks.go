package api

import (
	"context"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

type (
	// archiveListing lists either what is in use or what is archived.
	archiveListing struct {
		db.Listing
		Archived bool `query:"archived"`
	}
	archiving struct {
		Archived bool `json:"archived"`
	}
	// ByUser is the input of a route about one person's part in something.
	ByUser struct {
		ByID
		UserID int64 `path:"user_id" minimum:"1"`
	}
	sharing struct {
		ByUser
		Body struct {
			Access bank.Access `json:"access" enum:"view,edit"`
		}
	}
)

func bankRoutes(s *server) {
	route(s, "GET /banks", "List banks", func(ctx context.Context, actor access.Actor, in *archiveListing) (db.Page[bank.Bank], error) {
		return s.Banks.List(ctx, actor, in.Archived, in.Listing)
	})
	route(s, "POST /banks", "Create a bank", func(ctx context.Context, actor access.Actor, in *withBody[bank.Draft]) (bank.Bank, error) {
		return s.Banks.Create(ctx, actor, in.Body)
	}, created)
	route(s, "GET /banks/{id}", "Get a bank", func(ctx context.Context, actor access.Actor, in *ByID) (bank.Bank, error) {
		return s.Banks.Get(ctx, actor, in.ID)
	})
	route(s, "PUT /banks/{id}", "Update a bank", func(ctx context.Context, actor access.Actor, in *byIDWith[bank.Draft]) (bank.Bank, error) {
		return s.Banks.Update(ctx, actor, in.ID, in.Body)
	})
	route(s, "GET /banks/{id}/shares", "List a bank’s shares", func(ctx context.Context, actor access.Actor, in *ByID) ([]bank.Share, error) {
		return s.Banks.Shares(ctx, actor, in.ID)
	})
	action(s, "PUT /banks/{id}/shares/{user_id}", "Share a bank", func(ctx context.Context, actor access.Actor, in *sharing) error {
		return s.Banks.Share(ctx, actor, in.ID, in.UserID, in.Body.Access)
	})
	action(s, "DELETE /banks/{id}/shares/{user_id}", "Stop sharing a bank", func(ctx context.Context, actor access.Actor, in *ByUser) error {
		return s.Banks.Unshare(ctx, actor, in.ID, in.UserID)
	})
}
