// Package simulation tries tests on simulated students, with the selection code
// that serves real ones.
package simulation

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ogive/ogive/engine/bayesnet"
)

// maxConcepts is the width of a student's bit mask.
const maxConcepts = 64

// DiagnosisOptions say what to simulate.
type DiagnosisOptions struct {
	// Kind picks banks by their label; empty takes all.
	Kind  string
	Rules bayesnet.Rules
	// Independent replaces each student with one who knows each concept with chance ½.
	Independent bool
	Seed        uint64
}

// DiagnosisResult is the share of concepts judged rightly, wrongly or not at all.
type DiagnosisResult struct {
	RightPct      float64 `json:"right_pct"`
	WrongPct      float64 `json:"wrong_pct"`
	OpenPct       float64 `json:"open_pct"`
	MeanQuestions float64 `json:"mean_questions"`
	Students      int     `json:"students"`
}

type bank struct {
	Kind string
	// Students are bit masks of the concepts that each one knows.
	Students  []uint64
	Questions []question
}

type question struct {
	Model                                   string
	Concepts                                []int
	Importance, Slips, Guesses              []float64
	Discrimination, Difficulty, Guess, Slip *float64
}

// Diagnose gives the diagnostic test to every student of a file of banks.
func Diagnose(file []byte, options DiagnosisOptions) (DiagnosisResult, error) {
	if options.Rules.MaxLength < 1 {
		return DiagnosisResult{}, errors.New("the length must be at least 1")
	}
	banks, err := readBanks(file)
	if err != nil {
		return DiagnosisResult{}, err
	}
	var total bayesnet.Tally
	var kinds []string
	for i, b := range banks {
		if kinds = append(kinds, b.Kind); options.Kind != "" && !strings.EqualFold(b.Kind, options.Kind) {
			continue
		}
		tally, err := b.simulate(options, uint64(i))
		if err != nil {
			return DiagnosisResult{}, fmt.Errorf("bank %d: %w", i+1, err)
		}
		total.Add(tally)
	}
	if total.Students == 0 {
		return DiagnosisResult{}, fmt.Errorf("no bank is of kind %q; the file has %q", options.Kind, slices.Compact(slices.Sorted(slices.Values(kinds))))
	}
	percent := 100 / float64(total.Right+total.Wrong+total.Open)
	return DiagnosisResult{
		RightPct: float64(total.Right) * percent, WrongPct: float64(total.Wrong) * percent, OpenPct: float64(total.Open) * percent,
		MeanQuestions: float64(total.Questions) / float64(total.Students), Students: total.Students,
	}, nil
}

func readBanks(file []byte) ([]bank, error) {
	file, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil {
		return nil, err
	}
	var content struct{ Banks []bank }
	err = json.Unmarshal(file, &content)
	lineAt := func(offset int64) int { return 1 + bytes.Count(file[:offset], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: not JSON: %w", lineAt(syntax.Offset), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("line %d: %q cannot be a JSON %s", lineAt(mismatch.Offset), mismatch.Field, mismatch.Value)
	}
	if err == nil && len(content.Banks) == 0 {
		err = errors.New(`there is no list "banks"`)
	}
	return content.Banks, err
}

func (b bank) network() (network *bayesnet.Network, concepts int, err error) {
	if len(b.Questions) == 0 || len(b.Students) == 0 {
		return nil, 0, errors.New(`it needs "questions" and "students"`)
	}
	questions := make([]bayesnet.Question, len(b.Questions))
	for i, q := range b.Questions {
		if questions[i], err = q.compile(); err != nil {
			return nil, 0, fmt.Errorf("question %d: %w", i+1, err)
		}
		concepts = max(concepts, slices.Max(q.Concepts)+1)
	}
	for i, mask := range b.Students {
		if mask>>concepts != 0 {
			return nil, 0, fmt.Errorf("student %d knows a concept beyond the %d that the questions use", i+1, concepts)
		}
	}
	network, err = bayesnet.NewNetwork(questions, bayesnet.SharedLevel(concepts))
	return network, concepts, err
}

func (q question) compile() (bayesnet.Question, error) {
	if len(q.Concepts) == 0 || slices.Min(q.Concepts) < 0 || slices.Max(q.Concepts) >= maxConcepts {
		return bayesnet.Question{}, fmt.Errorf("it needs concepts numbered from 0 to %d", maxConcepts-1)
	}
	switch strings.ToLower(q.Model) {
	case "curve", "":
		if q.Discrimination == nil || q.Difficulty == nil || q.Guess == nil || q.Slip == nil {
			return bayesnet.Question{}, errors.New("a curve needs discrimination, difficulty, guess and slip")
		}
		return bayesnet.CurveQuestion(q.Concepts, q.Importance, bayesnet.Curve{Discrimination: *q.Discrimination, Difficulty: *q.Difficulty, Guess: *q.Guess, Slip: *q.Slip})
	case "conjunctive":
		return bayesnet.ConjunctiveQuestion(q.Concepts, q.Slips, q.Guesses)
	}
	return bayesnet.Question{}, fmt.Errorf("the model %q is neither curve nor conjunctive", q.Model)
}

// simulate seeds each student apart, so the result does not depend on the number of cores.
func (b bank) simulate(options DiagnosisOptions, number uint64) (total bayesnet.Tally, err error) {
	network, concepts, err := b.network()
	if err != nil {
		return total, err
	}
	tallies := make([]bayesnet.Tally, len(b.Students))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, mask := range b.Students {
		group.Go(func() error {
			rng := rand.New(rand.NewPCG(options.Seed, number<<32|uint64(i)))
			if options.Independent {
				mask = rng.Uint64()
			}
			knows := make([]bool, concepts)
			for c := range knows {
				knows[c] = mask>>c&1 == 1
			}
			tallies[i].Simulate(network, knows, options.Rules, rng)
			return nil
		})
	}
	err = group.Wait()
	for _, tally := range tallies {
		total.Add(tally)
	}
	return total, err
}
