package curriculum

import (
	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/domain/tree"
)

// Transplant adds a tree from elsewhere to a bank, where nodes of the same name
// join it, and returns the bank's id for each of the tree's. The caller has
// called bank.BeginEdit, and has cleaned the notes.
func Transplant(tx *gorm.DB, bankID int64, foreign tree.Tree) (map[int64]int64, error) {
	root := &tree.Branch{}
	branches := map[int64]*tree.Branch{0: root}
	for _, node := range foreign {
		branches[node.ID] = &tree.Branch{Name: node.Name, Weight: node.Weight, Note: node.Note}
		branches[node.ParentID].Children = append(branches[node.ParentID].Children, branches[node.ID])
	}
	if _, err := Graft(tx, bankID, tree.Node{}, root.Children); err != nil {
		return nil, err
	}
	own, err := Load(tx, bankID)
	type child struct {
		parentID int64
		name     string
	}
	byName := make(map[child]int64, len(own))
	for _, node := range own {
		byName[child{node.ParentID, text.FoldCase(node.Name)}] = node.ID
	}
	counterparts := make(map[int64]int64, len(foreign))
	for _, node := range foreign {
		counterparts[node.ID] = byName[child{counterparts[node.ParentID], text.FoldCase(node.Name)}]
	}
	return counterparts, err
}
