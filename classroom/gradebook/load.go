package gradebook

import (
	"context"
	"slices"

	"github.com/ogive/ogive/classroom/insight"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// shelf is what the books that are loaded together share, so that any number of
// terms and columns take the same few queries.
type shelf struct {
	columns []Column
	// tests has the result of each assignment, and kept what sources have read.
	tests map[int64]insight.ClassResult
	kept  map[string]any
}

// Open reads a term of a class that the actor may see.
func (s *Service) Open(ctx context.Context, actor access.Actor, termID int64) (*Book, error) {
	if _, err := ReadableTerm(s.db.Read(ctx), actor, termID); err != nil {
		return nil, err
	}
	return s.Load(ctx, termID)
}

// Load reads a term. If students are named, the book may hold only those. The caller checks permission.
func (s *Service) Load(ctx context.Context, termID int64, students ...int64) (*Book, error) {
	term, err := db.One[Term](s.db.Read(ctx).Where("id = ?", termID))
	if err != nil {
		return nil, err
	}
	books, err := s.load(ctx, []Term{term}, students, func(source Source) bool { return source.Individual })
	return books[termID], err
}

// LoadAll reads several terms, by id. The caller checks permission.
func (s *Service) LoadAll(ctx context.Context, termIDs []int64) (map[int64]*Book, error) {
	terms, err := db.All[Term](s.db.Read(ctx).Where("id IN ?", termIDs))
	if err != nil {
		return nil, err
	}
	return s.load(ctx, terms, nil, func(Source) bool { return false })
}

// load reads terms, with only the named students if every source can do without the others.
func (s *Service) load(ctx context.Context, terms []Term, students []int64, doesWithout func(Source) bool) (map[int64]*Book, error) {
	read, books, shared := s.db.Read(ctx), map[int64]*Book{}, &shelf{kept: map[string]any{}}
	var termIDs, classIDs, assignmentIDs []int64
	for _, term := range terms {
		books[term.ID] = &Book{Term: term, service: s, shelf: shared, places: map[int64]int{}, sheets: map[int64]*columnSheet{}}
		termIDs, classIDs = append(termIDs, term.ID), append(classIDs, term.ClassID)
	}
	columns, err := LoadColumns(read, termIDs...)
	if err != nil {
		return nil, err
	}
	for _, column := range columns {
		b := books[column.TermID]
		if column.Archived {
			b.archived = append(b.archived, column)
			continue
		}
		if b.Columns, shared.columns = append(b.Columns, column), append(shared.columns, column); column.Source == TestSource {
			assignmentIDs = append(assignmentIDs, column.SourceID)
		} else if column.Source != "" && !doesWithout(s.sources[column.Source]) {
			students = nil
		}
	}
	rosters, err := roster.LoadRosters(read, classIDs, students)
	if err != nil {
		return nil, err
	}
	if shared.tests, err = s.insight.Assignments(ctx, assignmentIDs, rosters, students); err != nil {
		return nil, err
	}
	query := read.Where("term_id IN ?", termIDs)
	if len(students) > 0 {
		query = query.Where("student_id IN ?", students)
	}
	lines, err := db.All[line](query)
	if err != nil {
		return nil, err
	}
	byTerm := db.Grouped(lines, func(l line) int64 { return l.TermID })
	for id, b := range books {
		b.Students = rosters[b.Term.ClassID]
		if err := b.fill(byTerm[id]); err != nil {
			return nil, err
		}
		if err := b.askSources(ctx); err != nil {
			return nil, err
		}
	}
	return books, nil
}

// Test returns the result of the test that fills a column.
func (b *Book) Test(column Column) insight.ClassResult { return b.shelf.tests[column.SourceID] }

// Shared lets a source read what all its columns need in one go. It calls read
// once for a book and those that were loaded with it.
func Shared[T any](b *Book, source string, read func(columns []Column) (T, error)) (T, error) {
	if kept, ok := b.shelf.kept[source].(T); ok {
		return kept, nil
	}
	value, err := read(slices.DeleteFunc(slices.Clone(b.shelf.columns), func(c Column) bool { return c.Source != source }))
	if err == nil {
		b.shelf.kept[source] = value
	}
	return value, err
}
