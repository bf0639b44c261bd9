package blueprint

import (
	"cmp"
	"context"
	"slices"

	"github.com/go-json-experiment/json"
	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/curriculum"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/db"
)

// Pool is a test frozen at one moment: its rules, its part of the curriculum,
// and the item versions and parameters that it may use. An attempt stays on the
// pool that it began with, so later edits change neither it nor its result.
type Pool struct {
	Kind     Kind       `json:"kind"`
	Settings Settings   `json:"settings"`
	Tree     tree.Tree  `json:"tree"`
	Items    []PoolItem `json:"items"`
	// Essays are marked by a teacher, so no engine sees them.
	Essays []PoolItem `json:"essays,omitempty"`
	// Instructions are a fixed form's texts. Candidates lists, for each node that it draws from, places in Items.
	Instructions []PoolItem      `json:"instructions,omitempty"`
	Candidates   map[int64][]int `json:"candidates,omitempty"`
	ClassPrior   ClassPrior      `json:"class_prior,omitzero"`
	// TestID is set on a stored pool.
	TestID int64 `json:"-"`

	bankRevision int64
	// unrecorded counts the listening items that only practice can use.
	unrecorded int
}

// PoolItem is an item as a pool may serve it.
type PoolItem struct {
	items.Ref
	Curve     item.Curve  `json:"curve"`
	Links     []item.Link `json:"links"`
	AllNeeded bool        `json:"all_needed,omitempty"`
	Passage   string      `json:"passage,omitempty"`
	// Calibrated says that the curve is from answers. Steps are for partial credit.
	Calibrated bool      `json:"calibrated,omitzero"`
	Steps      []float64 `json:"steps,omitempty"`
}

type poolRow struct {
	ID, TestID, TestRevision, BankRevision int64
	Content                                Pool `gorm:"serializer:json"`
}

func (poolRow) TableName() string { return "pools" }

// assemble reads the revision first: if the bank changes meanwhile, the pool is
// labelled older than it is, and is merely built again.
func assemble(read *gorm.DB, draft Draft) (Pool, Readiness, error) {
	if !slices.Contains(Kinds, draft.Kind) {
		return Pool{}, Readiness{}, fault.Invalid("kind", "“{{kind}}” is not a kind of test.", "kind", draft.Kind)
	}
	if draft.Settings.MaxLength < 1 || draft.Settings.MaxLength > MaxLength {
		return Pool{}, Readiness{}, fault.Invalid("settings.max_length", "A test has between 1 and {{limit}} questions.", "limit", MaxLength)
	}
	if err := cmp.Or(draft.Settings.Ability.check(), draft.Settings.Form.check()); err != nil {
		return Pool{}, Readiness{}, err
	}
	revision, err := bank.Revision(read, draft.BankID)
	if err != nil {
		return Pool{}, Readiness{}, err
	}
	whole, err := curriculum.Load(read, draft.BankID)
	if err != nil {
		return Pool{}, Readiness{}, err
	}
	pool := Pool{Kind: draft.Kind, Settings: draft.Settings, Tree: whole.Select(draft.Settings.NodeIDs), bankRevision: revision}
	if draft.Kind == Fixed || len(draft.Settings.Form.Sections) > 0 {
		readiness, err := pool.fillForm(read, draft.BankID, whole)
		if err == nil {
			err = pool.UseCalibrated(read, draft.BankID)
		}
		return pool, readiness, err
	}
	leftOut, err := pool.fill(read, draft.BankID, whole)
	if err == nil {
		err = pool.UseCalibrated(read, draft.BankID)
	}
	if err != nil {
		return Pool{}, Readiness{}, err
	}
	return pool, assess(pool, leftOut), nil
}

// Assemble returns the pool that a draft would have now. The caller checks permission.
func Assemble(read *gorm.DB, draft Draft) (Pool, error) {
	pool, _, err := assemble(read, draft.withDefaults())
	return pool, err
}

// fill adds the items on the pool's concepts.
func (p *Pool) fill(read *gorm.DB, bankID int64, whole tree.Tree) (leftOut int, err error) {
	var conceptIDs []int64
	for _, concept := range p.Tree.Concepts() {
		conceptIDs = append(conceptIDs, concept.ID)
	}
	candidates, err := items.Servable(read, bankID, conceptIDs)
	return p.admit(candidates, whole), err
}

