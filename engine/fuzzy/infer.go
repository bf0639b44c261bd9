package fuzzy

import (
	"math"
	"slices"
)

// Result is a grade.
type Result struct {
	// Fired is false when no rule fires. There is then no score, and Level is only
	// what the tie rule would choose.
	Fired bool
	Score float64
	Level int
}

// Grader evaluates a system without allocating. It serves one goroutine.
type Grader struct {
	*System
	memberships [][]float64
	// strengths and supports are per rule: its weighted strength, and the mean
	// degree of its conditions, which breaks ties.
	strengths, supports []float64
	// byLevel and levelSupports are those of each level's strongest rule.
	byLevel, levelSupports []float64
	extreme                []float64
	low, high              float64
	centroid               centroid
}

// NewGrader prepares to evaluate a system, which must not change afterwards.
func NewGrader(s *System) *Grader {
	g := &Grader{
		System: s, strengths: make([]float64, len(s.Rules)), supports: make([]float64, len(s.Rules)),
		byLevel: make([]float64, len(s.Levels)), levelSupports: make([]float64, len(s.Levels)), extreme: make([]float64, len(s.Inputs)),
	}
	for _, input := range s.Inputs {
		g.memberships = append(g.memberships, make([]float64, len(input.Terms)))
	}
	g.low, g.high = g.extremes(make([]float64, len(s.Inputs)))
	return g
}

// extremes returns the scores that Stretch maps to the ends of the scale: the end
// levels' values if those are constant, and otherwise the scores of the lowest and
// the highest marks, with the same inputs left out as in marks.
func (g *Grader) extremes(marks []float64) (low, high float64) {
	if g.Inference == TSK && !slices.ContainsFunc(g.Levels, func(l Level) bool { return l.Slopes != nil }) {
		return g.Levels[0].Value, g.Levels[len(g.Levels)-1].Value
	}
	var scores [2]float64
	for end := range scores {
		for i, input := range g.Inputs {
			if g.extreme[i] = input.AtShare(float64(end)); leftOut(marks[i]) {
				g.extreme[i] = marks[i]
			}
		}
		scores[end] = g.infer(g.extreme).Score
	}
	return scores[0], scores[1]
}

// Grade evaluates one mark for each input. A condition on a mark that is left
// out is dropped, and a rule that loses all its conditions does not fire.
func (g *Grader) Grade(marks []float64) Result {
	if len(marks) != len(g.Inputs) {
		panic("fuzzy: one mark is needed for each input")
	}
	stretch := g.Stretch && g.Inference != Strongest
	low, high := g.low, g.high
	if stretch && slices.ContainsFunc(marks, leftOut) {
		low, high = g.extremes(marks)
	}
	result := g.infer(marks)
	if !result.Fired || g.Inference == Strongest {
		return result
	}
	if stretch && high-low > tie {
		result.Score = g.scale().AtShare((result.Score - low) / (high - low))
	}
	result.Score = g.scale().clamp(result.Score)
	result.Level = g.LevelOf(result.Score)
	return result
}

func (g *Grader) infer(marks []float64) Result {
	g.fire(marks)
	winner := strongest(g.byLevel, g.levelSupports, g.LowerWinsTies)
	if slices.Max(g.byLevel) < tie {
		return Result{Score: math.NaN(), Level: winner}
	}
	if g.Inference == Mamdani {
		score := g.centroid.of(g.System, g.byLevel)
		return Result{Fired: !math.IsNaN(score), Score: score}
	}
	var sum, total float64
	for r, strength := range g.strengths {
		if strength > 0 {
			sum += strength * g.valueOf(&g.Levels[g.Rules[r].Then], marks)
			total += strength
		}
	}
	score := sum / total
	if g.Inference == Strongest {
		top := g.Max
		if winner+1 < len(g.Levels) {
			// The margin keeps a rounded score in its level.
			top = g.Levels[winner+1].From - (g.Max-g.Min)/100
		}
		score = g.scale().clamp(max(min(score, top), g.Levels[winner].From))
	}
	return Result{true, score, winner}
}

func (g *Grader) fire(marks []float64) {
	marked := false
	for i := range g.Inputs {
		if !leftOut(marks[i]) {
			g.Inputs[i].fuzzify(marks[i], g.memberships[i])
			marked = true
		}
	}
	// A fallback must not take over from a rule that only lacks its marks.
	best, silenced := 0.0, !marked
	for r := range g.Rules {
		strength, support, heard := g.antecedent(&g.Rules[r], marks)
		g.strengths[r], g.supports[r] = strength*g.Rules[r].Weight, support
		best, silenced = max(best, g.strengths[r]), silenced || !heard && len(g.Rules[r].If) > 0
	}
	clear(g.byLevel)
	clear(g.levelSupports)
	for r := range g.Rules {
		rule := &g.Rules[r]
		if len(rule.If) == 0 && best < Beta && !silenced {
			g.strengths[r] = rule.Weight
		}
		if g.strengths[r] >= g.byLevel[rule.Then] {
			g.byLevel[rule.Then], g.levelSupports[rule.Then] = g.strengths[r], g.supports[r]
		}
	}
}

func (g *Grader) antecedent(rule *Rule, marks []float64) (strength, support float64, heard bool) {
	count := 0.0
	for c := range rule.If {
		condition := &rule.If[c]
		if leftOut(marks[condition.Input]) {
			continue
		}
		degree := condition.degree(g.memberships[condition.Input])
		switch {
		case count == 0:
			strength = degree
		case rule.Or:
			strength = max(strength, degree)
		case g.Product:
			strength *= degree
		default:
			strength = min(strength, degree)
		}
		support, count = support+degree, count+1
	}
	return strength, support / max(count, 1), count > 0
}

// strongest returns the strongest level. Ties go to more support, then to the earlier.
func strongest(strengths, supports []float64, lowerWinsTies bool) int {
	best := 0
	for level := 1; level < len(strengths); level++ {
		lead := strengths[level] - strengths[best]
		if lead > tie || !lowerWinsTies && lead >= -tie && supports[level] > supports[best]+tie {
			best = level
		}
	}
	return best
}

// valueOf lets a mark that is left out stand as high in its range as the others do on average.
func (g *Grader) valueOf(level *Level, marks []float64) float64 {
	value := level.Value
	for i, slope := range level.Slopes {
		if leftOut(marks[i]) {
			value += slope * g.Inputs[i].AtShare(MeanShare(g.Inputs, nil, marks))
		} else {
			value += slope * g.Inputs[i].clamp(marks[i])
		}
	}
	return value
}

// MeanShare returns the weighted mean of how high the marks stand in their
// ranges, or NaN if none counts. Nil weights are equal.
func MeanShare(inputs []Variable, weights, marks []float64) float64 {
	var sum, total float64
	for i, mark := range marks {
		weight := 1.0
		if weights != nil {
			weight = weights[i]
		}
		if !leftOut(mark) {
			sum, total = sum+weight*inputs[i].Share(mark), total+weight
		}
	}
	return sum / total
}
