package api_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/calibration"
	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/testkit/apitest"
)

func TestPartialCreditOnPaperIsCalibratedInSteps(t *testing.T) {
	t.Parallel()
	p := newPaperLesson(t, 1)
	upload, file := calibration.Upload{Name: "Marked paper", Cells: "scores"}, "Student"
	for j, it := range p.Items[:8] {
		upload.ItemIDs, file = append(upload.ItemIDs, it.ID), file+fmt.Sprint(",Q", j)
	}
	for i := range 400 {
		theta := p.rng.NormFloat64()
		file += fmt.Sprint("\nPupil ", i)
		for range 8 {
			file += fmt.Sprint(",", irt.Item{A: 1.3, Steps: []float64{-1, 0.8}}.Draw(theta, p.rng.Float64()))
		}
	}
	upload.File = []byte(file)
	p.Teacher.Must("POST /banks/%d/answer-sheets", upload, p.Bank.ID)
	p.apply(p.calibrate(), calibration.Choice{All: true})
	assert.InDeltaSlice(t, []float64{-1, 0.8}, p.inUse(0).Ability.Steps, 0.35)
	attempt := p.Students[0].Take(p.Assign(abilityDraft(p.Lesson, 10, blueprint.AbilitySettings{})).ID, "Maths")
	assert.Greater(t, abilityIn(p.Teacher, attempt).Score, 650)
}

func TestAPaperTestIsCheckedBeforeItIsStored(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Maths", 0)
	upload := calibration.Upload{Name: "Paper", Cells: "choices", File: []byte("Name,maths small sums 3,Q2\nAda,A,B\nBen,C,E\n")}
	preview := apitest.Call[calibration.Preview](l.Teacher, "POST /banks/%d/answer-sheet-preview", upload, l.Bank.ID)
	assert.Equal(t, []int64{l.Items[3].ID, 0}, []int64{preview.Columns[0].ItemID, preview.Columns[1].ItemID})
	for reason, ids := range map[string][]int64{"Ben has “E” under “Q2”": {l.Items[3].ID, l.Items[4].ID}, "the same item": {l.Items[3].ID, l.Items[3].ID}, "not in this bank": {999, 0}, "which item": {0, 0}} {
		upload.ItemIDs = ids
		assert.Contains(t, l.Teacher.Refused(http.StatusUnprocessableEntity, "POST /banks/%d/answer-sheets", upload, l.Bank.ID).Detail, reason)
	}
	upload.ItemIDs = []int64{l.Items[3].ID, 0}
	paper := apitest.Call[calibration.Sheet](l.Teacher, "POST /banks/%d/answer-sheets", upload, l.Bank.ID)
	l.Teacher.Refused(http.StatusConflict, "POST /banks/%d/answer-sheets", upload, l.Bank.ID)
	l.Teacher.Must("PATCH /answer-sheets/%d", Map{"archived": true}, paper.ID)
	_, err := l.School.Calibration.RunNow(t.Context(), l.Bank.ID)
	assert.ErrorContains(t, err, "no answers")
}
