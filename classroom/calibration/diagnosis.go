package calibration

import (
	"context"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/bayesnet"
)

// fitDiagnosis starts from the authored values, never from the ability model's.
func (st *study) fitDiagnosis(ctx context.Context) error {
	students := make([][]bayesnet.Answer, len(st.Sittings))
	for i, sitting := range st.Sittings {
		for _, answer := range sitting.Answers {
			students[i] = append(students[i], bayesnet.Answer{Question: int(answer.Item), Correct: answer.Credit >= 1})
		}
	}
	var asked []int64
	for _, it := range st.Pool.Items {
		for _, link := range it.Links {
			asked = append(asked, link.ConceptID)
		}
	}
	pool := st.Pool
	pool.Tree = pool.Tree.Select(asked)
	concepts := pool.Tree.Concepts()
	fit, err := bayesnet.Calibrate(ctx, pool.Templates(), len(concepts), students, uint64(st.run.BankID), func(done float64) {
		st.progress(0.5+0.4*done, text.Say("Fitting guess and slip for diagnostic tests"))
	})
	if err != nil {
		return err
	}
	for j, rates := range fit.Rates {
		diagnosis := &items.DiagnosisFit{C: rates.Guess, S: rates.Slip}
		if fit.Evidence[j].Guess < bayesnet.RatePriorWorth {
			diagnosis.Assumed = append(diagnosis.Assumed, "c")
		}
		if fit.Evidence[j].Slip < bayesnet.RatePriorWorth {
			diagnosis.Assumed = append(diagnosis.Assumed, "s")
		}
		st.proposals[j].Proposed.Diagnosis = diagnosis
	}
	prior := blueprint.ClassPrior{Weights: fit.Class.Weights, Offsets: map[int64]float64{}}
	before, after := st.classPrior.Over(concepts), fit.Class.Prior()
	for c, concept := range concepts {
		prior.Offsets[concept.ID] = fit.Class.Offsets[c]
		st.run.Summary.Known = append(st.run.Summary.Known, Known{concept.Name, before.Known(c), after.Known(c)})
	}
	st.run.Fitted.ClassPrior = prior
	return nil
}
