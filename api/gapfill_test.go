package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/corpus"
	"github.com/ogive/ogive/authoring/corpus/corpusfile"
	"github.com/ogive/ogive/authoring/distractor"
	"github.com/ogive/ogive/authoring/exercise"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/authoring/suggestion"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/jobtest"
)

const article = `Bees & <b>flowers</b>

Honey bees live in large families. A worker flies from flower to flower and collects sweet nectar.
Farmers depend on these insects, because fruit trees cannot grow apples without them.
In winter the bees stay inside the hive and keep their queen warm. Many gardeners have planted wild flowers for them.`

const learnerErrors = `sentence,error,correction,type
My friend Masha is good in maths and she go to a club.,in,at,Prepositions
My friend Masha is good in maths and she go to a club.,go,goes,Agreement
We arrived to the station before the last train left.,to,at,Prepositions
Every evening my brother makes his homework in the kitchen.,makes,does,Word choice
This row is wrong.,missing,found,Word choice
`

func filesOf(name, content string) corpus.Upload {
	return corpus.Upload{Files: []corpusfile.File{{Name: name, Data: []byte(content)}}}
}

func importCorpus(c *apitest.Client, upload corpus.Upload) corpus.Corpus {
	return apitest.Call[corpus.Corpus](c, "POST /corpora", upload)
}

func makeExercise(c *apitest.Client, plan exercise.Plan) exercise.Exercise {
	return apitest.Call[exercise.Exercise](c, "POST /exercises", plan)
}

func reviewDraft(c *apitest.Client, e exercise.Exercise, d exercise.Draft, state exercise.State) exercise.Draft {
	return apitest.Call[exercise.Draft](c, "PUT /exercises/%d/drafts/%d", exercise.Verdict{State: state, Review: d.Review}, e.ID, d.Position)
}

func acceptAll(c *apitest.Client, e exercise.Exercise) {
	for _, d := range e.Drafts {
		reviewDraft(c, e, d, exercise.Accepted)
	}
}

func addToBank(t *testing.T, c *apitest.Client, e exercise.Exercise, to exercise.Destination) (added []items.Item, questions []item.Question) {
	for _, id := range apitest.Call[exercise.Addition](c, "POST /exercises/%d/items", to, e.ID).ItemIDs {
		it := apitest.Get[items.Item](c, "/banks/%d/items/%d", to.BankID, id)
		question, err := it.Content.Decode()
		require.NoError(t, err)
		added, questions = append(added, it), append(questions, question)
	}
	return added, questions
}

func wordPlaces(c *apitest.Client, text string, words ...string) (places []int) {
	tokens := apitest.Call[exercise.Outline](c, "POST /exercise-outline", exercise.Plan{Text: text}).Tokens
	for _, word := range words {
		places = append(places, slices.IndexFunc(tokens, func(t exercise.Token) bool { return t.Word == word }))
	}
	return places
}

