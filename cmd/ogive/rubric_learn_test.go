package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/rubric"
	"github.com/ogive/ogive/testkit/reference"
)

func learnRubric(t *testing.T, train string, flags ...string) (string, error) {
	t.Helper()
	var out, log strings.Builder
	err := run(t.Context(), append([]string{"rubric", "learn", train, "--inputs", "G1,G2", "--grade", "G3", "--bands", "0,10,14"}, flags...), console{&out, &log})
	return out.String(), err
}

func marksFile(t *testing.T, content string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "marks.csv")
	require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
	return name
}

func pastMarks(header, row string) string {
	for i := range 80 {
		mark := 4 + i%16
		header += fmt.Sprintf(row, mark+i%3-1, mark, mark)
	}
	return header
}

func TestRubricLearnReachesItsAccuracy(t *testing.T) {
	out, err := learnRubric(t, reference.Path(t, "fuzzy/student-mat.csv"), "--json")
	require.NoError(t, err)
	var lesson rubric.Lesson
	require.NoError(t, json.Unmarshal([]byte(out), &lesson))
	assert.GreaterOrEqual(t, lesson.Rules.Percent, 86.0)
	assert.InDelta(t, 80.5, lesson.Mean.Percent, 0.05)
}

func TestRubricLearnPredictsEachRowInOrder(t *testing.T) {
	test, predictions := marksFile(t, "name,G2,G1\nA,18,17\nB,5,6\nC,12,11\nD,18,excused\nE,,\n"), filepath.Join(t.TempDir(), "out.csv")
	for _, flags := range [][]string{nil, {"--method", "sba", "--alpha", "0.5"}, {"--repair"}} {
		out, err := learnRubric(t, marksFile(t, pastMarks("G1,G2,G3\n", "%d,%d,%d\n")), append(flags, "--test", test, "--predictions", predictions)...)
		require.NoError(t, err)
		assert.Contains(t, out, "THEN the grade is Good")
		written, err := os.ReadFile(predictions)
		require.NoError(t, err)
		var bands []string
		for line := range strings.Lines(string(written)) {
			bands = append(bands, strings.Split(line, ",")[1])
		}
		assert.Equal(t, []string{"band", "2", "0", "1", "2", ""}, bands, flags)
	}
}

func TestRubricLearnReadsMarksAsPeopleSaveThem(t *testing.T) {
	clean, err := learnRubric(t, marksFile(t, pastMarks("G1,G2,G3\n", "%d,%d,%d\n")))
	require.NoError(t, err)
	for _, content := range []string{
		pastMarks("Class 9a\r\n\r\ng1;g2;g3\r\n", "%d,0;%d;%d\r\n\r\n"),
		pastMarks("Name,G1,G2,G3\n", "Zoë,%d,%d,%d\n") + "Total,919,920,920\nAverage,11.5,11.5,11.5\nChecked by the head,,,\n",
		pastMarks("\ufeffG1\tG2\tG3\n", "%d/20\t %d \t%d\n"),
	} {
		out, err := learnRubric(t, marksFile(t, content))
		require.NoError(t, err)
		assert.Equal(t, clean, out)
	}
}

func TestRubricLearnNamesThePlaceOfBadInput(t *testing.T) {
	_, err := learnRubric(t, marksFile(t, "G1,G2,G3\n5,6,7\n5,six,7\n"))
	require.ErrorContains(t, err, "marks.csv: B3 holds “six”")
	_, err = learnRubric(t, marksFile(t, "G1,Exam,G3\n5,6,7\n"))
	require.ErrorContains(t, err, "no column “G2”")
}
