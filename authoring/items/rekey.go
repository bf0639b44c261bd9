package items

import (
	"reflect"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/markup"
)

// Latest returns an item's latest version. The caller checks permission.
func Latest(read *gorm.DB, bankID, id int64) (Item, error) { return load(read, bankID, id) }

// CleanKey returns a question tidied and checked as on saving.
func CleanKey(question item.Question) (item.Question, error) {
	question.Tidy(markup.Clean)
	return question, question.Check()
}

// Rekey saves the item with the body of key as its next version.
func Rekey(tx *gorm.DB, actor access.Actor, seen Item, key item.Content) error {
	if err := bank.BeginEdit(tx, actor, seen.BankID); err != nil {
		return err
	}
	stored, err := load(tx, seen.BankID, seen.ID)
	if err != nil {
		return err
	}
	if !reflect.DeepEqual(stored.Content, seen.Content) {
		return overtaken(stored.Summary)
	}
	draft := stored.Draft()
	draft.Content.Body = key.Body
	prepared, err := Prepare(draft)
	if err != nil {
		return err
	}
	return revise(tx, actor, stored, prepared)
}
