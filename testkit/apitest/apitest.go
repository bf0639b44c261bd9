// Package apitest runs a school behind real HTTP, for tests that use it as
// people do.
package apitest

import (
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/api"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/school"
	"github.com/ogive/ogive/testkit/dbtest"
)

// Password is the first administrator's password. Their username is "admin".
const Password = "correct horse battery"

// School is a running school. Its jobs run only after jobtest.Start.
type School struct {
	*school.School
	URL   string
	Admin *Client

	tb      testing.TB
	config  db.Config
	skipped *atomic.Int64
}

// Empty starts a school with nobody in it.
func Empty(tb testing.TB) *School {
	tb.Helper()
	skipped := new(atomic.Int64)
	config := dbtest.Config(tb)
	config.Now = func() time.Time { return time.Now().Add(time.Duration(skipped.Load())) }
	return serve(&School{tb: tb, config: config, skipped: skipped})
}

func serve(s *School) *School {
	s.School = school.New(dbtest.Open(s.tb, s.config))
	server := httptest.NewServer(api.New(s.School, api.Options{}))
	s.tb.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// New starts a school with an administrator.
func New(tb testing.TB) *School {
	tb.Helper()
	s := Empty(tb)
	token, err := s.Access.NewSetupToken(tb.Context())
	require.NoError(tb, err)
	id, err := s.Access.SetUp(tb.Context(), access.Setup{Token: token, Name: "Admin", Username: "admin", Password: Password})
	require.NoError(tb, err)
	s.Admin = s.As(id)
	return s
}

// AnotherNode starts a second server on the same database, with nothing in memory.
func (s *School) AnotherNode() *School {
	return serve(&School{tb: s.tb, config: s.config, skipped: s.skipped})
}

// Advance moves the school's clock.
func (s *School) Advance(by time.Duration) { s.skipped.Add(int64(by)) }

// As signs a person in.
func (s *School) As(userID int64) *Client {
	s.tb.Helper()
	token, err := s.Access.SignInAs(s.tb.Context(), userID, access.Client{})
	require.NoError(s.tb, err)
	c := s.Nobody()
	c.ID = userID
	c.setCookie("ogive_sign_in", token)
	return c
}

// RoleID returns the id of a built-in role.
func (s *School) RoleID(role access.Builtin) int64 {
	s.tb.Helper()
	id, err := access.RoleID(s.DB.Read(s.tb.Context()), role)
	require.NoError(s.tb, err)
	return id
}

// Staff adds a person, without a password, and signs them in.
func (s *School) Staff(name string, role access.Builtin, department string) *Client {
	s.tb.Helper()
	return s.As(Call[access.User](s.Admin, "POST /users", access.UserDraft{
		Profile: access.Profile{Name: name, Username: strings.ReplaceAll(name, " ", "."), Department: department}, RoleIDs: []int64{s.RoleID(role)},
	}).ID)
}

// Actor returns a client's person, for calling a feature directly.
func (s *School) Actor(c *Client) access.Actor {
	s.tb.Helper()
	actor, err := s.Access.ActorOf(s.tb.Context(), c.ID)
	require.NoError(s.tb, err)
	return actor
}
