package exercise

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/distractor"
	"github.com/ogive/ogive/authoring/english"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

func (d *Draft) gap() distractor.Gap {
	return distractor.Gap{Before: d.Review.Before, Key: d.Proposal.Key, After: d.Review.After}
}

func (d *Draft) findNames() {
	if d.Proposal.Source.Original != "" {
		d.Names = english.Load().Names(d.gap().Sentence())
	}
}

// Verdict is a teacher's word on a draft.
type Verdict struct {
	State  State  `json:"state" enum:"pending,accepted,rejected"`
	Review Review `json:"review"`
}

// tidyAround keeps the spaces that touch the gap.
func tidyAround(before, after string) (string, string) {
	before, after = text.Tidy(before+"|"), text.Tidy("|"+after)
	return before[:len(before)-1], after[1:]
}

// tidy also leaves each word in one list only.
func (r Review) tidy(key string) Review {
	seen := []string{"", key}
	for _, list := range []*[]string{&r.AlsoCorrect, &r.Distractors, &r.Dropped} {
		kept := []string{}
		for _, word := range *list {
			if word = text.Shorten(text.Tidy(word), item.MaxTypedChars); !slices.Contains(seen, word) {
				kept, seen = append(kept, word), append(seen, word)
			}
		}
		*list = kept
	}
	r.Before, r.After = tidyAround(r.Before, r.After)
	r.Hint = text.Tidy(r.Hint)
	return r
}

// Review stores a verdict, and refuses to accept a draft that would not make an item.
func (s *Service) Review(ctx context.Context, actor access.Actor, id int64, position int, verdict Verdict) (draft Draft, err error) {
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		e, err := load(tx, db.Locked(tx), actor, id)
		switch {
		case err != nil:
			return err
		case position >= len(e.Drafts):
			return fault.NotFound()
		case e.Drafts[position].ItemID != nil, e.Passage != "" && e.Added > 0:
			return fault.Conflict("This is already in a bank. Edit the item there.")
		}
		draft = e.Drafts[position]
		if e.Passage != "" {
			verdict.Review.Before, verdict.Review.After = draft.Review.Before, draft.Review.After
		}
		draft.State, draft.Review = verdict.State, verdict.Review.tidy(draft.Proposal.Key)
		switch {
		case draft.State != Accepted:
		case len(draft.Review.Distractors) == 0 && (e.Format == Choice || e.Format == WordBank && e.Passage == ""):
			return fault.Invalid("review.distractors", "Add at least one distractor.")
		case draft.Review.Hint == "" && e.Format == WordForm:
			return fault.Invalid("review.hint", "Give the word to form the key from.")
		}
		return tx.Where("exercise_id = ? AND position = ?", id, position).Select("state", "review").Updates(&draft).Error
	})
	if err == nil {
		draft.findNames()
	}
	return draft, err
}

// Reviews returns what teachers have said of suggestions, for the suggester to learn from.
func Reviews(read *gorm.DB) (examples []distractor.Example, err error) {
	const most = 100_000
	drafts, err := db.All[Draft](read.Where("state = ?", Accepted).Order("exercise_id DESC, position").Limit(most))
	for _, d := range drafts {
		for source, words := range [...][]string{distractor.Accepted: d.Review.Distractors, distractor.Rejected: d.Review.Dropped, distractor.AlsoCorrect: d.Review.AlsoCorrect} {
			if len(words) > 0 {
				examples = append(examples, distractor.Example{Gap: d.gap(), Source: distractor.Source(source), Words: words})
			}
		}
	}
	return examples, err
}

// Sources returns where an item came from: one source, or none if it was not made here.
func (s *Service) Sources(ctx context.Context, actor access.Actor, bankID, itemID int64) (sources []Source, err error) {
	read := s.db.Read(ctx)
	if err := bank.Require(read, actor, bankID, bank.View); err != nil {
		return nil, err
	}
	drafts, err := db.All[Draft](read.Where("item_id = (SELECT id FROM items WHERE id = ? AND bank_id = ?)", itemID, bankID).Limit(1))
	for _, d := range drafts {
		sources = append(sources, d.Proposal.Source)
	}
	return sources, err
}
