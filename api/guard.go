package api

import (
	"net/http"
	"net/netip"
	"net/url"

	"github.com/labstack/echo/v4"

	"github.com/ogive/ogive/domain/fault"
)

// guard refuses requests that another site made a browser send, and sets the
// headers that every response carries.
func guard(options Options) echo.MiddlewareFunc {
	crossOrigin := http.NewCrossOriginProtection()
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			header := c.Response().Header()
			header.Set("Cache-Control", "no-store")
			header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
			header.Set("Cross-Origin-Resource-Policy", "same-origin")
			header.Set("Referrer-Policy", "same-origin")
			header.Set("X-Content-Type-Options", "nosniff")
			if crossOrigin.Check(c.Request()) != nil {
				return fault.New(fault.CodeForbidden, "This request came from another site, and was refused.")
			}
			// A site could otherwise point its own name at the demo and sign in.
			if len(options.Demo) > 0 && !IsLoopback((&url.URL{Host: c.Request().Host}).Hostname()) {
				return fault.New(fault.CodeForbidden, "The demo answers only on this computer.")
			}
			return next(c)
		}
	}
}

// IsLoopback reports whether a host name can only mean this computer.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}
