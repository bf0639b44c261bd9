package api_test

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/api"
	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/bench"
	"github.com/ogive/ogive/testkit/bigschool"
)

// timing is one way in which a route is called in a large school.
type timing struct {
	route, label string
	who          persona
	inLibrary    bool
	status       int
	prepare      func(*world) call
}

func (c timing) String() string {
	name := strings.TrimSpace(c.route+" "+c.label) + ", as " + string(c.who)
	if c.inLibrary {
		name += ", in the library"
	}
	return name
}

var (
	// These are slow by nature, and held to no bar.
	downloads = regexp.MustCompile(`^GET .*/export(-report)?$`)
	hashing   = regexp.MustCompile(`^(POST /session/(password|setup)|PUT /account/password|POST /classes/\{id\}/cards)$`)

	aboutABank = regexp.MustCompile(`/banks/\{id\}|^POST /(test-check|form-proposal|tests|test-trials|assignments/\{id\}/attempts|attempts/\{id\}/answers)$`)
	// These have no page of rows, but work on each student, class or open attempt that they are given.
	writingEach = regexp.MustCompile(`^(POST|PUT) .*(/cards|/interventions|/repairs|/repair-preview|/schedule|/arrangements/.*|/paper/results|/people-imports.*)$`)
	signingOut  = regexp.MustCompile(`^DELETE /(session|account/sign-ins)$|/cards$|/password$|/session/card$`)
)

// mostRepeats is how often a request may run one statement: more is a loop over its rows.
const mostRepeats = 6

// timings has every route. Each is called as the walk calls it, unless inLarge says otherwise.
func timings(tb testing.TB) (all []timing) {
	var routes []string
	for path, at := range api.OpenAPI().Paths {
		for method, has := range map[string]bool{"GET": at.Get != nil, "POST": at.Post != nil, "PUT": at.Put != nil, "PATCH": at.Patch != nil, "DELETE": at.Delete != nil} {
			if has {
				routes = append(routes, method+" "+strings.TrimPrefix(path, "/api/v1"))
			}
		}
	}
	assert.Subset(tb, routes, slices.Collect(maps.Keys(inLarge)), "a case names no route")
	// Reads go first and gradebooks next, before other cases have given the classes dozens of tests.
	order := strings.NewReplacer("GET ", "1", "POST /terms", "2", "PUT /terms", "2", "POST /rubric-", "3", "PUT /rubric-", "3", "POST /users/", "Z")
	slices.SortFunc(routes, func(a, b string) int { return cmp.Compare(order.Replace(a), order.Replace(b)) })
	for _, route := range routes {
		e := expectations[route]
		require.NotNil(tb, e, "%s has no case", route)
		ways := map[string]timing{"": {prepare: e.prepare, status: e.status}}
		for label, prepare := range inLarge[route] {
			ways[label] = timing{prepare: prepare}
		}
		for _, label := range slices.Sorted(maps.Keys(ways)) {
			c := ways[label]
			c.route, c.label = route, label
			for _, c.who = range callers(route, e.allowed) {
				all = append(all, c)
			}
			// An export's report is the same work as the export, which in the library is long.
			if c.inLibrary = aboutABank.MatchString(route) && !strings.HasSuffix(route, "/export-report"); c.inLibrary {
				all = append(all, c)
			}
		}
	}
	return all
}

// callers are a route's usual one and, for a list, those who see more in it.
func callers(route string, allowed []persona) (who []persona) {
	for _, p := range []persona{teacher, student, head, admin} {
		if slices.Contains(allowed, p) && (who == nil || strings.HasPrefix(route, "GET") && !strings.Contains(route, "{") && (p != student || route == "GET /todo")) {
			who = append(who, p)
		}
	}
	return who
}

