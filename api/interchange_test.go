package api_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gorm.io/gorm"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/interchange"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/apitest"
)

func importItems(c *apitest.Client, bankID int64, upload interchange.Upload) interchange.Import {
	return apitest.Call[interchange.Import](c, "POST /banks/%d/item-imports", upload, bankID)
}

func emptyBank(c *apitest.Client) int64 {
	return apitest.Call[bank.Bank](c, "POST /banks", Map{"name": "Moved in"}).ID
}

func manyQuestions(count int) interchange.Upload {
	var file strings.Builder
	for i := range count {
		if i%100 == 0 {
			fmt.Fprintf(&file, "$CATEGORY: Unit %d/Topic %d/Concept %d\n\n", i/2000, i/500, i/100)
		}
		fmt.Fprintf(&file, "::Q%d::[html]<p>A train covers <b>%d km</b> in two hours. What is its speed?</p>{\n=%d km/h#Right\n~%d km/h#That is the distance\n~%d km/h\n~None of these\n####Divide the distance by the time.\n}\n\n", i, 2*i+2, i+1, 2*i+2, 4*i+4)
	}
	return interchange.Upload{File: []byte(file.String()), FileName: "trains.gift"}
}

func TestImportingItemsTwiceAndUndoing(t *testing.T) {
	t.Parallel()
	teacher := apitest.New(t).Lesson("Oak", 0).Teacher
	id, file := emptyBank(teacher), manyQuestions(3)
	file.File = append(file.File, "Broken {=a ~b"...)
	count := func() int64 { return apitest.Get[db.Page[items.Summary]](teacher, "/banks/%d/items", id).Total }
	preview := apitest.Call[interchange.Preview](teacher, "POST /banks/%d/item-import-preview", file, id)
	assert.Equal(t, []int{3, 1, 3}, []int{preview.New, len(preview.Skipped), len(preview.Items.Rows)})
	assert.Zero(t, count())

	var both sync.WaitGroup
	var twins [2]interchange.Import
	for i := range twins {
		both.Go(func() { twins[i] = importItems(teacher, id, file) })
	}
	both.Wait()
	assert.Equal(t, []int{3, 3}, []int{twins[0].Imported + twins[1].Imported, twins[0].Duplicates + twins[1].Duplicates})
	for format := range interchange.Formats {
		exported := teacher.Must("GET /banks/%d/export?format=%s", nil, id, format).Body
		assert.Equal(t, 3, importItems(teacher, id, interchange.Upload{File: []byte(exported)}).Duplicates, format)
	}
	for _, twin := range twins {
		teacher.Must("POST /banks/%d/item-imports/%d/undoing", nil, id, twin.ID)
	}
	assert.Zero(t, count())
	assert.Equal(t, 3, importItems(teacher, id, file).Imported)

	other := manyQuestions(5)
	other.ConceptID = 1 << 40
	teacher.Refused(http.StatusUnprocessableEntity, "POST /banks/%d/item-imports", other, id)
	assert.EqualValues(t, 3, count())
}

func TestAnArchiveLosesNothing(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l := s.Lesson("Oak", 0)
	concepts := []int64{l.Items[0].Links[0].ConceptID, l.Items[len(l.Items)-1].Links[0].ConceptID}
	address := upload(l.Teacher, picture)
	draft := apitest.ChoiceItem(`<img src="`+address+`" alt="dot">`, concepts...)
	draft.Parameters, draft.Tags, draft.AllNeeded, draft.Unfinished = item.Parameters{B: new(1.5)}, []string{"exam"}, true, true
	written := l.Write(draft)
	l.Teacher.Must(changeItems, bulk("retire", l.Items[0]), l.Bank.ID)
	l.Teacher.Must("PATCH /banks/%d/nodes/%d", Map{"weight": 7, "note": "Remember"}, l.Bank.ID, concepts[0])
	require.NoError(t, s.DB.Write(t.Context(), func(tx *gorm.DB) error {
		return items.SetCalibrated(tx, map[int64]*items.Calibrated{written.ID: {Version: 1, Answers: 90, Ability: items.AbilityFit{Curve: item.Curve{A: 2, B: -1}}}})
	}))
	contents := func(c *apitest.Client, id int64) (file []byte, all []any) {
		file = []byte(c.Must("GET /banks/%d/export", nil, id).Body)
		read, err := interchange.Read(file, "")
		require.NoError(t, err)
		for _, r := range read.Ready {
			all = append(all, r.Draft, r.Entry.Status, r.Entry.Calibrated)
		}
		return file, append(all, read.Nodes, read.Media)
	}
	file, before := contents(l.Teacher, l.Bank.ID)

	other := apitest.New(t)
	elsewhere := other.Lesson("Elm", 0).Teacher
	id := emptyBank(elsewhere)
	assert.Equal(t, len(l.Items)+1, importItems(elsewhere, id, interchange.Upload{File: file}).Imported)
	_, after := contents(elsewhere, id)
	assert.Equal(t, before, after)
	assert.Equal(t, string(picture.Bytes), elsewhere.Must("GET /media/%s", nil, strings.TrimPrefix(address, item.MediaPath)).Body)
	concept := apitest.Get[[]tree.Node](elsewhere, "/banks/%d/nodes", id)[2]
	assert.Equal(t, []any{7.0, "Remember"}, []any{concept.Weight, concept.Note})
	drafts := apitest.Get[db.Page[items.Summary]](elsewhere, "/banks/%d/items?status=draft", id).Rows
	require.Len(t, drafts, 1)
	assert.Equal(t, []any{1.5, 2}, []any{drafts[0].Curve.B, len(drafts[0].Links)})
	calibrated, err := items.LoadCalibrated(other.DB.Read(t.Context()), id)
	require.NoError(t, err)
	assert.Equal(t, 90, calibrated[drafts[0].ID].Answers)
}

func BenchmarkImportGIFT(b *testing.B) {
	for _, count := range []int{5000, 50_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			teacher, file := apitest.New(b).Lesson("Oak", 0).Teacher, manyQuestions(count)
			for b.Loop() {
				require.Equal(b, count, importItems(teacher, emptyBank(teacher), file).Imported)
			}
		})
	}
}