// admit leaves out items that also test a concept outside the test, since a
// wrong answer could be due to something not taught yet. Links to archived
// concepts no longer count.
func (p *Pool) admit(candidates []items.Summary, whole tree.Tree) (leftOut int) {
	inTest := make(map[int64]bool, len(whole))
	for _, node := range whole {
		inTest[node.ID] = false
	}
	for _, node := range p.Tree {
		inTest[node.ID] = true
	}
	for _, candidate := range candidates {
		links := slices.DeleteFunc(candidate.Links, func(link item.Link) bool {
			_, inUse := inTest[link.ConceptID]
			return !inUse
		})
		switch it := poolItem(candidate, links); {
		case !p.mayDraw(candidate.ExamOnly):
		case len(links) == 0 || slices.ContainsFunc(links, func(link item.Link) bool { return !inTest[link.ConceptID] }):
			leftOut++
		case candidate.Serving == item.Written:
			p.Essays = append(p.Essays, it)
		case candidate.Serving == item.Anywhere || candidate.Serving == item.InPractice && p.Kind == Practice:
			p.Items = append(p.Items, it)
		case candidate.Serving == item.InPractice:
			p.unrecorded++
		}
	}
	return leftOut
}

func poolItem(of items.Summary, links []item.Link) PoolItem {
	return PoolItem{Ref: items.Ref{ItemID: of.ID, Version: of.Version}, Curve: of.Curve, Links: links, AllNeeded: of.AllNeeded, Passage: of.PassageKey}
}

func storePool(tx *gorm.DB, test Test, pool Pool) error {
	if err := hold(tx, test.ID, pool); err != nil {
		return err
	}
	return db.IgnoringDuplicates(tx).Create(&poolRow{TestID: test.ID, TestRevision: test.Revision, BankRevision: pool.bankRevision, Content: pool}).Error
}

// LatestPool is a subquery for the id of the pool that a row of tests was last served from.
const LatestPool = "SELECT id FROM pools WHERE test_id = tests.id ORDER BY " + newestFirst + " LIMIT 1"

const newestFirst = "test_revision DESC, bank_revision DESC"

func latestPool(read *gorm.DB, testID int64) (poolRow, error) {
	return db.One[poolRow](read.Omit("content").Where("test_id = ?", testID).Order(newestFirst))
}

// CurrentPoolID returns the pool for a new attempt, freezing one if the bank has
// changed. If edits have left nothing to ask, the last pool serves, so that a
// student is never the one to find out. The caller checks permission.
func (s *Service) CurrentPoolID(ctx context.Context, test Test) (int64, error) {
	read := s.db.Read(ctx)
	latest, err := latestPool(read, test.ID)
	if err != nil {
		return 0, err
	}
	if revision, err := bank.Revision(read, test.BankID); err != nil || revision == latest.BankRevision {
		return latest.ID, err
	}
	pool, readiness, err := assemble(read, test.Draft)
	if err != nil || !readiness.Ready {
		return latest.ID, err
	}
	if err := s.db.Write(ctx, func(tx *gorm.DB) error { return storePool(tx, test, pool) }); err != nil {
		return 0, err
	}
	latest, err = latestPool(read, test.ID)
	return latest.ID, err
}

// LoadPool returns a pool. The caller checks permission.
func LoadPool(read *gorm.DB, id int64) (Pool, error) {
	row, err := db.One[encodedPool](read.Table("pools").Where("id = ?", id))
	if err != nil {
		return Pool{}, err
	}
	pool := Pool{TestID: row.TestID}
	err = json.Unmarshal(row.Content, &pool)
	return pool, err
}

// encodedPool is read with a decoder that is twice as fast as GORM's.
type encodedPool struct {
	ID, TestID int64
	Content    []byte
}

// LoadTrees returns the part of the curriculum that each pool covers. The caller checks permission.
func LoadTrees(read *gorm.DB, ids []int64) (map[int64]tree.Tree, error) {
	rows, err := db.All[encodedPool](read.Table("pools").Where("id IN ?", ids))
	trees := make(map[int64]tree.Tree, len(rows))
	for _, row := range rows {
		var part struct {
			Tree tree.Tree `json:"tree"`
		}
		if err := json.Unmarshal(row.Content, &part); err != nil {
			return nil, err
		}
		trees[row.ID] = part.Tree
	}
	return trees, err
}
