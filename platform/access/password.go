package access

import (
	"context"
	"strings"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/audit"
)

// ChangePassword sets the actor's own password and ends their other sign-ins.
func (s *Service) ChangePassword(ctx context.Context, actor Actor, current, password string, client Client) error {
	if err := actor.requireInPerson(); err != nil {
		return err
	}
	user, err := s.Account(ctx, actor)
	if err != nil {
		return err
	}
	hash, err := hashPassword(ctx, password)
	if err != nil {
		return err
	}
	subject, err := s.verify(ctx, client, credential{
		account: "password:" + user.Username, user: user, secret: current, hash: user.PasswordHash, cost: passwordCost,
		wrong: fault.Invalid("current", "This is not your current password."),
	})
	if err != nil {
		return err
	}
	return s.setPassword(ctx, actor, user, hash, subject, audit.Event{Action: "user.password_changed", Message: text.Say("Changed their password")})
}

// ResetPassword gives an account a new random password and returns it. It is
// for the command line, where access to the database is the proof of authority.
func (s *Service) ResetPassword(ctx context.Context, username string) (string, error) {
	username = text.FoldCase(text.Tidy(username))
	user, err := findUser(s.db.Read(ctx).Where("username = ? AND username <> ''", username))
	if err != nil {
		return "", err
	}
	if user.ID == 0 {
		var administrators []string
		err := s.db.Read(ctx).Table("users u").Joins(actorRoles).Where("r.builtin = ?", Administrator).Order("u.username").Pluck("u.username", &administrators).Error
		if err != nil {
			return "", err
		}
		return "", fault.New(fault.CodeNotFound, "Nobody has the username “{{username}}”. The administrators are: {{administrators}}",
			"username", username, "administrators", strings.Join(administrators, ", "))
	}
	password := strings.ToLower(randomCode(4) + "-" + randomCode(4) + "-" + randomCode(4) + "-" + randomCode(4))
	hash, err := hashPassword(ctx, password)
	if err != nil {
		return "", err
	}
	return password, s.setPassword(ctx, Actor{}, user, hash, hashToken("password:"+username),
		audit.Event{Action: "user.password_reset", Message: text.Say("Reset the password of {{name}}", "name", user.Name)})
}

func (s *Service) setPassword(ctx context.Context, actor Actor, user User, hash, triesSubject string, event audit.Event) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := tx.Model(&user).Update("password_hash", hash).Error; err != nil {
			return err
		}
		if err := forgetTries(tx, triesSubject); err != nil {
			return err
		}
		if err := endSignIns(tx, actor.signInID, user.ID); err != nil {
			return err
		}
		if actor.ID != user.ID {
			if err := revokeTokens(tx, user.ID); err != nil {
				return err
			}
		}
		event.ActorID, event.SubjectID = actor.ID, user.ID
		return audit.Record(tx, event)
	})
}
