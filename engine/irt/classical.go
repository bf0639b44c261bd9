package irt

import "math"

// Classical holds the statistics that need no model. They hold only where the
// items that a student got did not depend on their answers.
type Classical struct {
	// RestCorrelation is each item's correlation with the sum of a student's other
	// scores, or NaN where either does not vary.
	RestCorrelation []float64
	// Alpha is Cronbach's, or NaN unless everyone answered every item.
	Alpha float64
}

// Classically computes the statistics, whether or not they hold.
func Classically(d Data) *Classical {
	type sums struct{ n, score, squares, rest, restSquares, products int64 }
	items := make([]sums, len(d.Items))
	var totals sample
	for _, answers := range d.Students {
		var sum int64
		for _, r := range answers {
			sum += int64(r.Score)
		}
		for _, r := range answers {
			s, score := &items[r.Item], int64(r.Score)
			rest := sum - score
			s.n, s.score, s.squares = s.n+1, s.score+score, s.squares+score*score
			s.rest, s.restSquares, s.products = s.rest+rest, s.restSquares+rest*rest, s.products+score*rest
		}
		if len(answers) > 0 {
			totals = totals.plus(sample{1, float64(sum), float64(sum * sum)})
		}
	}
	c := &Classical{RestCorrelation: make([]float64, len(items))}
	variances, given := 0.0, 0.0
	for j, s := range items {
		n := float64(s.n)
		score, rest := sample{n, float64(s.score), float64(s.squares)}, sample{n, float64(s.rest), float64(s.restSquares)}
		c.RestCorrelation[j] = math.NaN()
		if spread := score.variance() * rest.variance(); spread > 1e-12 {
			c.RestCorrelation[j] = (float64(s.products)/n - score.mean()*rest.mean()) / math.Sqrt(spread)
		}
		if n > 0 {
			variances, given = variances+score.variance(), given+1
		}
		if n > 0 && n < totals.n {
			variances = math.NaN()
		}
	}
	if c.Alpha = given / (given - 1) * (1 - variances/totals.variance()); math.IsInf(c.Alpha, 0) {
		c.Alpha = math.NaN()
	}
	return c
}

// looksAdaptive reports whether items went to students of different ability, by
// more than chance, which is what spoils classical statistics.
func looksAdaptive(takers []sample) bool {
	var all sample
	between, items := 0.0, 0.0
	for _, t := range takers {
		all = all.plus(t)
	}
	for _, t := range takers {
		if t.n > 0 {
			between, items = between+t.n*square(t.mean()-all.mean()), items+1
		}
	}
	const share = 0.1
	return between > all.variance()*(1.5*items+share*all.n)
}
