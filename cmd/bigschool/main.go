// Command bigschool fills an empty database with a large invented school, to be measured.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/alecthomas/kong"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/school"
	"github.com/ogive/ogive/testkit/bigschool"
)

func main() {
	var flags struct {
		Data        string  `xor:"place" required:"" placeholder:"DIR" help:"The folder of a new SQLite database."`
		DatabaseURL string  `xor:"place" required:"" placeholder:"URL" help:"An empty PostgreSQL database."`
		Scale       float64 `default:"1" help:"1 is 2,000 students, 100,000 items and 5 million answers."`
		Seed        uint64  `default:"1"`
	}
	parsed := kong.Parse(&flags, kong.Name("bigschool"))
	ctx, began := context.Background(), time.Now()
	stage := func(name string) { fmt.Fprintf(os.Stderr, "%5.1f s  %s\n", time.Since(began).Seconds(), name) }
	database, err := db.Open(ctx, db.Config{Dir: flags.Data, URL: flags.DatabaseURL})
	parsed.FatalIfErrorf(err)
	err = bigschool.Build(ctx, school.New(database), bigschool.Options{Scale: flags.Scale, Seed: flags.Seed, Stage: stage})
	parsed.FatalIfErrorf(errors.Join(err, database.Close()))
	stage("done")
	fmt.Printf("Sign in as admin or teacher1, with the password %q.\n", bigschool.Password)
}
