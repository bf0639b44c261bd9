package importer

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/gradebook/layout"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/sheet"
)

// chooseSheet takes the chosen sheet, or else the table named after the class or the term, or else the first.
func (p *planner) chooseSheet(f *file, tables []*layout.Table, names ...string) (*layout.Table, *sheet.Sheet, error) {
	p.Format = f.Format
	if len(f.Sheets) == 0 {
		return nil, nil, fault.Invalid("file", "This package has no marks. An administrator can import its people and classes.")
	}
	found, best := map[int]*layout.Table{}, 0
	for i, s := range f.Sheets {
		at := slices.IndexFunc(tables, func(t *layout.Table) bool { return t.Sheet.Name == s.Name })
		if p.Sheets = append(p.Sheets, SheetName{s.Name, at >= 0}); at < 0 {
			continue
		}
		found[i] = tables[at]
		score := 1
		if slices.ContainsFunc(names, func(name string) bool { return strings.Contains(" "+text.Key(name)+" ", " "+text.Key(s.Name)+" ") }) {
			score++
		}
		if score > best {
			p.Sheet, best = i, score
		}
	}
	if chosen := p.choices.Sheet; chosen != nil && *chosen >= 0 && *chosen < len(f.Sheets) {
		p.Sheet = *chosen
	}
	if s := f.Sheets[p.Sheet]; found[p.Sheet] == nil {
		found[p.Sheet] = layout.Find(s, layout.Choice{})
	}
	return found[p.Sheet], f.Sheets[p.Sheet], nil
}

func (s *Service) planMarks(ctx context.Context, actor access.Actor, p *planner, termID int64, data []byte) error {
	read := s.db.Read(ctx)
	term, err := gradebook.WritableTerm(read, actor, termID)
	if err != nil {
		return err
	}
	class, err := roster.RequireReader(read, actor, term.ClassID)
	if err != nil {
		return err
	}
	f, err := s.read(data)
	if err != nil {
		return err
	}
	t, chosen, err := p.chooseSheet(f, layout.Gradebooks(f.Book), class.Name, term.Name, class.Name+" "+term.Name)
	if err != nil {
		return err
	}
	if t, err = p.findTable(read, actor.ID, "marks", t, chosen); err != nil {
		return err
	}
	if len(t.People) > roster.MaxStudents {
		return fault.New(fault.CodeTooLarge, "A class has at most {{limit}} students.", "limit", roster.MaxStudents)
	}
	book, err := s.books.Load(ctx, termID)
	if err != nil {
		return err
	}
	directory, err := roster.LoadDirectory(read, class.ID)
	if err != nil {
		return err
	}
	for _, person := range t.People {
		p.People = append(p.People, p.lineOf(t, person, directory))
	}
	p.plan.Classes = []plannedClass{{ID: class.ID}}
	rows := p.planStudents(t, book.Students, actor.Can(access.ManageClasses))
	return p.planBook(t, layout.Legend(f.Book), book, 0, rows)
}

// planStudents returns each row's place among the plan's people. A former student's marks are taken without enrolling them again.
func (p *planner) planStudents(t *layout.Table, students []roster.Student, mayEnrol bool) map[int]int {
	class := make(map[int64]roster.Student, len(students))
	for _, student := range students {
		class[student.ID] = student
	}
	p.match(t, class, mayEnrol)
	rows := map[int]int{}
	for i := range p.People {
		line := &p.People[i]
		_, enrolled := class[line.Decision]
		if !enrolled && !mayEnrol && line.Decision != LeaveOut {
			line.leaveOut(text.Say("This student is not in the class, and you may not add students."))
		}
		if line.Decision == LeaveOut {
			continue
		}
		delete(class, line.Decision)
		rows[line.Row-1] = p.addPerson(line, 0)
		if !enrolled {
			p.plan.Classes[0].Students = append(p.plan.Classes[0].Students, line.index)
			p.Summary.Enrolments++
		}
	}
	for _, student := range students {
		if _, unlisted := class[student.ID]; unlisted && !student.Former {
			p.Unlisted = append(p.Unlisted, roster.Match{ID: student.ID, Name: student.Name, ExternalID: student.ExternalID, By: roster.ByName, InClass: true})
		}
	}
	return rows
}

func (p *planner) addPerson(line *PersonLine, roleID int64) int {
	line.index = len(p.plan.People)
	p.plan.People = append(p.plan.People, plannedPerson{ID: line.Decision, Profile: line.profile, RoleID: roleID})
	if line.Decision == CreateAccount {
		p.Summary.NewPeople++
	}
	return line.index
}

