package fuzzy

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Learning says how rules are learned.
type Learning struct {
	Method Method
	// Alpha is SBA's threshold. Zero chooses it on the training rows.
	Alpha float64
	// Untuned leaves the terms where the grade boundaries put them.
	Untuned bool
}

// Learn places a term for each band on each input, tunes the terms on the rows,
// and returns the rules. It needs two bands and a row.
func Learn(d Data, options Learning) *System {
	alphas := []float64{options.Alpha}
	if options.Method == SBA && options.Alpha == 0 {
		alphas = []float64{0.5, 0.6, 0.7, 0.8, 0.9}
	}
	placements := []func(Data, int) []float64{peaksFromBands, peaksFromShares, peaksFromMeans}
	if options.Untuned {
		placements = placements[:1]
	}
	sample := d.thinned()
	var best *tuner
	for _, place := range placements {
		for _, alpha := range alphas {
			peaks := make([][]float64, len(d.Inputs))
			for i, input := range d.Inputs {
				peaks[i] = input.spaced(place(d, i))
			}
			if t := newTuner(sample, peaks, options.Method, alpha); best == nil || cmp.Or(cmp.Compare(t.astray(), best.astray()), cmp.Compare(t.loss, best.loss)) < 0 {
				best = t
			}
		}
	}
	if !options.Untuned {
		best.tune()
	}
	return FromPeaks(d, best.peaks, options.Method, best.alpha)
}

// FromPeaks returns the rules that the rows give for terms at the peaks of each input.
func FromPeaks(d Data, peaks [][]float64, method Method, alpha float64) *System {
	s, labels := d.blank(), d.labels()
	subsethoods := make([][]Subsethood, len(d.Inputs))
	for i, input := range d.Inputs {
		s.Inputs = append(s.Inputs, Partition(input.Min, input.Max, peaks[i]))
		memberships := make([][]float64, len(labels))
		for row, marks := range d.Marks {
			if !leftOut(marks[i]) {
				memberships[row] = s.Inputs[i].Memberships(marks[i])
			}
		}
		subsethoods[i] = Subsethoods(memberships, labels, len(d.Bands), len(peaks[i]))
	}
	s.Rules, s.LowerWinsTies = Induce(subsethoods, method, alpha), method == SBA
	return s
}

// peaksFromBands makes neighbouring terms cross at the grade boundaries, carried
// over to the input's range. Whole grades round, so theirs lie half a point lower.
func peaksFromBands(d Data, input int) []float64 {
	cuts, scale := make([]float64, len(d.Bands)-1), Variable{Min: d.Min, Max: d.Max}
	for k := range cuts {
		cuts[k] = d.Inputs[input].AtShare(scale.Share(d.Bands[k+1] - d.rounding()))
	}
	return peaksAround(cuts, d.Inputs[input])
}

// rounding is how far below a boundary a score still earns the band.
func (d Data) rounding() float64 {
	if slices.ContainsFunc(d.Grades, func(grade float64) bool { return grade != math.Round(grade) }) {
		return 0
	}
	return 0.5
}

// peaksFromShares makes them cross where they split the input as the bands split the class.
func peaksFromShares(d Data, input int) []float64 {
	marks := column(d.Marks, input)
	if len(marks) == 0 {
		return peaksFromBands(d, input)
	}
	slices.Sort(marks)
	cuts, counts, below := make([]float64, len(d.Bands)-1), d.Counts(), 0
	for k := range cuts {
		below += counts[k]
		cuts[k] = stat.Quantile(float64(below)/float64(len(d.Grades)), stat.LinInterp, marks, nil)
	}
	return peaksAround(cuts, d.Inputs[input])
}

// peaksFromMeans puts them at each band's mean mark.
func peaksFromMeans(d Data, input int) []float64 {
	peaks, labels := peaksFromBands(d, input), d.labels()
	for band := range peaks {
		if marks := column(d.where(func(row int) bool { return labels[row].Class == band }).Marks, input); len(marks) > 0 {
			peaks[band] = stat.Mean(marks, nil)
		}
	}
	return peaks
}

// peaksAround puts inner peaks midway between the cuts, and mirrors the end ones.
func peaksAround(cuts []float64, v Variable) []float64 {
	last := len(cuts)
	if last == 1 {
		reach := (v.Max - v.Min) / 10
		return []float64{cuts[0] - reach, cuts[0] + reach}
	}
	peaks := make([]float64, last+1)
	for t := 1; t < last; t++ {
		peaks[t] = (cuts[t-1] + cuts[t]) / 2
	}
	peaks[0], peaks[last] = 2*cuts[0]-peaks[1], 2*cuts[last-1]-peaks[last-1]
	return peaks
}

// minGap is the least distance between two peaks, as a share of the range.
const minGap = 0.01

// spaced sorts peaks, rounds them to a length that reads well, and moves them
// apart and into the range.
func (v Variable) spaced(peaks []float64) []float64 {
	slices.Sort(peaks)
	gap, last := (v.Max-v.Min)*minGap, len(peaks)-1
	for t := range peaks {
		lowest := v.Min
		if t > 0 {
			lowest = peaks[t-1] + gap
		}
		peaks[t] = v.tidy(min(max(peaks[t], lowest), v.Max-float64(last-t)*gap))
	}
	return peaks
}

// tidy rounds a mark to about a thousandth of the range.
func (v Variable) tidy(x float64) float64 {
	factor := math.Pow(10, 3-math.Floor(math.Log10(v.Max-v.Min)))
	return v.clamp(math.Round(x*factor) / factor)
}

// peakMoves are the steps by which a peak is tried, as shares of the range.
var peakMoves = []float64{-0.2, -0.1, -0.05, -0.025, 0.025, 0.05, 0.1, 0.2}

// tuningPasses is how often each peak is visited.
const tuningPasses = 3

// descend tries each move of each peak, and keeps those that improves accepts.
func (v Variable) descend(peaks []float64, improves func() bool) {
	width := v.Max - v.Min
	for t := range peaks {
		start := peaks[t]
		for _, move := range peakMoves {
			kept := peaks[t]
			peaks[t] = v.tidy(start + move*width)
			crowded := t > 0 && peaks[t]-peaks[t-1] < width*minGap || t+1 < len(peaks) && peaks[t+1]-peaks[t] < width*minGap
			if crowded || !improves() {
				peaks[t] = kept
			}
		}
	}
}
