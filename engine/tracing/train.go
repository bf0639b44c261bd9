package tracing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"
)

// Options are the choices of a training.
type Options struct {
	// Kind is Best if it is empty.
	Kind Kind
	// Epochs, if set, is exactly how long a network trains.
	Epochs int
	Seed   uint64
	// Workers is the number of cores; 0 means all. It does not change the result.
	Workers int
	// Progress, if set, hears of each model that is tried and each epoch.
	Progress func(Trial)
}

// A Trial is a model's score on students that it was not trained on.
type Trial struct {
	Kind Kind `json:"model" enum:"starter,bkt,logistic,rnn,dkt,nkt,sgru,sgrur,blend"`
	// Epoch counts from 1, and is 0 for a model that has none.
	Epoch int `json:"epoch,omitzero"`
	Score
	// Took is the time of the training alone.
	Took time.Duration `json:"-"`
}

// A Result is a trained model, with the grounds for choosing it.
type Result struct {
	Model *Model
	// Chosen has no answers if there were too few students to hold any out.
	Chosen Trial
	// Trials has the best of each kind that was tried.
	Trials []Trial
}

// ErrNoAnswers says that there is nothing to train on.
var ErrNoAnswers = errors.New("there are no answers to learn from")

const (
	heldOutShare = 0.15
	// With less than this a network is not tried, and the simple models are compared over folds.
	networkAnswers, networkStudents = 20_000, 40
	folds                           = 5
	// Up to this many answers, a blend gains a second network, trained on all students.
	secondNetworkAnswers = 400_000
)

type training struct {
	Options
	ctx    context.Context
	random *rand.Rand
	trials []Trial
}

// Train fits a model. It makes every choice on students whom it holds out.
func Train(ctx context.Context, students []History, options Options) (Result, error) {
	students = slices.DeleteFunc(slices.Clone(students), func(h History) bool { return len(h) == 0 })
	if len(students) == 0 {
		return Result{}, ErrNoAnswers
	}
	t := &training{Options: options, ctx: ctx, random: rand.New(rand.NewPCG(options.Seed, 0))}
	t.random.Shuffle(len(students), func(i, j int) { students[i], students[j] = students[j], students[i] })
	cut := min(max(int(heldOutShare*float64(len(students))), 1), len(students)-1)
	held, rest := students[:cut], students[cut:]

	var result Result
	var err error
	_, isNetwork := architectures[t.Kind]
	switch t.Kind = cmp.Or(t.Kind, Best); {
	case isNetwork:
		result.Model, result.Chosen, _, err = t.network(t.Kind, fitEases(rest), rest, held)
	case t.Kind == BKT || t.Kind == Logistic:
		result.Chosen.Kind = t.Kind
		result.Model, err = t.simple(t.Kind, students)
	case t.Kind == Best && (countAnswers(students) < networkAnswers || len(students) < networkStudents):
		result.Model, result.Chosen, err = t.bestSimple(students)
	case t.Kind == Best || t.Kind == Blend:
		result.Model, result.Chosen, err = t.best(students, rest, held)
	default:
		err = fmt.Errorf("there is no model %q", t.Kind)
	}
	result.Trials = t.trials
	return result, err
}

func (t *training) report(trial Trial) {
	if t.Progress != nil {
		t.Progress(trial)
	}
}

func (t *training) tried(trial Trial) Trial {
	t.report(trial)
	t.trials = append(t.trials, trial)
	return trial
}

func (t *training) simple(kind Kind, students []History) (m *Model, err error) {
	if kind == Starter {
		return NewStarter(), nil
	}
	m = &Model{Kind: kind, Eases: fitEases(students)}
	if kind == BKT {
		m.Chains = fitChains(students, t.Workers)
		return m, t.ctx.Err()
	}
	m.Regression, err = m.fitRegression(t.ctx, students, t.Workers)
	return m, err
}

func byLoss(a, b Trial) int { return cmp.Compare(a.LogLoss, b.LogLoss) }

