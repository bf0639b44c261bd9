package fuzzy

import (
	"math"
	"slices"
)

// Data is past work with the grades that it got.
type Data struct {
	// Inputs gives the range of each mark.
	Inputs []Variable
	// Marks has a row for each grade.
	Marks  [][]float64
	Grades []float64
	// Min and Max bound the grades, and Bands are where each class starts.
	Min, Max float64
	Bands    []float64
}

// blank returns a system with a level for each band, worth the band's midpoint.
func (d Data) blank() *System {
	s := &System{Min: d.Min, Max: d.Max, Inference: Strongest}
	edges, midpoints := append(slices.Clone(d.Bands), d.Max), make([]float64, len(d.Bands))
	for band := range midpoints {
		midpoints[band] = (edges[band] + edges[band+1]) / 2
	}
	for band, shape := range Partition(d.Min, d.Max, midpoints).Terms {
		s.Levels = append(s.Levels, Level{From: d.Bands[band], Value: midpoints[band], Shape: shape})
	}
	return s
}

func (d Data) labels() []Label {
	s, labels := d.blank(), make([]Label, len(d.Grades))
	for row, grade := range d.Grades {
		labels[row] = Label{s.LevelOf(grade), 1}
	}
	return labels
}

// Counts returns the number of rows in each band.
func (d Data) Counts() []int {
	counts := make([]int, len(d.Bands))
	for _, label := range d.labels() {
		counts[label.Class]++
	}
	return counts
}

func (d Data) where(keep func(row int) bool) Data {
	part := d
	part.Marks, part.Grades = nil, nil
	for row, grade := range d.Grades {
		if keep(row) {
			part.Marks, part.Grades = append(part.Marks, d.Marks[row]), append(part.Grades, grade)
		}
	}
	return part
}

// thinned returns the rows on which a search judges its trials: up to 2,000, and
// fewer when many inputs and bands make each row dear. It spreads them by the
// golden ratio, which falls in step with no pattern in a file.
func (d Data) thinned() Data {
	rows := min(max(400_000/(len(d.Inputs)*len(d.Bands)*len(d.Bands)), 400), 2000)
	share := float64(rows) / float64(len(d.Grades))
	return d.where(func(row int) bool { return math.Mod(float64(row)*math.Phi, 1) < share })
}

// Folds is the number of parts in cross-validation. Row i is in part i mod Folds.
const Folds = 10

// Confusion counts rows by their real band, then by the predicted one. The extra
// last column counts the rows that got no grade.
type Confusion [][]int

// Correct returns the number of rows that got their real band.
func (c Confusion) Correct() int {
	correct := 0
	for band, row := range c {
		correct += row[band]
	}
	return correct
}

// Predictor grades a row of marks.
type Predictor func(marks []float64) Result

// CrossValidate predicts each row from the other folds, with each of the
// predictors that train returns.
func CrossValidate(d Data, train func(Data) []Predictor) []Confusion {
	var tables []Confusion
	labels := d.labels()
	for fold := range min(Folds, len(labels)) {
		for p, predict := range train(d.where(func(row int) bool { return row%Folds != fold })) {
			if p == len(tables) {
				tables = append(tables, make(Confusion, len(d.Bands)))
				for band := range d.Bands {
					tables[p][band] = make([]int, len(d.Bands)+1)
				}
			}
			for row := fold; row < len(labels); row += Folds {
				result := predict(d.Marks[row])
				if !result.Fired {
					result.Level = len(d.Bands)
				}
				tables[p][labels[row].Class][result.Level]++
			}
		}
	}
	return tables
}
