package layout

import (
	"slices"
)

// findIdentity gives roles to the columns that say who a row is about.
func (t *Table) findIdentity() {
	const sample = 200
	rows := t.filledRows(t.bottom+1, sample)
	ranks := make([]int, len(t.Columns))
	for i := range t.Columns {
		c := &t.Columns[i]
		c.content = t.contentOf(i, rows)
		if t.own {
			c.Role = t.ownRole(i)
		} else if !c.certain && c.Role == "" {
			c.Role, ranks[i] = roleOf(c.key)
		}
	}
	t.labelled = slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Role.isIdentity() && c.content.filled > 0 })
	if !t.own {
		t.settleNames(rows, ranks)
		t.settleEmail()
		t.settleID(rows, ranks)
	}
	for i := range t.Columns {
		if role := t.choice.Columns[t.Columns[i].Letter].Role; role != "" {
			t.Columns[i].Role = role
		}
	}
}

func (t *Table) ownRole(column int) Role {
	if column < len(OwnLead) {
		return []Role{Name, ID, Email}[column]
	} else if column >= len(t.Sheet.Rows[t.top])-len(OwnTail) {
		return Total
	}
	return Marks
}

func (t *Table) first(role Role) int {
	return slices.IndexFunc(t.Columns, func(c Column) bool { return c.Role == role })
}

// keepBest leaves a role to the filled column of lowest rank.
func (t *Table) keepBest(role Role, ranks []int) int {
	best := -1
	for i, c := range t.Columns {
		if c.Role == role && c.content.filled > 0 && (best < 0 || ranks[i] < ranks[best]) {
			best = i
		}
	}
	for i := range t.Columns {
		if t.Columns[i].Role == role && i != best {
			t.Columns[i].Role = Ignored
		}
	}
	return best
}

func (t *Table) settleNames(rows, ranks []int) {
	for i := range t.Columns {
		switch c := &t.Columns[i]; {
		case c.Role == Name && c.content.mostly(number):
			c.Role, ranks[i] = ID, 1 // "Student" may head numbers.
		case c.Role == Name && c.content.mostly(address):
			c.Role = Email
		case (c.Role == FirstName || c.Role == LastName) && c.content.mostly(number) && !slices.ContainsFunc(t.Columns, func(o Column) bool { return o.Role == FirstName && o.content.mostly(prose) }):
			c.Role = ""
		}
	}
	name, first, last := t.keepBest(Name, ranks), t.keepBest(FirstName, ranks), t.keepBest(LastName, ranks)
	switch {
	case name >= 0 && first >= 0 && last >= 0:
		t.Columns[name].Role = Ignored
	case name >= 0 && first >= 0:
		t.Columns[name].Role = LastName // Nom and Prénom.
	case name >= 0 && last >= 0:
		t.Columns[name].Role = FirstName // Nombre and Apellidos.
	case first < 0 && last < 0:
		t.guessNames(rows, name)
	}
}

// guessNames takes the first column of varied text, and the next if the name runs on into it.
func (t *Table) guessNames(rows []int, name int) {
	isNames := func(i int) bool {
		c := t.Columns[i]
		return c.content.mostly(prose) && 2*c.content.filled > len(rows) && t.distinctShare(i, rows) >= 0.5
	}
	guessed := name < 0
	for _, plain := range []bool{true, false} {
		for i, c := range t.Columns {
			if name < 0 && c.Role == "" && isNames(i) && (2*c.content.withDigits < c.content.filled || !plain && t.first(ID) < 0) {
				name = i
			}
		}
	}
	if name < 0 {
		return
	}
	t.Columns[name].Role = Name
	if next := name + 1; next < len(t.Columns) && isNames(next) && t.Columns[next].content.withDigits == 0 {
		if c := &t.Columns[next]; c.Heading == "" || c.Heading == t.Columns[name].Heading || guessed && c.Role == "" {
			c.Role = Name
		}
	}
}

func (t *Table) settleEmail() {
	ranks := make([]int, len(t.Columns))
	for i := range t.Columns {
		c := &t.Columns[i]
		if addresses := c.content.mostly(address); addresses && (c.Role == "" || c.Role == Username || c.Role == ID) {
			c.Role, ranks[i] = Email, 1
		} else if c.Role == Email && c.content.count[address] == 0 {
			c.Role = Ignored
		}
	}
	t.keepBest(Email, ranks)
}

func (t *Table) settleID(rows, ranks []int) {
	named := slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Role.isName() })
	pastMarks := false
	for i := range t.Columns {
		c := &t.Columns[i]
		coded := c.content.isLongNumber() || c.content.mostly(prose) && 10*c.content.withDigits >= 8*c.content.filled
		switch {
		case c.Role == ID && named && (c.content.isSerial() || ranks[i] == 2 && !coded && c.content.low < 100):
			// A place in the list would match a student of any other class.
			c.Role = Ignored
		case c.Role == "" && !pastMarks && coded && t.distinctShare(i, rows) >= 0.6 && t.isCode(i, rows):
			c.Role, ranks[i] = ID, len(idWords)
		case c.Role == "" && c.content.looksLikeMarks() && !c.content.isSerial():
			pastMarks = true
		}
	}
	if username := t.first(Username); t.keepBest(ID, ranks) < 0 && !named && username >= 0 {
		t.Columns[username].Role = ID
	}
}

// isCode tells identifiers from years of birth, and from text with spaces.
func (t *Table) isCode(column int, rows []int) bool {
	if c := t.Columns[column].content; c.low >= 1900 && c.high <= 2100 && c.mostly(number) {
		return false
	}
	spaced := 0
	for _, row := range rows {
		spaced += one(slices.Contains([]byte(t.Sheet.At(row, column).Text), ' '))
	}
	return 2*spaced < t.Columns[column].content.filled
}
