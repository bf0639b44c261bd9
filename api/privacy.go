package api

import (
	"context"

	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/school/privacy"
)

type (
	erasure struct {
		Name string `json:"name" maxLength:"1000" doc:"The student's name, as a check."`
	}
	handover struct {
		SuccessorID int64 `json:"successor_id"`
		Disable     bool  `json:"disable" required:"false" doc:"Also disable the leaving person's account."`
	}
	classIDs struct {
		IDs []int64 `json:"ids" minItems:"1" maxItems:"5000"`
	}
)

func privacyRoutes(s *server) {
	exportRoute(s, "GET /users/{id}/export", "Export all of a student’s data", func(ctx context.Context, actor access.Actor, in *ByID) (*download, error) {
		name, content, err := s.Privacy.Export(ctx, actor, in.ID)
		return attachment(name, "application/zip", content), err
	})
	action(s, "POST /users/{id}/erase", "Erase all of a student’s data", func(ctx context.Context, actor access.Actor, in *byIDWith[erasure]) error {
		return s.Privacy.Erase(ctx, actor, in.ID, in.Body.Name)
	})
	route(s, "POST /users/{id}/hand-over", "Hand a teacher’s work to another", func(ctx context.Context, actor access.Actor, in *byIDWith[handover]) (privacy.Handed, error) {
		return s.Privacy.HandOver(ctx, actor, in.ID, in.Body.SuccessorID, in.Body.Disable)
	})
	action(s, "POST /classes/archive", "Archive several classes", func(ctx context.Context, actor access.Actor, in *withBody[classIDs]) error {
		return s.Roster.Archive(ctx, actor, in.Body.IDs)
	})
}