func TestOnlyAcceptedDraftsBecomeItems(t *testing.T) {
	t.Parallel()
	c := apitest.New(t).Staff("Ann", access.Teacher, "")
	e, bankID := makeExercise(c, exercise.Plan{Text: article, Gaps: wordPlaces(c, article, "on", "winter", "planted")}), emptyBank(c)
	require.Len(t, e.Drafts, 3)
	for _, d := range e.Drafts {
		assert.Len(t, d.Review.Distractors, 3)
		assert.NotEmpty(t, d.Proposal.Suggestions[0].Why.Template)
	}
	c.Refused(http.StatusConflict, "POST /exercises/%d/items", exercise.Destination{BankID: bankID}, e.ID)

	on := e.Drafts[0]
	on.Review.Distractors = nil
	c.Refused(http.StatusUnprocessableEntity, "PUT /exercises/%d/drafts/0", exercise.Verdict{State: exercise.Accepted, Review: on.Review}, e.ID)
	on.Review.Distractors, on.Review.AlsoCorrect = []string{"of", " upon", "on", "<i>", "of"}, []string{"upon"}
	assert.Equal(t, []string{"of", "<i>"}, reviewDraft(c, e, on, exercise.Accepted).Review.Distractors)
	reviewDraft(c, e, e.Drafts[1], exercise.Rejected)

	added, questions := addToBank(t, c, e, exercise.Destination{BankID: bankID})
	require.Len(t, added, 1)
	assert.Contains(t, questions[0].Stem, "Farmers depend _____ these insects")
	assert.Equal(t, []item.Option{{Text: "on", Correct: true}, {Text: "of"}, {Text: "&lt;i&gt;"}}, questions[0].Body.(*item.ChoiceBody).List)
	assert.Equal(t, on.Review.Difficulty, added[0].Curve.B)
	nodes := apitest.Get[[]tree.Node](c, "/banks/%d/nodes", bankID)
	assert.Equal(t, []string{"Language", "Gap-fill", "Prepositions"}, []string{nodes[0].Name, nodes[1].Name, nodes[2].Name})
	c.Refused(http.StatusConflict, "PUT /exercises/%d/drafts/0", exercise.Verdict{State: exercise.Rejected, Review: on.Review}, e.ID)

	reviewDraft(c, e, e.Drafts[2], exercise.Accepted)
	added, _ = addToBank(t, c, e, exercise.Destination{BankID: bankID})
	assert.Len(t, added, 1, "a second round adds only what is new")
	assert.Equal(t, &bankID, makeExercise(c, exercise.Plan{Text: article}).BankID, "the next exercise starts from the same bank")
}

func TestEachFormatMakesAPassageThatScores(t *testing.T) {
	t.Parallel()
	c := apitest.New(t).Staff("Ann", access.Teacher, "")
	to, gaps := exercise.Destination{BankID: emptyBank(c)}, wordPlaces(c, article, "collects", "winter", "gardeners")
	for format, kind := range map[exercise.Format]item.GapKind{exercise.Choice: item.SelectGap, exercise.Typed: item.TypedGap, exercise.WordBank: item.BankGap, exercise.WordForm: item.TypedGap} {
		e := makeExercise(c, exercise.Plan{Text: article, Gaps: gaps, Format: format, Passage: true})
		e.Drafts[0].Review.AlsoCorrect = []string{"gathers"}
		acceptAll(c, e)
		reviewDraft(c, e, e.Drafts[1], exercise.Rejected)
		_, questions := addToBank(t, c, e, to)
		require.Len(t, questions, 1)
		body := questions[0].Body.(*item.GapFillBody)
		assert.Contains(t, body.Text, "<p>Bees &amp; &lt;b&gt;flowers&lt;/b&gt;</p><p>Honey bees")
		assert.Contains(t, body.Text, "In winter the bees", "a rejected gap keeps its word")
		assert.Equal(t, format == exercise.WordForm, strings.Contains(body.Text, "[[1]] (collect) sweet") && strings.Contains(body.Text, "[[2]] (garden) have"), body.Text)
		assert.Equal(t, []string{"collects", "gardeners"}, body.Key().Texts)
		assert.Equal(t, kind, body.Gaps[1].Kind)
		score, err := body.Score(item.Answer{Texts: []string{"gathers", "gardeners"}})
		require.NoError(t, err)
		assert.Equal(t, kind == item.TypedGap, score == 1, format)
	}
}

