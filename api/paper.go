package api

import (
	"context"

	"github.com/ogive/ogive/classroom/paper"
	"github.com/ogive/ogive/platform/access"
)

type (
	formCount struct {
		Count int `json:"count" minimum:"1" maximum:"26"`
	}
	byPaperAttempt struct {
		ByID
		AttemptID int64 `path:"attempt_id" minimum:"1"`
	}
)

func paperRoutes(s *server) {
	route(s, "GET /assignments/{id}/paper", "Get an assignment’s paper forms", func(ctx context.Context, actor access.Actor, in *ByID) (paper.Overview, error) {
		return s.Paper.Get(ctx, actor, in.ID)
	})
	action(s, "POST /assignments/{id}/paper/forms", "Draw paper forms", func(ctx context.Context, actor access.Actor, in *byIDWith[formCount]) error {
		return s.Paper.AddForms(ctx, actor, in.ID, in.Body.Count)
	})
	route(s, "POST /assignments/{id}/paper/results-preview", "Preview results on paper", func(ctx context.Context, actor access.Actor, in *byIDWith[paper.Upload]) (paper.Report, error) {
		return s.Paper.Preview(ctx, actor, in.ID, in.Body)
	})
	route(s, "POST /assignments/{id}/paper/results", "Enter results on paper", func(ctx context.Context, actor access.Actor, in *byIDWith[paper.Upload]) (paper.Report, error) {
		return s.Paper.Enter(ctx, actor, in.ID, in.Body)
	})
	action(s, "DELETE /assignments/{id}/paper/results/{attempt_id}", "Remove a result on paper", func(ctx context.Context, actor access.Actor, in *byPaperAttempt) error {
		return s.Paper.Remove(ctx, actor, in.ID, in.AttemptID)
	})
}
