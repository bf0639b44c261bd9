package apitest

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/api"
)

// Map is a JSON object.
type Map = map[string]any

// Raw is a body that is sent as it is, such as a file.
type Raw struct {
	ContentType string
	Bytes       []byte
}

// Client is one person's browser.
type Client struct {
	// ID is the person's, or 0.
	ID int64
	// Header is added to each request.
	Header http.Header

	tb   testing.TB
	url  string
	http *http.Client
}

// Nobody returns a browser in which no one is signed in.
func (s *School) Nobody() *Client {
	jar, err := cookiejar.New(nil)
	require.NoError(s.tb, err)
	return &Client{Header: http.Header{}, tb: s.tb, url: s.URL, http: &http.Client{Jar: jar}}
}

// At returns the same browser, talking to another node.
func (c *Client) At(node *School) *Client {
	moved := *c
	moved.url = node.URL
	return &moved
}

func (c *Client) setCookie(name, value string) {
	address, err := url.Parse(c.url)
	require.NoError(c.tb, err)
	c.http.Jar.SetCookies(address, []*http.Cookie{{Name: name, Value: value, Path: "/"}})
}

// Response is what came back.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

// Send makes a request such as "PUT /banks/%d", with ids for the format's verbs.
// The body is nil, a Raw, or anything that encodes as JSON.
func (c *Client) Send(pattern string, body any, ids ...any) Response {
	c.tb.Helper()
	if len(ids) > 0 {
		pattern = fmt.Sprintf(pattern, ids...)
	}
	method, path, _ := strings.Cut(pattern, " ")
	raw, isRaw := body.(Raw)
	if body != nil && !isRaw {
		encoded, err := json.Marshal(body)
		require.NoError(c.tb, err)
		raw = Raw{"application/json", encoded}
	}
	request, err := http.NewRequestWithContext(c.tb.Context(), method, c.url+"/api/v1"+path, bytes.NewReader(raw.Bytes))
	require.NoError(c.tb, err)
	request.Header = c.Header.Clone()
	request.Header.Set("Content-Type", raw.ContentType)
	response, err := c.http.Do(request)
	require.NoError(c.tb, err)
	defer response.Body.Close()
	received, err := io.ReadAll(response.Body)
	require.NoError(c.tb, err)
	return Response{response.StatusCode, response.Header, string(received)}
}

// Must sends a request that has to succeed.
func (c *Client) Must(pattern string, body any, ids ...any) Response {
	c.tb.Helper()
	response := c.Send(pattern, body, ids...)
	require.Less(c.tb, response.Status, http.StatusMultipleChoices, "%s: %s", pattern, response.Body)
	return response
}

// Refused sends a request that has to fail with a status, and returns the reason.
func (c *Client) Refused(status int, pattern string, body any, ids ...any) api.Problem {
	c.tb.Helper()
	response := c.Send(pattern, body, ids...)
	require.Equal(c.tb, status, response.Status, "%s: %s", pattern, response.Body)
	return decode[api.Problem](c.tb, response)
}

// Call sends a request that has to succeed, and decodes what comes back.
func Call[T any](c *Client, pattern string, body any, ids ...any) T {
	c.tb.Helper()
	return decode[T](c.tb, c.Must(pattern, body, ids...))
}

// Get is Call for a GET of a path.
func Get[T any](c *Client, path string, ids ...any) T {
	c.tb.Helper()
	return Call[T](c, "GET "+path, nil, ids...)
}

func decode[T any](tb testing.TB, response Response) (value T) {
	tb.Helper()
	require.NoError(tb, json.Unmarshal([]byte(response.Body), &value), response.Body)
	return value
}
