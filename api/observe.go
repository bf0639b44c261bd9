package api

import (
	"log/slog"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

var knownMethods = []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}

// observe counts and logs requests by their route's pattern. It never looks at
// the path, the query or the body, which may hold a token or an answer.
func observe(registry prometheus.Registerer) echo.MiddlewareFunc {
	metrics := promauto.With(registry)
	requests := metrics.NewCounterVec(prometheus.CounterOpts{Name: "ogive_http_requests_total", Help: "Requests that were answered."}, []string{"method", "route", "status"})
	durations := metrics.NewHistogramVec(prometheus.HistogramOpts{
		Name: "ogive_http_request_duration_seconds", Help: "How long requests took.", Buckets: []float64{0.002, 0.01, 0.025, 0.1, 0.25, 1, 5, 30},
	}, []string{"method", "route"})
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			began := time.Now()
			if err := next(c); err != nil {
				c.Error(err)
			}
			took, method, status := time.Since(began), c.Request().Method, c.Response().Status
			if !slices.Contains(knownMethods, method) {
				method = "other"
			}
			if registry != nil {
				requests.WithLabelValues(method, c.Path(), strconv.Itoa(status)).Inc()
				durations.WithLabelValues(method, c.Path()).Observe(took.Seconds())
			}
			if slog.Default().Enabled(c.Request().Context(), slog.LevelDebug) {
				slog.Debug("request", "method", method, "route", c.Path(), "status", status, "ms", float64(took.Microseconds())/1000, "client", c.RealIP())
			}
			return nil
		}
	}
}
