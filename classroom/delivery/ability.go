package delivery

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/interp"
	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/engine/cat"
	"github.com/ogive/ogive/platform/db"
)

// Ability is what an ability test has measured.
type Ability struct {
	Theta    float64    `json:"theta" doc:"The posterior mean (EAP)."`
	SE       float64    `json:"se" doc:"The posterior SD."`
	Score    int        `json:"score" doc:"500 + 100 theta."`
	Margin   int        `json:"margin" doc:"The true score is within so many points with a chance of 95%."`
	Expected float64    `json:"expected" doc:"The share of all the test's items that the student would get right."`
	Level    string     `json:"level,omitempty"`
	Passing  *float64   `json:"passing,omitempty" doc:"The chance that the true score passes. Only with a pass score."`
	Ended    cat.Reason `json:"ended,omitempty" enum:"precise,confident,length,exhausted"`
}

type abilityPool struct {
	bank     *cat.Bank
	settings blueprint.Settings
	rules    cat.Rules
	expected interp.PiecewiseLinear
	longest  int
}

func compileAbility(pool blueprint.Pool) (func(Outcome) sitting, error) {
	bank, err := cat.NewBank(pool.Design())
	if err != nil {
		return nil, err
	}
	p := &abilityPool{bank: bank, settings: pool.Settings, rules: pool.Settings.Rules(), longest: longest(pool)}
	var abilities, expected []float64
	for theta := -6.0; theta <= 6; theta += 0.125 {
		abilities, expected = append(abilities, theta), append(expected, bank.Expected(theta))
	}
	places := placesOf(pool)
	return func(earlier Outcome) sitting {
		s := abilitySitting{p, bank.Start()}
		for _, id := range earlier.Seen {
			s.SeenBefore(places[id])
		}
		return s
	}, p.expected.Fit(abilities, expected)
}

// longest is the most questions that a pool can ask, pilots included.
func longest(pool blueprint.Pool) int {
	return min(pool.Settings.MaxLength+pool.Settings.Ability.Pilots, len(pool.Items))
}

type abilitySitting struct {
	*abilityPool
	*cat.Sitting
}

func (s abilitySitting) observe(place int, score float64) { s.Observe(place, score) }

func (s abilitySitting) pass(place int) { s.Pass(place) }

func (s abilitySitting) next(rng *rand.Rand) (int, bool) { return s.Next(s.rules, rng) }

func (s abilitySitting) outcome() Outcome {
	if scored, _ := s.Length(); scored == 0 {
		return Outcome{}
	}
	estimate := s.Ability()
	a := &Ability{
		Theta: estimate.Mean, SE: estimate.SD, Score: blueprint.ScoreOf(estimate.Mean), Margin: blueprint.MarginOf(estimate.SD),
		Expected: s.expected.Predict(estimate.Mean), Ended: s.Over(s.rules),
	}
	if a.Level = s.settings.Ability.LevelOf(a.Score); s.settings.Ability.PassScore > 0 {
		a.Passing = new(s.ChanceAbove(s.rules.Cut))
	}
	return Outcome{Ability: a}
}

// progress counts questions only, as in a diagnosis.
func (s abilitySitting) progress() float64 {
	scored, pilots := s.Length()
	return float64(scored+pilots) / float64(s.longest)
}

// seenBefore lists the pool's items that a student has answered, in any test.
func seenBefore(read *gorm.DB, studentID int64, pool *compiledPool) (seen []int64, err error) {
	answered, err := db.All[int64](read.Raw("SELECT DISTINCT item_id FROM responses JOIN attempts ON attempts.id = attempt_id WHERE student_id = ?", studentID))
	for _, id := range answered {
		if _, inPool := pool.places[id]; inPool {
			seen = append(seen, id)
		}
	}
	return seen, err
}

// allAttempts is the row of exposures that counts a test's attempts.
const allAttempts = 0

// markOverexposed tells a sitting which items have reached the test's cap.
// Students who move in the same instant may each take an item's last place.
func markOverexposed(read *gorm.DB, attempt *Attempt, pool *compiledPool, current sitting) error {
	s, isAbility := current.(abilitySitting)
	if !isAbility || pool.Settings.Ability.MaxExposure == 0 {
		return nil
	}
	attempts, err := db.One[int](read.Raw("SELECT COALESCE(MAX(shown), 0) FROM exposures WHERE test_id = ? AND item_id = ?", pool.TestID, allAttempts))
	if err != nil {
		return err
	}
	if attempt.ID == 0 {
		attempts++
	}
	full, err := db.All[int64](read.Raw("SELECT item_id FROM exposures WHERE test_id = ? AND shown >= ?", pool.TestID, cat.ExposureLimit(pool.Settings.Ability.MaxExposure, attempts)))
	for _, id := range full {
		if place, inPool := pool.places[id]; inPool {
			s.Overexposed(place)
		}
	}
	return err
}

// countExposure counts the item that an ability test now shows, and a new attempt.
func countExposure(tx *gorm.DB, attempt *Attempt, pool *compiledPool) error {
	if pool.Kind != blueprint.Ability || attempt.FinishedAt != nil {
		return nil
	}
	rows := []int64{attempt.Showing.ItemID}
	if attempt.Answered == 0 {
		rows = []int64{allAttempts, attempt.Showing.ItemID}
	}
	for _, id := range rows {
		err := tx.Exec(`INSERT INTO exposures (test_id, item_id, shown) VALUES (?, ?, 1)
			ON CONFLICT (test_id, item_id) DO UPDATE SET shown = exposures.shown + 1`, pool.TestID, id).Error
		if err != nil {
			return err
		}
	}
	return nil
}
