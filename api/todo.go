package api

import (
	"context"

	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/school/todo"
)

func todoRoutes(s *server) {
	route(s, "GET /todo", "List what needs doing", func(ctx context.Context, actor access.Actor, _ *none) ([]todo.Todo, error) {
		return s.Todo.List(ctx, actor)
	})
}
