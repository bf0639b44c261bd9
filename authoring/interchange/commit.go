package interchange

import (
	"context"
	"errors"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/curriculum"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/media"
)

// batchSize keeps each write short, so that an import never holds up an exam.
const batchSize = 1000

// Import is the record of one file that was imported.
type Import struct {
	ID         int64   `json:"id"`
	BankID     int64   `json:"-"`
	ActorID    int64   `json:"-"`
	ActorName  string  `json:"actor_name" gorm:"->"`
	FileName   string  `json:"file_name"`
	Format     string  `json:"format"`
	State      string  `json:"state" enum:"running,done,undone" doc:"One that was cut off stays running. Import the file again to finish it."`
	Planned    int     `json:"planned"`
	Imported   int     `json:"imported"`
	Duplicates int     `json:"duplicates"`
	Skipped    int     `json:"skipped"`
	Report     *Report `json:"report,omitzero" gorm:"serializer:json" doc:"Absent in lists."`
	NodeIDs    []int64 `json:"-" gorm:"column:node_ids;serializer:json"`
	// Batches are the first and last id of each write. Writers to a bank take turns, so all its items between them are the import's.
	Batches   [][2]int64 `json:"-" gorm:"serializer:json"`
	CreatedAt time.Time  `json:"created_at"`
}

// TableName is for GORM.
func (Import) TableName() string { return "item_imports" }

// Commit adds to a bank the items of a file that it does not have yet. If it
// fails or is cancelled, what it had added is taken back.
func (s *Service) Commit(ctx context.Context, actor access.Actor, bankID int64, upload Upload) (Import, error) {
	p, err := s.plan(ctx, actor, bankID, upload)
	if err != nil {
		return Import{}, err
	}
	report := reportOn(p.Parcel)
	record := Import{BankID: bankID, ActorID: actor.ID, FileName: text.Tidy(upload.FileName), Format: p.Format, State: "running",
		Planned: len(p.fresh), Duplicates: len(p.Ready) - len(p.fresh), Skipped: len(report.Skipped), Report: &report}
	write := func(change func(*gorm.DB) error) error {
		return s.db.Write(ctx, func(tx *gorm.DB) error {
			if err := bank.BeginEdit(tx, actor, bankID); err != nil {
				return err
			}
			return change(tx)
		})
	}
	if err := p.storeMedia(write); err != nil {
		return Import{}, err
	}
	if err := write(func(tx *gorm.DB) error { return p.begin(tx, &record, upload.ConceptID) }); err != nil {
		return Import{}, err
	}
	// Another import may add the same items meanwhile, so each batch looks at what is new.
	for rest := p.fresh; err == nil && record.State == "running"; {
		err = write(func(tx *gorm.DB) (err error) {
			rest, err = p.addBatch(tx, actor, &record, rest)
			return err
		})
	}
	if err != nil {
		_, undoErr := s.Undo(context.WithoutCancel(ctx), actor, bankID, record.ID)
		return Import{}, errors.Join(err, undoErr)
	}
	return record, nil
}

