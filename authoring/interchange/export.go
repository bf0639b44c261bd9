package interchange

import (
	"context"
	"slices"
	"strings"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/interchange/archive"
	"github.com/ogive/ogive/authoring/interchange/gift"
	"github.com/ogive/ogive/authoring/interchange/itemsheet"
	"github.com/ogive/ogive/authoring/interchange/moodlexml"
	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/authoring/interchange/qti"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/media"
)

// Format is one that can be written.
type Format struct {
	Extension, ContentType string
	Write                  func(*parcel.Parcel) ([]byte, error)
	// lacks is what the format cannot hold of any bank.
	lacks text.Message
}

// lossless is the format that also takes retired items.
const lossless = "ogive"

// Formats are those that can be written, by name.
var Formats = map[string]Format{
	lossless: {".ogive.zip", "application/zip", archive.Write,
		text.Say("It holds the curriculum and every item, with weights, notes, parameters and media. Earlier versions, comments, rubrics and students’ answers are only in a backup.")},
	"moodle-xml": {".xml", "application/xml", moodlexml.Write,
		text.Say("Moodle XML cannot hold the curriculum’s weights and notes, item parameters, review status or more than one concept for an item. Retired items are left out.")},
	"gift": {".gift.txt", "text/plain; charset=utf-8", gift.Write,
		text.Say("GIFT cannot hold gap-fill or ordering items, the curriculum’s weights and notes, item parameters, review status or more than one concept for an item. Retired items are left out.")},
	"qti": {".qti.zip", "application/zip", qti.Write,
		text.Say("QTI 2.1 cannot hold tags, the curriculum’s weights and notes, item parameters, review status or more than one concept for an item. Retired items are left out.")},
	"xlsx": {".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", itemsheet.Write,
		text.Say("A workbook cannot hold pictures, recordings, calibrated values, review status or more than one concept for an item. Retired items are left out.")},
}

// Export is a bank in some format, with all that the format could not hold.
type Export struct {
	Report
	FileName    string       `json:"file_name"`
	Items       int          `json:"items" doc:"How many are in the file."`
	Lacks       text.Message `json:"lacks"`
	ContentType string       `json:"-"`
	Bytes       []byte       `json:"-"`
}

// Export writes a bank, or the part of it under a node.
func (s *Service) Export(ctx context.Context, actor access.Actor, bankID int64, formatName string, nodeID int64) (Export, error) {
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return Export{}, err
	}
	format, known := Formats[formatName]
	if !known {
		return Export{}, fault.Invalid("format", "“{{format}}” is not a format that Ogive writes.", "format", formatName)
	}
	p, err := pack(read, bankID, nodeID, formatName == lossless)
	if err != nil {
		return Export{}, err
	}
	data, err := format.Write(p)
	report := reportOn(p)
	if len(data) > MaxFileBytes || len(p.Entries) > parcel.MaxQuestions {
		report.Simplified = slices.Insert(report.Simplified, 0, Finding{Where: text.Say("The whole file"), Reason: text.Say("It is larger than Ogive imports at once. To bring it back, export one unit at a time.")})
	}
	return Export{report, p.Title + format.Extension, len(p.Entries) - len(report.Skipped), format.lacks, format.ContentType, data}, err
}

type storedNode struct {
	tree.Node
	Archived bool
}

// pack loads a bank into a parcel, with its items in the order of the curriculum.
func pack(read *gorm.DB, bankID, nodeID int64, withRetired bool) (*parcel.Parcel, error) {
	name, err := db.One[string](read.Table("banks").Select("name").Where("id = ?", bankID))
	if err != nil {
		return nil, err
	}
	p := parcel.New(name)
	query := read.Table("items").Select("id").Where("bank_id = ? AND (status <> 'retired' OR ? AND fingerprint <> ?)", bankID, withRetired, undone).Order("id")
	if nodeID != 0 {
		query = query.Where(`id IN (SELECT item_id FROM item_concepts JOIN nodes concept ON concept.id = concept_id
			JOIN nodes topic ON topic.id = concept.parent_id WHERE ? IN (concept.id, topic.id, topic.parent_id))`, nodeID)
	}
	ids, err := db.All[int64](query)
	if err != nil {
		return nil, err
	}
	used, files, err := packItems(read, p, bankID, ids)
	if err != nil {
		return nil, err
	}
	if p.Nodes, err = packNodes(read, bankID, nodeID, used); err != nil {
		return nil, err
	}
	places, paths := map[int64]int{}, p.Paths()
	for i, node := range p.Nodes {
		places[node.ID], files = i, append(files, mediaIn(node.Note)...)
	}
	slices.SortStableFunc(p.Entries, func(a, b *parcel.Entry) int { return places[a.Links[0].ConceptID] - places[b.Links[0].ConceptID] })
	for _, e := range p.Entries {
		e.Where = text.Say("{{concept}}", "concept", strings.Join(slices.Compact(slices.Clone(paths[e.Links[0].ConceptID])), " › "))
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(files))) {
		if file, err := media.Load(read, id); err == nil {
			p.Media[id] = file
		} else if !fault.Is(err, fault.CodeNotFound) {
			return nil, err
		}
	}
	return p, nil
}

func packItems(read *gorm.DB, p *parcel.Parcel, bankID int64, ids []int64) (concepts map[int64]bool, files []string, err error) {
	calibrated, err := items.LoadCalibrated(read, bankID)
	if err != nil {
		return nil, nil, err
	}
	concepts = map[int64]bool{}
	for some := range slices.Chunk(ids, batchSize) {
		loaded, err := items.Load(read, some)
		if err != nil {
			return nil, nil, err
		}
		for _, stored := range slices.Backward(loaded) {
			e := &parcel.Entry{Name: parcel.Excerpt(stored.Title), Links: stored.Links, AllNeeded: stored.AllNeeded, Parameters: stored.Parameters, Tags: stored.Tags, Status: stored.Status}
			if e.Question, err = stored.Content.Decode(); err != nil {
				return nil, nil, err
			}
			if values, ok := calibrated[stored.ID]; ok {
				e.Calibrated = &values
			}
			for _, link := range e.Links {
				concepts[link.ConceptID] = true
			}
			p.Entries, files = append(p.Entries, e), append(files, mediaOf(stored.Content)...)
		}
	}
	return concepts, files, nil
}

// packNodes returns the nodes under a root, which is 0 for all, and any others that items use, even if archived.
func packNodes(read *gorm.DB, bankID, root int64, used map[int64]bool) ([]tree.Node, error) {
	stored, err := db.All[storedNode](read.Table("nodes").Select("id, COALESCE(parent_id, 0) AS parent_id, level, name, weight, note, archived").Where("bank_id = ?", bankID).Order("position, id"))
	all, archived, under := make([]tree.Node, len(stored)), map[int64]bool{}, map[int64]bool{root: true}
	for i, node := range stored {
		all[i], archived[node.ID] = node.Node, node.Archived
	}
	all = tree.Arrange(all)
	for _, node := range all {
		under[node.ID] = node.ID == root || under[node.ParentID] && !archived[node.ID]
	}
	for _, node := range slices.Backward(all) {
		if used[node.ID] = used[node.ID] || under[node.ID]; used[node.ID] {
			used[node.ParentID] = true
		}
	}
	return slices.DeleteFunc(all, func(node tree.Node) bool { return !used[node.ID] }), err
}

// Template returns the workbook that teachers fill in.
func Template(actor access.Actor) ([]byte, error) {
	if err := actor.Require(access.ReadBanks); err != nil {
		return nil, err
	}
	return itemsheet.Template()
}
