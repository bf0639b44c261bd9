package insight

import (
	"context"

	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/platform/access"
)

// Class reports on an assignment.
func (s *Service) Class(ctx context.Context, actor access.Actor, assignmentID int64) (ClassResult, error) {
	read := s.db.Read(ctx)
	assignment, err := delivery.ReadableAssignment(read, actor, assignmentID)
	if err != nil {
		return ClassResult{}, err
	}
	rosters, err := roster.LoadRosters(read, []int64{assignment.ClassID}, nil)
	if err != nil {
		return ClassResult{}, err
	}
	results, err := s.Assignments(ctx, []int64{assignmentID}, rosters, nil)
	result := results[assignmentID]
	result.Assignment, result.Concepts = assignment, conceptResults(result.Tree, result.Students)
	return result, err
}

// Assignments reports on many at once, given the rosters of their classes, and
// only on some students if any are named. It counts neither concepts nor those
// who have finished. The caller checks permission.
func (s *Service) Assignments(ctx context.Context, ids []int64, rosters map[int64][]roster.Student, only []int64) (map[int64]ClassResult, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	histories, err := s.delivery.Histories(ctx, ids, only)
	if err != nil {
		return nil, err
	}
	results := make(map[int64]ClassResult, len(ids))
	for _, history := range histories {
		results[history.ID] = classResult(history, rosters[history.ClassID])
	}
	return results, nil
}
