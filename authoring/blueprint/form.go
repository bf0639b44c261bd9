package blueprint

import (
	"cmp"
	"maps"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/domain/tree"
)

// FormSettings lay out a fixed form.
type FormSettings struct {
	Sections        []Section `json:"sections,omitempty" maxItems:"50"`
	KeepOptionOrder bool      `json:"keep_option_order,omitzero" doc:"Options of choice items are not shuffled."`
}

// Section is a titled run of questions.
type Section struct {
	Title   string  `json:"title,omitempty" maxLength:"200"`
	Shuffle bool    `json:"shuffle,omitzero" doc:"Each student gets the questions in another order. Instructions stay where they are."`
	Entries []Entry `json:"entries" maxItems:"500"`
}

// Entry is one picked item, or a random draw from a unit, topic or concept.
type Entry struct {
	ItemID int64   `json:"item_id,omitzero"`
	NodeID int64   `json:"node_id,omitzero"`
	Count  int     `json:"count,omitzero" minimum:"0" maximum:"500" doc:"How many items to draw. By default, 1."`
	Points float64 `json:"points,omitzero" minimum:"0" maximum:"1000" doc:"For each question. By default, 1; an instruction has none."`
}

// Pick describes a picked item.
type Pick struct {
	ItemID int64     `json:"item_id"`
	Title  string    `json:"title"`
	Type   item.Type `json:"type"`
}

func (f FormSettings) withDefaults() FormSettings {
	f.Sections = slices.Clone(f.Sections)
	for i, section := range f.Sections {
		entries := slices.Clone(section.Entries)
		for j, entry := range entries {
			if entries[j].Points, entries[j].Count = cmp.Or(entry.Points, 1), cmp.Or(entry.Count, 1); entry.ItemID != 0 {
				entries[j].Count = 1
			}
		}
		f.Sections[i].Title, f.Sections[i].Entries = text.Tidy(section.Title), entries
	}
	return f
}

func (f FormSettings) entries() (all []Entry) {
	for _, section := range f.Sections {
		all = append(all, section.Entries...)
	}
	return all
}

func (f FormSettings) picked() map[int64]bool {
	ids := map[int64]bool{}
	for _, entry := range f.entries() {
		if entry.ItemID != 0 {
			ids[entry.ItemID] = true
		}
	}
	return ids
}

func (f FormSettings) drawnFrom() (nodeIDs []int64) {
	for _, entry := range f.entries() {
		if entry.ItemID == 0 {
			nodeIDs = append(nodeIDs, entry.NodeID)
		}
	}
	return nodeIDs
}

func (f FormSettings) check() error {
	const field = "settings.form"
	length, seen := 0, map[int64]bool{}
	for _, entry := range f.entries() {
		switch length += entry.Count; {
		case (entry.ItemID == 0) == (entry.NodeID == 0):
			return fault.Invalid(field, "Each entry of a form names either an item, or a topic or concept to draw from.")
		case entry.ItemID != 0 && seen[entry.ItemID]:
			return fault.Invalid(field, "An item can be in a form only once.")
		case length > MaxLength:
			return fault.Invalid(field, "A test has between 1 and {{limit}} questions.", "limit", MaxLength)
		}
		seen[entry.ItemID] = true
	}
	return nil
}

