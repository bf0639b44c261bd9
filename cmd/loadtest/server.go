package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// server is "ogive serve" in a process of its own.
type server struct {
	binary, dir, databaseURL string
	address                  string
	process                  *exec.Cmd
	output                   *bufio.Reader
	peakMB                   int
}

func newServer(ctx context.Context, o options, dir string) (*server, error) {
	s := &server{binary: o.Binary, dir: dir, databaseURL: o.DatabaseURL, address: "127.0.0.1:0"}
	if s.binary == "" {
		s.binary = filepath.Join(dir, "ogive")
		if output, err := exec.CommandContext(ctx, "go", "build", "-o", s.binary, "github.com/ogive/ogive/cmd/ogive").CombinedOutput(); err != nil {
			return nil, fmt.Errorf("build ogive: %w: %s", err, output)
		}
	}
	return s, s.start()
}

// start listens where the last process did, if there was one.
func (s *server) start() error {
	s.process = exec.Command(s.binary, "serve", "--addr", s.address, "--data", s.dir)
	s.process.Env, s.process.Stderr = append(os.Environ(), "OGIVE_DATABASE_URL="+s.databaseURL), os.Stderr
	pipe, err := s.process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := s.process.Start(); err != nil {
		return err
	}
	s.output = bufio.NewReader(pipe)
	address, err := s.await("running at http://")
	if err != nil {
		return errors.Join(err, s.process.Wait())
	}
	s.address = address
	return nil
}

// await returns what follows a marker in the server's output.
func (s *server) await(marker string) (string, error) {
	for {
		line, err := s.output.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return "", errors.New("the server stopped")
		} else if _, rest, found := strings.Cut(line, marker); found || err != nil {
			return strings.TrimSpace(rest), err
		}
	}
}

// kill gives no warning. It notes the process's peak memory, where Linux tells it.
func (s *server) kill() {
	if s.process.Process == nil {
		return
	}
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.process.Process.Pid))
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes int
	if _, err := fmt.Sscan(peak, &kilobytes); err == nil {
		s.peakMB = max(s.peakMB, kilobytes/1024)
	}
	// Both fail only for a process that has ended, which is the aim.
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}
