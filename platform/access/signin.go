package access

import (
	"context"
	"crypto/rand"
	"time"

	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/domain/text"
	"github.com/ogive/ogive/platform/db"
)

// SignInLifetime covers a school day, since computers are shared.
const SignInLifetime = 14 * time.Hour

// Client is the browser or program that is signing in.
type Client struct {
	// Device is a random value that the client keeps between sign-ins.
	Device    string
	UserAgent string
}

// SignIn is one place where a person is signed in.
type SignIn struct {
	ID        int64     `json:"id"`
	TokenHash string    `json:"-"`
	UserID    int64     `json:"-"`
	Browser   string    `json:"browser"`
	CreatedAt time.Time `json:"created_at"`
	ExpiresAt time.Time `json:"expires_at"`
	Current   bool      `json:"current" gorm:"-"`
}

// Authenticate returns the person whom a token signs in.
func (s *Service) Authenticate(ctx context.Context, token string) (Actor, error) {
	rows, err := db.All[actorRow](s.db.Read(ctx).Raw(
		"SELECT s.id AS sign_in_id, "+actorColumns+" FROM sign_ins s JOIN users u ON u.id = s.user_id"+actorRoles+
			"WHERE s.token_hash = ? AND s.expires_at > ? AND NOT u.disabled", hashToken(token), s.db.Now()))
	if err != nil {
		return Actor{}, err
	}
	return s.actorFrom(ctx, rows)
}

// SignInWithPassword returns a new token.
func (s *Service) SignInWithPassword(ctx context.Context, username, password string, client Client) (string, error) {
	username = text.FoldCase(text.Tidy(username))
	user, err := findUser(s.db.Read(ctx).Where("username = ? AND username <> ''", username))
	if err != nil {
		return "", err
	}
	return s.signInWith(ctx, client, credential{
		account: "password:" + username, user: user, secret: password, hash: user.PasswordHash, cost: passwordCost,
		wrong: fault.Invalid("password", "The username or the password is not right."),
	})
}

// findUser returns the zero User when there is none.
func findUser(query *gorm.DB) (user User, err error) {
	err = query.Limit(1).Find(&user).Error
	return user, err
}

// credential is a claim to be someone, who may not exist.
type credential struct {
	account      string
	user         User
	secret, hash string
	cost         cost
	wrong        error
}

func (s *Service) verify(ctx context.Context, client Client, c credential) (subject string, err error) {
	if subject, err = s.countTry(ctx, c.account, c.user.ID, client.Device); err != nil {
		return "", err
	}
	right, err := verifySecret(ctx, c.secret, c.hash, c.cost)
	if err == nil && !right {
		err = c.wrong
	}
	return subject, err
}

func (s *Service) signInWith(ctx context.Context, client Client, c credential) (token string, err error) {
	subject, err := s.verify(ctx, client, c)
	if err != nil {
		return "", err
	}
	if c.user.Disabled {
		return "", errDisabled()
	}
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		if err := forgetTries(tx, subject); err != nil {
			return err
		}
		token, err = startSignIn(tx, c.user.ID, client)
		return err
	})
	return token, err
}

func errDisabled() error {
	return fault.New(fault.CodeForbidden, "This account is disabled. Ask your school’s administrator.")
}

// SignInAs returns a token without asking for a secret. The caller has
// established who the person is.
func (s *Service) SignInAs(ctx context.Context, userID int64, client Client) (token string, err error) {
	err = s.db.Write(ctx, func(tx *gorm.DB) error {
		token, err = startSignIn(tx, userID, client)
		return err
	})
	return token, err
}

func startSignIn(tx *gorm.DB, userID int64, client Client) (string, error) {
	now, token := tx.NowFunc(), rand.Text()
	if err := tx.Where("expires_at < ?", now).Delete(&SignIn{}).Error; err != nil {
		return "", err
	}
	if err := rememberDevice(tx, userID, client.Device); err != nil {
		return "", err
	}
	return token, tx.Create(&SignIn{
		TokenHash: hashToken(token), UserID: userID, ExpiresAt: now.Add(SignInLifetime),
		Browser: text.Shorten(text.Tidy(client.UserAgent), fault.MaxName),
	}).Error
}

func endSignIns(tx *gorm.DB, exceptSignIn int64, userIDs ...int64) error {
	return tx.Where("user_id IN ? AND id <> ?", userIDs, exceptSignIn).Delete(&SignIn{}).Error
}

// SignIns lists where the actor is signed in.
func (s *Service) SignIns(ctx context.Context, actor Actor) ([]SignIn, error) {
	if err := actor.requireInPerson(); err != nil {
		return nil, err
	}
	signIns, err := db.All[SignIn](s.db.Read(ctx).Where("user_id = ? AND expires_at > ?", actor.ID, s.db.Now()).Order("id DESC"))
	for i := range signIns {
		signIns[i].Current = signIns[i].ID == actor.signInID
	}
	return signIns, err
}

// SignOut ends the actor's present sign-in.
func (s *Service) SignOut(ctx context.Context, actor Actor) error {
	return s.db.Write(ctx, func(tx *gorm.DB) error {
		return tx.Where("id = ?", actor.signInID).Delete(&SignIn{}).Error
	})
}

// SignOutElsewhere ends the actor's other sign-ins.
func (s *Service) SignOutElsewhere(ctx context.Context, actor Actor) error {
	if err := actor.requireInPerson(); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *gorm.DB) error { return endSignIns(tx, actor.signInID, actor.ID) })
}

// Account returns the actor's own account.
func (s *Service) Account(ctx context.Context, actor Actor) (User, error) {
	return db.One[User](s.db.Read(ctx).Where("id = ?", actor.ID))
}
