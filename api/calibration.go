package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/analysis"
	"github.com/ogive/ogive/classroom/calibration"
	"github.com/ogive/ogive/classroom/simulation"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
)

type (
	proposalListing struct {
		ByID
		Attention bool `query:"attention" doc:"Only items that need attention, most urgent first."`
		db.Listing
	}
	sheetListing struct {
		ByID
		db.Listing
	}
	calibratedItem struct {
		ByID
		ItemID int64 `path:"item_id" minimum:"1"`
	}
)

func calibrationRoutes(s *server) {
	route(s, "GET /banks/{id}/calibration", "Get a bank’s calibration", func(ctx context.Context, actor access.Actor, in *ByID) (calibration.Overview, error) {
		return s.Calibration.Overview(ctx, actor, in.ID)
	})
	route(s, "POST /banks/{id}/calibration", "Calibrate a bank", func(ctx context.Context, actor access.Actor, in *ByID) (jobs.Job, error) {
		return s.Calibration.Start(ctx, actor, in.ID)
	})
	route(s, "GET /banks/{id}/items/{item_id}/calibration", "Get an item’s calibration", func(ctx context.Context, actor access.Actor, in *calibratedItem) (calibration.Standing, error) {
		return s.Calibration.Item(ctx, actor, in.ID, in.ItemID)
	})
	action(s, "DELETE /banks/{id}/items/{item_id}/calibration", "Return an item to its authored values", func(ctx context.Context, actor access.Actor, in *calibratedItem) error {
		return s.Calibration.UseAuthored(ctx, actor, in.ID, in.ItemID)
	})
	route(s, "GET /calibrations/{id}", "Get a calibration", func(ctx context.Context, actor access.Actor, in *ByID) (calibration.Run, error) {
		return s.Calibration.Get(ctx, actor, in.ID)
	})
	route(s, "GET /calibrations/{id}/items", "List a calibration’s items", func(ctx context.Context, actor access.Actor, in *proposalListing) (db.Page[calibration.Proposal], error) {
		return s.Calibration.Proposals(ctx, actor, in.ID, in.Attention, in.Listing)
	})
	route(s, "POST /calibrations/{id}/apply", "Apply a calibration", func(ctx context.Context, actor access.Actor, in *byIDWith[calibration.Choice]) (calibration.Run, error) {
		return s.Calibration.Apply(ctx, actor, in.ID, in.Body)
	})
	route(s, "POST /calibrations/{id}/roll-back", "Roll a calibration back", func(ctx context.Context, actor access.Actor, in *ByID) (calibration.Run, error) {
		return s.Calibration.RollBack(ctx, actor, in.ID)
	})
	exportRoute(s, "GET /calibrations/{id}/export", "Export a calibration", func(ctx context.Context, actor access.Actor, in *ByID) (*download, error) {
		sheets, err := s.Calibration.Export(ctx, actor, in.ID)
		if err != nil {
			return nil, err
		}
		return workbook("Calibration", sheets...)
	})
	answerSheetRoutes(s)
	analysisRoutes(s)
}

func answerSheetRoutes(s *server) {
	// The file is sent in base 64.
	withFile := func(op *huma.Operation) { op.MaxBodyBytes = 2 * calibration.MaxSheetBytes }
	route(s, "GET /banks/{id}/answer-sheets", "List answer sheets", func(ctx context.Context, actor access.Actor, in *sheetListing) (db.Page[calibration.Sheet], error) {
		return s.Calibration.Sheets(ctx, actor, in.ID, in.Listing)
	})
	route(s, "POST /banks/{id}/answer-sheet-preview", "Preview an answer sheet", func(ctx context.Context, actor access.Actor, in *byIDWith[calibration.Upload]) (calibration.Preview, error) {
		return s.Calibration.PreviewSheet(ctx, actor, in.ID, in.Body)
	}, withFile)
	route(s, "POST /banks/{id}/answer-sheets", "Upload an answer sheet", func(ctx context.Context, actor access.Actor, in *byIDWith[calibration.Upload]) (calibration.Sheet, error) {
		return s.Calibration.AddSheet(ctx, actor, in.ID, in.Body)
	}, withFile, created)
	action(s, "PATCH /answer-sheets/{id}", "Archive or restore an answer sheet", func(ctx context.Context, actor access.Actor, in *byIDWith[archiving]) error {
		return s.Calibration.SetSheetArchived(ctx, actor, in.ID, in.Body.Archived)
	})
}

func analysisRoutes(s *server) {
	add := func(path, subject string, analyse func(*analysis.Service, context.Context, access.Actor, int64) (analysis.Analysis, error)) {
		route(s, "GET "+path, "Analyse "+subject, func(ctx context.Context, actor access.Actor, in *ByID) (analysis.Analysis, error) {
			return analyse(s.Analysis, ctx, actor, in.ID)
		})
		exportRoute(s, "GET "+path+"/export", "Export the analysis of "+subject, func(ctx context.Context, actor access.Actor, in *ByID) (*download, error) {
			result, err := analyse(s.Analysis, ctx, actor, in.ID)
			if err != nil {
				return nil, err
			}
			return workbook(result.Name, result.Export()...)
		})
	}
	add("/tests/{id}/analysis", "a test", (*analysis.Service).Test)
	add("/answer-sheets/{id}/analysis", "an answer sheet", (*analysis.Service).Paper)

	route(s, "POST /test-trials", "Try a test on simulated students", func(ctx context.Context, actor access.Actor, in *withBody[blueprint.Draft]) (jobs.Job, error) {
		return s.Trials.Start(ctx, actor, in.Body)
	})
	route(s, "GET /test-trials/{id}", "Get own trial by its job", func(ctx context.Context, actor access.Actor, in *ByID) (simulation.Trial, error) {
		return s.Trials.Result(ctx, actor, in.ID)
	})
}
