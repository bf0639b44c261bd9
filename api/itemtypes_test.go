package api_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/bank"
	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/authoring/items"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/classroom/insight"
	"github.com/ogive/ogive/classroom/marking"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/domain/tree"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/apitest"
)

var (
	speakingItem = item.Question{Type: item.Speaking, Stem: "Say it", Body: &item.SpeakingBody{Accepted: []string{"cat"}, Lang: "en"}}.Encode()
	essayItem    = item.Question{Type: item.Essay, Stem: "Discuss", Body: &item.EssayBody{ByHand: item.ByHand{Guidance: apitest.Secret}}}.Encode()
)

// assignOnly gives the class a test on a new bank that has just these items.
func assignOnly(l *apitest.Lesson, kind blueprint.Kind, contents ...item.Content) int64 {
	own := *l
	own.Bank = apitest.Call[bank.Bank](l.Teacher, "POST /banks", Map{"name": "Another"})
	own.Tree = apitest.Call[[]tree.Node](l.Teacher, "POST /banks/%d/outline", Map{"outline": "U\n T\n  C"}, own.Bank.ID)
	for _, content := range contents {
		own.Write(items.Draft{Content: content, Links: []item.Link{{ConceptID: own.Tree[2].ID, Importance: 1}}})
	}
	return own.Assign(own.TestDraft(kind)).ID
}

func TestSpeechCountsOnlyOnceSomeoneHasHeardIt(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l := s.Lesson("Oak", 3)
	id := assignOnly(l, blueprint.Diagnostic, speakingItem)
	var attempts []int64
	for i, submission := range []Map{
		{"answer": Map{"texts": []string{"cap", "Cat"}}, "recording": sound.Bytes},
		{"answer": Map{"texts": []string{"cap"}}, "recording": sound.Bytes},
		{"answer": Map{}},
	} {
		state := l.Students[i].Start(id)
		assert.False(t, state.RemoteSpeech)
		submission["position"], attempts = 0, append(attempts, state.AttemptID)
		assert.True(t, apitest.Call[delivery.Receipt](l.Students[i], sendAnswer, submission, state.AttemptID).Next.Finished)
	}
	mastery := func(i int) *float64 {
		return apitest.Get[insight.AttemptResult](l.Teacher, "/attempts/%d/result", attempts[i]).Profile.Overall.Mastery
	}
	assert.Greater(t, *mastery(0), 0.8)
	assert.Nil(t, mastery(1))
	assert.Nil(t, mastery(2))
	l.Teacher.Refused(http.StatusNotFound, "GET /attempts/%d/answers/0/recording", nil, attempts[0])

	queue := apitest.Get[db.Page[marking.Work]](l.Teacher, "/assignments/%d/marking", id).Rows
	require.Len(t, queue, 1)
	assert.Equal(t, string(sound.Bytes), l.Teacher.Must("GET /attempts/%d/answers/0/recording", nil, attempts[1]).Body)
	l.Students[0].Refused(http.StatusNotFound, "GET /media/%s", nil, queue[0].Answer.Recording)
	l.Teacher.Must("PUT /attempts/%d/answers/0/mark", Map{"score": 1}, attempts[1])
	assert.Equal(t, mastery(0), mastery(1))

	s.Admin.Must("PUT /settings", Map{"remote_speech": true})
	assert.True(t, l.Enrol("Late").Start(id).RemoteSpeech)
}

func TestASyntheticVoiceIsOnlyForPractice(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 1)
	listening := func(audio string) item.Content {
		options := item.OptionList{List: []item.Option{{Text: "right", Correct: true}, {Text: "wrong"}}}
		return item.Question{Type: item.Listening, Stem: "Listen", Body: &item.ListeningBody{ChoiceBody: item.ChoiceBody{OptionList: options}, Audio: audio, Say: "cat", Lang: "en"}}.Encode()
	}
	recording := upload(l.Teacher, sound)
	graded := l.Students[0].Start(assignOnly(l, blueprint.Diagnostic, listening(""), listening(recording)))
	assert.Equal(t, []any{1, recording, ""}, []any{graded.MaxLength, graded.Prompt.Audio, graded.Prompt.Say})
	assert.Equal(t, "cat", l.Students[0].Start(assignOnly(l, blueprint.Practice, listening(""))).Prompt.Say)

	l.Students[0].Header.Set("Range", "bytes=0-3")
	assert.Equal(t, "RIFF", l.Students[0].Must("GET "+strings.TrimPrefix(recording, "/api/v1"), nil).Body)
	l.Teacher.Refused(http.StatusUnprocessableEntity, "POST /media", apitest.Raw{ContentType: "application/octet-stream", Bytes: []byte("<html><script>x()</script>")})
}

