package api

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/labstack/echo/v4"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/db"
)

// Problem is the body of every error response.
type Problem struct {
	Code    fault.Code   `json:"code" enum:"invalid,signed_out,forbidden,not_found,conflict,too_large,throttled,unavailable,internal"`
	Detail  string       `json:"detail" doc:"The message in English."`
	Message text.Message `json:"message"`
	Field   string       `json:"field,omitempty" doc:"The input at fault, as a dotted path."`
	status  int
}

func (p *Problem) Error() string { return p.Detail }

// GetStatus is for Huma.
func (p *Problem) GetStatus() int { return p.status }

const codeInternal fault.Code = "internal"

var statuses = map[fault.Code]int{
	fault.CodeInvalid:     http.StatusUnprocessableEntity,
	fault.CodeSignedOut:   http.StatusUnauthorized,
	fault.CodeForbidden:   http.StatusForbidden,
	fault.CodeNotFound:    http.StatusNotFound,
	fault.CodeConflict:    http.StatusConflict,
	fault.CodeTooLarge:    http.StatusRequestEntityTooLarge,
	fault.CodeThrottled:   http.StatusTooManyRequests,
	fault.CodeUnavailable: http.StatusServiceUnavailable,
	codeInternal:          http.StatusInternalServerError,
}

// problemOf shows a fault as it is. Any other error is logged and not shown.
func problemOf(route string, err error) *Problem {
	f, ok := errors.AsType[*fault.Error](err)
	if !ok {
		if !errors.Is(err, context.Canceled) {
			slog.Error("request failed", "route", route, "error", err)
		}
		if f = db.Outage(err); f == nil {
			f = fault.New(codeInternal, "Something went wrong on the server. Please try again; if it goes on, tell your administrator.")
		}
	}
	return &Problem{Code: f.Code, Detail: f.Error(), Message: f.Message, Field: f.Field, status: statuses[f.Code]}
}

// Huma takes both settings as package variables.
func init() {
	huma.DefaultArrayNullable = false
	huma.NewError = func(status int, message string, details ...error) huma.StatusError {
		if status == http.StatusRequestEntityTooLarge {
			return problemOf("", fault.New(fault.CodeTooLarge, "This is more than Ogive takes in one request: {{reason}}", "reason", message))
		}
		var field string
		if detail, ok := errors.AsType[*huma.ErrorDetail](errors.Join(details...)); ok {
			field, message = strings.TrimPrefix(detail.Location, "body."), detail.Location+": "+detail.Message
		}
		p := problemOf("", fault.Invalid(field, "The request is not valid: {{reason}}", "reason", message))
		p.status = status
		return p
	}
}

func writeEchoError(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	if errors.Is(err, echo.ErrNotFound) || errors.Is(err, echo.ErrMethodNotAllowed) {
		err = fault.NotFound()
	}
	p := problemOf(c.Path(), err)
	_ = c.JSON(p.status, p) // It fails only if the client has gone.
}

func logPanic(c echo.Context, err error, stack []byte) error {
	slog.Error("request panicked", "route", c.Path(), "error", err, "stack", string(stack))
	return err
}
