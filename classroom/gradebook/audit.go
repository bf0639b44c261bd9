package gradebook

import (
	"gorm.io/gorm"

	"github.com/ogive/ogive/classroom/roster"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// Record adds a change to the term to the audit log. The template may use {{class}} and {{term}}.
func (t Term) Record(tx *gorm.DB, actor access.Actor, action string, message text.Message) error {
	return t.record(tx, audit.Event{ActorID: actor.ID, Action: action, Message: message})
}

func (t Term) record(tx *gorm.DB, event audit.Event) error {
	class, err := db.One[roster.Class](tx.Where("id = ?", t.ClassID))
	if err != nil {
		return err
	}
	event.Message = event.Message.With("class", class.Name, "term", t.said())
	return audit.Record(tx, event)
}

// recordMarks logs a change of marks. Imports, releases and closing have entries of their own.
func (t Term) recordMarks(tx *gorm.DB, change Change, history []historyRow) error {
	event := audit.Event{ActorID: change.ActorID, Action: "marks.changed"}
	switch {
	case t.Closed:
		event.Action, event.Message = "marks.corrected", text.Say("Corrected marks in {{class}}, {{term}}: {{reason}}", "reason", change.Reason)
	case change.Cause != ByTyping && change.Cause != ByAccepting:
		return nil
	case len(history) > 1:
		event.Message = text.Say("Changed the marks of {{count}} students in {{class}}, {{term}}", "count", len(history))
	default:
		name, err := db.One[string](tx.Table("users").Select("name").Where("id = ?", history[0].StudentID))
		if err != nil {
			return err
		}
		event.SubjectID, event.Message = history[0].StudentID, text.Say("Changed marks of {{name}} in {{class}}, {{term}}", "name", name)
	}
	return t.record(tx, event)
}

// said is the term's name for a message, in which the one that Ogive gave is translated.
func (t Term) said() any {
	if t.Name == FirstTerm {
		return text.Say(FirstTerm)
	}
	return t.Name
}
