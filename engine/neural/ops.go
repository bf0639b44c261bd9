package neural

// Add is a + b.
func (t *Tape) Add(a, b *Value) *Value {
	mustMatch(a.Rows, b.Rows)
	mustMatch(a.Cols, b.Cols)
	y := t.matrix(a.Rows, a.Cols)
	t.eachRow(y.Rows, func(i int) { use.add(y.Row(i), a.Row(i), b.Row(i)) })
	return t.result(y, func(grad Matrix) {
		t.passBack(a, grad)
		t.handBack(b, grad)
	})
}

func (t *Tape) passBack(v *Value, grad Matrix) {
	into, sofar := t.gradient(v)
	t.eachRow(v.Rows, func(i int) { use.add(into.Row(i), grad.Row(i), sofar.Row(i)) })
}

// handBack is passBack for a gradient that nothing else will read, which saves a copy.
func (t *Tape) handBack(v *Value, grad Matrix) {
	if v.grad.data == nil {
		v.grad = grad
	} else {
		t.passBack(v, grad)
	}
}

// Concat sets values side by side.
func (t *Tape) Concat(parts ...*Value) *Value {
	starts := make([]int, len(parts)+1)
	for p, part := range parts {
		mustMatch(part.Rows, parts[0].Rows)
		starts[p+1] = starts[p] + part.Cols
	}
	y := t.matrix(parts[0].Rows, starts[len(parts)])
	t.eachRow(y.Rows, func(i int) {
		for p, part := range parts {
			copy(y.Row(i)[starts[p]:], part.Row(i))
		}
	})
	return t.result(y, func(grad Matrix) {
		for p, part := range parts {
			t.handBack(part, grad.columns(starts[p], part.Cols))
		}
	})
}

// Tanh applies tanh to each number.
func (t *Tape) Tanh(x *Value) *Value {
	y := t.matrix(x.Rows, x.Cols)
	t.eachRow(y.Rows, func(i int) { use.tanh(y.Row(i), x.Row(i)) })
	return t.result(y, func(grad Matrix) {
		t.eachRow(y.Rows, func(i int) { use.tanhBack(grad.Row(i), grad.Row(i), y.Row(i)) })
		t.handBack(x, grad)
	})
}

// Dropout zeroes each number with the given chance and scales up the rest, in training only.
func (t *Tape) Dropout(x *Value, chance float32) *Value {
	if t.random == nil || chance == 0 {
		return x
	}
	// Each row's mask is a random window on one long draw, which costs far less than a draw for each number.
	const windows = 4096
	draws, starts := t.matrix(1, windows+x.Cols).Row(0), make([]int, x.Rows)
	for i := range draws {
		draws[i] = 0
		if t.random.Float32() >= chance {
			draws[i] = 1 / (1 - chance)
		}
	}
	for i := range starts {
		starts[i] = t.random.IntN(windows)
	}
	mask := func(dst, src Matrix) {
		t.eachRow(x.Rows, func(i int) { use.mul(dst.Row(i), src.Row(i), draws[starts[i]:][:x.Cols]) })
	}
	y := t.matrix(x.Rows, x.Cols)
	mask(y, x.Matrix)
	return t.result(y, func(grad Matrix) {
		mask(grad, grad)
		t.handBack(x, grad)
	})
}

// Pick gathers rows of x, which may repeat. A pick of -1 gives zeros.
func (t *Tape) Pick(x *Value, picks []int32) *Value {
	y := t.matrix(len(picks), x.Cols)
	t.eachRow(y.Rows, func(i int) {
		if picks[i] < 0 {
			clear(y.Row(i))
		} else {
			copy(y.Row(i), x.Row(int(picks[i])))
		}
	})
	return t.result(y, func(grad Matrix) {
		t.scatter(x, picks, func(into []float32, i int) { use.add(into, into, grad.Row(i)) })
	})
}

// Dot gives the column of x[i]·w[picks[i]]: a dense layer of which each row needs only one output.
func (t *Tape) Dot(x, w *Value, picks []int32) *Value {
	mustMatch(x.Rows, len(picks))
	mustMatch(x.Cols, w.Cols)
	y := t.matrix(x.Rows, 1)
	t.eachRow(y.Rows, func(i int) { y.data[i] = use.dot(x.Row(i), w.Row(int(picks[i]))) })
	return t.result(y, func(grad Matrix) {
		into, sofar := t.gradient(x)
		t.eachRow(y.Rows, func(i int) { use.scaleAdd(into.Row(i), grad.Row(i)[0], w.Row(int(picks[i])), sofar.Row(i)) })
		t.scatter(w, picks, func(into []float32, i int) { use.scaleAdd(into, grad.Row(i)[0], x.Row(i), into) })
	})
}

// scatter lets each pick add to the gradient of the row that it picked, in the order of the picks.
func (t *Tape) scatter(x *Value, picks []int32, add func(into []float32, pick int)) {
	first, next := make([]int32, x.Rows), make([]int32, len(picks)) // lists of picks, counted from 1
	for i := len(picks) - 1; i >= 0; i-- {
		if row := picks[i]; row >= 0 {
			first[row], next[i] = int32(i+1), first[row]
		}
	}
	into, sofar := t.gradient(x)
	t.eachRow(x.Rows, func(row int) {
		copy(into.Row(row), sofar.Row(row))
		for i := first[row]; i > 0; i = next[i-1] {
			add(into.Row(row), int(i-1))
		}
	})
}

// Distinct lists each id once, so that ids[i] is distinct[picks[i]].
func Distinct[ID comparable](ids []ID) (distinct []ID, picks []int32) {
	seen, picks := make(map[ID]int32, len(ids)/4), make([]int32, len(ids))
	for i, id := range ids {
		at, ok := seen[id]
		if !ok {
			at, distinct = int32(len(distinct)), append(distinct, id)
			seen[id] = at
		}
		picks[i] = at
	}
	return distinct, picks
}
