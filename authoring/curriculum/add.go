package curriculum

import (
	"cmp"
	"context"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Draft is a new node.
type Draft struct {
	ParentID int64   `json:"parent_id" required:"false" doc:"0 adds a unit."`
	Name     string  `json:"name"`
	Weight   float64 `json:"weight" required:"false" doc:"By default, the mean of its siblings."`
}

// Add adds a node after its siblings.
func (s *Service) Add(ctx context.Context, actor access.Actor, bankID int64, draft Draft) (tree.Node, error) {
	added, err := s.add(ctx, actor, bankID, draft.ParentID, func(tree.Level) ([]*tree.Branch, error) {
		name, err := fault.Name("name", draft.Name)
		if err == nil && draft.Weight != 0 {
			err = tree.CheckWeight(draft.Weight)
		}
		return []*tree.Branch{{Name: name, Weight: draft.Weight}}, err
	})
	if err != nil {
		return tree.Node{}, err
	}
	if len(added) == 0 {
		return tree.Node{}, fault.Invalid("name", "There is already one with this name here.")
	}
	return added[0], nil
}

// AddOutline adds the lines of an indented outline under a parent, and returns
// the nodes that are new.
func (s *Service) AddOutline(ctx context.Context, actor access.Actor, bankID, parentID int64, outline string) ([]tree.Node, error) {
	return s.add(ctx, actor, bankID, parentID, func(parent tree.Level) ([]*tree.Branch, error) {
		return tree.ParseOutline(outline, parent)
	})
}

func (s *Service) add(ctx context.Context, actor access.Actor, bankID, parentID int64, branches func(tree.Level) ([]*tree.Branch, error)) (added []tree.Node, err error) {
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := bank.BeginEdit(tx, actor, bankID); err != nil {
			return err
		}
		level, err := levelOf(tx, bankID, parentID)
		if err != nil {
			return err
		}
		parsed, err := branches(level)
		if err != nil {
			return err
		}
		added, err = Graft(tx, bankID, tree.Node{ID: parentID, Level: level}, parsed)
		return err
	})
	return added, err
}

type graft struct {
	parentID int64
	branches []*tree.Branch
}

// Graft adds branches under a parent, which is the zero Node for the bank
// itself, and returns the nodes that are new. A branch named like an existing
// sibling joins it, so grafting twice adds nothing. The caller has called
// bank.BeginEdit.
func Graft(tx *gorm.DB, bankID int64, parent tree.Node, branches []*tree.Branch) ([]tree.Node, error) {
	existing, err := db.All[*nodeRow](tx.Where("bank_id = ? AND NOT archived", bankID))
	if err != nil {
		return nil, err
	}
	families := map[int64]*family{}
	familyOf := func(parentID int64) *family {
		if families[parentID] == nil {
			families[parentID] = &family{byName: map[string]*nodeRow{}}
		}
		return families[parentID]
	}
	for _, node := range existing {
		familyOf(node.parent()).adopt(node)
	}
	var added []tree.Node
	// One level at a time, so that each level is one batch of inserts.
	for level, grafts := parent.Level, []graft{{parent.ID, branches}}; len(grafts) > 0; {
		var ok bool
		if level, ok = level.Below(); !ok {
			return nil, fault.Invalid("parent_id", "Nothing goes under a concept.")
		}
		var rows []*nodeRow
		for _, g := range grafts {
			rows = append(rows, familyOf(g.parentID).welcome(nodeRow{BankID: bankID, ParentID: db.OrNull(g.parentID), Level: level}, g.branches)...)
		}
		if len(existing)+len(added)+len(rows) > tree.MaxNodes {
			return nil, fault.New(fault.CodeTooLarge, "A bank holds at most {{limit}} units, topics and concepts.", "limit", tree.MaxNodes)
		}
		if err := db.Insert(tx, rows); err != nil {
			return nil, err
		}
		for _, row := range rows {
			added = append(added, tree.Node{ID: row.ID, ParentID: row.parent(), Level: level, Name: row.Name, Weight: row.Weight})
		}
		var below []graft
		for _, g := range grafts {
			for _, branch := range g.branches {
				if len(branch.Children) > 0 {
					below = append(below, graft{families[g.parentID].byName[text.FoldCase(branch.Name)].ID, branch.Children})
				}
			}
		}
		grafts = below
	}
	return added, nil
}

// family is the children of one parent.
type family struct {
	byName       map[string]*nodeRow
	weights      float64
	size         int
	nextPosition int
}

func (f *family) adopt(node *nodeRow) {
	f.byName[text.FoldCase(node.Name)] = node
	f.weights += node.Weight
	f.size++
	f.nextPosition = max(f.nextPosition, node.Position+1)
}

// welcome returns rows for the branches that are not in the family yet. One
// without a weight gets its siblings' mean, which is fair on any scale.
func (f *family) welcome(template nodeRow, branches []*tree.Branch) []*nodeRow {
	weights, weighted := f.weights, f.size
	for _, branch := range branches {
		if branch.Weight > 0 {
			weights, weighted = weights+branch.Weight, weighted+1
		}
	}
	mean := 1.0
	if weighted > 0 {
		mean = weights / float64(weighted)
	}
	var rows []*nodeRow
	for _, branch := range branches {
		if f.byName[text.FoldCase(branch.Name)] == nil {
			row := template
			row.Name, row.Note, row.Weight, row.Position = branch.Name, branch.Note, cmp.Or(branch.Weight, mean), f.nextPosition
			f.adopt(&row)
			rows = append(rows, &row)
		}
	}
	return rows
}
