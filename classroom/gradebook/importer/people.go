package importer

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/gradebook/layout"
	"github.com/ogive/ogive/classroom/gradebook/oneroster"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/sheet"
)

// school is what a list of people is compared with.
type school struct {
	roles           []access.Role
	students, staff roster.Directory
	profiles        map[int64]access.Profile
	usernames       map[string]bool
	members         map[[2]int64]bool
	// classes are those in use, and planned their places in the plan, both by the key of the name.
	classes map[string][]int64
	planned map[string]int
}

func (s *Service) loadSchool(ctx context.Context, actor access.Actor) (_ *school, err error) {
	read := s.db.Read(ctx)
	sc := &school{profiles: map[int64]access.Profile{}, usernames: map[string]bool{}, classes: map[string][]int64{}, planned: map[string]int{}}
	if sc.roles, err = s.access.Roles(ctx, actor); err != nil {
		return nil, err
	}
	if sc.students, err = roster.LoadDirectory(read, 0); err != nil {
		return nil, err
	}
	if sc.staff, err = roster.LoadStaffDirectory(read); err != nil {
		return nil, err
	}
	if sc.members, err = roster.Members(read); err != nil {
		return nil, err
	}
	users, err := db.All[access.User](read.Select("id, name, username, email, external_id, department"))
	if err != nil {
		return nil, err
	}
	for _, user := range users {
		sc.profiles[user.ID], sc.usernames[user.Username] = user.Profile, true
	}
	classes, err := db.All[roster.Class](read.Where("NOT archived"))
	for _, class := range classes {
		sc.classes[class.NameKey] = append(sc.classes[class.NameKey], class.ID)
	}
	return sc, err
}

func (sc *school) role(name string) (access.Role, bool) {
	if i := slices.IndexFunc(sc.roles, func(r access.Role) bool {
		return text.Key(r.Name) == text.Key(name) || string(r.Builtin) == text.Key(name)
	}); i >= 0 && name != "" {
		return sc.roles[i], true
	}
	return access.Role{}, false
}

func (s *Service) planPeople(ctx context.Context, actor access.Actor, p *planner, data []byte) error {
	if err := actor.Require(access.ManageUsers); err != nil {
		return err
	}
	p.plan.ForSchool = true
	f, err := s.read(data)
	if err != nil {
		return err
	}
	t, err := p.findPeople(s.db.Read(ctx), actor, f)
	if err != nil {
		return err
	}
	sc, err := s.loadSchool(ctx, actor)
	if err != nil {
		return err
	}
	roles, err := p.readPeople(t, sc)
	if err != nil {
		return err
	}
	p.match(t, nil, true)
	for i := range p.People {
		if line := &p.People[i]; roles[i].ID == 0 {
			line.leaveOut(text.Say("This row has no role yet."))
		} else if line.Decision != LeaveOut {
			p.planAccount(t, sc, line, roles[i])
		}
	}
	if f.roster != nil {
		p.Problems = append(p.Problems, f.roster.Problems[:min(len(f.roster.Problems), maxListed)]...)
		if err := s.planPackage(ctx, p, sc, f.roster); err != nil {
			return err
		}
	}
	if len(p.plan.Classes) > 0 && (!actor.Can(access.AllClasses) || !actor.Can(access.ManageClasses)) {
		return fault.New(fault.CodeForbidden, "This file puts people into classes, which needs the permission to manage every class.")
	}
	return nil
}

func (p *planner) findPeople(read *gorm.DB, actor access.Actor, f *file) (*layout.Table, error) {
	if f.roster != nil {
		f = &file{Book: &sheet.Book{Format: f.Format, Sheets: []*sheet.Sheet{f.roster.People}}}
	}
	t, chosen, err := p.chooseSheet(f, layout.Lists(f.Book))
	if err != nil {
		return nil, err
	}
	if t, err = p.findTable(read, actor.ID, "people", t, chosen); err == nil && len(t.People) > MaxPeople {
		err = fault.New(fault.CodeTooLarge, "Import at most {{limit}} people at a time.", "limit", MaxPeople)
	}
	return t, err
}

// readPeople returns each line's role. A file makes nobody more than a teacher unless the administrator confirms it.
func (p *planner) readPeople(t *layout.Table, sc *school) ([]access.Role, error) {
	for _, role := range sc.roles {
		p.Roles = append(p.Roles, role.Name)
	}
	roles, jobs := make([]access.Role, len(t.People)), t.With(layout.Job)
	for i, person := range t.People {
		name := cmp.Or(p.choices.Role, string(access.Student))
		if job := t.Text(person.Row, layout.Job); job != "" {
			word, err := p.word(job, func() string { return t.Place(person.Row, jobs[0].Index) }, func() (string, bool) {
				role, _ := sc.role(job)
				return role.Name, role.Builtin == access.Student || role.Builtin == access.Teacher
			})
			if err != nil {
				return nil, err
			}
			if _, known := sc.role(word.Meaning); !known && word.Meaning != noMark {
				word.Confirmed = false
			}
			name = word.Meaning
		}
		directory := sc.staff
		if roles[i], _ = sc.role(name); roles[i].Builtin == access.Student {
			directory = sc.students
		}
		line := p.lineOf(t, person, directory)
		line.profile.Username, line.profile.Department = t.Text(person.Row, layout.Username), t.Text(person.Row, layout.Department)
		p.People = append(p.People, line)
	}
	return roles, nil
}

