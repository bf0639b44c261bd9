package importer

import (
	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/gradebook/layout"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/sheet"
)

// Inspection is what importing a file would give, by default, in an empty school.
type Inspection struct {
	// Kind is "gradebook", or "roster" for people without marks.
	Kind   string            `json:"kind"`
	Format sheet.Format      `json:"format"`
	Sheets []SheetInspection `json:"sheets"`
	// Roster is set for a OneRoster package.
	Roster *RosterInspection `json:"roster,omitempty"`
}

// SheetInspection is one table of a file.
type SheetInspection struct {
	Name     string   `json:"name"`
	Students int      `json:"students"`
	Columns  []string `json:"columns"`
	// Marks counts the numbers, and Words everything else that stands for a mark.
	Marks    int            `json:"marks"`
	MarkSum  float64        `json:"mark_sum"`
	Words    map[string]int `json:"words"`
	Problems []Finding      `json:"problems"`
}

// RosterInspection counts what a OneRoster package lists.
type RosterInspection struct {
	Version    string         `json:"version"`
	Roles      map[string]int `json:"roles"`
	Classes    int            `json:"classes"`
	Enrolments int            `json:"enrolments"`
	Problems   []Finding      `json:"problems"`
}

// Finding is a problem, in English.
type Finding struct {
	Where  string `json:"where"`
	Reason string `json:"reason"`
}

func findings(problems []layout.Problem) []Finding {
	found := make([]Finding, len(problems))
	for i, problem := range problems {
		found[i] = Finding{problem.Where, problem.Reason.String()}
	}
	return found
}

// Inspect runs the importer on a file and stores nothing.
func Inspect(data []byte) (Inspection, error) {
	f, err := readFile(data)
	if err != nil {
		return Inspection{}, err
	}
	result := Inspection{Kind: "gradebook", Format: f.Format, Sheets: []SheetInspection{}}
	tables := layout.Gradebooks(f.Book)
	if f.roster != nil {
		result.Roster = &RosterInspection{f.roster.Version, map[string]int{}, len(f.roster.Classes), f.roster.Enrolments, findings(f.roster.Problems)}
		people := layout.Find(f.roster.People, layout.Choice{})
		for _, person := range people.People {
			result.Roster.Roles[people.Text(person.Row, layout.Job)]++
		}
	}
	if len(tables) == 0 {
		result.Kind, tables = "roster", layout.Lists(f.Book)
	}
	if len(tables) == 0 && f.roster == nil {
		return result, fault.Invalid("file", "No table of students was found. It needs a column of names or IDs, and a row for each student.")
	}
	legend := layout.Legend(f.Book)
	for _, t := range tables {
		inspected, err := inspectTable(t, legend)
		if err != nil {
			return result, err
		}
		result.Sheets = append(result.Sheets, inspected)
	}
	return result, nil
}

func inspectTable(t *layout.Table, legend map[string]mark.State) (SheetInspection, error) {
	p := &planner{words: map[string]int{}, plan: plan{Classes: []plannedClass{{}}}}
	p.show(t)
	for _, person := range t.People {
		// Without a school to look in, an identifier must do for a name.
		line := p.lineOf(t, person, roster.Directory{})
		line.Name = line.profile.Name
		p.People = append(p.People, line)
	}
	rows := p.planStudents(t, nil, true)
	if err := p.planBook(t, legend, &gradebook.Book{}, 0, rows); err != nil {
		return SheetInspection{}, err
	}
	result := SheetInspection{Name: t.Sheet.Name, Students: len(rows), Columns: []string{}, Words: map[string]int{}}
	for _, column := range p.plan.Books[0].Columns {
		result.Columns = append(result.Columns, column.Name)
	}
	for _, row := range p.plan.Books[0].Rows {
		for _, cell := range row.Cells {
			if cell.Mark.State == mark.Scored {
				result.Marks, result.MarkSum = result.Marks+1, result.MarkSum+cell.Mark.Points
			}
		}
	}
	for _, question := range p.Questions {
		p.Problems = append(p.Problems, question.Problem)
	}
	for _, line := range p.People {
		if line.Note != nil {
			p.problem(t.Place(line.Row-1, 0), *line.Note)
		}
	}
	for _, word := range p.Words {
		if result.Words[word.Word] = word.Count; !word.Confirmed {
			p.problem(word.Where, text.Say("“{{word}}” needs a meaning, which the import asks for.", "word", word.Word))
		}
	}
	result.MarkSum, result.Problems = mark.Round(result.MarkSum, 4), findings(p.Problems)
	return result, nil
}
