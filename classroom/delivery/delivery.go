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
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/tree"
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
	trees     *lru.Cache[int64, tree.Tree]
	compiling singleflight.Group
}

// Finished is called in the write that ends an attempt at a test other than practice.
type Finished func(tx *gorm.DB, testID int64, attempt Attempt) error

// New returns the service.
func New(database *db.DB, tests *blueprint.Service, finished Finished) *Service {
	const poolsKept, treesKept, questionsKept = 128, 4096, 20_000
	s := &Service{db: database, tests: tests, finished: finished}
	// These fail only for a size below 1.
	s.pools, _ = lru.New[int64, *compiledPool](poolsKept)
	s.trees, _ = lru.New[int64, tree.Tree](treesKept)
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

// cached returns what a cache holds, and loads all the rest in one go.
func cached[K comparable, V any](cache *lru.Cache[K, V], keys []K, load func(missing []K) (map[K]V, error)) (map[K]V, error) {
	values := make(map[K]V, len(keys))
	var missing []K
	for _, key := range keys {
		if value, ok := cache.Get(key); ok {
			values[key] = value
		} else {
			missing = append(missing, key)
		}
	}
	if missing == nil {
		return values, nil
	}
	loaded, err := load(missing)
	if err != nil {
		return nil, err
	}
	for _, key := range missing {
		value, ok := loaded[key]
		if !ok {
			return nil, fault.NotFound()
		}
		values[key] = value
		cache.Add(key, value)
	}
	return values, nil
}

// Questions returns item versions. The caller checks permission.
func (s *Service) Questions(ctx context.Context, refs []items.Ref) (map[items.Ref]item.Question, error) {
	return cached(s.questions, refs, func(missing []items.Ref) (map[items.Ref]item.Question, error) {
		versions, err := items.LoadVersions(s.db.Read(ctx), missing)
		questions := make(map[items.Ref]item.Question, len(versions))
		for ref, version := range versions {
			if questions[ref], err = version.Content.Decode(); err != nil {
				return nil, err
			}
		}
		return questions, err
	})
}

func (s *Service) question(ctx context.Context, ref items.Ref) (item.Question, error) {
	if question, ok := s.questions.Get(ref); ok {
		return question, nil
	}
	questions, err := s.Questions(ctx, []items.Ref{ref})
	return questions[ref], err
}
