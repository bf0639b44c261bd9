package delivery

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/db"
)

// Place names a response.
type Place struct {
	AttemptID int64
	Position  int
}

// Regrade is what a correction does to an assignment's attempts.
type Regrade struct {
	Correction
	// HandScores returns the marks that teachers gave, which stand unless ReplaceMarks is set.
	HandScores   func(read *gorm.DB) (map[Place]float64, error)
	ReplaceMarks bool
	// Attempts are filled in by PlanRegrade, oldest first.
	Attempts []Regraded
}

// Regraded is an attempt as it is, and as it would be.
type Regraded struct {
	Attempt
	After Outcome
	// HandMarked counts the marks by a teacher that differ from what the correction gives.
	HandMarked int
	// OtherWording counts the answers to a version that the key does not fit.
	OtherWording int
	Scores       []CorrectedScore
}

// CorrectedScore is a score that a correction changed.
type CorrectedScore struct {
	CorrectionID int64
	Place
	OldScore, Score       float64
	OldUnscored, Unscored item.Unscored
}

// PlanRegrade works out the new scores and outcomes, and stores nothing. Called
// again, it looks only at the attempts that have moved since.
func (s *Service) PlanRegrade(ctx context.Context, read *gorm.DB, r *Regrade) error {
	attempts, err := db.All[Attempt](read.Omit("showing", "form").Where("assignment_id = ?", r.AssignmentID).Order("id"))
	if err != nil {
		return err
	}
	earlier := make(map[int64]Regraded, len(r.Attempts))
	for _, planned := range r.Attempts {
		earlier[planned.ID] = planned
	}
	r.Attempts = make([]Regraded, len(attempts))
	var stale []*Regraded
	for i, attempt := range attempts {
		planned, known := earlier[attempt.ID]
		if !known || planned.Answered != attempt.Answered || planned.Revision != attempt.Revision || (planned.FinishedAt == nil) != (attempt.FinishedAt == nil) {
			planned, stale = Regraded{Attempt: attempt, After: attempt.Outcome}, append(stale, &r.Attempts[i])
		}
		r.Attempts[i] = planned
	}
	if len(stale) == 0 {
		return nil
	}
	byHand, err := r.HandScores(read)
	if err != nil {
		return err
	}
	const batch = 500
	for some := range slices.Chunk(stale, batch) {
		if err := s.remark(ctx, read, r, some, byHand); err != nil {
			return err
		}
		if err := s.reckonAgain(ctx, read, some); err != nil {
			return err
		}
	}
	return nil
}

func indexed(attempts []*Regraded) (ids []int64, byID map[int64]*Regraded) {
	byID = make(map[int64]*Regraded, len(attempts))
	for _, attempt := range attempts {
		ids, byID[attempt.ID] = append(ids, attempt.ID), attempt
	}
	return ids, byID
}

func (s *Service) remark(ctx context.Context, read *gorm.DB, r *Regrade, attempts []*Regraded, byHand map[Place]float64) error {
	ids, byID := indexed(attempts)
	responses, err := db.All[Response](read.Select("attempt_id, position, item_version, answer, score, unscored").Where("attempt_id IN ? AND item_id = ?", ids, r.ItemID))
	if err != nil {
		return err
	}
	keys := map[int]Key{}
	for _, response := range responses {
		key, known := keys[response.ItemVersion]
		if !known {
			served, err := s.question(ctx, items.Ref{ItemID: r.ItemID, Version: response.ItemVersion})
			if err != nil {
				return err
			}
			key = r.KeyFor(served, response.ItemVersion)
			keys[response.ItemVersion] = key
		}
		attempt, place, marked := byID[response.AttemptID], Place{response.AttemptID, response.Position}, key.Remark(response.Marked)
		if given, ok := byHand[place]; ok {
			// No key can judge an essay, or an answer that stayed on paper.
			judged := r.Remedy != Rekey || marked.Unscored == "" && !response.Answer.Skipped
			stands := response.Score == given && response.Unscored == ""
			if judged && stands && (marked.Score != given || marked.Unscored != "") {
				attempt.HandMarked++
			}
			if !judged || stands && !r.ReplaceMarks {
				marked.Score, marked.Unscored = given, ""
			}
		}
		if !key.Corrected && r.Remedy == Rekey {
			attempt.OtherWording++
		}
		if marked.Score != response.Score || marked.Unscored != response.Unscored {
			attempt.Scores = append(attempt.Scores, CorrectedScore{Place: place, OldScore: response.Score, OldUnscored: response.Unscored, Score: marked.Score, Unscored: marked.Unscored})
		}
	}
	return nil
}

