package delivery

import (
	"context"
	"database/sql/driver"
	"encoding/json"
	"math/rand/v2"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/db"
)

// Slot is one position of the fixed form that a student was given.
type Slot struct {
	items.Ref
	Order   item.Order `json:"order"`
	Section string     `json:"section,omitempty"`
	// Points is 0 for an instruction.
	Points float64 `json:"points"`
}

// Form is a fixed form. It is stored as JSON, and reading an adaptive attempt's empty one costs nothing.
type Form []Slot

// Refs names the item versions on a form.
func (f Form) Refs() []items.Ref { return items.Refs(f, func(slot Slot) items.Ref { return slot.Ref }) }

const noForm = "[]"

// Scan implements sql.Scanner.
func (f *Form) Scan(stored any) error {
	*f = nil
	if encoded, _ := stored.(string); encoded != noForm {
		return json.Unmarshal([]byte(encoded), f)
	}
	return nil
}

// Value implements driver.Valuer.
func (f Form) Value() (driver.Value, error) {
	if f == nil {
		return noForm, nil
	}
	encoded, err := json.Marshal(f)
	return string(encoded), err
}

// GormDataType keeps GORM from taking the slots for rows of another table.
func (Form) GormDataType() string { return "text" }

// FormEntry is one position of a fixed form, as the player gets it.
type FormEntry struct {
	Position int          `json:"position"`
	Section  string       `json:"section" doc:"The section's title, which may be empty."`
	Points   float64      `json:"points" doc:"0 for an instruction, whose prompt has the type text and takes no answer."`
	Prompt   item.Prompt  `json:"prompt"`
	Answer   *item.Answer `json:"answer,omitzero" doc:"The latest saved answer, in shown order. Absent if there is none, or it was cleared."`
	Flagged  bool         `json:"flagged"`
	Sequence int64        `json:"sequence" doc:"That of the latest saved answer, or 0. The next must be higher."`
}

// Points are the score on a fixed form.
type Points struct {
	Earned   float64 `json:"earned"`
	Possible float64 `json:"possible"`
	Waiting  float64 `json:"waiting" doc:"The possible points of answers that a teacher has yet to mark."`
}

// Share returns the earned part of the possible points, from 0 to 1.
func (p Points) Share() float64 {
	if p.Possible == 0 {
		return 0
	}
	return p.Earned / p.Possible
}

// add leaves out an answer that counts neither way.
func (p *Points) add(response Response) {
	switch response.Unscored {
	case "":
		p.Earned, p.Possible = p.Earned+response.Score*response.Points, p.Possible+response.Points
	case item.Waiting:
		p.Waiting, p.Possible = p.Waiting+response.Points, p.Possible+response.Points
	default:
	}
}

func (s *Service) drawForm(ctx context.Context, attempt *Attempt, pool *compiledPool) error {
	rng := rand.New(rand.NewPCG(uint64(attempt.Seed), 0))
	for _, it := range pool.DrawForm(rng) {
		attempt.Form = append(attempt.Form, Slot{Ref: it.Ref, Section: it.Section, Points: it.Points})
	}
	questions, err := s.Questions(ctx, attempt.Form.Refs())
	if err != nil {
		return err
	}
	for i, slot := range attempt.Form {
		attempt.Form[i].Order = pool.Settings.Form.Order(questions[slot.Ref], rng)
	}
	attempt.ActiveAt = attempt.StartedAt
	return nil
}

func questionsIn(form []Slot) (count int) {
	for _, slot := range form {
		if slot.Points > 0 {
			count++
		}
	}
	return count
}

func (s *Service) formOf(ctx context.Context, attempt Attempt) ([]FormEntry, error) {
	saved, err := currentAnswers(s.db.Read(ctx), attempt.ID)
	if err != nil {
		return nil, err
	}
	questions, err := s.Questions(ctx, attempt.Form.Refs())
	if err != nil {
		return nil, err
	}
	form := make([]FormEntry, len(attempt.Form))
	for position, slot := range attempt.Form {
		latest := saved[position]
		form[position] = FormEntry{position, slot.Section, slot.Points, questions[slot.Ref].Prompt(slot.Order), nil, latest.Flagged, latest.Sequence}
		if !blank(latest.Answer) {
			form[position].Answer = &latest.Answer
		}
	}
	return form, nil
}

// handIn is a fixed form turned into responses.
type handIn struct {
	// changed are the responses that are new, or whose answer is. The others keep their marks.
	changed []Response
	outcome Outcome
}

// score marks a form's saved answers. A question left blank scores 0.
func (s *Service) score(ctx context.Context, attempt Attempt, pool *compiledPool, saved map[int]savedAnswer) (h handIn, err error) {
	earlier, err := db.All[Response](s.db.Read(ctx).Where("attempt_id = ?", attempt.ID))
	if err != nil {
		return h, err
	}
	stored, spent := map[int]Response{}, timeSpent(attempt, saved)
	for _, response := range earlier {
		stored[response.Position] = response
	}
	corrections, err := s.correctionsFor(ctx, attempt)
	if err != nil {
		return h, err
	}
	questions, err := s.Questions(ctx, attempt.Form.Refs())
	if err != nil {
		return h, err
	}
	course := pool.replay(attempt.Prior, nil)
	for position, slot := range attempt.Form {
		if slot.Points == 0 {
			continue
		}
		response, ok := stored[position]
		if marked := markSaved(questions[slot.Ref], slot.Order, saved[position].Answer); !ok || !same(marked.Answer, response.Answer) {
			response = Response{
				AttemptID: attempt.ID, Position: position, ItemID: slot.ItemID, ItemVersion: slot.Version, OptionOrder: slot.Order,
				Curve: pool.item(slot.ItemID).Curve, Marked: marked, Points: slot.Points, Milliseconds: spent[position], CreatedAt: s.db.Now(),
			}
			if err := s.correct(ctx, corrections, &response); err != nil {
				return h, err
			}
			h.changed = append(h.changed, response)
		}
		course.take(response)
	}
	h.outcome = course.outcome()
	return h, nil
}

// markSaved scores 0 for what was left half done, such as a word in place of a
// number: it was saved as it was typed, and nobody can be asked to mend it now.
func markSaved(question item.Question, order item.Order, shown item.Answer) item.Marked {
	if !blank(shown) {
		if marked, err := question.Mark(order, shown); err == nil {
			return marked
		}
	}
	return item.Marked{Answer: item.Answer{Skipped: true, Text: shown.Text}}
}

// timeSpent gives each position the time since the answer that was settled before it.
func timeSpent(attempt Attempt, saved map[int]savedAnswer) map[int]int64 {
	var inTime []savedAnswer
	for _, answer := range saved {
		inTime = append(inTime, answer)
	}
	slices.SortFunc(inTime, func(a, b savedAnswer) int { return a.CreatedAt.Compare(b.CreatedAt) })
	spent, since := map[int]int64{}, attempt.StartedAt
	for _, answer := range inTime {
		spent[answer.Position], since = answer.CreatedAt.Sub(since).Milliseconds(), answer.CreatedAt
	}
	return spent
}

func (h handIn) store(tx *gorm.DB) error {
	return db.Insert(db.Replacing(tx, []string{"attempt_id", "position"}, "item_version", "answer", "score", "unscored", "milliseconds", "created_at"), h.changed)
}

func (a Attempt) slot(position int) (Slot, error) {
	if position >= len(a.Form) {
		return Slot{}, fault.Invalid("position", "This test has no question at that position.")
	}
	return a.Form[position], nil
}
