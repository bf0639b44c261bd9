package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/require"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/testkit/bench"
)

// onSchool has the arguments of the commands that open a school, in the order in which they run.
var onSchool = [][]string{
	{"serve", "--addr", "127.0.0.1:0", "--no-nightly-backup"},
	{"reset-password", "teacher1"},
	{"backup", "school.backup"},
	{"restore", "school.backup", "--overwrite"},
}

// onFiles has the others. inputsAt writes their files.
var onFiles = [][]string{
	{"version"},
	{"openapi"},
	{"demo", "--addr", "127.0.0.1:0"},
	{"calibrate", "answers.csv"},
	{"trace", "--train", "log.csv", "--test", "log.csv"},
	{"inspect", "questions.gift"},
	{"inspect", "marks.csv"},
	{"distractors", "gaps.jsonl"},
	{"simulate", "ability", "bank.csv"},
	{"simulate", "diagnosis", "banks.json"},
	{"rubric", "learn", "marks.csv", "--inputs", "G1,G2", "--grade", "G3", "--bands", "0,10,14"},
}

func inputsAt(b *testing.B, scale float64) (folder string) {
	folder, rng := b.TempDir(), rand.New(rand.NewPCG(1, 1))
	scaled := func(full int) int { return int(scale * float64(full)) }
	rows := func(full int, separator string, row func(i int) string) string {
		all := make([]string, scaled(full))
		for i := range all {
			all[i] = row(i)
		}
		return strings.Join(all, separator)
	}
	require.NoError(b, os.Rename(writeAnswers(b, scaled(2000), 1250, 500, 0.2, 0), filepath.Join(folder, "answers.csv")))
	for name, content := range map[string]string{
		"log.csv":        simulatedLog(scaled(2000)),
		"questions.gift": rows(100_000, "\n\n", func(i int) string { return fmt.Sprintf("What is twice %d? {=%d ~%d ~None of these}", i, 2*i, 2*i+1) }),
		"marks.csv": "Name,G1,G2,G3\n" + rows(2000, "\n", func(i int) string {
			first, second := rng.IntN(21), rng.IntN(21)
			return fmt.Sprintf("Student %d,%d,%d,%d", i, first, second, (first+2*second)/3)
		}),
		"gaps.jsonl": rows(1000, "\n", func(i int) string { return fmt.Sprintf(`{"text": "Train %d leaves ___ noon.", "answer": "at"}`, i) }),
		"bank.csv":   "item,a,b,c,s\n" + rows(1250, "\n", func(i int) string { return fmt.Sprintf("q%d,%.2f,%.2f,0.2,0", i, 0.7+rng.Float64(), rng.NormFloat64()) }),
		"banks.json": `{"banks": [{"kind": "clean", "students": [` + rows(2000, ",", func(int) string { return fmt.Sprint(rng.IntN(1 << 10)) }) + `], "questions": [` +
			rows(1250, ",", func(i int) string {
				return fmt.Sprintf(`{"model": "conjunctive", "concepts": [%d], "slips": [0.1], "guesses": [0.2]}`, i%10)
			}) + "]}]}",
	} {
		savedIn(b, folder, name, content)
	}
	return folder
}

func TestEveryCommandIsTimed(t *testing.T) {
	var timed string
	for _, args := range append(onSchool, onFiles...) {
		timed += "\n" + strings.Join(args, " ")
	}
	for _, command := range kong.Must(&commands{}).Model.Leaves(false) {
		require.Contains(t, timed, "\n"+command.Path())
	}
}

// timeCommands runs each once, as a process. A server is timed until it says that it is running.
func timeCommands(b *testing.B, commands [][]string, folder string, config db.Config) {
	self, err := os.Executable()
	require.NoError(b, err)
	fmt.Printf("\n%s\n seconds  processor\n", b.Name())
	for _, args := range commands {
		name := "ogive " + strings.Join(args, " ")
		if !bench.Wanted(name) {
			continue
		}
		command, log := exec.CommandContext(b.Context(), self, args...), new(strings.Builder)
		command.Dir, command.Stderr, command.Env = folder, log, []string{asOgive + "=1", "OGIVE_DATA=" + config.Dir, "OGIVE_DATABASE_URL=" + config.URL}
		output, err := command.StdoutPipe()
		require.NoError(b, err)
		began := time.Now()
		require.NoError(b, command.Start())
		var took time.Duration
		for lines := bufio.NewReader(output); err == nil; {
			var line string
			if line, err = lines.ReadString('\n'); took == 0 && (err != nil || strings.Contains(line, " at http://")) {
				if took = time.Since(began); err == nil {
					require.NoError(b, command.Process.Signal(os.Interrupt))
				}
			}
		}
		require.NoError(b, command.Wait(), "%s: %s", name, log)
		fmt.Printf("%8.2f  %9.2f  %s\n", took.Seconds(), (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds(), name)
	}
}

func BenchmarkCommands(b *testing.B) {
	bench.EachSchool(b, func(b *testing.B, config db.Config) { timeCommands(b, onSchool, b.TempDir(), config) })
	bench.EachScale(b, func(b *testing.B, scale float64) { timeCommands(b, onFiles, inputsAt(b, scale), db.Config{}) })
}
