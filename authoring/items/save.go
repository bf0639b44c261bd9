package items

import (
	"context"
	"encoding/json"
	"hash/fnv"
	"maps"
	"reflect"
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/markup"
)

const titleLength = 200

// Prepared is a draft that has been cleaned and checked, outside a transaction.
type Prepared struct {
	Draft   Draft
	Summary Summary
}

func tidy(content item.Content) (item.Question, error) {
	question, err := content.Decode()
	if err == nil {
		question.Tidy(markup.Clean)
	}
	return question, err
}

// wordsOf returns what an item is found by.
func wordsOf(question item.Question) []string {
	parts := append(question.Body.Lines(), question.Stem)
	if question.Passage != nil {
		parts = append(parts, question.Passage.Title)
	}
	return text.Words(markup.Plain(strings.Join(parts, " ")))
}

func hash(parts ...string) int64 {
	h := fnv.New64a()
	for _, part := range parts {
		h.Write([]byte(part + "\x00"))
	}
	return int64(h.Sum64())
}

// Prepare cleans a draft and says what is wrong with it.
func Prepare(draft Draft) (Prepared, error) {
	question, err := tidy(draft.Content)
	if err != nil {
		return Prepared{}, err
	}
	curve := draft.Parameters.Resolve(question.Body.Guess())
	tags, badTag := tidyTags(draft.Tags)
	for _, err := range []error{question.Check(), item.CheckLinks(draft.Links), curve.Check(), badTag} {
		if err != nil {
			return Prepared{}, err
		}
	}
	draft.Content, draft.Tags, draft.AllNeeded = question.Encode(), tags, draft.AllNeeded && len(draft.Links) > 1
	whole, err := json.Marshal(draft.Content)
	if err != nil {
		return Prepared{}, err
	}
	heading, words := markup.Plain(question.Heading()), strings.Join(wordsOf(question), " ")
	summary := Summary{
		Type: question.Type, Title: text.Shorten(heading, titleLength), SearchKey: words, Serving: question.Use(),
		Curve: curve, DifficultySet: draft.Parameters.B != nil, AllNeeded: draft.AllNeeded, Tags: tags,
		Fingerprint: hash(string(whole)),
		// Capitals, spacing, formatting and the order of options do not tell two items apart.
		Gist: hash(append(item.MediaAddress.FindAllString(string(whole), -1), strings.ReplaceAll(text.Key(heading), " ", ""), words)...),
	}
	if question.Passage != nil {
		summary.PassageKey = question.Passage.Key
	}
	return Prepared{draft, summary}, nil
}

// Create adds an item to a bank.
func (s *Service) Create(ctx context.Context, actor access.Actor, bankID int64, draft Draft) (created Item, err error) {
	err = s.edit(ctx, actor, bankID, draft, func(tx *gorm.DB, prepared Prepared) error {
		inserted, err := Insert(tx, actor, bankID, []Prepared{prepared})
		if err != nil {
			return err
		}
		if created, err = load(tx, bankID, inserted[0].ID); err != nil {
			return err
		}
		return sharePassage(tx, actor, created)
	})
	return created, err
}

// Update saves a new version on top of the one that the teacher was editing.
// A draft that changes nothing adds no version.
func (s *Service) Update(ctx context.Context, actor access.Actor, bankID int64, base Ref, draft Draft) (saved Item, err error) {
	err = s.edit(ctx, actor, bankID, draft, func(tx *gorm.DB, prepared Prepared) error {
		stored, err := load(tx, bankID, base.ItemID)
		if err != nil {
			return err
		}
		if stored.Version != base.Version && !stored.holds(prepared.Draft) {
			return overtaken(stored.Summary)
		}
		if err := revise(tx, actor, stored, prepared); err != nil {
			return err
		}
		if saved, err = load(tx, bankID, base.ItemID); err != nil {
			return err
		}
		return sharePassage(tx, actor, saved)
	})
	return saved, err
}

func overtaken(stored Summary) error {
	return fault.Conflict("Someone saved version {{version}} of “{{title}}” in the meantime. Nothing of yours was saved.",
		"version", stored.Version, "title", text.Shorten(stored.Title, 60))
}

// Draft returns the item as it would be submitted again.
func (it Item) Draft() Draft {
	return Draft{Content: it.Content, Parameters: it.Parameters, Links: it.Links, AllNeeded: it.AllNeeded, Tags: it.Tags, Unfinished: it.Status == InDraft}
}

