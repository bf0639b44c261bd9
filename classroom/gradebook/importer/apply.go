package importer

import (
	"maps"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/mark"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// apply carries the plan out, filling in the ids of what it creates.
func (p *plan) apply(tx *gorm.DB, actor access.Actor, progress func(float64, text.Message)) (r receipt, err error) {
	progress(0.2, text.Say("Adding people"))
	if err := p.applyPeople(tx, actor, &r); err != nil {
		return r, err
	}
	for i := range p.Classes {
		done, err := p.applyClass(tx, actor, &p.Classes[i])
		if err != nil {
			return r, err
		}
		r.Classes = append(r.Classes, done)
	}
	for i, book := range p.Books {
		progress(0.5+0.5*float64(i)/float64(len(p.Books)), text.Say("Storing marks"))
		done, err := p.applyBook(tx, actor, book)
		if err != nil {
			return r, err
		}
		r.Books = append(r.Books, done)
	}
	return r, nil
}

func (p *plan) applyPeople(tx *gorm.DB, actor access.Actor, r *receipt) error {
	places, profiles := map[int64][]int{}, map[int64][]access.Profile{}
	for i, person := range p.People {
		if person.ID == CreateAccount {
			places[person.RoleID], profiles[person.RoleID] = append(places[person.RoleID], i), append(profiles[person.RoleID], person.Profile)
		} else if person.Was != nil {
			if replaced, err := access.ReplaceProfile(tx, actor, person.ID, *person.Was, person.Profile); err != nil || !replaced {
				return orStale(err)
			}
			r.Updated = append(r.Updated, updatedPerson{person.ID, *person.Was, person.Profile})
		}
	}
	if len(places) == 0 {
		return nil
	}
	if unchanged, err := access.NoneSince(tx, p.LastUserID); err != nil || !unchanged {
		return orStale(err)
	}
	for _, role := range slices.Sorted(maps.Keys(places)) {
		var ids []int64
		var err error
		if p.ForSchool {
			ids, err = access.CreateUsers(tx, actor, role, profiles[role])
		} else {
			ids, err = access.CreateStudents(tx, profiles[role])
		}
		if err != nil {
			return err
		}
		for i, place := range places[role] {
			p.People[place].ID = ids[i]
		}
		r.Created = append(r.Created, ids...)
	}
	return nil
}

func orStale(err error) error {
	if err != nil {
		return err
	}
	return errStale
}

func (p *plan) idsOf(places []int) []int64 {
	ids := make([]int64, len(places))
	for i, place := range places {
		ids[i] = p.People[place].ID
	}
	return ids
}

func (p *plan) applyClass(tx *gorm.DB, actor access.Actor, class *plannedClass) (r classReceipt, err error) {
	r = classReceipt{class.ID, class.ID == 0, p.idsOf(class.Students), p.idsOf(class.Teachers)}
	teachers := r.Teachers
	if r.Created {
		if r.ID, err = roster.AddClass(tx, class.Name); err != nil {
			return r, err
		}
		if class.ID = r.ID; len(teachers) == 0 {
			teachers = []int64{actor.ID} // A class needs a teacher.
		}
	} else if len(r.Students)+len(teachers) > 0 {
		if _, err := roster.RequireTeacher(tx, actor, class.ID, access.ManageClasses); err != nil {
			return r, err
		}
	}
	if err := roster.AddTeachers(tx, class.ID, teachers); err != nil {
		return r, err
	}
	return r, roster.Enrol(tx, class.ID, r.Students)
}

func (p *plan) applyBook(tx *gorm.DB, actor access.Actor, book plannedBook) (r bookReceipt, err error) {
	if book.TermID == 0 {
		term, err := gradebook.AddTerm(tx, p.Classes[book.Class].ID, book.TermName)
		if err != nil {
			return r, err
		}
		book.TermID = term.ID
	}
	term, err := gradebook.LockTerm(tx, actor, book.TermID)
	if err != nil || term.Revision != book.Revision+1 {
		return r, orStale(err)
	}
	r.TermID = term.ID
	categories, err := addCategories(tx, &term, book.Categories, &r)
	if err != nil {
		return r, err
	}
	ids, err := applyColumns(tx, term, book.Columns, categories, &r)
	if err != nil {
		return r, err
	}
	edits := make(gradebook.Edits, len(book.Rows))
	for _, row := range book.Rows {
		for i := range row.Cells {
			row.Cells[i].ColumnID = ids[row.Cells[i].ColumnID]
		}
		edits[p.People[row.Person].ID] = row.Cells
	}
	r.ChangeID, err = gradebook.Write(tx, actor, term, gradebook.Change{Cause: gradebook.ByImport, Reason: p.Reason}, edits)
	return r, err
}

// addCategories gives new ones the mean weight of the others. It returns every category's id by the key of its name.
func addCategories(tx *gorm.DB, term *gradebook.Term, names []string, r *bookReceipt) (map[string]int, error) {
	ids, next, weight := map[string]int{}, 1, 0.0
	for _, c := range term.Scheme.Categories {
		ids[text.Key(c.Name)], next, weight = c.ID, max(next, c.ID+1), weight+c.Weight/float64(len(term.Scheme.Categories))
	}
	if len(names) == 0 {
		return ids, nil
	} else if weight == 0 {
		weight = 100 / float64(len(names))
	}
	for i, name := range names {
		ids[text.Key(name)], r.Categories = next+i, append(r.Categories, next+i)
		term.Scheme.Categories = append(term.Scheme.Categories, mark.Category{ID: next + i, Name: name, Weight: mark.Round(weight, 1)})
	}
	return ids, tx.Save(term).Error
}

func applyColumns(tx *gorm.DB, term gradebook.Term, planned []plannedColumn, categories map[string]int, r *bookReceipt) ([]int64, error) {
	ids := make([]int64, len(planned))
	var fresh []gradebook.Column
	for i, c := range planned {
		if ids[i] = c.ID; c.ID == 0 {
			fresh = append(fresh, gradebook.Column{ColumnDraft: gradebook.ColumnDraft{Name: c.Name, MaxPoints: c.MaxPoints, CategoryID: categories[text.Key(c.Category)], Counts: !c.Uncounted}})
		} else if c.Changed {
			column, err := db.One[gradebook.Column](tx.Where("id = ?", c.ID))
			if err != nil {
				return nil, err
			}
			before := column.ColumnDraft
			column.MaxPoints, column.CategoryID = c.MaxPoints, categories[text.Key(c.Category)]
			if column.ColumnDraft, err = column.Tidy(term); err != nil {
				return nil, err
			}
			if err := tx.Save(&column).Error; err != nil {
				return nil, err
			}
			r.Updated = append(r.Updated, updatedColumn{c.ID, before, column.ColumnDraft})
		}
	}
	if err := gradebook.AddColumns(tx, term, fresh); err != nil {
		return nil, err
	}
	for i := range ids {
		if ids[i] == 0 {
			ids[i] = fresh[len(r.Created)].ID
			r.Created = append(r.Created, ids[i])
		}
	}
	return ids, nil
}
