package exercise

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/corpus"
	"github.com/ogive/ogive/authoring/corpus/corpusfile"
	"github.com/ogive/ogive/authoring/distractor"
	"github.com/ogive/ogive/authoring/english"
	"github.com/ogive/ogive/domain/prose"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/db"
)

// Nothing is the option that stands for no word.
const Nothing = "—"

// fromCorpus takes the best gaps from the first sentences that the owner has not used yet.
func fromCorpus(read *gorm.DB, c corpus.Corpus, ownerID int64, plan Plan) ([]seed, error) {
	plan.Rule.Count = cmp.Or(plan.Rule.Count, 12)
	query := corpus.Matching(read, c.ID, corpus.Filter{Types: plan.Types}, plan.Search).
		Where("position NOT IN (SELECT sentence FROM exercise_drafts JOIN exercises ON exercises.id = exercise_id WHERE exercises.corpus_id = ? AND owner_id = ? AND NOT archived)", c.ID, ownerID)
	considered := 100 + 10*plan.Rule.Count
	if c.Errors > 0 {
		query, considered = query.Where("edits <> '[]'"), 300+40*plan.Rule.Count
	}
	rows, err := db.All[corpus.Row](query.Limit(considered))
	if err != nil || c.Errors > 0 {
		return fromErrors(rows, c, plan), err
	}
	var whole strings.Builder
	sentences := make([]prose.Span, len(rows))
	for i, row := range rows {
		sentences[i].Start = whole.Len()
		whole.WriteString(text.Tidy(row.Text) + "\n")
		sentences[i].End = whole.Len() - 1
	}
	r := newReader(whole.String(), sentences, plan.Format)
	if plan.Search != "" {
		plan.Rule.By, plan.Rule.List = "list", ""
		for _, found := range corpus.Find(r.text, plan.Search) {
			plan.Rule.List += " " + found.In(r.text)
		}
	}
	seeds, err := r.seeds(r.choose(plan.Rule, false), plan.Rule.By)
	for i, s := range seeds {
		seeds[i].sentence, seeds[i].source = rows[s.sentence].Position, Source{Name: c.Name, Document: rows[s.sentence].Document}
	}
	return seeds, err
}

func fromErrors(rows []corpus.Row, c corpus.Corpus, plan Plan) (seeds []seed) {
	type option struct {
		seed
		worth float64
	}
	var options []option
	for _, row := range rows {
		for i, edit := range row.Edits {
			if !(corpus.Filter{Types: plan.Types}).Allows(edit.Type) {
				continue
			}
			slip, ok := row.Slip(i)
			if !ok || !usable(slip, c.English, plan) {
				continue
			}
			o := option{seed: seed{
				Gap:   distractor.Gap{Before: slip.Before, Key: cmp.Or(slip.Right, Nothing), After: slip.After},
				class: slip.Type, written: cmp.Or(slip.Wrong, Nothing), alternatives: slip.Alternatives, sentence: row.Position,
				source: Source{c.Name, row.Document, text.Tidy(row.Text)},
			}}
			// The fewer a learner's other errors, the likelier that none went unmarked.
			o.worth = standsAlone(o.Sentence()) - 0.4*float64(len(row.Edits)) - 0.5*float64(strings.Count(slip.Right+slip.Wrong, " "))
			if c.English {
				o.worth += errorWorth(slip)
			}
			options = append(options, o)
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.worth, a.worth) })
	// The first pass takes each confusion once, and the second fills up.
	for _, varied := range []bool{true, false} {
		for _, o := range options {
			if len(seeds) < plan.Rule.Count && !slices.ContainsFunc(seeds, func(s seed) bool {
				return s.sentence == o.sentence || s.Gap == o.Gap || varied && strings.EqualFold(s.Key+" "+s.written, o.Key+" "+o.written)
			}) {
				seeds = append(seeds, o.seed)
			}
		}
	}
	return seeds
}

// usable is false where an item would be unfair, or would show an error outside its gap.
func usable(slip corpusfile.Slip, isEnglish bool, plan Plan) bool {
	const mostWords = 3
	right, wrong := prose.Folded(slip.Right), prose.Folded(slip.Wrong)
	marks := func(s string) bool {
		return strings.ContainsFunc(s, func(r rune) bool { return unicode.IsPunct(r) && !strings.ContainsRune("'’-/", r) })
	}
	asked := len(plan.Types) > 0
	switch {
	case !slip.Clean, len(right) > mostWords, len(wrong) > mostWords, len(prose.Words(slip.Before+slip.After)) < 2:
		return false
	case plan.Search != "" && corpus.Find(slip.Wrong, plan.Search) == nil && corpus.Find(slip.Right, plan.Search) == nil:
		return false
	case !asked && (marks(slip.Right+slip.Wrong) || strings.EqualFold(slip.Right, slip.Wrong)):
		return false
	case slip.Right == "" && (plan.Format == Typed || plan.Format == WordForm || len(wrong) > 1):
		return false
	case (slip.Right == "" || slip.Wrong == "") && prose.Opens(slip.Before):
		return false // The capital would give it away.
	case !isEnglish:
		return true
	}
	p := english.Load()
	if (slip.Right == "" || slip.Wrong == "") && !asked && !p.Grammatical(p.Find(prose.Fold(slip.Right+slip.Wrong))) || p.UnfitText(strings.Join(prose.Folded(slip.Before+slip.Right+" "+slip.Wrong+slip.After), " ")) {
		return false
	}
	sentence := slip.Before + slip.Right + slip.After
	return !slices.ContainsFunc(prose.Words(sentence), func(span prose.Span) bool {
		word := strings.TrimSuffix(prose.Fold(span.In(sentence)), "'s")
		return p.Find(word) == 0 && (span.Start == 0 || !prose.Capitalised(span.In(sentence))) && !strings.ContainsAny(word, "-0123456789")
	})
}

// errorWorth prefers an error that the n-gram model also takes for one, in a sentence that it finds fluent.
func errorWorth(slip corpusfile.Slip) float64 {
	p := english.Load()
	cost := func(middle string) (total float64, words int) {
		all := append(make([]english.Word, 2), p.FindAll(slip.Before+" "+middle+" "+slip.After)...)
		for i := 2; i < len(all); i++ {
			total += float64(p.LogProbability(all[i-2], all[i-1], all[i]) - p.Frequency(all[i]))
		}
		return total, len(all) - 2
	}
	right, words := cost(slip.Right)
	wrong, _ := cost(slip.Wrong)
	worth := 0.6*min(max(right-wrong, -2), 2.5) + 2*right/float64(words)
	if slices.Contains(p.FindAll(slip.Wrong), 0) {
		worth -= 2 // A misspelling makes an easy item.
	}
	return worth
}
