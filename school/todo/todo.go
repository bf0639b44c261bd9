// Package todo gathers what waits for a member of staff, for their home page.
package todo

import (
	"context"

	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/school/backup"
)

// Kind is a sort of waiting work.
type Kind string

// Todo is one thing that needs doing.
type Todo struct {
	Kind  Kind   `json:"kind" enum:"late_answers,marking,cards,behind,calibration,review,drafts,passwords,backup"`
	ID    int64  `json:"id" doc:"Of the assignment, class, bank or exercise that it is about, or 0."`
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// A source finds one kind of work. Its SQL selects an id, a name and a count for the person @me.
type source struct {
	kind  Kind
	needs access.Permission
	sql   string
}

const (
	// Even for an administrator, work waits only in the classes that they teach.
	ownClass     = " NOT classes.archived AND classes.id IN (SELECT class_id FROM class_teachers WHERE teacher_id = @me)"
	byAssignment = ` GROUP BY assignment_id) waiting JOIN assignments ON assignments.id = waiting.assignment_id
		JOIN tests ON tests.id = assignments.test_id JOIN classes ON classes.id = assignments.class_id WHERE NOT tests.archived AND` + ownClass
	ofAssignment = `SELECT assignments.id, tests.name || ' · ' || classes.name AS name, waiting.count FROM (SELECT assignment_id, COUNT(*) AS count FROM `
	cannotSignIn = `NOT users.disabled AND password_hash = '' AND card_id = '' AND (email = '' OR NOT EXISTS (SELECT 1 FROM providers))`
)

// sources are in order of urgency.
var sources = []source{
	{"late_answers", access.AssignTests, ofAssignment + `saved_answers JOIN attempts ON attempts.id = attempt_id WHERE standing = 'late'` + byAssignment},
	{"marking", access.AssignTests, ofAssignment + `responses JOIN attempts ON attempts.id = attempt_id WHERE unscored = 'waiting'` + byAssignment},
	{"cards", access.ManageClasses, `SELECT classes.id, classes.name, COUNT(*) AS count FROM classes JOIN enrolments ON class_id = classes.id JOIN users ON users.id = student_id
		WHERE left_at IS NULL AND ` + cannotSignIn + ` AND EXISTS (SELECT 1 FROM assignments WHERE class_id = classes.id AND NOT closed) AND` + ownClass + ` GROUP BY classes.id, classes.name`},
	// A test of the last two weeks has been taken, and the class has no practice in its bank.
	{"behind", access.AssignTests, `SELECT classes.id, classes.name, 1 AS count FROM classes WHERE EXISTS (
		SELECT 1 FROM assignments taken JOIN tests ON tests.id = taken.test_id WHERE taken.class_id = classes.id AND taken.created_at > @lately
		AND kind <> 'practice' AND EXISTS (SELECT 1 FROM attempts WHERE assignment_id = taken.id AND finished_at IS NOT NULL)
		AND NOT EXISTS (SELECT 1 FROM assignments given JOIN tests practice ON practice.id = given.test_id WHERE given.class_id = classes.id
			AND practice.bank_id = tests.bank_id AND practice.kind = 'practice' AND NOT given.closed AND NOT practice.archived)) AND` + ownClass},
	{"calibration", access.WriteBanks, `SELECT banks.id, banks.name, COUNT(*) AS count FROM banks
		JOIN calibrations ON calibrations.id = (SELECT MAX(id) FROM calibrations WHERE bank_id = banks.id AND state <> 'pending')
		JOIN calibration_items ON calibration_id = calibrations.id
		WHERE owner_id = @me AND NOT archived AND state = 'proposed' GROUP BY banks.id, banks.name`},
	{"review", access.ReviewItems, `SELECT banks.id, banks.name, COUNT(*) AS count FROM items JOIN banks ON banks.id = bank_id
		WHERE status = 'in_review' AND editor_id <> @me AND NOT archived AND (owner_id = @me OR bank_id IN (SELECT bank_id FROM bank_shares WHERE user_id = @me))
		GROUP BY banks.id, banks.name`},
	{"drafts", access.WriteBanks, `SELECT id, name, COUNT(*) AS count FROM exercises JOIN exercise_drafts ON exercise_id = id
		WHERE owner_id = @me AND NOT archived AND bank_id IS NULL AND state = 'pending' GROUP BY id, name`},
	{"passwords", access.ManageUsers, `SELECT 0 AS id, '' AS name, COUNT(*) AS count FROM users WHERE ` + cannotSignIn + `
		AND id IN (SELECT user_id FROM user_roles JOIN roles ON roles.id = role_id WHERE builtin <> 'student')
		AND id <> @me AND NOT EXISTS (SELECT 1 FROM sample_cast) HAVING COUNT(*) > 0`},
}

// mostOfAKind keeps the list short enough to act on.
const mostOfAKind = " ORDER BY 1 DESC LIMIT 5"

// Service is the package's entry point.
type Service struct {
	db      *db.DB
	backups *backup.Service
}

// New returns the service.
func New(database *db.DB, backups *backup.Service) *Service { return &Service{database, backups} }

// List returns what waits for the actor, most urgent first.
func (s *Service) List(ctx context.Context, actor access.Actor) ([]Todo, error) {
	var all []Todo
	if actor.Can(access.OperateServer) {
		status, err := s.backups.Status(ctx)
		if err != nil {
			return nil, err
		}
		if status.Nightly && status.Overdue || status.Failure.Template != "" {
			all = append(all, Todo{Kind: "backup", Count: 1})
		}
	}
	for _, source := range sources {
		if !actor.Can(source.needs) {
			continue
		}
		found, err := db.All[Todo](s.db.Read(ctx).Raw(source.sql+mostOfAKind, map[string]any{"me": actor.ID, "lately": s.db.Now().AddDate(0, 0, -14)}))
		if err != nil {
			return nil, err
		}
		for _, todo := range found {
			todo.Kind = source.kind
			all = append(all, todo)
		}
	}
	return all, nil
}
