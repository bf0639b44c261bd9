package api

import (
	"context"

	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/knowledge"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/jobs"
)

// InSubject is the input of a route about a class in one bank.
type InSubject struct {
	ByID
	BankID int64 `path:"bank_id" minimum:"1"`
}

type tracedStudent struct {
	InSubject
	StudentID int64 `path:"student_id" minimum:"1"`
}

func knowledgeRoutes(s *server) {
	route(s, "GET /banks/{id}/knowledge", "Get a bank’s knowledge model", func(ctx context.Context, actor access.Actor, in *ByID) (knowledge.Training, error) {
		return s.Knowledge.Training(ctx, actor, in.ID)
	})
	route(s, "POST /banks/{id}/knowledge", "Train a bank’s knowledge model", func(ctx context.Context, actor access.Actor, in *ByID) (jobs.Job, error) {
		return s.Knowledge.Train(ctx, actor, in.ID)
	})
	route(s, "GET /banks/{id}/structure", "Get influences, prerequisites and doubtful tags", func(ctx context.Context, actor access.Actor, in *ByID) (knowledge.Structure, error) {
		return s.Knowledge.Structure(ctx, actor, in.ID)
	})
	action(s, "PUT /banks/{id}/prerequisites", "Accept or decline a prerequisite", func(ctx context.Context, actor access.Actor, in *byIDWith[knowledge.Decision]) error {
		return s.Knowledge.Decide(ctx, actor, in.ID, in.Body)
	})
	action(s, "POST /banks/{id}/declined-retags", "Decline a concept suggested for an item", func(ctx context.Context, actor access.Actor, in *byIDWith[knowledge.DeclinedRetag]) error {
		return s.Knowledge.DeclineRetag(ctx, actor, in.ID, in.Body)
	})
	route(s, "GET /recommended-practice", "List own recommended practice", func(ctx context.Context, actor access.Actor, _ *none) ([]knowledge.Subject, error) {
		return s.Knowledge.Practicable(ctx, actor)
	})
	route(s, "POST /banks/{id}/recommended-practice", "Start or resume own recommended practice", func(ctx context.Context, actor access.Actor, in *ByID) (delivery.State, error) {
		return s.Knowledge.Practise(ctx, actor, in.ID)
	})
	route(s, "GET /classes/{id}/knowledge", "List a class’s banks", func(ctx context.Context, actor access.Actor, in *ByID) ([]knowledge.Subject, error) {
		return s.Knowledge.Subjects(ctx, actor, in.ID)
	})
	route(s, "GET /classes/{id}/knowledge/{bank_id}", "Get a class’s knowledge", func(ctx context.Context, actor access.Actor, in *InSubject) (knowledge.Class, error) {
		return s.Knowledge.Class(ctx, actor, in.ID, in.BankID)
	})
	route(s, "GET /classes/{id}/knowledge/{bank_id}/students/{student_id}", "Get a student’s knowledge", func(ctx context.Context, actor access.Actor, in *tracedStudent) (knowledge.Student, error) {
		return s.Knowledge.Student(ctx, actor, in.ID, in.BankID, in.StudentID)
	})
}