// planColumns finds each column of marks among the term's by its name. It returns those to fill.
func (p *planner) planColumns(t *layout.Table, book *gradebook.Book, planned *plannedBook) (sources []*layout.Column) {
	existing, names := map[string]gradebook.Column{}, layout.Names{}
	for _, column := range book.Columns {
		existing[text.Key(names.Unique(column.Name))] = column
	}
	for i := range t.Columns {
		source, target := &t.Columns[i], "new"
		if source.Role != layout.Marks {
			continue
		}
		old, exists := existing[text.Key(source.Name)]
		column := plannedColumn{ID: old.ID, Name: source.Name, MaxPoints: source.MaxPoints, Uncounted: source.Uncounted}
		category, _ := book.Term.Scheme.Category(old.CategoryID)
		if column.Category = category.Name; old.CategoryID == 0 && old.Source == "" && !book.Term.Closed {
			column.Category = p.planCategory(source.Category, book.Term.Scheme, planned)
		}
		switch {
		case old.Source != "":
			target, column.MaxPoints = "computed", old.MaxPoints
		case exists:
			if target = "existing"; !source.MaxStated || book.Term.Closed {
				column.MaxPoints = old.MaxPoints
			}
			if column.Changed = column.MaxPoints != old.MaxPoints || column.Category != category.Name; column.Changed {
				p.Summary.ChangedColumns++
			}
			if column.MaxPoints != old.MaxPoints {
				p.Changes = append(p.Changes, Change{What: source.Name, Before: "/" + sheet.FormatNumber(old.MaxPoints), After: "/" + sheet.FormatNumber(column.MaxPoints)})
			}
		case book.Term.Closed:
			p.problem(t.Place(max(t.HeaderRow, 0), i), text.Say("“{{name}}” is left out, since a closed term gets no new columns.", "name", source.Name))
			continue
		default:
			p.Summary.NewColumns++
		}
		if !p.plan.ForSchool {
			shown := &p.Columns[i]
			shown.Target, shown.MaxPoints, shown.MaxAssumed, shown.Category = target, column.MaxPoints, source.MaxAssumed && !exists, column.Category
		}
		if old.Source == "" {
			planned.Columns, sources = append(planned.Columns, column), append(sources, source)
		}
	}
	return sources
}

func (p *planner) planCategory(name string, scheme mark.Scheme, planned *plannedBook) string {
	same := func(other string) bool { return text.Key(other) == text.Key(name) }
	if i := slices.IndexFunc(scheme.Categories, func(c mark.Category) bool { return same(c.Name) }); i >= 0 {
		return scheme.Categories[i].Name
	}
	const most = 20
	if name != "" && !slices.ContainsFunc(p.NewCategories, same) && len(p.NewCategories) < most {
		p.NewCategories = append(p.NewCategories, name)
	}
	if !p.choices.CreateCategories || !slices.ContainsFunc(p.NewCategories, same) {
		return ""
	}
	if !slices.ContainsFunc(planned.Categories, same) {
		planned.Categories = append(planned.Categories, name)
	}
	return name
}

// planBook compares the sheet with the term. rows gives each row's place among the plan's people.
func (p *planner) planBook(t *layout.Table, legend map[string]mark.State, book *gradebook.Book, class int, rows map[int]int) error {
	planned := plannedBook{Class: class, TermID: book.Term.ID, TermName: book.Term.Name, Revision: book.Term.Revision}
	sources := p.planColumns(t, book, &planned)
	if len(sources) > gradebook.MaxColumns {
		return fault.New(fault.CodeTooLarge, "A term has at most {{limit}} columns. Start another term.", "limit", gradebook.MaxColumns)
	}
	values := valueReader{p, t, legend, book.Term.Scheme.Scale}
	for _, person := range t.People {
		index, taken := rows[person.Row]
		if !taken {
			continue
		}
		row := plannedRow{Person: index}
		for i, source := range sources {
			column := planned.Columns[i]
			m, err := values.read(person, source, column.MaxPoints)
			if err != nil {
				return err
			}
			var old gradebook.Cell
			if column.ID != 0 {
				old = book.Cell(p.plan.People[index].ID, column.ID)
			}
			if m.State != mark.Blank && p.compare(cmp.Or(person.Name, person.ID), column.Name, old, m) {
				if row.Cells == nil {
					row.Cells = make(gradebook.Entries, 0, len(sources)-i)
				}
				row.Cells = append(row.Cells, gradebook.Entry{ColumnID: int64(i), Cell: gradebook.Cell{Mark: m, Origin: gradebook.Imported}})
				if old.Origin != 0 {
					row.Replaces = append(row.Replaces, gradebook.Entry{ColumnID: int64(i), Cell: old})
				}
			}
		}
		if len(row.Cells) > 0 {
			planned.Rows = append(planned.Rows, row)
		}
	}
	p.plan.Books = append(p.plan.Books, planned)
	return nil
}

// compare counts and lists a mark from the file, and reports whether to store it.
func (p *planner) compare(student, column string, old gradebook.Cell, m mark.Mark) bool {
	list, kept := &p.Changes, old.Origin == gradebook.Override && !p.choices.ReplaceOverrides
	switch {
	case old.Mark.State == m.State && old.Mark.Points == m.Points:
		p.Summary.Unchanged++
		return false
	case kept:
		p.Summary.KeptOverrides++
	case old.Origin == 0:
		list = &p.additions
		p.Summary.Added++
	default:
		p.Summary.Changed++
	}
	if len(*list) < maxListed {
		*list = append(*list, Change{student, column, old.Mark.String(), m.String(), kept})
	}
	return !kept
}
