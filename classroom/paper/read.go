package paper

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/ogive/ogive/classroom/answersheet"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/sheet"
)

// printed is a form with its questions, one for each slot.
type printed struct {
	formRow
	Form   Form
	served []item.Question
}

// script is one student's paper.
type script struct {
	student roster.Match
	form    *printed
	// marked has an entry for each slot, and byHand the positions that the sheet gave points for.
	marked []item.Marked
	byHand []int
}

// reader reads a sheet with a row for each student and a column for each question.
type reader struct {
	table     *sheet.Table
	points    bool
	forms     []*printed
	directory roster.Directory
	assignees []int64

	name, firstName, lastName, id, email, form int
	// columns has the column of each question's number.
	columns map[int]int
	notes   []text.Message
}

var questionHeader = regexp.MustCompile(`^(?:q|question|item|no|#)?[ ._-]*0*(\d{1,4})[.):]?(?: ?\(.*\))?$`)

func (r *reader) findColumns() error {
	t, header := r.table, sheet.Row{Index: r.table.HeaderRow}
	r.name, r.id = t.Column("student", "name", "student name", "full name", "pupil", "candidate"), t.Column("student id", "id", "student number")
	r.firstName, r.lastName = t.Column("first name", "given name"), t.Column("last name", "surname", "family name")
	r.email, r.form, r.columns = t.Column("email", "email address"), t.Column("form", "version", "variant"), map[int]int{}
	if max(r.name, r.id, r.email, r.lastName) < 0 {
		return fault.Invalid("file", "Row {{row}} needs a column headed Student, ID or Email.", "row", t.HeaderRow+1)
	}
	if r.form < 0 && len(r.forms) > 1 {
		return fault.Invalid("file", "Row {{row}} needs a column headed Form, for the letter on each student’s paper.", "row", t.HeaderRow+1)
	}
	for column, name := range t.Header {
		if found := questionHeader.FindStringSubmatch(text.Key(name)); found != nil {
			number, _ := strconv.Atoi(found[1])
			if other, twice := r.columns[number]; twice {
				return fault.Invalid("file", "Cells {{first}} and {{second}} both name question {{number}}.", "first", t.Place(header, other), "second", t.Place(header, column), "number", number)
			}
			r.columns[number] = column
		} else if name != "" && !slices.Contains([]int{r.name, r.firstName, r.lastName, r.id, r.email, r.form}, column) {
			r.notes = append(r.notes, text.Say("The column “{{name}}” is not a question, and was left out.", "name", text.Shorten(name, 40)))
		}
	}
	if _, found := r.columns[1]; !found {
		return fault.Invalid("file", "Row {{row}} needs a column headed {{number}}, for that question.", "row", t.HeaderRow+1, "number", 1)
	}
	return nil
}

func cellAt(row sheet.Row, column int) string {
	if column < 0 {
		return ""
	}
	return text.Tidy(row.Cells[column])
}

func (r *reader) read() (scripts []script, err error) {
	if err := r.findColumns(); err != nil {
		return nil, err
	}
	rows, absent := map[int64]int{}, 0
	err = r.table.Each(func(row sheet.Row) (err error) {
		who := access.Profile{
			Name:       text.Tidy(cellAt(row, r.name) + " " + cellAt(row, r.firstName) + " " + cellAt(row, r.lastName)),
			ExternalID: cellAt(row, r.id), Email: cellAt(row, r.email),
		}
		if !r.answered(row) {
			absent++
			return nil
		}
		if answersheet.IsSummary(who.Name) {
			r.notes = append(r.notes, text.Say("Row {{row}}, “{{name}}”, is not a student, and was left out.", "row", row.Index+1, "name", who.Name))
			return nil
		}
		if len(row.Cells) > len(r.table.Header) {
			return fault.Invalid("file", "Cell {{cell}} is in a column that has no heading.", "cell", r.table.Place(row, len(row.Cells)-1))
		}
		var own script
		if own.student, err = r.student(row, who); err != nil {
			return err
		}
		if first, twice := rows[own.student.ID]; twice {
			return fault.Invalid("file", "Rows {{first}} and {{second}} are both for {{name}}.", "first", first+1, "second", row.Index+1, "name", own.student.Name)
		}
		if own.form, err = r.formOf(row); err == nil {
			err = r.fill(&own, row)
		}
		rows[own.student.ID], scripts = row.Index, append(scripts, own)
		return err
	})
	if absent > 0 {
		r.notes = append(r.notes, text.Say("Rows without any answer, which were left out: {{rows}}.", "rows", absent))
	}
	if err == nil && len(scripts) == 0 {
		err = fault.Invalid("file", "There are no answers under the header in row {{row}}.", "row", r.table.HeaderRow+1)
	}
	return scripts, err
}

