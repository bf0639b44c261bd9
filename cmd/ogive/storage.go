package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/school"
)

// Storage is the flags that say where a school's data is.
type Storage struct {
	Data        string `default:"data" placeholder:"DIR" help:"The folder of the SQLite database."`
	DatabaseURL string `placeholder:"URL" help:"Use this PostgreSQL database instead."`
}

// withSchool opens the school, creating it if need be, for as long as use runs.
func (s Storage) withSchool(ctx context.Context, use func(*school.School) error) error {
	database, err := db.Open(ctx, db.Config{Dir: s.Data, URL: s.DatabaseURL})
	if err != nil {
		return err
	}
	return errors.Join(use(school.New(database)), database.Close())
}

// withExistingSchool does not take a mistyped folder for a new school.
func (s Storage) withExistingSchool(ctx context.Context, use func(*school.School) error) error {
	if s.DatabaseURL == "" {
		if _, err := os.Stat(filepath.Join(s.Data, db.FileName)); err != nil {
			return fmt.Errorf("no school is stored in %s; name its folder with --data: %w", s.Data, err)
		}
	}
	return s.withSchool(ctx, use)
}
