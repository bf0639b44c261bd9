package irt

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Students are grouped by their estimate, in strata this wide.
const (
	stratumWidth = 0.125
	strataCount  = 97
)

// strata summarise the students once the items are fitted, so that what is
// reported on each item costs the same for any number of students.
type strata struct {
	abilities []Normal
	// posteriors holds each stratum's mean posterior, and sizes its students.
	posteriors [strataCount]row
	sizes      [strataCount]float64
	// scores counts each stratum's students by row of chances, and options by option.
	scores, options [strataCount][]int32
	firstOption     []int
}

func (f *fitter) stratify() *strata {
	s := &strata{abilities: make([]Normal, len(f.data.Students)), firstOption: make([]int, len(f.items))}
	options := 0
	for j, spec := range f.data.Items {
		s.firstOption[j], options = options, options+spec.Options
	}
	parts := make([]strata, f.workers)
	split(f.workers, len(s.abilities), func(worker, from, to int) {
		part := &parts[worker]
		var posterior row
		for i := from; i < to; i++ {
			scale, _ := f.posterior(&posterior, i)
			mean := scale * floats.Dot(posterior[:], abilities[:])
			s.abilities[i] = Normal{mean, math.Sqrt(max(scale*floats.Dot(posterior[:], squaredAbilities[:])-mean*mean, 0))}
			if len(f.data.Students[i]) == 0 {
				continue
			}
			stratum := min(max(int(math.Round(mean/stratumWidth))+strataCount/2, 0), strataCount-1)
			part.open(stratum, f.rows, options)
			part.sizes[stratum]++
			floats.AddScaled(part.posteriors[stratum][:], scale, posterior[:])
			scores, picks := part.scores[stratum], part.options[stratum]
			for _, r := range f.data.Students[i] {
				scores[f.firstRow[r.Item]+int32(r.Score)]++
				if r.Option > 0 && int(r.Option) <= f.data.Items[r.Item].Options {
					picks[s.firstOption[r.Item]+int(r.Option)-1]++
				}
			}
		}
	})
	for stratum := range strataCount {
		for w := range parts {
			if part := &parts[w]; part.sizes[stratum] > 0 {
				s.open(stratum, f.rows, options)
				s.sizes[stratum] += part.sizes[stratum]
				floats.Add(s.posteriors[stratum][:], part.posteriors[stratum][:])
				addCounts(s.scores[stratum], part.scores[stratum])
				addCounts(s.options[stratum], part.options[stratum])
			}
		}
		floats.Scale(1/max(s.sizes[stratum], 1), s.posteriors[stratum][:])
	}
	return s
}

func (s *strata) open(stratum, rows, options int) {
	if s.scores[stratum] == nil {
		s.scores[stratum], s.options[stratum] = make([]int32, rows), make([]int32, options)
	}
}

func addCounts(sums, counts []int32) {
	for i, n := range counts {
		sums[i] += n
	}
}

// each visits the strata that have students in one column of scores or options.
func (s *strata) each(table *[strataCount][]int32, column int, visit func(students float64, posterior *row)) {
	for stratum, counts := range table {
		if counts != nil && counts[column] > 0 {
			visit(float64(counts[column]), &s.posteriors[stratum])
		}
	}
}

// sample holds the sums from which the mean and variance of some abilities follow.
type sample struct{ n, sum, squares float64 }

func (s sample) plus(other sample) sample {
	return sample{s.n + other.n, s.sum + other.sum, s.squares + other.squares}
}

func (s sample) minus(other sample) sample {
	return s.plus(sample{-other.n, -other.sum, -other.squares})
}

func (s sample) mean() float64 { return s.sum / max(s.n, 1) }

func (s sample) variance() float64 { return max(s.squares/max(s.n, 1)-square(s.mean()), 0) }

// judgedByOthers samples the students of one column, each at the ability that
// their other answers show. chances is the row of the answer that is left out.
// Unlike a rest score, this holds in an adaptive test.
func (s *strata) judgedByOthers(table *[strataCount][]int32, column int, chances *row) (of sample) {
	var inverse, moment row
	for q, theta := range abilities[:points] {
		inverse[q], moment[q] = 1/chances[q], theta/chances[q]
	}
	s.each(table, column, func(students float64, posterior *row) {
		ability := floats.Dot(posterior[:], moment[:]) / floats.Dot(posterior[:], inverse[:])
		of = of.plus(sample{students, students * ability, students * ability * ability})
	})
	return of
}
