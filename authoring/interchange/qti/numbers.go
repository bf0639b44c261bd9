package qti

import (
	"cmp"
	"math"
	"slices"

	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/domain/item"
)

// compare orders two numbers, allowing for the rounding in 0.1 + 0.2.
func compare(a, b float64) int {
	if math.Abs(a-b) <= 1e-12*math.Abs(b) {
		return 0
	}
	return cmp.Compare(a, b)
}

// samples has each number at which the score may change, at the odd places, and one in each stretch around them.
func samples(numbers []float64) (choices []choice) {
	points := slices.CompactFunc(slices.Sorted(slices.Values(numbers)), func(a, b float64) bool { return compare(a, b) == 0 })
	add := func(x float64) { choices = append(choices, choice{parcel.Format(x), parcel.Format(x)}) }
	for i, x := range points {
		if i == 0 {
			add(x - 1 - math.Abs(x))
		}
		if add(x); i+1 < len(points) {
			add((x + points[i+1]) / 2)
		} else {
			add(x + 1 + math.Abs(x))
		}
	}
	return choices
}

// intervals joins neighbouring samples that are treated alike. The best come
// first, so a lesser interval can reach across them, as a wider tolerance does.
func (s *slot) intervals() (list item.Intervals) {
	at := func(i int) float64 {
		x, _ := parcel.Number(s.answers[i].Text) // It was written by samples.
		return x
	}
	// end is where a run stops, going in a direction. An end that is not in the run moves in by a hair.
	end := func(i, direction int) float64 {
		switch {
		case i%2 == 1:
			return at(i)
		case i+direction < 0 || i+direction == len(s.answers):
			return float64(direction) * parcel.Unbounded
		}
		return parcel.Round(at(i+direction) - float64(direction)*1e-9*max(math.Abs(at(i+direction)), 1e-3))
	}
	done := make([]bool, len(s.answers))
	for first, a := range s.answers {
		if done[first] || a.Credit == 0 && a.Feedback == "" {
			continue
		}
		last := first
		for next := first; next < len(s.answers); next++ {
			if other := s.answers[next]; other.Credit == a.Credit && other.Feedback == a.Feedback {
				last, done[next] = next, true
			} else if other.Credit <= a.Credit {
				break
			}
		}
		low, high := end(first, -1), end(last, 1)
		n := item.Interval{Value: &low, To: &high, Credit: a.Credit, Feedback: a.Feedback}
		if middle := parcel.Round((low + high) / 2); slices.ContainsFunc(s.numbers, func(x float64) bool { return compare(x, middle) == 0 }) && high < parcel.Unbounded {
			n.Value, n.To, n.Tolerance = &middle, nil, tolerance(middle, high)
		}
		list = append(list, n)
	}
	slices.SortStableFunc(list, func(a, b item.Interval) int { return cmp.Compare(b.Credit, a.Credit) })
	return list
}

// tolerance is the shortest number that leads from the middle to the end.
func tolerance(middle, high float64) float64 {
	for scale := 1.0; scale < 1e15; scale *= 10 {
		if t := math.Round((high-middle)*scale) / scale; compare(middle+t, high) == 0 {
			return t
		}
	}
	return high - middle
}
