package distractor

import (
	"context"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/boost"
)

const (
	folds = 8
	// The ranker is fitted on about this many gaps, and only if there are the fewest.
	mostGaps, fewestGaps = 24_000, 200
	mostTrees            = 260
	// Of a gap's wrong candidates, the ranker sees the best by the prior, and one in so many of the rest.
	hardest, oneIn = 16, 8
)

// Material is what there is to learn from.
type Material struct {
	Examples []Example
	// Sentences are correct text.
	Sentences []string
}

// Settings steer learning.
type Settings struct {
	Seed uint64
	// Workers is how many cores to use, or 0 for all.
	Workers int
	// Recurrent trains the recurrent model however few the errors, to rank by it alone.
	Recurrent bool
	Progress  func(done float64, stage text.Message)
}

// Report says what was learnt, and how well it does on held-out gaps.
type Report struct {
	Options   int `json:"options" doc:"Gaps of items, with their wrong options."`
	Errors    int `json:"errors"`
	Answers   int `json:"answers"`
	Reviews   int `json:"reviews"`
	Sentences int `json:"sentences"`
	HeldOut   int `json:"held_out" doc:"Gaps on which the shares were measured. 0 means too few for a ranker."`
	// Each share is of gaps whose top three hold a known distractor or error.
	Fresh         float64  `json:"fresh" doc:"The share of held-out gaps with a known distractor in the top three, on a fresh install."`
	Learnt        float64  `json:"learnt" doc:"The same after learning, without the recurrent model."`
	WithRecurrent *float64 `json:"with_recurrent,omitempty" doc:"The same with it. It is used only if this is higher."`
}

func (r *Report) count(l lesson) {
	switch l.Source {
	case Option:
		r.Options++
	case Error:
		r.Errors++
	case Answer:
		r.Answers += max(l.Times, 1)
	default:
		r.Reviews++
	}
}

func lessonsOf(examples []Example) (lessons []lesson) {
	for i := range examples {
		l := lesson{Example: &examples[i], key: fold(examples[i].Key)}
		for _, word := range l.Words {
			if word = fold(word); word != "" && word != l.key && !slices.Contains(l.words, word) {
				l.words = append(l.words, word)
			}
		}
		group := fnv.New32a()
		if group.Write([]byte(l.Group)); l.Group == "" {
			group.Write([]byte(l.Sentence()))
		}
		if l.fold = int(group.Sum32() >> 8 % folds); l.key != "" && l.words != nil {
			l.seen = caseOf(l.Gap)
			l.seen.Wrong = l.words
			lessons = append(lessons, l)
		}
	}
	return lessons
}

// Learn builds a model. It fails only if the context ends.
func Learn(ctx context.Context, material Material, settings Settings) (*Model, Report, error) {
	if settings.Workers == 0 {
		settings.Workers = runtime.GOMAXPROCS(0)
	}
	if settings.Progress == nil {
		settings.Progress = func(float64, text.Message) {}
	}
	settings.Progress(0, text.Say("Counting confusions"))
	lessons := lessonsOf(material.Examples)
	m, report := &Model{Memory: remember(lessons, func(lesson) bool { return true })}, Report{Sentences: len(material.Sentences)}
	for _, sentence := range material.Sentences {
		m.Usage.add(sentence, !IsEnglish(sentence))
	}
	for _, l := range lessons {
		report.count(l)
		if sentence := l.Sentence(); l.Source == Option || len(material.Sentences) == 0 {
			m.Usage.add(sentence, !IsEnglish(sentence))
		}
	}
	t := trainer{ctx: ctx, Settings: settings, model: m, lessons: lessons}
	err := t.train(&report)
	return m, report, err
}

// trainer fits the ranker on gaps whose features come from a memory without
// their fold, as a new gap's will.
type trainer struct {
	ctx context.Context
	Settings
	model   *Model
	lessons []lesson
}

// trial is a held-out gap with its candidates.
type trial struct {
	lesson
	rows []boost.Row
}

