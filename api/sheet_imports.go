package api

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ogive/ogive/classroom/gradebook/importer"
	"github.com/ogive/ogive/platform/access"
)

type termImportUndoing struct {
	ByID
	ImportID int64 `path:"import_id" minimum:"1"`
	Body     statedReason
}

// takesSheet makes room for a file in base64.
func takesSheet(op *huma.Operation) {
	op.MaxBodyBytes, op.BodyReadTimeout = importer.MaxFileBytes/3*4+maxBody, 2*time.Minute
}

func sheetImportRoutes(s *server) {
	route(s, "POST /terms/{id}/import-preview", "Preview an import of marks", func(ctx context.Context, actor access.Actor, in *byIDWith[importer.Upload]) (importer.Preview, error) {
		return s.Imports.Preview(ctx, actor, in.ID, in.Body)
	}, takesSheet)
	route(s, "POST /terms/{id}/imports", "Import marks", func(ctx context.Context, actor access.Actor, in *byIDWith[importer.Commitment]) (importer.Import, error) {
		return s.Imports.Commit(ctx, actor, in.ID, in.Body)
	}, takesSheet)
	route(s, "GET /terms/{id}/imports", "List imports of marks", func(ctx context.Context, actor access.Actor, in *ByID) ([]importer.Import, error) {
		return s.Imports.List(ctx, actor, in.ID)
	})
	route(s, "POST /terms/{id}/imports/{import_id}/undoing", "Undo an import of marks", func(ctx context.Context, actor access.Actor, in *termImportUndoing) (importer.Undoing, error) {
		return s.Imports.Undo(ctx, actor, in.ID, in.ImportID, in.Body.Reason)
	})
	route(s, "POST /people-import-preview", "Preview an import of people", func(ctx context.Context, actor access.Actor, in *withBody[importer.Upload]) (importer.Preview, error) {
		return s.Imports.Preview(ctx, actor, importer.People, in.Body)
	}, takesSheet)
	route(s, "POST /people-imports", "Import people", func(ctx context.Context, actor access.Actor, in *withBody[importer.Commitment]) (importer.Import, error) {
		return s.Imports.Commit(ctx, actor, importer.People, in.Body)
	}, takesSheet)
	route(s, "GET /people-imports", "List imports of people", func(ctx context.Context, actor access.Actor, _ *none) ([]importer.Import, error) {
		return s.Imports.List(ctx, actor, importer.People)
	})
	route(s, "POST /people-imports/{id}/undoing", "Undo an import of people", func(ctx context.Context, actor access.Actor, in *byIDWith[statedReason]) (importer.Undoing, error) {
		return s.Imports.Undo(ctx, actor, importer.People, in.ID, in.Body.Reason)
	})
}
