package irt_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/engine/irt"
	"github.com/ogive/ogive/testkit/reference"
)

func readCSV(t *testing.T, name string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(reference.Read(t, "irt/"+name+".csv"))).ReadAll()
	require.NoError(t, err)
	return rows
}

func readAnswers(t *testing.T, name string) (d irt.Data) {
	t.Helper()
	rows := readCSV(t, "data/"+name)
	tops := make([]int, len(rows[0])-1)
	for _, row := range rows[1:] {
		var answers []irt.Response
		for j, cell := range row[1:] {
			if score, err := strconv.Atoi(cell); err == nil {
				answers, tops[j] = append(answers, irt.Response{Item: uint16(j), Score: uint8(score)}), max(tops[j], score)
			}
		}
		d.Students = append(d.Students, answers)
	}
	for _, top := range tops {
		d.Items = append(d.Items, irt.Assumed(top))
	}
	return d
}

func TestAgreesWithMirt(t *testing.T) {
	var summary map[string]map[string]json.RawMessage
	require.NoError(t, json.Unmarshal(reference.Read(t, "irt/reference/summary.json"), &summary))
	dichotomous := []irt.Model{irt.Rasch, irt.TwoPL, irt.ThreePL, irt.FourPL}
	for set, models := range map[string][]irt.Model{"lsat7": dichotomous, "sat12": dichotomous, "timss11_aut": dichotomous, "timss11_poly": {irt.PCM, irt.GPCM}} {
		d := readAnswers(t, set)
		for _, model := range models {
			name := set + "_" + string(model)
			t.Run(name, func(t *testing.T) {
				var want struct {
					Loglik  float64
					ThetaSD float64 `json:"theta_sd"`
					Priors  bool
				}
				require.NoError(t, json.Unmarshal(summary[set][string(model)], &want))
				got := calibrate(t, d, irt.Options{Model: model, NoPriors: !want.Priors})
				if name == "timss11_aut_3pl" {
					// Here mirt stopped just short of the mode.
					assert.InDelta(t, want.Loglik, got.LogLikelihood, 0.02)
					assertHigherPosterior(t, d, got, readCSV(t, "reference/"+name+"_items"))
				} else {
					assert.InDelta(t, want.Loglik, got.LogLikelihood, 0.01)
				}
				assert.InDelta(t, want.ThetaSD, got.Cohorts[0].SD, 0.001)
				compareItems(t, readCSV(t, "reference/"+name+"_items"), got)
				for _, row := range readCSV(t, "reference/"+name+"_eap")[1:] {
					student, _ := strconv.Atoi(row[0][1:])
					assert.InDelta(t, number(row[1]), got.Abilities[student-1].Mean, 0.001)
					assert.InDelta(t, number(row[2]), got.Abilities[student-1].SD, 0.001)
				}
				for j, row := range readCSV(t, "reference/"+set+"_classical")[1:] {
					assert.InDelta(t, number(row[2]), got.Items[j].MeanScore, 1e-6)
					assert.InDelta(t, number(row[3]), got.Classical.RestCorrelation[j], 1e-6)
				}
			})
		}
	}
}

func number(cell string) float64 {
	value, _ := strconv.ParseFloat(cell, 64)
	return value
}

func compareItems(t *testing.T, rows [][]string, got irt.Result) {
	t.Helper()
	for j, row := range rows[1:] {
		e := got.Items[j]
		last := len(e.Steps) - 1
		values := map[string]float64{"a": e.A, "b": e.B(), "b1": e.Steps[0], "b2": e.Steps[last], "c": e.C, "s": e.S, "se_a": e.SE.A, "se_b": e.SE.B()}
		if got.Model == irt.PCM {
			values["se_b1"], values["se_b2"] = e.SE.Steps[0], e.SE.Steps[last]
		}
		for name, value := range values {
			if column := slices.Index(rows[0], name); column >= 0 && row[column] != "" {
				assert.InDelta(t, number(row[column]), value, 0.005, "%s of %s", name, row[0])
			}
		}
	}
}

// assertHigherPosterior computes the 3PL's objective straight from its definition.
func assertHigherPosterior(t *testing.T, d irt.Data, got irt.Result, rows [][]string) {
	t.Helper()
	logPosterior := func(item func(j int) (a, b, c float64)) (sum float64) {
		right := make([][61]float64, len(d.Items))
		for j := range right {
			a, b, c := item(j)
			sum -= math.Log(a) + 2*math.Pow(math.Log(a), 2) + a*a*b*b/8 + 2*math.Pow(math.Log(c/(1-c))+1.4, 2)
			for q := range right[j] {
				right[j][q] = c + (1-c)/(1+math.Exp(-a*(float64(q-30)/5-b)))
			}
		}
		for _, answers := range d.Students {
			likelihood := 0.0
			for q := range 61 {
				product := math.Exp(-math.Pow(float64(q-30)/5, 2) / 2)
				for _, r := range answers {
					product *= math.Abs(1 - float64(r.Score) - right[r.Item][q])
				}
				likelihood += product
			}
			sum += math.Log(likelihood)
		}
		return sum
	}
	ours := logPosterior(func(j int) (a, b, c float64) { return got.Items[j].A, got.Items[j].B(), got.Items[j].C })
	mirts := logPosterior(func(j int) (a, b, c float64) { return number(rows[j+1][1]), number(rows[j+1][2]), number(rows[j+1][3]) })
	t.Logf("the log posterior is higher than mirt's by %.2g", ours-mirts)
	assert.Greater(t, ours, mirts)
}
