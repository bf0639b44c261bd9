package api_test

import (
	"strings"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/testkit/apitest"
)

func init() {
	expect("POST /banks/{id}/item-changes", owners, func(w *world) call { return onBank(w).with(Map{"action": "tag", "tag": "seen", "matching": Map{}}) })
	expect("GET /banks/{id}/facets", bankReaders, onBank)
	expect("GET /banks/{id}/coverage", bankReaders, onBank)
	expect("GET /banks/{id}/passages", bankReaders, onBank)
	expect("POST /banks/{id}/similar-items", bankReaders, func(w *world) call { return onBank(w).with(w.Items[1].Content) })
	expect("GET /banks/{id}/items/{item_id}/tests", bankReaders, onItem)
	expect("GET /banks/{id}/items/{item_id}/comments", bankReaders, onItem)
	expect("POST /banks/{id}/items/{item_id}/comments", bankReaders, func(w *world) call { return onItem(w).with(Map{"text": "Good"}) })
	expect("GET /review-queue", staff, plain)

	expect("GET /settings", adminOnly, plain)
	expect("PUT /settings", adminOnly, func(*world) call { return on().with(Map{}) })
	expect("POST /media", teachers, func(*world) call { return on().with(picture) })
	expect("GET /media/{id}", signedIn, func(w *world) call { return on(strings.TrimPrefix(upload(w.Teacher, picture), item.MediaPath)) })

	// The student's spoken answer, in a bank of its own so that other routes meet only choice items.
	onSpoken := func(w *world) call {
		if w.spoken.ids == nil {
			state := w.Students[0].Start(assignOnly(w.Lesson, blueprint.Diagnostic, speakingItem))
			w.Students[0].Must(sendAnswer, Map{"position": 0, "answer": Map{}, "recording": sound.Bytes}, state.AttemptID)
			w.spoken = on(state.AttemptID, 0)
		}
		return w.spoken
	}
	resultReaders := []persona{admin, teacher, head, student}
	expect("GET /assignments/{id}/marking", classReaders, onAssignment)
	expect("GET /attempts/{id}/marking", resultReaders, func(w *world) call { return on(onSpoken(w).ids[0]) })
	expect("GET /attempts/{id}/answers/{position}/recording", resultReaders, onSpoken)
	expect("PUT /attempts/{id}/answers/{position}/mark", owners, func(w *world) call { return onSpoken(w).with(Map{"score": 1}) })
}

var (
	picture = apitest.Raw{ContentType: "application/octet-stream", Bytes: []byte(`<svg xmlns="http://www.w3.org/2000/svg"><circle r="4"/></svg>`)}
	sound   = apitest.Raw{ContentType: "application/octet-stream", Bytes: []byte("RIFF\x24\x00\x00\x00WAVEfmt ")}
)

func upload(c *apitest.Client, file apitest.Raw) string {
	return apitest.Call[Map](c, "POST /media", file)["address"].(string)
}
