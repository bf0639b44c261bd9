package roster

import (
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Basis is why an account matches.
type Basis string

// The bases, surest first.
const (
	ByID    Basis = "id"
	ByEmail Basis = "email"
	ByName  Basis = "name"
)

// Match is an existing student whom a listed name may be.
type Match struct {
	ID         int64    `json:"id"`
	Name       string   `json:"name"`
	ExternalID string   `json:"external_id"`
	Email      string   `json:"-"`
	By         Basis    `json:"by" gorm:"-" enum:"id,email,name"`
	Classes    []string `json:"classes" gorm:"-" doc:"Their present classes, to tell namesakes apart."`
	InClass    bool     `json:"in_class" gorm:"-"`
}

// Directory finds the school's students by identifier, e-mail address or name.
type Directory struct {
	index map[Basis]map[string][]*Match
}

// nameKey ignores the order of a name's parts: "Okafor, Ada" is "Ada Okafor".
func nameKey(name string) string {
	parts := strings.FieldsFunc(text.Key(name), func(r rune) bool { return r == ' ' || r == ',' || r == '-' || r == '.' })
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

func keysOf(name, externalID, email string) map[Basis]string {
	return map[Basis]string{ByID: text.Key(externalID), ByEmail: strings.ToLower(email), ByName: nameKey(name)}
}

// LoadDirectory reads every student, marking those in one class. The caller
// checks permission.
func LoadDirectory(read *gorm.DB, classID int64) (Directory, error) {
	return loadDirectory(read, access.Students(read), classID)
}

// LoadStaffDirectory reads the staff instead. The caller checks permission.
func LoadStaffDirectory(read *gorm.DB) (Directory, error) {
	return loadDirectory(read, access.Staff(read), 0)
}

func loadDirectory(read, people *gorm.DB, classID int64) (Directory, error) {
	students, err := db.All[*Match](people.Select("id, name, external_id, email").Order("id"))
	if err != nil {
		return Directory{}, err
	}
	classes, err := rolls(read.Where("NOT archived OR id = ?", classID))
	if err != nil {
		return Directory{}, err
	}
	d := Directory{map[Basis]map[string][]*Match{ByID: {}, ByEmail: {}, ByName: {}}}
	byID := make(map[int64]*Match, len(students))
	for _, student := range students {
		byID[student.ID] = student
		for basis, key := range keysOf(student.Name, student.ExternalID, student.Email) {
			if key != "" {
				d.index[basis][key] = append(d.index[basis][key], student)
			}
		}
	}
	for _, class := range classes {
		for _, id := range class.StudentIDs {
			if student := byID[id]; student != nil {
				student.Classes = append(student.Classes, class.Name)
				student.InClass = student.InClass || class.ID == classID
			}
		}
	}
	return d, nil
}

type roll struct {
	ID         int64
	Name       string
	StudentIDs []int64 `gorm:"serializer:json"`
}

// rolls returns the classes that have students, by name. A row for each enrolment took five times as long.
func rolls(classes *gorm.DB) ([]roll, error) {
	return db.All[roll](classes.Table("classes").Joins("JOIN enrolments ON class_id = id AND left_at IS NULL").
		Select("id, name, '[' || string_agg(CAST(student_id AS TEXT), ',') || ']' AS student_ids").Group("classes.id").Order("name_key"))
}

// Find returns the matches on the surest basis that has any. Someone with a
// different identifier is a different person.
func (d Directory) Find(profile access.Profile) []Match {
	keys := keysOf(profile.Name, profile.ExternalID, profile.Email)
	for _, basis := range []Basis{ByID, ByEmail, ByName} {
		var matches []Match
		for _, student := range d.index[basis][keys[basis]] {
			if keys[ByID] == "" || student.ExternalID == "" || text.Key(student.ExternalID) == keys[ByID] {
				match := *student
				match.By = basis
				matches = append(matches, match)
			}
		}
		if matches != nil {
			return matches
		}
	}
	return nil
}
