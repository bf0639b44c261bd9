package api

import (
	"context"
	"net/http"
	"path"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/ogive/ogive/platform/access"
)

// maxBody bounds a request, unless its route says otherwise.
const maxBody = 4 << 20

// none is the input or the output of a route that has none.
type none = struct{}

// ByID is the input of a route about one thing. Huma reads embedded structs
// only if they are exported.
type ByID struct {
	ID int64 `path:"id" minimum:"1"`
}

// withBody is the input of a route that takes only a body.
type withBody[T any] struct{ Body T }

// byIDWith is the input of a route that takes a body about one thing.
type byIDWith[T any] struct {
	ByID
	Body T
}

type actorKey struct{}

// route adds an operation for signed-in people, at a pattern such as
// "GET /banks/{id}". What the handler returns is the response's body.
func route[I, O any](s *server, pattern, summary string, handler func(context.Context, access.Actor, *I) (O, error), adjust ...func(*huma.Operation)) {
	rawRoute(s, pattern, summary, func(ctx context.Context, actor access.Actor, in *I) (*struct{ Body O }, error) {
		out, err := handler(ctx, actor, in)
		return &struct{ Body O }{out}, err
	}, adjust...)
}

// action is a route that answers 204 No Content.
func action[I any](s *server, pattern, summary string, handler func(context.Context, access.Actor, *I) error, adjust ...func(*huma.Operation)) {
	rawRoute(s, pattern, summary, func(ctx context.Context, actor access.Actor, in *I) (*none, error) {
		return &none{}, handler(ctx, actor, in)
	}, adjust...)
}

// rawRoute is a route whose output is a Huma struct, with its own headers.
func rawRoute[I, O any](s *server, pattern, summary string, handler func(context.Context, access.Actor, *I) (*O, error), adjust ...func(*huma.Operation)) {
	publicRoute(s, pattern, summary, func(ctx context.Context, in *I) (*O, error) {
		actor, _ := ctx.Value(actorKey{}).(access.Actor)
		return handler(ctx, actor, in)
	}, append(adjust, func(op *huma.Operation) {
		op.Security = []map[string][]string{{"cookie": {}}, {"token": {}}}
		op.Middlewares = huma.Middlewares{s.authenticate}
	})...)
}

// publicRoute is a route that needs no sign-in.
func publicRoute[I, O any](s *server, pattern, summary string, handler func(context.Context, *I) (*O, error), adjust ...func(*huma.Operation)) {
	method, place, _ := strings.Cut(pattern, " ")
	op := huma.Operation{
		Method: method, Path: prefix + place, Summary: summary, Tags: []string{strings.Split(place, "/")[1]},
		OperationID: strings.NewReplacer(" ", "-", "’", "", ",", "").Replace(strings.ToLower(summary)), MaxBodyBytes: maxBody,
	}
	for _, change := range adjust {
		change(&op)
	}
	huma.Register(s.api, op, func(ctx context.Context, in *I) (*O, error) {
		out, err := handler(ctx, in)
		if err != nil {
			return nil, problemOf(pattern, err)
		}
		return out, nil
	})
}

func created(op *huma.Operation) { op.DefaultStatus = http.StatusCreated }

// authenticate runs before the body is read, so strangers cost little.
func (s *server) authenticate(ctx huma.Context, next func(huma.Context)) {
	actor, err := s.actorOf(ctx)
	if err != nil {
		p := problemOf(ctx.Operation().Path, err)
		ctx.SetHeader("Content-Type", "application/json")
		ctx.SetStatus(p.status)
		_ = s.api.Marshal(ctx.BodyWriter(), "application/json", p) // It fails only if the client has gone.
		return
	}
	next(huma.WithValue(ctx, actorKey{}, actor))
}

func (s *server) actorOf(ctx huma.Context) (access.Actor, error) {
	if scheme, secret, _ := strings.Cut(ctx.Header("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return s.Access.AuthenticateToken(ctx.Context(), strings.TrimSpace(secret), ctx.Method() != http.MethodGet)
	}
	var token string
	if cookie, err := huma.ReadCookie(ctx, signInCookie); err == nil {
		token = cookie.Value
	}
	return s.Access.Authenticate(ctx.Context(), token)
}

// schemaName puts the package before a type's name, so that bank.Draft is
// BankDraft while bank.Bank stays Bank, and db.Page[bank.Bank] is BankPage.
func schemaName(t reflect.Type, hint string) string {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	name := huma.DefaultSchemaNamer(t, hint)
	if rows, ok := rowsOf(t); ok {
		return schemaName(rows, hint) + "Page"
	}
	feature := path.Base(t.PkgPath())
	if !strings.HasSuffix(feature, "ss") && !strings.HasSuffix(feature, "us") {
		feature = strings.TrimSuffix(feature, "s")
	}
	if t.PkgPath() == "" || feature == "api" || strings.HasPrefix(strings.ToLower(name), feature) {
		return name
	}
	return strings.ToUpper(feature[:1]) + feature[1:] + name
}

func rowsOf(t reflect.Type) (reflect.Type, bool) {
	if !strings.HasPrefix(t.Name(), "Page[") {
		return nil, false
	}
	return t.Field(0).Type.Elem(), true
}
