package blueprint

import (
	"cmp"
	"math"
	"slices"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/engine/cat"
	"github.com/ogive/ogive/engine/irt"
)

// Scores are 500 at ability 0, and rise by 100 for each unit of ability.
const (
	ScoreMean = 500
	ScoreSD   = 100
	// MarginErrors is the number of standard errors in a 95% margin.
	MarginErrors = 1.96
)

// ScoreOf returns the score of an ability.
func ScoreOf(theta float64) int { return int(math.Round(ScoreMean + ScoreSD*theta)) }

// MarginOf returns the 95% margin, in points, of a standard error.
func MarginOf(se float64) int { return int(math.Round(MarginErrors * ScoreSD * se)) }

// AbilitySettings are the rules that only an ability test has.
type AbilitySettings struct {
	MinLength   int       `json:"min_length,omitzero" doc:"The fewest scored questions before an early stop. By default, 8."`
	Margin      int       `json:"margin,omitzero" doc:"Stop once the 95% margin is at most so many points."`
	PassScore   int       `json:"pass_score,omitzero" doc:"The score that passes."`
	Confidence  float64   `json:"confidence,omitzero" doc:"Stop once a pass or a fail has this chance, such as 0.95."`
	MaxExposure float64   `json:"max_exposure,omitzero" doc:"The largest share of attempts that may show one item."`
	Enemies     [][]int64 `json:"enemies,omitempty" maxItems:"1000" doc:"Sets of items of which an attempt has at most one."`
	PilotIDs    []int64   `json:"pilot_ids,omitempty" maxItems:"5000" doc:"Items that gather answers and never count."`
	Pilots      int       `json:"pilots,omitzero" doc:"How many of them each attempt gets. By default, 2."`
	Levels      []Level   `json:"levels,omitempty" maxItems:"20"`
}

// Level is a name for the scores from some score up to the next level.
type Level struct {
	Name string `json:"name"`
	From int    `json:"from" doc:"The lowest level takes in all lower scores too."`
}

// LevelOf returns the name of a score's level, or "" if there are no levels.
func (a AbilitySettings) LevelOf(score int) (name string) {
	for i, level := range a.Levels {
		if i == 0 || score >= level.From {
			name = level.Name
		}
	}
	return name
}

func (a AbilitySettings) withDefaults(maxLength int) AbilitySettings {
	a.MinLength = min(cmp.Or(a.MinLength, 8), maxLength)
	if a.Pilots = min(cmp.Or(a.Pilots, 2), len(a.PilotIDs)); a.PassScore == 0 {
		a.Confidence = 0
	}
	a.Enemies = slices.DeleteFunc(slices.Clone(a.Enemies), func(set []int64) bool { return len(set) < 2 })
	a.Levels = slices.SortedStableFunc(slices.Values(a.Levels), func(x, y Level) int { return cmp.Compare(x.From, y.From) })
	for i := range a.Levels {
		a.Levels[i].Name = text.Tidy(a.Levels[i].Name)
	}
	return a
}

func (a AbilitySettings) check() error {
	const field, topScore, mostPilots = "settings.ability.", 1000, 50
	switch {
	case a.MinLength < 0:
		return fault.Invalid(field+"min_length", "The fewest questions must be at least 1.")
	case a.Margin < 0 || a.Margin > 2*ScoreSD:
		return fault.Invalid(field+"margin", "The margin is between 1 and {{limit}} points.", "limit", 2*ScoreSD)
	case a.PassScore < 0 || a.PassScore > topScore:
		return fault.Invalid(field+"pass_score", "A score is between 1 and {{limit}}, and an average student gets 500.", "limit", topScore)
	case a.Confidence != 0 && !(a.Confidence >= 0.6 && a.Confidence < 1):
		return fault.Invalid(field+"confidence", "The confidence is a chance: at least 0.6 and below 1.")
	case !(a.MaxExposure >= 0 && a.MaxExposure <= 1):
		return fault.Invalid(field+"max_exposure", "The cap is a share of the students, from 0 to 1.")
	case a.Pilots < 0 || a.Pilots > mostPilots:
		return fault.Invalid(field+"pilots", "An attempt has at most {{limit}} pilot items.", "limit", mostPilots)
	}
	for i, level := range a.Levels {
		if _, err := fault.Name(field+"levels", level.Name); err != nil {
			return fault.Invalid(field+"levels", "Give each level a short name.")
		}
		if i > 0 && level.From == a.Levels[i-1].From {
			return fault.Invalid(field+"levels", "The levels {{first}} and {{second}} start at the same score.", "first", a.Levels[i-1].Name, "second", level.Name)
		}
	}
	return nil
}

