package api

import (
	"context"

	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

type (
	pastedList struct {
		List string `json:"list" doc:"A student a line: a name, and perhaps an identifier and an e-mail address."`
	}
	newcomers struct {
		Students []roster.Newcomer `json:"students" minItems:"1" maxItems:"10000"`
	}
	chosenStudents struct {
		StudentIDs []int64 `json:"student_ids" maxItems:"10000"`
	}
	studentChange struct {
		ByUser
		Body roster.StudentChange
	}
)

func classRoutes(s *server) {
	route(s, "GET /classes", "List classes", func(ctx context.Context, actor access.Actor, in *archiveListing) (db.Page[roster.Class], error) {
		return s.Roster.List(ctx, actor, in.Archived, in.Listing)
	})
	route(s, "POST /classes", "Create a class", func(ctx context.Context, actor access.Actor, in *withBody[roster.ClassDraft]) (roster.Class, error) {
		return s.Roster.Create(ctx, actor, in.Body)
	}, created)
	route(s, "GET /classes/{id}", "Get a class", func(ctx context.Context, actor access.Actor, in *ByID) (roster.Class, error) {
		return s.Roster.Get(ctx, actor, in.ID)
	})
	route(s, "PUT /classes/{id}", "Update a class", func(ctx context.Context, actor access.Actor, in *byIDWith[roster.ClassDraft]) (roster.Class, error) {
		return s.Roster.Update(ctx, actor, in.ID, in.Body)
	})
	action(s, "PUT /classes/{id}/teachers/{user_id}", "Add a teacher", func(ctx context.Context, actor access.Actor, in *ByUser) error {
		return s.Roster.AddTeacher(ctx, actor, in.ID, in.UserID)
	})
	action(s, "DELETE /classes/{id}/teachers/{user_id}", "Remove a teacher", func(ctx context.Context, actor access.Actor, in *ByUser) error {
		return s.Roster.RemoveTeacher(ctx, actor, in.ID, in.UserID)
	})
	route(s, "GET /classes/{id}/students", "List students", func(ctx context.Context, actor access.Actor, in *ByID) ([]roster.Student, error) {
		return s.Roster.Students(ctx, actor, in.ID)
	})
	route(s, "POST /classes/{id}/list-preview", "Preview a pasted list", func(ctx context.Context, actor access.Actor, in *byIDWith[pastedList]) ([]roster.ListLine, error) {
		return s.Roster.PreviewList(ctx, actor, in.ID, in.Body.List)
	})
	route(s, "POST /classes/{id}/students", "Add students", func(ctx context.Context, actor access.Actor, in *byIDWith[newcomers]) ([]roster.Student, error) {
		return s.Roster.AddStudents(ctx, actor, in.ID, in.Body.Students)
	})
	action(s, "PATCH /classes/{id}/students/{user_id}", "Change a student", func(ctx context.Context, actor access.Actor, in *studentChange) error {
		return s.Roster.UpdateStudent(ctx, actor, in.ID, in.UserID, in.Body)
	})
	action(s, "POST /classes/{id}/departures", "Remove or move students", func(ctx context.Context, actor access.Actor, in *byIDWith[roster.Departure]) error {
		return s.Roster.Remove(ctx, actor, in.ID, in.Body)
	})
	route(s, "POST /classes/{id}/cards", "Issue sign-in cards", func(ctx context.Context, actor access.Actor, in *byIDWith[chosenStudents]) ([]roster.Card, error) {
		return s.Roster.IssueCards(ctx, actor, in.ID, in.Body.StudentIDs)
	})
}
