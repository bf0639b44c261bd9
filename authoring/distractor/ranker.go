package distractor

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/engine/boost"
)

// Ranker corrects the prior. Its zero value leaves it as it is.
type Ranker struct {
	Trees   boost.Forest
	Network *Network
}

func (r Ranker) scores(c choice) []float32 {
	scores := make([]float32, len(c.words))
	for i, features := range c.features {
		scores[i] = r.Trees.Correction(features)
	}
	if r.Network != nil && len(scores) > 0 {
		for i, correction := range r.Network.corrections(c) {
			scores[i] = (scores[i] + correction) / 2
		}
	}
	for i, features := range c.features {
		scores[i] += features[fPrior]
	}
	return scores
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
	Gap
	wrong []string
	rows  []boost.Row
	choice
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
	splits, hits := split(trials), 0
	for _, s := range splits {
		for _, trial := range trials[s.from:s.to] {
			report.HeldOut++
			if slices.ContainsFunc(new(Model).Suggest(Request{Gap: trial.Gap}, 3), func(s Suggestion) bool { return slices.Contains(trial.wrong, fold(s.Text)) }) {
				hits++
			}
		}
	}
	report.Fresh = float64(hits) / float64(report.HeldOut)
	var with Ranker
	done := 0.6
	if recurrents != nil {
		report.WithRecurrent, done = new(float64), 0.8
		if with, *report.WithRecurrent, err = t.fit(trials, 0.6, done); err != nil {
			return err
		}
		for _, trial := range trials {
			for _, row := range trial.rows {
				row.Features[fRecurrent] = 0
			}
		}
	}
	t.model.Ranker, report.Learnt, err = t.fit(trials, done, 1)
	if recurrents != nil && *report.WithRecurrent > report.Learnt {
		t.model.Ranker, t.model.UsesRecurrent = with, true
	}
	return err
}

// heldOut is the trials that stop one forest's growth, and measure it.
type heldOut struct{ from, to int }

// split holds out a tenth of many trials. Few are each held out once, by one of five forests.
func split(trials []trial) (splits []heldOut) {
	const many, forests = 6000, 5
	if len(trials) > many {
		return []heldOut{{len(trials) * 9 / 10, len(trials)}}
	}
	for i := range forests {
		splits = append(splits, heldOut{i * len(trials) / forests, (i + 1) * len(trials) / forests})
	}
	return splits
}

// fit returns the mean of the splits' forests, and of their hit rates.
func (t *trainer) fit(trials []trial, from, to float64) (ranker Ranker, rate float64, err error) {
	lists, splits := make([][]boost.Row, len(trials)), split(trials)
	for i, trial := range trials {
		lists[i] = trial.rows
	}
	share := 1 / float64(len(splits))
	for i, s := range splits {
		var group errgroup.Group
		group.SetLimit(t.Workers)
		if len(splits) == 1 {
			group.Go(func() (err error) {
				ranker.Network, err = fitNetwork(t.ctx, trials[:s.from], rand.New(rand.NewPCG(t.Seed, 9)))
				return err
			})
		}
		var forest boost.Forest
		group.Go(func() (err error) {
			training := slices.Concat(lists[:min(s.from, mostGapsForTrees)], lists[s.to:])
			forest, err = boost.Fit(t.ctx, training, lists[s.from:s.to], mostTrees, rand.New(rand.NewPCG(t.Seed, uint64(i))), func(trees int) {
				t.Progress(from+(to-from)*share*(float64(i)+float64(trees)/mostTrees), text.Say("Fitting the ranker"))
			})
			return err
		})
		if err := group.Wait(); err != nil {
			return Ranker{}, 0, err
		}
		rate += share * Ranker{forest, ranker.Network}.hitRate(trials[s.from:s.to])
		ranker.Trees = append(ranker.Trees, forest.Scaled(float32(share))...)
	}
	return ranker, rate, nil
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
		var batch []lesson
		for _, l := range t.lessons {
			if l.fold == fold && teaches(l) {
				batch = append(batch, l)
			}
		}
		if room := mostGaps - len(trials); len(batch) > room {
			rand.New(rand.NewPCG(t.Seed, 2)).Shuffle(len(batch), func(i, j int) { batch[i], batch[j] = batch[j], batch[i] })
			batch = batch[:room]
		}
		tried := make([]trial, len(batch))
		var group errgroup.Group
		for worker := range t.Workers {
			group.Go(func() error {
				for i := worker; i < len(batch) && t.ctx.Err() == nil; i += t.Workers {
					tried[i] = without.try(batch[i])
				}
				return t.ctx.Err()
			})
		}
		if err := group.Wait(); err != nil {
			return nil, err
		}
		trials = append(trials, tried...)
	}
	return trials, nil
}

// try finds a lesson's candidates, and keeps a sample of the wrong ones.
func (m *Model) try(l lesson) trial {
	s := m.search(Request{Gap: l.Gap})
	t := trial{Gap: l.Gap, wrong: l.words, choice: choice{key: s.word}}
	for rank, c := range s.ranked() {
		row := boost.Row{Prior: c.features[fPrior], Relevant: slices.Contains(l.words, c.text)}
		if !row.Relevant && rank >= hardest {
			if rank%oneIn != 0 {
				continue
			}
			row.Prior += float32(math.Log(oneIn))
		}
		row.Features = slices.Clone(c.features[:])
		t.rows, t.words, t.features = append(t.rows, row), append(t.words, c.word), append(t.features, row.Features)
	}
	return t
}

func isRelevant(row boost.Row) bool { return row.Relevant }

// hitRate is the share of trials with a relevant row in the top three.
func (r Ranker) hitRate(trials []trial) float64 {
	hits := 0
	for _, t := range trials {
		scores, best := r.scores(t.choice), float32(math.Inf(-1))
		for i, row := range t.rows {
			if row.Relevant {
				best = max(best, scores[i])
			}
		}
		if above := len(slices.DeleteFunc(scores, func(score float32) bool { return score <= best })); above < min(3, len(t.rows)) {
			hits++
		}
	}
	return float64(hits) / float64(len(trials))
}
