package items

import (
	"context"
	"math"
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Flag is something about an item that is worth a look.
type Flag string

// The flags.
const (
	// Duplicate has the same words as another item of the bank.
	Duplicate Flag = "duplicate"
	Commented Flag = "commented"
	// Attention is raised by calibration.
	Attention Flag = "attention"
)

// Filter narrows a list of items.
type Filter struct {
	NodeID     int64     `query:"node_id" json:"node_id,omitzero" doc:"Only items on this unit, topic or concept."`
	Type       item.Type `query:"type" json:"type,omitempty" pattern:"^[a-z_]*$"`
	Status     Status    `query:"status" json:"status,omitempty" enum:"draft,in_review,approved,retired" doc:"By default, all but retired."`
	Tag        string    `query:"tag" json:"tag,omitempty" maxLength:"200"`
	AuthorID   int64     `query:"author_id" json:"author_id,omitzero"`
	Difficulty int       `query:"difficulty" json:"difficulty,omitzero" minimum:"0" maximum:"5" doc:"From 1, very easy, to 5, very hard."`
	Flag       Flag      `query:"flag" json:"flag,omitempty" enum:"duplicate,commented,attention"`
}

// difficultyBand is 1 below b = −1.5, and rises by one for each unit up to 5.
const difficultyBand = "CASE WHEN b < -1.5 THEN 1 WHEN b < -0.5 THEN 2 WHEN b <= 0.5 THEN 3 WHEN b <= 1.5 THEN 4 ELSE 5 END"

// difficultyOf is difficultyBand for one item.
func difficultyOf(b float64) int {
	return 3 + int(math.Copysign(min(math.Ceil(math.Abs(b)-0.5), 2), b))
}

func (s *Service) filtered(read *gorm.DB, bankID int64, f Filter, search string) (*gorm.DB, error) {
	words := text.Words(search)
	query, id := matching(read, bankID, words), "items.id"
	if len(words) > 0 && read.Name() == string(db.SQLite) {
		// A letter or two matches most items. Ruling them out before their rows are read takes a third of the time.
		id = "+item_search.rowid"
		if f.Type != "" {
			query = query.Where("item_search MATCH ?", `"§`+strings.Join(text.Words(strings.ReplaceAll(string(f.Type), "_", "")), "")+`"`)
		}
		if f.Status != "" && f.Status != Approved {
			query = query.Where(id+" IN (SELECT id FROM items WHERE bank_id = ? AND status <> 'approved')", bankID)
		}
	}
	where := func(applies bool, condition string, values ...any) {
		if applies {
			query = query.Where(condition, values...)
		}
	}
	where(f.Status == "", "status <> 'retired'")
	where(f.Status != "", "status = ?", f.Status)
	where(f.Type != "", "type = ?", f.Type)
	where(f.AuthorID != 0, "author_id = ?", f.AuthorID)
	where(f.Difficulty != 0, difficultyBand+" = ?", f.Difficulty)
	where(f.Tag != "", id+" IN (SELECT item_id FROM item_tags WHERE bank_id = ? AND tag = ?)", bankID, tagOf(f.Tag))
	where(f.Flag == Commented, id+" IN (SELECT item_id FROM item_comments)")
	if f.NodeID != 0 {
		concepts, err := db.All[int64](read.Raw(`SELECT concept.id FROM nodes concept JOIN nodes topic ON topic.id = concept.parent_id
			WHERE concept.bank_id = ? AND ? IN (concept.id, topic.id, topic.parent_id)`, bankID, f.NodeID))
		if err != nil {
			return nil, err
		}
		// Many concepts hold so many items that testing each row finds a page sooner than listing them.
		const few = 30
		where(len(concepts) <= few, id+" IN (SELECT item_id FROM item_concepts WHERE concept_id IN ?)", concepts)
		where(len(concepts) > few, "EXISTS (SELECT 1 FROM item_concepts WHERE item_id = items.id AND concept_id + 0 IN ?)", concepts)
	}
	switch f.Flag {
	case Attention:
		flagged, err := s.needingAttention(read, bankID)
		return query.Where(id+" IN ?", flagged), err
	case Duplicate:
		flagged, err := s.duplicates(read, bankID)
		return query.Where(id+" IN ?", flagged), err
	}
	return query, nil
}

// duplicateList is remembered until its bank changes, since finding it reads the whole bank.
type duplicateList struct {
	revision int64
	ids      []int64
}

func (s *Service) duplicates(read *gorm.DB, bankID int64) ([]int64, error) {
	revision, err := bank.Revision(read, bankID)
	if err != nil {
		return nil, err
	}
	if kept, ok := s.duplicateLists.Get(bankID); ok && kept.revision == revision {
		return kept.ids, nil
	}
	ids, err := db.All[int64](read.Raw(`SELECT id FROM items WHERE bank_id = @bank AND gist IN (
		SELECT gist FROM items WHERE bank_id = @bank AND status <> 'retired' GROUP BY gist HAVING COUNT(*) > 1) ORDER BY id + 0 DESC LIMIT @limit`,
		map[string]any{"bank": bankID, "limit": MaxChanged}))
	// Inside a write, the revision is one that may never be committed.
	if _, writing := read.Statement.ConnPool.(gorm.TxCommitter); err == nil && !writing {
		s.duplicateLists.Add(bankID, duplicateList{revision, ids})
	}
	return ids, err
}

// List returns a bank's items, newest first.
func (s *Service) List(ctx context.Context, actor access.Actor, bankID int64, filter Filter, listing db.Listing) (page db.Page[Summary], err error) {
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return page, err
	}
	query, err := s.filtered(read, bankID, filter, listing.Search)
	if err != nil {
		return page, err
	}
	found, err := db.PaginateIDs(query, listing)
	ids := found.Rows
	if page.Total, page.AtLeast = found.Total, found.AtLeast; err != nil || len(ids) == 0 {
		return page, err
	}
	if page.Rows, err = loadSummaries(read, ids); err != nil {
		return page, err
	}
	calibrated, err := LoadCalibrated(read, bankID, ids...)
	for i, row := range page.Rows {
		if values, ok := calibrated[row.ID]; ok {
			page.Rows[i].Calibrated = &values
		}
	}
	return page, err
}

