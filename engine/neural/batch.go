package neural

import "slices"

// A Batch lays sequences of different lengths out as rows, without padding: first every
// sequence's first step, longest sequence first, then the second steps, and so on.
type Batch struct {
	lengths []int
	// order lists the sequences from the longest, and rank is its inverse.
	order, rank []int
	// starts has the first row of each step, and then the number of rows.
	starts []int
}

// NewBatch takes the length of each sequence, which may be 0.
func NewBatch(lengths []int) Batch {
	b := Batch{lengths: lengths, order: make([]int, len(lengths)), rank: make([]int, len(lengths)), starts: []int{0}}
	for i := range b.order {
		b.order[i] = i
	}
	slices.SortStableFunc(b.order, func(i, j int) int { return lengths[j] - lengths[i] })
	for rank, sequence := range slices.Backward(b.order) {
		b.rank[sequence] = rank
		for len(b.starts) <= lengths[sequence] {
			b.starts = append(b.starts, b.Rows()+rank+1)
		}
	}
	return b
}

// Rows is the sum of the lengths.
func (b Batch) Rows() int { return b.starts[len(b.starts)-1] }

// Row is where a step of a sequence lies.
func (b Batch) Row(sequence, step int) int { return b.starts[step] + b.rank[sequence] }

// Last gives the row of each sequence's last step, or -1 for an empty one, as Pick takes them.
func (b Batch) Last() []int32 {
	rows := make([]int32, len(b.lengths))
	for sequence, length := range b.lengths {
		rows[sequence] = -1
		if length > 0 {
			rows[sequence] = int32(b.Row(sequence, length-1))
		}
	}
	return rows
}

// running gives the rows, at one step, of the sequences ranked in [from, to) that reach it.
func (b Batch) running(step, from, to int) (first, end int) {
	return b.starts[step] + from, min(b.starts[step]+to, b.starts[step+1])
}
