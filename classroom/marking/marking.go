// Package marking is where teachers score the answers that no machine can:
// essays, and speech that was recorded.
package marking

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/media"
)

// Service is the package's entry point.
type Service struct {
	db       *db.DB
	delivery *delivery.Service
}

// New returns the service.
func New(database *db.DB, attempts *delivery.Service) *Service { return &Service{database, attempts} }

// ByRubric is a mark given by picking a word for each criterion.
type ByRubric struct {
	RubricID int64                  `json:"rubric_id"`
	Version  int                    `json:"version"`
	Picks    map[string]rubric.Pick `json:"picks"`
}

// Mark is a teacher's judgement of one answer.
type Mark struct {
	Score   float64  `json:"score" minimum:"0" maximum:"1" required:"false" doc:"From 0 to 1. With a rubric it is worked out."`
	Comment string   `json:"comment" maxLength:"5000" required:"false" doc:"For the student."`
	Rubric  ByRubric `json:"rubric,omitzero" gorm:"serializer:json"`
}

type markRow struct {
	ID int64
	delivery.Place
	Mark
	MarkerID  int64
	CreatedAt time.Time
}

func (markRow) TableName() string { return "response_marks" }

// Work is an answer for a teacher to mark, or one that has been.
type Work struct {
	AttemptID   int64       `json:"attempt_id"`
	Position    int         `json:"position"`
	ItemID      int64       `json:"item_id"`
	StudentName string      `json:"student_name" doc:"Empty when names are hidden."`
	Prompt      item.Prompt `json:"prompt"`
	Answer      item.Answer `json:"answer"`
	Dropped     bool        `json:"dropped,omitzero" doc:"The item was dropped, so the answer does not count."`
	Score       float64     `json:"score" doc:"What counts. It differs from the mark only where a repair replaced that."`
	Mark        *Mark       `json:"mark,omitzero" doc:"Absent while it waits."`
	Brief       *Brief      `json:"brief,omitzero" doc:"Not sent to students."`
}

// Brief is what the marker needs besides the answer.
type Brief struct {
	item.ByHand
	Expected item.Answer `json:"expected"`
}

// byHand passes over a mark that is older than its answer, which the student changed after a reopening.
func byHand(read *gorm.DB) *gorm.DB {
	return read.Table("responses").Joins("JOIN attempts ON attempts.id = attempt_id JOIN users ON users.id = student_id").
		Select("responses.*, users.name AS student_name").
		Where(`unscored = 'waiting' OR EXISTS (SELECT 1 FROM response_marks m WHERE m.attempt_id = responses.attempt_id AND m.position = responses.position AND m.created_at >= responses.created_at)`)
}

type workRow struct {
	delivery.Response
	StudentName string
}

// Filter narrows a queue.
type Filter struct {
	ItemID    int64 `query:"item_id"`
	Anonymous bool  `query:"anonymous" doc:"Leave names out, and list the answers in an order that does not tell them."`
}

// Queue lists an assignment's answers for hand marking, item by item.
func (s *Service) Queue(ctx context.Context, actor access.Actor, assignmentID int64, filter Filter, listing db.Listing) (db.Page[Work], error) {
	read := s.db.Read(ctx)
	if _, err := delivery.ReadableAssignment(read, actor, assignmentID); err != nil {
		return db.Page[Work]{}, err
	}
	query, order := byHand(read).Where("assignment_id = ?", assignmentID), "users.name_key"
	if filter.ItemID != 0 {
		query = query.Where("item_id = ?", filter.ItemID)
	}
	if filter.Anonymous {
		query, order, listing.Search = query.Select("responses.*"), "attempts.seed", ""
	}
	page, err := db.Paginate[workRow](query.Order("item_id, "+order+", attempt_id, position"), "users.name_key", listing)
	if err != nil {
		return db.Page[Work]{}, err
	}
	work, err := s.describe(ctx, page.Rows, true)
	return db.Page[Work]{Rows: work, Total: page.Total}, err
}

// OfAttempt lists one attempt's hand-marked answers, for those who may see its result.
func (s *Service) OfAttempt(ctx context.Context, actor access.Actor, attemptID int64) ([]Work, error) {
	if _, err := s.delivery.Record(ctx, actor, attemptID); err != nil {
		return nil, err
	}
	rows, err := db.All[workRow](byHand(s.db.Read(ctx)).Where("attempt_id = ?", attemptID).Order("position"))
	if err != nil {
		return nil, err
	}
	return s.describe(ctx, rows, false)
}

