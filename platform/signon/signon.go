package signon

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Service is the package's entry point.
type Service struct {
	db     *db.DB
	access *access.Service
	// discovered holds each issuer's endpoints and keys.
	discovered sync.Map
}

// New returns the service.
func New(database *db.DB, accounts *access.Service) *Service {
	return &Service{db: database, access: accounts}
}

var patient = &http.Client{Timeout: 10 * time.Second}

func (s *Service) discoverAnew(ctx context.Context, issuer string) (*oidc.Provider, error) {
	found, err := oidc.NewProvider(oidc.ClientContext(ctx, patient), issuer)
	if err == nil {
		s.discovered.Store(issuer, found)
	}
	return found, err
}

// A flow is one trip to a provider and back. The browser keeps it as a ticket,
// so that any node can finish it; the state and the nonce are derived from its PKCE verifier.
type flow struct {
	provider Provider
	remote   *oidc.Provider
	config   oauth2.Config
	verifier string
}

func (f flow) derive(purpose string) string {
	return oauth2.S256ChallengeFromVerifier(purpose + strconv.FormatInt(f.provider.ID, 10) + ":" + f.verifier)
}

func (s *Service) flowOf(ctx context.Context, providerID int64, verifier, redirectURI string) (f flow, err error) {
	if f.provider, err = db.One[Provider](s.db.Read(ctx).Where("id = ?", providerID)); err != nil {
		return f, err
	}
	cached, _ := s.discovered.Load(f.provider.Issuer)
	if f.remote, _ = cached.(*oidc.Provider); f.remote == nil {
		if f.remote, err = s.discoverAnew(ctx, f.provider.Issuer); err != nil {
			return f, f.failed(err)
		}
	}
	f.verifier, f.config = verifier, oauth2.Config{
		ClientID: f.provider.ClientID, ClientSecret: f.provider.ClientSecret, Endpoint: f.remote.Endpoint(),
		RedirectURL: redirectURI, Scopes: []string{oidc.ScopeOpenID, "email", "profile"},
	}
	return f, nil
}

func (f flow) failed(cause error) error {
	// A provider's own description of a refusal may quote the code.
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](cause); ok {
		cause = fmt.Errorf("the token endpoint answered %s %s", refusal.Response.Status, refusal.ErrorCode)
	}
	slog.Warn("sign-on failed", "issuer", f.provider.Issuer, "error", cause)
	return fault.Conflict("{{provider}} did not confirm who you are. Try again; if it goes on, tell your administrator.", "provider", f.provider.Name)
}

// Begin returns where to send the browser, and the ticket that it must bring
// back. The provider accepts only a redirect address that is registered with it.
func (s *Service) Begin(ctx context.Context, providerID int64, redirectURI string) (address, ticket string, err error) {
	f, err := s.flowOf(ctx, providerID, oauth2.GenerateVerifier(), redirectURI)
	if err != nil {
		return "", "", err
	}
	// Computers are shared, so the provider must not silently reuse the last child's account.
	address = f.config.AuthCodeURL(f.derive("state"), oauth2.S256ChallengeOption(f.verifier), oidc.Nonce(f.derive("nonce")),
		oauth2.SetAuthURLParam("prompt", promptFor(f.provider.Issuer)))
	return address, fmt.Sprintf("%d.%s", providerID, f.verifier), nil
}

// promptFor asks for the password again, except of Google, which offers only a choice of account.
func promptFor(issuer string) string {
	if issuer == google {
		return "select_account"
	}
	return "login"
}

// Return is what the provider sent the browser back with.
type Return struct {
	Code        string `json:"code" maxLength:"8000"`
	State       string `json:"state" maxLength:"200"`
	RedirectURI string `json:"redirect_uri" maxLength:"500"`
}

// Finish checks what came back against the browser's ticket, and returns a sign-in token.
func (s *Service) Finish(ctx context.Context, ticket string, back Return, client access.Client) (string, error) {
	stale := fault.New(fault.CodeForbidden, "This sign-in took too long, or began in another window. Please start again.")
	id, verifier, _ := strings.Cut(ticket, ".")
	providerID, err := strconv.ParseInt(id, 10, 64)
	if err != nil {
		return "", stale
	}
	f, err := s.flowOf(ctx, providerID, verifier, back.RedirectURI)
	if err != nil {
		return "", err
	}
	if subtle.ConstantTimeCompare([]byte(back.State), []byte(f.derive("state"))) != 1 {
		return "", stale
	}
	subject, told, err := f.redeem(oidc.ClientContext(ctx, patient), back.Code)
	if err != nil {
		return "", f.failed(err)
	}
	person, err := f.provider.vouch(subject, told)
	if err != nil {
		return "", err
	}
	return s.access.SignInVouched(ctx, person, client)
}

func (f flow) redeem(ctx context.Context, code string) (subject string, told claims, err error) {
	granted, err := f.config.Exchange(ctx, code, oauth2.VerifierOption(f.verifier))
	if err != nil {
		return "", nil, err
	}
	raw, _ := granted.Extra("id_token").(string)
	token, err := f.remote.Verifier(&oidc.Config{ClientID: f.provider.ClientID}).Verify(ctx, raw)
	if err != nil {
		return "", nil, err
	}
	if token.Nonce != f.derive("nonce") || token.Subject == "" {
		return "", nil, errors.New("the ID token has the wrong nonce, or no subject")
	}
	err = token.Claims(&told)
	return token.Subject, told, err
}
