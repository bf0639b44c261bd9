package interchange_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/interchange"
	"github.com/ogive/ogive/authoring/interchange/itemsheet"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/fault"
)

const giftSample = `$CATEGORY: $course$/top/Maths/Algebra/Linear/Slopes
// [tag:exam]
::one::Solve 2x=4 where a<b.{
=x = 2#Yes
~%50%x = -2
~x = 4####Divide by two.
}
::two::Ice is hot.{F#It melts.#Right}

Half of 1 is \(\frac{1}{2}\), or {#=0.5:0.01 =%50%0..1}.

Broken {=a ~b

[markdown]**Pair** $$a*b*c$${=cat -> Katze =dog -> Hund = -> Maus}

<img src="https://example.org/a.png"><script>alert(1)</script>Name it.{=owl =%50%b*rd}
`

const aikenSample = "E. coli is a\nA) virus\nB) bacterium\nANSWER: B\nNo key\nA. x\nB. y\n\nTwo\nlines\na. x\nb. y\nAnswer: a\nFeedback: So.\n"

const clozeSample = `[[1]] {2:SAC:=Rome#Yes~%50%Roma} {:NM:=3,5:0.5} {1:MC:a\}~=b &amp; c}`

const moodleSample = `<?xml version="1.0"?><quiz>
<question type="category"><category><text>$course$/top/Art</text></category></question>
<question type="multichoice"><questiontext format="html"><text><![CDATA[<div>Which?</div><img src="@@PLUGINFILE@@/a%20b.gif" alt="dot">]]></text>
<file name="a b.gif" path="/" encoding="base64">R0lGODlhAQABAAAAACw=</file></questiontext><single>false</single>
<answer fraction="75"><text>a</text></answer><answer fraction="25"><text>b</text></answer><answer fraction="-50"><text>c</text><feedback><text>Not c</text></feedback></answer></question>
<question type="essay"><questiontext><text>Damaged & unclosed</questiontext></question>
<question type="calculated"><questiontext><text>{a}+{b}</text></questiontext></question>
<question type="gapselect"><questiontext><text>A [[2]].</text></questiontext><selectoption><text>x</text><group>1</group></selectoption><selectoption><text>y</text><group>1</group></selectoption></question>
</quiz>`

const qti1Sample = `<questestinterop><item title="N"><presentation><material><mattext>Pi?</mattext></material><response_num ident="r"><render_fib/></response_num></presentation>
<resprocessing><respcondition><conditionvar><vargte respident="r">3.1</vargte><varlte respident="r">3.2</varlte></conditionvar><setvar>2</setvar></respcondition>
<respcondition><conditionvar><varequal respident="r">3</varequal></conditionvar><setvar>1</setvar><displayfeedback linkrefid="f"/></respcondition></resprocessing>
<itemfeedback ident="f"><material><mattext>Roughly</mattext></material></itemfeedback></item>
<item><presentation><material><mattext>Either?</mattext></material><response_lid ident="r" rcardinality="Multiple"><render_choice>
<response_label ident="a">a</response_label><response_label ident="b">b</response_label><response_label ident="c">c</response_label></render_choice></response_lid></presentation>
<resprocessing><respcondition><conditionvar><or><and><varequal respident="r">a</varequal><not><varequal respident="r">b</varequal></not></and>
<and><varequal respident="r">b</varequal><not><varequal respident="r">a</varequal></not></and></or></conditionvar><setvar>1</setvar></respcondition></resprocessing></item></questestinterop>`

// Its rules reward B, whatever it declares.
const qti2Sample = `<assessmentItem><responseDeclaration identifier="R" cardinality="single" baseType="identifier"><correctResponse><value>A</value></correctResponse></responseDeclaration>
<outcomeDeclaration identifier="SCORE" baseType="float"/><itemBody><choiceInteraction responseIdentifier="R"><prompt>Which?</prompt><simpleChoice identifier="A">a</simpleChoice>
<simpleChoice identifier="B">b<feedbackInline outcomeIdentifier="F" identifier="B" showHide="show">Yes</feedbackInline></simpleChoice></choiceInteraction></itemBody>
<responseProcessing><responseCondition><responseIf><match><variable identifier="R"/><baseValue>B</baseValue></match><setOutcomeValue identifier="SCORE"><baseValue>2</baseValue></setOutcomeValue></responseIf></responseCondition>
<setOutcomeValue identifier="F"><variable identifier="R"/></setOutcomeValue></responseProcessing></assessmentItem>`

const qti3Sample = `<qti-assessment-item><qti-response-declaration identifier="R" cardinality="multiple" base-type="directedPair"><qti-mapping>
<qti-map-entry map-key="W G1" mapped-value="1"/><qti-map-entry map-key="S G2" mapped-value="2"/></qti-mapping></qti-response-declaration><qti-item-body>
<qti-gap-match-interaction response-identifier="R"><qti-gap-text identifier="W">cold</qti-gap-text><qti-gap-text identifier="S">hot</qti-gap-text><qti-gap-text identifier="X">wet</qti-gap-text>
<p>Ice is <qti-gap identifier="G1"/>, fire <qti-gap identifier="G2"/>.</p></qti-gap-match-interaction></qti-item-body></qti-assessment-item>`

const sheetSample = "My questions\n\nunit;TOPIC;Question text;A;B;C;Answer;Difficulty\nMaths;Sums;1 + 1?;3;2;4;b;0,5\n;;Half?;;;;0,5;\n;;Which?;2;1;3;1;\n;;Evens?;2;3;4;A, C;hard\n"

