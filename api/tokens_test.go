package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/ogive/ogive/classroom/gradebook/importer"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/jobtest"
)

func programOf(s *apitest.School, person *apitest.Client, readOnly bool, permissions ...access.Permission) (*apitest.Client, access.Token) {
	token := apitest.Call[access.Token](person, "POST /account/tokens", access.TokenDraft{Name: "Sync", Permissions: permissions, ReadOnly: readOnly, Days: 30})
	program := s.Nobody()
	program.Header.Set("Authorization", "Bearer "+token.Secret)
	return program, token
}

func TestATokenHasOnlyItsScope(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l := s.Lesson("Maths", 1)
	program, token := programOf(s, l.Teacher, false, access.ReadBanks, access.WriteBanks)
	program.Must("POST /banks", Map{"name": "By a program"})
	program.Refused(http.StatusForbidden, "GET /classes/%d", nil, l.Class.ID)
	program.Refused(http.StatusForbidden, "POST /account/tokens", access.TokenDraft{Name: "More", Permissions: []access.Permission{access.ReadBanks}, Days: 1})
	program.Refused(http.StatusForbidden, "DELETE /account/sign-ins", nil)
	l.Teacher.Refused(http.StatusUnprocessableEntity, "POST /account/tokens", access.TokenDraft{Name: "More", Permissions: []access.Permission{access.ManageUsers}, Days: 1})

	listed := l.Teacher.Must("GET /account/tokens", nil).Body
	assert.Contains(t, listed, "used_at")
	assert.NotContains(t, listed, token.Secret)

	reader, _ := programOf(s, l.Teacher, true, access.ReadBanks, access.WriteBanks)
	reader.Must("GET /banks", nil)
	reader.Refused(http.StatusForbidden, "POST /banks", Map{"name": "By a reader"})

	office, _ := programOf(s, s.Admin, false, access.ManageUsers)
	office.Refused(http.StatusForbidden, "POST /users", Map{"name": "Eve", "role_ids": []int64{s.RoleID(access.Administrator)}})

	s.Admin.Must("PUT /roles/%d", access.RoleDraft{Name: "Teacher", Permissions: []access.Permission{access.ReadBanks}}, s.RoleID(access.Teacher))
	program.Refused(http.StatusForbidden, "POST /banks", Map{"name": "After the role changed"})
}

func TestATokenEnds(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	for name, end := range map[string]func(person *apitest.Client, token access.Token, user Map){
		"revoked": func(person *apitest.Client, token access.Token, _ Map) {
			person.Must("DELETE /account/tokens/%d", nil, token.ID)
		},
		"disabled": func(_ *apitest.Client, _ access.Token, user Map) { user["disabled"] = true },
		"reset":    func(_ *apitest.Client, _ access.Token, user Map) { user["password"] = apitest.Password },
	} {
		person := s.Staff(name, access.Teacher, "")
		program, token := programOf(s, person, false, access.ReadBanks)
		program.Must("GET /banks", nil)
		user := Map{"name": name, "username": name, "role_ids": []int64{s.RoleID(access.Teacher)}}
		end(person, token, user)
		s.Admin.Must("PUT /users/%d", user, person.ID)
		program.Refused(http.StatusUnauthorized, "GET /banks", nil)
	}
	program, _ := programOf(s, s.Admin, false, access.ReadBanks)
	s.Advance(31 * 24 * time.Hour)
	program.Refused(http.StatusUnauthorized, "GET /banks", nil)
}

func TestAJobStaysWithinItsTokensScope(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	jobtest.Start(t, s.Jobs)
	office, _ := programOf(s, s.Admin, false, access.ManageUsers)
	people := "Name,Role\nEve Adams,Administrator\n"
	for i := range 2000 {
		people += fmt.Sprintf("Pupil %d,Student\n", i)
	}
	upload := importer.Upload{File: []byte(people), Choices: importer.Choices{Words: map[string]string{"Administrator": "Administrator"}}}
	preview := apitest.Call[importer.Preview](office, "POST /people-import-preview", upload)
	id := apitest.Call[importer.Import](office, "POST /people-imports", importer.Commitment{Upload: upload, Fingerprint: preview.Fingerprint}).JobID
	assert.Contains(t, jobtest.Wait(t, s.DB, id).Error.String(), "which you do not have yourself")
	assert.NotContains(t, s.Admin.Must("GET /users?q=eve", nil).Body, "Adams")

	office.Must("GET /jobs/%d", nil, id)
	auditor, _ := programOf(s, s.Admin, false, access.ReadAudit)
	auditor.Refused(http.StatusForbidden, "GET /jobs/%d", nil, id)
}

func TestNoTokenSetsItsOwnersPassword(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	all := slices.DeleteFunc(s.Actor(s.Admin).Permissions(), func(p access.Permission) bool { return p == access.TakeTests })
	program, _ := programOf(s, s.Admin, false, all...)
	user := Map{"name": "Admin", "username": "admin", "role_ids": []int64{s.RoleID(access.Administrator)}}
	program.Must("PUT /users/%d", user, s.Admin.ID)
	user["password"] = apitest.Password
	program.Refused(http.StatusForbidden, "PUT /users/%d", user, s.Admin.ID)
}
