package api

import (
	"context"

	"github.com/ogive/ogive/platform/access"
)

func tokenRoutes(s *server) {
	route(s, "GET /account/tokens", "List own API tokens", func(ctx context.Context, actor access.Actor, _ *none) (access.Tokens, error) {
		return s.Access.Tokens(ctx, actor)
	})
	route(s, "POST /account/tokens", "Create an API token", func(ctx context.Context, actor access.Actor, in *withBody[access.TokenDraft]) (access.Token, error) {
		return s.Access.CreateToken(ctx, actor, in.Body)
	}, created)
	action(s, "DELETE /account/tokens/{id}", "Revoke an API token", func(ctx context.Context, actor access.Actor, in *ByID) error {
		return s.Access.RevokeToken(ctx, actor, in.ID)
	})
}
