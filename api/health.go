package api

import (
	"context"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/ogive/ogive/platform/db"
)

// Health returns the handler of a node that serves nothing but its health.
func Health(database *db.DB, options Options) http.Handler {
	e := echo.New()
	serveHealth(e, database, options)
	return e
}

// serveHealth tells a supervisor that the process lives, and a load balancer whether to send it people.
func serveHealth(e *echo.Echo, database *db.DB, options Options) {
	ready := func(c echo.Context) error {
		select {
		case <-options.Stopping:
			return c.String(http.StatusServiceUnavailable, "The server is stopping.\n")
		default:
		}
		ctx, cancel := context.WithTimeout(c.Request().Context(), 3*time.Second)
		defer cancel()
		if err := database.Ping(ctx); err != nil {
			return c.String(http.StatusServiceUnavailable, "The database does not answer.\n")
		}
		return c.String(http.StatusOK, "ok\n")
	}
	e.Match(reading, "/healthz", ready)
	e.Match(reading, "/readyz", ready)
	e.Match(reading, "/livez", func(c echo.Context) error { return c.String(http.StatusOK, "ok\n") })
}
