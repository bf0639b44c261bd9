package fuzzy

import "slices"

// conflictDegree is how fully two rules must hold at once to be in conflict.
// Neighbouring terms, which cross at one half, stay below it.
const conflictDegree = 0.75

// Conflict is a pair of rules that both hold for Marks and conclude differently.
type Conflict struct {
	First, Second int
	// Marks leaves out the inputs that play no part.
	Marks []float64
}

// Conflicts returns examples of rules that contradict each other. Rules about
// different inputs are meant to be weighed together, so a pair counts only if it
// is about the same inputs, or if one rule narrows the other and yet concludes
// two levels away.
func Conflicts(s *System) []Conflict {
	landmarks, memberships := make([][]float64, len(s.Inputs)), make([][][]float64, len(s.Inputs))
	for i, input := range s.Inputs {
		landmarks[i] = input.landmarks()
		for _, mark := range landmarks[i] {
			memberships[i] = append(memberships[i], input.Memberships(mark))
		}
	}
	var conflicts []Conflict
	for second, b := range s.Rules {
		for first, a := range s.Rules[:second] {
			if !rivals(a, b) {
				continue
			}
			if marks := meet(a, b, landmarks, memberships); marks != nil {
				if conflicts = append(conflicts, Conflict{first, second, marks}); len(conflicts) == maxFindings {
					return conflicts
				}
			}
		}
	}
	return conflicts
}

func rivals(a, b Rule) bool {
	if a.Then == b.Then || a.Weight == 0 || b.Weight == 0 {
		return false
	}
	aWithin, bWithin := inputsWithin(a, b), inputsWithin(b, a)
	narrows := !a.disjunctive() && !b.disjunctive() && len(a.If) > 0 && len(b.If) > 0 && (aWithin || bWithin)
	return aWithin && bWithin || narrows && max(a.Then-b.Then, b.Then-a.Then) > 1
}

func inputsWithin(inner, outer Rule) bool {
	return !slices.ContainsFunc(inner.If, func(c Condition) bool {
		return !slices.ContainsFunc(outer.If, func(o Condition) bool { return o.Input == c.Input })
	})
}

func (r Rule) disjunctive() bool { return r.Or && len(r.If) > 1 }

// ways returns the sets of conditions of which any one makes the rule hold.
func (r Rule) ways() [][]Condition {
	if r.disjunctive() {
		return slices.Collect(slices.Chunk(r.If, 1))
	}
	return [][]Condition{r.If}
}

// meet returns marks for which both rules hold, or nil.
func meet(a, b Rule, landmarks [][]float64, memberships [][][]float64) []float64 {
	for _, wayA := range a.ways() {
		for _, wayB := range b.ways() {
			if marks := satisfy(slices.Concat(wayA, wayB), landmarks, memberships); marks != nil {
				return marks
			}
		}
	}
	return nil
}

func satisfy(conditions []Condition, landmarks [][]float64, memberships [][][]float64) []float64 {
	marks := noMarks(len(landmarks))
	for _, condition := range conditions {
		i, best := condition.Input, conflictDegree
		for k, mark := range landmarks[i] {
			degree := 1.0
			for _, other := range conditions {
				if other.Input == i {
					degree = min(degree, other.degree(memberships[i][k]))
				}
			}
			if degree > best {
				marks[i], best = mark, degree
			}
		}
		if leftOut(marks[i]) {
			return nil
		}
	}
	return marks
}
