package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/testkit/reference"
)

// writeAnswers writes a wide sheet in which each student answers so many of the items.
func writeAnswers(tb testing.TB, students, items, each int, guess, mean float64) string {
	tb.Helper()
	rng := rand.New(rand.NewPCG(1, 1))
	var file strings.Builder
	file.WriteString("student")
	bank := make([]irt.Item, items)
	for j := range bank {
		bank[j] = irt.Dichotomous(0.7+rng.Float64(), rng.NormFloat64(), guess, 0)
		fmt.Fprint(&file, ",q", j+1)
	}
	for i := range students {
		theta, cells := mean+rng.NormFloat64(), make([]string, items)
		for _, j := range rng.Perm(items)[:each] {
			cells[j] = fmt.Sprint(bank[j].Draw(theta, rng.Float64()))
		}
		fmt.Fprint(&file, "\ns", i, ",", strings.Join(cells, ","))
	}
	name := filepath.Join(tb.TempDir(), "answers.csv")
	require.NoError(tb, os.WriteFile(name, []byte(file.String()), 0o600))
	return name
}

func calibrated(t *testing.T, args ...string) (report calibrationReport) {
	t.Helper()
	out, err := ogive(t, append([]string{"calibrate", "--json"}, args...)...)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal([]byte(out), &report))
	return report
}

func TestCalibrateFindsTheWrongKeyInSAT12(t *testing.T) {
	report := calibrated(t, reference.Path(t, "irt/data/sat12_raw.csv"), "--key", reference.Path(t, "irt/data/sat12_key.csv"))
	suspects := slices.DeleteFunc(report.Items, func(it calibratedItem) bool { return !slices.Contains(it.Flags, irt.SuspectKey) })
	require.Len(t, suspects, 1)
	assert.Equal(t, []string{"q32", "3"}, []string{suspects[0].ID, suspects[0].LikelyKey})
}

func TestCalibratedItemsAnchorTheNextTermAndServeATest(t *testing.T) {
	bank := filepath.Join(t.TempDir(), "bank.csv")
	first := calibrated(t, writeAnswers(t, 800, 30, 20, 0, 0), "--items", bank)
	assert.Equal(t, []any{irt.TwoPL, "q1", "q30"}, []any{first.Model, first.Items[0].ID, first.Items[29].ID})
	assert.InDelta(t, 0.7, calibrated(t, writeAnswers(t, 800, 30, 20, 0, 0.7), "--anchors", bank).AbilityMean, 0.1)

	simulate := []string{"simulate", "ability", bank, "--students", "200", "--length", "6", "--max-exposure", "0.25", "--json"}
	once, err := ogive(t, simulate...)
	require.NoError(t, err)
	assert.Contains(t, once, `"mean_length":6,"max_exposure":0.25`)
	again, _ := ogive(t, simulate...)
	assert.Equal(t, once, again)
}

func TestCalibrateNamesTheFileAndTheCell(t *testing.T) {
	name := filepath.Join(t.TempDir(), "marks.csv")
	require.NoError(t, os.WriteFile(name, []byte("student,q1,q2\na,1,0\nb,0,2\n"), 0o600))
	_, err := ogive(t, "calibrate", name, "--model", "2pl")
	require.ErrorContains(t, err, "marks.csv: cell C3 holds 2")
	assert.Len(t, calibrated(t, name).Items[1].Steps, 2)
}

// BenchmarkCalibrate times the whole command.
func BenchmarkCalibrate(b *testing.B) {
	for _, size := range []struct{ students, items, each int }{{5000, 100, 100}, {50_000, 100, 100}, {2000, 500, 30}, {20_000, 500, 30}} {
		for model, guess := range map[string]float64{"2pl": 0, "3pl": 0.2} {
			b.Run(fmt.Sprintf("%s/%dx%d", model, size.students, size.items), func(b *testing.B) {
				args := []string{"calibrate", writeAnswers(b, size.students, size.items, size.each, guess, 0), "--model", model, "--json"}
				for b.Loop() {
					require.NoError(b, run(b.Context(), args, console{new(strings.Builder), new(strings.Builder)}))
				}
			})
		}
	}
}
