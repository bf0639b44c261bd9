package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/sheet"
	"github.com/ogive/ogive/testkit/reference"
)

func jsonLines[T any](tb testing.TB, data []byte) (all []T) {
	source, err := sheet.Text(data)
	require.NoError(tb, err)
	for line := range strings.Lines(source) {
		var value T
		require.NoError(tb, json.Unmarshal([]byte(line), &value))
		all = append(all, value)
	}
	return all
}

func suggestFor(tb testing.TB, args ...string) []suggestedLine {
	var out bytes.Buffer
	require.NoError(tb, run(tb.Context(), append([]string{"distractors"}, args...), console{&out, io.Discard}))
	return jsonLines[suggestedLine](tb, out.Bytes())
}

func savedIn(tb testing.TB, folder, name, content string) string {
	require.NoError(tb, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	return filepath.Join(folder, name)
}

func TestDistractorsLearnsFromEachKindOfFile(t *testing.T) {
	folder := t.TempDir()
	gaps := savedIn(t, folder, "gaps.jsonl", `{"text": "We eat ___ on Fridays.", "answer": "fish"}`+"\r\n\n"+`{"text": "It is ___.", "answer": "hot", "candidates": ["Table", "cold"]}`)
	lines := suggestFor(t, gaps, "--top", "4")
	assert.Len(t, lines[0].Distractors, 4)
	assert.Equal(t, []string{"cold", "Table"}, lines[1].Distractors)

	savedIn(t, folder, "essay.txt", "I like chalk a lot.")
	for name, content := range map[string]string{
		"pairs.jsonl": `{"text": "I like ___.", "answer": "fish", "error": "chalk"}`,
		"items.gift":  "I like {=fish ~chalk} a lot.\n\nCats eat {=fish ~chalk} too.",
		"errors.m2":   "S I like chalk .\nA 2 3|||Noun|||fish|||REQUIRED|||-NONE-|||0\n",
		"errors.csv":  "sentence,error,correction\nI like chalk.,chalk,fish\n",
		"essay.ann":   "T1\tlex 7 12\tchalk\n#1\tAnnotatorNotes T1\tfish\n",
	} {
		assert.Contains(t, suggestFor(t, gaps, "--learn", savedIn(t, folder, name, content), "--top", "300")[0].Distractors, "chalk", name)
	}
	assert.Equal(t, "chalk", suggestFor(t, gaps, "--learn", filepath.Join(folder, "pairs.jsonl"), "--model", "recurrent")[0].Distractors[0])

	var out bytes.Buffer
	require.NoError(t, run(t.Context(), []string{"inspect", filepath.Join(folder, "essay.txt"), "--json"}, console{&out, io.Discard}))
	assert.JSONEq(t, `{"kind": "corpus", "format": "brat", "documents": 1, "sentences": 1, "errors": 1, "skipped": []}`, out.String())
}

func TestDistractorsNamesTheLineAtFault(t *testing.T) {
	for line, reason := range map[string]string{`{"text": "No gap.", "answer": "a"}`: "its text has no gap", `{"text": "___"}`: "it has no answer", `{"text": "___", "answer": 3}`: "answer has a JSON number", `[`: "each line must be"} {
		file := savedIn(t, t.TempDir(), "gaps.jsonl", "\n"+line)
		assert.ErrorContains(t, run(t.Context(), []string{"distractors", file}, console{io.Discard, io.Discard}), "gaps.jsonl: line 2: "+reason)
	}
}

// score gives, in percent and for each tag, P@1 and the recall of the known wrong words in the
// top three. With three known distractors, that is also F1@3.
func score(tb testing.TB, gaps string, args ...string) map[string]float64 {
	data, err := os.ReadFile(gaps)
	require.NoError(tb, err)
	known := jsonLines[struct {
		Tag, Error  string
		Distractors []string
	}](tb, data)
	scores, counts := map[string]float64{}, map[string]float64{}
	for _, line := range known {
		counts[line.Tag]++
	}
	for i, line := range suggestFor(tb, append([]string{gaps, "--top", "3"}, args...)...) {
		wrong, tag := known[i].Distractors, known[i].Tag
		if wrong == nil {
			wrong = []string{known[i].Error}
		}
		for rank, word := range line.Distractors {
			if slices.ContainsFunc(wrong, func(w string) bool { return strings.EqualFold(w, word) }) {
				if scores[tag+"R@3"] += 100 / counts[tag] / float64(len(wrong)); rank == 0 {
					scores[tag+"P@1"] += 100 / counts[tag]
				}
			}
		}
	}
	return scores
}

func TestAFreshInstallMeetsItsFiguresOnAPartOfCLOTH(t *testing.T) {
	source, err := sheet.Text(reference.Read(t, "gapfill/cloth-dev.jsonl.gz"))
	require.NoError(t, err)
	var part strings.Builder
	for some := range slices.Chunk(strings.SplitAfter(source, "\n"), 8) {
		part.WriteString(some[0])
	}
	scores := score(t, savedIn(t, t.TempDir(), "part.jsonl", part.String()))
	assert.GreaterOrEqual(t, scores["P@1"], 15.0)
	assert.GreaterOrEqual(t, scores["R@3"], 11.0)
}

// BenchmarkDistractors gives the figures of docs/methods/distractors.md.
func BenchmarkDistractors(b *testing.B) {
	data := func(name string) string { return reference.Path(b, "gapfill/"+name+".jsonl.gz") }
	for _, c := range [][]string{
		{"cloth-fresh", data("cloth-dev")},
		{"cloth-learnt", data("cloth-dev"), "--learn", data("cloth-train")},
		{"realec-fresh", data("realec-pairs-dev")},
		{"realec-learnt", data("realec-pairs-dev"), "--learn", data("realec-pairs-train")},
		{"realec-recurrent", data("realec-pairs-dev"), "--learn", data("realec-pairs-train"), "--model", "recurrent"},
	} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				for name, value := range score(b, c[1], c[2:]...) {
					b.ReportMetric(value, name)
				}
			}
		})
	}
	b.Run("judged", benchmarkJudged)
}

func benchmarkJudged(b *testing.B) {
	type judged struct {
		Text, Answer string
		Appropriate  []string
		Bad          []string `json:"too_bad"`
		Good         []string `json:"too_good"`
		Candidates   []string
	}
	var gaps bytes.Buffer
	known := jsonLines[judged](b, reference.Read(b, "gapfill/realec-judged-candidates.jsonl.gz"))
	for _, line := range known {
		// Sorted, so that their order says nothing of their labels.
		line.Candidates = slices.Sorted(slices.Values(slices.Concat(line.Appropriate, line.Bad, line.Good)))
		require.NoError(b, json.NewEncoder(&gaps).Encode(line))
	}
	for b.Loop() {
		var appropriate, correct float64
		for i, line := range suggestFor(b, savedIn(b, b.TempDir(), "judged.jsonl", gaps.String()), "--top", "3") {
			for _, word := range line.Distractors {
				if slices.Contains(known[i].Appropriate, word) {
					appropriate++
				} else if slices.Contains(known[i].Good, word) {
					correct++
				}
			}
		}
		b.ReportMetric(100*appropriate/float64(3*len(known)), "appropriate")
		b.ReportMetric(100*correct/float64(3*len(known)), "also-correct")
	}
}
