package mark

import (
	"cmp"
	"math"
	"slices"
)

// Work is a mark in a column that counts.
type Work struct {
	Mark       Mark
	MaxPoints  float64
	CategoryID int
}

func (w Work) share() float64 { return w.Mark.Points / w.MaxPoints }

// Total is a student's result for a term.
type Total struct {
	Percent     *float64 `json:"percent,omitempty" doc:"Already rounded. Absent when nothing counts yet."`
	Grade       string   `json:"grade,omitempty"`
	Provisional bool     `json:"provisional,omitzero" doc:"Some work has no mark, and the teacher has not decided about it."`
	Overridden  bool     `json:"overridden,omitzero"`
}

// Round rounds halves away from zero, as on paper: 89.45 is 89.5 though its binary form lies just below.
func Round(value float64, decimals int) float64 {
	scale := math.Pow10(decimals)
	return math.Round(value*scale+math.Copysign(1e-7, value))/scale + 0
}

// Graded rounds a percentage, the only time that it is rounded, and then grades it.
func (s Scheme) Graded(percent float64) Total {
	rounded := Round(percent, s.Decimals)
	return Total{Percent: &rounded, Grade: s.Scale.Label(rounded)}
}

// Total weighs the categories that have a mark. Once a scheme has categories,
// work outside them counts for nothing.
func (s Scheme) Total(all []Work) (total Total) {
	categories := s.Categories
	if len(categories) == 0 {
		categories = []Category{{Weight: 1}}
	}
	var sum, weights float64
	provisional, scored := false, make([]Work, 0, len(all))
	for _, category := range categories {
		scored = scored[:0]
		for _, work := range all {
			switch state := work.Mark.State; {
			case category.Weight == 0, len(s.Categories) > 0 && work.CategoryID != category.ID, state == Excused:
			case state == Scored, s.Gaps == GapsAreZero && (state == Blank || state == Absent):
				scored = append(scored, work)
			case s.Gaps != GapsLeftOut:
				provisional = true
			}
		}
		if len(scored) > 0 {
			sum, weights = sum+category.Weight*category.share(scored), weights+category.Weight
		}
	}
	if weights > 0 {
		total = s.Graded(100 * sum / weights)
	}
	total.Provisional = provisional
	return total
}

// share drops the lowest percentages, but never the last mark. Of equal ones the
// heavier goes, which is better for the student.
func (c Category) share(scored []Work) float64 {
	if c.DropLowest > 0 {
		slices.SortFunc(scored, func(a, b Work) int {
			return cmp.Or(cmp.Compare(a.share(), b.share()), cmp.Compare(b.MaxPoints, a.MaxPoints))
		})
		scored = scored[min(c.DropLowest, len(scored)-1):]
	}
	var earned, possible float64
	for _, work := range scored {
		if c.Evenly {
			earned, possible = earned+work.share(), possible+1
		} else {
			earned, possible = earned+work.Mark.Points, possible+work.MaxPoints
		}
	}
	return earned / possible
}
