package grading

import (
	"context"

	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/platform/db"
)

// stored is what is kept about a rubric's column.
type stored struct {
	Setup
	version rubric.Version
	picks   map[int64]picks
}

// storedFor reads all of a book's rubric columns when the first is needed.
func (s *Service) storedFor(ctx context.Context, book *gradebook.Book) (map[int64]stored, error) {
	return gradebook.Shared(book, Source, func(columns []gradebook.Column) (map[int64]stored, error) {
		read, ids := s.db.Read(ctx), make([]int64, len(columns))
		for i, column := range columns {
			ids[i] = column.ID
		}
		setups, err := db.All[setupRow](read.Where("column_id IN ?", ids))
		if err != nil {
			return nil, err
		}
		versions, err := db.All[rubric.Version](read.Where("(rubric_id, version) IN (SELECT rubric_id, version FROM rubric_columns WHERE column_id IN ?)", ids))
		if err != nil {
			return nil, err
		}
		all := make(map[int64]stored, len(setups))
		for _, row := range setups {
			column := stored{Setup: row.Setup, picks: map[int64]picks{}}
			for _, version := range versions {
				if version.RubricID == row.RubricID && version.Version == row.Version {
					column.version = version
				}
			}
			all[row.ColumnID] = column
		}
		picked, err := db.All[picksRow](read.Where("column_id IN ?", ids))
		for _, row := range picked {
			all[row.ColumnID].picks[row.StudentID] = row.Picks
		}
		return all, err
	})
}
