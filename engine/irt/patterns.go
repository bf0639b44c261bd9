package irt

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// lists is a list of lists of rows, stored flat.
type lists struct {
	picks []int32
	ends  []int
}

func (l *lists) at(i int) []int32 {
	if i == 0 {
		return l.picks[:l.ends[0]]
	}
	return l.picks[l.ends[i-1]:l.ends[i]]
}

func (l *lists) end() { l.ends = append(l.ends, len(l.picks)) }

// patterns makes a pass over the students short. Its input is a table of
// chances: a row for each cohort, then one for each score of each item. A
// student's likelihood is a product of such rows. Neighbouring items form runs,
// and the product of each pattern of answers in a run is computed only once.
type patterns struct {
	// firstRow is the row of each item's score 0.
	firstRow []int32
	rows     int
	// members lists the rows of each pattern, and students the patterns of each student.
	members, students lists

	workers  int
	products []row
	sums     [][]row // by worker, then by pattern
}

func newPatterns(d Data, workers int) *patterns {
	p := &patterns{firstRow: make([]int32, len(d.Items)), rows: len(d.Cohorts)}
	for j, spec := range d.Items {
		p.firstRow[j] = int32(p.rows)
		p.rows += len(spec.Authored.Steps) + 1
	}
	answers := 0
	for _, own := range d.Students {
		answers += len(own)
	}
	// Runs pay only where students answered the same items, which a sample shows.
	const runCodes, sample = 2187, 200 // 3⁷: seven items, each right, wrong or not given
	few := d
	few.Students = d.Students[:min(sample, len(d.Students))]
	p.index(few, 1, 0)
	single := len(p.students.picks)
	p.index(few, runCodes, 0)
	shrunk := float64(len(p.students.picks)) / float64(max(single, 1))
	if shrunk < 0.5 {
		p.index(d, runCodes, int(1.1*shrunk*float64(answers))+len(d.Students))
	}
	if shrunk >= 0.5 || p.cost() > answers {
		p.index(d, 1, answers+len(d.Students))
	}
	const worthSharing = 10_000
	p.workers = max(1, min(workers, p.cost()/worthSharing))
	p.products, p.sums = make([]row, len(p.members.ends)), make([][]row, p.workers)
	for w := range p.sums {
		p.sums[w] = make([]row, len(p.products))
	}
	return p
}

// cost is the number of row operations in a pass.
func (p *patterns) cost() int { return len(p.students.picks) + 2*len(p.members.picks) }

// index numbers a run's patterns in mixed radix, with a digit for each item.
func (p *patterns) index(d Data, runCodes, room int) {
	type digit struct{ run, weight int32 }
	digits, codes, weight := make([]digit, len(d.Items)), 0, 1
	for j, spec := range d.Items {
		radix := len(spec.Authored.Steps) + 2
		if weight > 1 && weight*radix > runCodes {
			codes, weight = codes+weight, 1
		}
		digits[j] = digit{int32(codes), int32(weight)}
		weight *= radix
	}
	p.members, p.students = lists{}, lists{make([]int32, 0, room), make([]int, 0, len(d.Students))}
	for c := range d.Cohorts {
		p.members.picks = append(p.members.picks, int32(c))
		p.members.end()
	}
	patternOf := make([]int32, codes+weight)
	for i, answers := range d.Students {
		p.students.picks = append(p.students.picks, int32(d.cohortOf(i)))
		for from, to := 0, 0; from < len(answers); from = to {
			run := digits[answers[from].Item].run
			code := run
			for ; to < len(answers) && digits[answers[to].Item].run == run; to++ {
				code += digits[answers[to].Item].weight * (int32(answers[to].Score) + 1)
			}
			if patternOf[code] == 0 {
				patternOf[code] = int32(len(p.members.ends))
				for _, r := range answers[from:to] {
					p.members.picks = append(p.members.picks, p.firstRow[r.Item]+int32(r.Score))
				}
				p.members.end()
			}
			p.students.picks = append(p.students.picks, patternOf[code])
		}
		p.students.end()
	}
}

func (p *patterns) multiply(chances []row) {
	split(p.workers, len(p.products), func(_, from, to int) {
		for i := from; i < to; i++ {
			members := p.members.at(i)
			p.products[i] = chances[members[0]]
			multiplyRows(&p.products[i], chances, members[1:])
		}
	})
}

// posterior leaves a student's posterior in dst, to be multiplied by scale.
func (p *patterns) posterior(dst *row, student int) (scale, logLikelihood float64) {
	picks := p.students.at(student)
	// Rescaling after every few patterns prevents underflow. The rare student
	// whose answers are too unlikely for that is rescaled after each one.
	for _, few := range [...]int{40, 1} {
		*dst, scale, logLikelihood = p.products[picks[0]], 1, 0
		for from := 1; from == 1 || from < len(picks); from += few {
			if from > 1 {
				floats.Scale(scale, dst[:])
			}
			multiplyRows(dst, p.products, picks[from:min(from+few, len(picks))])
			sum := floats.Sum(dst[:])
			scale, logLikelihood = 1/sum, logLikelihood+math.Log(sum)
			if !(sum > 1e-250) {
				logLikelihood = math.Inf(-1)
				break
			}
		}
		if !math.IsInf(logLikelihood, -1) {
			break
		}
	}
	return scale, logLikelihood
}

// expect is the E step. It fills counts with the expected number of students at
// each ability, for each row of chances.
func (p *patterns) expect(chances, counts []row) (logLikelihood float64) {
	p.multiply(chances)
	shares := make([]float64, p.workers)
	split(p.workers, len(p.students.ends), func(worker, from, to int) {
		sums, share := p.sums[worker], 0.0
		clear(sums)
		var posterior row
		for i := from; i < to; i++ {
			scale, own := p.posterior(&posterior, i)
			addToRows(&posterior, scale, sums, p.students.at(i))
			share += own
		}
		shares[worker] = share
	})
	clear(counts)
	for i := range p.products {
		for _, sums := range p.sums[1:] {
			floats.Add(p.sums[0][i][:], sums[i][:])
		}
		addToRows(&p.sums[0][i], 1, counts, p.members.at(i))
	}
	return floats.Sum(shares)
}
