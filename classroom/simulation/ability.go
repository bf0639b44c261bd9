package simulation

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ogive/ogive/classroom/answersheet"
	"github.com/ogive/ogive/engine/cat"
)

// AbilityOptions say what to simulate. Abilities are standard normal.
type AbilityOptions struct {
	Students    int
	Rules       cat.Rules
	MaxExposure float64
	Seed        uint64
}

// AbilityResult says how well an ability test measured, and how it used the bank.
type AbilityResult struct {
	RMSE        float64 `json:"rmse"`
	Bias        float64 `json:"bias"`
	MeanSE      float64 `json:"mean_se"`
	MeanLength  float64 `json:"mean_length"`
	MaxExposure float64 `json:"max_exposure"`
	ItemsUsed   int     `json:"items_used"`
	Students    int     `json:"students"`
}

// MaxStudents bounds one simulation.
const MaxStudents = 10_000_000

// Check says what is wrong with the options.
func (o AbilityOptions) Check() error {
	switch {
	case o.Students < 1 || o.Students > MaxStudents:
		return fmt.Errorf("--students must be between 1 and %d", MaxStudents)
	case o.Rules.MaxLength < 1:
		return errors.New("--length must be at least 1")
	case !(o.MaxExposure > 0 && o.MaxExposure <= 1):
		return errors.New("--max-exposure is a share of the students: above 0 and at most 1")
	case !(o.Rules.TargetSE >= 0):
		return errors.New("--target-se must not be negative")
	}
	return nil
}

// AbilityBank compiles a file of item parameters. Its topics, if it names any, weigh alike.
func AbilityBank(file []byte) (*cat.Bank, error) {
	rows, err := answersheet.ReadParameters(file)
	if err != nil {
		return nil, err
	}
	var design cat.Design
	areas := map[string]int{}
	for _, row := range rows {
		if _, known := areas[row.Topic]; !known {
			areas[row.Topic], design.Shares = len(areas), append(design.Shares, 1)
		}
		design.Items = append(design.Items, cat.Item{Item: row.Item, Area: areas[row.Topic]})
	}
	return cat.NewBank(design)
}

// MeasureAbility gives an ability test to students in turn, since each one's items depend on what the others saw.
func MeasureAbility(ctx context.Context, bank *cat.Bank, options AbilityOptions) (AbilityResult, error) {
	rng := rand.New(rand.NewPCG(options.Seed, 0))
	run := cat.Run{Bank: bank, Rules: options.Rules, MaxExposure: options.MaxExposure}
	result, n := AbilityResult{Students: options.Students}, float64(options.Students)
	for range options.Students {
		if err := ctx.Err(); err != nil {
			return result, err
		}
		theta := rng.NormFloat64()
		sitting := run.Take(rng, cat.Student(theta, rng))
		estimate := sitting.Ability()
		length, _ := sitting.Length()
		result.RMSE += (estimate.Mean - theta) * (estimate.Mean - theta)
		result.Bias += (estimate.Mean - theta) / n
		result.MeanSE += estimate.SD / n
		result.MeanLength += float64(length)
	}
	result.RMSE, result.MeanLength, result.MaxExposure = math.Sqrt(result.RMSE/n), result.MeanLength/n, float64(slices.Max(run.Shown))/n
	for _, shown := range run.Shown {
		result.ItemsUsed += min(shown, 1)
	}
	return result, nil
}
