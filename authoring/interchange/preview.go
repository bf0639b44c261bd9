package interchange

import (
	"context"
	"encoding/base64"
	"math/rand/v2"
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/markup"
)

// Service is the package's entry point.
type Service struct{ db *db.DB }

// New returns the service.
func New(database *db.DB) *Service { return &Service{database} }

// Upload is a file of questions, or pasted text.
type Upload struct {
	File      []byte `json:"file"`
	FileName  string `json:"file_name" required:"false" maxLength:"300" doc:"It names the concept of questions that have no category."`
	ConceptID int64  `json:"concept_id,omitzero" doc:"Put every item in this concept, whatever the file says."`
}

// Shown is an item of a file as a student would see it, with its key.
type Shown struct {
	Where     text.Message   `json:"where"`
	Path      []string       `json:"path" doc:"Its unit, topic and concept in the file."`
	Prompt    item.Prompt    `json:"prompt"`
	Verdict   item.Verdict   `json:"verdict" doc:"Its key, as an answer."`
	Notes     []text.Message `json:"notes"`
	Duplicate bool           `json:"duplicate" doc:"The bank has it already."`
}

// Preview is what an import would do.
type Preview struct {
	Report
	Format     string            `json:"format"`
	New        int               `json:"new"`
	Duplicates int               `json:"duplicates"`
	ByType     map[item.Type]int `json:"by_type" doc:"Of the new items."`
	Nodes      int               `json:"nodes" doc:"The units, topics and concepts in the file."`
	Items      db.Page[Shown]    `json:"items"`
	Media      map[string]string `json:"media" doc:"A data URL for each address on this page, since nothing is stored yet."`
}

// plan is a file beside a bank.
type plan struct {
	Contents
	fresh []Ready
	// newestID is the bank's newest item when duplicates were looked for.
	newestID int64
}

func (s *Service) plan(ctx context.Context, actor access.Actor, bankID int64, upload Upload) (p plan, err error) {
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.Edit); err != nil {
		return p, err
	}
	if p.Contents, err = Read(upload.File, upload.FileName); err != nil {
		return p, err
	}
	p.fresh, p.newestID, err = withoutDuplicates(read, bankID, 0, p.Ready)
	return p, err
}

// undone is the fingerprint of an item whose import was undone, so that it can be imported again.
const undone = 0

// withoutDuplicates drops what the bank's items after an id already are, or were when first saved.
func withoutDuplicates(read *gorm.DB, bankID, afterID int64, ready []Ready) (fresh []Ready, newestID int64, err error) {
	newestID, err = db.One[int64](read.Raw("SELECT COALESCE(MAX(id), 0) FROM items WHERE bank_id = ?", bankID))
	if err != nil || newestID <= afterID {
		return ready, afterID, err
	}
	existing, err := db.All[items.Summary](lookalikes(read, bankID, ready).Select("id, fingerprint, gist, status").Where("id > ? AND id <= ?", afterID, newestID))
	if err != nil {
		return nil, 0, err
	}
	fingerprints, byGist := make(map[int64]bool, len(existing)), map[int64][]int64{}
	for _, summary := range existing {
		if fingerprints[summary.Fingerprint] = true; summary.Fingerprint != undone || summary.Status != items.Retired {
			byGist[summary.Gist] = append(byGist[summary.Gist], summary.ID)
		}
	}
	fresh = slices.DeleteFunc(slices.Clone(ready), func(r Ready) bool { return fingerprints[r.Summary.Fingerprint] })
	// An item that was edited or exported has other bytes, so those with the same words are compared.
	var similar []int64
	gists, essences := map[int64]bool{}, map[string]bool{}
	for _, r := range fresh {
		if !gists[r.Summary.Gist] && byGist[r.Summary.Gist] != nil {
			similar, gists[r.Summary.Gist] = append(similar, byGist[r.Summary.Gist]...), true
		}
	}
	for ids := range slices.Chunk(similar, batchSize) {
		loaded, err := items.Load(read, ids)
		if err != nil {
			return nil, 0, err
		}
		for _, stored := range loaded {
			essences[essence(stored.Content)] = true
		}
	}
	return slices.DeleteFunc(fresh, func(r Ready) bool { return gists[r.Summary.Gist] && essences[essence(r.Draft.Content)] }), newestID, nil
}

