package api

import (
	"bytes"
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"

	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/media"
)

type (
	mediaUpload struct {
		RawBody []byte `contentType:"application/octet-stream"`
	}
	storedMedia struct {
		Address     string `json:"address" doc:"For the src of an img or audio element in an item."`
		ContentType string `json:"content_type"`
	}
	byMedia struct {
		ID string `path:"id" pattern:"^[0-9a-f]{64}$"`
	}
)

func mediaRoutes(s *server) {
	route(s, "POST /media", "Upload a picture or recording", func(ctx context.Context, actor access.Actor, in *mediaUpload) (storedMedia, error) {
		file, err := s.Media.Upload(ctx, actor, in.RawBody)
		return storedMedia{file.Address(), file.ContentType}, err
	}, created, func(op *huma.Operation) { op.MaxBodyBytes, op.BodyReadTimeout = media.MaxBytes+1, 5*time.Minute })
	rawRoute(s, "GET /media/{id}", "Get a picture or recording", func(ctx context.Context, actor access.Actor, in *byMedia) (*huma.StreamResponse, error) {
		file, err := s.Media.Get(ctx, actor, in.ID)
		return serveMedia(file, "private, max-age=31536000, immutable"), err
	})
}

// serveMedia answers requests for a range, without which Safari plays no sound.
func serveMedia(file media.File, caching string) *huma.StreamResponse {
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		c := humaecho.UnwrapV4(ctx)
		header := c.Response().Header()
		header.Set("Content-Type", file.ContentType)
		header.Set("Cache-Control", caching)
		// An SVG that is opened on its own must run nothing.
		header.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; media-src 'self'; sandbox")
		http.ServeContent(c.Response(), c.Request(), "", time.Time{}, bytes.NewReader(file.Bytes))
	}}
}
