package access

import (
	"context"
	"crypto/rand"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

const setupLinkLifetime = 24 * time.Hour

type setupLink struct {
	TokenHash string
	ExpiresAt time.Time
}

// NeedsSetup reports whether the school has no administrator yet.
func (s *Service) NeedsSetup(ctx context.Context) (bool, error) {
	done, err := hasAdministrator(s.db.Read(ctx))
	return !done, err
}

// NewSetupToken returns a token that creates the first administrator, or ""
// if there is one already.
func (s *Service) NewSetupToken(ctx context.Context) (string, error) {
	if needed, err := s.NeedsSetup(ctx); err != nil || !needed {
		return "", err
	}
	token := rand.Text()
	return token, s.db.Write(ctx, func(tx *gorm.DB) error {
		return tx.Create(&setupLink{hashToken(token), tx.NowFunc().Add(setupLinkLifetime)}).Error
	})
}

// Setup is what the first administrator submits.
type Setup struct {
	Token    string `json:"token"`
	Name     string `json:"name"`
	Username string `json:"username"`
	Password string `json:"password"`
}

// SetUp creates the first administrator, and returns their id.
func (s *Service) SetUp(ctx context.Context, setup Setup) (int64, error) {
	if err := checkSetupToken(s.db.Read(ctx), setup.Token); err != nil {
		return 0, err
	}
	var user User
	err := user.setProfile(Profile{Name: setup.Name, Username: setup.Username})
	if err != nil {
		return 0, err
	}
	if user.Username == "" {
		return 0, fault.Invalid("username", "Enter a username to go with the password.")
	}
	if user.PasswordHash, err = hashPassword(ctx, setup.Password); err != nil {
		return 0, err
	}
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		roles, err := db.All[Role](db.Locked(tx).Where("builtin = ?", Administrator))
		if err != nil {
			return err
		}
		if err := checkSetupToken(tx, setup.Token); err != nil {
			return err
		}
		if err := tx.Exec("DELETE FROM setup_links").Error; err != nil {
			return err
		}
		if err := storeUser(tx, &user, roles); err != nil {
			return err
		}
		return audit.Record(tx, userEvents(Actor{ID: user.ID}, User{}, user, roles)...)
	})
	return user.ID, err
}

func checkSetupToken(read *gorm.DB, token string) error {
	valid, err := db.Exists(read.Model(&setupLink{}).Where("token_hash = ? AND expires_at > ?", hashToken(token), read.NowFunc()))
	if err != nil {
		return err
	}
	done, err := hasAdministrator(read)
	if err == nil && (done || !valid) {
		err = fault.New(fault.CodeForbidden, "This set-up link has been used or has expired. If there is no administrator yet, restart Ogive for a new one.")
	}
	return err
}
