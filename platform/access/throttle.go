package access

import (
	"context"
	"math"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/db"
)

// Guesses are counted per account, never per address, since a school shares
// one. A device on which the person has signed in before has its own count, so
// a classmate's guesses do not lock them out of it.
const (
	freeTries   = 5
	firstWait   = 15 * time.Second
	longestWait = 15 * time.Minute
	triesKept   = 24 * time.Hour
)

type signInTry struct {
	Subject string `gorm:"primaryKey"`
	Tries   int
	RetryAt time.Time
}

type knownDevice struct {
	UserID     int64
	DeviceHash string
}

func rememberDevice(tx *gorm.DB, userID int64, device string) error {
	if device == "" {
		return nil
	}
	return db.IgnoringDuplicates(tx).Create(&knownDevice{userID, hashToken(device)}).Error
}

// countTry counts a guess before it is checked, so that guesses sent together
// are throttled too. It returns the subject under which it counted.
func (s *Service) countTry(ctx context.Context, account string, userID int64, device string) (string, error) {
	known, err := db.Exists(s.db.Read(ctx).Model(&knownDevice{}).Where("user_id = ? AND device_hash = ?", userID, hashToken(device)))
	if err != nil {
		return "", err
	}
	if known {
		account += "\n" + device
	}
	subject := hashToken(account)
	return subject, countTryOf(ctx, s.db, subject)
}

// Throttled checks a secret other than a sign-in's, such as an access code, with
// the same limit on guesses. what names the secret and who is guessing it.
func Throttled(ctx context.Context, database *db.DB, what string, check func() error) error {
	subject := hashToken(what)
	if err := countTryOf(ctx, database, subject); err != nil {
		return err
	}
	if err := check(); err != nil {
		return err
	}
	return database.Write(ctx, func(tx *gorm.DB) error { return forgetTries(tx, subject) })
}

func countTryOf(ctx context.Context, database *db.DB, subject string) error {
	return database.Write(ctx, func(tx *gorm.DB) error {
		now := tx.NowFunc()
		if err := tx.Where("retry_at < ?", now.Add(-triesKept)).Delete(&signInTry{}).Error; err != nil {
			return err
		}
		try, err := db.One[signInTry](tx.Raw(`INSERT INTO sign_in_tries (subject, tries, retry_at) VALUES (?, 1, ?)
			ON CONFLICT (subject) DO UPDATE SET tries = sign_in_tries.tries + 1 RETURNING subject, tries`, subject, now))
		if err != nil || try.Tries < freeTries {
			return err
		}
		if try, err = db.One[signInTry](tx.Where("subject = ?", subject)); err != nil {
			return err
		}
		if try.RetryAt.After(now) && try.Tries > freeTries {
			return fault.New(fault.CodeThrottled, "Too many wrong tries. Wait {{seconds}} seconds and try again.",
				"seconds", math.Ceil(try.RetryAt.Sub(now).Seconds()))
		}
		try.RetryAt = now.Add(min(firstWait<<min(try.Tries-freeTries, 10), longestWait))
		return tx.Save(&try).Error
	})
}

func forgetTries(tx *gorm.DB, subject string) error {
	return tx.Where("subject = ?", subject).Delete(&signInTry{}).Error
}
