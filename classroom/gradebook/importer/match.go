package importer

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/ogive/ogive/classroom/gradebook/layout"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
)

// PersonLine is a row, and whom it is taken to be.
type PersonLine struct {
	Row       int            `json:"row" doc:"From 1."`
	Name      string         `json:"name"`
	ID        string         `json:"id"`
	Matches   []roster.Match `json:"matches"`
	Decision  int64          `json:"decision" doc:"The id of an account, 0 for a new one, or -1 to leave the row out. A suggestion until it is confirmed."`
	Confirmed bool           `json:"confirmed"`
	Note      *text.Message  `json:"note,omitzero"`

	profile access.Profile
	// directory is where the person is looked for, and index their place in the plan.
	directory roster.Directory
	index     int
}

func (l *PersonLine) leaveOut(note text.Message) {
	l.Decision, l.Confirmed, l.Note = LeaveOut, true, &note
}

func (l *PersonLine) ask(suggestion int64, note text.Message) {
	l.Decision, l.Confirmed, l.Note = suggestion, false, &note
}

// lineOf reads a person's row. A bad e-mail address costs only the address.
func (p *planner) lineOf(t *layout.Table, person layout.Person, directory roster.Directory) PersonLine {
	line := PersonLine{Row: person.Row + 1, Name: person.Name, ID: person.ID, directory: directory, index: -1}
	line.profile = access.Profile{Name: cmp.Or(person.Name, person.ID, person.Email), ExternalID: person.ID, Email: person.Email}
	if _, err := (access.Profile{Name: "-", Email: person.Email}).Tidy(); err != nil {
		p.problem(t.Place(person.Row, t.With(layout.Email)[0].Index), text.Say("“{{email}}” is not an e-mail address.", "email", person.Email))
		line.profile.Email = ""
	}
	return line
}

// sameName allows a nickname, a middle name or another order, but not another person.
func sameName(a, b string) bool {
	parts := func(name string) []string {
		return strings.FieldsFunc(text.Key(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) })
	}
	first, second, shared := parts(a), parts(b), 0
	for _, part := range first {
		if slices.Contains(second, part) {
			shared++
		}
	}
	return shared >= min(len(first), len(second), 2) || strings.Join(first, "") == strings.Join(second, "")
}

// suggest matches by identifier, then by e-mail address, then by name with confirmation.
func (p *planner) suggest(line *PersonLine, namesakes int, mayCreate bool) {
	if line.Matches = line.directory.Find(line.profile); line.Matches == nil && line.ID != "" {
		// A spreadsheet may have dropped an identifier's zeros, or the file may use another system's.
		line.Matches = slices.DeleteFunc(line.directory.Find(access.Profile{Name: line.Name, Email: line.profile.Email}), func(m roster.Match) bool {
			return !m.InClass && m.By != roster.ByEmail && strings.TrimLeft(m.ExternalID, "0") != strings.TrimLeft(line.ID, "0")
		})
		for i := range line.Matches {
			line.Matches[i].By = roster.ByName
		}
	}
	if !mayCreate {
		line.Matches = slices.DeleteFunc(line.Matches, func(m roster.Match) bool { return !m.InClass })
	}
	likely := line.Matches
	if inClass := slices.DeleteFunc(slices.Clone(likely), func(m roster.Match) bool { return !m.InClass }); len(inClass) > 0 {
		likely = inClass
	}
	switch {
	case len(likely) == 0 && line.Name == "":
		line.leaveOut(text.Say("Nobody has this ID, and the row has no name."))
	case len(likely) == 0 && (!mayCreate || p.choices.NoNewPeople):
		line.leaveOut(text.Say("This row matches nobody."))
	case len(likely) == 0:
		if line.Decision, line.Confirmed = CreateAccount, true; namesakes > 1 && line.ID == "" {
			line.Note = new(text.Say("Another row has the same name. Each gets an account of their own."))
		}
	case len(likely) > 1 || likely[0].By == roster.ByName && namesakes > 1:
		line.ask(LeaveOut, text.Say("Several people have this name or ID. Choose the right one."))
	case likely[0].InClass && p.memory.Chosen.Confirmed[likely[0].ID] && sameName(line.Name, likely[0].Name) && (line.ID == "" || likely[0].ExternalID == ""),
		likely[0].By != roster.ByName && sameName(line.Name, likely[0].Name):
		line.Decision, line.Confirmed = likely[0].ID, true
	case likely[0].By != roster.ByName:
		line.ask(LeaveOut, text.Say("The ID or e-mail address is that of {{name}}.", "name", likely[0].Name))
	case line.ID != "" && likely[0].ExternalID != "":
		line.ask(likely[0].ID, text.Say("The name matches, but the ID in Ogive is {{id}}.", "id", likely[0].ExternalID))
	default:
		line.ask(likely[0].ID, text.Say("Only the name matches."))
	}
}

// match decides who each line is. The teacher may pick one of its matches, or any of the class's students.
func (p *planner) match(t *layout.Table, class map[int64]roster.Student, mayCreate bool) {
	namesakes, names, repeats := map[string]int{}, map[int]string{}, t.Repeats()
	for _, line := range p.People {
		names[line.Row-1] = line.Name
		if _, repeated := repeats[line.Row-1]; !repeated {
			namesakes[text.Key(line.Name)]++
		}
	}
	for i := range p.People {
		line := &p.People[i]
		p.suggest(line, namesakes[text.Key(line.Name)], mayCreate)
		if first, repeated := repeats[line.Row-1]; repeated && sameName(line.Name, names[first]) {
			line.leaveOut(text.Say("This repeats row {{row}}.", "row", first+1))
		} else if repeated {
			line.ask(line.Decision, text.Say("Row {{row}} has the same ID, with another name.", "row", first+1))
		}
		chosen, ok := p.choices.People[line.Row]
		if _, inClass := class[chosen]; ok && (inClass || chosen == LeaveOut || chosen == CreateAccount && mayCreate || slices.ContainsFunc(line.Matches, func(m roster.Match) bool { return m.ID == chosen })) {
			line.Decision, line.Confirmed = chosen, true
		}
		var err error
		if line.profile, err = line.profile.Tidy(); err != nil {
			line.leaveOut(text.Say("The name or the ID is missing or too long."))
		}
	}
	p.keepApart()
}

// keepApart lets no two rows be one person. A sure match goes before a suggestion.
func (p *planner) keepApart() {
	taken := map[int64]int{}
	for _, confirmed := range []bool{true, false} {
		for i := range p.People {
			line := &p.People[i]
			if line.Confirmed != confirmed || line.Decision <= 0 {
				continue
			}
			if row, twice := taken[line.Decision]; twice {
				line.ask(LeaveOut, text.Say("Row {{row}} is already this person. Choose someone else, or leave one row out.", "row", row))
			} else {
				taken[line.Decision] = line.Row
			}
		}
	}
}
