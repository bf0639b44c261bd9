package tracing

import (
	"cmp"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// An Item is a question. Identifiers are the caller's, and are never 0.
type Item struct {
	// ID 0 stands for a typical item of the concepts.
	ID int64
	// Concepts starts with the main one, and may be empty.
	Concepts []int64
	// Ease is the log-odds of a correct answer that is expected before any data.
	Ease float32
}

// MainConcept is 0 for an item without any.
func (it *Item) MainConcept() int64 {
	if len(it.Concepts) == 0 {
		return 0
	}
	return it.Concepts[0]
}

var untagged = []int64{0}

// tags puts the items without a concept under concept 0.
func (it *Item) tags() []int64 {
	if len(it.Concepts) == 0 {
		return untagged
	}
	return it.Concepts
}

// An Answer shares its Item with the other answers to it.
type Answer struct {
	*Item
	Correct bool
}

func (a Answer) outcome() float32 {
	if a.Correct {
		return 1
	}
	return 0
}

// A History is one student's answers, oldest first.
type History []Answer

func countAnswers(students []History) (n int) {
	for _, history := range students {
		n += len(history)
	}
	return n
}

// commonest lists at most limit keys that were counted at least fewest times, the commonest first.
func commonest(counts map[int64]int, fewest, limit int) (ids []int64) {
	for id, n := range counts {
		if n >= fewest {
			ids = append(ids, id)
		}
	}
	slices.SortFunc(ids, func(a, b int64) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	return ids[:min(len(ids), limit)]
}

func placesOf(ids []int64) map[int64]int32 {
	places := make(map[int64]int32, len(ids))
	for place, id := range ids {
		places[id] = int32(place)
	}
	return places
}

func sigmoid(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

func logit(p float64) float64 { return math.Log(p / (1 - p)) }

// each runs work for 0 to n-1 on so many cores; 0 means all.
func each(workers, n int, work func(i int)) {
	if n == 1 {
		work(0)
		return
	}
	var group errgroup.Group
	group.SetLimit(cmp.Or(workers, runtime.GOMAXPROCS(0)))
	for i := range n {
		group.Go(func() error { work(i); return nil })
	}
	_ = group.Wait() // No work fails.
}
