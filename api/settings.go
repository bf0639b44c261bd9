package api

import (
	"context"

	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/settings"
)

type schoolZone struct {
	TimeZone string `json:"time_zone" doc:"Empty if the school has set none."`
}

func settingsRoutes(s *server) {
	route(s, "GET /time-zone", "Get the school’s time zone", func(ctx context.Context, _ access.Actor, _ *none) (schoolZone, error) {
		zone, err := s.Settings.TimeZone(ctx)
		return schoolZone{zone}, err
	})
	route(s, "GET /settings", "Get the school’s settings", func(ctx context.Context, actor access.Actor, _ *none) (settings.Settings, error) {
		return s.Settings.Get(ctx, actor)
	})
	action(s, "PUT /settings", "Set the school’s settings", func(ctx context.Context, actor access.Actor, in *withBody[settings.Settings]) error {
		return s.Settings.Set(ctx, actor, in.Body)
	})
}
