package simulation

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/bayesnet"
)

// DiagnosisTrial is the share of concepts that were judged rightly, wrongly or not at all.
type DiagnosisTrial struct {
	Right float64 `json:"right"`
	Wrong float64 `json:"wrong"`
	Open  float64 `json:"open"`
}

func tryDiagnosis(pool blueprint.Pool, rng *rand.Rand, eachStudent func(func(int)) error) (Trial, error) {
	network, err := pool.Network()
	if err != nil {
		return Trial{}, err
	}
	concepts := pool.Tree.Concepts()
	prior, rules := pool.ClassPrior.Over(concepts), bayesnet.Rules{Selection: pool.Settings.Selection, MaxLength: pool.Settings.MaxLength}
	itemsOn := map[int64]int{}
	for _, it := range pool.Items {
		for _, link := range it.Links {
			itemsOn[link.ConceptID]++
		}
	}
	var trial Trial
	var tally bayesnet.Tally
	// A concept stays open either because its items ran out, or because the test did.
	ranOut, cutShort := make([]float64, len(concepts)), 0.0
	err = eachStudent(func(int) {
		belief := tally.Simulate(network, prior.Draw(rng), rules, rng)
		trial.addLength(belief.Length())
		for c, concept := range concepts {
			switch {
			case belief.Status(c).Decided():
			case belief.Asked(c) == itemsOn[concept.ID]:
				ranOut[c] += 1.0 / trialStudents
			default:
				cutShort += 1.0 / trialStudents / float64(len(concepts))
			}
		}
	})
	if err != nil {
		return Trial{}, err
	}
	verdicts := float64(tally.Right + tally.Wrong + tally.Open)
	trial.Diagnosis = &DiagnosisTrial{float64(tally.Right) / verdicts, float64(tally.Wrong) / verdicts, float64(tally.Open) / verdicts}
	const tooOften = 0.1
	for c, concept := range concepts {
		if ranOut[c] > tooOften {
			message := text.Say("Add items on {{topic}}: they run out for {{percent}}% of students.", "topic", concept.Name, "percent", math.Round(100*ranOut[c]))
			trial.Advice = append(trial.Advice, Advice{message, concept.ID, ranOut[c]})
		}
	}
	if trial.Advice = mostUseful(trial.Advice); cutShort > tooOften {
		trial.Advice = slices.Insert(trial.Advice, 0, Advice{Message: text.Say("Allow more questions: the test ends with {{percent}}% of concepts still open.", "percent", math.Round(100*cutShort))})
	}
	return trial, nil
}
