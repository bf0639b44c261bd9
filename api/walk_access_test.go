package api_test

import (
	"net/http"

	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/testkit/apitest"
)

func init() {
	expect("GET /session", everyone, plain)
	expect("POST /session/setup", everyone, func(*world) call {
		return on().with(access.Setup{Token: "guess", Name: "Eve", Username: "eve", Password: apitest.Password})
	}).status = http.StatusForbidden
	expect("POST /session/password", everyone, func(*world) call { return on().with(Map{"username": "admin", "password": apitest.Password}) })
	expect("POST /session/card", everyone, func(w *world) call { return on().with(Map{"code": cardOf(w.Lesson, w.Students[1])}) })
	expect("POST /session/demo", everyone, func(w *world) call { return on().with(Map{"user_id": w.ids[admin]}) }).status = http.StatusNotFound
	expect("DELETE /session", signedIn, plain)
	expect("PUT /account/password", signedIn, func(*world) call {
		return on().with(Map{"current": "not the current one", "password": "another long password"})
	}).status = http.StatusUnprocessableEntity
	expect("GET /account/sign-ins", signedIn, plain)
	expect("DELETE /account/sign-ins", signedIn, plain)

	userDraft := func(w *world) Map {
		return Map{"name": w.unique("User"), "role_ids": []int64{w.School.RoleID(access.Reviewer)}}
	}
	expect("GET /users", adminOnly, plain)
	expect("POST /users", adminOnly, func(w *world) call { return on().with(userDraft(w)) })
	expect("PUT /users/{id}", adminOnly, func(w *world) call {
		return on(apitest.Call[access.User](w.School.Admin, "POST /users", userDraft(w)).ID).with(userDraft(w))
	})
	expect("POST /users/{id}/merge", adminOnly, func(w *world) call {
		return on(w.Students[1].ID).with(Map{"duplicate_id": w.Enrol(w.unique("Twin")).ID})
	})
	expect("GET /colleagues", teachers, plain)

	roleDraft := func(w *world) access.RoleDraft { return access.RoleDraft{Name: w.unique("Role")} }
	newRole := func(w *world) int64 { return apitest.Call[access.Role](w.School.Admin, "POST /roles", roleDraft(w)).ID }
	expect("GET /roles", adminOnly, plain)
	expect("POST /roles", adminOnly, func(w *world) call { return on().with(roleDraft(w)) })
	expect("PUT /roles/{id}", adminOnly, func(w *world) call { return on(newRole(w)).with(roleDraft(w)) })
	expect("DELETE /roles/{id}", adminOnly, func(w *world) call { return on(newRole(w)) })
	expect("GET /audit", adminOnly, plain)
}
