package api

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/ogive/ogive/frontend"
)

const (
	pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-%s'; img-src 'self' data: blob:; " +
		"media-src 'self' blob:; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
	// noncePlaceholder is html.cspNonce in vite.config.ts.
	noncePlaceholder = "CSP_NONCE"
)

var reading = []string{http.MethodGet, http.MethodHead}

// serveInterface serves the built front end. The player is a page of its own,
// so that students do not load the teachers' code.
func serveInterface(e *echo.Echo) {
	assets := echo.StaticDirectoryHandler(echo.MustSubFS(frontend.Files, "dist/assets"), false)
	e.Match(reading, "/assets/*", func(c echo.Context) error {
		// An asset's name holds a hash of its content.
		c.Response().Before(func() {
			if c.Response().Status < http.StatusBadRequest {
				c.Response().Header().Set("Cache-Control", "public, max-age=31536000, immutable")
			}
		})
		return assets(c)
	})
	e.Match(reading, "/api/*", echo.NotFoundHandler)
	e.Match(reading, "/metrics", echo.NotFoundHandler)
	e.Match(reading, "/play/*", page("dist/play.html"))
	e.Match(reading, "/*", page("dist/index.html"))
}

func page(name string) echo.HandlerFunc {
	return func(c echo.Context) error {
		html, err := frontend.Files.ReadFile(name)
		if err != nil {
			return err
		}
		nonce := rand.Text()
		c.Response().Header().Set("Content-Security-Policy", fmt.Sprintf(pagePolicy, nonce))
		return c.HTMLBlob(http.StatusOK, bytes.ReplaceAll(html, []byte(noncePlaceholder), []byte(nonce)))
	}
}
