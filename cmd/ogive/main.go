// Command ogive is an item bank and adaptive testing platform for schools.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

// commands is the command line. Each command has a file of its own.
type commands struct {
	Serve         serveCommand         `cmd:"" help:"Run the school's server."`
	Demo          demoCommand          `cmd:"" help:"Open a throwaway sample school on this computer."`
	Backup        backupCommand        `cmd:"" help:"Copy a school to one file, even while it runs."`
	Restore       restoreCommand       `cmd:"" help:"Read a backup into either database."`
	ResetPassword resetPasswordCommand `cmd:"" help:"Give an account a new password."`
	Calibrate     calibrateCommand     `cmd:"" help:"Estimate item parameters from a sheet of answers."`
	Trace         traceCommand         `cmd:"" help:"Learn to predict students' next answers, and test it on other students."`
	Inspect       inspectCommand       `cmd:"" help:"Show what importing a file would give."`
	Distractors   distractorsCommand   `cmd:"" help:"Suggest wrong options for gaps."`
	Simulate      struct {
		Ability   simulateAbilityCommand   `cmd:"" help:"Give an ability test to simulated students."`
		Diagnosis simulateDiagnosisCommand `cmd:"" help:"Give the diagnostic test to simulated students."`
	} `cmd:"" help:"Try a test on simulated students."`
	Rubric struct {
		Learn rubricLearnCommand `cmd:"" help:"Learn a rubric's rules from past grades."`
	} `cmd:"" help:"Work with fuzzy rubrics."`
	Version versionCommand `cmd:"" help:"Print which Ogive this is."`
	OpenAPI openAPICommand `cmd:"" name:"openapi" help:"Print the description of the API."`
}

// console is where a command writes: results to out, progress to log.
type console struct{ out, log io.Writer }

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:], console{os.Stdout, os.Stderr})
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "ogive:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, c console) error {
	parser, err := kong.New(&commands{}, kong.Name("ogive"), kong.Description("An item bank and adaptive testing platform for schools."),
		kong.DefaultEnvars("OGIVE"), kong.Writers(c.out, c.log), kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(c))
	if err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		return err
	}
	return command.Run()
}
