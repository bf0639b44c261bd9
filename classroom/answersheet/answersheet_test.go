package answersheet_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/classroom/answersheet"
	"github.com/ogive/ogive/engine/irt"
)

func TestEverySpellingOfOneTableReadsAlike(t *testing.T) {
	want := [][]irt.Response{{{Item: 0, Score: 1}, {Item: 1}}, {{Item: 0}}, {{Item: 0, Score: 1}, {Item: 1, Score: 1}}}
	for name, file := range map[string]string{
		"clean":                 "student,q1,q2\na,1,0\nb,0,\nc,1,1\n",
		"from R":                "\"\",\"q1\",\"q2\"\n\"1\",1,0\n\"2\",0,NA\n\"3\",1,1\n",
		"no student column":     "q1,q2\n1,0\n0,\n1,1\n",
		"an unfamiliar header":  "Schüler;q1;q2\r\n1;1,0;0,0\r\n2;0,0;-\r\n3;1,0;1,0\r\n",
		"a title and a total":   "Spring test\n\nName\tq1\tq2\tTotal\na\tTRUE\tfalse\t1\n\nb\tFalse\t\t0\nc\ttrue\ttrue\t2\n",
		"remarks and a sum row": "Name,q1,q2,Remarks\nMax,1,0,checked\nBo,0,,was late\nCy,1,1,\nTotal,2,1,\n",
		"long":                  "Student,Item,Correct\na,q1,1\nb,q1,0\nc,q2,1\na,q2,0\nc,q1,1\na,q1,0\n",
	} {
		got, err := answersheet.Read([]byte(file), answersheet.Scores)
		require.NoError(t, err, name)
		assert.Equal(t, want, got.Answers, name)
		assert.Equal(t, "q2", got.Items[1].Name, name)
	}
}

func TestWhatWouldBeMisreadIsRefusedWithItsPlace(t *testing.T) {
	for file, reason := range map[string]string{
		"student,q1,q2\na,1,0\nb,0,x\n":        "Cell C3 holds “x”",
		"student,q1\na,0.5\n":                  "Cell B2 holds 0.5",
		"student,q1\na,-1\n":                   "Cell B2 holds -1",
		"student,q1\na,1\nb,9\nc,0\n":          "Cell B3 holds 9",
		"student,q1,q2\na,1,4\nb,3,2\n":        "need a key",
		"student,q1,q1\na,1,0\n":               "Cells B1 and C1",
		"student,q1\n":                         "no answers",
		"student,item,correct\na,q1,1\na,,0\n": "Cell B3 is empty",
	} {
		_, err := answersheet.Read([]byte(file), answersheet.Scores)
		assert.ErrorContains(t, err, reason)
	}
}

func TestChoicesAreMarkedByAKey(t *testing.T) {
	for _, keyFile := range []string{"item,key\nQ1,b\nq2,A\n", "q1,q2\nB,A\n"} {
		key, err := answersheet.ReadKey([]byte(keyFile))
		require.NoError(t, err)
		for blank, answered := range map[answersheet.Blank]int{answersheet.BlankWrong: 2, answersheet.BlankMissing: 1} {
			got, err := answersheet.Read([]byte("student,q1,q2\nx,b),C\ny,A,\n"), answersheet.Choices)
			require.NoError(t, err)
			assert.ErrorContains(t, got.Mark(answersheet.Key{"q1": "B"}, blank), "no key for the item “q2”")
			require.NoError(t, got.Mark(key, blank))
			assert.Equal(t, []irt.Response{{Item: 0, Score: 1, Option: 2}, {Item: 1, Option: 2}}, got.Answers[0])
			assert.Len(t, got.Answers[1], answered)
		}
	}
}
