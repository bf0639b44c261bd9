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
	return Matrix{to - from, m.Cols, m.stride, m.data[min(from*m.stride, len(m.data)):]}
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

// A fetch is memory that is needed next. Waiting for it would take much of a training's time,
// so a product reads it into the cache while it computes.
type fetch struct {
	data []float32
	// Each column of the product fetches so many numbers, and the kernel goes at a pace in bytes.
	each, pace int
}

func newFetch(next Matrix, rows, cols, depth int) fetch {
	const line = 64
	each := min(next.Rows*next.stride, len(next.data)) / ((cols + use.width - 1) / use.width * use.width)
	steps := max((rows/use.height+rows%use.height)*depth, 1)
	return fetch{next.data, each, min((4*each*use.width+steps-1)/steps, line)}
}

// multiply sets c = from + a·b, and fetches next.
func multiply(c, from, a Matrix, b *panels, next Matrix) {
	mustMatch(a.Cols, b.depth)
	f := newFetch(next, a.Rows, b.cols, b.depth)
	for j := 0; j < b.cols; j += use.width {
		use.panel(c.data[j:], c.stride, from.data[j:], from.stride, a.data, a.stride, 1,
			b.data[j*b.depth:], use.width, a.Rows, min(use.width, b.cols-j), b.depth, f.data[j*f.each:], f.pace)
	}
}

// addOuter adds aᵀ·b to c, and fetches next.
func addOuter(c, a, b, next Matrix) {
	f := newFetch(next, a.Cols, b.Cols, b.Rows)
	for j := 0; j < b.Cols; j += use.width {
		use.panel(c.data[j:], c.stride, c.data[j:], c.stride, a.data, 1, a.stride,
			b.data[j:], b.stride, a.Cols, min(use.width, b.Cols-j), b.Rows, f.data[j*f.each:], f.pace)
	}
}
