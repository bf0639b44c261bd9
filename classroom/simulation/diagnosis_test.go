package simulation

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/engine/bayesnet"
	"github.com/ogive/ogive/testkit/reference"
)

var defaults = DiagnosisOptions{Kind: "clean", Rules: bayesnet.Rules{Selection: bayesnet.Information, MaxLength: 60}}

func TestTheCleanBanksAreDiagnosedInFewQuestions(t *testing.T) {
	file := reference.Read(t, "bayes/bayesian-simulation-banks.json")
	result, err := Diagnose(file, defaults)
	require.NoError(t, err)
	assert.GreaterOrEqual(t, result.RightPct, 96.5)
	assert.LessOrEqual(t, result.WrongPct, 2.0)
	assert.LessOrEqual(t, result.MeanQuestions, 24.0)
}

func TestABadFileNamesThePlace(t *testing.T) {
	const sound = `{"concepts":[0],"discrimination":1,"difficulty":0,"guess":0.2,"slip":0.1}`
	for file, want := range map[string]string{
		"{\n\"banks\": [,]}":                    "line 2: not JSON",
		"{\"banks\":[\n\n{\"students\":\"\"}]}": "line 3",
		`{"banks":[{"kind":"clean","students":[1],"questions":[{"concepts":[0],"guess":null}]}]}`: "a curve needs",
		`{}`:                           `no list "banks"`,
		`{"banks":[{"kind":"noisy"}]}`: `the file has ["noisy"]`,
		`{"banks":[{"kind":"clean","students":[1],"questions":[` + sound + `,{"concepts":[-1]}]}]}`: "bank 1: question 2",
		`{"banks":[{"kind":"clean","students":[1,2],"questions":[` + sound + `]}]}`:                 "student 2",
	} {
		_, err := Diagnose([]byte(file), defaults)
		assert.ErrorContains(t, err, want)
	}
}
