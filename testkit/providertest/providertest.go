// Package providertest runs an OpenID Connect provider on loopback. It insists on PKCE.
package providertest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/coreos/go-oidc/v3/oidc/oidctest"
	"github.com/stretchr/testify/require"
	"golang.org/x/oauth2"
)

// The one client that a provider knows.
const (
	ClientID     = "ogive"
	ClientSecret = "the-client-secret"
)

// Provider is a running provider.
type Provider struct {
	Issuer string
	// Key signs the ID tokens. Only the first one is published.
	Key    *ecdsa.PrivateKey
	tb     testing.TB
	grants sync.Map
}

type grant struct {
	request url.Values
	idToken string
}

// NewKey returns a signing key.
func NewKey(tb testing.TB) *ecdsa.PrivateKey {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(tb, err)
	return key
}

// New starts a provider.
func New(tb testing.TB) *Provider {
	p := &Provider{Key: NewKey(tb), tb: tb}
	discovery := &oidctest.Server{Algorithms: []string{oidc.ES256}, PublicKeys: []oidctest.PublicKey{{PublicKey: p.Key.Public(), KeyID: "key", Algorithm: oidc.ES256}}}
	routes := http.NewServeMux()
	routes.Handle("/", discovery)
	routes.HandleFunc("POST /token", p.redeem)
	server := httptest.NewServer(routes)
	tb.Cleanup(server.Close)
	p.Issuer = server.URL
	discovery.SetIssuer(p.Issuer)
	return p
}

// Approve does what a person does at the address that they were sent to, and returns what they come back with.
func (p *Provider) Approve(address string, claims map[string]any) (code, state string) {
	parsed, err := url.Parse(address)
	require.NoError(p.tb, err)
	request := parsed.Query()
	require.Equal(p.tb, "S256", request.Get("code_challenge_method"))
	all := map[string]any{"iss": p.Issuer, "aud": ClientID, "exp": time.Now().Add(time.Minute).Unix(), "nonce": request.Get("nonce")}
	maps.Copy(all, claims)
	encoded, err := json.Marshal(all)
	require.NoError(p.tb, err)
	code = rand.Text()
	p.grants.Store(code, grant{request, oidctest.SignIDToken(p.Key, "key", oidc.ES256, string(encoded))})
	return code, request.Get("state")
}

func (p *Provider) redeem(w http.ResponseWriter, r *http.Request) {
	stored, _ := p.grants.LoadAndDelete(r.FormValue("code"))
	g, found := stored.(grant)
	_, secret, _ := r.BasicAuth()
	w.Header().Set("Content-Type", "application/json")
	answer := map[string]string{"access_token": "unused", "token_type": "Bearer", "id_token": g.idToken}
	if !found || secret != ClientSecret || r.FormValue("redirect_uri") != g.request.Get("redirect_uri") ||
		oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) != g.request.Get("code_challenge") {
		w.WriteHeader(http.StatusBadRequest)
		answer = map[string]string{"error": "invalid_grant"}
	}
	_ = json.NewEncoder(w).Encode(answer) // It fails only if the client has gone.
}
