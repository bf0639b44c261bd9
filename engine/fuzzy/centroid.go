package fuzzy

import "slices"

// gaussOffset places the two Gauss-Legendre nodes about an interval's middle, as
// a share of its width. They integrate x·μ(x) exactly where μ is straight.
const gaussOffset = 0.28867513459481287

// centroid integrates Mamdani's output piece by piece: between the corners of the
// shapes, the points where they are clipped, and the points where they cross.
type centroid struct {
	product      bool
	shapes       []Shape
	heights      []float64
	knots, cuts  []float64
	left, right  []float64
	area, moment float64
}

// of returns NaN if the shapes have no area within the scale.
func (c *centroid) of(s *System, strengths []float64) float64 {
	c.product, c.area, c.moment = s.Product, 0, 0
	c.shapes, c.heights, c.knots = c.shapes[:0], c.heights[:0], append(c.knots[:0], s.Min, s.Max)
	for level, strength := range strengths {
		if strength < tie {
			continue
		}
		shape := s.Levels[level].Shape
		c.shapes, c.heights, c.knots = append(c.shapes, shape), append(c.heights, strength), shape.appendKnots(c.knots)
		if !s.Product && strength < 1 {
			from, to := shape.cut(strength)
			c.knots = append(c.knots, from, to)
		}
	}
	slices.Sort(c.knots)
	for k := 1; k < len(c.knots); k++ {
		if from, to := c.knots[k-1], c.knots[k]; from >= s.Min && to <= s.Max && from < to {
			c.addPiece(from, to)
		}
	}
	return c.moment / c.area
}

func (c *centroid) addPiece(from, to float64) {
	x1, x2 := c.sample(from, to)
	c.cuts = append(c.cuts[:0], from, to)
	for i := range c.shapes {
		for j := range i {
			gap1, gap2 := c.left[i]-c.left[j], c.right[i]-c.right[j]
			if crossing := x1 + (x2-x1)*gap1/(gap1-gap2); crossing > from+tie && crossing < to-tie {
				c.cuts = append(c.cuts, crossing)
			}
		}
	}
	slices.Sort(c.cuts)
	for k := 1; k < len(c.cuts); k++ {
		if len(c.cuts) > 2 {
			x1, x2 = c.sample(c.cuts[k-1], c.cuts[k])
		}
		half, y1, y2 := (c.cuts[k]-c.cuts[k-1])/2, slices.Max(c.left), slices.Max(c.right)
		c.area += half * (y1 + y2)
		c.moment += half * (x1*y1 + x2*y2)
	}
}

// sample evaluates each implied shape at the interval's two nodes.
func (c *centroid) sample(from, to float64) (x1, x2 float64) {
	middle, offset := (from+to)/2, (to-from)*gaussOffset
	x1, x2 = middle-offset, middle+offset
	c.left, c.right = c.left[:0], c.right[:0]
	for i, shape := range c.shapes {
		c.left, c.right = append(c.left, c.imply(shape.At(x1), c.heights[i])), append(c.right, c.imply(shape.At(x2), c.heights[i]))
	}
	return x1, x2
}

func (c *centroid) imply(membership, strength float64) float64 {
	if c.product {
		return membership * strength
	}
	return min(membership, strength)
}
