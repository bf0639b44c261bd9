package api

import (
	"context"
	"net/http"

	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/signon"
)

const (
	ticketCookie  = "ogive_sign_on"
	ticketSeconds = 15 * 60
)

type (
	signOnStart struct {
		ProviderID  int64  `json:"provider_id"`
		RedirectURI string `json:"redirect_uri" maxLength:"500"`
	}
	signOnAddress struct {
		Address string `json:"address" doc:"Where the browser goes next."`
	}
	signOnStarted struct {
		Set  http.Cookie `header:"Set-Cookie"`
		Body signOnAddress
	}
	signOnReturn struct {
		Browser
		Ticket string `cookie:"ogive_sign_on" hidden:"true"`
		Body   signon.Return
	}
)

func signOnRoutes(s *server) {
	publicRoute(s, "POST /session/sign-on", "Begin to sign in through a provider", func(ctx context.Context, in *browserWith[signOnStart]) (*signOnStarted, error) {
		address, ticket, err := s.SignOn.Begin(ctx, in.Body.ProviderID, in.Body.RedirectURI)
		return &signOnStarted{in.cookie(ticketCookie, ticket, ticketSeconds), signOnAddress{address}}, err
	})
	publicRoute(s, "POST /session/sign-on/return", "Finish signing in through a provider", func(ctx context.Context, in *signOnReturn) (*cookies, error) {
		out, err := in.signedIn(s.SignOn.Finish(ctx, in.Ticket, in.Body, in.client))
		out.Set = append(out.Set, in.cookie(ticketCookie, "", -1))
		return out, err
	})
	route(s, "GET /providers", "List sign-on providers", func(ctx context.Context, actor access.Actor, _ *none) ([]signon.Provider, error) {
		return s.SignOn.Providers(ctx, actor)
	})
	route(s, "POST /providers", "Add a sign-on provider", func(ctx context.Context, actor access.Actor, in *withBody[signon.Draft]) (signon.Provider, error) {
		return s.SignOn.Save(ctx, actor, 0, in.Body)
	}, created)
	route(s, "PUT /providers/{id}", "Update a sign-on provider", func(ctx context.Context, actor access.Actor, in *byIDWith[signon.Draft]) (signon.Provider, error) {
		return s.SignOn.Save(ctx, actor, in.ID, in.Body)
	})
	action(s, "DELETE /providers/{id}", "Remove a sign-on provider", func(ctx context.Context, actor access.Actor, in *ByID) error {
		return s.SignOn.Delete(ctx, actor, in.ID)
	})
	action(s, "DELETE /users/{id}/sign-on", "Unlink a user’s sign-on", func(ctx context.Context, actor access.Actor, in *ByID) error {
		return s.Access.Unlink(ctx, actor, in.ID)
	})
}