// planAccount creates an account, or brings its details up to date. Its roles and its username stay.
func (p *planner) planAccount(t *layout.Table, sc *school, line *PersonLine, role access.Role) {
	p.addPerson(line, role.ID)
	person, was := &p.plan.People[line.index], sc.profiles[line.Decision]
	profile := &person.Profile
	if profile.Username != "" && was.Username == "" && sc.usernames[profile.Username] {
		p.problem(t.Place(line.Row-1, t.With(layout.Username)[0].Index), text.Say("Someone else has the username {{username}}, so {{name}} gets none.", "username", profile.Username, "name", profile.Name))
		profile.Username = ""
	}
	profile.Username = cmp.Or(was.Username, profile.Username)
	sc.usernames[profile.Username] = true
	if line.Decision != CreateAccount {
		profile.Name = cmp.Or(line.Name, was.Name)
		profile.Email, profile.ExternalID, profile.Department = cmp.Or(profile.Email, was.Email), cmp.Or(was.ExternalID, profile.ExternalID), cmp.Or(profile.Department, was.Department)
		if *profile != was {
			person.Was = &was
			p.Summary.ChangedPeople++
			p.listDetails(was, *profile)
		}
	}
	for name := range strings.SplitSeq(t.Text(line.Row-1, layout.Class), ";") {
		class := p.planClass(sc, name)
		if class == nil || sc.members[[2]int64{class.ID, line.Decision}] {
			continue
		}
		members := &class.Teachers
		if role.Builtin == access.Student {
			members = &class.Students
		}
		if n := len(*members); n == 0 || (*members)[n-1] != line.index {
			*members = append(*members, line.index)
			p.Summary.Enrolments++
		}
	}
}

func (p *planner) listDetails(was, is access.Profile) {
	for _, change := range []Change{
		{What: "Name", Before: was.Name, After: is.Name}, {What: "ID", Before: was.ExternalID, After: is.ExternalID}, {What: "E-mail", Before: was.Email, After: is.Email},
		{What: "Username", Before: was.Username, After: is.Username}, {What: "Department", Before: was.Department, After: is.Department},
	} {
		if change.Person = was.Name; change.Before != change.After && len(p.Changes) < maxListed {
			p.Changes = append(p.Changes, change)
		}
	}
}

// planClass finds a class by its name, or plans a new one. It is nil if the name does not settle which.
func (p *planner) planClass(sc *school, name string) *plannedClass {
	name = text.Shorten(text.Tidy(name), fault.MaxName)
	key := text.Key(name)
	if _, seen := sc.planned[key]; !seen {
		sc.planned[key] = -1
		switch ids := sc.classes[key]; {
		case name == "":
		case len(ids) > 1:
			p.problem(name, text.Say("Several classes are called {{name}}, so nobody is put into them. Rename all but one.", "name", name))
		case len(ids) == 1:
			sc.planned[key], p.plan.Classes = len(p.plan.Classes), append(p.plan.Classes, plannedClass{ID: ids[0], Name: name})
		default:
			sc.planned[key], p.plan.Classes = len(p.plan.Classes), append(p.plan.Classes, plannedClass{Name: name})
			p.NewClasses = append(p.NewClasses, name)
			p.Summary.NewClasses++
		}
	}
	if i := sc.planned[key]; i >= 0 {
		return &p.plan.Classes[i]
	}
	return nil
}

// planPackage adds a OneRoster package's empty classes, and its marks.
func (s *Service) planPackage(ctx context.Context, p *planner, sc *school, pkg *oneroster.Package) error {
	for _, name := range pkg.Classes {
		p.planClass(sc, name)
	}
	people := map[string]int{}
	for _, line := range p.People {
		if line.index >= 0 {
			people[line.ID] = line.index
		}
	}
	for _, marks := range pkg.Gradebooks {
		class := p.planClass(sc, marks.Class)
		if class == nil {
			continue
		}
		book := &gradebook.Book{Term: gradebook.Term{Name: cmp.Or(marks.Term, gradebook.FirstTerm)}}
		terms, err := gradebook.LoadTerms(s.db.Read(ctx), class.ID)
		if i := slices.IndexFunc(terms, func(t gradebook.Term) bool { return text.Key(t.Name) == text.Key(book.Term.Name) }); i >= 0 {
			book, err = s.books.Load(ctx, terms[i].ID)
		}
		if err != nil {
			return err
		}
		if book.Term.Closed {
			p.problem(marks.Sheet.Name, text.Say("These marks are left out, since the term is closed."))
			continue
		}
		t, rows := layout.Find(marks.Sheet, layout.Choice{HeaderRow: new(1)}), map[int]int{}
		for _, person := range t.People {
			if index, ok := people[person.ID]; ok {
				rows[person.Row] = index
			}
		}
		if err := p.planBook(t, nil, book, sc.planned[text.Key(marks.Class)], rows); err != nil {
			return err
		}
	}
	return nil
}
