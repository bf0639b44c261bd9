// Command loadtest starts Ogive on loopback with its default durability, sets up
// a school, and has signed-in students take adaptive tests over HTTP.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"time"

	"github.com/alecthomas/kong"
)

type options struct {
	Students    int           `default:"200" help:"Students who answer at the same time."`
	Think       time.Duration `default:"0s" help:"The mean pause before each answer."`
	Duration    time.Duration `default:"15s" help:"How long they answer for."`
	DatabaseURL string        `placeholder:"URL" help:"An empty PostgreSQL database. By default, a throwaway SQLite file."`
	Kills       int           `help:"Kill the server this many times meanwhile. Students then try again, as the player does."`
	Busy        bool          `help:"Keep calibrations and large imports running meanwhile."`
	Binary      string        `help:"The ogive to test. By default it is built from this source."`
	Seed        uint64        `default:"1" help:"The seed of the students' answers."`
	JSON        bool          `help:"Print JSON instead of a table."`
}

type report struct {
	AnswersPerSecond float64 `json:"answers_per_second"`
	P50              float64 `json:"p50_ms"`
	P99              float64 `json:"p99_ms"`
	Errors           int     `json:"errors"`
	Acknowledged     int     `json:"acknowledged"`
	Stored           int     `json:"stored"`
	// Lost counts acknowledged answers that are not stored as they were given.
	Lost         int     `json:"lost"`
	Retries      int     `json:"retries"`
	StartSeconds float64 `json:"start_seconds"`
	PeakMB       int     `json:"peak_mb,omitzero"`
	Jobs         int     `json:"background_jobs,omitzero"`
}

func main() {
	var o options
	kong.Parse(&o, kong.Name("loadtest"))
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	r, err := run(ctx, o)
	stop()
	if err == nil {
		err = r.print(o.JSON)
	}
	if err == nil && r.Lost > 0 {
		err = errors.New("acknowledged answers were lost")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "loadtest:", err)
		os.Exit(1)
	}
}

func (r report) print(asJSON bool) error {
	if asJSON {
		return json.NewEncoder(os.Stdout).Encode(r)
	}
	_, err := fmt.Printf(`Answers a second   %.0f
Median             %.1f ms
99th percentile    %.1f ms
Errors             %d
Acknowledged       %d
Stored             %d
Lost               %d
Retries            %d
Sign in and start  %.1f s
Server's peak      %d MB
`, r.AnswersPerSecond, r.P50, r.P99, r.Errors, r.Acknowledged, r.Stored, r.Lost, r.Retries, r.StartSeconds, r.PeakMB)
	return err
}
