package api_test

import (
	"maps"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/api"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/signon"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/providertest"
)

const redirectURI = "https://ogive.school.example/sign-on"

type signOnSchool struct {
	*apitest.School
	remote   *providertest.Provider
	provider signon.Provider
}

func providerDraft(remote *providertest.Provider, rules signon.Rules) signon.Draft {
	rules.Domains = []string{" @School.example"}
	return signon.Draft{Name: "Keycloak", Issuer: remote.Issuer, ClientID: providertest.ClientID, ClientSecret: providertest.ClientSecret, Rules: rules}
}

func newSignOnSchool(t *testing.T, rules func(*apitest.School) signon.Rules) signOnSchool {
	s := signOnSchool{School: apitest.New(t), remote: providertest.New(t)}
	s.provider = apitest.Call[signon.Provider](s.Admin, "POST /providers", providerDraft(s.remote, rules(s.School)))
	return s
}

func noRules(*apitest.School) signon.Rules { return signon.Rules{} }

func (s signOnSchool) leave(browser *apitest.Client, claims Map) signon.Return {
	address := apitest.Call[map[string]string](browser, "POST /session/sign-on", Map{"provider_id": s.provider.ID, "redirect_uri": redirectURI})["address"]
	code, state := s.remote.Approve(address, claims)
	return signon.Return{Code: code, State: state, RedirectURI: redirectURI}
}

// signOn returns who ends up signed in, or the refusal.
func (s signOnSchool) signOn(claims Map) (*api.SessionUser, string) {
	browser := s.Nobody()
	response := browser.Send("POST /session/sign-on/return", s.leave(browser, claims))
	return apitest.Get[api.Session](browser, "/session").User, response.Body
}

func (s signOnSchool) add(name, email string, role access.Builtin) access.User {
	return apitest.Call[access.User](s.Admin, "POST /users", Map{"name": name, "email": email, "role_ids": []int64{s.RoleID(role)}})
}

func person(subject, email string, more ...Map) Map {
	claims := Map{"sub": subject, "email": email, "email_verified": true, "name": "Someone New"}
	for _, m := range more {
		maps.Copy(claims, m)
	}
	return claims
}

func TestSignOnFindsAnAccountByItsVerifiedAddressOnly(t *testing.T) {
	t.Parallel()
	s := newSignOnSchool(t, noRules)
	ada := s.add("Ada", "ada@school.example", access.Teacher)
	s.add("Outsider", "out@elsewhere.example", access.Teacher)
	s.add("Twin 1", "family@school.example", access.Student)
	s.add("Twin 2", "family@school.example", access.Student)
	assert.Equal(t, []signon.Choice{{ID: s.provider.ID, Name: "Keycloak"}}, apitest.Get[api.Session](s.Nobody(), "/session").Providers)
	assert.NotContains(t, s.Admin.Must("GET /providers", nil).Body, providertest.ClientSecret)

	for want, claims := range map[string]Map{
		"has not verified":                 person("x", "ada@school.example", Map{"email_verified": false}),
		"not verified your":                person("x", "ada@school.example", Map{"email_verified": nil, "preferred_username": "ada@school.example"}),
		"not one of this school":           person("x", "out@elsewhere.example"),
		"is not one of":                    person("x", "ada@school.example.elsewhere.example"),
		"Several accounts":                 person("x", "family@school.example"),
		"has no role":                      person("x", "stranger@school.example"),
		"did not confirm":                  person("x", "ada@school.example", Map{"nonce": "another"}),
		"did not confirm who":              person("x", "ada@school.example", Map{"aud": "another client"}),
		"did not confirm who you":          person("x", "ada@school.example", Map{"exp": 1}),
		"Keycloak did not confirm who you": person("x", "ada@school.example", Map{"iss": "https://other.example"}),
	} {
		user, refusal := s.signOn(claims)
		assert.Nil(t, user, want)
		assert.Contains(t, refusal, want)
	}

	user, _ := s.signOn(person("ada", "Ada@School.example", Map{"email_verified": nil, "xms_edov": true}))
	require.NotNil(t, user)
	assert.Equal(t, ada.ID, user.ID)
	user, _ = s.signOn(person("ada", "married-name@school.example"))
	assert.Equal(t, ada.ID, user.ID, "the subject identifies her from now on")

	_, refusal := s.signOn(person("a later Ada", "ada@school.example"))
	assert.Contains(t, refusal, "linked to someone else")
	s.Admin.Must("DELETE /users/%d/sign-on", nil, ada.ID)
	user, _ = s.signOn(person("a later Ada", "ada@school.example"))
	assert.Equal(t, ada.ID, user.ID)

	s.Admin.Must("PUT /users/%d", access.UserDraft{Profile: ada.Profile, RoleIDs: ada.RoleIDs, Disabled: true}, ada.ID)
	_, refusal = s.signOn(person("a later Ada", "ada@school.example"))
	assert.Contains(t, refusal, "disabled")
}