// bestSimple holds each student out once.
func (t *training) bestSimple(students []History) (*Model, Trial, error) {
	n, chosen := min(folds, len(students)), Trial{Kind: Logistic}
	for _, kind := range []Kind{Logistic, BKT} {
		var chances [][]float64
		for fold := 0; n > 1 && fold < n; fold++ {
			from, to := fold*len(students)/n, (fold+1)*len(students)/n
			m, err := t.simple(kind, slices.Concat(students[:from], students[to:]))
			if err != nil {
				return nil, chosen, err
			}
			chances = append(chances, m.PredictAll(t.Workers, students[from:to])...)
		}
		if chances != nil {
			t.tried(Trial{Kind: kind, Score: Evaluate(students, chances)})
			chosen = slices.MinFunc(t.trials, byLoss)
		}
	}
	m, err := t.simple(chosen.Kind, students)
	return m, chosen, err
}

// best compares all on the held-out students, and then lets the winner learn from those too.
func (t *training) best(students, rest, held []History) (*Model, Trial, error) {
	var simple *Model
	var fromRegression [][]float64
	for _, kind := range []Kind{BKT, Logistic} {
		var err error
		if simple, err = t.simple(kind, rest); err != nil {
			return nil, Trial{}, err
		}
		fromRegression = simple.PredictAll(t.Workers, held)
		t.tried(Trial{Kind: kind, Score: Evaluate(held, fromRegression)})
	}
	deep, stopped, fromNetwork, err := t.network(SGRUR, simple.Eases, rest, held)
	if err != nil {
		return nil, Trial{}, err
	}
	share, score := bestShare(held, fromRegression, fromNetwork)
	chosen := t.tried(Trial{Kind: Blend, Epoch: stopped.Epoch, Score: score})
	if t.Kind == Best {
		chosen = slices.MinFunc(t.trials, byLoss)
	}
	if chosen.Kind == SGRUR {
		return deep, chosen, nil
	}
	if chosen.Kind != Blend {
		m, err := t.simple(chosen.Kind, students)
		return m, chosen, err
	}
	m, err := t.simple(Logistic, students)
	if err != nil {
		return nil, chosen, err
	}
	m.Kind, m.NetworkShare, m.Networks = Blend, share, deep.Networks
	if countAnswers(students) <= secondNetworkAnswers {
		second := m.newCourse(newNetwork(architectures[SGRUR], students, t.random), students, t.Workers, t.random)
		for i := 0; i < stopped.Epoch && err == nil; i++ {
			_, err = second.epoch(t.ctx)
		}
		second.params().DropGradients()
		m.Networks = append(m.Networks, second.Network)
	}
	return m, chosen, err
}

// bestShare tries the network's share of a blend in tenths.
func bestShare(held []History, fromRegression, fromNetwork [][]float64) (share float64, best Score) {
	for tenths := 1; tenths < 10; tenths++ {
		w, blended := float64(tenths)/10, make([][]float64, len(held))
		for i := range held {
			for at, p := range fromNetwork[i] {
				blended[i] = append(blended[i], sigmoid(w*logit(p)+(1-w)*logit(fromRegression[i][at])))
			}
		}
		if score := Evaluate(held, blended); tenths == 1 || score.LogLoss < best.LogLoss {
			share, best = w, score
		}
	}
	return share, best
}

// network keeps the epoch with the best held-out AUC, and gives its chances for the held-out students.
func (t *training) network(kind Kind, eases Eases, rest, held []History) (m *Model, best Trial, chances [][]float64, err error) {
	// An epoch must gain this much to count as progress.
	const gain, withoutHeldOut = 1e-4, 10
	n := newNetwork(architectures[kind], rest, t.random)
	m = &Model{Kind: kind, Eases: eases, Networks: []*Network{n}, NetworkShare: 1}
	c, fixed := m.newCourse(n, rest, t.Workers, t.random), t.Epochs
	if len(held) == 0 {
		fixed = cmp.Or(fixed, withoutHeldOut)
	}
	var weights []byte
	for epoch := 1; epoch <= cmp.Or(fixed, maxEpochs) && epoch-best.Epoch <= patience; epoch++ {
		began := time.Now()
		if _, err := c.epoch(t.ctx); err != nil {
			return nil, best, nil, err
		}
		trial := Trial{Kind: kind, Epoch: epoch, Took: time.Since(began)}
		predicted := m.PredictAll(t.Workers, held)
		trial.Score = Evaluate(held, predicted)
		t.report(trial)
		if fixed > 0 || trial.AUC > best.AUC+gain || epoch == 1 {
			if best, chances = trial, predicted; fixed == 0 {
				weights = n.params().Bytes()
			}
		}
	}
	t.trials = append(t.trials, best)
	if n.params().DropGradients(); weights != nil {
		err = n.params().Load(weights)
	}
	return m, best, chances, err
}
