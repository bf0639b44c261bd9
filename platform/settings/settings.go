// Package settings holds the choices that apply to a whole school.
package settings

import (
	"cmp"
	"context"
	"time"
	_ "time/tzdata" // Windows and small containers have no zones of their own.

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/access"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

// Settings are a school's choices. Each zero value is the safe default.
type Settings struct {
	RemoteSpeech bool   `json:"remote_speech" required:"false" doc:"Browsers may send students' speech to their vendor to be recognised."`
	TimeZone     string `json:"time_zone,omitempty" maxLength:"64" doc:"Such as Europe/Lisbon. Without one, each browser shows times in its own."`
}

type row struct {
	ID       int
	Settings Settings `gorm:"serializer:json"`
}

func (row) TableName() string { return "school_settings" }

// Load returns the settings. The caller checks permission.
func Load(read *gorm.DB) (Settings, error) {
	stored, err := db.One[row](read)
	return stored.Settings, err
}

// Service is the package's entry point.
type Service struct{ db *db.DB }

// New returns the service.
func New(database *db.DB) *Service { return &Service{database} }

// Get returns the settings.
func (s *Service) Get(ctx context.Context, actor access.Actor) (Settings, error) {
	if err := actor.Require(access.ManageSettings); err != nil {
		return Settings{}, err
	}
	return Load(s.db.Read(ctx))
}

// TimeZone returns the school's time zone, which anyone signed in may know.
func (s *Service) TimeZone(ctx context.Context) (string, error) {
	settings, err := Load(s.db.Read(ctx))
	return settings.TimeZone, err
}

// Set replaces the settings.
func (s *Service) Set(ctx context.Context, actor access.Actor, settings Settings) error {
	if err := actor.Require(access.ManageSettings); err != nil {
		return err
	}
	if _, err := time.LoadLocation(settings.TimeZone); err != nil || settings.TimeZone == "Local" {
		return fault.Invalid("time_zone", "“{{zone}}” is not a time zone. Choose one such as Europe/Lisbon.", "zone", settings.TimeZone)
	}
	message := text.Say("Changed the school’s settings. Time zone: {{zone}}. Speech stays in the school.")
	if settings.RemoteSpeech {
		message = text.Say("Changed the school’s settings. Time zone: {{zone}}. Browsers may send speech to their vendor.")
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := tx.Save(&row{1, settings}).Error; err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "settings.updated", Message: message.With("zone", cmp.Or(settings.TimeZone, "–"))})
	})
}
