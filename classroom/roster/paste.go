package roster

import (
	"cmp"
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
)

// Newcomer is a student to add to a class.
type Newcomer struct {
	Name       string `json:"name"`
	ExternalID string `json:"external_id" required:"false"`
	Email      string `json:"email" required:"false"`
	ExistingID int64  `json:"existing_id" required:"false" doc:"One of the line's matches, or 0 for a new account."`
}

func (n Newcomer) profile() access.Profile {
	return access.Profile{Name: n.Name, ExternalID: n.ExternalID, Email: n.Email}
}

// ListLine is a line of a pasted list, with the accounts that it may mean.
type ListLine struct {
	Line int `json:"line"`
	Newcomer
	Matches []Match `json:"matches"`
	Repeats int     `json:"repeats" doc:"An earlier line that looks like the same student, or 0."`
}

// PreviewList reads a pasted list and stores nothing. A match is preselected
// only where it is sure; a name alone is for the teacher to confirm.
func (s *Service) PreviewList(ctx context.Context, actor access.Actor, classID int64, list string) ([]ListLine, error) {
	read := s.db.Read(ctx)
	if _, err := RequireTeacher(read, actor, classID, access.ManageClasses); err != nil {
		return nil, err
	}
	students, err := parseList(list)
	if err != nil {
		return nil, err
	}
	directory, err := LoadDirectory(read, classID)
	if err != nil {
		return nil, err
	}
	lines, firstLine := make([]ListLine, len(students)), map[string]int{}
	for i, student := range students {
		p := student.profile
		identity := cmp.Or(text.Key(p.ExternalID), nameKey(p.Name)+"\n"+p.Email)
		line := ListLine{student.line, Newcomer{Name: p.Name, ExternalID: p.ExternalID, Email: p.Email}, directory.Find(p), firstLine[identity]}
		firstLine[identity] = cmp.Or(line.Repeats, line.Line)
		if only := line.Matches; len(only) == 1 && (only[0].InClass && only[0].By == ByName || only[0].By != ByName && nameKey(only[0].Name) == nameKey(p.Name)) {
			line.ExistingID = only[0].ID
		}
		lines[i] = line
	}
	return lines, nil
}

// AddStudents enrols existing students and creates new ones, all or none. It
// returns them in the order given.
func (s *Service) AddStudents(ctx context.Context, actor access.Actor, classID int64, newcomers []Newcomer) (added []Student, err error) {
	err = s.manage(ctx, actor, classID, func(tx *gorm.DB, class Class) error {
		directory, err := LoadDirectory(tx, classID)
		if err != nil {
			return err
		}
		added = make([]Student, len(newcomers))
		var fresh []access.Profile
		for i, newcomer := range newcomers {
			profile, err := newcomer.profile().Tidy()
			if err != nil {
				return err
			}
			added[i] = Student{ID: newcomer.ExistingID, Name: profile.Name, ExternalID: profile.ExternalID, Email: profile.Email}
			if newcomer.ExistingID == 0 {
				fresh = append(fresh, profile)
			} else if !slices.ContainsFunc(directory.Find(profile), func(m Match) bool { return m.ID == newcomer.ExistingID }) {
				return fault.Invalid("students", "The account chosen for {{name}} does not match them. Check the list again.", "name", profile.Name)
			}
		}
		ids, err := access.CreateStudents(tx, fresh)
		if err != nil {
			return err
		}
		for i := range added {
			if added[i].ID == 0 {
				added[i].ID, ids = ids[0], ids[1:]
			}
		}
		return class.admit(tx, actor, added)
	})
	return added, err
}
