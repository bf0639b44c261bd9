package exercise

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/corpus"
	"github.com/ogive/ogive/authoring/distractor"
	"github.com/ogive/ogive/authoring/english"
	"github.com/ogive/ogive/authoring/suggestion"
	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/prose"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
)

// seed is a gap before it has distractors.
type seed struct {
	distractor.Gap
	class string
	// written is the learner's error, and alternatives are other corrections.
	written      string
	alternatives []string
	source       Source
	// start is the key's place in a text, and sentence that of its sentence in a corpus.
	start, sentence int
}

// Create makes the drafts of a plan.
func (s *Service) Create(ctx context.Context, actor access.Actor, plan Plan) (Exercise, error) {
	if err := actor.Require(access.WriteBanks); err != nil {
		return Exercise{}, err
	}
	plan.Format = cmp.Or(plan.Format, Choice)
	e, seeds, around, err := sow(s.db.Read(ctx), actor, plan)
	if err != nil {
		return Exercise{}, err
	}
	if len(seeds) == 0 {
		return Exercise{}, fault.Invalid("gaps", "Nothing here makes a gap. Choose other words or errors.")
	}
	if e.Name, err = fault.Name("name", cmp.Or(text.Tidy(plan.Name), e.Name)); err != nil {
		return Exercise{}, err
	}
	model, err := s.suggester.Model(ctx)
	if err != nil {
		return Exercise{}, err
	}
	e.OwnerID, e.NameKey, e.Format, e.English, e.Concepts = actor.ID, text.Key(e.Name), plan.Format, !around.Foreign, []Mapping{}
	drafts := make([]Draft, len(seeds))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, seed := range seeds {
		seed.source.Name = cmp.Or(seed.source.Name, e.Name)
		group.Go(func() error {
			drafts[i] = e.draft(i, seed, seeds, model, around)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return Exercise{}, err
	}
	if err := s.db.Write(ctx, func(tx *gorm.DB) error {
		last, err := db.All[Exercise](tx.Select("bank_id, concepts").Where("owner_id = ? AND bank_id IS NOT NULL", actor.ID).Order("id DESC").Limit(1))
		if len(last) > 0 {
			e.BankID, e.Concepts = last[0].BankID, last[0].Concepts
		}
		if err = cmp.Or(err, tx.Create(&e).Error); err != nil {
			return err
		}
		for i := range drafts {
			drafts[i].ExerciseID = e.ID
		}
		return db.Insert(tx, drafts)
	}); err != nil {
		return Exercise{}, err
	}
	return s.Get(ctx, actor, e.ID)
}

// sow finds the gaps of a text or a corpus, and the words around them.
func sow(read *gorm.DB, actor access.Actor, plan Plan) (e Exercise, seeds []seed, around *distractor.Usage, err error) {
	if plan.CorpusID != 0 {
		c, err := corpus.Readable(read, actor, plan.CorpusID)
		if err != nil {
			return e, nil, nil, err
		}
		seeds, err = fromCorpus(read, c, actor.ID, plan)
		var sentences strings.Builder
		for _, s := range seeds {
			sentences.WriteString(s.Sentence() + "\n\n")
		}
		around = distractor.NewUsage(sentences.String())
		around.Foreign = !c.English
		return Exercise{CorpusID: &c.ID, Name: c.Name}, seeds, around, err
	}
	r, err := readText(plan)
	if err != nil {
		return e, nil, nil, err
	}
	if plan.Gaps == nil {
		plan.Gaps = r.choose(plan.Rule, plan.Passage)
	}
	if e.Name = text.Shorten(r.words[0].sentence.In(r.text), 60); plan.Passage {
		e.Passage = r.text
	}
	seeds, err = r.seeds(plan.Gaps, plan.Rule.By)
	return e, seeds, distractor.NewUsage(r.text), err
}

// considered is how far down the suggestions a draft looks for words that are surely wrong.
const considered = 40

// wanted is how many distractors a gap starts with. A passage's word bank has a spare word for every fourth gap.
func (e *Exercise) wanted(position int) int {
	switch {
	case e.Format == Choice, e.Format == WordBank && e.Passage == "":
		return 3
	case e.Format == WordBank && position%4 == 0:
		return 1
	}
	return 0
}

func (e *Exercise) draft(position int, s seed, all []seed, model *distractor.Model, around *distractor.Usage) Draft {
	p, wanted := english.Load(), e.wanted(position)
	review := Review{Before: s.Before, After: s.After, AlsoCorrect: s.alternatives}
	request := distractor.Request{Gap: s.Gap, Around: around, Taken: append([]string{s.written}, s.alternatives...)}
	if s.Key == Nothing {
		request.Key = s.written
	}
	key := p.Find(prose.Fold(request.Key))
	tag := p.Tag(p.Slot(s.Before, s.After), request.Key).Main()
	if written := p.Find(prose.Fold(s.written)); e.English && written != key && !p.Grammatical(key) {
		request.Forms = s.class == verbForms || written != 0 && p.Lemma(written, tag) == p.Lemma(key, tag)
	}
	if e.Format == WordBank && e.Passage != "" {
		for _, other := range all {
			request.Taken = append(request.Taken, other.Key)
		}
	}
	suggestions := model.Suggest(request, considered)
	if e.English && p.Is(key, "article") {
		suggestions = articleOptions(s, suggestions)
	}
	if s.written != "" {
		suggestions = slices.Insert(suggestions, 0, distractor.Suggestion{Text: s.written, Why: text.Say("The learner wrote this")})
	}
	if request.Forms && len(suggestions) < wanted {
		request.Forms = false
		suggestions = append(suggestions, model.Suggest(request, considered)...)
	}
	review.Distractors, suggestions = pick(suggestions, wanted)
	if e.Format == WordForm && e.English && key != 0 {
		if review.Hint = p.Spelling(p.Stem(key, tag)); s.class == verbForms || s.written != "" {
			review.Hint = p.Spelling(p.Lemma(key, tag))
		}
	}
	review.Difficulty = e.difficulty(s, key, suggestions, review.Distractors)
	return Draft{Position: position, State: Pending, Review: review.tidy(s.Key), Sentence: s.sentence, Proposal: Proposal{s.Key, s.class, s.start, s.source, suggestions}}
}

// pick takes the first words that raise no doubt, and doubtful ones only to
// have two. It keeps the best suggestions, and enough sure ones to swap in.
func pick(all []distractor.Suggestion, wanted int) (chosen []string, kept []distractor.Suggestion) {
	const half = suggestion.Shown / 2
	sure, doubtful := 0, []string{}
	for i, offered := range all {
		if offered.Doubtful() && len(doubtful) < half && i < suggestion.Shown {
			kept, doubtful = append(kept, offered), append(doubtful, offered.Text)
		} else if !offered.Doubtful() && (sure < half || i < suggestion.Shown) {
			if kept, sure = append(kept, offered), sure+1; sure <= wanted {
				chosen = append(chosen, offered.Text)
			}
		}
	}
	return append(chosen, doubtful[:min(max(min(wanted, 2)-len(chosen), 0), len(doubtful))]...), kept
}

// articleOptions puts first what tests articles: the others, and none.
func articleOptions(s seed, suggestions []distractor.Suggestion) (options []distractor.Suggestion) {
	model := cmp.Or(strings.Trim(s.Key, Nothing), s.written)
	for _, article := range []string{"a", "an", "the", Nothing} {
		article = prose.CaseLike(article, model)
		if article == s.Key || article == s.written || article == Nothing && prose.Opens(s.Before) {
			continue
		}
		option := distractor.Suggestion{Text: article, Why: text.Say("Often confused with the key")}
		if i := slices.IndexFunc(suggestions, func(o distractor.Suggestion) bool { return o.Text == article }); i >= 0 {
			option = suggestions[i]
			suggestions = slices.Delete(suggestions, i, i+1)
		}
		options = append(options, option)
	}
	// Other determiners mostly fit too.
	for i := range suggestions {
		suggestions[i].Doubt = text.Say("It fits the words around the gap.")
	}
	return append(options, suggestions...)
}

// difficulty is a first guess, on the scale of b: rare keys, close distractors,
// long sentences, real errors and typing make an item harder.
func (e *Exercise) difficulty(s seed, key english.Word, suggestions []distractor.Suggestion, chosen []string) float64 {
	b := -0.4 + 0.02*float64(min(len(prose.Words(s.Sentence())), 35)-15)
	if p := english.Load(); e.English && key != 0 && !p.Grammatical(key) {
		b += 0.8 * min(max(-float64(p.Frequency(key))-4, -1), 2)
	}
	for _, offered := range suggestions {
		if slices.Contains(chosen, offered.Text) {
			b += 0.6 * float64(offered.Similarity) / float64(len(chosen))
		}
	}
	if s.written != "" {
		b += 0.4
	}
	b += map[Format]float64{Typed: 1.1, WordForm: 0.4}[e.Format]
	return tenths(min(max(b, -2.5), 2.5))
}

// tenths rounds, and never to a negative zero.
func tenths(x float64) float64 {
	return float64(int(math.Round(10*x))) / 10
}
