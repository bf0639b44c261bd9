package blueprint

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/ogive/ogive/domain/item"
)

// FormItem is one position of a drawn form.
type FormItem struct {
	PoolItem
	// Section is the title of its section, which may be empty.
	Section string
	// Points is 0 for an instruction, and only for one.
	Points float64
}

// DrawForm draws one student's form from a fixed test's pool, in order. No item
// comes twice, and the items on a passage stay together.
func (p Pool) DrawForm(rng *rand.Rand) (form []FormItem) {
	byID := map[int64]PoolItem{}
	for _, it := range slices.Concat(p.Items, p.Essays, p.Instructions) {
		byID[it.ItemID] = it
	}
	drawn, _ := p.drawItems(rng)
	for _, section := range p.Settings.Form.Sections {
		var run []FormItem
		flush := func() {
			if section.Shuffle {
				rng.Shuffle(len(run), func(i, j int) { run[i], run[j] = run[j], run[i] })
			}
			form, run = append(form, byPassage(run)...), nil
		}
		for _, entry := range section.Entries {
			switch {
			case p.isInstruction(entry.ItemID):
				flush()
				form = append(form, FormItem{byID[entry.ItemID], section.Title, 0})
			case entry.ItemID != 0:
				run = append(run, FormItem{byID[entry.ItemID], section.Title, entry.Points})
			default:
				for _, place := range drawn[:entry.Count] {
					run = append(run, FormItem{p.Items[place], section.Title, entry.Points})
				}
				drawn = drawn[entry.Count:]
			}
		}
		flush()
	}
	return form
}

// byPassage moves each item on a passage up behind the first on it.
func byPassage(run []FormItem) []FormItem {
	first, rank := map[string]int{}, map[int64]int{}
	for i, it := range run {
		if _, seen := first[it.Passage]; !seen || it.Passage == "" {
			first[it.Passage] = i
		}
		rank[it.ItemID] = first[it.Passage]
	}
	slices.SortStableFunc(run, func(a, b FormItem) int { return cmp.Compare(rank[a.ItemID], rank[b.ItemID]) })
	return run
}

// drawItems returns a place in p.Items for each drawn question, or the node that
// has too few. Draws may overlap, as a topic and its concept do, so this is a
// bipartite matching (Kuhn's): it succeeds with every rng or with none. A nil rng does not shuffle.
func (p Pool) drawItems(rng *rand.Rand) (places []int, shortNodeID int64) {
	var candidates [][]int
	takenBy := map[int]int{}
	var seat func(slot int, tried map[int]bool) bool
	seat = func(slot int, tried map[int]bool) bool {
		at := slices.IndexFunc(candidates[slot], func(place int) bool { _, taken := takenBy[place]; return !taken })
		if at < 0 {
			at = slices.IndexFunc(candidates[slot], func(place int) bool {
				fresh := !tried[place]
				tried[place] = true
				return fresh && seat(takenBy[place], tried)
			})
		}
		if at >= 0 {
			places[slot], takenBy[candidates[slot][at]] = candidates[slot][at], slot
		}
		return at >= 0
	}
	for _, entry := range p.Settings.Form.entries() {
		if entry.ItemID != 0 {
			continue
		}
		own := slices.Clone(p.Candidates[entry.NodeID])
		if rng != nil {
			rng.Shuffle(len(own), func(i, j int) { own[i], own[j] = own[j], own[i] })
		}
		for range entry.Count {
			if candidates, places = append(candidates, own), append(places, 0); !seat(len(places)-1, map[int]bool{}) {
				return nil, entry.NodeID
			}
		}
	}
	return places, 0
}

// Order draws the order of a question's options. Only choices can keep their
// authored order: that of matching or ordering is the key.
func (f FormSettings) Order(question item.Question, rng *rand.Rand) item.Order {
	order := question.Order(rng)
	if f.KeepOptionOrder && (question.Type == item.Choice || question.Type == item.MultiChoice) {
		slices.Sort(order)
	}
	return order
}
