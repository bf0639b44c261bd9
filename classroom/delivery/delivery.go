// Package delivery gives tests to students: assignments, attempts and answers.
//
// Answers are only ever appended: an adaptive test's as responses, a fixed form's
// as saved answers, which become responses when it is handed in. What the engine believes is rebuilt from
// them on each request, so any node can serve any attempt.
package delivery

import (
	"context"
	"strconv"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"
	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/db"
)

// Service is the package's entry point.
type Service struct {
	// Coach is set before the service is used.
	Coach Coach

	db       *db.DB
	tests    *blueprint.Service
	finished Finished

	// Pools and item versions never change, so they are safe to keep.
	pools     *lru.Cache[int64, *compiledPool]
	questions *lru.Cache[items.Ref, item.Question]
	compiling singleflight.Group
}

// Finished is called in the write that ends an attempt at a test other than practice.
type Finished func(tx *gorm.DB, testID int64, attempt Attempt) error

// New returns the service.
func New(database *db.DB, tests *blueprint.Service, finished Finished) *Service {
	const poolsKept, questionsKept = 128, 20_000
	s := &Service{db: database, tests: tests, finished: finished}
	// These fail only for a size below 1.
	s.pools, _ = lru.New[int64, *compiledPool](poolsKept)
	s.questions, _ = lru.New[items.Ref, item.Question](questionsKept)
	return s
}

// pool compiles once, however many students start together.
func (s *Service) pool(ctx context.Context, id int64) (*compiledPool, error) {
	if pool, ok := s.pools.Get(id); ok {
		return pool, nil
	}
	shared, err, _ := s.compiling.Do(strconv.FormatInt(id, 10), func() (any, error) {
		stored, err := blueprint.LoadPool(s.db.Read(context.WithoutCancel(ctx)), id)
		if err != nil {
			return nil, err
		}
		pool, err := compile(stored)
		if err == nil {
			s.pools.Add(id, pool)
		}
		return pool, err
	})
	pool, _ := shared.(*compiledPool)
	return pool, err
}

func (s *Service) question(ctx context.Context, ref items.Ref) (item.Question, error) {
	if question, ok := s.questions.Get(ref); ok {
		return question, nil
	}
	version, err := items.LoadVersion(s.db.Read(ctx), ref)
	if err != nil {
		return item.Question{}, err
	}
	question, err := version.Content.Decode()
	if err == nil {
		s.questions.Add(ref, question)
	}
	return question, err
}
