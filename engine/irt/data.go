package irt

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Limits of one calibration.
const (
	MaxItems = 20_000
	// MaxScore is the highest score of a partial-credit item.
	MaxScore = 20
)

// Response is one student's answer to one item.
type Response struct {
	Item  uint16
	Score uint8
	// Option is the option that was chosen, from 1, or 0 if none is known.
	Option uint8
}

// Spec is what is known of an item before its calibration.
type Spec struct {
	// Authored is the teacher's values, or else assumed ones; see Assumed.
	Authored Item
	// DifficultySet is false when the authored difficulty is only assumed.
	DifficultySet bool
	// GuessUnknown lets the automatic model find out whether students guess.
	GuessUnknown bool
	// Options counts the options of a single-choice item, and Key is the right one, from 1.
	Options, Key int
	// Anchor is an earlier calibration, which holds the scale, and AnchorSE the
	// standard error of its difficulty.
	Anchor   *Item
	AnchorSE float64
}

// Assumed returns the spec of an item of which nothing is known but its top score.
func Assumed(topScore int) Spec {
	return Spec{Authored: Item{A: 1.2, Steps: make([]float64, max(topScore, 1))}, GuessUnknown: true}
}

// Cohort is a group of students with one normal distribution of ability.
type Cohort struct {
	// Earlier marks students whose answers the anchors were calibrated on.
	Earlier bool
	// Ability is what that calibration found for them. If its SD is 0, it is estimated again.
	Ability Normal
}

// Data is a sparse table of answers.
type Data struct {
	Items []Spec
	// Students hold at most one answer to each item, best in the order of the items.
	Students [][]Response
	// CohortOf gives each student's place in Cohorts. Without anchors, or if it
	// is nil, all students are one cohort.
	CohortOf []int
	Cohorts  []Cohort
}

// tally returns how many students got each score, by item.
func (d Data) tally() ([][]int, error) {
	if len(d.Items) > MaxItems {
		return nil, fmt.Errorf("%d items are more than the %d that one calibration takes", len(d.Items), MaxItems)
	}
	counts := make([][]int, len(d.Items))
	for j, spec := range d.Items {
		if steps := len(spec.Authored.Steps); steps < 1 || steps > MaxScore || spec.Anchor != nil && len(spec.Anchor.Steps) != steps {
			return nil, fmt.Errorf("item %d needs 1 to %d steps, and as many as its anchor", j+1, MaxScore)
		}
		counts[j] = make([]int, len(spec.Authored.Steps)+1)
	}
	for i, answers := range d.Students {
		for _, r := range answers {
			if int(r.Item) >= len(counts) || int(r.Score) >= len(counts[r.Item]) {
				return nil, fmt.Errorf("student %d has the score %d on item %d, which does not exist", i+1, r.Score, r.Item+1)
			}
			counts[r.Item][r.Score]++
		}
	}
	if !slices.ContainsFunc(d.Students, func(answers []Response) bool { return len(answers) > 0 }) {
		return nil, errors.New("there are no answers")
	}
	return counts, nil
}

// keeping returns the data with only some of its answers.
func (d Data) keeping(keep func(student int, r Response) bool) Data {
	students := make([][]Response, len(d.Students))
	for i, answers := range d.Students {
		students[i] = slices.DeleteFunc(slices.Clone(answers), func(r Response) bool { return !keep(i, r) })
	}
	d.Students = students
	return d
}

func (d Data) cohortOf(student int) int {
	if d.CohortOf == nil {
		return 0
	}
	return d.CohortOf[student]
}

// Normal is a normal distribution.
type Normal struct{ Mean, SD float64 }

func (n Normal) density(x float64) float64 {
	return math.Exp(-square((x-n.Mean)/n.SD)/2) / (n.SD * math.Sqrt(2*math.Pi))
}

func total(counts []int) (sum int) {
	for _, n := range counts {
		sum += n
	}
	return sum
}
