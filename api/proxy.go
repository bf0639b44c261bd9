package api

import (
	"net"
	"net/netip"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// forwarded believes a trusted proxy about the host that the browser asked for,
// and tells browsers that came over HTTPS to keep to it.
func forwarded(trusted []netip.Prefix) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			request := c.Request()
			secure := request.TLS != nil
			if peer, err := netip.ParseAddrPort(request.RemoteAddr); err == nil &&
				slices.ContainsFunc(trusted, func(p netip.Prefix) bool { return p.Contains(peer.Addr().Unmap()) }) {
				secure = secure || request.Header.Get(echo.HeaderXForwardedProto) == "https"
				if host, _, _ := strings.Cut(request.Header.Get("X-Forwarded-Host"), ","); host != "" {
					request.Host = host
				}
			}
			if secure {
				c.Response().Header().Set(echo.HeaderStrictTransportSecurity, "max-age=31536000")
			}
			return next(c)
		}
	}
}

// clientAddress follows X-Forwarded-For through trusted proxies only.
func clientAddress(trusted []netip.Prefix) echo.IPExtractor {
	options := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, p := range trusted {
		options = append(options, echo.TrustIPRange(&net.IPNet{IP: p.Masked().Addr().AsSlice(), Mask: net.CIDRMask(p.Bits(), p.Addr().BitLen())}))
	}
	return echo.ExtractIPFromXFFHeader(options...)
}
