package cat

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Rules say how a test chooses and when it stops. Lengths count scored items.
type Rules struct {
	MinLength, MaxLength int
	// TargetSE ends the test once the posterior SD is no larger; 0 is never.
	TargetSE float64
	// Confidence ends the test once the ability is on one side of Cut with this chance; 0 is never.
	Cut, Confidence float64
	// Pilots is the number of pilot items to mix in.
	Pilots int
	// AtEstimate takes the information at the present estimate, as catR does by
	// default, instead of averaging it over the posterior.
	AtEstimate bool
}

// Reason is why a test ended.
type Reason string

// The reasons.
const (
	Precise   Reason = "precise"
	Confident Reason = "confident"
	Longest   Reason = "length"
	Exhausted Reason = "exhausted"
)

// Over returns why the test is over, or "" if it goes on.
func (s *Sitting) Over(rules Rules) Reason {
	if s.scored >= max(rules.MinLength, 1) {
		if above := s.ChanceAbove(rules.Cut); rules.Confidence > 0 && max(above, 1-above) >= rules.Confidence {
			return Confident
		}
		if s.Ability().SD <= rules.TargetSE {
			return Precise
		}
	}
	if s.scored >= rules.MaxLength {
		return Longest
	}
	for i, standing := range s.standings {
		if standing < barred && !s.bank.items[i].Pilot {
			return ""
		}
	}
	return Exhausted
}

// Next returns the item to ask, or false when the test is over. Of the items
// that may be asked most freely, it takes the most informative one in the area
// that lags furthest behind its share. Ties are broken at random.
func (s *Sitting) Next(rules Rules, rng *rand.Rand) (item int, ok bool) {
	if s.Over(rules) != "" {
		return 0, false
	}
	if s.pilotIsDue(rules, rng) {
		if freest := s.freest(s.bank.pilots); freest < barred {
			return s.best(s.bank.pilots, freest, func(int) float64 { return 0 }, rng), true
		}
	}
	area, freest := s.neediestArea(rng)
	return s.best(s.bank.areas[area], freest, s.worth(rules), rng), true
}

// pilotIsDue scatters the pilots among the items that every student gets, so
// that their place gives them away neither to students nor to an early stop.
func (s *Sitting) pilotIsDue(rules Rules, rng *rand.Rand) bool {
	certain := rules.MaxLength
	if rules.TargetSE > 0 || rules.Confidence > 0 {
		certain = min(certain, rules.MinLength)
	}
	left := rules.Pilots - s.pilots
	return left > 0 && rng.IntN(left+max(certain-1-s.scored, 0)) < left
}

func (s *Sitting) freest(items []int) standing {
	freest := barred
	for _, i := range items {
		if freest = min(freest, s.standings[i]); freest == 0 {
			break
		}
	}
	return freest
}

// neediestArea is the rule of Kingsbury and Zara (1989).
func (s *Sitting) neediestArea(rng *rand.Rand) (area int, freest standing) {
	standings, weight := make([]standing, len(s.bank.areas)), 0.0
	for a, members := range s.bank.areas {
		if standings[a] = s.freest(members); len(members) > 0 {
			weight += s.bank.shares[a]
		}
	}
	freest = slices.Min(standings)
	lag := math.Inf(-1)
	for a, standing := range standings {
		own := s.bank.shares[a]/weight*float64(s.scored+1) - float64(s.asked[a]) + 1e-6*rng.Float64()
		if standing == freest && own > lag {
			area, lag = a, own
		}
	}
	return area, freest
}

func (s *Sitting) worth(rules Rules) func(item int) float64 {
	if rules.AtEstimate {
		theta := s.Ability().Mean
		return func(item int) float64 { return s.bank.items[item].Information(theta) }
	}
	const negligible = 1e-5
	from, to := 0, len(s.posterior)
	for s.posterior[from] < negligible {
		from++
	}
	for s.posterior[to-1] < negligible {
		to--
	}
	weights, points := s.posterior[from:to], len(s.posterior)
	return func(item int) float64 {
		return floats.Dot(weights, s.bank.information[item*points+from:][:len(weights)])
	}
}

func (s *Sitting) best(items []int, wanted standing, worth func(item int) float64, rng *rand.Rand) (best int) {
	top, ties := math.Inf(-1), 0
	for _, i := range items {
		if s.standings[i] != wanted {
			continue
		}
		if own := worth(i); own > top {
			best, top, ties = i, own, 1
		} else if own == top {
			if ties++; rng.IntN(ties) == 0 {
				best = i
			}
		}
	}
	return best
}
