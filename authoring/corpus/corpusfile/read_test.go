package corpusfile_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/corpus/corpusfile"
	"github.com/ogive/ogive/testkit/reference"
)

func file(name, content string) corpusfile.File {
	return corpusfile.File{Name: name, Data: []byte(content)}
}

func zipped(files ...corpusfile.File) string {
	var out bytes.Buffer
	z := zip.NewWriter(&out)
	for _, f := range files {
		w, _ := z.Create(f.Name)
		_, _ = w.Write(f.Data)
	}
	_ = z.Close()
	return out.String()
}

func read(t *testing.T, files ...corpusfile.File) *corpusfile.Contents {
	t.Helper()
	contents, err := corpusfile.Read(files...)
	require.NoError(t, err)
	return contents
}

// slips writes each error as before[wrong>right]after, with a ? if the rest is not certain.
func slips(c *corpusfile.Contents) (all []string) {
	for _, s := range c.Sentences {
		for i := range s.Edits {
			if slip, ok := s.Slip(i); ok {
				right := strings.Join(append([]string{slip.Right}, slip.Alternatives...), "|")
				all = append(all, fmt.Sprintf("%s[%s>%s]%s%s", slip.Before, slip.Wrong, right, slip.After, map[bool]string{false: "?"}[slip.Clean]))
			}
		}
	}
	return all
}

func skips(c *corpusfile.Contents) (all []string) {
	for _, skip := range c.Skipped {
		all = append(all, skip.Where.String()+": "+skip.Reason.String())
	}
	return all
}

// span annotates the first occurrence of quoted in the text as the annotator's program had it.
func span(id int, kind, annotated, quoted, note string) string {
	start := utf8.RuneCountInString(annotated[:strings.Index(annotated, quoted)])
	line := fmt.Sprintf("T%d\t%s %d %d\t%s\n", id, kind, start, start+utf8.RuneCountInString(quoted), quoted)
	switch note {
	case "":
		return line
	case "Delete":
		return line + fmt.Sprintf("A%d\tDelete T%d\n", id, id)
	}
	return line + fmt.Sprintf("#%d\tAnnotatorNotes T%d\t%s\n", id, id, note)
}

func TestBratOffsetsCountCodePointsWhateverTheLineEndsAndMark(t *testing.T) {
	const essay = "Café «Мир».\n\nPrices falled fast.\nWe depend from it."
	windows := strings.ReplaceAll(essay, "\n", "\r\n")
	for _, annotated := range []string{essay, "\ufeff" + essay, windows, "\ufeff" + windows} {
		for _, stored := range []string{essay, "\ufeff" + windows} {
			ann := span(1, "Tense_form", annotated, "falled", "fell ") + span(2, "Prepositions", annotated, "from", "on")
			c := read(t, file("a.txt", stored), file("a.ann", ann))
			assert.Equal(t, []string{"Prices [falled>fell] fast.", "We depend [from>on] it."}, slips(c))
		}
	}
}

func TestASpanThatIsNotWhereItSaysIsReported(t *testing.T) {
	const essay = "She go home. They is late."
	c := read(t, file("a.txt", essay), file("a.ann", span(1, "Agreement", essay, "go", "goes")+"T2\tAgreement 17 19\tis\nT3\tX 90 95\tlater\nT4\tX 1\tq\n"+span(5, "Agreement", essay, "late", "")+span(6, "pos_NN", essay, "home", "lemma = 'home'")+span(7, "X", essay, "They", "")))
	assert.Equal(t, 3, c.Errors)
	assert.Equal(t, []string{"a.ann, line 5: The span’s offsets cannot be read.", "a.ann, line 3: The text at 17–19 is not “is”.", "a.ann, line 4: The text at 90–95 is not “later”."}, skips(c))
}