func TestKeysFeedbackAndRefusals(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		source        string
		want, skipped []string
	}{
		"gift": {giftSample, []string{"choice: ✓ x = 2 — Yes | 50% x = -2 | ✗ x = 4 | Divide by two.", "true_false: ✗ True — It melts. | ✓ False — Right |",
			"numeric: ✓ 0.5 ± 0.01 | 50% 0 … 1 |", "matching: cat → Katze | dog → Hund | ✗ Maus |", "short_text: ✓ owl | 50% b*rd |"}, []string{"line 12"}},
		"aiken":  {aikenSample, []string{"choice: ✗ virus | ✓ bacterium |", "choice: ✓ x | ✗ y | So."}, []string{"line 5"}},
		"moodle": {moodleSample, []string{"multi_choice: 75% a | 25% b | -50% c — Not c |", "gap_fill: A [[1]]. | [[1]] ✓ y | [[1]] ✗ x |"}, []string{"line 6", "line 7"}},
		"cloze": {`<quiz><question type="cloze"><questiontext><text><![CDATA[` + clozeSample + "]]></text></questiontext></question></quiz>",
			[]string{"gap_fill: [\u2060[\u20601]] [[1]] [[2]] [[3]] | [[1]] ✓ Rome — Yes | [[1]] 50% Roma | [[2]] ✓ 3.5 ± 0.5 | [[3]] ✗ a} | [[3]] ✓ b & c |"}, nil},
		"qti 1": {qti1Sample, []string{"numeric: ✓ 3.1 … 3.2 | 50% 3 — Roughly |"}, []string{"line 5"}},
		"qti 2": {qti2Sample, []string{"choice: ✗ a | ✓ b — Yes |"}, nil},
		"qti 3": {qti3Sample, []string{"gap_fill: Ice is [[1]], fire [[2]]. | [[1]] ✓ cold | [[2]] ✓ hot | ✗ wet |"}, nil},
		"sheet": {sheetSample, []string{"choice: ✗ 3 | ✓ 2 | ✗ 4 |", "numeric: ✓ 0.5 |", "multi_choice: ✓ 2 | ✗ 3 | ✓ 4 |"}, []string{"row 6"}},
	} {
		for _, source := range []string{c.source, "\ufeff" + strings.ReplaceAll(c.source, "\n", "\r\n")} {
			contents, questions := read(t, []byte(source))
			var got, skipped []string
			for _, q := range questions {
				got = append(got, described(q))
			}
			for _, e := range contents.Entries {
				if e.Refusal != nil {
					skipped = append(skipped, e.Where.String())
				}
			}
			assert.Equal(t, c.want, got, name)
			assert.Equal(t, c.skipped, skipped, name)
		}
	}
}

func TestTextAndMedia(t *testing.T) {
	t.Parallel()
	contents, questions := read(t, []byte(giftSample))
	assert.Equal(t, "Solve 2x=4 where a&lt;b.", questions[0].Stem)
	assert.Equal(t, `Half of 1 is \(\frac{1}{2}\), or _____.`, questions[2].Stem)
	assert.Equal(t, `<p><strong>Pair</strong> \(a*b*c\)</p>`, questions[3].Stem)
	assert.Equal(t, "[a.png]Name it.", questions[4].Stem)
	assert.Equal(t, items.InDraft, contents.Ready[4].Entry.Status, "its picture is missing")
	assert.Equal(t, []string{"exam"}, contents.Ready[0].Draft.Tags)
	assert.Equal(t, []string{"Maths", "Algebra", "Linear / Slopes"}, contents.Paths()[contents.Ready[0].Draft.Links[0].ConceptID])

	contents, questions = read(t, []byte(moodleSample))
	require.Len(t, contents.Media, 1)
	for _, file := range contents.Media {
		assert.Equal(t, `<p>Which?</p><img src="`+file.Address()+`" alt="dot"/>`, questions[0].Stem)
	}
	assert.Equal(t, []string{"Art", "Art", "Art"}, contents.Paths()[3])
}

func TestTemplateImportsWhole(t *testing.T) {
	t.Parallel()
	template, err := itemsheet.Template()
	require.NoError(t, err)
	found, err := interchange.Inspect(template)
	require.NoError(t, err)
	assert.Len(t, found.ByType, 9)
	assert.Empty(t, append(found.Skipped, found.Simplified...))
	assert.Equal(t, 4, found.Nodes)
}

func TestATotalUnderASheetIsNoUnit(t *testing.T) {
	t.Parallel()
	plain, err := interchange.Inspect([]byte(sheetSample))
	require.NoError(t, err)
	summed, err := interchange.Inspect([]byte(sheetSample + "TOTAL:;;4\n"))
	require.NoError(t, err)
	assert.Equal(t, plain, summed)
}

func TestWhatIsNotQuestions(t *testing.T) {
	t.Parallel()
	for _, source := range []string{"", "Name,Quiz 1\nAda,7\n", `{"text": "a", "more": {}}`, "Just some prose.", "PK\x03\x04broken"} {
		assert.False(t, interchange.Claims([]byte(source)), source)
	}
	huge, _ := read(t, []byte("<assessmentItem>"+strings.Repeat("<a/>", 20_000)+"</assessmentItem>"))
	assert.Contains(t, huge.Entries[0].Refusal.String(), "more parts")
	_, err := interchange.Read([]byte("<quiz>"+strings.Repeat("<a>", 1000)), "")
	assert.True(t, fault.Is(err, fault.CodeTooLarge))
}
