package api_test

import (
	"net/http"
	"slices"

	"github.com/stretchr/testify/assert"

	"github.com/ogive/ogive/testkit/apitest"
)

// checkToken calls a route with a token of the teacher, who owns everything, but whose
// one permission opens nothing by itself. It catches a route that checks only ownership.
func (w *world) checkToken(route string, e *expectation, program *apitest.Client) {
	if slices.Contains(e.allowed, nobody) || slices.Contains([]string{"DELETE /session", "GET /time-zone", "GET /todo"}, route) {
		return
	}
	w.signInAgain(teacher)
	c := e.prepare(w)
	response := program.Send(c.address(route), c.body)
	assert.Contains(w.t, []int{http.StatusForbidden, http.StatusNotFound}, response.Status, "%s with a token: %.300s", route, response.Body)
}
