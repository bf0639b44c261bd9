package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"

	"github.com/ogive/ogive/platform/db"
	"github.com/ogive/ogive/school"
	"github.com/ogive/ogive/school/backup"
)

// Place is the flags that say where a school's data is.
type Place struct {
	Data        string `default:"data" placeholder:"DIR" help:"The folder of the SQLite database."`
	DatabaseURL string `placeholder:"URL" help:"Use this PostgreSQL database instead."`
}

func (p Place) config() db.Config { return db.Config{Dir: p.Data, URL: p.DatabaseURL} }

// Storage is the flags of a command that opens a school, and so may back it up and upgrade it.
type Storage struct {
	Place
	DatabaseConnections int    `default:"40" help:"The most connections to PostgreSQL."`
	BackupDir           string `placeholder:"DIR" help:"The folder for automatic backups. By default, backups in the data folder."`
	BackupDays          int    `default:"14" help:"How many days they are kept."`
}

// Validate is for Kong.
func (s Storage) Validate() error {
	if s.BackupDays < 1 {
		return errors.New("--backup-days must be at least 1; to take none, add --no-nightly-backup")
	}
	if s.DatabaseConnections < 8 {
		return errors.New("--database-connections must be at least 8")
	}
	return nil
}

// withSchool opens the school, creating it if need be, for as long as use runs.
func (s Storage) withSchool(ctx context.Context, use func(*school.School) error) error {
	path, err := filepath.Abs(cmp.Or(s.BackupDir, filepath.Join(s.Data, "backups")))
	if err != nil {
		return err
	}
	config, folder := s.config(), backup.Folder{Path: path, Days: s.BackupDays}
	config.BeforeMigrating, config.Connections = folder.BeforeMigrating, s.DatabaseConnections
	database, err := db.Open(ctx, config)
	if err != nil {
		return err
	}
	opened := school.New(database)
	opened.Backups.Folder = folder
	return errors.Join(use(opened), database.Close())
}

// withExistingSchool does not take a mistyped folder for a new school.
func (s Storage) withExistingSchool(ctx context.Context, use func(*school.School) error) error {
	existing, err := db.Attach(s.config())
	if err != nil {
		return err
	}
	if err := existing.Close(); err != nil {
		return err
	}
	return s.withSchool(ctx, use)
}
