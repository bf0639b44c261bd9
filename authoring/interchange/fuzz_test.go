package interchange_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/interchange"
	"github.com/ogive/ogive/authoring/interchange/parcel"
)

// fuzz checks that whatever is accepted can be served, and written in every format but the slow one.
func fuzz(f *testing.F, wrap func(string) []byte, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		contents, err := interchange.Read(wrap(source), "fuzz")
		if err != nil {
			return
		}
		for i, q := range questionsOf(t, contents) {
			require.NoError(t, q.Check())
			require.NotContains(t, strings.ToLower(q.Stem), "<script")
			p := parcel.New("Bank")
			e := p.Add(parcel.Line(i))
			p.Nodes, e.Links = contents.Nodes, contents.Ready[i].Draft.Links
			for _, name := range []string{"gift", "moodle-xml"} {
				e.Question, e.Refusal = q, nil
				_, err := interchange.Formats[name].Write(p)
				require.NoError(t, err)
			}
		}
	})
}

func within(before, after string) func(string) []byte {
	return func(source string) []byte { return []byte(before + source + after) }
}

func FuzzGIFT(f *testing.F) { fuzz(f, within("$CATEGORY: a\n", ""), giftSample) }

func FuzzAiken(f *testing.F) { fuzz(f, within("Q\nA. a\nB. b\nANSWER: A\n", ""), aikenSample) }

func FuzzMoodleXML(f *testing.F) { fuzz(f, within("", ""), moodleSample) }

func FuzzCloze(f *testing.F) {
	fuzz(f, within(`<quiz><question type="cloze"><questiontext><text><![CDATA[`, "]]></text></questiontext></question></quiz>"), clozeSample)
}

func FuzzQTI1(f *testing.F) { fuzz(f, within("", ""), qti1Sample) }

func FuzzQTI2(f *testing.F) { fuzz(f, within("", ""), qti2Sample, qti3Sample) }

func FuzzSheet(f *testing.F) { fuzz(f, within("", ""), sheetSample) }

func FuzzArchive(f *testing.F) {
	fuzz(f, func(source string) []byte {
		data, _ := parcel.Zip(map[string][]byte{"ogive-bank.json": []byte(source)})
		return data
	}, `{"version":1,"nodes":[{"id":1,"name":"U"},{"id":2,"parent_id":1,"name":"T"},{"id":3,"parent_id":2,"name":"C","weight":2}],
		"items":[{"content":{"type":"true_false","stem":"S","body":{"is_true":true}},"links":[{"concept_id":3,"importance":1}],"status":"draft"}]}`)
}
