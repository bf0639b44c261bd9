package tracing

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A Clustering groups items that the same students tend to get right. It never looks at their concepts.
type Clustering struct {
	Items []*Item
	// Groups has each item's group, counted from 0.
	Groups []int
	Count  int
	// correlations are between first answers, and shared counts the students behind each.
	correlations, shared *mat.SymDense
}

// FewestToCluster is how many students must have answered an item for it to be clustered.
const FewestToCluster = 30

// Clusterable lists at most limit items that enough students have answered, the most answered first.
func Clusterable(students []History, limit int) (items []*Item) {
	counts, byID, lastBy := map[int64]int{}, map[int64]*Item{}, map[int64]int{}
	for i, history := range students {
		for _, answer := range history {
			if lastBy[answer.ID] != i+1 {
				lastBy[answer.ID], byID[answer.ID] = i+1, answer.Item
				counts[answer.ID]++
			}
		}
	}
	for _, id := range commonest(counts, FewestToCluster, limit) {
		items = append(items, byID[id])
	}
	return items
}

// Cluster finds the groups by k-means on the eigenvectors of the items' correlations.
// There are as many groups as eigenvalues that chance would not give.
func Cluster(items []*Item, students []History, seed uint64) Clustering {
	c := Clustering{Items: items, Groups: make([]int, len(items)), Count: min(len(items), 1)}
	if len(items) < 2 {
		return c
	}
	c.correlate(students)
	// Without structure these scores have unit variance, and the eigenvalues end near 2√(pairs in a row).
	scores, fullest := mat.NewSymDense(len(items), nil), 0.0
	for i := range items {
		pairs := 0.0
		for j := range items {
			scores.SetSym(i, j, c.correlations.At(i, j)*math.Sqrt(c.shared.At(i, j)))
			pairs += float64(flag(c.shared.At(i, j) > 0))
		}
		fullest = max(fullest, pairs)
	}
	var eigen mat.EigenSym
	var vectors mat.Dense
	if !eigen.Factorize(scores, true) {
		return c
	}
	eigen.VectorsTo(&vectors)
	const margin, mostGroups = 1.15, 60
	values, points := eigen.Values(nil), make([][]float64, len(items))
	for k := len(values) - 1; k >= 0 && values[k] > margin*2*math.Sqrt(fullest) && len(points[0]) < mostGroups; k-- {
		for i := range items {
			points[i] = append(points[i], vectors.At(i, k))
		}
	}
	if len(points[0]) > 1 {
		c.Groups, c.Count = kMeans(points, len(points[0]), rand.New(rand.NewPCG(seed, 1)))
	}
	return c
}

func (c *Clustering) correlate(students []History) {
	const fewestShared = 10
	n, places := len(c.Items), map[int64]int{}
	for place, it := range c.Items {
		places[it.ID] = place
	}
	tables := make([][4]int32, n*n) // counts of the four outcomes of each pair
	outcomes := make([]int, n)      // of one student: 0 for none, 1 for wrong, 2 for right
	var answered []int
	for _, history := range students {
		for _, answer := range history {
			if place, ok := places[answer.ID]; ok && outcomes[place] == 0 {
				outcomes[place], answered = 1+int(answer.outcome()), append(answered, place)
			}
		}
		slices.Sort(answered)
		for at, i := range answered {
			for _, j := range answered[at+1:] {
				tables[i*n+j][2*outcomes[i]+outcomes[j]-3]++
			}
			outcomes[i] = 0
		}
		answered = answered[:0]
	}
	c.correlations, c.shared = mat.NewSymDense(n, nil), mat.NewSymDense(n, nil)
	for at, table := range tables {
		neither, second, first, both := float64(table[0]), float64(table[1]), float64(table[2]), float64(table[3])
		spread := (neither + second) * (first + both) * (neither + first) * (second + both)
		if shared := neither + second + first + both; shared >= fewestShared && spread > 0 {
			c.correlations.SetSym(at/n, at%n, (neither*both-first*second)/math.Sqrt(spread))
			c.shared.SetSym(at/n, at%n, shared)
		}
	}
}

// kMeans groups points by direction, and keeps the best of several starts. Groups are numbered as they first occur.
func kMeans(points [][]float64, k int, random *rand.Rand) (groups []int, count int) {
	const starts, rounds = 20, 30
	unit := func(v []float64) []float64 { floats.Scale(1/max(floats.Norm(v, 2), 1e-12), v); return v }
	for _, point := range points {
		unit(point)
	}
	bestFit := math.Inf(-1)
	for range starts {
		// Each further centre is the point that is least like those so far.
		centres := [][]float64{slices.Clone(points[random.IntN(len(points))])}
		for likeness := slices.Repeat([]float64{-1}, len(points)); len(centres) < k; {
			for i, point := range points {
				likeness[i] = max(likeness[i], floats.Dot(point, centres[len(centres)-1])+0.2*random.Float64())
			}
			centres = append(centres, slices.Clone(points[floats.MinIdx(likeness)]))
		}
		own, fit := make([]int, len(points)), 0.0
		for range rounds {
			last, likeness := fit, make([]float64, k)
			fit = 0
			for i, point := range points {
				for g, centre := range centres {
					likeness[g] = floats.Dot(point, centre)
				}
				own[i] = floats.MaxIdx(likeness)
				fit += likeness[own[i]]
			}
			if fit == last {
				break
			}
			for g, centre := range centres {
				clear(centre)
				for i, point := range points {
					if own[i] == g {
						floats.Add(centre, point)
					}
				}
				unit(centre)
			}
		}
		if fit > bestFit {
			groups, bestFit = own, fit
		}
	}
	numbers := map[int]int{}
	for i, g := range groups {
		if _, ok := numbers[g]; !ok {
			numbers[g] = len(numbers)
		}
		groups[i] = numbers[g]
	}
	return groups, len(numbers)
}

// Agreement is the adjusted Rand index of the groups and the items' main concepts (Hubert and Arabie 1985).
func (c Clustering) Agreement() float64 {
	// Each item pairs with those that were counted before it.
	cells, groups, concepts := map[[2]int64]float64{}, map[int]float64{}, map[int64]float64{}
	var both, inGroup, inConcept, all float64
	for i, it := range c.Items {
		cell := [2]int64{int64(c.Groups[i]), it.MainConcept()}
		both, inGroup, inConcept, all = both+cells[cell], inGroup+groups[c.Groups[i]], inConcept+concepts[cell[1]], all+float64(i)
		cells[cell]++
		groups[c.Groups[i]]++
		concepts[cell[1]]++
	}
	expected, most := inGroup*inConcept/max(all, 1), (inGroup+inConcept)/2
	if most == expected {
		return 1
	}
	return (both - expected) / (most - expected)
}