func TestEssaysComeLastAndAreMarkedByHand(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 1)
	l.Write(items.Draft{Content: essayItem, Links: l.Items[0].Links})
	draft := l.TestDraft(blueprint.Ability)
	draft.Settings.MaxLength, draft.Settings.Essays = 2, 1
	assignment, ada := l.Assign(draft), l.Students[0]
	state := ada.Answer(ada.Answer(ada.Start(assignment.ID), true).Next, true).Next
	require.Equal(t, item.Essay, state.Prompt.Type)
	ada.Must(sendAnswer, delivery.Submission{Position: 2, Answer: item.Answer{Text: "My essay"}}, state.AttemptID)
	assert.Equal(t, 1, apitest.Get[insight.ClassResult](l.Teacher, "/assignments/%d/result", assignment.ID).Assignment.ToMark)

	l.Teacher.Refused(http.StatusNotFound, "PUT /attempts/%d/answers/0/mark", Map{"score": 0}, state.AttemptID)
	for _, score := range []float64{0.5, 0.75} {
		l.Teacher.Must("PUT /attempts/%d/answers/2/mark", Map{"score": score, "comment": "Good"}, state.AttemptID)
	}
	own := apitest.Get[[]marking.Work](ada, "/attempts/%d/marking", state.AttemptID)
	assert.Equal(t, &marking.Mark{Score: 0.75, Comment: "Good"}, own[0].Mark)
	assert.Nil(t, own[0].Brief)
}

func TestItemsOnAPassageStayTogetherAndShareItsEdits(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 4)
	var shared []items.Item
	for _, concept := range l.Tree.Concepts() {
		draft := apitest.ChoiceItem("On the passage", concept.ID)
		draft.Content.Passage = &item.Passage{Key: "story", Title: "Story", Text: "Once"}
		draft.Parameters.S = new(0.01)
		shared = append(shared, l.Write(draft))
	}
	shared[0].Content.Passage.Text = "Once upon a time"
	l.Teacher.Must("PUT /banks/%d/items/%d", editOf(shared[0], "On the passage"), l.Bank.ID, shared[0].ID)
	assert.Len(t, apitest.Get[[]item.Passage](l.Teacher, "/banks/%d/passages", l.Bank.ID), 1)

	assignment := l.Assign(l.TestDraft(blueprint.Diagnostic))
	for _, student := range l.Students {
		var places []int
		for state := student.Start(assignment.ID); !state.Finished; state = student.Answer(state, true).Next {
			if state.Prompt.Passage != nil {
				assert.Equal(t, "Once upon a time", state.Prompt.Passage.Text)
				places = append(places, state.Position)
			}
		}
		require.Len(t, places, 3)
		assert.Equal(t, 2, slices.Max(places)-slices.Min(places))
	}
}

func TestATeachingNoteFollowsAWrongPracticeAnswer(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 1)
	for _, concept := range l.Tree.Concepts() {
		l.Teacher.Must(changeNode, Map{"note": "<p>" + concept.Name + "<script>x()</script></p>"}, l.Bank.ID, concept.ID)
	}
	state := l.Students[0].Start(l.Assign(l.TestDraft(blueprint.Practice)).ID)
	wrong := l.Students[0].Answer(state, false)
	require.Len(t, wrong.Notes, 1)
	assert.Contains(t, state.Prompt.Stem, wrong.Notes[0].Name)
	assert.Equal(t, "<p>"+wrong.Notes[0].Name+"</p>", wrong.Notes[0].Note)
	assert.Empty(t, l.Students[0].Answer(wrong.Next, true).Notes)
}

func TestAMissingMicrophoneCostsNoPointsOnAFixedForm(t *testing.T) {
	t.Parallel()
	l := apitest.New(t).Lesson("Oak", 1)
	spoken, ada := l.Write(items.Draft{Content: speakingItem, Links: l.Items[0].Links}), l.Students[0]
	state := ada.Start(l.Assign(examDraft(l, blueprint.ExamSettings{}, blueprint.Entry{ItemID: spoken.ID, Points: 10})).ID)
	save(ada, state, 0, 1, choose(state, 0, "right"))
	save(ada, state, 3, 2, item.Answer{Unheard: true})
	assert.Equal(t, delivery.Points{Earned: 1, Possible: 6}, pointsOf(l.Teacher, handIn(ada, state)))
}