func (s *Service) describe(ctx context.Context, rows []workRow, forMarker bool) ([]Work, error) {
	attemptIDs := make([]int64, len(rows))
	for i, row := range rows {
		attemptIDs[i] = row.AttemptID
	}
	given, err := db.All[markRow](s.db.Read(ctx).Where("attempt_id IN ?", attemptIDs).Order("id"))
	if err != nil {
		return nil, err
	}
	latest := map[delivery.Place]*Mark{}
	for _, mark := range given {
		latest[mark.Place] = &mark.Mark
	}
	questions, err := s.delivery.Questions(ctx, items.Refs(rows, workRow.Ref))
	if err != nil {
		return nil, err
	}
	work := make([]Work, len(rows))
	for i, row := range rows {
		question := questions[row.Ref()]
		work[i] = Work{
			AttemptID: row.AttemptID, Position: row.Position, ItemID: row.ItemID, StudentName: row.StudentName,
			Dropped: row.Unscored == item.Dropped, Score: row.Score,
			Prompt: question.Prompt(row.OptionOrder), Answer: row.Answer, Mark: latest[delivery.Place{AttemptID: row.AttemptID, Position: row.Position}],
		}
		if row.Unscored == item.Waiting {
			work[i].Mark = nil
		}
		if body, ok := question.Body.(interface{ Marking() item.ByHand }); ok && forMarker {
			work[i].Brief = &Brief{body.Marking(), question.Body.Key()}
		}
	}
	return work, nil
}

// Give marks an answer, or marks it again. Earlier marks are kept.
func (s *Service) Give(ctx context.Context, actor access.Actor, attemptID int64, position int, mark Mark) (Mark, error) {
	read := s.db.Read(ctx)
	record, err := s.delivery.Record(ctx, actor, attemptID)
	if err != nil {
		return mark, err
	}
	if _, err := roster.RequireTeacher(read, actor, record.Assignment.ClassID, access.AssignTests); err != nil {
		return mark, err
	}
	if _, err := db.One[workRow](byHand(read).Where("attempt_id = ? AND position = ?", attemptID, position)); err != nil {
		return mark, err
	}
	if mark.Comment = text.TidyComment(mark.Comment); mark.Rubric.RubricID != 0 {
		if mark.Score, err = mark.Rubric.score(read, actor); err != nil {
			return mark, err
		}
	}
	return mark, s.delivery.Rescore(ctx, record.Attempt, position, mark.Score, func(tx *gorm.DB) error {
		if err := tx.Create(&markRow{Place: delivery.Place{AttemptID: attemptID, Position: position}, Mark: mark, MarkerID: actor.ID}).Error; err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, SubjectID: record.StudentID, Action: "response.marked",
			Message: text.Say("Marked answer {{number}} of {{name}} in {{test}}", "number", position+1, "name", record.StudentName, "test", record.Assignment.TestName)})
	})
}

func (r ByRubric) score(read *gorm.DB, actor access.Actor) (float64, error) {
	if _, err := rubric.Require(read, actor, r.RubricID); err != nil {
		return 0, err
	}
	version, err := rubric.LoadVersion(read, r.RubricID, r.Version)
	if err != nil {
		return 0, err
	}
	grader, err := version.Grader()
	if err != nil {
		return 0, err
	}
	explanation, err := grader.GradePicks(r.Picks)
	if err != nil {
		return 0, err
	}
	if explanation.Grade == nil {
		return 0, fault.Invalid("rubric", "There is no grade yet. Pick a word for every criterion; if you have, no rule of the rubric covers them.")
	}
	return (explanation.Grade.Score - grader.Min) / (grader.Max - grader.Min), nil
}

// Recording returns what a student said in an attempt.
func (s *Service) Recording(ctx context.Context, actor access.Actor, attemptID int64, position int) (media.File, error) {
	record, err := s.delivery.Record(ctx, actor, attemptID)
	if err != nil {
		return media.File{}, err
	}
	read := s.db.Read(ctx)
	response, err := db.One[delivery.Response](read.Where("attempt_id = ? AND position = ?", attemptID, position))
	if err != nil {
		return media.File{}, err
	}
	return media.LoadRecording(read, response.Answer.Recording, record.StudentID)
}

// HandScores returns the latest mark that a teacher gave to each answer to an
// item. The caller checks permission.
func HandScores(read *gorm.DB, assignmentID, itemID int64) (map[delivery.Place]float64, error) {
	given, err := db.All[markRow](read.Raw(`SELECT m.attempt_id, m.position, m.score FROM attempts JOIN response_marks m ON m.attempt_id = attempts.id
		JOIN responses r ON r.attempt_id = m.attempt_id AND r.position = m.position WHERE assignment_id = ? AND item_id = ? AND m.created_at >= r.created_at ORDER BY m.id`, assignmentID, itemID))
	latest := make(map[delivery.Place]float64, len(given))
	for _, mark := range given {
		latest[mark.Place] = mark.Score
	}
	return latest, err
}

// RecordScores notes that a teacher gave scores which the responses already hold. The caller checks permission.
func RecordScores(tx *gorm.DB, marker access.Actor, scores map[delivery.Place]float64) error {
	var rows []markRow
	for place, score := range scores {
		rows = append(rows, markRow{Place: place, Mark: Mark{Score: score}, MarkerID: marker.ID})
	}
	return db.Insert(tx, rows)
}
