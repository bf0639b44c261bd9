package access

import (
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/db"
)

// CreateUsers adds accounts with one role and no way to sign in yet, and returns their ids.
func CreateUsers(tx *gorm.DB, actor Actor, roleID int64, profiles []Profile) ([]int64, error) {
	if err := actor.Require(ManageUsers); err != nil {
		return nil, err
	}
	if _, err := chooseRoles(tx, actor, nil, []int64{roleID}); err != nil {
		return nil, err
	}
	ids, err := createUsers(tx, roleID, profiles)
	if db.IsDuplicate(err) {
		err = fault.Invalid("username", "Someone else has this username.")
	}
	return ids, err
}

// LastUserID returns the id of the newest account.
func LastUserID(read *gorm.DB) (int64, error) {
	return db.One[int64](read.Model(&User{}).Select("COALESCE(MAX(id), 0)"))
}

// NoneSince makes changes to accounts take turns, and reports whether an account is still the newest.
func NoneSince(tx *gorm.DB, id int64) (bool, error) {
	if err := lockAdministrators(tx); err != nil {
		return false, err
	}
	last, err := LastUserID(tx)
	return last == id, err
}

// ReplaceProfile changes an account's details, unless they are no longer as they were.
func ReplaceProfile(tx *gorm.DB, actor Actor, id int64, was, profile Profile) (replaced bool, err error) {
	if err := actor.Require(ManageUsers); err != nil {
		return false, err
	}
	users, err := db.All[User](db.Locked(tx).Where("id = ?", id))
	if err != nil || len(users) == 0 || users[0].Profile != was {
		return false, err
	}
	user, err := manageable(tx, actor, users[0])
	if err != nil {
		return false, err
	}
	if err := user.setProfile(profile); err != nil {
		return false, err
	}
	return true, tx.Save(&user).Error
}

// DeleteUnused deletes those of the accounts that were never given a way to sign
// in and that nothing refers to, and counts them. The caller checks permission.
func DeleteUnused(tx *gorm.DB, ids []int64) (deleted int64, err error) {
	const batch = 1000
	for chunk := range slices.Chunk(ids, batch) {
		count, err := deleteUnused(tx, chunk)
		if err != nil {
			return 0, err
		}
		deleted += count
	}
	return deleted, nil
}

// deleteUnused lets the foreign keys say who is in use, halving the list until it finds them.
func deleteUnused(tx *gorm.DB, ids []int64) (int64, error) {
	if err := tx.Exec("SAVEPOINT unused").Error; err != nil {
		return 0, err
	}
	result := tx.Where("id IN ? AND password_hash = '' AND card_id = '' AND merged_into IS NULL", ids).Delete(&User{})
	if result.Error != nil {
		if err := tx.Exec("ROLLBACK TO SAVEPOINT unused").Error; err != nil {
			return 0, err
		}
	}
	if err := tx.Exec("RELEASE SAVEPOINT unused").Error; err != nil || result.Error == nil || len(ids) == 1 {
		return result.RowsAffected, err
	}
	first, err := deleteUnused(tx, ids[:len(ids)/2])
	if err != nil {
		return 0, err
	}
	second, err := deleteUnused(tx, ids[len(ids)/2:])
	return first + second, err
}
