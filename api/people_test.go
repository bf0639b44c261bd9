package api_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/apitest"
)

func withRole(s *apitest.School, name string, permissions ...access.Permission) (*apitest.Client, access.Role) {
	role := apitest.Call[access.Role](s.Admin, "POST /roles", access.RoleDraft{Name: name, Permissions: permissions})
	return s.As(apitest.Call[access.User](s.Admin, "POST /users", Map{"name": name, "role_ids": []int64{role.ID}}).ID), role
}

func TestAChangedRoleAppliesAtOnceOnEveryNode(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	assistant, role := withRole(s, "Assistant")
	assistant = assistant.At(s.AnotherNode())
	assistant.Refused(http.StatusForbidden, "GET /banks", nil)
	s.Admin.Must("PUT /roles/%d", access.RoleDraft{Name: "Assistant", Permissions: []access.Permission{access.ReadBanks}}, role.ID)
	assistant.Must("GET /banks", nil)
	s.Admin.Must("PUT /roles/%d", access.RoleDraft{Name: "Assistant"}, role.ID)
	assistant.Refused(http.StatusForbidden, "GET /banks", nil)

	log := apitest.Get[db.Page[audit.Entry]](s.Admin, "/audit?q=changed+ASSISTANT&per_page=1")
	assert.EqualValues(t, 2, log.Total)
	assert.Equal(t, "Changed the role Assistant. Granted: –. Withdrawn: Open own and shared banks", log.Rows[0].Message.String())
	s.Admin.Refused(http.StatusConflict, "DELETE /roles/%d", nil, role.ID)
}

func TestTheLastAdministratorStays(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	administrator, teacher := []int64{s.RoleID(access.Administrator)}, []int64{s.RoleID(access.Teacher)}
	stepDown := Map{"name": "Admin", "username": "admin", "role_ids": teacher}
	s.Admin.Refused(http.StatusConflict, "PUT /users/%d", stepDown, s.Admin.ID)
	s.Admin.Refused(http.StatusConflict, "PUT /users/%d", Map{"name": "Admin", "username": "admin", "role_ids": administrator, "disabled": true}, s.Admin.ID)
	s.Admin.Refused(http.StatusConflict, "PUT /roles/%d", access.RoleDraft{Name: "Administrator"}, administrator[0])

	s.Staff("Cannot sign in", access.Administrator, "")
	s.Admin.Refused(http.StatusConflict, "PUT /users/%d", stepDown, s.Admin.ID)
	s.Admin.Must("POST /users", Map{"name": "Heir", "username": "heir", "password": apitest.Password, "role_ids": administrator})
	s.Admin.Must("PUT /users/%d", stepDown, s.Admin.ID)
}

func TestNobodyHandsOutMoreThanTheyHold(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	office, role := withRole(s, "Office", access.ManageUsers, access.ManageRoles)
	administrator := []int64{s.RoleID(access.Administrator)}
	office.Refused(http.StatusForbidden, "PUT /users/%d", Map{"name": "Office", "role_ids": administrator}, office.ID)
	office.Refused(http.StatusForbidden, "PUT /users/%d", Map{"name": "Admin", "username": "admin", "password": "taken over now", "role_ids": administrator}, s.Admin.ID)
	office.Refused(http.StatusForbidden, "PUT /roles/%d", access.RoleDraft{Name: "Office", Permissions: []access.Permission{access.AllClasses}}, role.ID)
	office.Must("POST /users", Map{"name": "Ada", "role_ids": []int64{s.RoleID(access.Student)}})
}

func TestSearchIgnoresCaseAndAccentsAndHasNoWildcards(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	for _, name := range []string{"Zoë Ångström", "ЖЕНЯ", "100%"} {
		s.Staff(name, access.Teacher, "")
	}
	for search, want := range map[string]int64{"angstrom+ZOE": 1, "женя": 1, "%25": 1, "_": 0, "%00": 4, "'": 0} {
		assert.Equal(t, want, apitest.Get[db.Page[access.User]](s.Admin, "/users?q=%s", search).Total, search)
	}
	problem := s.Admin.Refused(http.StatusUnprocessableEntity, "POST /users", Map{"name": "Twin", "username": "женя", "role_ids": []int64{s.RoleID(access.Teacher)}})
	assert.Equal(t, "username", problem.Field)
}
