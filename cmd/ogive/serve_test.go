package main

import (
	"bufio"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/authoring/blueprint"
	"github.com/ogive/ogive/testkit/apitest"
	"github.com/ogive/ogive/testkit/dbtest"
)

// certify writes a new certificate, and returns a client that trusts only it.
func certify(t *testing.T, certFile, keyFile string) *http.Client {
	public, private, err := ed25519.GenerateKey(nil)
	require.NoError(t, err)
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	require.NoError(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	require.NoError(t, err)
	encoded, trusted := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed}), x509.NewCertPool()
	require.NoError(t, os.WriteFile(certFile, encoded, 0o600))
	require.NoError(t, os.WriteFile(keyFile, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	trusted.AppendCertsFromPEM(encoded)
	return &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}}}
}

func TestHTTPSFollowsARenewedCertificate(t *testing.T) {
	t.Parallel()
	cert, key := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	browser := certify(t, cert, key)
	node := startNode(t, dbtest.Config(t), "--tls-cert", cert, "--tls-key", key)
	body := fmt.Sprintf(`{"token": %q, "name": "A", "username": "a", "password": %q}`, node.await(`https://\S+/setup#(\w+)\n`), apitest.Password)
	response, err := browser.Post(node.at.URL+"/api/v1/session/setup", "application/json", strings.NewReader(body))
	require.NoError(t, err)
	assert.True(t, response.Cookies()[0].Secure)
	assert.NotEmpty(t, response.Header.Get("Strict-Transport-Security"))
	_, err = certify(t, cert, key).Get(node.at.URL + "/healthz")
	assert.NoError(t, err)
}

func TestOnlyATrustedProxyIsBelieved(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	s.Admin.Header = http.Header{"Origin": {"https://school.example"}, "X-Forwarded-Host": {"school.example"}, "X-Forwarded-Proto": {"https"}, "X-Forwarded-For": {"192.0.2.1, 192.0.2.7"}}
	wary := startNode(t, s.Config(), "--log-level", "debug", "--trusted-proxy", "10.0.0.0/8")
	s.Admin.At(wary.at).Refused(http.StatusForbidden, "POST /banks", apitest.Map{"name": "A"})
	wary.await(`status=403 .* client=127.0.0.1`)
	trusting := startNode(t, s.Config(), "--log-level", "debug", "--trusted-proxy", "10.0.0.0/8,127.0.0.1")
	assert.NotEmpty(t, s.Admin.At(trusting.at).Must("POST /banks", apitest.Map{"name": "A"}).Header.Get("Strict-Transport-Security"))
	trusting.await(`client=192.0.2.7`)
}

func TestLogsAndMetricsTellOfRequestsButNotWhatWasInThem(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	l := s.Lesson("Quiet", 1)
	assignment := l.Assign(l.TestDraft(blueprint.Diagnostic))
	node := startNode(t, s.Config(), "--log-level", "debug", "--log-format", "json", "--metrics-addr", "127.0.0.1:0")
	browser, student := s.Nobody().At(node.at), l.Students[0].At(node.at)
	browser.Send("POST /session/password", apitest.Map{"username": "SECRET", "password": "SECRET"})
	cookie, err := http.ParseSetCookie(browser.Must("POST /session/password", apitest.Map{"username": "admin", "password": apitest.Password}).Header.Get("Set-Cookie"))
	require.NoError(t, err)
	browser.Send("GET /SECRET?token=SECRET", nil)
	browser.Send("SECRET /users", nil)
	browser.Send("GET /users?q=SECRET%00%ff", nil)
	state := student.Start(assignment.ID)
	student.Send("POST /attempts/%d/answers", apitest.Map{"position": 0, "answer": apitest.Map{"text": "SECRET\x00"}}, state.AttemptID)
	student.Answer(state, true)
	node.await(`answers","status":200`)

	response, err := http.Get(node.await(`Metrics are at (\S+)\n`))
	require.NoError(t, err)
	metrics, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	for _, line := range []string{`ogive_http_requests_total{method="POST",route="/api/v1/attempts/:id/answers",status="200"} 1`, "ogive_database_up 1", `ogive_jobs{state="queued"} 0`} {
		assert.Contains(t, string(metrics), line)
	}
	assert.Equal(t, http.StatusNotFound, node.status("/metrics"))
	for _, secret := range []string{"SECRET", apitest.Password, cookie.Value} {
		assert.NotContains(t, node.log()+string(metrics), secret)
	}
	for line := range strings.Lines(node.log()[strings.Index(node.log(), "{"):]) {
		assert.True(t, json.Valid([]byte(line)), line)
	}
}

func TestARequestUnderWayOutlastsAShutdown(t *testing.T) {
	t.Parallel()
	node := startNode(t, apitest.New(t).Config(), "--drain", "2s")
	conn, err := net.Dial("tcp", strings.TrimPrefix(node.at.URL, "http://"))
	require.NoError(t, err)
	defer conn.Close()
	body, replies := fmt.Sprintf(`{"username": "admin", "password": %q}`, apitest.Password), bufio.NewReader(conn)
	fmt.Fprintf(conn, "POST /api/v1/session/password HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", len(body))
	_, err = http.ReadResponse(replies, nil)
	require.NoError(t, err)

	require.NoError(t, node.Process.Signal(syscall.SIGTERM))
	require.Eventually(t, func() bool { return node.status("/healthz") == http.StatusServiceUnavailable }, time.Minute, 5*time.Millisecond)
	require.Eventually(t, func() bool { _, err := http.Get(node.at.URL + "/livez"); return err != nil }, time.Minute, 50*time.Millisecond)
	fmt.Fprint(conn, body)
	response, err := http.ReadResponse(replies, nil)
	require.NoError(t, err)
	assert.Equal(t, http.StatusNoContent, response.StatusCode)
	assert.NoError(t, node.Wait())
}
