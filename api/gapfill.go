package api

import (
	"context"

	"github.com/ogive/ogive/authoring/corpus"
	"github.com/ogive/ogive/authoring/exercise"
	"github.com/ogive/ogive/authoring/suggestion"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

type (
	corpusBrowsing struct {
		ByID
		corpus.Filter
		db.Listing
	}
	draftReviewing struct {
		ByID
		Position int `path:"position" minimum:"0"`
		Body     exercise.Verdict
	}
	itemSourcing struct {
		ByID
		ItemID int64 `path:"item_id" minimum:"1"`
	}
	suggesting struct {
		Content item.Content `json:"content"`
		Gap     int          `json:"gap,omitzero" minimum:"0" doc:"From 0, in reading order."`
	}
)

func corpusRoutes(s *server) {
	route(s, "GET /corpora", "List corpora", func(ctx context.Context, actor access.Actor, in *archiveListing) (db.Page[corpus.Corpus], error) {
		return s.Corpora.List(ctx, actor, in.Archived, in.Listing)
	})
	route(s, "POST /corpus-preview", "Preview an import of a corpus", func(_ context.Context, actor access.Actor, in *withBody[corpus.Upload]) (corpus.Preview, error) {
		return s.Corpora.Preview(actor, in.Body)
	}, takesQuestions)
	route(s, "POST /corpora", "Import a corpus", func(ctx context.Context, actor access.Actor, in *withBody[corpus.Upload]) (corpus.Corpus, error) {
		return s.Corpora.Import(ctx, actor, in.Body)
	}, takesQuestions, created)
	route(s, "GET /corpora/{id}", "Get a corpus", func(ctx context.Context, actor access.Actor, in *ByID) (corpus.Corpus, error) {
		return s.Corpora.Get(ctx, actor, in.ID)
	})
	action(s, "PUT /corpora/{id}", "Update a corpus", func(ctx context.Context, actor access.Actor, in *byIDWith[corpus.Settings]) error {
		return s.Corpora.Update(ctx, actor, in.ID, in.Body)
	})
	action(s, "DELETE /corpora/{id}", "Delete an archived corpus", func(ctx context.Context, actor access.Actor, in *ByID) error {
		return s.Corpora.Delete(ctx, actor, in.ID)
	})
	route(s, "GET /corpora/{id}/sentences", "Browse a corpus", func(ctx context.Context, actor access.Actor, in *corpusBrowsing) (db.Page[corpus.Sentence], error) {
		return s.Corpora.Browse(ctx, actor, in.ID, in.Filter, in.Listing)
	})
}

func exerciseRoutes(s *server) {
	route(s, "POST /text-extraction", "Read the text of files", func(_ context.Context, actor access.Actor, in *withBody[corpus.Upload]) (exercise.Extracted, error) {
		return s.Exercises.Extract(actor, in.Body.Files)
	}, takesQuestions)
	route(s, "POST /exercise-outline", "Choose gaps in a text", func(_ context.Context, actor access.Actor, in *withBody[exercise.Plan]) (exercise.Outline, error) {
		return s.Exercises.Outline(actor, in.Body)
	})
	route(s, "GET /exercises", "List own exercises", func(ctx context.Context, actor access.Actor, in *archiveListing) (db.Page[exercise.Exercise], error) {
		return s.Exercises.List(ctx, actor, in.Archived, in.Listing)
	})
	route(s, "POST /exercises", "Make drafts of gap-fill items", func(ctx context.Context, actor access.Actor, in *withBody[exercise.Plan]) (exercise.Exercise, error) {
		return s.Exercises.Create(ctx, actor, in.Body)
	}, created)
	route(s, "GET /exercises/{id}", "Get an exercise", func(ctx context.Context, actor access.Actor, in *ByID) (exercise.Exercise, error) {
		return s.Exercises.Get(ctx, actor, in.ID)
	})
	action(s, "PUT /exercises/{id}", "Update an exercise", func(ctx context.Context, actor access.Actor, in *byIDWith[exercise.Change]) error {
		return s.Exercises.Update(ctx, actor, in.ID, in.Body)
	})
	route(s, "PUT /exercises/{id}/drafts/{position}", "Review a draft", func(ctx context.Context, actor access.Actor, in *draftReviewing) (exercise.Draft, error) {
		return s.Exercises.Review(ctx, actor, in.ID, in.Position, in.Body)
	})
	route(s, "POST /exercises/{id}/items", "Add accepted drafts to a bank", func(ctx context.Context, actor access.Actor, in *byIDWith[exercise.Destination]) (exercise.Addition, error) {
		return s.Exercises.Add(ctx, actor, in.ID, in.Body)
	}, created)
	route(s, "GET /banks/{id}/items/{item_id}/sources", "Say where an item came from", func(ctx context.Context, actor access.Actor, in *itemSourcing) ([]exercise.Source, error) {
		return s.Exercises.Sources(ctx, actor, in.ID, in.ItemID)
	})
}

func suggesterRoutes(s *server) {
	route(s, "GET /suggester", "Say what the suggester has learnt", func(ctx context.Context, actor access.Actor, _ *none) (suggestion.Status, error) {
		return s.Suggester.Status(ctx, actor)
	})
	action(s, "POST /suggester/learning", "Have the suggester learn", func(ctx context.Context, actor access.Actor, _ *none) error {
		return s.Suggester.Learn(ctx, actor)
	})
	route(s, "POST /suggester/distractors", "Suggest distractors", func(ctx context.Context, actor access.Actor, in *withBody[suggesting]) (suggestion.ForGap, error) {
		return s.Suggester.Suggest(ctx, actor, in.Body.Content, in.Body.Gap)
	})
}
