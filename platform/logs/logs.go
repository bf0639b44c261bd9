// Package logs writes the server's log, keeps what people typed out of it, and
// remembers the latest errors for the administrator.
//
// Log with log/slog: a constant message, ids and routes as attributes, and an
// error as an error, under the key "error".
package logs

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// NewHandler writes lines of key=value, or of JSON.
func NewHandler(w io.Writer, level slog.Level, asJSON bool) slog.Handler {
	options := &slog.HandlerOptions{Level: level, ReplaceAttr: func(_ []string, attr slog.Attr) slog.Attr { return scrubbed(attr) }}
	if asJSON {
		return remembering{slog.NewJSONHandler(w, options)}
	}
	return remembering{slog.NewTextHandler(w, options)}
}

// Drivers and parsers quote the value that they refuse, and do not always escape
// it, so everything from the first quotation mark to the last goes.
var quotation = regexp.MustCompile("(?s)[\"“`].*[\"”`]")

func scrubbed(attr slog.Attr) slog.Attr {
	err, ok := attr.Value.Any().(error)
	if !ok {
		return attr
	}
	described := quotation.ReplaceAllString(err.Error(), "…")
	if cause, ok := errors.AsType[*pgconn.PgError](err); ok {
		described = strings.Join(strings.Fields(strings.Join([]string{described, cause.TableName, cause.ColumnName, cause.ConstraintName}, " ")), " ")
	}
	return slog.String(attr.Key, described)
}

// Failure is an error that this node has logged, once or more.
type Failure struct {
	What  string    `json:"what" doc:"The log's message, in English."`
	Where string    `json:"where" doc:"The route or the kind of job, if any."`
	Cause string    `json:"cause"`
	Times int       `json:"times"`
	Last  time.Time `json:"last"`
}

// They are kept in memory, since the database may be what is failing.
var latest struct {
	sync.Mutex
	failures []Failure
}

// Failures returns the latest errors since this process began, newest first.
func Failures() []Failure {
	latest.Lock()
	defer latest.Unlock()
	return slices.Clone(latest.failures)
}

func remember(f Failure) {
	const kept = 20
	latest.Lock()
	defer latest.Unlock()
	if i := slices.IndexFunc(latest.failures, func(old Failure) bool { return old.What == f.What && old.Where == f.Where }); i >= 0 {
		f.Times += latest.failures[i].Times
		latest.failures = slices.Delete(latest.failures, i, i+1)
	}
	latest.failures = slices.Insert(latest.failures[:min(len(latest.failures), kept-1)], 0, f)
}

type remembering struct{ slog.Handler }

func (h remembering) Handle(ctx context.Context, record slog.Record) error {
	if record.Level >= slog.LevelError {
		f := Failure{What: record.Message, Times: 1, Last: record.Time}
		for attr := range record.Attrs {
			switch attr.Key {
			case "route", "kind":
				f.Where = attr.Value.String()
			case "error", "err":
				f.Cause, _, _ = strings.Cut(scrubbed(attr).Value.String(), "\n")
			}
		}
		remember(f)
	}
	return h.Handler.Handle(ctx, record)
}

func (h remembering) WithAttrs(attrs []slog.Attr) slog.Handler {
	return remembering{h.Handler.WithAttrs(attrs)}
}

func (h remembering) WithGroup(name string) slog.Handler {
	return remembering{h.Handler.WithGroup(name)}
}

// AtLeast returns the default logger without what is below a level, for a talkative library.
func AtLeast(level slog.Level) *slog.Logger { return slog.New(floor{slog.Default().Handler(), level}) }

type floor struct {
	slog.Handler
	level slog.Level
}

func (h floor) Enabled(_ context.Context, level slog.Level) bool { return level >= h.level }
