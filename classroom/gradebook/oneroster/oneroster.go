// Package oneroster reads a OneRoster 1.1 or 1.2 CSV package into plain sheets:
// one of people, and one of marks for each class and term. Passwords,
// demographics and guardians are passed over.
package oneroster

import (
	"archive/zip"
	"cmp"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/ogive/ogive/classroom/gradebook/layout"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/sheet"
)

// Package is what a package holds.
type Package struct {
	Version string
	// People has a name, an ID, an e-mail address, a username, a role and classes between semicolons.
	People     *sheet.Sheet
	Classes    []string
	Enrolments int
	Gradebooks []Gradebook
	Problems   []layout.Problem
}

// Gradebook is the marks of one class in one term, laid out as Ogive exports them.
type Gradebook struct {
	Class, Term string
	Sheet       *sheet.Sheet
}

// Is reports whether a file is a OneRoster package.
func Is(data []byte) bool {
	archive, err := sheet.OpenZip(data)
	return err == nil && entry(archive, "users") != nil
}

func entry(archive *zip.Reader, name string) *zip.File {
	for _, file := range archive.File {
		if strings.EqualFold(path.Base(file.Name), name+".csv") {
			return file
		}
	}
	return nil
}

type user struct {
	name, id, email, username, role string
	classes                         []string
}

type reader struct {
	Package
	archive *zip.Reader
	err     error
	users   map[string]*user
	classes map[string]string
}

// record is a row of one of the package's files.
type record struct {
	file    string
	row     sheet.Row
	columns func(name string) int
}

func (r record) get(name string) string {
	if i := r.columns(name); i >= 0 {
		return text.Tidy(r.row.Cells[i])
	}
	return ""
}

func (r *reader) problem(at record, reason text.Message) {
	r.Problems = append(r.Problems, layout.Problem{Where: at.file + " " + sheet.CellName(at.row.Index, 0), Reason: reason})
}

// each visits the live rows of a file, if the package has it. The first error stops all later reading.
func (r *reader) each(name string, required []string, visit func(record)) {
	file := entry(r.archive, name)
	if r.err != nil || file == nil || file.UncompressedSize64 == 0 {
		return
	}
	if err := readRows(file, required, visit); err != nil {
		r.err = fault.Invalid("file", "{{file}}: {{reason}}", "file", path.Base(file.Name), "reason", err)
	}
}

func readRows(file *zip.File, required []string, visit func(record)) error {
	content, err := file.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	data, err := io.ReadAll(content)
	if err != nil {
		return err
	}
	table, err := sheet.OpenTable(data)
	if err != nil {
		return err
	}
	known := map[string]int{}
	columns := func(name string) int {
		if _, ok := known[name]; !ok {
			known[name] = table.Column(name)
		}
		return known[name]
	}
	if i := slices.IndexFunc(required, func(name string) bool { return columns(name) < 0 }); i >= 0 {
		return fault.Invalid("file", "The column {{name}} is missing.", "name", required[i])
	}
	return table.Each(func(row sheet.Row) error {
		if r := (record{path.Base(file.Name), row, columns}); !strings.EqualFold(r.get("status"), "tobedeleted") {
			visit(r)
		}
		return nil
	})
}

// Read reads a package.
func Read(data []byte) (*Package, error) {
	archive, err := sheet.OpenZip(data)
	if err != nil {
		return nil, err
	}
	r := &reader{archive: archive, users: map[string]*user{}, classes: map[string]string{}}
	r.each("manifest", nil, func(row record) {
		if row.get("propertyName") == "oneroster.version" {
			r.Version = row.get("value")
		}
	})
	users := r.readUsers()
	r.readClasses()
	r.readResults()
	r.People = &sheet.Sheet{Name: "users.csv", Rows: [][]sheet.Cell{layout.Cells("Name", "Student ID", "E-mail", "Username", "Role", "Classes")}}
	for _, u := range users {
		r.People.Rows = append(r.People.Rows, layout.Cells(u.name, u.id, u.email, u.username, u.role, strings.Join(u.classes, "; ")))
	}
	return &r.Package, r.err
}

func (r *reader) readUsers() (users []*user) {
	roles := map[string]string{}
	r.each("roles", []string{"userSourcedId", "role"}, func(row record) {
		if id := row.get("userSourcedId"); roles[id] == "" || strings.EqualFold(row.get("roleType"), "primary") {
			roles[id] = row.get("role")
		}
	})
	r.each("users", []string{"sourcedId", "givenName", "familyName"}, func(row record) {
		source := row.get("sourcedId")
		u := &user{
			name: layout.FullName(row.get("givenName"), row.get("familyName")), id: cmp.Or(row.get("identifier"), source),
			email: row.get("email"), username: row.get("username"), role: strings.ToLower(cmp.Or(roles[source], row.get("role"))),
		}
		switch {
		case u.role == "guardian" || u.role == "parent" || u.role == "relative":
			r.problem(row, text.Say("Parents and guardians get no account."))
		case strings.EqualFold(row.get("enabledUser"), "false"):
			r.problem(row, text.Say("{{name}} is not enabled, and is left out.", "name", u.name))
		case r.users[source] != nil:
			r.problem(row, text.Say("The sourcedId {{id}} is there twice. The first is used.", "id", source))
		default:
			r.users[source], users = u, append(users, u)
		}
	})
	return users
}

func (r *reader) readClasses() {
	type class struct{ source, title, code string }
	var classes []class
	uses, names := map[string]int{}, layout.Names{}
	r.each("classes", []string{"sourcedId", "title"}, func(row record) {
		classes = append(classes, class{row.get("sourcedId"), row.get("title"), cmp.Or(row.get("classCode"), row.get("sourcedId"))})
		uses[row.get("title")]++
	})
	for _, c := range classes {
		if uses[c.title] > 1 || c.title == "" {
			c.title += " " + c.code
		}
		r.classes[c.source] = names.Unique(text.Tidy(strings.ReplaceAll(c.title, ";", ",")))
		r.Classes = append(r.Classes, r.classes[c.source])
	}
	r.each("enrollments", []string{"classSourcedId", "userSourcedId"}, func(row record) {
		u, class, role := r.users[row.get("userSourcedId")], r.classes[row.get("classSourcedId")], strings.ToLower(row.get("role"))
		switch {
		case u == nil || class == "":
			r.problem(row, text.Say("This enrolment names a person or a class that the package does not have."))
		case role != "" && (role == "student") != (u.role == "student"):
			r.problem(row, text.Say("{{name}} is a {{role}} but is enrolled in {{class}} as a {{other}}. The enrolment is left out.", "name", u.name, "role", u.role, "class", class, "other", role))
		default:
			u.classes = append(u.classes, class)
			r.Enrolments++
		}
	})
}
