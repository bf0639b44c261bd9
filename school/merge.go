package school

import (
	"context"

	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/grading"
	"github.com/ogive/ogive/classroom/knowledge"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/media"
)

// workMovers has one entry for each feature that stores something per student.
var workMovers = []func(tx *gorm.DB, keepID, duplicateID int64) error{
	roster.MergeStudents,
	delivery.MergeStudents,
	knowledge.MergeStudents,
	media.MergeStudents,
	grading.MergeStudents,
	gradebook.MergeStudents,
}

// MergeStudents moves all of a duplicate account's classes and work to the
// account that is kept, and retires the duplicate.
func (s *School) MergeStudents(ctx context.Context, actor access.Actor, keepID, duplicateID int64) error {
	return s.DB.Write(ctx, func(tx *gorm.DB) error {
		if err := access.MergeStudents(tx, actor, keepID, duplicateID); err != nil {
			return err
		}
		for _, move := range workMovers {
			if err := move(tx, keepID, duplicateID); err != nil {
				return err
			}
		}
		return nil
	})
}
