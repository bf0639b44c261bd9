package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/school"
	"github.com/ogive/ogive/testkit/dbtest"
)

// ogive runs a command line and returns its standard output.
func ogive(t *testing.T, args ...string) (string, error) {
	var out bytes.Buffer
	err := run(t.Context(), args, console{&out, new(bytes.Buffer)})
	return out.String(), err
}

func realSchool(t *testing.T, config db.Config) *school.School {
	s := school.New(dbtest.Open(t, config))
	token, err := s.Access.NewSetupToken(t.Context())
	require.NoError(t, err)
	_, err = s.Access.SetUp(t.Context(), access.Setup{Token: token, Name: "Sam", Username: "sam", Password: "long forgotten"})
	require.NoError(t, err)
	return s
}

func TestResetPassword(t *testing.T) {
	config := dbtest.Config(t)
	s := realSchool(t, config)
	t.Setenv("OGIVE_DATA", config.Dir)
	t.Setenv("OGIVE_DATABASE_URL", config.URL)
	_, err := ogive(t, "reset-password", "nobody")
	require.ErrorContains(t, err, "The administrators are: sam")

	password, err := ogive(t, "reset-password", "Sam")
	require.NoError(t, err)
	_, err = s.Access.SignInWithPassword(t.Context(), "sam", strings.TrimSpace(password), access.Client{})
	assert.NoError(t, err)
}

func TestTheDemoOpensNoRealSchoolAndNoNetwork(t *testing.T) {
	dir := t.TempDir()
	realSchool(t, db.Config{Dir: dir})
	_, err := ogive(t, "demo", "--addr", "127.0.0.1:0", "--data", dir)
	require.ErrorContains(t, err, "would open it to anyone")
	_, err = ogive(t, "demo", "--addr", ":0")
	assert.ErrorContains(t, err, "only on this computer")
}

func TestSimulateDiagnosisRepeatsExactly(t *testing.T) {
	const questions = `{"model":"curve","concepts":[0,1],"discrimination":1,"difficulty":1,"guess":0.2,"slip":0.1},
		{"model":"conjunctive","concepts":[0],"slips":[0.02],"guesses":[0.02]},{"model":"conjunctive","concepts":[1],"slips":[0.1],"guesses":[0.1]}`
	file := filepath.Join(t.TempDir(), "banks.json")
	require.NoError(t, os.WriteFile(file, []byte("\ufeff"+`{"banks":[{"kind":"clean","students":[0,1,2,3,3,0],"questions":[`+questions+`]}]}`), 0o600))
	first, err := ogive(t, "simulate", "diagnosis", file, "--kind", "clean", "--seed", "7", "--json")
	require.NoError(t, err)
	assert.Regexp(t, `^\{"right_pct":[1-9].*"wrong_pct":.*"open_pct":.*"mean_questions":[23]`, first)
	second, err := ogive(t, "simulate", "diagnosis", file, "--kind", "clean", "--seed", "7", "--json")
	require.NoError(t, err)
	assert.Equal(t, first, second)
}
