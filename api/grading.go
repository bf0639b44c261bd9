package api

import (
	"context"

	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/grading"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/jobs"
)

type pickedWords struct {
	ByUser
	Body map[string]rubric.Pick
}

func gradingRoutes(s *server) {
	route(s, "GET /rubrics/{id}/columns", "List the columns that a rubric fills", func(ctx context.Context, actor access.Actor, in *ByID) ([]grading.Use, error) {
		return s.Grading.Uses(ctx, actor, in.ID)
	})
	route(s, "GET /terms/{id}/rubric-feeds", "List what can feed a criterion", func(ctx context.Context, actor access.Actor, in *ByID) ([]grading.Choice, error) {
		return s.Grading.Choices(ctx, actor, in.ID)
	})
	route(s, "POST /terms/{id}/rubric-columns", "Fill a column from a rubric", func(ctx context.Context, actor access.Actor, in *byIDWith[grading.NewColumn]) (gradebook.Column, error) {
		return s.Grading.AddColumn(ctx, actor, in.ID, in.Body)
	}, created)
	route(s, "GET /rubric-terms", "List terms to learn a rubric from", func(ctx context.Context, actor access.Actor, _ *none) ([]grading.PastTerm, error) {
		return s.Grading.PastTerms(ctx, actor)
	})
	route(s, "POST /terms/{id}/rubric-lesson", "Learn a rubric from past grades", func(ctx context.Context, actor access.Actor, in *byIDWith[grading.Study]) (jobs.Job, error) {
		return s.Grading.StartLearning(ctx, actor, in.ID, in.Body)
	})
	route(s, "GET /rubric-lessons/{id}", "Get own learned rubric by its job", func(ctx context.Context, actor access.Actor, in *ByID) (rubric.Lesson, error) {
		return s.Grading.Lesson(ctx, actor, in.ID)
	})
	route(s, "GET /rubric-columns/{id}", "Explain a rubric’s grades", func(ctx context.Context, actor access.Actor, in *ByID) (grading.Report, error) {
		return s.Grading.Report(ctx, actor, in.ID)
	})
	route(s, "POST /rubric-columns/{id}/preview", "Preview a change to a rubric’s column", func(ctx context.Context, actor access.Actor, in *byIDWith[grading.Setup]) ([]gradebook.Difference, error) {
		return s.Grading.Preview(ctx, actor, in.ID, in.Body)
	})
	action(s, "PUT /rubric-columns/{id}", "Change a rubric’s column", func(ctx context.Context, actor access.Actor, in *byIDWith[grading.Revision]) error {
		return s.Grading.Revise(ctx, actor, in.ID, in.Body)
	})
	route(s, "PUT /rubric-columns/{id}/picks/{user_id}", "Pick words for a student", func(ctx context.Context, actor access.Actor, in *pickedWords) (grading.Result, error) {
		return s.Grading.Mark(ctx, actor, in.ID, in.UserID, in.Body)
	})
}
