package api_test

import (
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/api"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/testkit/apitest"
)

var (
	rightPassword = Map{"username": " ADMIN ", "password": apitest.Password}
	wrongPassword = Map{"username": "admin", "password": "not the password"}
)

func TestTheSetupLinkWorksOnce(t *testing.T) {
	t.Parallel()
	s := apitest.Empty(t)
	browser := s.Nobody()
	assert.True(t, apitest.Get[api.Session](browser, "/session").NeedsSetup)
	token, err := s.Access.NewSetupToken(t.Context())
	require.NoError(t, err)
	setup := access.Setup{Token: "guess", Name: "Sam", Username: "sam", Password: apitest.Password}
	browser.Refused(http.StatusForbidden, "POST /session/setup", setup)

	setup.Token = token
	cookie := browser.Must("POST /session/setup", setup).Header.Get("Set-Cookie")
	assert.Contains(t, cookie, "HttpOnly; SameSite=Lax")
	assert.Len(t, apitest.Get[api.Session](browser, "/session").User.Permissions, len(access.Catalogue))

	setup.Username = "eve"
	s.Nobody().Refused(http.StatusForbidden, "POST /session/setup", setup)
	token, err = s.Access.NewSetupToken(t.Context())
	require.NoError(t, err)
	assert.Empty(t, token)
}

func TestGuessingIsThrottledPerAccountAndNotPerAddress(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l := s.Lesson("Oak", 1)
	own, guesser := s.Nobody(), s.Nobody()
	own.Must("POST /session/password", rightPassword)

	var checked atomic.Int64
	var guesses sync.WaitGroup
	for range 12 {
		guesses.Go(func() {
			if guesser.Send("POST /session/password", wrongPassword).Status == http.StatusUnprocessableEntity {
				checked.Add(1)
			}
		})
	}
	guesses.Wait()
	assert.EqualValues(t, 5, checked.Load(), "guesses sent together are counted too")
	guesser.Refused(http.StatusTooManyRequests, "POST /session/password", rightPassword)

	own.Must("POST /session/password", rightPassword)
	s.Nobody().Must("POST /session/card", Map{"code": cardOf(l, l.Students[0])})
	s.Advance(time.Minute)
	s.Nobody().Must("POST /session/password", rightPassword)
}

func TestAnUnknownUsernameLooksLikeAWrongPassword(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	s.Lesson("Oak", 1)
	wrong := s.Nobody().Send("POST /session/password", wrongPassword)
	for _, username := range []string{"stranger", "", "\x00"} {
		assert.Equal(t, wrong.Body, s.Nobody().Send("POST /session/password", Map{"username": username, "password": ""}).Body)
	}
}

func TestSignInsEnd(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	signedOut := func(c *apitest.Client) { c.Refused(http.StatusUnauthorized, "GET /banks", nil) }

	elsewhere := s.As(s.Admin.ID)
	s.Admin.Must("DELETE /account/sign-ins", nil)
	signedOut(elsewhere)

	elsewhere = s.As(s.Admin.ID)
	s.Admin.Must("PUT /account/password", Map{"current": apitest.Password, "password": "a brand new password"})
	signedOut(elsewhere)
	s.Nobody().Refused(http.StatusUnprocessableEntity, "POST /session/password", rightPassword)

	teacher := s.Staff("Tess", access.Teacher, "")
	s.Admin.Must("PUT /users/%d", Map{"name": "Tess", "disabled": true, "role_ids": []int64{s.RoleID(access.Teacher)}}, teacher.ID)
	signedOut(teacher)

	s.Advance(access.SignInLifetime)
	signedOut(s.Admin)
}

func TestCards(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l := s.Lesson("Oak", 1)
	old, tablet := cardOf(l, l.Students[0]), s.Nobody()
	tablet.Must("POST /session/card", Map{"code": " " + strings.ToLower(strings.ReplaceAll(old, "-", " "))})
	assert.Equal(t, l.Students[0].ID, apitest.Get[api.Session](tablet, "/session").User.ID)

	fresh := cardOf(l, l.Students[0])
	tablet.Refused(http.StatusUnauthorized, "GET /tasks", nil)
	tablet.Refused(http.StatusUnprocessableEntity, "POST /session/card", Map{"code": old})
	tablet.Must("POST /session/card", Map{"code": fresh})

	// The teacher has seen the card, so it must not follow the student into a greater role.
	roles := []int64{s.RoleID(access.Student), s.RoleID(access.Administrator)}
	s.Admin.Must("PUT /users/%d", Map{"name": "Promoted", "role_ids": roles}, l.Students[0].ID)
	tablet.Refused(http.StatusUnauthorized, "GET /users", nil)
	tablet.Refused(http.StatusUnprocessableEntity, "POST /session/card", Map{"code": fresh})
	l.Teacher.Refused(http.StatusConflict, "POST /classes/%d/cards", Map{"student_ids": []int64{l.Students[0].ID}}, l.Class.ID)
}

func TestRequestsFromAnotherSiteAreRefused(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	for name, value := range map[string]string{"Sec-Fetch-Site": "same-site", "Origin": "http://elsewhere.example"} {
		s.Admin.Header = http.Header{name: {value}}
		s.Admin.Refused(http.StatusForbidden, "POST /banks", Map{"name": "Forged"})
	}
	s.Admin.Header = http.Header{"Origin": {s.URL}}
	s.Admin.Must("POST /banks", Map{"name": "Ours"})
}

func TestPagesCarryAStrictPolicy(t *testing.T) {
	t.Parallel()
	s := apitest.Empty(t)
	seen := map[string]bool{}
	for _, path := range []string{"/", "/banks/3", "/play/1"} {
		response, err := http.Get(s.URL + path)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		policy := response.Header.Get("Content-Security-Policy")
		assert.Contains(t, policy, "default-src 'none'; script-src 'self';")
		assert.NotContains(t, policy, "unsafe")
		assert.False(t, seen[policy], "each page has its own nonce")
		seen[policy] = true
	}
}
