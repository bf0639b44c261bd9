package calibration

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/cat"
	"github.com/ogive/ogive/engine/irt"
)

// anchorAnswers is the fewest answers on which a calibrated item holds the scale.
const anchorAnswers = 10

// Data returns the evidence as the engine takes it, with the teachers' values as priors.
func (e *Evidence) Data() irt.Data { return e.data(e.topScores()) }

func (e *Evidence) data(tops []int) (d irt.Data) {
	for j, subject := range e.Items {
		spec := irt.Spec{Authored: e.Pool.Items[j].Model(), DifficultySet: subject.Parameters.B != nil, Options: len(subject.Options), Key: subject.Key}
		spec.Authored.Steps = slices.Repeat([]float64{spec.Authored.B()}, tops[j])
		d.Items = append(d.Items, spec)
	}
	for _, sitting := range e.Sittings {
		own := make([]irt.Response, len(sitting.Answers))
		for k, answer := range sitting.Answers {
			own[k] = irt.Response{Item: uint16(answer.Item), Score: uint8(cat.ScoreOf(float64(answer.Credit), tops[answer.Item])), Option: answer.Option}
		}
		slices.SortFunc(own, func(a, b irt.Response) int { return cmp.Compare(a.Item, b.Item) })
		d.Students = append(d.Students, own)
	}
	return d
}

func (st *study) fitAbility(ctx context.Context) error {
	d := st.Data()
	for j, subject := range st.Items {
		earlier := st.calibrated[subject.ItemID]
		anchor := blueprint.PoolItem{Curve: earlier.Ability.Curve, Steps: earlier.Ability.Steps}.Model()
		if earlier.Answers >= anchorAnswers && len(anchor.Steps) == len(d.Items[j].Authored.Steps) {
			d.Items[j].Anchor, d.Items[j].AnchorSE = &anchor, earlier.Ability.SE.B
			st.run.Summary.Anchors++
		}
	}
	keys := st.formCohorts(&d)
	// One core is left for students who are taking tests.
	result, err := irt.Calibrate(ctx, d, irt.Options{Workers: max(1, runtime.GOMAXPROCS(0)-1), Progress: func(passes int) {
		const usualPasses = 30
		st.progress(0.1+0.4*float64(passes)/float64(passes+usualPasses), text.Say("Fitting the curves of ability tests"))
	}})
	if err != nil {
		return err
	}
	summary := &st.run.Summary
	summary.Sittings, summary.Reliability, summary.Converged = len(st.Sittings), result.Reliability, result.Converged
	summary.Simulated = slices.ContainsFunc(st.Sittings, func(s Sitting) bool { return s.Simulated })
	st.run.Fitted.Cohorts = map[string]irt.Normal{}
	for c, key := range keys {
		// Without anchors, all students were fitted as one cohort.
		st.run.Fitted.Cohorts[key] = result.Cohorts[min(c, len(result.Cohorts)-1)]
	}
	if summary.Anchors > 0 {
		summary.Newcomers = st.newcomers(d, keys)
	}
	seconds := st.seconds()
	for j, estimate := range result.Items {
		st.proposals = append(st.proposals, st.propose(j, estimate, seconds[j]))
	}
	return nil
}

// formCohorts makes a cohort of each class or answer sheet, in each period between
// applied runs. Earlier cohorts keep the abilities that the last such run found.
func (st *study) formCohorts(d *irt.Data) (keys []string) {
	var known map[string]irt.Normal
	if len(st.applied) > 0 {
		known = st.applied[len(st.applied)-1].Fitted.Cohorts
	}
	places := map[string]int{}
	for _, sitting := range st.Sittings {
		period := 0
		for period < len(st.applied) && sitting.StartedAt.After(st.applied[period].CreatedAt) {
			period++
		}
		key := fmt.Sprintf("period %d, class %d, sheet %d", period, sitting.ClassID, sitting.SheetID)
		if _, seen := places[key]; !seen {
			ability, earlier := known[key]
			places[key], keys, d.Cohorts = len(keys), append(keys, key), append(d.Cohorts, irt.Cohort{Earlier: earlier && period < len(st.applied), Ability: ability})
		}
		d.CohortOf = append(d.CohortOf, places[key])
	}
	return keys
}

func (st *study) newcomers(d irt.Data, keys []string) *Newcomers {
	var n, sum, squares float64
	for _, c := range d.CohortOf {
		if ability := st.run.Fitted.Cohorts[keys[c]]; !d.Cohorts[c].Earlier {
			n, sum, squares = n+1, sum+ability.Mean, squares+ability.Mean*ability.Mean+ability.SD*ability.SD
		}
	}
	if n == 0 {
		return nil
	}
	return &Newcomers{int(n), blueprint.ScoreOf(sum / n), int(math.Round(blueprint.ScoreSD * math.Sqrt(squares/n-sum*sum/n/n)))}
}

func (st *study) seconds() [][]float64 {
	seconds := make([][]float64, len(st.Items))
	for _, sitting := range st.Sittings {
		for _, answer := range sitting.Answers {
			if answer.Seconds > 0 {
				seconds[answer.Item] = append(seconds[answer.Item], float64(answer.Seconds))
			}
		}
	}
	return seconds
}

// fitOf keeps an estimate within what tests can serve.
func fitOf(e irt.Estimate) items.AbilityFit {
	const flattest, mostNoise = 0.05, 0.95
	shrink := min(1, mostNoise/(e.C+e.S))
	fit := items.AbilityFit{
		Curve: item.Curve{
			A: min(max(e.A, flattest), item.MaxDiscrimination), B: min(max(e.B(), -item.MaxDifficulty), item.MaxDifficulty), C: e.C * shrink, S: e.S * shrink,
		},
		SE: item.Curve{A: e.SE.A, B: e.SE.B(), C: e.SE.C, S: e.SE.S}, Assumed: e.Assumed(),
	}
	if len(e.Steps) > 1 {
		fit.Steps = e.Steps
	}
	return fit
}
