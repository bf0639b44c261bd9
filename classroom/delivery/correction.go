package delivery

import (
	"context"
	"errors"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/db"
)

// Remedy is what a teacher does about a faulty item.
type Remedy string

// The remedies.
const (
	// Rekey scores by the correction's key. It also takes back the other two.
	Rekey Remedy = "rekey"
	// Drop makes the item count neither way.
	Drop Remedy = "drop"
	// FullCredit gives everyone who was asked the item its whole score.
	FullCredit Remedy = "credit"
)

// Correction says how an item is scored in one assignment, for answers past and
// to come. Its zero value leaves scoring as it is.
type Correction struct {
	ID           int64  `json:"id"`
	AssignmentID int64  `json:"-"`
	ItemID       int64  `json:"item_id"`
	Remedy       Remedy `json:"remedy" enum:"rekey,drop,credit"`
	// Content holds the key for the versions up to UpToVersion that ask the same.
	Content     item.Content `json:"-" gorm:"serializer:json"`
	UpToVersion int          `json:"-"`
	Accepted    string       `json:"accepted,omitempty" doc:"The typed answer that it accepted."`
	Reason      string       `json:"reason"`
	TeacherID   int64        `json:"-"`
	CreatedAt   time.Time    `json:"created_at"`
}

// Corrections are those in force in an assignment, by item.
type Corrections map[int64]Correction

// LoadCorrections returns those in force. The caller checks permission.
func LoadCorrections(read *gorm.DB, assignmentID int64) (Corrections, error) {
	rows, err := db.All[Correction](read.Raw("SELECT * FROM corrections WHERE id IN (SELECT MAX(id) FROM corrections WHERE assignment_id = ? GROUP BY item_id)", assignmentID))
	inForce := make(Corrections, len(rows))
	for _, row := range rows {
		inForce[row.ItemID] = row
	}
	return inForce, err
}

// Key marks the answers to one version of an item.
type Key struct {
	item.Question
	// Corrected is false where the version keeps the key that it was served with.
	Corrected bool
	remedy    Remedy
	// places has the key's place for each option of the version.
	places item.Order
}

// KeyFor returns how the correction marks a version of its item.
func (c Correction) KeyFor(served item.Question, version int) Key {
	if version <= c.UpToVersion {
		if key, err := c.Content.Decode(); err == nil {
			if places, same := served.PlacesIn(key); same {
				key.Feedback = served.Feedback
				return Key{key, true, c.Remedy, places}
			}
		}
	}
	return Key{Question: served, remedy: c.Remedy}
}

// Translate names a stored answer's options by their places in the key.
func (k Key) Translate(stored item.Answer) item.Answer {
	if translated, err := k.places.ToAuthored(stored); k.Corrected && err == nil {
		return translated
	}
	return stored
}

// Remark scores a stored answer again, and leaves the answer as it is.
func (k Key) Remark(stored item.Marked) item.Marked {
	marked := item.Marked{Answer: stored.Answer}
	switch {
	case k.remedy == Drop:
		marked.Unscored = item.Dropped
	case k.remedy == FullCredit:
		marked.Score = 1
	case !stored.Answer.Skipped:
		// What does not fit the item, such as a word for a number, scores 0.
		score, err := k.Body.Score(k.Translate(stored.Answer))
		if reason, unscored := errors.AsType[item.Unscored](err); unscored {
			marked.Unscored = reason
		} else if err == nil {
			marked.Score = score
		}
	}
	return marked
}

// correct gives a new response the score that the corrections ask for.
func (s *Service) correct(ctx context.Context, inForce Corrections, response *Response) error {
	correction, ok := inForce[response.ItemID]
	if !ok {
		return nil
	}
	served, err := s.question(ctx, response.Ref())
	if err == nil {
		response.Marked = correction.KeyFor(served, response.ItemVersion).Remark(response.Marked)
	}
	return err
}

// correctionsFor is LoadCorrections for an attempt. It spares most answers the query, since a
// correction raises the revision of the attempts that exist, and those that begin later start at 1.
func (s *Service) correctionsFor(ctx context.Context, attempt Attempt) (Corrections, error) {
	if attempt.Revision == 0 {
		return Corrections{}, nil
	}
	return LoadCorrections(s.db.Read(ctx), attempt.AssignmentID)
}

// noteCorrections runs in the write that has created an attempt.
func noteCorrections(tx *gorm.DB, attempt Attempt) error {
	return tx.Exec("UPDATE attempts SET revision = 1 WHERE id = ? AND EXISTS (SELECT 1 FROM corrections WHERE assignment_id = ?)", attempt.ID, attempt.AssignmentID).Error
}

// Verdict sets a response beside the key that now marks it.
func (c Corrections) Verdict(served item.Question, response Response) item.Verdict {
	key, order := c[response.ItemID].KeyFor(served, response.ItemVersion), response.OptionOrder
	if key.Corrected {
		order, response.Answer = key.Translate(item.Answer{Choices: order}).Choices, key.Translate(response.Answer)
	}
	return key.Verdict(order, response.Marked)
}
