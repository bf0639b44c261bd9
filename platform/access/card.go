package access

import (
	"context"
	"crypto/rand"
	"math/big"
	"strings"
	"unicode"

	"golang.org/x/text/width"
	"gorm.io/gorm"

	"github.com/ogive/ogive/domain/fault"
	"github.com/ogive/ogive/platform/db"
)

// A card's code names the account with its first characters, so that guesses
// can be throttled per account; the rest is secret.
const (
	cardIDLength     = 4
	cardSecretLength = 6
	// codeAlphabet has no look-alikes, and no vowels with which to spell words.
	codeAlphabet = "BCDFGHJKMNPQRTVWXYZ346789"
)

func randomCode(length int) string {
	code := make([]byte, length)
	for i := range code {
		n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(codeAlphabet)))) // The system's source does not fail.
		code[i] = codeAlphabet[n.Int64()]
	}
	return string(code)
}

// CardSecret is the slow half of a new card, made outside a transaction.
type CardSecret struct{ secret, hash string }

// NewCardSecrets prepares n cards.
func NewCardSecrets(ctx context.Context, n int) ([]CardSecret, error) {
	secrets := make([]CardSecret, n)
	for i := range secrets {
		secret := randomCode(cardSecretLength)
		hash, err := hashSecret(ctx, secret, cardCost)
		if err != nil {
			return nil, err
		}
		secrets[i] = CardSecret{secret, hash}
	}
	return secrets, nil
}

// IssueCard replaces a student's card, ends their sign-ins, and returns the
// code, which is not stored. The caller checks permission.
func IssueCard(tx *gorm.DB, studentID int64, card CardSecret) (string, error) {
	var id string
	for taken := true; taken; {
		var err error
		id = randomCode(cardIDLength)
		if taken, err = db.Exists(tx.Model(&User{}).Where("card_id = ? AND card_id <> ''", id)); err != nil {
			return "", err
		}
	}
	updated := Students(tx).Where("id = ?", studentID).Updates(map[string]any{"card_id": id, "card_hash": card.hash})
	if updated.Error != nil {
		return "", updated.Error
	}
	if updated.RowsAffected == 0 {
		return "", fault.Conflict("Cards are only for accounts whose one role is student.")
	}
	return id + "-" + card.secret[:3] + "-" + card.secret[3:], endSignIns(tx, 0, studentID)
}

// SignInWithCard returns a new token. Case, spaces and dashes do not matter.
func (s *Service) SignInWithCard(ctx context.Context, code string, client Client) (string, error) {
	code = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, width.Fold.String(code))
	wrong := fault.Invalid("code", "That code is not right. Check your card, or ask your teacher for a new one.")
	if len(code) != cardIDLength+cardSecretLength || strings.Trim(code, codeAlphabet) != "" {
		return "", wrong
	}
	id := code[:cardIDLength]
	user, err := findUser(s.db.Read(ctx).Where("card_id = ? AND card_id <> ''", id))
	if err != nil {
		return "", err
	}
	return s.signInWith(ctx, client, credential{
		account: "card:" + id, user: user, secret: code[cardIDLength:], hash: user.CardHash, cost: cardCost, wrong: wrong,
	})
}
