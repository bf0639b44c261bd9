package simulation

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/cat"
	"github.com/ogive/ogive/engine/irt"
)

// AbilityTrial is how precisely an ability test measured.
type AbilityTrial struct {
	Margin      int     `json:"margin" doc:"The mean 95% margin, in points."`
	Reliability float64 `json:"reliability"`
	MaxExposure float64 `json:"max_exposure" doc:"The largest share of students who saw one scored item."`
	Margins     [5]int  `json:"margins" doc:"The mean margin in each fifth of the students, weakest first."`
	// RightVerdicts needs a pass score.
	RightVerdicts *float64 `json:"right_verdicts,omitempty" doc:"The share of students who rightly passed or failed."`
}

func tryAbility(pool blueprint.Pool, rng *rand.Rand, eachStudent func(func(int)) error) (Trial, error) {
	design := pool.Design()
	bank, err := cat.NewBank(design)
	if err != nil {
		return Trial{}, err
	}
	settings := pool.Settings.Ability
	run := cat.Run{Bank: bank, Rules: pool.Settings.Rules(), MaxExposure: settings.MaxExposure}
	trial := Trial{Ability: &AbilityTrial{}}
	var estimates []irt.Normal
	var errorsByFifth [5]float64
	rightVerdicts, scoredLength, ranks := 0.0, 0.0, rng.Perm(trialStudents)
	err = eachStudent(func(student int) {
		rank := (float64(ranks[student]) + 0.5) / trialStudents
		theta := distuv.UnitNormal.Quantile(rank)
		sitting := run.Take(rng, cat.Student(theta, rng))
		scored, pilots := sitting.Length()
		trial.addLength(scored + pilots)
		estimates, scoredLength = append(estimates, sitting.Ability()), scoredLength+float64(scored)/trialStudents
		errorsByFifth[int(5*rank)] += sitting.Ability().SD * 5 / trialStudents
		if (sitting.ChanceAbove(run.Rules.Cut) >= 0.5) == (theta >= run.Rules.Cut) {
			rightVerdicts += 1.0 / trialStudents
		}
	})
	if err != nil {
		return Trial{}, err
	}
	a, meanError := trial.Ability, 0.0
	for fifth, se := range errorsByFifth {
		a.Margins[fifth], meanError = blueprint.MarginOf(se), meanError+se/5
	}
	a.Margin, a.Reliability = blueprint.MarginOf(meanError), irt.Reliability(estimates)
	for i, shown := range run.Shown {
		if !design.Items[i].Pilot {
			a.MaxExposure = max(a.MaxExposure, float64(shown)/trialStudents)
		}
	}
	if settings.PassScore > 0 {
		a.RightVerdicts = &rightVerdicts
	}
	trial.Advice = itemsWanted(pool, design, scoredLength)
	if settings.Margin > 0 && settings.Confidence == 0 && a.Margin > settings.Margin {
		trial.Advice = slices.Insert(trial.Advice, 0, Advice{Message: text.Say("Most students do not reach a margin of {{margin}} points. Allow more questions, or a wider margin.", "margin", settings.Margin)})
	}
	return trial, nil
}

// itemsWanted counts, for weak, average and strong students in each area, the
// items that tell something about them, against those that their test uses up.
func itemsWanted(pool blueprint.Pool, design cat.Design, length float64) (advice []Advice) {
	// An ordinary four-option item gives this much within about one unit of its difficulty.
	const useful = 0.09
	limit := cmp.Or(pool.Settings.Ability.MaxExposure, 1)
	for _, group := range []struct {
		theta, share float64
		template     text.Template
	}{
		{-1.3, 0.25, "Add easy items on {{topic}}: about {{items}}."},
		{0, 0.5, "Add items of medium difficulty on {{topic}}: about {{items}}."},
		{1.3, 0.25, "Add hard items on {{topic}}: about {{items}}."},
	} {
		have := make([]float64, len(design.Shares))
		for _, it := range design.Items {
			if !it.Pilot && it.Information(group.theta) >= useful {
				have[it.Area]++
			}
		}
		for place, area := range pool.Areas() {
			needed := math.Round(length * design.Shares[place] * max(1, group.share/limit))
			if lacking := max(needed, 1) - have[place]; lacking > 0 {
				advice = append(advice, Advice{text.Say(group.template, "topic", area.Name, "items", lacking), area.ID, lacking})
			}
		}
	}
	return mostUseful(advice)
}

func mostUseful(advice []Advice) []Advice {
	const most = 8
	slices.SortStableFunc(advice, func(a, b Advice) int { return cmp.Compare(b.weight, a.weight) })
	return advice[:min(len(advice), most)]
}
