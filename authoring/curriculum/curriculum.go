// Package curriculum stores each bank's tree of units, topics and concepts.
package curriculum

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/markup"
)

// Service is the package's entry point.
type Service struct{ db *db.DB }

// New returns the service.
func New(database *db.DB) *Service { return &Service{database} }

type nodeRow struct {
	ID, BankID int64
	ParentID   *int64
	Level      tree.Level
	Name       string
	Weight     float64
	Position   int
	Note       string
	// Archived is set on every node under an archived one.
	Archived bool
}

func (nodeRow) TableName() string { return "nodes" }

func nodesOf(read *gorm.DB, bankID int64) *gorm.DB {
	return read.Table("nodes").Select("id, COALESCE(parent_id, 0) AS parent_id, level, name, weight, note").
		Where("bank_id = ?", bankID).Order("position, id")
}

// Load returns a bank's tree, without what is archived. The caller checks permission.
func Load(read *gorm.DB, bankID int64) (tree.Tree, error) {
	nodes, err := db.All[tree.Node](nodesOf(read, bankID).Where("NOT archived"))
	return tree.Arrange(nodes), err
}

// Archived lists the archived nodes that can be restored, each with what is under it.
func (s *Service) Archived(ctx context.Context, actor access.Actor, bankID int64) ([]tree.Node, error) {
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return nil, err
	}
	return db.All[tree.Node](nodesOf(read, bankID).
		Where("archived AND NOT EXISTS (SELECT 1 FROM nodes parent WHERE parent.id = nodes.parent_id AND parent.archived)"))
}

// Change alters a node. What is left out stays.
type Change struct {
	Name     *string  `json:"name,omitempty"`
	Weight   *float64 `json:"weight,omitempty"`
	Note     *string  `json:"note,omitempty" maxLength:"20000"`
	ParentID *int64   `json:"parent_id,omitempty" doc:"A node one level up."`
	Position *int     `json:"position,omitempty" minimum:"0" doc:"The place among its siblings, from 0."`
	Archived *bool    `json:"archived,omitempty" doc:"Also applies to what is under the node."`
}

// Update renames, reweights, moves, archives or restores a node.
func (s *Service) Update(ctx context.Context, actor access.Actor, bankID, id int64, change Change) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := bank.BeginEdit(tx, actor, bankID); err != nil {
			return err
		}
		node, err := db.One[nodeRow](tx.Where("id = ? AND bank_id = ?", id, bankID))
		if err != nil {
			return err
		}
		if change.Name != nil {
			if node.Name, err = fault.Name("name", *change.Name); err != nil {
				return err
			}
		}
		if change.Note != nil {
			node.Note = markup.Clean(*change.Note)
		}
		if change.Weight != nil {
			if err := tree.CheckWeight(*change.Weight); err != nil {
				return err
			}
			node.Weight = *change.Weight
		}
		if err := tx.Save(&node).Error; err != nil {
			return err
		}
		if change.ParentID != nil || change.Position != nil {
			if err := move(tx, &node, change); err != nil {
				return err
			}
		}
		if change.Archived != nil {
			return setArchived(tx, node, *change.Archived)
		}
		return nil
	})
}

func (n nodeRow) parent() int64 {
	if n.ParentID == nil {
		return 0
	}
	return *n.ParentID
}

// levelOf returns the level of a parent that is in use, or "" for the bank itself.
func levelOf(tx *gorm.DB, bankID, parentID int64) (tree.Level, error) {
	if parentID == 0 {
		return "", nil
	}
	parent, err := db.One[nodeRow](tx.Where("id = ? AND bank_id = ? AND NOT archived", parentID, bankID))
	if fault.Is(err, fault.CodeNotFound) {
		err = fault.Invalid("parent_id", "The parent is archived, or is not in this bank.")
	}
	return parent.Level, err
}

func move(tx *gorm.DB, node *nodeRow, change Change) error {
	if change.ParentID != nil {
		node.ParentID = db.OrNull(*change.ParentID)
	}
	above, err := levelOf(tx, node.BankID, node.parent())
	if err != nil {
		return err
	}
	if level, _ := above.Below(); level != node.Level {
		return fault.Invalid("parent_id", "A concept goes in a topic, and a topic in a unit.")
	}
	siblings, err := db.All[nodeRow](tx.Where("bank_id = ? AND COALESCE(parent_id, 0) = ? AND id <> ? AND NOT archived",
		node.BankID, node.parent(), node.ID).Order("position, id"))
	if err != nil {
		return err
	}
	place := len(siblings)
	if change.Position != nil {
		place = min(max(*change.Position, 0), place)
	}
	for position, sibling := range slices.Insert(siblings, place, *node) {
		if sibling.Position != position || sibling.ID == node.ID {
			sibling.Position = position
			if err := tx.Save(&sibling).Error; err != nil {
				return err
			}
		}
	}
	return nil
}

func setArchived(tx *gorm.DB, node nodeRow, archived bool) error {
	if _, err := levelOf(tx, node.BankID, node.parent()); err != nil {
		return err
	}
	return tx.Exec(`UPDATE nodes SET archived = ? WHERE bank_id = ? AND
		(id = ? OR parent_id = ? OR parent_id IN (SELECT id FROM nodes WHERE bank_id = ? AND parent_id = ?))`,
		archived, node.BankID, node.ID, node.ID, node.BankID, node.ID).Error
}