// reckonAgain replays the attempts in which a score changes.
func (s *Service) reckonAgain(ctx context.Context, read *gorm.DB, attempts []*Regraded) error {
	ids, byID := indexed(slices.DeleteFunc(slices.Clone(attempts), func(a *Regraded) bool { return len(a.Scores) == 0 }))
	rows, err := read.Raw("SELECT attempt_id, position, item_id, score, unscored, points FROM responses WHERE attempt_id IN ? ORDER BY attempt_id, position", ids).Rows()
	if err != nil {
		return err
	}
	defer rows.Close()
	responses := make(map[int64][]Response, len(ids))
	for rows.Next() {
		var r Response
		if err := rows.Scan(&r.AttemptID, &r.Position, &r.ItemID, &r.Score, &r.Unscored, &r.Points); err != nil {
			return err
		}
		for _, corrected := range byID[r.AttemptID].Scores {
			if corrected.Position == r.Position {
				r.Score, r.Unscored = corrected.Score, corrected.Unscored
			}
		}
		responses[r.AttemptID] = append(responses[r.AttemptID], r)
	}
	if err := rows.Err(); err != nil {
		return err
	}
	for id, attempt := range byID {
		pool, err := s.pool(ctx, attempt.PoolID)
		if err != nil {
			return err
		}
		attempt.After = pool.replay(attempt.Prior, responses[id]).outcome()
	}
	return nil
}

// HoldAttempts keeps an assignment's attempts from starting or moving until the write ends.
func HoldAttempts(tx *gorm.DB, assignmentID int64) error {
	// Only the second strength keeps out new attempts. Taken first, it would
	// deadlock with a hand-in, which holds its attempt and then refers to the assignment.
	for _, strength := range []string{"NO KEY UPDATE", "UPDATE"} {
		if _, err := db.One[int64](tx.Clauses(clause.Locking{Strength: strength}).Table("assignments").Select("id").Where("id = ?", assignmentID)); err != nil {
			return err
		}
		if _, err := db.All[int64](db.Locked(tx).Table("attempts").Select("id").Where("assignment_id = ?", assignmentID).Order("id")); err != nil {
			return err
		}
	}
	return nil
}

// Apply stores the correction with its scores and outcomes. The caller has
// checked permission and, in this write, called HoldAttempts and PlanRegrade.
func (r *Regrade) Apply(tx *gorm.DB) error {
	if err := tx.Create(&r.Correction).Error; err != nil {
		return err
	}
	var scores []CorrectedScore
	var outcomes [][]any
	for _, attempt := range r.Attempts {
		if len(attempt.Scores) == 0 {
			continue
		}
		for _, score := range attempt.Scores {
			score.CorrectionID = r.ID
			scores = append(scores, score)
		}
		outcome, err := json.Marshal(attempt.After)
		if err != nil {
			return err
		}
		outcomes = append(outcomes, []any{strconv.FormatInt(attempt.ID, 10), string(outcome)})
	}
	const batch = 500
	for some := range slices.Chunk(outcomes, batch) {
		err := tx.Exec("WITH changed (id, outcome) AS (VALUES "+strings.Repeat(",(?, ?)", len(some))[1:]+
			") UPDATE attempts SET outcome = changed.outcome FROM changed WHERE attempts.id = CAST(changed.id AS BIGINT)", slices.Concat(some...)...).Error
		if err != nil {
			return err
		}
	}
	if err := db.Insert(tx, scores); err != nil {
		return err
	}
	err := tx.Exec(`UPDATE responses SET score = c.score, unscored = c.unscored FROM corrected_scores c
		WHERE c.correction_id = ? AND c.attempt_id = responses.attempt_id AND c.position = responses.position`, r.ID).Error
	if err != nil {
		return err
	}
	// An answer that is on its way was marked by the old key. This makes it start again.
	return tx.Exec("UPDATE attempts SET revision = revision + 1 WHERE assignment_id = ?", r.AssignmentID).Error
}

// ServedVersions lists the versions of an item that an assignment's attempts had
// or may yet get, newest first. The caller checks permission.
func (s *Service) ServedVersions(ctx context.Context, assignmentID, itemID int64) ([]int, error) {
	poolIDs, err := db.All[int64](s.db.Read(ctx).Raw("SELECT DISTINCT pool_id FROM attempts WHERE assignment_id = ?", assignmentID))
	var versions []int
	for _, id := range poolIDs {
		pool, err := s.pool(ctx, id)
		if err != nil {
			return nil, err
		}
		for _, it := range slices.Concat(pool.Items, pool.Essays) {
			if it.ItemID == itemID {
				versions = append(versions, it.Version)
			}
		}
	}
	slices.SortFunc(versions, func(a, b int) int { return b - a })
	return slices.Compact(versions), err
}
