package interchange_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/interchange"
	"github.com/ogive/ogive/authoring/interchange/parcel"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/testkit/reference"
)

// Each file's questions, and how many of them are of a type that Ogive lacks, or damaged.
var samples = map[string][2]int{
	"gift/moodle-all-types.gift.txt": {9}, "gift/moodle-category.gift.txt": {4}, "gift/moodle-windows-1252.gift.txt": {3}, "gift/moodle-export-categories.gift": {22},
	"gift/documentation-examples.gift.txt": {39}, "gift/numerical.gift": {10}, "gift/spanish-generated.gift.txt": {143},
	"moodle-xml/sixteen-types.xml": {25, 7}, "moodle-xml/teacher-bank-example.xml": {13, 2}, "moodle-xml/algebra.xml": {162, 2}, "moodle-xml/spanish-true-false.xml": {8},
	"moodle-xml/adaptive-pool.xml": {140}, "moodle-xml/nested-categories.xml": {5}, "moodle-xml/cloze-all-gap-kinds.xml": {1}, "moodle-xml/old-image-tag.xml": {2},
	"qti-1.2/canvas-course-twelve-types.imscc": {24, 4}, "qti-1.2/canvas-quiz.zip": {4}, "qti-1.2/canvas-with-banks.imscc": {8}, "qti-1.2/canvas-answer-comments.zip": {1},
	"qti-1.2/bank-reference-only.zip": {0}, "qti-1.2/generic-with-images.zip": {3}, "qti-1.2/respondus.zip": {10},
	"qti-2.1/standard-examples.zip": {5}, "qti-2.1/one-damaged-item.zip": {7, 2}, "qti-2.1/tao-mathml.zip": {3}, "qti-2.1/tao-languages.zip": {3},
	"qti-2.1/tao-choice-and-match.zip": {2}, "qti-2.1/qtiworks-test.zip": {9}, "qti-2.1/saxony-mix-2.2.zip": {13, 1},
	"qti-3.0/kennisnet-large.zip": {47}, "qti-3.0/kennisnet-mixed.zip": {10, 1}, "qti-3.0/kennisnet-no-scoring-rules.zip": {1},
	"qti-3.0/cito-with-audio.zip": {14}, "qti-3.0/cito-interaction-examples.zip": {17, 5},
}

func TestSampleCounts(t *testing.T) {
	t.Parallel()
	for name, want := range samples {
		found, err := interchange.Inspect(reference.Read(t, "formats/"+name))
		require.NoError(t, err, name)
		assert.Equal(t, want, [2]int{found.Imported + len(found.Skipped), len(found.Skipped)}, name)
	}
}

func TestSampleAikenKeys(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{"moodle-basic": "BA", "moodle-typing-mistakes": "ABA", "moodle-history-quiz": "EAABA", "maths-no-blank-lines": "ABC", "extended-dialect": "CACC"} {
		_, questions := read(t, reference.Read(t, "formats/aiken/"+name+".txt"))
		var keys string
		for _, q := range questions {
			keys += string(rune('A' + q.Body.Key().Choices[0]))
		}
		assert.Equal(t, want, keys, name)
	}
}

func TestSampleKeysAndFeedback(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		file, stem string
		answer     []string
		score      float64
		comment    string
	}{
		{"gift/moodle-all-types.gift.txt", "best animal", []string{"cat"}, 0.5, "cats"},
		{"gift/moodle-all-types.gift.txt", "best animal", []string{"newt"}, 0, "wrong"},
		{"gift/moodle-all-types.gift.txt", "42", []string{"False"}, 1, "right answer"},
		{"gift/moodle-all-types.gift.txt", "1 to 5", []string{"5"}, 1, ""},
		{"moodle-xml/sixteen-types.xml", "Research conference was held in", []string{"Greece"}, 0.5, "half"},
		{"qti-1.2/canvas-course-twelve-types.imscc", "Question 1,", []string{"C"}, 1, "for C"},
		{"qti-1.2/canvas-course-twelve-types.imscc", "Question 1,", []string{"A"}, 0, "for A"},
		{"qti-1.2/canvas-course-twelve-types.imscc", "Question 4,", []string{"multiple", "no"}, 0.5, "correct"},
		{"qti-1.2/canvas-course-twelve-types.imscc", "Question 5,", []string{"A", "B", "C"}, 1, "correct, B"},
		{"qti-1.2/canvas-course-twelve-types.imscc", "Question 7,", []string{"1", "3"}, 0.5, ""},
		{"qti-1.2/canvas-course-twelve-types.imscc", "Question 8,", []string{"41.5"}, 1, ""},
		{"qti-1.2/respondus.zip", "symbol font", []string{"Answer choice 1"}, 1, "choice 1"},
		{"qti-1.2/respondus.zip", "wording for a", []string{"interrogative", "fill in multiple blanks"}, 1, ""},
		{"qti-3.0/cito-with-audio.zip", "Vul hier", []string{"Tekst", "WOORDJE"}, 0.5, ""},
	} {
		_, questions := read(t, reference.Read(t, "formats/"+c.file))
		i := slices.IndexFunc(questions, func(q item.Question) bool { return strings.Contains(q.Heading(), c.stem) })
		require.GreaterOrEqual(t, i, 0, c.stem)
		score, comment := mark(questions[i], c.answer...)
		assert.InDelta(t, c.score, score, 1e-6, c.stem)
		assert.Contains(t, comment, c.comment, c.stem)
	}
}

func TestSamplesSurviveEveryExport(t *testing.T) {
	t.Parallel()
	for name := range samples {
		for formatName, format := range interchange.Formats {
			contents, questions := read(t, reference.Read(t, "formats/"+name))
			contents.Entries = nil
			for i, ready := range contents.Ready {
				ready.Entry.Question = questions[i]
				contents.Entries = append(contents.Entries, ready.Entry)
			}
			data, err := format.Write(contents.Parcel)
			require.NoError(t, err)
			written := slices.DeleteFunc(contents.Entries, func(e *parcel.Entry) bool { return e.Refusal != nil })
			if len(written) > 0 {
				found, err := interchange.Inspect(data)
				require.NoError(t, err, "%s as %s", name, formatName)
				assert.Equal(t, len(written), found.Imported, "%s as %s: %v", name, formatName, found.Skipped)
			}
		}
	}
}
