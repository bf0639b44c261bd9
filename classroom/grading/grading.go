// Package grading applies rubrics to classes: it fills gradebook columns, keeps
// the words that a marker picks, and learns rubrics from a gradebook.
//
// A column follows one version of a rubric. Another rubric's result is just
// another column, which is how rubrics nest. Releasing, holding and overriding
// marks are the gradebook's.
package grading

import (
	"context"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
)

// Source is the gradebook's name for a column whose SourceID is a rubric.
const Source = "rubric"

// Service is the package's entry point.
type Service struct {
	db        *db.DB
	gradebook *gradebook.Service
	queue     *jobs.Service
	learning  jobs.Kind[lessonArgs]
}

// New returns the service, and makes rubrics a source of the gradebook's marks.
func New(database *db.DB, book *gradebook.Service, queue *jobs.Service) *Service {
	s := &Service{db: database, gradebook: book, queue: queue}
	s.learning = jobs.Define(queue, lessonJob, s.learn).InScopeOf(access.WriteRubrics)
	book.Register(Source, gradebook.Source{Marks: s.marks, HeldOnRelease: true})
	return s
}

// FeedKind is where a criterion's marks come from.
type FeedKind string

// The kinds.
const (
	// Picked marks are words that a marker picks.
	Picked FeedKind = "picked"
	// FromColumn takes any column of the term: typed marks, a test or another rubric.
	FromColumn FeedKind = "column"
	// FromTopic takes the mastery of a topic or a unit.
	FromTopic FeedKind = "topic"
)

// Feed is the source of one criterion's marks.
type Feed struct {
	Kind FeedKind `json:"kind" enum:"picked,column,topic"`
	ID   int64    `json:"id,omitempty" doc:"The column or the topic."`
}

// Setup is how a rubric fills a column.
type Setup struct {
	RubricID    int64           `json:"rubric_id"`
	Version     int             `json:"version"`
	Feeds       map[string]Feed `json:"feeds" gorm:"serializer:json" doc:"One for each criterion, by its identifier."`
	NormShare   float64         `json:"norm_share" required:"false" doc:"The share, from 0 to 1, of the norm-referenced grade in the mark."`
	SkipMissing bool            `json:"skip_missing" required:"false" doc:"Leave missing marks out, like excused ones, instead of waiting for them."`
}

type setupRow struct {
	ColumnID int64 `gorm:"primaryKey;autoIncrement:false"`
	Setup
}

func (setupRow) TableName() string { return "rubric_columns" }

func loadSetup(read *gorm.DB, columnID int64) (Setup, error) {
	row, err := db.One[setupRow](read.Where("column_id = ?", columnID))
	return row.Setup, err
}

func (s Setup) grader(read *gorm.DB) (*rubric.Grader, error) {
	version, err := rubric.LoadVersion(read, s.RubricID, s.Version)
	if err != nil {
		return nil, err
	}
	return version.Grader()
}

// readableColumn returns a rubric's column in a class that the actor may see.
func readableColumn(read *gorm.DB, actor access.Actor, id int64) (gradebook.Column, error) {
	if err := roster.MayRead(actor); err != nil {
		return gradebook.Column{}, err
	}
	column, err := db.One[gradebook.Column](read.Where("id = ? AND source = ? AND NOT archived", id, Source))
	if err == nil {
		_, err = gradebook.ReadableTerm(read, actor, column.TermID)
	}
	return column, err
}

// Use is a column that a rubric fills.
type Use struct {
	ColumnID  int64  `json:"column_id"`
	Name      string `json:"name"`
	ClassName string `json:"class_name"`
	TermName  string `json:"term_name"`
	Version   int    `json:"version"`
	Released  bool   `json:"released"`
}

// Uses lists the columns that a rubric fills in the classes that the actor may see.
func (s *Service) Uses(ctx context.Context, actor access.Actor, rubricID int64) ([]Use, error) {
	read := s.db.Read(ctx)
	if _, err := rubric.Require(read, actor, rubricID); err != nil {
		return nil, err
	}
	return db.All[Use](read.Raw(`SELECT column_id, c.name, k.name AS class_name, t.name AS term_name, version, released
		FROM rubric_columns JOIN gradebook_columns c ON c.id = column_id JOIN gradebook_terms t ON t.id = term_id JOIN classes k ON k.id = class_id
		WHERE rubric_id = ? AND NOT c.archived AND k.id IN (?) ORDER BY column_id DESC`, rubricID, roster.Readable(read, actor).Select("classes.id")))
}
