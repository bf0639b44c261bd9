// Package cat serves ability tests: it estimates a student's ability from their
// answers, chooses the next item, and says when to stop.
//
// A Bank is compiled once and shared. A Sitting holds no more than its answers
// say, so it can be rebuilt from them at any time. The formulas are in
// docs/methods/ability.md.
package cat

import (
	"fmt"
	"math"

	"github.com/ogive/ogive/engine/irt"
)

// Item is an item as a test may serve it.
type Item struct {
	irt.Item
	// Area is the item's place in the design's shares.
	Area int
	// Pilot items gather answers for calibration and never count.
	Pilot bool
}

// Grid is evenly spaced abilities from −Reach to Reach.
type Grid struct {
	Points int
	Reach  float64
}

// Design is what a test asks from.
type Design struct {
	Items []Item
	// Shares are the weights of the content areas; nil is one area.
	Shares []float64
	// Enemies are sets of items of which a sitting has at most one.
	Enemies [][]int
	// Grid is by default 61 points from −6 to 6.
	Grid Grid
}

// Bank is a compiled design. It never changes, and many students may share it.
type Bank struct {
	items  []Item
	shares []float64
	// areas lists the scored items of each area.
	areas   [][]int
	pilots  []int
	enemies [][]int
	// setsOf lists the sets of enemies that each item is in.
	setsOf [][]int

	abilities, prior []float64
	// information is by item, then by ability.
	information []float64
}

// NewBank compiles a design. Ability is standard normal before any answer.
func NewBank(d Design) (*Bank, error) {
	if d.Grid.Points == 0 {
		d.Grid = Grid{61, 6}
	}
	if d.Shares == nil {
		d.Shares = []float64{1}
	}
	b := &Bank{items: d.Items, shares: d.Shares, areas: make([][]int, len(d.Shares)), enemies: d.Enemies, setsOf: make([][]int, len(d.Items))}
	for q := range d.Grid.Points {
		theta := d.Grid.Reach * (2*float64(q)/float64(d.Grid.Points-1) - 1)
		b.abilities, b.prior = append(b.abilities, theta), append(b.prior, math.Exp(-theta*theta/2))
	}
	// The trapezoid rule gives the ends half weight.
	b.prior[0] /= 2
	b.prior[len(b.prior)-1] /= 2
	b.information = make([]float64, 0, len(d.Items)*d.Grid.Points)
	for i, it := range d.Items {
		if !(it.A > 0 && it.C >= 0 && it.S >= 0 && it.C+it.S < 1) || len(it.Steps) == 0 || len(it.Steps) > irt.MaxScore || math.IsNaN(it.B()) {
			return nil, fmt.Errorf("item %d has no rising curve: a must be above 0, and c and s must be chances that sum to less than 1", i+1)
		}
		if it.Pilot {
			b.pilots = append(b.pilots, i)
		} else {
			b.areas[it.Area] = append(b.areas[it.Area], i)
		}
		for _, theta := range b.abilities {
			b.information = append(b.information, it.Information(theta))
		}
	}
	for set, members := range d.Enemies {
		for _, i := range members {
			b.setsOf[i] = append(b.setsOf[i], set)
		}
	}
	return b, nil
}

// Expected returns the share of full credit that a student of some ability would
// earn on all scored items, with each area counted by its weight.
func (b *Bank) Expected(theta float64) float64 {
	sum, weight := 0.0, 0.0
	for area, members := range b.areas {
		for _, i := range members {
			share := b.shares[area] / float64(len(members))
			sum, weight = sum+share*b.items[i].Expected(theta), weight+share
		}
	}
	return sum / weight
}

// ExposureLimit is how many students may see one item when so many have begun.
func ExposureLimit(maxShare float64, students int) int {
	return max(1, int(maxShare*float64(students)+1e-9))
}
