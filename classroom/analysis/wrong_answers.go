package analysis

import (
	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/suggestion"
	"github.com/ogive/ogive/platform/db"
)

// WrongAnswers counts the real students who gave each wrong answer to some items. The caller checks permission.
func WrongAnswers(read *gorm.DB, itemIDs []int64) ([]suggestion.WrongAnswer, error) {
	return db.All[suggestion.WrongAnswer](read.Table("responses").Joins("JOIN attempts ON attempts.id = attempt_id").
		Select("item_id, item_version, answer, COUNT(DISTINCT student_id) AS students").
		Where("item_id IN ? AND score < 1 AND unscored = '' AND NOT simulated", itemIDs).Group("item_id, item_version, answer").Order("item_id, item_version, answer"))
}