func (it Item) holds(draft Draft) bool {
	stored := it.Draft()
	stored.Tags, stored.Unfinished = draft.Tags, draft.Unfinished
	return reflect.DeepEqual(stored, draft)
}

// revise stores a draft as an item's next version, if it differs. Tags and status are not part of a version.
func revise(tx *gorm.DB, actor access.Actor, stored Item, prepared Prepared) error {
	status, err := readyStatus(tx, stored.BankID)
	if err != nil {
		return err
	}
	same := stored.holds(prepared.Draft)
	if prepared.Draft.Unfinished {
		status = InDraft
	}
	if stored.Status == Retired || same && prepared.Draft.Unfinished == (stored.Status == InDraft) {
		status = stored.Status
	}
	if prepared.Draft.Tags != nil {
		if err := replaceTags(tx, stored.Summary, prepared.Draft.Tags); err != nil {
			return err
		}
	}
	if same {
		return tx.Model(&Summary{ID: stored.ID}).Update("status", status).Error
	}
	summary := prepared.Summary
	summary.ID, summary.BankID, summary.Version, summary.Status = stored.ID, stored.BankID, stored.Version+1, status
	summary.AuthorID, summary.EditorID = stored.AuthorID, actor.ID
	if err := tx.Omit("fingerprint").Save(&summary).Error; err != nil {
		return err
	}
	if err := tx.Where("item_id = ?", summary.ID).Delete(&itemConcept{}).Error; err != nil {
		return err
	}
	return insertVersions(tx, []Summary{summary}, []Prepared{prepared}, stored.Links)
}

func (s *Service) edit(ctx context.Context, actor access.Actor, bankID int64, draft Draft, change func(*gorm.DB, Prepared) error) error {
	prepared, unfit := Prepare(draft)
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := bank.BeginEdit(tx, actor, bankID); err != nil {
			return err
		}
		if unfit != nil {
			return unfit
		}
		return change(tx, prepared)
	})
}

// Insert adds items to a bank. The caller has called bank.BeginEdit.
func Insert(tx *gorm.DB, author access.Actor, bankID int64, prepared []Prepared) ([]Summary, error) {
	ready, err := readyStatus(tx, bankID)
	if err != nil || len(prepared) == 0 {
		return nil, err
	}
	summaries := make([]Summary, len(prepared))
	for i, p := range prepared {
		s := p.Summary
		if s.BankID, s.Version, s.AuthorID, s.EditorID, s.Status = bankID, 1, author.ID, author.ID, ready; p.Draft.Unfinished {
			s.Status = InDraft
		}
		summaries[i] = s
	}
	if err := db.Insert(tx, summaries); err != nil {
		return nil, err
	}
	var tags []itemTag
	for _, s := range summaries {
		tags = append(tags, tagRows(s, s.Tags)...)
	}
	if err := db.Insert(tx, tags); err != nil {
		return nil, err
	}
	return summaries, insertVersions(tx, summaries, prepared, nil)
}

// insertVersions accepts links to the bank's concepts, and those that an item had before.
func insertVersions(tx *gorm.DB, summaries []Summary, prepared []Prepared, before []item.Link) error {
	versions, wanted := make([]Version, len(prepared)), map[int64]bool{}
	var links []itemConcept
	for i, p := range prepared {
		versions[i] = Version{Ref: Ref{summaries[i].ID, summaries[i].Version}, Draft: p.Draft, AuthorID: summaries[i].EditorID}
		for _, link := range p.Draft.Links {
			curve := summaries[i].Curve
			links, wanted[link.ConceptID] = append(links, itemConcept{summaries[i].ID, link, difficultyOf(curve.B), curve.C, curve.S, len(p.Draft.Links) > 1}), true
		}
	}
	for _, link := range before {
		delete(wanted, link.ConceptID)
	}
	var found int64
	err := tx.Table("nodes").Where("bank_id = ? AND level = ? AND NOT archived AND id IN ?", summaries[0].BankID, tree.Concept, slices.Collect(maps.Keys(wanted))).Count(&found).Error
	if err != nil {
		return err
	}
	if int(found) != len(wanted) {
		return fault.Invalid("links", "One of the concepts is archived, or is not a concept of this bank.")
	}
	if err := db.Insert(tx, versions); err != nil {
		return err
	}
	return db.Insert(tx, links)
}
