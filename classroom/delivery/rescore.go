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

// scores returns as much of an attempt's responses as a replay needs. It scans
// them itself, since it runs for every answer and GORM took a fifth of that time.
func scores(read *gorm.DB, attempt Attempt) ([]Response, error) {
	end := max(attempt.Answered, len(attempt.Form))
	rows, err := read.Raw("SELECT item_id, score, unscored, points FROM responses WHERE attempt_id = ? AND position < ? ORDER BY position", attempt.ID, end).Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	// The spare place is for the answer that comes next.
	responses := make([]Response, 0, end+1)
	for rows.Next() {
		responses = append(responses, Response{})
		r := &responses[len(responses)-1]
		if err := rows.Scan(&r.ItemID, &r.Score, (*string)(&r.Unscored), &r.Points); err != nil {
			return nil, err
		}
	}
	return responses, rows.Err()
}

// Question returns the item version that a response is to. The caller checks permission.
func (s *Service) Question(ctx context.Context, response Response) (item.Question, error) {
	return s.question(ctx, response.Ref())
}
