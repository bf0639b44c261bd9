package main

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/apitest"
)

const asOgive = "RUN_AS_OGIVE"

// The test's own binary is Ogive, which saves linking another.
func init() {
	if os.Getenv(asOgive) != "" {
		main()
		os.Exit(0)
	}
}

// process is "ogive serve".
type process struct {
	*exec.Cmd
	// at is for apitest.Client.At.
	at      *apitest.School
	backups string

	t      *testing.T
	output string
}

func startNode(t *testing.T, config db.Config, flags ...string) *process {
	t.Helper()
	dir := t.TempDir()
	p := &process{t: t, backups: filepath.Join(dir, "backups"), output: filepath.Join(dir, "output")}
	output, err := os.Create(p.output)
	require.NoError(t, err)
	defer output.Close()
	p.Cmd = exec.Command(os.Args[0], append([]string{"serve", "--addr", "127.0.0.1:0", "--backup-dir", p.backups}, flags...)...)
	p.Env, p.Stdout, p.Stderr = []string{asOgive + "=1", "OGIVE_DATA=" + config.Dir, "OGIVE_DATABASE_URL=" + config.URL}, output, output
	require.NoError(t, p.Start())
	t.Cleanup(p.kill)
	p.at = &apitest.School{URL: p.await(`running at (\S+)\n`)}
	return p
}

func (p *process) log() string {
	written, err := os.ReadFile(p.output)
	require.NoError(p.t, err)
	return string(written)
}

// await returns the last group of a pattern, once the process has printed it.
func (p *process) await(pattern string) string {
	p.t.Helper()
	for giveUp := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		if found := regexp.MustCompile(pattern).FindStringSubmatch(p.log()); found != nil {
			return found[len(found)-1]
		}
		require.True(p.t, time.Now().Before(giveUp), "no %s in: %s", pattern, p.log())
	}
}

// kill's calls fail only for a process that has ended.
func (p *process) kill() { _, _ = p.Process.Kill(), p.Wait() }

func (p *process) status(path string) int {
	response, err := http.Get(p.at.URL + path)
	require.NoError(p.t, err)
	defer response.Body.Close()
	return response.StatusCode
}