func (t *trainer) train(report *Report) error {
	recurrents, err := t.trainRecurrent()
	if err != nil || t.Recurrent {
		return err
	}
	trials, err := t.trials(recurrents)
	if err != nil || len(trials) < fewestGaps {
		return err
	}
	// One trial in five stops the boosting, and gives the report.
	var training, heldOut [][]boost.Row
	fresh := 0.0
	for i, trial := range trials {
		if i*5/len(trials) < 4 {
			training = append(training, trial.rows)
			continue
		}
		heldOut = append(heldOut, trial.rows)
		if slices.ContainsFunc(new(Model).Suggest(Request{Gap: trial.Gap}, 3), func(s Suggestion) bool { return slices.Contains(trial.words, fold(s.Text)) }) {
			fresh++
		}
	}
	fit := func(from, to float64) (boost.Forest, float64, error) {
		forest, err := boost.Fit(t.ctx, training, heldOut, mostTrees, rand.New(rand.NewPCG(t.Seed, 1)), func(trees int) {
			t.Progress(from+(to-from)*float64(trees)/mostTrees, text.Say("Fitting the ranker"))
		})
		return forest, hitRate(forest, heldOut), err
	}
	report.HeldOut, report.Fresh = len(heldOut), fresh/float64(len(heldOut))
	var with boost.Forest
	if recurrents != nil {
		report.WithRecurrent = new(float64)
		if with, *report.WithRecurrent, err = fit(0.6, 0.8); err != nil {
			return err
		}
		for _, trial := range trials {
			for _, row := range trial.rows {
				row.Features[fRecurrent] = 0
			}
		}
	}
	t.model.Ranker, report.Learnt, err = fit(0.6+0.2*float64(truth(recurrents != nil)), 1)
	if recurrents != nil && *report.WithRecurrent > report.Learnt {
		t.model.Ranker, t.model.UsesRecurrent = with, true
	}
	return err
}

// trials goes through as many folds as give enough gaps.
func (t *trainer) trials(recurrents []*Recurrent) (trials []trial, err error) {
	teaches := func(l lesson) bool { return l.Source != Rejected && l.Source != AlsoCorrect }
	if len(t.lessons) < fewestGaps {
		return nil, nil
	}
	for fold := 0; fold < folds && len(trials) < mostGaps; fold++ {
		t.Progress(0.3+0.3*max(float64(fold)/folds, float64(len(trials))/mostGaps), text.Say("Trying the suggestions on known gaps"))
		without := &Model{Memory: remember(t.lessons, func(l lesson) bool { return l.fold != fold }), Usage: t.model.Usage}
		if recurrents != nil {
			without.Recurrent, without.UsesRecurrent = recurrents[fold%len(recurrents)], true
		}
		var batch []trial
		for _, l := range t.lessons {
			if l.fold == fold && teaches(l) {
				batch = append(batch, trial{lesson: l})
			}
		}
		if room := mostGaps - len(trials); len(batch) > room {
			rand.New(rand.NewPCG(t.Seed, 2)).Shuffle(len(batch), func(i, j int) { batch[i], batch[j] = batch[j], batch[i] })
			batch = batch[:room]
		}
		var group errgroup.Group
		for worker := range t.Workers {
			group.Go(func() error {
				for i := worker; i < len(batch) && t.ctx.Err() == nil; i += t.Workers {
					batch[i].rows = without.rows(batch[i].lesson)
				}
				return t.ctx.Err()
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		trials = append(trials, batch...)
	}
	return trials, nil
}

func (m *Model) rows(l lesson) (rows []boost.Row) {
	for rank, c := range m.search(Request{Gap: l.Gap}).ranked() {
		row := boost.Row{Prior: c.features[fPrior], Relevant: slices.Contains(l.words, c.text)}
		if !row.Relevant && rank >= hardest {
			if rank%oneIn != 0 {
				continue
			}
			row.Prior += float32(math.Log(oneIn))
		}
		row.Features = slices.Clone(c.features[:])
		rows = append(rows, row)
	}
	return rows
}

// hitRate is the share of lists with a relevant row in the top three.
func hitRate(forest boost.Forest, lists [][]boost.Row) float64 {
	hits := 0
	for _, list := range lists {
		scores, best := make([]float32, len(list)), float32(math.Inf(-1))
		for i, row := range list {
			if scores[i] = row.Features[fPrior] + forest.Correction(row.Features); row.Relevant {
				best = max(best, scores[i])
			}
		}
		if above := len(slices.DeleteFunc(scores, func(score float32) bool { return score <= best })); above < min(3, len(list)) {
			hits++
		}
	}
	return float64(hits) / float64(len(lists))
}
