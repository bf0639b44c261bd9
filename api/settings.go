package api

import (
	"context"

	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/settings"
)

func settingsRoutes(s *server) {
	route(s, "GET /settings", "Get the school’s settings", func(ctx context.Context, actor access.Actor, _ *none) (settings.Settings, error) {
		return s.Settings.Get(ctx, actor)
	})
	action(s, "PUT /settings", "Set the school’s settings", func(ctx context.Context, actor access.Actor, in *withBody[settings.Settings]) error {
		return s.Settings.Set(ctx, actor, in.Body)
	})
}
