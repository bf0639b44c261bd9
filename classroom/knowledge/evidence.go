package knowledge

import (
	"cmp"
	"database/sql"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/calibration"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/engine/tracing"
	"github.com/ogive/ogive/platform/db"
)

// usualEase is that of a four-option item for which nothing is set.
var usualEase = easeOf(item.Parameters{}.Resolve(0.25))

// easeOf is the log-odds that an average student answers correctly.
func easeOf(c item.Curve) float32 {
	p := min(max(irt.Dichotomous(c.A, c.B, c.C, c.S).Expected(0), 0.02), 0.98)
	return float32(math.Log(p / (1 - p)))
}

// conceptsOf puts the most important first.
func conceptsOf(links []item.Link) (ids []int64) {
	for _, link := range slices.SortedFunc(slices.Values(links), func(a, b item.Link) int {
		return cmp.Or(cmp.Compare(b.Importance, a.Importance), cmp.Compare(a.ConceptID, b.ConceptID))
	}) {
		ids = append(ids, link.ConceptID)
	}
	return ids
}

// idsAtOnce keeps a query within what the databases take, and a read short.
const idsAtOnce = 500

// scan is for queries of so many rows that GORM's reflection would take most of the time.
func scan(query *gorm.DB, row func(*sql.Rows) error) error {
	rows, err := query.Rows()
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := row(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

const inBank = "FROM attempts JOIN assignments ON assignments.id = assignment_id JOIN tests ON tests.id = test_id WHERE bank_id = ?"

// progress sums up a student's attempts in a bank. Any change to them changes the stamp.
type progress struct {
	Stamp    string
	Answered int
}

func loadProgress(read *gorm.DB, bankID int64, studentIDs []int64) (map[int64]progress, error) {
	found := map[int64]progress{}
	return found, scan(read.Raw(`SELECT student_id, SUM(answered), SUM(attempts.revision), COUNT(finished_at), SUM(attempts.id) `+inBank+`
		AND student_id IN ? GROUP BY student_id`, bankID, studentIDs), func(rows *sql.Rows) error {
		var studentID, revisions, finished, ids int64
		var answered int
		err := rows.Scan(&studentID, &answered, &revisions, &finished, &ids)
		found[studentID] = progress{fmt.Sprint(answered, revisions, finished, ids), answered}
		return err
	})
}

// A mark changes whenever its attempt's answers may have.
type mark struct {
	Answered, Revision int
	Finished           bool
}

// loadMarks is by student, and then by attempt.
func loadMarks(read *gorm.DB, bankID int64, studentIDs []int64) (map[int64]map[int64]mark, error) {
	marks := map[int64]map[int64]mark{}
	for _, id := range studentIDs {
		marks[id] = map[int64]mark{}
	}
	return marks, scan(read.Raw("SELECT student_id, attempts.id, answered, attempts.revision, finished_at IS NOT NULL "+inBank+" AND student_id IN ?", bankID, studentIDs), func(rows *sql.Rows) error {
		var studentID, id int64
		var m mark
		err := rows.Scan(&studentID, &id, &m.Answered, &m.Revision, &m.Finished)
		if err == nil {
			marks[studentID][id] = m
		}
		return err
	})
}

// An event is a scored answer. Only full credit is correct.
type event struct {
	tracing.Answer
	attemptID int64
	at        time.Time
}

func inTimeOrder(events []event) tracing.History {
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Or(a.at.Compare(b.at), cmp.Compare(a.attemptID, b.attemptID)) })
	history := make(tracing.History, len(events))
	for i, e := range events {
		history[i] = e.Answer
	}
	return history
}

// A catalogue has the items that have been read so far, with their present concepts.
type catalogue map[int64]*tracing.Item

// loadEvents is by attempt, each in the order of its positions.
func (c catalogue) loadEvents(read *gorm.DB, attemptIDs []int64) (map[int64][]event, error) {
	events := map[int64][]event{}
	var fresh []int64
	for some := range slices.Chunk(attemptIDs, idsAtOnce) {
		err := scan(read.Raw(`SELECT attempt_id, item_id, score, created_at FROM responses WHERE attempt_id IN ? AND unscored = ''
			AND (attempt_id, item_id) NOT IN (`+calibration.GivenAway+`) ORDER BY attempt_id, position`, some), func(rows *sql.Rows) error {
			var e event
			var itemID int64
			var score float64
			err := rows.Scan(&e.attemptID, &itemID, &score, &e.at)
			if c[itemID] == nil {
				c[itemID], fresh = &tracing.Item{ID: itemID}, append(fresh, itemID)
			}
			e.Answer = tracing.Answer{Item: c[itemID], Correct: score >= 1}
			events[e.attemptID] = append(events[e.attemptID], e)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return events, c.describe(read, fresh)
}

func (c catalogue) describe(read *gorm.DB, itemIDs []int64) error {
	for some := range slices.Chunk(itemIDs, idsAtOnce) {
		links := map[int64][]item.Link{}
		err := scan(read.Raw("SELECT id, a, b, c, s, concept_id, importance FROM items JOIN item_concepts ON item_id = id WHERE id IN ?", some), func(rows *sql.Rows) error {
			var id int64
			var curve item.Curve
			var link item.Link
			err := rows.Scan(&id, &curve.A, &curve.B, &curve.C, &curve.S, &link.ConceptID, &link.Importance)
			if err == nil {
				links[id] = append(links[id], link)
				c[id].Ease, c[id].Concepts = easeOf(curve), conceptsOf(links[id])
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// answerers lists the students who have answers in a bank, with how many.
func answerers(read *gorm.DB, bankID int64) ([]answerer, error) {
	return db.All[answerer](read.Raw("SELECT student_id AS id, SUM(answered) AS answers "+inBank+" AND answered > 0 GROUP BY student_id ORDER BY student_id", bankID))
}

type answerer struct {
	ID      int64
	Answers int
}

// histories reads the students' answers in full.
func histories(read *gorm.DB, bankID int64, studentIDs []int64) (all []tracing.History, items catalogue, err error) {
	const together = 50
	items = catalogue{}
	for some := range slices.Chunk(studentIDs, together) {
		marks, err := loadMarks(read, bankID, some)
		if err != nil {
			return nil, nil, err
		}
		var attemptIDs []int64
		for _, own := range marks {
			attemptIDs = slices.AppendSeq(attemptIDs, maps.Keys(own))
		}
		events, err := items.loadEvents(read, attemptIDs)
		if err != nil {
			return nil, nil, err
		}
		for _, id := range some {
			var own []event
			for attemptID := range marks[id] {
				own = append(own, events[attemptID]...)
			}
			all = append(all, inTimeOrder(own))
		}
	}
	return all, items, nil
}
