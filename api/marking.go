package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ogive/ogive/classroom/marking"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

type (
	// ByResponse is the input of a route about one answer of an attempt.
	ByResponse struct {
		ByID
		Position int `path:"position" minimum:"0" maximum:"100000"`
	}
	markingQueue struct {
		ByID
		marking.Filter
		db.Listing
	}
	responseMark struct {
		ByResponse
		Body marking.Mark
	}
)

func markingRoutes(s *server) {
	route(s, "GET /assignments/{id}/marking", "List answers to mark", func(ctx context.Context, actor access.Actor, in *markingQueue) (db.Page[marking.Work], error) {
		return s.Marking.Queue(ctx, actor, in.ID, in.Filter, in.Listing)
	})
	route(s, "GET /attempts/{id}/marking", "List an attempt’s hand-marked answers", func(ctx context.Context, actor access.Actor, in *ByID) ([]marking.Work, error) {
		return s.Marking.OfAttempt(ctx, actor, in.ID)
	})
	route(s, "PUT /attempts/{id}/answers/{position}/mark", "Mark an answer", func(ctx context.Context, actor access.Actor, in *responseMark) (marking.Mark, error) {
		return s.Marking.Give(ctx, actor, in.ID, in.Position, in.Body)
	})
	rawRoute(s, "GET /attempts/{id}/answers/{position}/recording", "Get a spoken answer", func(ctx context.Context, actor access.Actor, in *ByResponse) (*huma.StreamResponse, error) {
		file, err := s.Marking.Recording(ctx, actor, in.ID, in.Position)
		return serveMedia(file, "no-store"), err
	})
}