func TestSignOnEndsOnlyInTheBrowserThatBeganIt(t *testing.T) {
	t.Parallel()
	s := newSignOnSchool(t, noRules)
	s.add("Ada", "ada@school.example", access.Teacher)
	ada, browser, other := person("ada", "ada@school.example"), s.Nobody(), s.Nobody()
	back := s.leave(browser, ada)
	other.Refused(http.StatusForbidden, "POST /session/sign-on/return", back)
	own := s.leave(other, ada)
	other.Refused(http.StatusForbidden, "POST /session/sign-on/return", back)
	other.Refused(http.StatusConflict, "POST /session/sign-on/return", signon.Return{Code: back.Code, State: own.State, RedirectURI: redirectURI})

	// Saving without the secret keeps it, and another node can finish.
	s.Admin.Must("PUT /providers/%d", s.provider.Draft, s.provider.ID)
	back = s.leave(browser, ada)
	browser.At(s.AnotherNode()).Must("POST /session/sign-on/return", back)
	browser.Refused(http.StatusForbidden, "POST /session/sign-on/return", back)

	s.remote.Key = providertest.NewKey(t)
	user, _ := s.signOn(ada)
	assert.Nil(t, user, "a signature by an unpublished key")
}

func TestGroupsGiveAndTakeRoles(t *testing.T) {
	t.Parallel()
	s := newSignOnSchool(t, func(s *apitest.School) signon.Rules {
		return signon.Rules{GroupsClaim: "realm_access.roles", DefaultRole: s.RoleID(access.Student), Groups: []signon.GroupRole{
			{Group: "staff", RoleID: s.RoleID(access.Teacher)}, {Group: "it", RoleID: s.RoleID(access.Administrator)},
		}}
	})
	in := func(groups ...string) Map { return Map{"realm_access": Map{"roles": groups}} }
	user, _ := s.signOn(person("new", "new@school.example", in("/Staff", "choir")))
	assert.Equal(t, "Someone New", user.Name)
	assert.Contains(t, user.Permissions, access.ManageClasses)
	user, _ = s.signOn(person("new", "new@school.example", in()))
	assert.Equal(t, []access.Permission{access.TakeTests}, user.Permissions)

	s.add("Rev", "rev@school.example", access.Reviewer)
	user, _ = s.signOn(person("rev", "rev@school.example"))
	assert.Contains(t, user.Permissions, access.ReviewItems, "a role that no group gives is left alone")

	s.Admin.Must("PUT /users/%d", Map{"name": "Admin", "username": "admin", "email": "admin@school.example", "role_ids": []int64{s.RoleID(access.Administrator)}}, s.Admin.ID)
	user, _ = s.signOn(person("admin", "admin@school.example", in()))
	assert.Contains(t, user.Permissions, access.ManageRoles, "the last administrator")

	// A teacher who has seen a card must not gain what the groups give its account.
	lesson := s.Lesson("Class", 0)
	lesson.Teacher.Must("POST /classes/%d/students", Map{"students": []Map{{"name": "Bait", "email": "it@school.example"}}}, lesson.Class.ID)
	user, _ = s.signOn(person("it", "it@school.example"))
	seen := s.As(user.ID)
	card := cardOf(lesson, seen)
	s.signOn(person("it", "it@school.example", in("it")))
	seen.Refused(http.StatusUnauthorized, "GET /users", nil)
	s.Nobody().Refused(http.StatusUnprocessableEntity, "POST /session/card", Map{"code": card})
}

func TestAProviderIsCheckedBeforeItIsSaved(t *testing.T) {
	t.Parallel()
	s, remote := apitest.New(t), providertest.New(t)
	for _, c := range []struct {
		field string
		spoil func(*signon.Draft)
	}{
		{"issuer", func(d *signon.Draft) { d.Issuer = "accounts.example" }},
		{"issuer", func(d *signon.Draft) { d.Issuer += "/no-such-realm" }},
		{"client_id", func(d *signon.Draft) { d.ClientID = " " }},
		{"domains", func(d *signon.Draft) { d.Rules.Domains = nil }},
		{"domains", func(d *signon.Draft) { d.Rules.Domains = []string{"*"} }},
		{"groups", func(d *signon.Draft) { d.Rules.Groups = []signon.GroupRole{{Group: "staff", RoleID: 999}} }},
		{"default_role_id", func(d *signon.Draft) { d.Rules.DefaultRole = s.RoleID(access.Administrator) }},
	} {
		draft := providerDraft(remote, signon.Rules{})
		c.spoil(&draft)
		assert.Equal(t, c.field, s.Admin.Refused(http.StatusUnprocessableEntity, "POST /providers", draft).Field)
	}
}
