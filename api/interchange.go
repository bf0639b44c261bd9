package api

import (
	"context"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ogive/ogive/authoring/interchange"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/sheet"
)

type itemImportListing struct {
	ByID
	db.Listing
}

type itemImportPreviewing struct {
	ByID
	db.Listing
	Body interchange.Upload
}

type byItemImport struct {
	ByID
	ImportID int64 `path:"import_id" minimum:"1"`
}

type bankExporting struct {
	ByID
	Format string `query:"format" enum:"ogive,moodle-xml,gift,qti,xlsx" default:"ogive"`
	NodeID int64  `query:"node_id" doc:"Only what is under this unit, topic or concept."`
}

// takesQuestions makes room for a file in base64.
func takesQuestions(op *huma.Operation) {
	op.MaxBodyBytes, op.BodyReadTimeout = interchange.MaxFileBytes/3*4+maxBody, 5*time.Minute
}

func interchangeRoutes(s *server) {
	route(s, "POST /banks/{id}/item-import-preview", "Preview an import of items", func(ctx context.Context, actor access.Actor, in *itemImportPreviewing) (interchange.Preview, error) {
		return s.Interchange.Preview(ctx, actor, in.ID, in.Body, in.Listing)
	}, takesQuestions)
	route(s, "POST /banks/{id}/item-imports", "Import items", func(ctx context.Context, actor access.Actor, in *byIDWith[interchange.Upload]) (interchange.Import, error) {
		return s.Interchange.Commit(ctx, actor, in.ID, in.Body)
	}, takesQuestions, created)
	route(s, "GET /banks/{id}/item-imports", "List imports of items", func(ctx context.Context, actor access.Actor, in *itemImportListing) (db.Page[interchange.Import], error) {
		return s.Interchange.List(ctx, actor, in.ID, in.Listing)
	})
	route(s, "GET /banks/{id}/item-imports/{import_id}", "Get an import of items", func(ctx context.Context, actor access.Actor, in *byItemImport) (interchange.Import, error) {
		return s.Interchange.Get(ctx, actor, in.ID, in.ImportID)
	})
	route(s, "POST /banks/{id}/item-imports/{import_id}/undoing", "Undo an import of items", func(ctx context.Context, actor access.Actor, in *byItemImport) (interchange.Undoing, error) {
		return s.Interchange.Undo(ctx, actor, in.ID, in.ImportID)
	})
	route(s, "GET /banks/{id}/export-report", "Say what an export leaves out", func(ctx context.Context, actor access.Actor, in *bankExporting) (interchange.Export, error) {
		return s.Interchange.Export(ctx, actor, in.ID, in.Format, in.NodeID)
	})
	exportRoute(s, "GET /banks/{id}/export", "Export a bank", func(ctx context.Context, actor access.Actor, in *bankExporting) (*download, error) {
		export, err := s.Interchange.Export(ctx, actor, in.ID, in.Format, in.NodeID)
		return attachment(export.FileName, export.ContentType, export.Bytes), err
	})
	rawRoute(s, "GET /item-template", "Get the template for a sheet of items", func(_ context.Context, actor access.Actor, _ *none) (*download, error) {
		content, err := interchange.Template(actor)
		return sheetDownload("Ogive items.xlsx", sheet.XLSX, content), err
	})
}