// Rules returns the settings as the engine takes them.
func (s Settings) Rules() cat.Rules {
	a := s.Ability
	return cat.Rules{
		MinLength: a.MinLength, MaxLength: s.MaxLength, TargetSE: float64(a.Margin) / MarginErrors / ScoreSD,
		Cut: float64(a.PassScore-ScoreMean) / ScoreSD, Confidence: a.Confidence, Pilots: a.Pilots,
	}
}

// Model returns the item's curve as the engines take it.
func (it PoolItem) Model() irt.Item {
	if len(it.Steps) > 1 {
		return irt.Item{A: it.Curve.A, Steps: it.Steps}
	}
	return irt.Dichotomous(it.Curve.A, it.Curve.B, it.Curve.C, it.Curve.S)
}

// Areas are what an ability test balances: its topics or, with only one, its concepts.
func (p Pool) Areas() []tree.Node {
	topics := slices.DeleteFunc(slices.Clone(p.Tree), func(node tree.Node) bool { return node.Level != tree.Topic })
	if len(topics) > 1 {
		return topics
	}
	return p.Tree.Concepts()
}

// Design describes the pool to the engine. Its items are p.Items and its areas
// p.Areas(), in their order. An item belongs with its most important concept.
func (p Pool) Design() cat.Design {
	var design cat.Design
	shares, areaOf := p.Tree.OverallShares(), map[int64]int{}
	for place, area := range p.Areas() {
		areaOf[area.ID], design.Shares = place, append(design.Shares, shares[area.ID])
	}
	for _, concept := range p.Tree.Concepts() {
		if place, ok := areaOf[concept.ParentID]; ok {
			areaOf[concept.ID] = place
		}
	}
	places := make(map[int64]int, len(p.Items))
	for place, it := range p.Items {
		places[it.ItemID], design.Items = place, append(design.Items, cat.Item{Item: it.Model(), Area: areaOf[it.mainConcept()]})
	}
	// Items that have left the pool since the test was saved are passed over.
	present := func(ids []int64) (found []int) {
		for _, id := range ids {
			if place, ok := places[id]; ok {
				found = append(found, place)
			}
		}
		return found
	}
	for _, place := range present(p.Settings.Ability.PilotIDs) {
		design.Items[place].Pilot = true
	}
	for _, set := range p.Settings.Ability.Enemies {
		design.Enemies = append(design.Enemies, present(set))
	}
	return design
}

// assessAbility replaces what readiness says of single concepts, which an ability test does not decide.
func (r *Readiness) assessAbility(pool Pool) {
	const usualLength = 20
	scored, calibrated, byArea := 0, 0, map[int]int{}
	for i, it := range pool.Design().Items {
		if it.Pilot {
			continue
		}
		scored, byArea[it.Area] = scored+1, byArea[it.Area]+1
		if pool.Items[i].Calibrated {
			calibrated++
		}
	}
	r.Thin, r.SuggestedLength = nil, min(usualLength, scored)
	note := func(template text.Template, namesAndValues ...any) {
		r.Notes = append(r.Notes, text.Say(template, namesAndValues...))
	}
	if !r.Ready {
		return
	}
	if r.Ready = scored > 0; !r.Ready {
		r.Notes = []text.Message{text.Say("Every item is a pilot, so nothing would count. Leave some items scored.")}
		return
	}
	if calibrated < scored {
		note("Calibrated items: {{calibrated}} of {{items}}. The others use the values that teachers set, so scores are provisional.", "calibrated", calibrated, "items", scored)
	}
	if missing := len(pool.Areas()) - len(byArea); missing > 0 {
		note("Topics or concepts that have no item, and are left out: {{areas}}.", "areas", missing)
	}
	length := min(pool.Settings.MaxLength, scored)
	if pool.Settings.MaxLength == MaxLength {
		length = r.SuggestedLength
	}
	if limit := pool.Settings.Ability.MaxExposure; limit > 0 && float64(length) > limit*float64(scored) {
		note("The cap on exposure cannot be kept: {{length}} questions would need at least {{needed}} items.", "length", length, "needed", math.Ceil(float64(length)/limit))
	}
}