func TestTheShorthandsOfREALEC(t *testing.T) {
	const essay = "We saw big goverrment, it was in a surprising for his."
	for want, ann := range map[string]string{
		"We saw [>a] big goverrment, it was in a surprising for his.":          span(1, "Articles", essay, "big", "'a'"),
		"We saw big goverrment, it was [in>] a surprising for his.":            span(1, "Prepositions", essay, "in", "Delete"),
		"We saw big goverrment, it was in [a surprising>a shock|odd] for his.": span(1, "Word_choice", essay, "a surprising", "a shock OR odd"),
		"We saw big goverrment, it was in a surprising [for>to|of] his.":       span(1, "Prepositions", essay, "for", "to/of"),
		"We saw big goverrment, it was in a surprising for [his>his/her].":     span(1, "Pronouns", essay, "his", "his/her"),
		"We saw [big>large] goverrment, it was in a surprising for his.?":      span(1, "Word_choice", essay, "big", "large") + span(2, "Spelling", essay, "goverrment", "ошибка"),
		"We saw [big>large] goverrment, it was in a surprising for his.":       span(1, "Word_choice", essay, "saw big", "saw large") + span(2, "note", essay, ".", "Ivanov") + span(3, "X", essay, "was", "was"),
		"We saw big [>the] government, it was in a surprising for his.":        span(1, "Articles", essay, "goverrment", "the") + span(2, "Spelling", essay, "goverrment", "government"),
		"We [saw>see] big goverrment, it was in a surprising for his.?":        span(1, "Tense", essay, "saw", "see") + "T2\tX 7 10;23 25\tbig it\n#2\tAnnotatorNotes T2\tthat\n",
		"We [saw>see] big goverrment; it was in a surprising for his.":         span(1, "Tense", essay, "saw", "see") + span(2, "Punctuation", essay, ",", ";"),
	} {
		c := read(t, file("a.zip", zipped(file("x/a.txt", essay), file("x/a.ann", ann), file("x/annotation.conf", "[entities]"), file("__MACOSX/x/._a.txt", "\x00"))))
		assert.Equal(t, want, slips(c)[0])
		assert.Empty(t, c.Skipped)
	}
}

func TestQuotedTextMayRunOnAndASpanJoinsItsSentences(t *testing.T) {
	const essay = "It is cold.\nBecause it snows. Yes."
	c := read(t, file("a.txt", essay), file("a.ann", span(1, "Punctuation", essay, "cold.\nBecause", "cold because")))
	corrected, _ := c.Sentences[0].Corrected()
	assert.Equal(t, "It is cold because it snows.", corrected)
	assert.Len(t, c.Sentences, 2)
}

const m2 = `S # 0001
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0

S He do n't like the apples , " never " .
A 1 2|||Verb|||does|||REQUIRED|||-NONE-|||0
A 4 5|||#Ins#||||||REQUIRED|||-NONE-|||0
A 3 4|||Verb|||love|||REQUIRED|||-NONE-|||1

S Я живу місті .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0
A 2 2|||Prep|||у||в|||REQUIRED|||-NONE-|||1
A 7 8|||Prep|||на|||REQUIRED|||-NONE-|||1
`

func TestM2KeepsOneAnnotatorForASentence(t *testing.T) {
	c := read(t, file("a.m2", m2))
	assert.Equal(t, []string{`He doesn't like [the>] apples, "never".`, "Я живу [>у|в] місті."}, slips(c))
	assert.Equal(t, []int{1, 2, 3}, []int{c.Documents, len(c.Sentences), c.Errors})
	assert.Equal(t, []string{"a.m2, line 12: The words 7–8 are outside the sentence."}, skips(c))
}

