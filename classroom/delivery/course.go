package delivery

import (
	"math/rand/v2"

	"github.com/ogive/ogive/authoring/blueprint"
)

// course is a sitting with what every kind of test does alike: items on one
// passage stay together, an answer without a score counts neither way, and
// essays come last, since nothing can adapt to them.
type course struct {
	sitting
	pool     *compiledPool
	answered map[int64]bool
	// passage is that of the latest item.
	passage       string
	asked, essays int
	points        Points
	// unstored is the answer that is being taken, if there is one.
	unstored *Response
}

// replay rebuilds a course from its responses.
func (p *compiledPool) replay(earlier Outcome, responses []Response) *course {
	c := &course{sitting: p.begin(earlier), pool: p, answered: make(map[int64]bool, len(responses))}
	for _, response := range responses {
		c.take(response)
	}
	return c
}

func (c *course) take(response Response) {
	c.answered[response.ItemID], c.passage = true, c.pool.item(response.ItemID).Passage
	c.points.add(response)
	place, adaptive := c.pool.places[response.ItemID]
	switch {
	case !adaptive:
		c.essays++
		return
	case response.Unscored != "":
		c.pass(place)
	default:
		c.observe(place, response.Score)
	}
	c.asked++
}

func (c *course) outcome() Outcome {
	outcome := c.sitting.outcome()
	if c.pool.Kind == blueprint.Fixed {
		outcome.Points = new(c.points)
	}
	return outcome
}

// nextItem returns false when the test is over.
func (c *course) nextItem(rng *rand.Rand) (blueprint.PoolItem, bool) {
	if c.essays == 0 && (c.pool.coached || c.asked < longest(c.pool.Pool)) {
		for _, it := range c.pool.passages[c.passage] {
			if !c.answered[it.ItemID] && c.asked < c.pool.Settings.MaxLength {
				return it, true
			}
		}
		if place, ok := c.next(rng); ok {
			return c.pool.Items[place], true
		}
	}
	if c.essays < c.pool.Settings.Essays {
		for _, place := range rng.Perm(len(c.pool.Essays)) {
			if it := c.pool.Essays[place]; !c.answered[it.ItemID] {
				return it, true
			}
		}
	}
	return blueprint.PoolItem{}, false
}
