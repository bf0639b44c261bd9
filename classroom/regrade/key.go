package regrade

import (
	"bytes"
	"cmp"
	"context"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
)

// subject is an item as an assignment has it.
type subject struct {
	assignment delivery.Assignment
	correction delivery.Correction
	// inForce is the newest version that was served, with the key that now marks it.
	inForce item.Content
	latest  items.Item
}

func (s subject) remedy() delivery.Remedy { return cmp.Or(s.correction.Remedy, delivery.Rekey) }

func (s *Service) question(ctx context.Context, itemID int64, version int) (item.Question, error) {
	return s.delivery.Question(ctx, delivery.Response{ItemID: itemID, ItemVersion: version})
}

func (s *Service) subjectOf(ctx context.Context, actor access.Actor, assignmentID, itemID int64) (sub subject, err error) {
	read := s.db.Read(ctx)
	if sub.assignment, err = delivery.ReadableAssignment(read, actor, assignmentID); err != nil {
		return sub, err
	}
	versions, err := s.delivery.ServedVersions(ctx, assignmentID, itemID)
	if err != nil {
		return sub, err
	}
	if len(versions) == 0 {
		return sub, fault.NotFound()
	}
	served, err := s.question(ctx, itemID, versions[0])
	if err != nil {
		return sub, err
	}
	corrections, err := delivery.LoadCorrections(read, assignmentID)
	if err != nil {
		return sub, err
	}
	sub.correction = corrections[itemID]
	sub.inForce = sub.correction.KeyFor(served, versions[0]).Encode()
	test, err := blueprint.Load(read, sub.assignment.TestID)
	if err == nil {
		sub.latest, err = items.Latest(read, test.BankID, itemID)
	}
	return sub, err
}

func sameKey(one, other item.Content) bool { return bytes.Equal(one.Body, other.Body) }

func asksTheSame(one, other item.Content) bool {
	first, firstErr := one.Decode()
	second, secondErr := other.Decode()
	if firstErr != nil || secondErr != nil {
		return false
	}
	_, same := first.PlacesIn(second)
	return same
}

// keyFrom returns the key that the repair asks for.
func (r Repair) keyFrom(inForce item.Content) (item.Content, error) {
	if r.Key == nil && r.Accept == nil {
		return inForce, nil
	}
	wanted := inForce
	if r.Key != nil {
		wanted.Body = r.Key.Body
	}
	question, err := wanted.Decode()
	if err == nil {
		question, err = items.CleanKey(question)
	}
	if err == nil && r.Accept != nil {
		question, err = accept(question, *r.Accept)
	}
	if err != nil {
		return wanted, err
	}
	if wanted = question.Encode(); !asksTheSame(inForce, wanted) {
		return wanted, fault.Invalid("key", "A new key cannot change what students saw. Leave the wording and the options as they were, or drop the item.")
	}
	return wanted, nil
}

func accept(question item.Question, typed item.Typed) (item.Question, error) {
	body, ok := question.Body.(item.Typable)
	if !ok || text.Tidy(typed.Text) == "" {
		return question, fault.Invalid("accept", "Only an answer that was typed can be accepted.")
	}
	if err := body.Accept(typed); err != nil {
		return question, err
	}
	return items.CleanKey(question)
}

// belongsInBank is true if the bank still has the faulty key, and the actor may change it.
func (j job) belongsInBank(read *gorm.DB, actor access.Actor) (bool, error) {
	if sameKey(j.key, j.inForce) || !sameKey(j.latest.Content, j.inForce) || !asksTheSame(j.latest.Content, j.inForce) {
		return false, nil
	}
	if err := bank.Require(read, actor, j.latest.BankID, bank.Edit); refusal(err) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	var archived bool
	err := read.Raw("SELECT archived FROM banks WHERE id = ?", j.latest.BankID).Scan(&archived).Error
	return !archived, err
}

func (j job) saveInBank(tx *gorm.DB, actor access.Actor) error {
	if !j.toBank {
		return nil
	}
	return items.Rekey(tx, actor, j.latest, j.key)
}
