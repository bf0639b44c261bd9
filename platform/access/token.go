package access

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/audit"
	"github.com/ogive/ogive/platform/db"
)

const (
	// MaxTokens bounds one person's API tokens.
	MaxTokens = 50
	// tokenPrefix lets a secret scanner recognise a token.
	tokenPrefix = "ogive_"
	// usedAtPrecision spares a write on every request.
	usedAtPrecision = time.Hour
)

// Token lets a program act as a person, with some of their permissions.
type Token struct {
	ID          int64        `json:"id"`
	UserID      int64        `json:"-"`
	Name        string       `json:"name"`
	TokenHash   string       `json:"-"`
	Permissions []Permission `json:"permissions" gorm:"serializer:json"`
	ReadOnly    bool         `json:"read_only"`
	CreatedAt   time.Time    `json:"created_at"`
	ExpiresAt   time.Time    `json:"expires_at"`
	UsedAt      *time.Time   `json:"used_at,omitempty" doc:"To the nearest hour."`
	Secret      string       `json:"secret,omitempty" gorm:"-" doc:"Given once, when the token is created."`
}

// TableName is for GORM.
func (Token) TableName() string { return "api_tokens" }

// TokenDraft is a token as it is asked for.
type TokenDraft struct {
	Name        string       `json:"name"`
	Permissions []Permission `json:"permissions" maxItems:"200"`
	ReadOnly    bool         `json:"read_only" required:"false" doc:"Only GET requests are allowed."`
	Days        int          `json:"days" minimum:"1" maximum:"730" doc:"How long it lasts."`
}

// Tokens are a person's tokens, and what a new one may be given.
type Tokens struct {
	Tokens      []Token          `json:"tokens"`
	Permissions []PermissionInfo `json:"permissions"`
}

// grantable leaves out taking tests, which only the student may do.
func (a Actor) grantable() ([]PermissionInfo, error) {
	held := slices.DeleteFunc(slices.Clone(Catalogue), func(info PermissionInfo) bool {
		return info.Permission == TakeTests || !a.Can(info.Permission)
	})
	if len(held) == 0 {
		return nil, fault.Forbidden()
	}
	return held, a.requireInPerson()
}

// requireInPerson keeps a token from making or ending other ways to sign in.
func (a Actor) requireInPerson() error {
	if a.token != nil {
		return fault.New(fault.CodeForbidden, "An API token cannot do this. Sign in yourself.")
	}
	return nil
}

// RequireInScope refuses a token that has none of the permissions. It is for what
// a person may do simply because it is theirs.
func (a Actor) RequireInScope(anyOf ...Permission) error {
	if a.token == nil {
		return nil
	}
	return a.Require(anyOf...)
}

// Tokens lists the actor's tokens.
func (s *Service) Tokens(ctx context.Context, actor Actor) (Tokens, error) {
	grantable, err := actor.grantable()
	if err != nil {
		return Tokens{}, err
	}
	tokens, err := db.All[Token](s.db.Read(ctx).Where("user_id = ?", actor.ID).Order("id DESC"))
	return Tokens{tokens, grantable}, err
}

// CreateToken returns a new token with its secret.
func (s *Service) CreateToken(ctx context.Context, actor Actor, draft TokenDraft) (Token, error) {
	grantable, err := actor.grantable()
	if err != nil {
		return Token{}, err
	}
	secret := tokenPrefix + rand.Text()
	token := Token{UserID: actor.ID, Secret: secret, TokenHash: hashToken(secret), ReadOnly: draft.ReadOnly, ExpiresAt: s.db.Now().AddDate(0, 0, draft.Days)}
	if token.Name, err = fault.Name("name", draft.Name); err != nil {
		return Token{}, err
	}
	token.Permissions = slices.Compact(slices.Sorted(slices.Values(draft.Permissions)))
	if len(token.Permissions) == 0 {
		return Token{}, fault.Invalid("permissions", "Choose what the token may do.")
	}
	for _, permission := range token.Permissions {
		if !slices.ContainsFunc(grantable, func(info PermissionInfo) bool { return info.Permission == permission }) {
			return Token{}, fault.Invalid("permissions", "You cannot give a token the permission {{permission}}.", "permission", permission)
		}
	}
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if full, err := db.Exists(tx.Model(&Token{}).Where("user_id = ?", actor.ID).Offset(MaxTokens - 1)); err != nil {
			return err
		} else if full {
			return fault.Conflict("A person has at most {{limit}} tokens. Revoke one first.", "limit", MaxTokens)
		}
		if err := tx.Create(&token).Error; err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "token.created",
			Message: text.Say("Created the API token {{token}}. Granted: {{granted}}", "token", token.Name, "granted", listWithout(token.Permissions, nil))})
	})
	return token, err
}

// RevokeToken ends one of the actor's tokens.
func (s *Service) RevokeToken(ctx context.Context, actor Actor, id int64) error {
	if err := actor.requireInPerson(); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		token, err := db.One[Token](tx.Where("id = ? AND user_id = ?", id, actor.ID))
		if err != nil {
			return err
		}
		if err := tx.Delete(&token).Error; err != nil {
			return err
		}
		return audit.Record(tx, audit.Event{ActorID: actor.ID, Action: "token.revoked", Message: text.Say("Revoked the API token {{token}}", "token", token.Name)})
	})
}

func revokeTokens(tx *gorm.DB, userID int64) error {
	return tx.Where("user_id = ?", userID).Delete(&Token{}).Error
}

// AuthenticateToken returns a token's person, with those of their present
// permissions that the token has too.
func (s *Service) AuthenticateToken(ctx context.Context, secret string, changing bool) (Actor, error) {
	now := s.db.Now()
	token, err := db.One[Token](s.db.Read(ctx).Where("token_hash = ? AND expires_at > ?", hashToken(secret), now))
	if fault.Is(err, fault.CodeNotFound) {
		return Actor{}, fault.New(fault.CodeSignedOut, "This API token is wrong, has expired or was revoked.")
	} else if err != nil {
		return Actor{}, err
	}
	if token.ReadOnly && changing {
		return Actor{}, fault.New(fault.CodeForbidden, "This API token may only read.")
	}
	actor, err := s.ActorOf(ctx, token.UserID)
	if actor.token = &token; err == nil && (token.UsedAt == nil || now.Sub(*token.UsedAt) > usedAtPrecision) {
		// Reading goes on while the disk is full.
		_ = s.db.Write(ctx, func(tx *gorm.DB) error { return tx.Model(&token).Update("used_at", now).Error })
	}
	return actor, err
}
