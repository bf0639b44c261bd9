package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/sheet"
)

// ByColumn is the input of a route about one column of a term.
type ByColumn struct {
	ByID
	ColumnID int64 `path:"column_id" minimum:"0"`
}

type (
	newTerm struct {
		Name string `json:"name"`
	}
	statedReason struct {
		Reason string `json:"reason" required:"false"`
	}
	columnOrder struct {
		ColumnIDs []int64 `json:"column_ids" maxItems:"1000"`
	}
	reportComment struct {
		Comment string `json:"comment"`
	}
	byColumnWith[T any] struct {
		ByColumn
		Body T
	}
	byCell struct {
		ByColumn
		StudentID int64 `path:"user_id" minimum:"1"`
	}
	commentOn struct {
		ByUser
		Body reportComment
	}
	exportRequest struct {
		ByID
		Format sheet.Format `query:"format" enum:"xlsx,csv" default:"xlsx"`
	}
)

func gradebookRoutes(s *server) {
	route(s, "GET /classes/{id}/terms", "List terms", func(ctx context.Context, actor access.Actor, in *ByID) ([]gradebook.Term, error) {
		return s.Gradebook.Terms(ctx, actor, in.ID)
	})
	route(s, "POST /classes/{id}/terms", "Start a term", func(ctx context.Context, actor access.Actor, in *byIDWith[newTerm]) (gradebook.Term, error) {
		return s.Gradebook.CreateTerm(ctx, actor, in.ID, in.Body.Name)
	}, created)
	route(s, "GET /terms/{id}", "Get a term’s gradebook", func(ctx context.Context, actor access.Actor, in *ByID) (gradebook.Grid, error) {
		return s.Gradebook.Grid(ctx, actor, in.ID)
	})
	route(s, "PUT /terms/{id}", "Update a term", func(ctx context.Context, actor access.Actor, in *byIDWith[gradebook.TermDraft]) (gradebook.Term, error) {
		return s.Gradebook.UpdateTerm(ctx, actor, in.ID, in.Body)
	})
	action(s, "POST /terms/{id}/closing", "Close a term", func(ctx context.Context, actor access.Actor, in *ByID) error {
		return s.Gradebook.CloseTerm(ctx, actor, in.ID)
	})
	action(s, "POST /terms/{id}/reopening", "Reopen a term", func(ctx context.Context, actor access.Actor, in *byIDWith[statedReason]) error {
		return s.Gradebook.ReopenTerm(ctx, actor, in.ID, in.Body.Reason)
	})
	action(s, "PUT /terms/{id}/release", "Release marks", func(ctx context.Context, actor access.Actor, in *byIDWith[gradebook.Release]) error {
		return s.Gradebook.Release(ctx, actor, in.ID, in.Body)
	})
	route(s, "POST /terms/{id}/columns", "Add a column", func(ctx context.Context, actor access.Actor, in *byIDWith[gradebook.ColumnDraft]) (gradebook.Column, error) {
		return s.Gradebook.CreateColumn(ctx, actor, in.ID, in.Body)
	}, created)
	route(s, "PUT /terms/{id}/columns/{column_id}", "Update a column", func(ctx context.Context, actor access.Actor, in *byColumnWith[gradebook.ColumnDraft]) (gradebook.Column, error) {
		return s.Gradebook.UpdateColumn(ctx, actor, in.ID, in.ColumnID, in.Body)
	})
	action(s, "PUT /terms/{id}/order", "Order columns", func(ctx context.Context, actor access.Actor, in *byIDWith[columnOrder]) error {
		return s.Gradebook.OrderColumns(ctx, actor, in.ID, in.Body.ColumnIDs)
	})
	route(s, "GET /terms/{id}/columns/{column_id}/differences", "List changes to held marks", func(ctx context.Context, actor access.Actor, in *ByColumn) ([]gradebook.Difference, error) {
		return s.Gradebook.Differences(ctx, actor, in.ID, in.ColumnID)
	})
	action(s, "POST /terms/{id}/columns/{column_id}/differences", "Accept changes to held marks", func(ctx context.Context, actor access.Actor, in *byColumnWith[gradebook.Acceptance]) error {
		return s.Gradebook.Accept(ctx, actor, in.ID, in.ColumnID, in.Body)
	})
	route(s, "POST /terms/{id}/marks", "Enter marks", func(ctx context.Context, actor access.Actor, in *byIDWith[gradebook.Inputs]) (gradebook.Grid, error) {
		return s.Gradebook.Enter(ctx, actor, in.ID, in.Body)
	}, func(op *huma.Operation) {
		op.Description = "The response has only the rows that may have changed."
	})
	route(s, "GET /terms/{id}/columns/{column_id}/students/{user_id}/history", "Get a cell’s history", func(ctx context.Context, actor access.Actor, in *byCell) ([]gradebook.Event, error) {
		return s.Gradebook.History(ctx, actor, in.ID, in.StudentID, in.ColumnID)
	})
	action(s, "PUT /terms/{id}/students/{user_id}/comment", "Comment on a report", func(ctx context.Context, actor access.Actor, in *commentOn) error {
		return s.Gradebook.Comment(ctx, actor, in.ID, in.UserID, in.Body.Comment)
	})
	route(s, "GET /terms/{id}/reports", "List reports for parents", func(ctx context.Context, actor access.Actor, in *ByID) ([]gradebook.Report, error) {
		return s.Gradebook.Reports(ctx, actor, in.ID)
	})
	route(s, "GET /me/marks", "List own released marks", func(ctx context.Context, actor access.Actor, _ *none) ([]gradebook.Report, error) {
		return s.Gradebook.OwnReports(ctx, actor)
	})
	exportRoute(s, "GET /terms/{id}/export", "Export a gradebook", func(ctx context.Context, actor access.Actor, in *exportRequest) (*download, error) {
		name, content, err := s.Gradebook.Export(ctx, actor, in.ID, in.Format)
		return sheetDownload(name, in.Format, content), err
	})
}
