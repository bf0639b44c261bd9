package privacy

import (
	"context"
	"errors"

	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/gradebook"
	"github.com/ogive/ogive/classroom/gradebook/importer"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// accountsOf returns a student, and their id with those of the duplicates merged into them.
func accountsOf(read *gorm.DB, actor access.Actor, id int64) (access.User, []int64, error) {
	if err := actor.Require(access.StudentData); err != nil {
		return access.User{}, nil, err
	}
	student, err := db.One[access.User](access.Students(read).Where("id = ?", id))
	if err != nil {
		return student, nil, err
	}
	ids, err := db.All[int64](read.Raw(`WITH RECURSIVE merged (id) AS (
		SELECT id FROM users WHERE id = ? UNION SELECT users.id FROM users JOIN merged ON users.merged_into = merged.id
	) SELECT id FROM merged`, id))
	return student, ids, err
}

// Erase deletes a student and everything about them. The name guards against a slip of the hand.
func (s *Service) Erase(ctx context.Context, actor access.Actor, id int64, name string) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		student, ids, err := accountsOf(tx, actor, id)
		if err != nil {
			return err
		}
		if text.Key(name) != student.NameKey {
			return fault.Invalid("name", "This is not the student’s name.")
		}
		if err := gradebook.Outdate(tx, ids); err != nil {
			return err
		}
		if err := importer.Forget(tx, ids); err != nil {
			return err
		}
		if err := audit.Anonymise(tx, ids); err != nil {
			return err
		}
		for _, h := range holdings {
			if err := h.erase(tx, ids); err != nil {
				return err
			}
		}
		if err := account.erase(tx, ids); errors.Is(err, gorm.ErrForeignKeyViolated) {
			return fault.Conflict("This account has also been used for teaching, so it cannot be erased as a student’s.")
		} else if err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "user.erased", Message: text.Say("Erased the student whose account number was {{id}}", "id", id)})
	})
}

func (h holding) erase(tx *gorm.DB, ids []int64) error {
	return tx.Exec("DELETE FROM "+h.table+" AS h WHERE "+h.about, map[string]any{"ids": ids}).Error
}
