package tracing

import (
	"cmp"
	"math"
	"slices"
)

// A Retag says that an item behaves like those of a concept that it lacks.
type Retag struct {
	Item, Concept int64
	// Wrong says that it does not behave like those of its own main concept. Otherwise the tag seems missing.
	Wrong bool
	// With and WithOwn are the item's mean correlations with the items of the two concepts.
	With, WithOwn float64
}

// Retags compares each item with the groups in which one concept prevails, the clearest first.
func (c Clustering) Retags() (retags []Retag) {
	// The gap must be so many standard errors, since every item meets every concept.
	const sure = 4
	if c.Count < 2 {
		return nil
	}
	cores, peers := c.cores(), map[int64][]int{}
	for i, it := range c.Items {
		peers[it.MainConcept()] = append(peers[it.MainConcept()], i)
	}
	for i, it := range c.Items {
		own := slices.DeleteFunc(slices.Clone(peers[it.MainConcept()]), func(j int) bool { return j == i })
		var best Retag
		best.WithOwn, _ = c.between([]int{i}, own)
		for _, core := range cores {
			concept := c.Items[core[0]].MainConcept()
			with, noise := c.between([]int{i}, core)
			if slices.Contains(it.Concepts, concept) || with <= best.With || with < sure*noise {
				continue
			}
			within, _ := c.between(core, core)
			usual, _ := c.between(own, core)
			if with-usual > sure*noise && with-usual > (within-usual)/2 {
				best = Retag{it.ID, concept, len(own) > 0 && best.WithOwn < (with+usual)/2, with, best.WithOwn}
			}
		}
		if best.Item != 0 {
			retags = append(retags, best)
		}
	}
	slices.SortStableFunc(retags, func(a, b Retag) int { return cmp.Compare(b.With-b.WithOwn, a.With-a.WithOwn) })
	return retags
}

// cores lists, for each group of which most has one main concept, those items.
func (c Clustering) cores() (cores [][]int) {
	const fewest = 3
	for group := range c.Count {
		members, counts, size := map[int64][]int{}, map[int64]int{}, 0
		for i, it := range c.Items {
			if concept := it.MainConcept(); c.Groups[i] == group {
				members[concept], size = append(members[concept], i), size+1
				counts[concept] += int(flag(concept != 0))
			}
		}
		for _, concept := range commonest(counts, max(fewest, size/2+1), 1) {
			cores = append(cores, members[concept])
		}
	}
	return cores
}

// between is the mean correlation of two sets of items, and about its standard error for one item against a set.
func (c Clustering) between(some, others []int) (mean, noise float64) {
	var sum, students, pairs float64
	for _, i := range some {
		for _, j := range others {
			if shared := c.shared.At(i, j); shared > 0 {
				sum, students, pairs = sum+shared*c.correlations.At(i, j), students+shared, pairs+1
			}
		}
	}
	if pairs == 0 {
		return 0, math.Inf(1)
	}
	// A concept's items are themselves correlated, so each further one tells less.
	const typical = 0.15
	return sum / students, math.Sqrt((1 + typical*(pairs-1)) / students)
}