func (r *reader) answered(row sheet.Row) bool {
	for _, column := range r.columns {
		if row.Cells[column] != "" {
			return true
		}
	}
	return false
}

func (r *reader) student(row sheet.Row, who access.Profile) (roster.Match, error) {
	matches := r.directory.Find(who)
	if matches == nil && who.ExternalID == "" {
		matches = r.directory.Find(access.Profile{ExternalID: who.Name, Email: who.Name})
	}
	matches = slices.DeleteFunc(matches, func(m roster.Match) bool { return !slices.Contains(r.assignees, m.ID) })
	about := []any{"row", row.Index + 1, "name", text.Shorten(cmp.Or(who.Name, who.ExternalID, who.Email), 60)}
	switch len(matches) {
	case 0:
		return roster.Match{}, fault.Invalid("file", "Row {{row}}: “{{name}}” is none of the students who have this test.", about...)
	case 1:
		return matches[0], nil
	}
	return roster.Match{}, fault.Invalid("file", "Row {{row}}: several students are called “{{name}}”. Add a column headed ID or Email.", about...)
}

func (r *reader) formOf(row sheet.Row) (*printed, error) {
	label := strings.ToUpper(strings.Trim(strings.TrimPrefix(text.Key(cellAt(row, r.form)), "form"), "(). "))
	for _, form := range r.forms {
		if form.Label == label || label == "" && len(r.forms) == 1 {
			return form, nil
		}
	}
	return nil, fault.Invalid("file", "Cell {{cell}} needs the letter of the student’s form, from A to {{last}}.", "cell", r.table.Place(row, r.form), "last", r.forms[len(r.forms)-1].Label)
}

func (r *reader) fill(own *script, row sheet.Row) (err error) {
	own.marked = make([]item.Marked, len(own.form.Slots))
	last := 0
	for position, question := range own.form.Form.Questions {
		if question.Number == 0 {
			continue
		}
		column, found := r.columns[question.Number]
		if last = question.Number; !found {
			return fault.Invalid("file", "Row {{row}} needs a column headed {{number}}, for that question.", "row", r.table.HeaderRow+1, "number", question.Number)
		}
		cell := cellAt(row, column)
		if (r.points || question.ByHand) && !isBlank(cell) {
			own.marked[position], err = r.share(cell, question.Points)
			own.byHand = append(own.byHand, position)
		} else {
			own.marked[position], err = marked(own.form.served[position], own.form.Slots[position], question.Prompt, cell)
		}
		if refused, ok := errors.AsType[*fault.Error](err); ok {
			return fault.Invalid("file", "Cell {{cell}} holds “{{text}}” for question {{number}} of form {{form}}. {{reason}}",
				"cell", r.table.Place(row, column), "text", text.Shorten(cell, 40), "number", question.Number, "form", own.form.Label, "reason", refused)
		} else if err != nil {
			return err
		}
	}
	for number, column := range r.columns {
		if (number > last || number == 0) && !isBlank(row.Cells[column]) {
			return fault.Invalid("file", "Cell {{cell}} is filled, but form {{form}} has no question {{number}}.", "cell", r.table.Place(row, column), "form", own.form.Label, "number", number)
		}
	}
	return nil
}

func marked(served item.Question, slot delivery.Slot, prompt item.Prompt, cell string) (item.Marked, error) {
	answer, err := answerIn(prompt, cell)
	if err != nil {
		return item.Marked{}, err
	}
	return served.Mark(slot.Order, answer)
}

// share reads points. The answer itself stays on the paper, so none is stored.
func (r *reader) share(cell string, outOf float64) (item.Marked, error) {
	number, err := r.table.Number(cell)
	score := number.Value / outOf
	if number.OutOf != 0 {
		score = number.Float()
	}
	// 1/2 of a question worth 3 could be half a point or half the credit.
	if err != nil || !(score >= 0 && score <= 1) || number.OutOf != 0 && !number.Percent && number.OutOf != outOf && outOf != 1 {
		return item.Marked{}, fault.Invalid("file", "Write its points, from 0 to {{most}}.", "most", outOf)
	}
	return item.Marked{Answer: item.Answer{Skipped: true}, Score: score}, nil
}
