package api

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/signon"
)

const (
	signInCookie = "ogive_sign_in"
	deviceCookie = "ogive_device"
)

// DemoAccount signs in with one click.
type DemoAccount struct {
	UserID int64          `json:"user_id"`
	Name   string         `json:"name"`
	Role   access.Builtin `json:"role"`
}

// Session is what the interface needs before it shows anything.
type Session struct {
	User       *SessionUser    `json:"user,omitzero" doc:"Absent when nobody is signed in."`
	NeedsSetup bool            `json:"needs_setup" doc:"There is no administrator yet."`
	Demo       []DemoAccount   `json:"demo" doc:"Empty except in the sample school."`
	Providers  []signon.Choice `json:"providers" doc:"Listed when nobody is signed in."`
}

// SessionUser is the signed-in person.
type SessionUser struct {
	ID int64 `json:"id"`
	access.Profile
	HasPassword bool                `json:"has_password"`
	Permissions []access.Permission `json:"permissions"`
}

// Browser is what the request says of the client.
type Browser struct {
	client access.Client
	secure bool
}

// Resolve is for Huma.
func (b *Browser) Resolve(ctx huma.Context) []error {
	b.client.UserAgent = ctx.Header("User-Agent")
	if cookie, err := huma.ReadCookie(ctx, deviceCookie); err == nil {
		b.client.Device = cookie.Value
	}
	b.client.Device = cmp.Or(b.client.Device, rand.Text())
	// A forged header can only make the forger's own cookie stricter.
	b.secure = ctx.TLS() != nil || ctx.Header("X-Forwarded-Proto") == "https"
	return nil
}

type browserWith[T any] struct {
	Browser
	Body T
}

type cookies struct {
	Set []http.Cookie `header:"Set-Cookie"`
}

func (b Browser) cookie(name, value string, maxAge int) http.Cookie {
	return http.Cookie{Name: name, Value: value, Path: "/", MaxAge: maxAge, HttpOnly: true, Secure: b.secure, SameSite: http.SameSiteLaxMode}
}

// signedIn sets a cookie that ends with the browser, as school computers are shared.
func (b Browser) signedIn(token string, err error) (*cookies, error) {
	const year = 365 * 24 * 60 * 60
	return &cookies{[]http.Cookie{b.cookie(signInCookie, token, 0), b.cookie(deviceCookie, b.client.Device, year)}}, err
}

type (
	passwordSignIn struct {
		Username string `json:"username" maxLength:"200"`
		Password string `json:"password" maxLength:"1000"`
	}
	cardSignIn struct {
		Code string `json:"code" maxLength:"100"`
	}
	demoSignIn struct {
		UserID int64 `json:"user_id"`
	}
	passwordChange struct {
		Current  string `json:"current" maxLength:"1000"`
		Password string `json:"password"`
	}
)

func sessionRoutes(s *server) {
	publicRoute(s, "GET /session", "Get the session", func(ctx context.Context, in *struct {
		Token string `cookie:"ogive_sign_in" hidden:"true"`
	},
	) (*struct{ Body Session }, error) {
		session, err := s.session(ctx, in.Token)
		return &struct{ Body Session }{session}, err
	})
	publicRoute(s, "POST /session/setup", "Create the first administrator", func(ctx context.Context, in *browserWith[access.Setup]) (*cookies, error) {
		id, err := s.Access.SetUp(ctx, in.Body)
		if err != nil {
			return nil, err
		}
		return in.signedIn(s.Access.SignInAs(ctx, id, in.client))
	})
	publicRoute(s, "POST /session/password", "Sign in with a password", func(ctx context.Context, in *browserWith[passwordSignIn]) (*cookies, error) {
		return in.signedIn(s.Access.SignInWithPassword(ctx, in.Body.Username, in.Body.Password, in.client))
	})
	publicRoute(s, "POST /session/card", "Sign in with a card", func(ctx context.Context, in *browserWith[cardSignIn]) (*cookies, error) {
		return in.signedIn(s.Access.SignInWithCard(ctx, in.Body.Code, in.client))
	})
	publicRoute(s, "POST /session/demo", "Sign in to the sample school", func(ctx context.Context, in *browserWith[demoSignIn]) (*cookies, error) {
		if !slices.ContainsFunc(s.options.Demo, func(account DemoAccount) bool { return account.UserID == in.Body.UserID }) {
			return nil, fault.NotFound()
		}
		return in.signedIn(s.Access.SignInAs(ctx, in.Body.UserID, in.client))
	})
	rawRoute(s, "DELETE /session", "Sign out", func(ctx context.Context, actor access.Actor, in *Browser) (*cookies, error) {
		return &cookies{[]http.Cookie{in.cookie(signInCookie, "", -1)}}, s.Access.SignOut(ctx, actor)
	})
	action(s, "PUT /account/password", "Change own password", func(ctx context.Context, actor access.Actor, in *browserWith[passwordChange]) error {
		return s.Access.ChangePassword(ctx, actor, in.Body.Current, in.Body.Password, in.client)
	})
	route(s, "GET /account/sign-ins", "List own sign-ins", func(ctx context.Context, actor access.Actor, _ *none) ([]access.SignIn, error) {
		return s.Access.SignIns(ctx, actor)
	})
	action(s, "DELETE /account/sign-ins", "Sign out everywhere else", func(ctx context.Context, actor access.Actor, _ *none) error {
		return s.Access.SignOutElsewhere(ctx, actor)
	})
}

func (s *server) session(ctx context.Context, token string) (Session, error) {
	session := Session{Demo: s.options.Demo}
	actor, err := s.Access.Authenticate(ctx, token)
	if fault.Is(err, fault.CodeSignedOut) {
		if session.Providers, err = s.SignOn.Choices(ctx); err != nil {
			return session, err
		}
		session.NeedsSetup, err = s.Access.NeedsSetup(ctx)
		return session, err
	} else if err != nil {
		return session, err
	}
	user, err := s.Access.Account(ctx, actor)
	session.User = &SessionUser{user.ID, user.Profile, user.PasswordHash != "", actor.Permissions()}
	return session, err
}
