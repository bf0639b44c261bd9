package delivery

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/media"
)

// How a saved answer stands. A position has at most one that is current.
const (
	current  = "current"
	replaced = "replaced"
	late     = "late"
	declined = "declined"
)

// savedAnswer is an answer as it was sent, in shown order. It is deleted only when
// a later one begins with all of its text, as an essay does while it is typed.
type savedAnswer struct {
	AttemptID int64
	Position  int
	Sequence  int64
	Answer    item.Answer `gorm:"serializer:json"`
	Flagged   bool
	Standing  string
	CreatedAt time.Time
}

func blank(a item.Answer) bool {
	return a.Skipped || !a.Unheard && a.Recording == "" && strings.TrimSpace(a.Text+strings.Join(a.Texts, "")) == "" &&
		!slices.ContainsFunc(a.Choices, func(choice int) bool { return choice != item.Blank })
}

func same(a, b item.Answer) bool { return a.Equal(b) && a.Recording == b.Recording }

func currentAnswers(read *gorm.DB, attemptID int64) (map[int]savedAnswer, error) {
	rows, err := db.All[savedAnswer](read.Where("attempt_id = ? AND standing = 'current'", attemptID))
	byPosition := make(map[int]savedAnswer, len(rows))
	for _, row := range rows {
		byPosition[row.Position] = row
	}
	return byPosition, err
}

// save keeps an answer to a fixed form, or a late one to any test.
func (s *Service) save(ctx context.Context, attempt ownAttemptRow, pool *compiledPool, slot Slot, submission Submission) (Receipt, error) {
	arrived := s.db.Now()
	answer := savedAnswer{attempt.ID, submission.Position, submission.Sequence, submission.Answer, submission.Flagged, current, arrived}
	recording, err := s.admit(ctx, &attempt.Attempt, slot, submission, &answer.Answer)
	if err != nil {
		return Receipt{}, err
	}
	var receipt Receipt
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := db.Locked(tx).Select("answered", "deadline", "paused_at", "finished_at").Take(&attempt.Attempt).Error; err != nil {
			return err
		}
		if attempt.Form == nil || !attempt.takesAnswers(arrived) {
			answer.Standing = late
		}
		if recording.ID != "" {
			if err := media.Store(tx, recording); err != nil {
				return err
			}
		} else {
			// A browser sends back the recording that it was given when only the flag changes.
			answer.Answer.Recording = submission.Answer.Recording
		}
		receipt, err = answer.store(tx, &attempt.Attempt, recording.ID != "")
		return err
	})
	if err != nil {
		return Receipt{}, err
	}
	receipt.Next, err = s.stateOf(ctx, attempt, pool)
	return receipt, err
}

// admit refuses only what no player sends: a half-typed answer must be saved too.
func (s *Service) admit(ctx context.Context, attempt *Attempt, slot Slot, submission Submission, answer *item.Answer) (media.File, error) {
	if _, err := slot.Order.ToAuthored(*answer); err != nil {
		return media.File{}, err
	}
	if slices.ContainsFunc(answer.Texts, func(typed string) bool { return utf8.RuneCountInString(typed) > item.MaxTypedChars }) {
		return media.File{}, fault.Invalid("answer", "Use at most {{limit}} characters.", "limit", item.MaxTypedChars)
	}
	question, err := s.question(ctx, slot.Ref)
	switch {
	case err != nil:
		return media.File{}, err
	case question.Use() == item.Nowhere && !blank(*answer):
		return media.File{}, fault.Invalid("answer", "This text takes no answer.")
	case len(submission.Recording) == 0:
		return media.File{}, nil
	}
	marked, recording, err := submission.mark(question, slot.Order, attempt.StudentID)
	if answer.Recording = marked.Answer.Recording; answer.Recording == "" {
		recording = media.File{}
	}
	return recording, err
}

// store runs with the attempt locked.
func (a savedAnswer) store(tx *gorm.DB, attempt *Attempt, recorded bool) (Receipt, error) {
	known, err := db.All[savedAnswer](a.siblings(tx).Where("standing = 'current' OR sequence >= ? AND (? OR standing <> 'replaced')", a.Sequence, a.Sequence > 0).Order("sequence"))
	if err != nil {
		return Receipt{}, err
	}
	var standing, twin savedAnswer
	for _, other := range known {
		if other.Standing == current {
			standing = other
		}
		if other.Sequence == a.Sequence {
			twin = other
		}
	}
	if !recorded && a.Answer.Recording != standing.Answer.Recording {
		a.Answer.Recording = ""
	}
	if a.Sequence == 0 {
		if a.Sequence = 1; len(known) > 0 {
			last := known[len(known)-1]
			if a.Sequence = last.Sequence + 1; same(last.Answer, a.Answer) && last.Flagged == a.Flagged {
				a.Sequence, twin = last.Sequence, last
			}
		}
	}
	switch {
	case twin.Standing != "" && !same(twin.Answer, a.Answer):
		return Receipt{Superseded: true}, nil
	case a.Sequence <= standing.Sequence || a.Standing == late && standing.Standing != "" && same(a.Answer, standing.Answer):
		a.Standing = replaced
		return Receipt{Superseded: !same(a.Answer, standing.Answer)}, db.IgnoringDuplicates(tx).Create(&a).Error
	case a.Standing == late:
		return Receipt{Late: true}, db.IgnoringDuplicates(tx).Create(&a).Error
	}
	attempt.ActiveAt = a.CreatedAt
	return Receipt{}, a.replace(tx, attempt, standing)
}

func (a savedAnswer) siblings(tx *gorm.DB) *gorm.DB {
	return tx.Model(&savedAnswer{}).Where("attempt_id = ? AND position = ?", a.AttemptID, a.Position)
}

// replace makes the answer the current one. Late answers from before it need no decision any more.
func (a savedAnswer) replace(tx *gorm.DB, attempt *Attempt, previous savedAnswer) error {
	if err := a.siblings(tx).Where("standing IN ('current', 'late') AND sequence < ?", a.Sequence).Update("standing", replaced).Error; err != nil {
		return err
	}
	if previous.Answer.Text != "" && strings.HasPrefix(a.Answer.Text, previous.Answer.Text) {
		if err := a.siblings(tx).Where("sequence = ?", previous.Sequence).Delete(&savedAnswer{}).Error; err != nil {
			return err
		}
	}
	a.Standing = current
	if err := db.Replacing(tx, []string{"attempt_id", "position", "sequence"}, "standing").Create(&a).Error; err != nil {
		return err
	}
	if !blank(previous.Answer) {
		attempt.Answered--
	}
	if !blank(a.Answer) {
		attempt.Answered++
	}
	return tx.Exec("UPDATE attempts SET answered = ?, active_at = ?, revision = revision + 1 WHERE id = ?", attempt.Answered, attempt.ActiveAt, attempt.ID).Error
}