// fillForm gathers the picked items, and all that each draw could yield.
func (p *Pool) fillForm(read *gorm.DB, bankID int64, whole tree.Tree) (r Readiness, err error) {
	picked, drawnFrom := p.Settings.Form.picked(), p.Settings.Form.drawnFrom()
	p.Tree = whole.Select(drawnFrom)
	if _, err := p.fill(read, bankID, whole); err != nil {
		return r, err
	}
	p.Items, p.Essays = slices.DeleteFunc(p.Items, func(it PoolItem) bool { return picked[it.ItemID] }), nil
	p.findCandidates(drawnFrom)
	loaded, err := items.Load(read, slices.Collect(maps.Keys(picked)))
	if err != nil {
		return r, err
	}
	loaded = slices.DeleteFunc(loaded, func(it items.Item) bool { return it.BankID != bankID })
	if len(loaded) < len(picked) {
		return r, fault.Invalid("settings.form", "Choose one or more items of this bank.")
	}
	inUse, nodeIDs := map[int64]bool{}, drawnFrom
	for _, node := range whole {
		inUse[node.ID] = true
	}
	for _, candidate := range loaded {
		links := slices.DeleteFunc(candidate.Links, func(link item.Link) bool { return !inUse[link.ConceptID] })
		for _, link := range links {
			nodeIDs = append(nodeIDs, link.ConceptID)
		}
		r.Picked = append(r.Picked, Pick{candidate.ID, candidate.Title, candidate.Type})
		r.Notes = append(r.Notes, p.pick(candidate.Summary, links)...)
	}
	p.Tree, p.Settings.NodeIDs = whole.Select(nodeIDs), slices.Compact(slices.Sorted(slices.Values(nodeIDs)))
	r.assessForm(*p)
	p.Settings.MaxLength = max(r.SuggestedLength, 1)
	return r, nil
}

func (p *Pool) findCandidates(nodeIDs []int64) {
	p.Candidates = map[int64][]int{}
	for _, id := range nodeIDs {
		under := map[int64]bool{}
		for _, concept := range p.Tree.Select([]int64{id}).Concepts() {
			under[concept.ID] = true
		}
		p.Candidates[id] = nil
		for place, it := range p.Items {
			if slices.ContainsFunc(it.Links, func(link item.Link) bool { return under[link.ConceptID] }) {
				p.Candidates[id] = append(p.Candidates[id], place)
			}
		}
	}
}

// pick adds a picked item, or says why it cannot be served.
func (p *Pool) pick(candidate items.Summary, links []item.Link) []text.Message {
	switch it := poolItem(candidate, links); {
	case candidate.Status != items.Approved:
		return []text.Message{text.Say("“{{title}}” is not approved. Approve it, or take it out.", "title", candidate.Title)}
	case candidate.Serving == item.Nowhere:
		p.Instructions = append(p.Instructions, it)
	case len(links) == 0:
		return []text.Message{text.Say("“{{title}}” tests only archived concepts. Move it, or take it out.", "title", candidate.Title)}
	case candidate.Serving == item.InPractice:
		return []text.Message{text.Say("“{{title}}” has no recording, so only practice can ask it.", "title", candidate.Title)}
	case candidate.Serving == item.Written:
		p.Essays = append(p.Essays, it)
	default:
		p.Items = append(p.Items, it)
	}
	return nil
}

func (r *Readiness) assessForm(pool Pool) {
	r.Concepts, r.Items, r.Essays = len(pool.Tree.Concepts()), len(pool.Items), len(pool.Essays)
	for _, entry := range pool.Settings.Form.entries() {
		if !pool.isInstruction(entry.ItemID) {
			r.SuggestedLength, r.Points = r.SuggestedLength+entry.Count, r.Points+float64(entry.Count)*entry.Points
		}
	}
	_, short := pool.drawItems(nil)
	switch place := slices.IndexFunc(pool.Tree, func(node tree.Node) bool { return node.ID == short }); {
	case r.SuggestedLength == 0:
		r.Notes = append(r.Notes, text.Say("Add at least one question."))
	case r.Concepts > MaxConcepts:
		r.Notes = append(r.Notes, text.Say("A test covers at most {{limit}} concepts.", "limit", MaxConcepts))
	case place >= 0:
		r.Notes = append(r.Notes, text.Say("“{{name}}” has too few items for what is drawn from it: {{items}}. Draw fewer, or write more.",
			"name", pool.Tree[place].Name, "items", len(pool.Candidates[short])))
	case short != 0:
		r.Notes = append(r.Notes, text.Say("A draw is from a topic that is archived or has no concepts. Take it out."))
	}
	r.Ready = len(r.Notes) == 0
}

func (p Pool) isInstruction(itemID int64) bool {
	return slices.ContainsFunc(p.Instructions, func(it PoolItem) bool { return it.ItemID == itemID })
}