func TestASheetFindsEachErrorOrSaysWhyNot(t *testing.T) {
	c := read(t, file("e.csv", "Errors of 9b\n\nSentence;MISTAKE;Correction\nIn Monday I am in home.;in;at\nIn Monday I am [in] home.;in;at\nShe don’t know.;don't;doesn't\n"+
		"I listen [] music.;;to\nWe discuss about it.;about;-\nHe go there.;go;He goes there.\nThis is thin.;in;on\nMuch cars came.;much;many\n"))
	assert.Equal(t, []string{"In Monday I am [in>at] home.", "She [don’t>doesn't] know.", "I listen [>to] music.", "We discuss [about>] it.", "He [go>goes] there.", "[Much>Many] cars came."}, slips(c))
	assert.Equal(t, []string{"e.csv, row 4: “in” is in the sentence more than once. Put the wrong one in [brackets].", "e.csv, row 10: “in” is not in the sentence."}, skips(c))
}

func TestWordAndPlainTextsInAZip(t *testing.T) {
	word := zipped(file("[Content_Types].xml", "<Types/>"), file("word/document.xml", `<w:document xmlns:w="w"><w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Tit</w:t></w:r><w:r><w:t>le</w:t></w:r></w:p>
		<w:p><w:r><w:t>Tom &amp; Dr. Lee </w:t></w:r><w:del><w:r><w:delText>never</w:delText></w:r></w:del><w:r><w:t>left. Why?</w:t></w:r></w:p></w:document>`))
	archive := zipped(file("a.docx", word), file("b.txt", "It was a\nlong day."), file("c.png", "\x89PNG\x00\x00"))
	c := read(t, file("all.zip", archive))
	var sentences []string
	for _, s := range c.Sentences {
		sentences = append(sentences, s.Text)
	}
	assert.Equal(t, []string{"Title", "Tom & Dr. Lee left.", "Why?", "It was a\nlong day."}, sentences)
	assert.Equal(t, []string{"c.png: This is not a text that Ogive reads. Save it as .txt or .docx."}, skips(c))
	assert.True(t, corpusfile.Prose([]byte(archive)) && corpusfile.Prose([]byte(word)) && corpusfile.Prose([]byte("Well, it rose by 1,500 in May.")))
	assert.False(t, corpusfile.Prose([]byte("Name,Mark,Comment\nAnn Lee,7,She has worked very well this term.\n")))
}

func TestRefusals(t *testing.T) {
	for reason, f := range map[string]corpusfile.File{"need the .txt": file("a.ann", "T1\tX 0 1\ta\n"), "No text": file("a.txt", " \n"), "damaged": file("a.zip", "PK\x03\x04 and no more"), "Save it as": file("a.pdf", "%PDF-1.7")} {
		_, err := corpusfile.Read(f)
		assert.ErrorContains(t, err, reason)
	}
}

// The data's own description counts 48,455 spans, of which 603 match in neither way of counting line ends.
func TestEverySpanOfREALECIsPlacedOrReported(t *testing.T) {
	c := read(t, corpusfile.File{Name: "realec", Data: reference.Read(t, "gapfill/realec-dev.tar.gz")})
	assert.Equal(t, 2734, c.Documents)
	assert.Equal(t, 48455, c.Errors+len(c.Skipped))
	assert.InDelta(t, 603, len(c.Skipped), 10)
	assert.Greater(t, len(slips(c)), 35_000)
}

func FuzzRead(f *testing.F) {
	f.Add(m2, "")
	f.Add("sentence,error,correction\nA b.,b,c", "")
	f.Add("É go. A b c", "T1\tX 2 7\tgo. A\n#1\tAnnotatorNotes T1\tgoes\nT2\tArticles 8 9\tb\n#2\tAnnotatorNotes T2\tthe\n")
	f.Fuzz(func(t *testing.T, content, ann string) {
		files := []corpusfile.File{file("a.txt", content)}
		if ann != "" {
			files = append(files, file("a.ann", ann))
		}
		if c, err := corpusfile.Read(files...); err == nil {
			for _, s := range c.Sentences {
				corrected, _ := s.Corrected()
				require.True(t, utf8.ValidString(s.Text+corrected+strings.Join(slips(c), "")))
			}
		}
	})
}
