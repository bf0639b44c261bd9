package api

import (
	"context"

	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

type versionListing struct {
	ByID
	db.Listing
}

func rubricRoutes(s *server) {
	route(s, "GET /rubrics", "List rubrics", func(ctx context.Context, actor access.Actor, in *archiveListing) (db.Page[rubric.Summary], error) {
		return s.Rubrics.List(ctx, actor, in.Archived, in.Listing)
	})
	route(s, "POST /rubrics", "Create a rubric", func(ctx context.Context, actor access.Actor, in *withBody[rubric.Draft]) (rubric.Rubric, error) {
		return s.Rubrics.Save(ctx, actor, 0, in.Body)
	}, created)
	route(s, "GET /rubrics/{id}", "Get a rubric", func(ctx context.Context, actor access.Actor, in *ByID) (rubric.Rubric, error) {
		return s.Rubrics.Get(ctx, actor, in.ID)
	})
	route(s, "PUT /rubrics/{id}", "Update a rubric", func(ctx context.Context, actor access.Actor, in *byIDWith[rubric.Draft]) (rubric.Rubric, error) {
		return s.Rubrics.Save(ctx, actor, in.ID, in.Body)
	})
	route(s, "GET /rubrics/{id}/versions", "List a rubric’s versions", func(ctx context.Context, actor access.Actor, in *versionListing) (db.Page[rubric.Version], error) {
		return s.Rubrics.Versions(ctx, actor, in.ID, in.Listing)
	})
	route(s, "GET /rubric-templates", "List rubric templates", func(_ context.Context, actor access.Actor, _ *none) ([]rubric.Template, error) {
		return s.Rubrics.Templates(actor)
	})
	route(s, "POST /rubric-drafts/trial", "Try a rubric on some marks", func(_ context.Context, actor access.Actor, in *withBody[rubric.Trial]) (rubric.Outcome, error) {
		return s.Rubrics.Try(actor, in.Body)
	})
	draftRoute(s, "checks", "Check a rubric", (*rubric.Grader).Check)
	draftRoute(s, "repair", "Repair a rubric", (*rubric.Grader).Repair)
	draftRoute(s, "rewrite", "Write a rubric’s rules from its weights", (*rubric.Grader).Rewritten)
}

// draftRoute works on a definition that need not be saved, and stores nothing.
func draftRoute[O any](s *server, name, summary string, work func(*rubric.Grader) O) {
	route(s, "POST /rubric-drafts/"+name, summary, func(_ context.Context, actor access.Actor, in *withBody[rubric.Definition]) (out O, err error) {
		g, err := s.Rubrics.Open(actor, in.Body)
		if err != nil {
			return out, err
		}
		return work(g), nil
	})
}
