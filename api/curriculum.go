package api

import (
	"context"

	"github.com/ogive/ogive/authoring/curriculum"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
)

type (
	outline struct {
		ParentID int64  `json:"parent_id" required:"false" doc:"0 adds units."`
		Outline  string `json:"outline"`
	}
	nodeChange struct {
		ByID
		NodeID int64 `path:"node_id" minimum:"1"`
		Body   curriculum.Change
	}
)

func curriculumRoutes(s *server) {
	route(s, "GET /banks/{id}/nodes", "Get the curriculum", func(ctx context.Context, actor access.Actor, in *ByID) ([]items.CoveredNode, error) {
		return s.Items.Coverage(ctx, actor, in.ID)
	})
	route(s, "GET /banks/{id}/archived-nodes", "List archived nodes", func(ctx context.Context, actor access.Actor, in *ByID) ([]tree.Node, error) {
		return s.Curriculum.Archived(ctx, actor, in.ID)
	})
	route(s, "POST /banks/{id}/nodes", "Add a node", func(ctx context.Context, actor access.Actor, in *byIDWith[curriculum.Draft]) (tree.Node, error) {
		return s.Curriculum.Add(ctx, actor, in.ID, in.Body)
	}, created)
	route(s, "POST /banks/{id}/outline", "Add an outline", func(ctx context.Context, actor access.Actor, in *byIDWith[outline]) ([]tree.Node, error) {
		return s.Curriculum.AddOutline(ctx, actor, in.ID, in.Body.ParentID, in.Body.Outline)
	})
	action(s, "PATCH /banks/{id}/nodes/{node_id}", "Change a node", func(ctx context.Context, actor access.Actor, in *nodeChange) error {
		return s.Curriculum.Update(ctx, actor, in.ID, in.NodeID, in.Body)
	})
}
