// Package privacy exports and erases what is stored about a student, and hands
// a leaving teacher's work on.
package privacy

import "github.com/ogive/ogive/platform/db"

// Service is the package's entry point.
type Service struct{ db *db.DB }

// New returns the service.
func New(database *db.DB) *Service { return &Service{database} }

// A holding is the rows of one table that are about a student. In its SQL the
// table is h, and @ids are the student's accounts, merged duplicates included.
type holding struct {
	table, about string
	// file is the holding's sheet in an export, and shown its SELECT up to the WHERE.
	// Only secrets and bookkeeping have none.
	file, shown string
}

const (
	asUser    = "h.user_id IN @ids"
	asStudent = "h.student_id IN @ids"
	inAttempt = "h.attempt_id IN (SELECT id FROM attempts WHERE student_id IN @ids)"

	withTest = " JOIN assignments s ON s.id = h.assignment_id JOIN tests ON tests.id = s.test_id"
	withTerm = " JOIN gradebook_terms t ON t.id = term_id JOIN classes ON classes.id = t.class_id"
)

// holdings are in an order in which they can be deleted. A test checks them against the foreign keys.
var holdings = []holding{
	{"response_marks", inAttempt, "teachers-marks", `h.attempt_id AS attempt, h.position + 1 AS number, h.score, h.comment, h.rubric, users.name AS teacher, h.created_at AS time
		FROM response_marks h JOIN users ON users.id = h.marker_id`},
	{"corrected_scores", inAttempt, "regrades", `h.attempt_id AS attempt, h.position + 1 AS number, h.old_score, h.score, c.reason, c.created_at AS time
		FROM corrected_scores h JOIN corrections c ON c.id = h.correction_id`},
	{"saved_answers", inAttempt, "saved-answers", `h.attempt_id AS attempt, h.position + 1 AS number, h.answer AS sent, h.flagged, h.standing, h.created_at AS time FROM saved_answers h`},
	{"responses", inAttempt, "answers", `h.attempt_id AS attempt, h.position + 1 AS number, v.content AS question, h.answer, h.score, h.unscored, h.milliseconds, h.created_at AS time
		FROM responses h JOIN item_versions v ON v.item_id = h.item_id AND v.version = h.item_version`},
	{table: "paper_attempts", about: inAttempt},
	{"attempts", asStudent, "attempts", `h.id AS attempt, tests.name AS test, h.started_at, h.finished_at, h.ended_by, h.answered, h.outcome FROM attempts h` + withTest},
	{"knowledge_states", asStudent, "knowledge", `banks.name AS bank, h.estimates FROM knowledge_states h JOIN banks ON banks.id = h.bank_id`},
	{"assignment_students", asStudent, "own-assignments", `tests.name AS test FROM assignment_students h` + withTest},
	{"arrangements", asStudent, "arrangements", `tests.name AS test, h.opens_at, h.closes_at, h.extra_minutes FROM arrangements h` + withTest},
	{"allowances", asStudent, "extra-time", `h.extra_percent FROM allowances h`},
	{"rubric_picks", asStudent, "rubric-picks", `classes.name AS class, t.name AS term, c.name AS "column", h.picks
		FROM rubric_picks h JOIN gradebook_columns c ON c.id = h.column_id` + withTerm},
	{"gradebook_history", asStudent, "mark-history", `classes.name AS class, t.name AS term, h.cells_before AS marks_before, h.cells_after AS marks_after, c.cause, c.reason, c.created_at AS time
		FROM gradebook_history h JOIN gradebook_changes c ON c.id = h.change_id` + withTerm},
	{"gradebook_lines", asStudent, "marks", `classes.name AS class, t.name AS term, h.cells AS marks, h.comment FROM gradebook_lines h` + withTerm},
	{"enrolments", asStudent, "classes", `classes.name AS class, h.left_at FROM enrolments h JOIN classes ON classes.id = h.class_id`},
	{table: "media", about: asStudent},
	{"sign_ins", asUser, "sign-ins", `h.browser, h.created_at AS time FROM sign_ins h`},
	{"identities", asUser, "sign-on", `h.issuer, h.subject FROM identities h`},
	{table: "known_devices", about: asUser},
	{table: "api_tokens", about: asUser},
	{table: "sheet_shapes", about: asUser},
	{table: "sample_cast", about: asUser},
	{table: "user_roles", about: asUser},
	{table: "jobs", about: "h.owner_id IN @ids"},
	{"audit_entries", "h.actor_id IN @ids", "own-actions", `h.message, h.created_at AS time FROM audit_entries h`},
}

// These are exported too, but erased in their own way.
var (
	account  = holding{"users", "h.id IN @ids", "account", `h.name, h.username, h.email, h.external_id AS school_id, h.department, h.disabled, h.created_at FROM users h`}
	mentions = holding{"audit_entries", "h.subject_id IN @ids", "audit-log", `h.message, h.created_at AS time FROM audit_entries h`}
)