func TestRulesChooseGaps(t *testing.T) {
	t.Parallel()
	c := apitest.New(t).Staff("Ann", access.Teacher, "")
	keys := func(text string, rule exercise.Rule) (keys []string) {
		outline := apitest.Call[exercise.Outline](c, "POST /exercise-outline", exercise.Plan{Text: text, Rule: rule})
		require.NotEmpty(t, outline.Gaps, rule.By)
		for _, place := range outline.Gaps {
			keys = append(keys, strings.ToLower(outline.Tokens[place].Word))
		}
		return keys
	}
	assert.Subset(t, []string{"in", "from", "to", "on", "without", "inside", "for"}, keys(article, exercise.Rule{By: "prepositions"}))
	assert.Subset(t, []string{"a", "the"}, keys(article, exercise.Rule{By: "articles"}))
	assert.Subset(t, []string{"live", "flies", "collects", "depend", "grow", "stay", "keep", "have", "planted"}, keys(article, exercise.Rule{By: "verb_forms"}))
	assert.Equal(t, []string{"collects", "apples"}, keys(article, exercise.Rule{By: "list", List: "Apple; collect"}))
	assert.Equal(t, []string{"tres", "seis"}, keys("Uno dos tres cuatro cinco seis siete.", exercise.Rule{By: "nth", Every: 3}))
	assert.Len(t, keys(article, exercise.Rule{By: "vocabulary", Count: 2}), 2)

	forms := makeExercise(c, exercise.Plan{Text: article, Rule: exercise.Rule{By: "verb_forms"}, Gaps: wordPlaces(c, article, "planted")})
	assert.ElementsMatch(t, []string{"plant", "plants", "planting"}, forms.Drafts[0].Review.Distractors)
	c.Refused(http.StatusUnprocessableEntity, "POST /exercises", exercise.Plan{Text: article, Gaps: []int{500}})
	c.Refused(http.StatusUnprocessableEntity, "POST /exercises", exercise.Plan{Text: strings.Repeat("Too long. ", exercise.MaxTextChars)})
}

func TestErrorsOfACorpusBecomeItemsAndTheirSourceStaysWithTeachers(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 1)
	c, stored := l.Teacher, importCorpus(l.Teacher, filesOf("Year 9.csv", learnerErrors))
	assert.Equal(t, corpus.ErrorType{Name: "Prepositions", Errors: 2}, stored.Types[0])
	assert.Equal(t, "Year 9.csv, row 6", stored.Skipped[0].Where.String())
	browse := func(query string) db.Page[corpus.Sentence] {
		return apitest.Get[db.Page[corpus.Sentence]](c, "/corpora/%d/sentences?%s", stored.ID, query)
	}
	assert.EqualValues(t, 2, browse("type=Prepositions").Total)
	assert.EqualValues(t, 1, browse("q=DOES").Total, "corrections are searched too")
	assert.EqualValues(t, 0, browse("q=home").Total)
	assert.Contains(t, browse("q=his+home*").Rows[0].Pieces, corpus.Piece{Text: "his homework", Found: true})

	plan := exercise.Plan{CorpusID: stored.ID, Types: []string{"Prepositions"}, Search: "in"}
	e := makeExercise(c, plan)
	require.Len(t, e.Drafts, 1)
	d := e.Drafts[0]
	assert.Equal(t, "My friend Masha is good |at| maths and she goes to a club.", d.Review.Before+"|"+d.Proposal.Key+"|"+d.Review.After)
	assert.Equal(t, "in", d.Review.Distractors[0])
	assert.Equal(t, []string{"Masha"}, d.Names)
	c.Refused(http.StatusUnprocessableEntity, "POST /exercises", plan)
	d.Review.Before = "My sister is good "
	assert.Empty(t, reviewDraft(c, e, d, exercise.Accepted).Names)

	concept := l.Items[0].Links[0].ConceptID
	added, _ := addToBank(t, c, e, exercise.Destination{BankID: l.Bank.ID, Concepts: []exercise.Mapping{{Class: "Prepositions", ConceptID: concept}}})
	assert.Equal(t, concept, added[0].Links[0].ConceptID)
	assert.Contains(t, apitest.Get[[]exercise.Source](c, "/banks/%d/items/%d/sources", l.Bank.ID, added[0].ID)[0].Original, "Masha is good in maths")
	assignment := l.Assign(formOf(l.Bank, added[0]))
	seen := l.Students[0].Must("POST /assignments/%d/attempts", Map{}, assignment.ID).Body
	assert.Contains(t, seen, "My sister is good")
	assert.NotContains(t, seen, "Masha")
	assert.NotContains(t, seen, "Year 9")

	colleague := l.School.Staff("Bo", access.Teacher, "")
	colleague.Refused(http.StatusNotFound, "POST /exercises", plan)
	c.Must("PUT /corpora/%d", corpus.Settings{Name: "Year 9", Shared: true}, stored.ID)
	assert.Len(t, makeExercise(colleague, plan).Drafts, 1)
	colleague.Refused(http.StatusForbidden, "PUT /corpora/%d", corpus.Settings{Name: "Mine"}, stored.ID)
	c.Refused(http.StatusConflict, "DELETE /corpora/%d", nil, stored.ID)
	c.Must("PUT /corpora/%d", corpus.Settings{Name: "Year 9", Archived: true}, stored.ID)
	c.Must("DELETE /corpora/%d", nil, stored.ID)
	assert.Len(t, apitest.Get[exercise.Exercise](c, "/exercises/%d", e.ID).Drafts, 1)
}

