// Package mark holds what a gradebook cell can say, and how cells add up to a total.
package mark

import (
	"fmt"
	"strconv"
	"strings"
)

// State tells a mark from the reasons why there is none.
type State uint8

// The states. Only Scored has points, and zero is a score like any other.
const (
	Blank State = iota
	Scored
	// Excused work is left out of totals.
	Excused
	Absent
	// Unmarked work was handed in, and waits for the teacher.
	Unmarked
	// Incomplete is too little evidence for a mark.
	Incomplete
)

var codes = [...]string{Excused: "EX", Absent: "ABS", Unmarked: "UNM", Incomplete: "INC"}

// Mark is one student's result in one column. The zero Mark is blank.
type Mark struct {
	Points float64
	// Label is the letter or word that the points stand for, if any.
	Label string
	State State
}

// Of returns a mark of some points.
func Of(points float64) Mark { return Mark{State: Scored, Points: points} }

// Undecided reports whether the mark keeps a total provisional.
func (m Mark) Undecided() bool { return m.State != Scored && m.State != Excused }

// AppendText writes "", "7.5", "8.5 B+", "EX", "ABS", "UNM" or "INC", as marks are stored and sent.
func (m Mark) AppendText(b []byte) ([]byte, error) {
	if m.State != Scored {
		return append(b, codes[m.State]...), nil
	}
	if b = strconv.AppendFloat(b, m.Points, 'f', -1, 64); m.Label != "" {
		b = append(append(b, ' '), m.Label...)
	}
	return b, nil
}

func (m Mark) String() string {
	var buffer [24]byte
	b, _ := m.AppendText(buffer[:0]) // It cannot fail.
	return string(b)
}

// Parse reads what String wrote.
func Parse(s string) (Mark, error) {
	if s == "" {
		return Mark{}, nil
	}
	if s[0] > '9' {
		for state, code := range codes {
			if s == code {
				return Mark{State: State(state)}, nil
			}
		}
		return Mark{}, fmt.Errorf("mark: unknown code %q", s)
	}
	number, label, _ := strings.Cut(s, " ")
	points, err := strconv.ParseFloat(number, 64)
	return Mark{points, label, Scored}, err
}
