package analysis

import (
	"context"
	"math"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/calibration"
	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/platform/access"
)

// Paper describes an answer sheet. Its items did not adapt, so classical statistics hold.
func (s *Service) Paper(ctx context.Context, actor access.Actor, sheetID int64) (Analysis, error) {
	read := s.db.Read(ctx)
	sheet, evidence, err := calibration.SheetEvidence(read, actor, sheetID)
	if err != nil {
		return Analysis{}, err
	}
	classical, pool := irt.Classically(evidence.Data()), evidence.Pool
	pool.Kind = blueprint.Ability
	if err := pool.UseCalibrated(read, sheet.BankID); err != nil {
		return Analysis{}, err
	}
	bank, err := scorer(pool)
	if err != nil {
		return Analysis{}, err
	}
	a := Analysis{Name: sheet.Name, BankID: sheet.BankID, Items: make([]Item, len(pool.Items)), Alpha: unlessNaN(classical.Alpha)}
	var students []scored
	credits, longest := make([]float64, len(pool.Items)), 0
	for _, row := range evidence.Sittings {
		sitting := bank.Start()
		for _, answer := range row.Answers {
			sitting.Observe(int(answer.Item), float64(answer.Credit))
			credits[answer.Item] += float64(answer.Credit)
			a.Items[answer.Item].Students++
		}
		if longest = max(longest, len(row.Answers)); len(row.Answers) > 0 {
			students = append(students, scored{sheet.Name, sitting.Ability()})
		}
	}
	for j, it := range a.Items {
		a.Items[j].Mean, a.Items[j].Rest = unlessNaN(credits[j]/float64(it.Students)), unlessNaN(classical.RestCorrelation[j])
	}
	a.describe(pool, longest, students)
	return a, s.addTitles(ctx, &a)
}

func unlessNaN(x float64) *float64 {
	if math.IsNaN(x) {
		return nil
	}
	return &x
}
