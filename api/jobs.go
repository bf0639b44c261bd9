package api

import (
	"context"

	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/jobs"
)

func jobRoutes(s *server) {
	route(s, "GET /jobs/{id}", "Get own job", func(ctx context.Context, actor access.Actor, in *ByID) (jobs.Job, error) {
		return s.Jobs.Get(ctx, actor, in.ID)
	})
	route(s, "POST /jobs/{id}/cancel", "Cancel own job", func(ctx context.Context, actor access.Actor, in *ByID) (jobs.Job, error) {
		return s.Jobs.Cancel(ctx, actor, in.ID)
	})
}
