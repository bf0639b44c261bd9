package delivery

import (
	"context"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/db"
)

// Rescore gives one response a score and brings the attempt's outcome up to
// date. record runs in the same write, to check permission and keep the history.
func (s *Service) Rescore(ctx context.Context, attempt Attempt, position int, score float64, record func(tx *gorm.DB) error) error {
	pool, err := s.pool(ctx, attempt.PoolID)
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		attempt, err := db.One[Attempt](db.Locked(tx).Where("id = ?", attempt.ID))
		if err != nil {
			return err
		}
		err = db.Changed(tx.Model(&Response{}).Where("attempt_id = ? AND position = ?", attempt.ID, position).Updates(map[string]any{"score": score, "unscored": ""}))
		if err != nil {
			return err
		}
		responses, err := scores(tx, attempt)
		if err != nil {
			return err
		}
		attempt.Outcome = pool.replay(attempt.Prior, responses).outcome()
		attempt.Revision++
		if err := tx.Model(&attempt).Select("outcome", "revision").Updates(&attempt).Error; err != nil {
			return err
		}
		return record(tx)
	})
}

// scores returns as much of an attempt's responses as a replay needs.
func scores(read *gorm.DB, attempt Attempt) ([]Response, error) {
	if attempt.Form != nil {
		return db.All[Response](read.Select("item_id, score, unscored, points").Where("attempt_id = ?", attempt.ID).Order("position"))
	}
	return db.All[Response](read.Select("item_id, score, unscored").Where("attempt_id = ? AND position < ?", attempt.ID, attempt.Answered).Order("position"))
}

// Question returns the item version that a response is to. The caller checks permission.
func (s *Service) Question(ctx context.Context, response Response) (item.Question, error) {
	return s.question(ctx, response.Ref())
}
