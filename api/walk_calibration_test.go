package api_test

import (
	"net/http"

	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/calibration"
	"github.com/ogive/ogive/platform/jobs"
	"github.com/ogive/ogive/testkit/apitest"
)

func init() {
	calibrated := func(w *world) call {
		id, err := w.School.Calibration.RunNow(w.t.Context(), w.Bank.ID)
		require.NoError(w.t, err)
		return on(id)
	}
	expect("GET /banks/{id}/calibration", bankReaders, onBank)
	expect("POST /banks/{id}/calibration", owners, func(w *world) call {
		for _, owner := range []*apitest.Client{w.Teacher, w.School.Admin} {
			if id := apitest.Get[calibration.Overview](owner, "/banks/%d/calibration", w.Bank.ID).JobID; id != 0 {
				owner.Must("POST /jobs/%d/cancel", nil, id)
			}
		}
		return onBank(w)
	})
	expect("GET /banks/{id}/items/{item_id}/calibration", bankReaders, onItem)
	expect("DELETE /banks/{id}/items/{item_id}/calibration", owners, onItem)
	expect("GET /calibrations/{id}", bankReaders, calibrated)
	expect("GET /calibrations/{id}/items", bankReaders, calibrated)
	expect("GET /calibrations/{id}/export", bankReaders, calibrated)
	expect("POST /calibrations/{id}/apply", owners, func(w *world) call { return calibrated(w).with(Map{"all": true}) })
	expect("POST /calibrations/{id}/roll-back", owners, func(w *world) call {
		c := calibrated(w)
		w.Teacher.Must("POST /calibrations/%d/apply", Map{"all": true}, c.ids...)
		return c
	})

	upload := func(w *world) calibration.Upload {
		return calibration.Upload{File: []byte("student,q1\n" + w.unique("s") + ",1\nother,0"), Cells: "scores", Name: private + " paper", ItemIDs: []int64{w.Items[1].ID}}
	}
	onSheet := func(w *world) call {
		return on(apitest.Call[calibration.Sheet](w.Teacher, "POST /banks/%d/answer-sheets", upload(w), w.Bank.ID).ID)
	}
	expect("GET /banks/{id}/answer-sheets", bankReaders, onBank)
	expect("POST /banks/{id}/answer-sheet-preview", owners, func(w *world) call { return onBank(w).with(upload(w)) })
	expect("POST /banks/{id}/answer-sheets", owners, func(w *world) call { return onBank(w).with(upload(w)) })
	expect("PATCH /answer-sheets/{id}", owners, func(w *world) call { return onSheet(w).with(Map{"archived": true}) })
	for _, suffix := range []string{"", "/export"} {
		expect("GET /answer-sheets/{id}/analysis"+suffix, bankReaders, onSheet)
		expect("GET /tests/{id}/analysis"+suffix, classReaders, onTest)
	}

	expect("POST /test-trials", owners, func(w *world) call { return on().with(w.TestDraft(blueprint.Ability)) })
	onJob := func(w *world) call {
		return on(apitest.Call[jobs.Job](w.Teacher, "POST /test-trials", w.TestDraft(blueprint.Ability)).ID)
	}
	expect("GET /test-trials/{id}", []persona{teacher}, onJob).status = http.StatusConflict
	expect("GET /jobs/{id}", []persona{teacher}, onJob)
	expect("POST /jobs/{id}/cancel", []persona{teacher}, onJob)
}
