package api_test

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/classroom/delivery"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/testkit/apitest"
)

type Map = apitest.Map

// A persona is one of those who call every route. The teacher owns the class
// and the bank, the head shares the teacher's department, the reviewer may view
// the bank, and the student is in the class. The others belong to another class.
type persona string

const (
	nobody       persona = "nobody"
	admin        persona = "administrator"
	head         persona = "head"
	teacher      persona = "teacher"
	reviewer     persona = "reviewer"
	student      persona = "student"
	otherTeacher persona = "another class's teacher"
	otherStudent persona = "another class's student"
)

var (
	everyone     = []persona{nobody, admin, head, teacher, reviewer, student, otherTeacher, otherStudent}
	signedIn     = everyone[1:]
	adminOnly    = []persona{admin}
	owners       = []persona{admin, teacher}
	classReaders = []persona{admin, teacher, head}
	bankReaders  = []persona{admin, teacher, reviewer}
	teachers     = []persona{admin, teacher, head, otherTeacher}
	staff        = []persona{admin, teacher, head, otherTeacher, reviewer}
)

// private is in the name of all that belongs to the lesson. No outsider may ever read it.
const private = "Private"

// world is what the routes are called on.
type world struct {
	*apitest.Lesson
	t          testing.TB
	other      *apitest.Lesson
	ids        map[persona]int64
	assignment delivery.Assignment
	// finished is the student's attempt at the assignment.
	finished delivery.State
	// caller is who is about to call.
	caller *apitest.Client
	serial int
	history
	// printedID and spoken are made when a route first needs them.
	printedID int64
	spoken    call
}

// unique returns a name that has not been used.
func (w *world) unique(prefix string) string {
	w.serial++
	return fmt.Sprintf("%s%d", prefix, w.serial)
}

// call is one request: values for the path's parameters in order, and a body.
type call struct {
	ids   []any
	body  any
	query string
}

func on(ids ...any) call { return call{ids: ids} }

func (c call) with(body any) call { c.body = body; return c }

func (c call) asking(query string) call { c.query = "?" + query; return c }

// address returns the method and the path of a route, with the call's values in it.
func (c call) address(route string) string {
	return fmt.Sprintf(pathParameter.ReplaceAllString(route, "%v"), c.ids...) + c.query
}

type expectation struct {
	allowed []persona
	// prepare runs before each persona's call, and may create what the call uses up.
	prepare func(*world) call
	// status is what the allowed get, if that is not a success.
	status int
}

var expectations = map[string]*expectation{}

// expect states who may call a route. Everyone else must be refused. Each
// feature states its own, in the init of a walk_*_test.go.
func expect(route string, allowed []persona, prepare func(*world) call) *expectation {
	expectations[route] = &expectation{allowed: allowed, prepare: prepare}
	return expectations[route]
}

func plain(*world) call { return call{} }

func newWorld(t *testing.T) *world {
	s := apitest.New(t)
	w := &world{Lesson: s.Lesson(private, 2), other: s.Lesson("Other", 1), t: t}
	w.ids = map[persona]int64{
		admin: s.Admin.ID, teacher: w.Teacher.ID, student: w.Students[0].ID,
		head: s.Staff("Head", access.Head, private[:1]).ID, reviewer: s.Staff("Reviewer", access.Reviewer, "").ID,
		otherTeacher: w.other.Teacher.ID, otherStudent: w.other.Students[0].ID,
	}
	w.Teacher.Must("PUT /banks/%d/shares/%d", Map{"access": "view"}, w.Bank.ID, w.ids[reviewer])
	w.assignment = w.Assign(w.TestDraft(blueprint.Diagnostic))
	w.finished = w.Students[0].Take(w.assignment.ID, "sums")
	return w
}

var pathParameter = regexp.MustCompile(`\{[^}]+\}`)

func TestWalkEveryRouteAsEveryone(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	var routes []string
	for path, methods := range apitest.Get[struct {
		Paths map[string]Map `json:"paths"`
	}](w.School.Nobody(), "/openapi.json").Paths {
		for method := range methods {
			routes = append(routes, strings.ToUpper(method)+" "+strings.TrimPrefix(path, "/api/v1"))
		}
	}
	require.Greater(t, len(routes), 50)
	for route := range maps.Keys(expectations) {
		assert.Contains(t, routes, route, "an expectation names no route")
	}
	slices.Sort(routes)
	program, _ := programOf(w.School, w.Teacher, false, access.WriteGradebook)
	for _, route := range routes {
		if e := expectations[route]; assert.NotNil(t, e, "%s has no stated expectation", route) {
			for _, who := range everyone {
				w.check(route, e, who)
			}
			w.checkToken(route, e, program)
		}
	}
}

// signInAgain comes before each call, since some routes end a sign-in.
func (w *world) signInAgain(who persona) {
	if w.caller = w.School.Nobody(); who != nobody {
		w.caller = w.School.As(w.ids[who])
	}
	w.Teacher, w.Students[0], w.School.Admin = w.School.As(w.ids[teacher]), w.School.As(w.ids[student]), w.School.As(w.ids[admin])
}

func (w *world) check(route string, e *expectation, who persona) {
	w.signInAgain(who)
	c := e.prepare(w)
	response := w.caller.Send(c.address(route), c.body)
	about := fmt.Sprintf("%s as %s: %.300s", route, who, response.Body)
	switch allowed := slices.Contains(e.allowed, who); {
	case allowed && e.status != 0:
		assert.Equal(w.t, e.status, response.Status, about)
	case allowed:
		assert.Less(w.t, response.Status, http.StatusMultipleChoices, about)
	case who == nobody:
		assert.Equal(w.t, http.StatusUnauthorized, response.Status, about)
	default:
		assert.Contains(w.t, []int{http.StatusForbidden, http.StatusNotFound}, response.Status, about)
	}
	if who == nobody || who == otherTeacher || who == otherStudent {
		assert.NotContains(w.t, response.Body, private, about)
	}
	if who == student {
		for _, forbidden := range []string{apitest.Secret, `"correct"`, `"key"`, `"curve"`, `"parameters"`, private + " student B"} {
			assert.NotContains(w.t, response.Body, forbidden, about)
		}
	}
	assert.NotContains(w.t, response.Body, "argon2", about)
}
