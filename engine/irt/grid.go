package irt

import "sync"

const (
	points  = 61
	spacing = 0.2
)

// row holds one number for each point of ability. It is padded with zeros to a
// whole number of vector registers.
type row [64]float64

var abilities, squaredAbilities = func() (theta, squared row) {
	for q := range points {
		theta[q] = spacing * float64(q-points/2)
		squared[q] = square(theta[q])
	}
	return theta, squared
}()

// multiplyRowsGo multiplies dst by each of the picked rows of a table.
func multiplyRowsGo(dst *row, table []row, picks []int32) {
	for _, pick := range picks {
		factor := &table[pick]
		for q := range points {
			dst[q] *= factor[q]
		}
	}
}

// addToRowsGo adds scale × src to each of the picked rows of a table.
func addToRowsGo(src *row, scale float64, table []row, picks []int32) {
	for _, pick := range picks {
		sum := &table[pick]
		for q := range points {
			sum[q] += scale * src[q]
		}
	}
}

// split shares the numbers below n among workers, in runs.
func split(workers, n int, work func(worker, from, to int)) {
	var running sync.WaitGroup
	for w := 1; w < workers; w++ {
		running.Go(func() { work(w, n*w/workers, n*(w+1)/workers) })
	}
	work(0, 0, n/workers)
	running.Wait()
}
