package delivery

import (
	"context"
	"slices"
	"time"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/domain/item"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/platform/settings"
)

// State is all that the player knows of an attempt.
type State struct {
	AttemptID    int64          `json:"attempt_id"`
	StudentID    int64          `json:"student_id"`
	TestName     string         `json:"test_name"`
	Kind         blueprint.Kind `json:"kind"`
	Position     int            `json:"position" doc:"The number of answers so far, and so in an adaptive test the position of the next."`
	MaxLength    int            `json:"max_length" doc:"The most questions that there can be, without instructions; 0 in practice."`
	Progress     float64        `json:"progress" doc:"From 0 to 1."`
	CanStop      bool           `json:"can_stop" doc:"Practice can be stopped, and a fixed form handed in."`
	Finished     bool           `json:"finished"`
	EndedBy      Ending         `json:"ended_by,omitempty" enum:"time,teacher,paper" doc:"Absent if the student finished it."`
	Closed       bool           `json:"closed" doc:"The teacher has closed the test."`
	Paused       bool           `json:"paused" doc:"The teacher has stopped the clock. No question is sent meanwhile."`
	SecondsLeft  *int           `json:"seconds_left,omitempty" doc:"Absent without a deadline, and once finished."`
	ReadAloud    bool           `json:"read_aloud" doc:"False if the test turns reading aloud off."`
	Young        bool           `json:"young" doc:"Young learners' mode."`
	ResultReady  bool           `json:"result_ready" doc:"The student may see a result now."`
	Prompt       *item.Prompt   `json:"prompt,omitzero" doc:"The item to answer, in an adaptive test."`
	Form         []FormEntry    `json:"form,omitempty" doc:"A fixed form that can be answered now. Sent on starting and on GET, but not in a receipt or for a heartbeat."`
	RemoteSpeech bool           `json:"remote_speech,omitzero" doc:"The browser may send speech to its vendor. It comes with a prompt or a form."`
}

// ownAttemptRow is an attempt with what its student may do with it.
type ownAttemptRow struct {
	Attempt
	TestName string
	Open     bool
}

func (a ownAttemptRow) takesAnswers(now time.Time) bool {
	return a.Open && a.FinishedAt == nil && a.PausedAt == nil && !a.overdue(now)
}

// own hands the attempt in first, if its time is up.
func (s *Service) own(ctx context.Context, actor access.Actor, id int64) (ownAttemptRow, *compiledPool, error) {
	if err := actor.Require(access.TakeTests); err != nil {
		return ownAttemptRow{}, nil, err
	}
	row, err := db.One[ownAttemptRow](s.db.Read(ctx).Raw(`SELECT attempts.*, tests.name AS test_name, `+openTo+` AS open
		FROM attempts JOIN assignments ON assignments.id = attempts.assignment_id `+withTestAndClass+`
		WHERE attempts.id = @id AND attempts.student_id = @student`, map[string]any{"id": id, "student": actor.ID}))
	if err != nil {
		return row, nil, err
	}
	if row.overdue(s.db.Now()) {
		if err := s.end(ctx, id, ByTime, nil); err != nil {
			return row, nil, err
		}
		return s.own(ctx, actor, id)
	}
	pool, err := s.pool(ctx, row.PoolID)
	return row, pool, err
}

// State returns where the actor's own attempt stands.
func (s *Service) State(ctx context.Context, actor access.Actor, id int64) (State, error) {
	attempt, pool, err := s.own(ctx, actor, id)
	if err != nil {
		return State{}, err
	}
	state, err := s.stateOf(ctx, attempt, pool)
	if err != nil || attempt.Form == nil || state.Finished || state.Closed || state.Paused {
		return state, err
	}
	if state.Form, err = s.formOf(ctx, attempt.Attempt); err != nil || !slices.ContainsFunc(state.Form, func(e FormEntry) bool { return e.Prompt.Lang != "" }) {
		return state, err
	}
	return s.withSpeech(ctx, state)
}

func (s *Service) stateOf(ctx context.Context, attempt ownAttemptRow, pool *compiledPool) (state State, err error) {
	state = State{
		AttemptID: attempt.ID, StudentID: attempt.StudentID, TestName: attempt.TestName, Kind: pool.Kind, Position: attempt.Answered,
		MaxLength: pool.mostQuestions(), Progress: attempt.Showing.Progress, CanStop: pool.coached || attempt.Form != nil,
		Finished: attempt.FinishedAt != nil, EndedBy: attempt.EndedBy, Closed: !attempt.Open, Paused: attempt.PausedAt != nil && attempt.FinishedAt == nil,
		SecondsLeft: attempt.secondsLeft(s.db.Now()), ReadAloud: !pool.Settings.Exam.NoReadAloud, Young: pool.Settings.Exam.Young, ResultReady: pool.coached,
	}
	if attempt.Form != nil {
		state.Progress = float64(attempt.Answered) / float64(state.MaxLength)
	}
	if state.Finished && !pool.coached {
		released, err := releasedIn(s.db.Read(ctx), attempt.AssignmentID)
		state.ResultReady = released.Scores
		return state, err
	}
	if state.Finished || state.Closed || state.Paused || attempt.Form != nil {
		return state, nil
	}
	question, err := s.question(ctx, attempt.Showing.Ref)
	if err != nil {
		return State{}, err
	}
	if state.Prompt = new(question.Prompt(attempt.Showing.Order)); state.Prompt.Lang == "" {
		return state, nil
	}
	return s.withSpeech(ctx, state)
}

func (s *Service) withSpeech(ctx context.Context, state State) (State, error) {
	school, err := settings.Load(s.db.Read(ctx))
	state.RemoteSpeech = school.RemoteSpeech
	return state, err
}

func (p *compiledPool) mostQuestions() int {
	switch {
	case p.coached:
		return 0
	case p.Kind == blueprint.Fixed:
		return p.Settings.MaxLength
	}
	return longest(p.Pool) + min(p.Settings.Essays, len(p.Essays))
}
