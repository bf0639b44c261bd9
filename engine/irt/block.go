package irt

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// block is the parameters of one item or one cohort. An item's values are a,
// the intercept −a·b of each step, logit c and logit s. A cohort's are its mean
// and the logarithm of its SD.
type block struct {
	values []float64
	// free lists the values that are estimated; offset is their place among all free values.
	free   []int
	offset int
	priors []prior
	// steps is 0 for a cohort.
	steps, answers int

	chances, counts []row
	// scores holds ∂ log chance / ∂ value, row by row and then value by value.
	scores []row
	// gradient and information are of the log posterior, by value. The
	// information is that of complete data, as in EM, and includes priorInformation.
	gradient, information, priorInformation []float64
	// covariance is the inverse of the information, by free value.
	covariance []float64
}

const (
	slopeAt = 0
	meanAt  = 0
	logSDAt = 1
)

func (b *block) guessAt() int { return b.steps + 1 }
func (b *block) slipAt() int  { return b.steps + 2 }

func (b *block) setItem(it Item) {
	b.values = append(b.values[:0], it.A)
	for _, step := range it.Steps {
		b.values = append(b.values, -it.A*step)
	}
	b.values, b.steps = append(b.values, logit(it.C), logit(it.S)), len(it.Steps)
}

func (b *block) item() Item {
	it := Item{A: b.values[slopeAt], C: logistic(b.values[b.guessAt()]), S: logistic(b.values[b.slipAt()])}
	for _, intercept := range b.values[1:b.guessAt()] {
		it.Steps = append(it.Steps, -intercept/it.A)
	}
	return it
}

func (b *block) normal() Normal { return Normal{b.values[meanAt], math.Exp(b.values[logSDAt])} }

func (b *block) score(outcome, value int) *row { return &b.scores[outcome*len(b.values)+value] }

// tabulate fills in the chances and scores at the present values.
func (b *block) tabulate() {
	if n := len(b.values); b.scores == nil {
		b.scores, b.gradient = make([]row, len(b.chances)*n), make([]float64, n)
		b.information, b.priorInformation = make([]float64, n*n), make([]float64, n*n)
	}
	switch b.steps {
	case 0:
		b.tabulateCohort()
	case 1:
		b.tabulateDichotomous()
	default:
		b.tabulatePartialCredit()
	}
}

func (b *block) tabulateCohort() {
	normal := b.normal()
	for q, theta := range abilities[:points] {
		z := (theta - normal.Mean) / normal.SD
		b.chances[0][q] = max(spacing*normal.density(theta), leastChance)
		b.score(0, meanAt)[q], b.score(0, logSDAt)[q] = z/normal.SD, z*z-1
	}
}

func (b *block) tabulateDichotomous() {
	a, c, s := b.values[slopeAt], logistic(b.values[2]), logistic(b.values[3])
	wrong, right := (*[4]row)(b.scores), (*[4]row)(b.scores[4:])
	// On an even grid the odds against fall by one factor from point to point.
	odds, factor := math.Exp(min(-a*abilities[0]-b.values[1], 600)), math.Exp(-a*spacing)
	for q, theta := range abilities[:points] {
		knows := 1 / (1 + odds)
		misses := odds * knows
		odds *= factor
		p1, p0 := max(c*misses+(1-s)*knows, leastChance), max((1-c)*misses+s*knows, leastChance)
		b.chances[0][q], b.chances[1][q] = p0, p1
		rise, over0, over1 := (1-s-c)*knows*misses, -1/p0, 1/p1
		for v, derivative := range [4]float64{rise * theta, rise, c * (1 - c) * misses, -s * (1 - s) * knows} {
			wrong[v][q], right[v][q] = derivative*over0, derivative*over1
		}
	}
}

func (b *block) tabulatePartialCredit() {
	chances := make([]float64, b.steps+1)
	for q, theta := range abilities[:points] {
		chances[0] = 0
		for k := 1; k <= b.steps; k++ {
			chances[k] = chances[k-1] + b.values[slopeAt]*theta + b.values[k]
		}
		softmax(chances)
		mean, atLeast := 0.0, 0.0
		for step := b.steps; step >= 1; step-- {
			atLeast += chances[step]
			mean += atLeast
			for k := range chances {
				if b.score(k, step)[q] = -atLeast; k >= step {
					b.score(k, step)[q]++
				}
			}
		}
		for k, p := range chances {
			b.chances[k][q], b.score(k, slopeAt)[q] = max(p, leastChance), (float64(k)-mean)*theta
		}
	}
}

// students returns the expected number of students at each ability.
func (b *block) students() (n row) {
	for k := range b.counts {
		floats.Add(n[:], b.counts[k][:])
	}
	return n
}

// differentiate adds the data's part of the gradient and the information, by
// Fisher's identity: the gradient is the expected gradient of complete data.
func (b *block) differentiate() {
	students, n := b.students(), len(b.values)
	if b.steps == 0 {
		size := floats.Sum(students[:])
		for q := range students {
			students[q] = size
		}
	}
	copy(b.information, b.priorInformation)
	var expected, weighted row
	for k := range b.counts {
		floats.MulTo(expected[:], students[:], b.chances[k][:])
		for i, v := range b.free {
			b.gradient[v] += floats.Dot(b.counts[k][:], b.score(k, v)[:])
			floats.MulTo(weighted[:], expected[:], b.score(k, v)[:])
			for _, w := range b.free[i:] {
				b.information[v*n+w] += floats.Dot(weighted[:], b.score(k, w)[:])
			}
		}
	}
	b.invert(b.information)
}

// invert sets the covariance from the upper triangle of an information matrix.
func (b *block) invert(information []float64) {
	const ridge = 1e-7
	n := len(b.free)
	if len(b.covariance) != n*n {
		b.covariance = make([]float64, n*n)
	}
	for i, v := range b.free {
		for j := i; j < n; j++ {
			b.covariance[i*n+j] = information[v*len(b.values)+b.free[j]]
		}
		b.covariance[i*n+i] = b.covariance[i*n+i]*(1+ridge) + ridge
	}
	invertSymmetric(b.covariance, n)
}

// invertSymmetric inverts a matrix in place, from its upper triangle, and
// reports whether it is positive definite.
func invertSymmetric(matrix []float64, n int) bool {
	if n == 0 {
		return true
	}
	factor, ok := lapack64.Potrf(blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: n, Data: matrix})
	if ok {
		_, ok = lapack64.Potri(factor)
	}
	for i := range n {
		for j := range i {
			matrix[i*n+j] = matrix[j*n+i]
		}
	}
	return ok
}

// variance returns that of a measure of the values, by the delta method.
func (b *block) variance(m measured) (variance float64) {
	for i, v := range b.free {
		for j, w := range b.free {
			variance += m.derivative(v) * b.covariance[i*len(b.free)+j] * m.derivative(w)
		}
	}
	return variance
}