// lookalikes starts a query for a bank's items that includes all possible duplicates.
func lookalikes(read *gorm.DB, bankID int64, ready []Ready) *gorm.DB {
	// For a larger file, the whole bank is read sooner than it is searched.
	const mostSearched = 5000
	if len(ready) > mostSearched {
		return read.Where("bank_id = ?", bankID)
	}
	fingerprints, gists := make([]int64, len(ready)), make([]int64, len(ready))
	for i, r := range ready {
		fingerprints[i], gists[i] = r.Summary.Fingerprint, r.Summary.Gist
	}
	return read.Where("id IN (SELECT id FROM items WHERE bank_id + 0 = ? AND fingerprint IN ? UNION SELECT id FROM items WHERE bank_id = ? AND gist IN ?)", bankID, fingerprints, bankID, gists)
}

var paragraphs = strings.NewReplacer("<p>", "", "</p>", "")

// essence is an item's wording and key.
func essence(content item.Content) string {
	q, err := content.Decode()
	if err != nil {
		return string(content.Body)
	}
	parts := append(q.Body.Lines(), string(q.Type), q.Stem)
	if q.Passage != nil {
		parts = append(parts, q.Passage.Text)
	}
	// Formatting stays, since an underlined word can be all that tells two items apart.
	return markup.Clean(paragraphs.Replace(strings.Join(parts, "\n")) + "<br>")
}

// Preview reads a file, and renders one page of its items. It stores nothing.
func (s *Service) Preview(ctx context.Context, actor access.Actor, bankID int64, upload Upload, listing db.Listing) (Preview, error) {
	p, err := s.plan(ctx, actor, bankID, upload)
	if err != nil {
		return Preview{}, err
	}
	preview := Preview{Report: reportOn(p.Parcel), Format: p.Format, New: len(p.fresh), Duplicates: len(p.Ready) - len(p.fresh),
		ByType: countTypes(p.fresh), Nodes: len(p.Nodes), Media: map[string]string{}}
	words := text.Words(listing.Search)
	found := slices.DeleteFunc(slices.Clone(p.Ready), func(r Ready) bool {
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(r.Summary.SearchKey, word) })
	})
	offset, size := listing.Window()
	preview.Items.Total = int64(len(found))
	paths := p.Paths()
	for _, r := range found[min(offset, len(found)):min(offset+size, len(found))] {
		q, err := r.Draft.Content.Decode()
		if err != nil {
			return Preview{}, err
		}
		order := q.Order(rand.New(rand.NewPCG(1, 2)))
		slices.Sort(order)
		preview.Items.Rows = append(preview.Items.Rows, Shown{
			r.Entry.Where, paths[r.Draft.Links[0].ConceptID], q.Prompt(order), q.Verdict(order, item.Marked{Answer: q.Body.Key(), Score: 1}), r.Entry.Notes,
			!slices.ContainsFunc(p.fresh, func(other Ready) bool { return other.Entry == r.Entry }),
		})
		for _, id := range mediaOf(r.Draft.Content) {
			if file, ok := p.Media[id]; ok {
				preview.Media[file.Address()] = "data:" + file.ContentType + ";base64," + base64.StdEncoding.EncodeToString(file.Bytes)
			}
		}
	}
	return preview, nil
}

func mediaIn(texts ...string) (ids []string) {
	for _, s := range texts {
		for _, found := range item.MediaAddress.FindAllStringSubmatch(s, -1) {
			ids = append(ids, found[1])
		}
	}
	return ids
}

func mediaOf(content item.Content) []string {
	ids := mediaIn(content.Stem, content.Feedback, string(content.Body))
	if content.Passage != nil {
		ids = append(ids, mediaIn(content.Passage.Text)...)
	}
	return ids
}
