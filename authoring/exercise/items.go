package exercise

import (
	"cmp"
	"context"
	"html"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/curriculum"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/prose"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// Destination is where accepted drafts go.
type Destination struct {
	BankID   int64     `json:"bank_id"`
	Concepts []Mapping `json:"concepts,omitempty" maxItems:"500"`
	Unit     string    `json:"unit,omitempty" maxLength:"200" doc:"The unit for new concepts. By default, Language."`
	Topic    string    `json:"topic,omitempty" maxLength:"200" doc:"Their topic. By default, Gap-fill."`
}

// Addition is the items that were made.
type Addition struct {
	ItemIDs  []int64 `json:"item_ids"`
	InReview bool    `json:"in_review" doc:"The bank asks for a second person's approval before tests use them."`
}

// escape also keeps a text's own brackets from being read as a gap or as TeX.
func escape(s string) string {
	return strings.NewReplacer("[[", "[ [", `\(`, `\ (`, `\[`, `\ [`).Replace(html.EscapeString(s))
}

func (e *Exercise) gap(d Draft, number int) (gap item.Gap, marker string) {
	gap = item.Gap{Kind: map[Format]item.GapKind{Choice: item.SelectGap, WordBank: item.BankGap, Typed: item.TypedGap, WordForm: item.TypedGap}[e.Format]}
	gap.Answers = []item.Variant{{Text: d.Proposal.Key, Credit: 1}}
	// A list leaves out what is also correct, so that one option is right; typing accepts it.
	for _, word := range d.Review.AlsoCorrect {
		if gap.Kind == item.TypedGap {
			gap.Answers = append(gap.Answers, item.Variant{Text: word, Credit: 1})
		}
	}
	for _, word := range d.Review.Distractors {
		if gap.Kind == item.SelectGap {
			gap.Answers = append(gap.Answers, item.Variant{Text: word})
		}
	}
	// Where the learner's error was a capital, that is what the gap tests.
	gap.CaseMatters = len(d.Proposal.Suggestions) > 0 && strings.EqualFold(d.Proposal.Suggestions[0].Text, d.Proposal.Key)
	if marker = "[[" + strconv.Itoa(number) + "]]"; e.Format == WordForm {
		marker += " (" + escape(d.Review.Hint) + ")"
	}
	return gap, marker
}

// question makes one item: of one draft or, in a passage, of all.
func (e *Exercise) question(drafts []Draft) item.Question {
	first := drafts[0].Review
	if e.Passage == "" && e.Format == Choice {
		body := &item.ChoiceBody{}
		for i, option := range append([]string{drafts[0].Proposal.Key}, first.Distractors...) {
			body.List = append(body.List, item.Option{Text: escape(option), Correct: i == 0})
		}
		return item.Question{Type: item.Choice, Stem: "<p>" + escape(first.Before) + "_____" + escape(first.After) + "</p>", Body: body}
	}
	body, at := &item.GapFillBody{}, 0
	for i, d := range drafts {
		gap, marker := e.gap(d, i+1)
		if body.Gaps = append(body.Gaps, gap); e.Format == WordBank {
			body.Extras = append(body.Extras, d.Review.Distractors...)
		}
		if e.Passage == "" {
			body.Text = escape(first.Before) + marker + escape(first.After)
		} else {
			body.Text, at = body.Text+escape(e.Passage[at:d.Proposal.Start])+marker, d.Proposal.Start+len(d.Proposal.Key)
		}
	}
	// In a passage's word bank, another gap's word may be the one that is also correct.
	words := body.Bank()
	for i, d := range drafts {
		for _, word := range d.Review.AlsoCorrect {
			if slices.Contains(words, word) {
				body.Gaps[i].Answers = append(body.Gaps[i].Answers, item.Variant{Text: word, Credit: 1})
			}
		}
	}
	body.Text = "<p>" + strings.ReplaceAll(body.Text+escape(e.Passage[at:]), "\n", "</p><p>") + "</p>"
	return item.Question{Type: item.GapFill, Body: body}
}

func (e *Exercise) prepare(drafts []Draft, concepts map[string]int64) (items.Prepared, error) {
	var links []item.Link
	var difficulty float64
	for _, d := range drafts {
		difficulty += d.Review.Difficulty / float64(len(drafts))
		id := concepts[d.Proposal.Class]
		if i := slices.IndexFunc(links, func(l item.Link) bool { return l.ConceptID == id }); i >= 0 {
			links[i].Importance = min(links[i].Importance+1, item.MaxImportance)
		} else if len(links) < item.MaxLinks {
			links = append(links, item.Link{ConceptID: id, Importance: 2})
		}
	}
	difficulty = tenths(difficulty)
	return items.Prepare(items.Draft{Content: e.question(drafts).Encode(), Parameters: item.Parameters{B: &difficulty}, Links: links})
}

// conceptsFor finds or makes the concept of each class.
func conceptsFor(tx *gorm.DB, to Destination, drafts []Draft) (map[string]int64, error) {
	ids, names := map[string]int64{}, map[string]string{}
	topic := &tree.Branch{Name: cmp.Or(text.Tidy(to.Topic), "Gap-fill")}
	unit := &tree.Branch{Name: cmp.Or(text.Tidy(to.Unit), "Language"), Children: []*tree.Branch{topic}}
	for _, d := range drafts {
		class := d.Proposal.Class
		m := append(to.Concepts, Mapping{Class: class})
		mapping := m[slices.IndexFunc(m, func(m Mapping) bool { return m.Class == class })]
		if ids[class] = mapping.ConceptID; mapping.ConceptID == 0 && names[class] == "" {
			names[class] = text.Shorten(cmp.Or(text.Tidy(mapping.Name), prose.CaseLike(text.Tidy(strings.ReplaceAll(class, "_", " ")), "Aa"), "Errors"), fault.MaxName)
			topic.Children = append(topic.Children, &tree.Branch{Name: names[class]})
		}
	}
	if len(names) == 0 {
		return ids, nil
	}
	if _, err := curriculum.Graft(tx, to.BankID, tree.Node{}, []*tree.Branch{unit}); err != nil {
		return nil, err
	}
	nodes, err := curriculum.Load(tx, to.BankID)
	child := func(parent int64, name string) int64 {
		all := append(nodes, tree.Node{ParentID: parent, Name: name})
		return all[slices.IndexFunc(all, func(n tree.Node) bool { return n.ParentID == parent && text.Key(n.Name) == text.Key(name) })].ID
	}
	for class, name := range names {
		ids[class] = child(child(child(0, unit.Name), topic.Name), name)
	}
	return ids, err
}

// Add makes items of the accepted drafts that are not in a bank yet.
func (s *Service) Add(ctx context.Context, actor access.Actor, id int64, to Destination) (added Addition, err error) {
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		e, err := load(tx, db.Locked(tx), actor, id)
		if err != nil {
			return err
		}
		if err := bank.BeginEdit(tx, actor, to.BankID); err != nil {
			return err
		}
		drafts := slices.DeleteFunc(e.Drafts, func(d Draft) bool { return d.State != Accepted || d.ItemID != nil })
		if len(drafts) == 0 {
			return fault.Conflict("Accept a draft first.")
		}
		concepts, err := conceptsFor(tx, to, drafts)
		if err != nil {
			return err
		}
		groups := [][]Draft{drafts}
		if e.Passage == "" {
			groups = slices.Collect(slices.Chunk(drafts, 1))
		}
		prepared := make([]items.Prepared, len(groups))
		for i, group := range groups {
			if prepared[i], err = e.prepare(group, concepts); err != nil {
				return err
			}
		}
		inserted, err := items.Insert(tx, actor, to.BankID, prepared)
		if err != nil {
			return err
		}
		added = Addition{InReview: inserted[0].Status == items.InReview}
		for i, group := range groups {
			added.ItemIDs = append(added.ItemIDs, inserted[i].ID)
			for d := range group {
				group[d].ItemID = &inserted[i].ID
			}
		}
		if err := db.Insert(db.Replacing(tx, []string{"exercise_id", "position"}, "item_id"), drafts); err != nil {
			return err
		}
		if err := e.remember(tx, to.BankID, concepts); err != nil {
			return err
		}
		return s.suggester.Refresh(tx, actor)
	})
	return added, err
}

// remember keeps the bank and its concepts, which the owner's next exercise starts from.
func (e *Exercise) remember(tx *gorm.DB, bankID int64, concepts map[string]int64) error {
	e.Concepts = slices.DeleteFunc(e.Concepts, func(m Mapping) bool { return e.BankID == nil || *e.BankID != bankID || concepts[m.Class] != 0 })
	for _, class := range slices.Sorted(maps.Keys(concepts)) {
		e.Concepts = append(e.Concepts, Mapping{Class: class, ConceptID: concepts[class]})
	}
	return tx.Select("bank_id", "concepts").Updates(&Exercise{ID: e.ID, BankID: &bankID, Concepts: e.Concepts}).Error
}
