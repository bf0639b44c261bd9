package importer

import (
	"cmp"
	"math"
	"strings"

	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/gradebook/layout"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/sheet"
)

// noMark is the meaning of a word that stands for nothing.
const noMark = "-"

// valueReader turns cells into marks, and gathers what needs asking.
type valueReader struct {
	*planner
	table  *layout.Table
	legend map[string]mark.State
	scale  mark.Scale
}

func (r valueReader) read(person layout.Person, column *layout.Column, maxPoints float64) (m mark.Mark, err error) {
	where := func() string { return r.table.Place(person.Row, column.Index) }
	switch value := r.table.Value(person.Row, column); {
	case value.IsNumber:
		m = mark.Of(gradebook.Points(value.Number, maxPoints))
	case value.Doubt != nil:
		question := Question{Problem: layout.Problem{Where: where(), Reason: *value.Doubt}, Student: person.Name, Column: column.Name}
		question.Answer = r.choices.Cells[question.Where]
		if m, question.Answered = meaningOf(question.Answer, maxPoints); len(r.Questions) < maxListed {
			r.Questions = append(r.Questions, question)
		}
	case value.Word != "":
		word, err := r.word(value.Word, where, func() (string, bool) { return r.suggest(value) })
		if err != nil {
			return m, err
		}
		var valid bool
		if m, valid = meaningOf(word.Meaning, maxPoints); !valid {
			word.Confirmed = false
		} else if m.State == mark.Scored {
			m.Label = word.Word
		}
	}
	if (m.Points > maxPoints || m.Points < 0) && len(r.Problems) < maxListed {
		r.problem(where(), text.Say("{{mark}} is outside 0 to {{max}}. It is imported as it is.", "mark", sheet.FormatNumber(m.Points), "max", sheet.FormatNumber(maxPoints)))
	}
	return m, nil
}

// word counts one use of a word, whose meaning is as chosen or remembered, or else as suggested.
func (p *planner) word(written string, where func() string, suggest func() (meaning string, sure bool)) (*Word, error) {
	i, seen := p.words[written]
	if !seen {
		if len(p.Words) == maxListed {
			return nil, fault.Invalid("file", "The columns of marks hold more than {{limit}} different words. Remove the comments from them, and try again.", "limit", maxListed)
		}
		word := Word{Word: written, Where: where()}
		if word.Meaning, word.Confirmed = p.memory.Chosen.Words[written]; !word.Confirmed {
			word.Meaning, word.Confirmed = suggest()
		}
		i, p.words[written], p.Words = len(p.Words), len(p.Words), append(p.Words, word)
	}
	p.Words[i].Count++
	return &p.Words[i], nil
}

// suggest is sure of a word such as "Excused", and of one that the file explains. A grade is for the teacher to confirm.
func (r valueReader) suggest(value layout.Value) (meaning string, sure bool) {
	state, known := r.legend[text.Key(value.Word)]
	if !known || value.IsGrade {
		state, known = mark.StateOf(value.Word)
	}
	if known {
		return cmp.Or(mark.Mark{State: state}.String(), noMark), true
	}
	if !value.IsGrade {
		return "", false
	}
	percent, ok := r.scale.Percent(value.Word)
	if !ok {
		const step = 3 // What a plus or a minus is worth.
		letter := strings.TrimRight(value.Word, "+*-−–")
		if percent, ok = r.scale.Percent(letter); strings.ContainsAny(value.Word, "+*") {
			percent += step
		} else {
			percent -= step
		}
	}
	if !ok {
		return "", false
	}
	return sheet.FormatNumber(min(percent, 100)) + "%", false
}

// meaningOf reads what a teacher says that a word or a cell means.
func meaningOf(meaning string, maxPoints float64) (mark.Mark, bool) {
	if meaning == "" {
		return mark.Mark{}, false
	}
	if n, err := sheet.ParseNumber(meaning, sheet.Unknown); err == nil && math.Abs(gradebook.Points(n, maxPoints)) <= gradebook.MaxPoints {
		return mark.Of(gradebook.Points(n, maxPoints)), true
	}
	state, known := mark.StateOf(meaning)
	return mark.Mark{State: state}, known
}