// call makes one turn's request.
func (l *largeSchool) call(c timing, turn int, sql *bench.Recorder) (time.Duration, []bench.Statement) {
	if signingOut.MatchString(c.route) {
		defer clear(l.clients)
	}
	w := l.turn(turn, c.who, c.inLibrary)
	if strings.Contains(c.route, "/session/") {
		w.caller = l.Nobody()
	}
	w.tidy = func() {}
	request := c.prepare(w)
	defer w.tidy()
	sql.Take()
	began := time.Now()
	response := w.caller.Send(request.address(c.route), request.body)
	took := time.Since(began)
	if c.status != response.Status {
		require.Less(l.tb, response.Status, http.StatusMultipleChoices, "%s: %s", c, response.Body)
	}
	return took, sql.Take()
}

func TestNoRouteRunsAStatementForEachRow(t *testing.T) {
	t.Parallel()
	s, options := apitest.Empty(t), bigschool.Options{Scale: 1.0 / 80}
	require.NoError(t, bigschool.Build(t.Context(), s.School, options))
	require.NoError(t, bigschool.Furnish(t.Context(), s.School, options))
	l, sql := newLargeSchool(t, s), bench.Record(t, s.DB)
	for turn, c := range timings(t) {
		if !c.inLibrary && !writingEach.MatchString(c.route) {
			_, statements := l.call(c, turn%20, sql)
			statement, times := bench.MostRepeated(statements)
			assert.LessOrEqual(t, times, mostRepeats, "%s: %.300s", c, statement)
		}
	}
}

// BenchmarkRoutes times every route over HTTP, one request at a time. Jobs are queued and not run.
func BenchmarkRoutes(b *testing.B) {
	bench.EachSchool(b, func(b *testing.B, config db.Config) {
		tb := persevering{b}
		l := newLargeSchool(tb, apitest.Stored(tb, config))
		sql, apart, flagged := bench.Record(b, l.DB), "", ""
		fmt.Printf("\n%s\n%s   SQL\n", b.Name(), bench.Heading)
		for _, c := range timings(b) {
			if !bench.Wanted(c.String()) {
				continue
			}
			tb.attempt(c, func() {
				var slowest []bench.Statement
				count, repeats, longest := 0, 0, time.Duration(0)
				times := bench.Repeat(func(turn int) time.Duration {
					took, statements := l.call(c, turn, sql)
					_, times := bench.MostRepeated(statements)
					if count, repeats = max(count, len(statements)), max(repeats, times); took > longest {
						longest, slowest = took, statements
					}
					return took
				})
				row := fmt.Sprintf("%s  %4d  %s", times, count, c)
				if downloads.MatchString(c.route) || hashing.MatchString(c.route) {
					apart += row + "\n"
					return
				}
				marks := ""
				if times.Percentile(95) > bench.Bar {
					marks += "  SLOW"
				}
				if repeats > mostRepeats && !writingEach.MatchString(c.route) {
					marks += fmt.Sprintf("  REPEATS a statement %d times", repeats)
				}
				if fmt.Println(row + marks); marks != "" {
					flagged += row + marks + "\n"
				}
				if os.Getenv("BENCH_SQL") != "" {
					for _, s := range slowest {
						fmt.Printf("%28.1f  %.600s  %.80s\n", s.Took.Seconds()*1000, strings.Join(strings.Fields(s.SQL), " "), fmt.Sprint(s.Values))
					}
				}
			})
		}
		fmt.Printf("\nDownloads and password hashing in %s:\n%s\nOver the bar in %[1]s:\n%[3]s\n", b.Name(), cmp.Or(apart, "none\n"), cmp.Or(flagged, "none\n"))
	})
}

// persevering lets a benchmark go on after one of its cases has failed.
type persevering struct{ testing.TB }

// Errorf prints at once, since a benchmark's log is cut short.
func (p persevering) Errorf(format string, values ...any) {
	fmt.Printf(format+"\n", values...)
	p.Fail()
}

func (p persevering) FailNow() { panic(p) }

func (p persevering) attempt(c timing, measure func()) {
	defer func() {
		if cause := recover(); cause == p {
			fmt.Println("FAILED:", c)
		} else if cause != nil {
			panic(cause)
		}
	}()
	measure()
}
