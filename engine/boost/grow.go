package boost

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	bins = 64
	// ridge shrinks a leaf, and lightestLeaf is the least curvature that one may have.
	ridge, lightestLeaf = 40, 5
	featureShare        = 0.3
)

type slope struct{ first, second float32 }

func (s slope) minus(o slope) slope { return slope{s.first - o.first, s.second - o.second} }
func (s slope) gain() float32       { return s.first * s.first / (s.second + ridge) }
func (s *slope) add(o slope)        { s.first, s.second = s.first+o.first, s.second+o.second }

type histogram [bins]slope

// grower finds splits on histograms of binned features (Ke et al. 2017).
type grower struct {
	width  int
	edges  [][]float32
	binned []uint8
	slopes []slope
	order  []int32
	spare  []int32

	tree   Tree
	chosen []int
	scores []float32
}

func newGrower(rows []Row) *grower {
	const sampled = 20_000
	n, width := len(rows), len(rows[0].Features)
	g := &grower{width: width, binned: make([]uint8, n*width), slopes: make([]slope, n), order: make([]int32, n), spare: make([]int32, n)}
	for f := range width {
		var values, relevant []float32
		for i := 0; i < n; i += 1 + n/sampled {
			if values = append(values, rows[i].Features[f]); rows[i].Relevant {
				relevant = append(relevant, rows[i].Features[f])
			}
		}
		// Half the edges follow the relevant rows, which lie in the tails of the rest.
		edges := append(quantiles(values), quantiles(relevant)...)
		slices.Sort(edges)
		g.edges = append(g.edges, slices.Compact(edges))
	}
	for i, row := range rows {
		for f, value := range row.Features {
			bin, _ := slices.BinarySearch(g.edges[f], value)
			g.binned[i*width+f] = uint8(bin)
		}
	}
	return g
}

func quantiles(values []float32) (edges []float32) {
	const count = bins/2 - 1
	slices.Sort(values)
	for q := range min(count, len(values)) {
		edges = append(edges, values[q*len(values)/min(count, len(values))])
	}
	return edges
}

// grow returns the next tree, and adds its values to the scores.
func (g *grower) grow(scores []float32, rng *rand.Rand) Tree {
	g.tree, g.scores = Tree{}, scores
	g.chosen = rng.Perm(g.width)[:int(math.Ceil(featureShare*float64(g.width)))]
	for i := range g.order {
		g.order[i] = int32(i)
	}
	g.split(1, g.order, g.count(g.order))
	return g.tree
}

func (g *grower) count(rows []int32) []histogram {
	counts := make([]histogram, len(g.chosen))
	for _, row := range rows {
		binned, s := g.binned[int(row)*g.width:][:g.width], g.slopes[row]
		for i, f := range g.chosen {
			counts[i][binned[f]%bins].add(s)
		}
	}
	return counts
}

func (g *grower) split(node int, rows []int32, counts []histogram) {
	if node >= leaves {
		var total slope
		for _, row := range rows {
			total.add(g.slopes[row])
		}
		value := -learningRate * total.first / (total.second + ridge)
		g.tree.Values[node-leaves] = value
		for _, row := range rows {
			g.scores[row] += value
		}
		return
	}
	feature, bin := g.bestSplit(counts)
	g.tree.Features[node], g.tree.Thresholds[node] = uint8(feature), math.MaxFloat32
	if bin < len(g.edges[feature]) {
		g.tree.Thresholds[node] = g.edges[feature][bin]
	}
	left, right := rows[:0], g.spare[:0]
	for _, row := range rows {
		if int(g.binned[int(row)*g.width+feature]) <= bin {
			left = append(left, row)
		} else {
			right = append(right, row)
		}
	}
	copy(rows[len(left):], right)
	sides, sideCounts := [2][]int32{left, rows[len(left):]}, [2][]histogram{}
	if 2*node < leaves {
		small := 0
		if len(right) < len(left) {
			small = 1
		}
		sideCounts[small], sideCounts[1-small] = g.count(sides[small]), counts
		for i := range counts {
			for b := range bins {
				counts[i][b] = counts[i][b].minus(sideCounts[small][i][b])
			}
		}
	}
	for side := range 2 {
		g.split(2*node+side, sides[side], sideCounts[side])
	}
}

// bestSplit returns the last bin that goes left, which is bins if no split gains.
func (g *grower) bestSplit(counts []histogram) (feature, bin int) {
	var total slope
	for _, s := range counts[0] {
		total.add(s)
	}
	best, bin := total.gain(), bins
	for i, f := range g.chosen {
		var left slope
		for b := range g.edges[f] {
			left.add(counts[i][b])
			right := total.minus(left)
			if gain := left.gain() + right.gain(); gain > best && min(left.second, right.second) >= lightestLeaf {
				best, feature, bin = gain, f, b
			}
		}
	}
	return feature, bin
}
