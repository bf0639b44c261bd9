package api

import (
	"context"

	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
	"github.com/ogive/ogive/school/system"
)

func systemRoutes(s *server) {
	route(s, "GET /system", "Get the state of the server", func(ctx context.Context, actor access.Actor, _ *none) (system.Status, error) {
		return s.System.Status(ctx, actor)
	})
	route(s, "GET /system/jobs", "List everyone’s jobs", func(ctx context.Context, actor access.Actor, in *struct {
		db.Listing
		State jobs.State `query:"state" enum:"queued,running,done,failed,cancelled"`
	},
	) (db.Page[jobs.Summary], error) {
		return s.System.Jobs(ctx, actor, in.State, in.Listing)
	})
	action(s, "POST /system/jobs/{id}/cancel", "Cancel anyone’s job", func(ctx context.Context, actor access.Actor, in *ByID) error {
		return s.System.CancelJob(ctx, actor, in.ID)
	})
	route(s, "POST /system/backups", "Back the school up", func(ctx context.Context, actor access.Actor, _ *none) (jobs.Job, error) {
		return s.Backups.Start(ctx, actor)
	})
}
