package api_test

import (
	"net/http"

	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/signon"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/providertest"
)

func init() {
	draft := func(w *world) signon.Draft { return providerDraft(providertest.New(w.t), signon.Rules{}) }
	newProvider := func(w *world) int64 {
		return apitest.Call[signon.Provider](w.School.Admin, "POST /providers", draft(w)).ID
	}
	expect("POST /session/sign-on", everyone, func(w *world) call { return on().with(Map{"provider_id": newProvider(w), "redirect_uri": redirectURI}) })
	expect("POST /session/sign-on/return", everyone, func(*world) call { return on().with(signon.Return{}) }).status = http.StatusForbidden
	expect("GET /providers", adminOnly, plain)
	expect("POST /providers", adminOnly, func(w *world) call { return on().with(draft(w)) })
	expect("PUT /providers/{id}", adminOnly, func(w *world) call { return on(newProvider(w)).with(draft(w)) })
	expect("DELETE /providers/{id}", adminOnly, func(w *world) call { return on(newProvider(w)) })

	token := access.TokenDraft{Name: "Sync", Permissions: []access.Permission{access.ReadBanks}, Days: 1}
	expect("GET /account/tokens", staff, plain)
	expect("POST /account/tokens", staff, func(*world) call { return on().with(token) })
	expect("DELETE /account/tokens/{id}", []persona{teacher}, func(w *world) call {
		return on(apitest.Call[access.Token](w.Teacher, "POST /account/tokens", token).ID)
	})

	leaver := func(w *world) int64 { return w.School.Staff(w.unique("Leaver"), access.Teacher, "").ID }
	expect("DELETE /users/{id}/sign-on", adminOnly, func(w *world) call { return on(leaver(w)) })
	expect("POST /users/{id}/hand-over", adminOnly, func(w *world) call { return on(leaver(w)).with(Map{"successor_id": w.ids[teacher]}) })
	expect("GET /users/{id}/export", adminOnly, func(w *world) call { return on(w.ids[student]) })
	expect("POST /users/{id}/erase", adminOnly, func(w *world) call {
		name := w.unique("Gone")
		return on(w.Enrol(name).ID).with(Map{"name": name})
	})
	expect("POST /classes/archive", owners, func(w *world) call {
		return on().with(Map{"ids": []int64{apitest.Call[roster.Class](w.Teacher, "POST /classes", Map{"name": w.unique("Old")}).ID}})
	})
}