func (p *plan) storeMedia(write func(func(*gorm.DB) error) error) error {
	if len(p.Media) == 0 {
		return nil
	}
	var ids []string
	for _, r := range p.fresh {
		ids = append(ids, mediaOf(r.Draft.Content)...)
	}
	for _, node := range p.Nodes {
		ids = append(ids, mediaIn(node.Note)...)
	}
	for some := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(ids))), 10) {
		if err := write(func(tx *gorm.DB) (err error) {
			for _, id := range some {
				if file, ok := p.Media[id]; ok && err == nil {
					err = media.Store(tx, file)
				}
			}
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

// wanted leaves out the categories that hold only duplicates, which a teacher may have moved since.
func (p *plan) wanted() tree.Tree {
	needed, needless := map[int64]bool{}, map[int64]bool{}
	for _, r := range p.Ready {
		for _, link := range r.Draft.Links {
			needless[link.ConceptID] = true
		}
	}
	for _, r := range p.fresh {
		for _, link := range r.Draft.Links {
			needed[link.ConceptID] = true
		}
	}
	var kept tree.Tree
	for _, node := range slices.Backward(p.Nodes) {
		if needed[node.ID] || !needless[node.ID] {
			kept, needed[node.ParentID] = append(kept, node), true
		} else {
			needless[node.ParentID] = true
		}
	}
	slices.Reverse(kept)
	return kept
}

// begin adds the curriculum, points the items at it, and opens the record.
func (p *plan) begin(tx *gorm.DB, record *Import, onlyConcept int64) error {
	var counterparts map[int64]int64
	if onlyConcept == 0 {
		newest, err := db.One[int64](tx.Table("nodes").Select("COALESCE(MAX(id), 0)").Where("bank_id = ?", record.BankID))
		if err != nil {
			return err
		}
		if counterparts, err = curriculum.Transplant(tx, record.BankID, p.wanted()); err != nil {
			return err
		}
		if record.NodeIDs, err = db.All[int64](tx.Table("nodes").Select("id").Where("bank_id = ? AND id > ?", record.BankID, newest)); err != nil {
			return err
		}
	}
	reviewed, err := bank.NeedsReview(tx, record.BankID)
	if err != nil {
		return err
	}
	for i, r := range p.fresh {
		draft := &p.fresh[i].Draft
		draft.Links, draft.Unfinished = slices.Clone(draft.Links), draft.Unfinished || r.Entry.Status == items.InReview && !reviewed
		for j, link := range draft.Links {
			draft.Links[j].ConceptID = counterparts[link.ConceptID]
		}
		if onlyConcept != 0 {
			draft.Links, draft.AllNeeded, p.fresh[i].Summary.AllNeeded = []item.Link{{ConceptID: onlyConcept, Importance: usualImportance}}, false, false
		}
	}
	return tx.Create(record).Error
}

// addBatch inserts some items, and returns the rest.
func (p *plan) addBatch(tx *gorm.DB, actor access.Actor, record *Import, rest []Ready) ([]Ready, error) {
	fresh, _, err := withoutDuplicates(tx, record.BankID, p.newestID, rest)
	if err != nil {
		return nil, err
	}
	batch := fresh[:min(len(fresh), batchSize)]
	prepared := make([]items.Prepared, len(batch))
	for i, r := range batch {
		prepared[i] = r.Prepared
	}
	inserted, err := items.Insert(tx, actor, record.BankID, prepared)
	if err != nil {
		return nil, err
	}
	if err := carryOver(tx, batch, inserted); err != nil {
		return nil, err
	}
	if len(inserted) > 0 {
		p.newestID = inserted[len(inserted)-1].ID
		record.Batches = append(record.Batches, [2]int64{inserted[0].ID, p.newestID})
	}
	record.Imported, record.Duplicates = record.Imported+len(batch), record.Duplicates+len(rest)-len(fresh)
	if len(batch) == len(fresh) {
		record.State = "done"
		if err := audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "items.imported",
			Message: text.Say("Imported {{count}} items from “{{file}}”.", "count", record.Imported, "file", record.FileName)}); err != nil {
			return nil, err
		}
	}
	return fresh[len(batch):], db.Changed(tx.Model(record).Where("state = 'running'").Select("imported", "duplicates", "state", "batches").Updates(record))
}

// carryOver stores what is not part of a draft.
func carryOver(tx *gorm.DB, batch []Ready, inserted []items.Summary) error {
	calibrated := map[int64]*items.Calibrated{}
	var retired []int64
	for i, r := range batch {
		if r.Entry.Status == items.Retired {
			retired = append(retired, inserted[i].ID)
		}
		if c := r.Entry.Calibrated; c != nil {
			c.Version, calibrated[inserted[i].ID] = 1, c
		}
	}
	if err := tx.Model(&items.Summary{}).Where("id IN ?", retired).Update("status", items.Retired).Error; err != nil {
		return err
	}
	return items.SetCalibrated(tx, calibrated)
}