// loadSummaries returns items as a list shows them, newest first.
func loadSummaries(read *gorm.DB, ids []int64) ([]Summary, error) {
	summaries, err := db.All[Summary](read.Select(`id, bank_id, version, type, title, a, b, c, s, difficulty_set, all_needed,
			status, serving, passage_key, exam_only, author_id, editor_id, updated_at,
			(SELECT name FROM users WHERE users.id = author_id) AS author_name,
			(SELECT COUNT(*) FROM item_comments WHERE item_id = items.id) AS comments,
			EXISTS (SELECT 1 FROM items twin WHERE twin.bank_id = items.bank_id AND twin.gist = items.gist
				AND twin.id <> items.id AND twin.status <> 'retired') AS duplicate`).Where("id IN ?", ids).Order("id DESC"))
	if err != nil {
		return nil, err
	}
	tags, err := db.All[itemTag](read.Where("item_id IN ?", ids).Order("tag"))
	if err != nil {
		return nil, err
	}
	byItem := map[int64][]string{}
	for _, tag := range tags {
		byItem[tag.ItemID] = append(byItem[tag.ItemID], tag.Tag)
	}
	for i := range summaries {
		summaries[i].Tags = byItem[summaries[i].ID]
	}
	return summaries, fillLinks(read, summaries, ids)
}

// Facets are what a bank's items can be filtered by.
type Facets struct {
	Tags    []string        `json:"tags"`
	Authors []access.Person `json:"authors"`
}

// Facets lists a bank's tags and authors.
func (s *Service) Facets(ctx context.Context, actor access.Actor, bankID int64) (f Facets, err error) {
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return f, err
	}
	if f.Tags, err = db.All[string](read.Raw("SELECT DISTINCT tag FROM item_tags WHERE bank_id = ? ORDER BY tag", bankID)); err != nil {
		return f, err
	}
	f.Authors, err = db.All[access.Person](read.Table("users").Where("EXISTS (SELECT 1 FROM items WHERE author_id = users.id AND bank_id = ?)", bankID).Order("name_key"))
	return f, err
}

// Similar returns items of a bank that share most of their words with some content.
func (s *Service) Similar(ctx context.Context, actor access.Actor, bankID int64, content item.Content) ([]Summary, error) {
	const (
		// Either of two sets of long words finds an item that differs in a word or two.
		probeWords, candidates = 3, 300
		alike, shown           = 0.7, 6
	)
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return nil, err
	}
	question, err := tidy(content)
	if err != nil {
		return nil, err
	}
	words := wordsOf(question)
	longest := slices.SortedStableFunc(slices.Values(words), longestFirst)
	var ids []int64
	for probe := range slices.Chunk(longest[:min(len(longest), 2*probeWords)], probeWords) {
		found, err := db.All[Summary](matchingRare(read, bankID, probe).Select("items.id, search_key").Where("status <> 'retired'").Limit(candidates))
		if err != nil {
			return nil, err
		}
		for _, candidate := range found {
			if overlap(words, strings.Fields(candidate.SearchKey)) >= alike && len(ids) < shown && !slices.Contains(ids, candidate.ID) {
				ids = append(ids, candidate.ID)
			}
		}
	}
	return loadSummaries(read, ids)
}

// overlap is the Jaccard index of two sorted sets.
func overlap(a, b []string) float64 {
	shared := 0
	for _, word := range a {
		if _, found := slices.BinarySearch(b, word); found {
			shared++
		}
	}
	return float64(shared) / float64(len(a)+len(b)-shared)
}
