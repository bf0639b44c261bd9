package items

import (
	"context"
	"crypto/rand"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/curriculum"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Limits of one bulk change. Moving and copying write every item anew.
const (
	MaxChanged   = 10_000
	MaxRewritten = 1000
)

// Bulk is one change to many items. It applies to all of them or to none.
type Bulk struct {
	Action    string  `json:"action" enum:"submit,review,approve,send_back,retire,tag,untag,move,copy,exam_only,allow_practice" doc:"submit makes drafts and retired items ready: approved, or in review if the bank asks for it. review sends approved items for review."`
	Items     []Ref   `json:"items,omitempty" maxItems:"10000" doc:"With the versions that were seen. If one has changed since, nothing is done."`
	Matching  *Filter `json:"matching,omitzero" doc:"Instead of items: all that a list shows."`
	Search    string  `json:"q,omitempty" maxLength:"200"`
	Tag       string  `json:"tag,omitempty"`
	ConceptID int64   `json:"concept_id,omitzero" doc:"Where to move them."`
	BankID    int64   `json:"bank_id,omitzero" doc:"Where to copy them. Their concepts are added there if need be."`
}

// Change applies a bulk change, and returns how many items it was applied to.
func (s *Service) Change(ctx context.Context, actor access.Actor, bankID int64, bulk Bulk) (count int, err error) {
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		// Reviewers judge, and anyone copies, with no more than the right to view.
		needed := bank.Edit
		if bulk.Action == "copy" || (bulk.Action == "approve" || bulk.Action == "send_back") && actor.Can(access.ReviewItems) {
			needed = bank.View
		}
		if err := bank.Require(tx, actor, bankID, needed); err != nil {
			return err
		}
		if bulk.Action != "copy" {
			if err := bank.Touch(tx, bankID); err != nil {
				return err
			}
		}
		chosen, err := s.choose(tx, bankID, bulk)
		if count = len(chosen); err != nil {
			return err
		}
		return bulk.apply(tx, actor, bankID, chosen)
	})
	return count, err
}

func (s *Service) choose(tx *gorm.DB, bankID int64, bulk Bulk) ([]Summary, error) {
	const columns = "items.id, items.bank_id, version, title, status, editor_id"
	limit := MaxChanged
	if bulk.Action == "move" || bulk.Action == "copy" {
		limit = MaxRewritten
	}
	seen, ids := map[int64]int{}, make([]int64, len(bulk.Items))
	for i, ref := range bulk.Items {
		seen[ref.ItemID], ids[i] = ref.Version, ref.ItemID
	}
	query := matching(tx, bankID, nil).Where("items.id IN ?", ids)
	if bulk.Matching != nil {
		var err error
		if query, err = s.filtered(tx, bankID, *bulk.Matching, bulk.Search); err != nil {
			return nil, err
		}
	}
	chosen, err := db.All[Summary](query.Select(columns).Limit(limit + 1))
	switch {
	case err != nil:
		return nil, err
	case len(chosen) > limit:
		return nil, fault.New(fault.CodeTooLarge, "Do this to at most {{limit}} items at a time.", "limit", limit)
	case len(chosen) == 0 || len(chosen) < len(seen):
		return nil, fault.Invalid("items", "Choose one or more items of this bank.")
	}
	for _, summary := range chosen {
		if version, named := seen[summary.ID]; named && version != summary.Version {
			return nil, overtaken(summary)
		}
	}
	return chosen, nil
}

func (bulk Bulk) apply(tx *gorm.DB, actor access.Actor, bankID int64, chosen []Summary) error {
	ids := make([]int64, len(chosen))
	for i, summary := range chosen {
		ids[i] = summary.ID
	}
	setStatus := func(to Status, from ...Status) error {
		return tx.Model(&Summary{}).Where("id IN ? AND status IN ?", ids, from).Update("status", to).Error
	}
	switch bulk.Action {
	case "submit":
		ready, err := readyStatus(tx, bankID)
		if err != nil {
			return err
		}
		return setStatus(ready, InDraft, Retired)
	case "review":
		ready, err := readyStatus(tx, bankID)
		if err != nil {
			return err
		}
		return setStatus(ready, Approved)
	case "approve":
		if err := mayApprove(tx, actor, bankID, chosen); err != nil {
			return err
		}
		return setStatus(Approved, InDraft, InReview)
	case "send_back":
		return setStatus(InDraft, InReview)
	case "retire":
		return setStatus(Retired, InDraft, InReview, Approved)
	case "exam_only", "allow_practice":
		return tx.Exec("UPDATE items SET exam_only = ? WHERE id IN ?", bulk.Action == "exam_only", ids).Error
	case "untag":
		return tx.Where("item_id IN ? AND tag = ?", ids, tagOf(bulk.Tag)).Delete(&itemTag{}).Error
	case "tag":
		tag, err := fault.Name("tag", tagOf(bulk.Tag))
		if err != nil {
			return err
		}
		return tx.Exec("INSERT INTO item_tags (item_id, bank_id, tag) SELECT id, bank_id, ? FROM items WHERE id IN ? ON CONFLICT DO NOTHING", tag, ids).Error
	case "move":
		return moveItems(tx, actor, ids, bulk.ConceptID)
	case "copy":
		return copyItems(tx, actor, ids, bankID, bulk.BankID)
	}
	return fault.Invalid("action", "“{{action}}” is not something that can be done to items.", "action", bulk.Action)
}

func moveItems(tx *gorm.DB, actor access.Actor, ids []int64, conceptID int64) error {
	moving, err := Load(tx, ids)
	if err != nil {
		return err
	}
	for _, stored := range moving {
		if err := rewrite(tx, actor, stored, func(d *Draft) { d.Links = []item.Link{{ConceptID: conceptID, Importance: 2}} }); err != nil {
			return err
		}
	}
	return nil
}

func copyItems(tx *gorm.DB, actor access.Actor, ids []int64, from, to int64) error {
	if err := bank.BeginEdit(tx, actor, to); err != nil {
		return err
	}
	originals, err := Load(tx, ids)
	if err != nil {
		return err
	}
	slices.Reverse(originals)
	var concepts []int64
	for _, original := range originals {
		for _, link := range original.Links {
			concepts = append(concepts, link.ConceptID)
		}
	}
	source, err := curriculum.Load(tx, from)
	if err != nil {
		return err
	}
	counterparts, err := curriculum.Transplant(tx, to, source.Select(concepts))
	if err != nil {
		return err
	}
	copies, suffix := make([]Prepared, len(originals)), rand.Text()[:8]
	for i, original := range originals {
		draft := original.Draft()
		for j, link := range draft.Links {
			draft.Links[j].ConceptID = counterparts[link.ConceptID]
		}
		draft.Links = slices.DeleteFunc(draft.Links, func(link item.Link) bool { return link.ConceptID == 0 })
		// The copies share a passage of their own, which can change without changing the original.
		if p := draft.Content.Passage; p != nil {
			p.Key = p.Key[max(len(p.Key)-40, 0):] + suffix
		}
		// A copy beside its original would double the item in tests before it is changed.
		draft.Unfinished = draft.Unfinished || from == to || original.Status == Retired
		if copies[i], err = Prepare(draft); err != nil {
			return fault.Invalid("items", "“{{title}}”: {{reason}}", "title", original.Title, "reason", err)
		}
	}
	_, err = Insert(tx, actor, to, copies)
	return err
}
