package delivery

import (
	"context"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/db"
)

// History is an assignment, without its counts, and what has happened in it.
type History struct {
	Assignment
	Settings blueprint.Settings `gorm:"serializer:json"`
	// LatestPoolID is the pool that the test was last served from.
	LatestPoolID int64
	// Attempts has each student's, oldest first, and an empty entry for an assignee who has made none.
	Attempts map[int64][]Attempt `gorm:"-"`
	// PoolIDs are the latest pool and those of all attempts, newest first. Trees has the curriculum of each.
	PoolIDs []int64             `gorm:"-"`
	Trees   map[int64]tree.Tree `gorm:"-"`
}

// Histories reads any number of assignments in the same few queries, for only
// some students if any are named. The caller checks permission.
func (s *Service) Histories(ctx context.Context, ids, only []int64) ([]History, error) {
	read := s.db.Read(ctx)
	histories, err := db.All[History](read.Raw(`SELECT assignments.*, kind, settings, (`+blueprint.LatestPool+`) AS latest_pool_id
		FROM assignments JOIN tests ON tests.id = test_id WHERE assignments.id IN ?`, ids))
	if err != nil {
		return nil, err
	}
	byID := make(map[int64]*History, len(histories))
	for i, h := range histories {
		histories[i].Attempts, histories[i].PoolIDs, byID[h.ID] = map[int64][]Attempt{}, []int64{h.LatestPoolID}, &histories[i]
	}
	if err := addAttempts(read, ids, only, byID); err != nil {
		return nil, err
	}
	used, err := db.All[struct{ AssignmentID, PoolID int64 }](read.Raw("SELECT assignment_id, pool_id FROM attempts WHERE assignment_id IN ? GROUP BY 1, 2 ORDER BY MAX(id) DESC", ids))
	if err != nil {
		return nil, err
	}
	for _, pool := range used {
		if h := byID[pool.AssignmentID]; pool.PoolID != h.LatestPoolID {
			h.PoolIDs = append(h.PoolIDs, pool.PoolID)
		}
	}
	var poolIDs []int64
	for _, h := range histories {
		poolIDs = append(poolIDs, h.PoolIDs...)
	}
	trees, err := s.treesOf(ctx, poolIDs)
	for i := range histories {
		histories[i].Trees = trees
	}
	return histories, err
}

func addAttempts(read *gorm.DB, ids, only []int64, histories map[int64]*History) error {
	if len(only) > 0 {
		read = read.Where("student_id IN ?", only).Session(&gorm.Session{})
	}
	assignees, err := db.All[assignmentStudent](read.Table("assignments").Select("assignments.id AS assignment_id, student_id").
		Joins("JOIN enrolments e ON "+assignee).Where("assignments.id IN ?", ids))
	if err != nil {
		return err
	}
	for _, a := range assignees {
		histories[a.AssignmentID].Attempts[a.StudentID] = nil
	}
	attempts, err := db.All[Attempt](read.Select("id, assignment_id, student_id, pool_id, answered, outcome, simulated, started_at, finished_at, ended_by").
		Where("assignment_id IN ?", ids).Order("id"))
	for _, attempt := range attempts {
		own := histories[attempt.AssignmentID].Attempts
		own[attempt.StudentID] = append(own[attempt.StudentID], attempt)
	}
	return err
}

// Tree returns the part of the curriculum that a pool covers. The caller checks permission.
func (s *Service) Tree(ctx context.Context, poolID int64) (tree.Tree, error) {
	trees, err := s.treesOf(ctx, []int64{poolID})
	return trees[poolID], err
}

// treesOf compiles no pool, so that a gradebook does not push those of running exams out of memory.
func (s *Service) treesOf(ctx context.Context, poolIDs []int64) (map[int64]tree.Tree, error) {
	return cached(s.trees, poolIDs, func(missing []int64) (map[int64]tree.Tree, error) {
		return blueprint.LoadTrees(s.db.Read(ctx), missing)
	})
}
