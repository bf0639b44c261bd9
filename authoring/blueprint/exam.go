package blueprint

import (
	"cmp"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/db"
)

// Release is when students get to see something.
type Release string

// The moments of release. A teacher can always release earlier by hand.
const (
	AtOnce Release = "at_once"
	// AllFinished is when no assigned student, in any class, is taking the test or can still begin it.
	AllFinished Release = "all_finished"
	ByHand      Release = "by_hand"
)

// Counting says which of a student's attempts counts.
type Counting string

// The attempts that can count.
const (
	Latest Counting = "latest"
	First  Counting = "first"
	Best   Counting = "best"
)

// Reserve is how a test keeps the items that it may draw out of practice.
type Reserve string

// The ways to reserve. Picked items are withheld in any case.
const (
	// ReserveAll withholds every item that the test could draw.
	ReserveAll Reserve = "all"
	// ReserveExamOnly draws only on the items that are marked exam-only.
	ReserveExamOnly Reserve = "exam_only"
)

// ExamSettings are the conditions under which a test is taken. Practice has only Young and NoReadAloud.
type ExamSettings struct {
	TimeLimit   int      `json:"time_limit,omitzero" minimum:"0" maximum:"1440" doc:"In minutes."`
	Attempts    int      `json:"attempts,omitzero" minimum:"0" maximum:"100" doc:"With retakes, the most attempts. By default there is no limit."`
	Counts      Counting `json:"counts,omitempty" enum:"latest,first,best" doc:"By default, the latest attempt."`
	AccessCode  string   `json:"access_code,omitempty" maxLength:"40" doc:"Case and accents do not matter."`
	Scores      Release  `json:"scores,omitempty" enum:"at_once,all_finished,by_hand" doc:"When students see scores and teachers' comments. By default, at once."`
	Keys        Release  `json:"keys,omitempty" enum:"at_once,all_finished,by_hand" doc:"When they see keys and feedback, though never before scores. By default, when all have finished a fixed form, and by hand in an adaptive test."`
	Reserve     Reserve  `json:"reserve,omitempty" enum:"all,exam_only" doc:"all withholds from practice whatever the test could draw; exam_only draws only exam-only items."`
	NoReadAloud bool     `json:"no_read_aloud,omitzero"`
	Young       bool     `json:"young,omitzero" doc:"Young learners' mode: large pictures and spoken prompts."`
}

func (e ExamSettings) withDefaults(kind Kind) ExamSettings {
	e.NoReadAloud = e.NoReadAloud && !e.Young
	if kind == Practice {
		return ExamSettings{NoReadAloud: e.NoReadAloud, Young: e.Young}
	}
	if kind == Fixed {
		e.Keys = cmp.Or(e.Keys, AllFinished)
	}
	e.Scores, e.Keys, e.Counts = cmp.Or(e.Scores, AtOnce), cmp.Or(e.Keys, ByHand), cmp.Or(e.Counts, Latest)
	e.AccessCode = text.Tidy(e.AccessCode)
	return e
}

// Admits returns why a typed access code does not let a student begin, or nil.
func (e ExamSettings) Admits(code string) error {
	switch {
	case text.Key(code) == text.Key(e.AccessCode) || e.AccessCode == "":
		return nil
	case text.Tidy(code) == "":
		return fault.Invalid("access_code", "Enter the access code that your teacher gives you.")
	}
	return fault.Invalid("access_code", "That is not the access code.")
}

// MostAttempts returns how many attempts a student has, or 0 for any number.
func (s Settings) MostAttempts() int {
	if !s.Retakes {
		return 1
	}
	return s.Exam.Attempts
}

// mayDraw counts a diagnostic test as an exam only if it reserves a pool.
func (p Pool) mayDraw(examOnly bool) bool {
	if !examOnly {
		return p.Settings.Exam.Reserve != ReserveExamOnly
	}
	return p.Kind != Practice && (p.Kind != Diagnostic || p.Settings.Exam.Reserve != "")
}

type heldItem struct{ TestID, ItemID int64 }

// hold adds to what a test keeps out of practice.
func hold(tx *gorm.DB, testID int64, pool Pool) error {
	var held []heldItem
	for id := range pool.Settings.Form.picked() {
		held = append(held, heldItem{testID, id})
	}
	if pool.Settings.Exam.Reserve == ReserveAll {
		for _, it := range append(pool.Items[:len(pool.Items):len(pool.Items)], pool.Essays...) {
			held = append(held, heldItem{testID, it.ItemID})
		}
	}
	return db.Insert(db.IgnoringDuplicates(tx), held)
}

// SetHolding makes a test withhold its items from practice, or lets them go.
// The caller checks permission.
func SetHolding(tx *gorm.DB, testID int64, holding bool) error {
	return tx.Exec("UPDATE tests SET holding = (? AND EXISTS (SELECT 1 FROM held_items WHERE test_id = tests.id)) WHERE id = ?", holding, testID).Error
}

// Holding returns the tests that withhold items.
func Holding(read *gorm.DB) ([]Test, error) {
	return db.All[Test](read.Where("holding AND NOT archived"))
}

// Withheld returns the items that a practice test must not ask at present. It is
// not part of a pool, since it also binds practice that has begun.
func Withheld(read *gorm.DB, practiceID int64) ([]int64, error) {
	const sameBank = "bank_id = (SELECT bank_id FROM tests WHERE id = @test)"
	return db.All[int64](read.Raw(`SELECT id FROM items WHERE exam_only AND `+sameBank+`
		UNION SELECT item_id FROM held_items WHERE test_id IN (SELECT id FROM tests WHERE holding AND NOT archived AND `+sameBank+`)`, map[string]any{"test": practiceID}))
}
