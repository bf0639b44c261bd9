package api_test

import (
	"github.com/ogive/ogive/platform/jobs"
	"github.com/ogive/ogive/testkit/apitest"
)

func init() {
	expect("GET /system", adminOnly, plain)
	expect("GET /system/jobs", adminOnly, plain)
	cancelAll := func(w *world) {
		for _, job := range apitest.Get[struct {
			Rows []jobs.Summary `json:"rows"`
		}](w.School.Admin, "/system/jobs?q=backup").Rows {
			w.School.Admin.Must("POST /system/jobs/%d/cancel", nil, job.ID)
		}
	}
	expect("POST /system/backups", adminOnly, func(w *world) call {
		cancelAll(w)
		return on()
	})
	expect("POST /system/jobs/{id}/cancel", adminOnly, func(w *world) call {
		cancelAll(w)
		return on(apitest.Call[jobs.Job](w.School.Admin, "POST /system/backups", nil).ID)
	})
}
