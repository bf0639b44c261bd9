package access

import (
	"cmp"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// MergeStudents retires a duplicate account. The kept account takes the details
// and ways of signing in that it lacks. The caller moves the student's work.
func MergeStudents(tx *gorm.DB, actor Actor, keepID, duplicateID int64) error {
	if err := actor.Require(ManageUsers); err != nil {
		return err
	}
	pair, err := db.All[User](db.Locked(Students(tx)).Where("id IN ?", []int64{keepID, duplicateID}).Order("id"))
	if err != nil {
		return err
	}
	if len(pair) != 2 {
		return fault.Invalid("duplicate_id", "Choose two different accounts that are only students.")
	}
	keep, duplicate := pair[0], pair[1]
	if keep.ID != keepID {
		keep, duplicate = duplicate, keep
	}
	keep.Email, keep.ExternalID = cmp.Or(keep.Email, duplicate.Email), cmp.Or(keep.ExternalID, duplicate.ExternalID)
	if keep.Username == "" {
		keep.Username, keep.PasswordHash = duplicate.Username, duplicate.PasswordHash
	}
	if keep.CardID == "" {
		keep.CardID, keep.CardHash = duplicate.CardID, duplicate.CardHash
	}
	if err := keep.setProfile(keep.Profile); err != nil {
		return err
	}
	retired := User{ID: duplicate.ID, Profile: Profile{Name: duplicate.Name}, Disabled: true, MergedInto: &keep.ID, CreatedAt: duplicate.CreatedAt}
	for _, user := range []*User{&retired, &keep} {
		if err := tx.Save(user).Error; err != nil {
			return err
		}
	}
	if err := moveIdentities(tx, keep.ID, duplicate.ID); err != nil {
		return err
	}
	if err := endSignIns(tx, 0, duplicate.ID); err != nil {
		return err
	}
	return audit.Record(tx, audit.Event{ActorID: actor.ID, SubjectID: keep.ID, Action: "user.merged",
		Message: text.Say("Merged the account of {{duplicate}} into that of {{name}}", "duplicate", duplicate.Name, "name", keep.Name)})
}