func formOf(b bank.Bank, it items.Item) blueprint.Draft {
	return blueprint.Draft{BankID: b.ID, Name: "Gaps", Kind: blueprint.Fixed, Settings: blueprint.Settings{
		Form: blueprint.FormSettings{Sections: []blueprint.Section{{Entries: []blueprint.Entry{{ItemID: it.ID}}}}},
	}}
}

func TestTheSuggesterLearnsFromCorporaItemsAnswersAndReviews(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 2)
	jobtest.Start(t, l.School.Jobs)
	c, node := l.Teacher, l.Teacher.At(l.School.AnotherNode())
	learn := func() {
		c.Must("POST /suggester/learning", nil)
		require.Eventually(t, func() bool { return !apitest.Get[suggestion.Status](c, "/suggester").Learning }, time.Minute, 20*time.Millisecond)
	}
	question := func(stem string, options ...string) item.Content {
		body := &item.ChoiceBody{}
		for i, option := range options {
			body.List = append(body.List, item.Option{Text: option, Correct: i == 0})
		}
		return item.Question{Type: item.Choice, Stem: stem, Body: body}.Encode()
	}
	suggest := func(stem, key string) []distractor.Suggestion {
		return apitest.Call[suggestion.ForGap](node, "POST /suggester/distractors", Map{"content": question(stem, key)}).Suggestions
	}
	first := func(stem, key string) string { s := suggest(stem, key)[0]; return fmt.Sprint(s.Text, ": ", s.Why) }
	assert.NotContains(t, first("Our dog is afraid ___ thunder.", "of"), "answered")

	typed := l.Write(items.Draft{Links: l.Items[0].Links, Content: item.Question{Type: item.ShortText, Stem: "She is proud ___ her son.", Body: &item.ShortTextBody{Accepted: []string{"of"}}}.Encode()})
	assignment := l.Assign(formOf(l.Bank, typed))
	for _, student := range l.Students {
		state := student.Start(assignment.ID)
		save(student, state, 0, 1, item.Answer{Text: "About"})
		handIn(student, state)
	}
	l.Write(items.Draft{Links: l.Items[0].Links, Content: question("Mi hermana ___ en una casa pequeña.", "vive", "viven", "vivimos")})
	e := makeExercise(c, exercise.Plan{Text: article, Gaps: wordPlaces(c, article, "winter")})
	e.Drafts[0].Review.Distractors, e.Drafts[0].Review.AlsoCorrect = []string{"weekend"}, []string{"autumn"}
	acceptAll(c, e)
	stored := importCorpus(c, filesOf("errors.csv", learnerErrors))
	learn()

	assert.Equal(t, "about: 2 students answered this", first("Our dog is afraid ___ thunder.", "of"))
	assert.Equal(t, "makes: 1 learner wrote this", first("He never ___ the washing.", "does"))
	assert.Contains(t, first("El abuelo ___ con nosotros desde marzo.", "vive"), "Used with this key in 1 item")
	for _, s := range suggest("It often snows in ___ here.", "winter") {
		assert.True(t, s.Text != "autumn" || s.Doubtful())
		assert.True(t, s.Text != "weekend" || s.Why.String() == "Teachers accepted it for this key")
	}
	assert.Equal(t, 2, apitest.Get[suggestion.Status](c, "/suggester").Report.Reviews)

	c.Must("PUT /corpora/%d", corpus.Settings{Name: "Old", Archived: true}, stored.ID)
	learn()
	assert.NotContains(t, first("He never ___ the washing.", "does"), "learner")
}
