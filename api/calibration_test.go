package api_test

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/classroom/analysis"
	"github.com/ogive/ogive/classroom/calibration"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/jobs"
	"github.com/ogive/ogive/platform/sheet"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/jobtest"
)

// paperLesson is a lesson whose items, in truth, rise in difficulty from −1.7 to 1.7.
type paperLesson struct {
	*apitest.Lesson
	t     *testing.T
	rng   *rand.Rand
	truth []float64
	// rightOption is what able students choose, from 0.
	rightOption map[int]int
}

func newPaperLesson(t *testing.T, students int) *paperLesson {
	p := &paperLesson{Lesson: apitest.New(t).Lesson("Maths", students), t: t, rng: rand.New(rand.NewPCG(1, 1)), rightOption: map[int]int{}}
	for j := range p.Items {
		p.truth = append(p.truth, 0.2*float64(j)-1.7)
	}
	jobtest.Start(t, p.School.Jobs)
	return p
}

func (p *paperLesson) upload(students int, mean float64) calibration.Sheet {
	upload, rows := calibration.Upload{Name: "Paper", Cells: "choices"}, []string{"Name"}
	for j, it := range p.Items {
		upload.ItemIDs, rows[0] = append(upload.ItemIDs, it.ID), rows[0]+fmt.Sprint(";Q", j+1)
	}
	for i := range students {
		theta, row := mean+p.rng.NormFloat64(), fmt.Sprint("Pupil ", i)
		for j, b := range p.truth {
			option := p.rightOption[j]
			if irt.Dichotomous(1.6, b, 0.25, 0.08).Draw(theta, p.rng.Float64()) == 0 {
				option = (option + 1 + p.rng.IntN(3)) % 4
			}
			row += ";" + string(rune('a'+option))
		}
		rows = append(rows, row)
	}
	upload.File = []byte(strings.Join(rows, "\r\n"))
	return apitest.Call[calibration.Sheet](p.Teacher, "POST /banks/%d/answer-sheets", upload, p.Bank.ID)
}

func (p *paperLesson) overview() calibration.Overview {
	return apitest.Get[calibration.Overview](p.Teacher, "/banks/%d/calibration", p.Bank.ID)
}

func (p *paperLesson) calibrate() calibration.Run {
	job := jobtest.Wait(p.t, p.School.DB, apitest.Call[jobs.Job](p.Teacher, "POST /banks/%d/calibration", nil, p.Bank.ID).ID)
	require.Equal(p.t, jobs.Done, job.State, job.Error.String())
	return p.overview().Runs[0]
}

func (p *paperLesson) proposals(run calibration.Run, attention bool) []calibration.Proposal {
	return apitest.Get[db.Page[calibration.Proposal]](p.Teacher, "/calibrations/%d/items?attention=%t", run.ID, attention).Rows
}

func (p *paperLesson) apply(run calibration.Run, choice calibration.Choice) calibration.Run {
	return apitest.Call[calibration.Run](p.Teacher, "POST /calibrations/%d/apply", choice, run.ID)
}

func (p *paperLesson) inUse(j int) *items.Calibrated {
	return apitest.Get[calibration.Standing](p.Teacher, "/banks/%d/items/%d/calibration", p.Bank.ID, p.Items[j].ID).InUse
}

func TestACalibrationIsProposedAppliedAndRolledBack(t *testing.T) {
	t.Parallel()
	p := newPaperLesson(t, 3)
	assignment := p.Assign(abilityDraft(p.Lesson, 18, blueprint.AbilitySettings{}))
	p.upload(250, 0)
	run := p.calibrate()
	proposals := p.proposals(run, false)
	for j, proposal := range proposals {
		assert.InDelta(t, p.truth[j], proposal.Proposed.Ability.Curve.B, 0.7)
		assert.Subset(t, proposal.Proposed.Ability.Assumed, []string{"c", "s"})
	}
	assert.Greater(t, proposals[17].Proposed.Diagnosis.S, proposals[12].Proposed.Diagnosis.S+0.1, "a harder item has the larger slip in a diagnosis")
	assert.Nil(t, p.inUse(0), "a run only proposes")

	past := p.Students[0].Take(assignment.ID, "sums")
	before := abilityIn(p.Teacher, past)
	p.Students[1].Start(assignment.ID)
	assert.Equal(t, 1, p.apply(run, calibration.Choice{ItemIDs: []int64{p.Items[0].ID}}).AppliedItems)
	assert.True(t, p.inUse(0) != nil && p.inUse(1) == nil)
	assert.Equal(t, 18, p.apply(run, calibration.Choice{All: true, ClassPrior: true}).AppliedItems)

	assert.Equal(t, before, abilityIn(p.Teacher, past))
	assert.InDelta(t, before.Theta, abilityIn(p.Teacher, p.Students[1].Take(assignment.ID, "sums")).Theta, 1e-9, "a running attempt keeps its parameters")
	assert.NotEqual(t, before.Score, abilityIn(p.Teacher, p.Students[2].Take(assignment.ID, "sums")).Score)
	diagnostic, err := blueprint.Assemble(p.School.DB.Read(t.Context()), p.TestDraft(blueprint.Diagnostic))
	require.NoError(t, err)
	assert.Equal(t, item.Curve{A: 1.2, C: proposals[0].Proposed.Diagnosis.C, S: proposals[0].Proposed.Diagnosis.S}, diagnostic.Items[0].Curve, "neither model takes the other's values")
	assert.NotEmpty(t, diagnostic.ClassPrior.Weights)

	first := p.inUse(0)
	second := p.apply(p.calibrate(), calibration.Choice{All: true})
	assert.NotEqual(t, first, p.inUse(0))
	p.Teacher.Refused(http.StatusConflict, "POST /calibrations/%d/roll-back", nil, run.ID)
	p.Teacher.Must("POST /calibrations/%d/roll-back", nil, second.ID)
	assert.Equal(t, first, p.inUse(0))
	p.Teacher.Must("POST /calibrations/%d/roll-back", nil, run.ID)
	assert.Nil(t, p.inUse(0))
	assert.InDelta(t, before.Theta, abilityIn(p.Teacher, p.Students[2].Take(assignment.ID, "sums")).Theta, 1e-9)

	book, err := sheet.Read([]byte(p.Teacher.Must("GET /calibrations/%d/export", nil, run.ID).Body))
	require.NoError(t, err)
	assert.Equal(t, []string{p.Items[0].Title, "250"}, []string{book.Sheets[0].At(1, 0).Text, book.Sheets[0].At(1, 1).Text})
}

