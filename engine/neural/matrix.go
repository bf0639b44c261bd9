package neural

// A Matrix is rows of numbers.
type Matrix struct {
	Rows, Cols int
	// A stride of 0 repeats one row. The data runs on past the last row, for the kernels to read.
	stride int
	data   []float32
}

// NewMatrix is all zeros.
func NewMatrix(rows, cols int) Matrix {
	return Matrix{rows, cols, cols, make([]float32, rows*cols+widest)}
}

// Row shares its numbers with the matrix.
func (m Matrix) Row(i int) []float32 { return m.data[i*m.stride:][:m.Cols:m.Cols] }

func (m Matrix) rows(from, to int) Matrix {
	return Matrix{to - from, m.Cols, m.stride, m.data[from*m.stride:]}
}

func (m Matrix) columns(from, n int) Matrix { return Matrix{m.Rows, n, m.stride, m.data[from:]} }

func repeated(row []float32, rows int) Matrix { return Matrix{rows, len(row), 0, row} }

func mustMatch(a, b int) {
	if a != b {
		panic("neural: mismatched shapes")
	}
}

// panels is the right side of a product, cut into strips of columns that the kernel reads straight through.
type panels struct {
	depth, cols int
	data        []float32
}

func pack(m Matrix, transposed bool) *panels {
	p := &panels{depth: m.Rows, cols: m.Cols}
	if transposed {
		p.depth, p.cols = m.Cols, m.Rows
	}
	width := use.width
	p.data = make([]float32, (p.cols+width-1)/width*width*p.depth)
	for i := range m.Rows {
		row := m.Row(i)
		if transposed {
			column := p.data[(i-i%width)*p.depth+i%width:]
			for k, x := range row {
				column[k*width] = x
			}
			continue
		}
		for j := 0; j < len(row); j += width {
			copy(p.data[j*p.depth+i*width:][:width], row[j:])
		}
	}
	return p
}

// multiply sets c = from + a·b.
func multiply(c, from, a Matrix, b *panels) {
	mustMatch(a.Cols, b.depth)
	for j := 0; j < b.cols; j += use.width {
		use.panel(c.data[j:], c.stride, from.data[j:], from.stride, a.data, a.stride, 1,
			b.data[j*b.depth:], use.width, a.Rows, min(use.width, b.cols-j), b.depth)
	}
}

// addOuter adds aᵀ·b to c.
func addOuter(c, a, b Matrix) {
	for j := 0; j < b.Cols; j += use.width {
		use.panel(c.data[j:], c.stride, c.data[j:], c.stride, a.data, 1, a.stride,
			b.data[j:], b.stride, a.Cols, min(use.width, b.Cols-j), b.Rows)
	}
}