func TestTheScaleHoldsFromTermToTerm(t *testing.T) {
	t.Parallel()
	p := newPaperLesson(t, 0)
	p.upload(1000, 0)
	meanDifficulty := func(run calibration.Run) (mean float64) {
		for _, proposal := range p.proposals(run, false)[:17] {
			mean += proposal.Proposed.Ability.Curve.B / 17
		}
		return mean
	}
	first := p.apply(p.calibrate(), calibration.Choice{All: true})
	p.School.Advance(time.Hour)
	p.truth[17] = -0.5
	p.upload(1000, 0.7)
	second := p.apply(p.calibrate(), calibration.Choice{All: true})
	assert.InDelta(t, meanDifficulty(first), meanDifficulty(second), 0.05)
	assert.InDelta(t, 570, second.Summary.Newcomers.Mean, 15)
	drifted := p.proposals(second, true)[0]
	assert.Equal(t, []any{p.Items[17].ID, irt.Drift, 1000}, []any{drifted.ItemID, drifted.Report.Findings[0].Flag, drifted.Proposed.Answers})

	p.School.Advance(time.Hour)
	third := p.calibrate()
	assert.InDelta(t, meanDifficulty(second), meanDifficulty(third), 0.005, "without new answers nothing creeps")
	assert.InDelta(t, drifted.Proposed.Ability.Curve.B, p.proposals(third, false)[17].Proposed.Ability.Curve.B, 0.01)
}

func TestAWrongKeyIsFoundAndItsAnswersAreMarkedAgain(t *testing.T) {
	t.Parallel()
	p := newPaperLesson(t, 0)
	p.rightOption[6] = 2
	paper := p.upload(120, 0)
	run := p.apply(p.calibrate(), calibration.Choice{All: true})
	assert.Equal(t, "The key may be wrong: stronger students tend to choose “wrong 2”.", p.proposals(run, true)[0].Report.Findings[0].Message.String())
	described := apitest.Get[analysis.Analysis](p.Teacher, "/answer-sheets/%d/analysis", paper.ID)
	assert.InDelta(t, 0.6, *described.Alpha, 0.2)

	edit := func(j int, change func(*item.Question)) {
		question, err := p.Items[j].Content.Decode()
		require.NoError(t, err)
		change(&question)
		p.Teacher.Must("PUT /banks/%d/items/%d", Map{"content": question.Encode(), "links": p.Items[j].Links, "version": 1}, p.Bank.ID, p.Items[j].ID)
	}
	edit(6, func(q *item.Question) {
		options := q.Body.(*item.ChoiceBody).List
		options[0].Correct, options[2].Correct = false, true
	})
	edit(7, func(q *item.Question) { q.Feedback = "Clearer feedback" })
	edit(17, func(q *item.Question) { q.Stem = "Another question" })
	assert.Equal(t, []bool{false, true, false}, []bool{p.inUse(6) != nil, p.inUse(7) != nil, p.inUse(17) != nil})

	proposals := p.proposals(p.calibrate(), false)
	require.Len(t, proposals, 17, "answers to another wording do not count")
	assert.Empty(t, proposals[6].Report.Findings)
	assert.InDelta(t, p.truth[6], proposals[6].Proposed.Ability.Curve.B, 0.6)
}

func TestACalibrationBeginsByItselfAndIgnoresPractice(t *testing.T) {
	t.Parallel()
	p := newPaperLesson(t, 1)
	p.Students[0].Take(p.Assign(p.TestDraft(blueprint.Practice)).ID, "Maths")
	failed := jobtest.Wait(t, p.School.DB, apitest.Call[jobs.Job](p.Teacher, "POST /banks/%d/calibration", nil, p.Bank.ID).ID)
	assert.Contains(t, failed.Error.String(), "no answers")

	assignment := p.Assign(abilityDraft(p.Lesson, 18, blueprint.AbilitySettings{}))
	for answers := 0; answers < 500; answers += 18 {
		require.Equal(t, answers, p.overview().NewAnswers)
		p.Students[0].Take(assignment.ID, "sums")
	}
	require.Eventually(t, func() bool { return len(p.overview().Runs) == 1 }, time.Minute, 20*time.Millisecond)
	run := p.overview().Runs[0]
	assert.Equal(t, []any{true, calibration.Proposed, 504}, []any{run.Automatic, run.State, run.Summary.Answers})
	assert.Len(t, p.proposals(run, false)[0].Report.Seconds, 3)
}
