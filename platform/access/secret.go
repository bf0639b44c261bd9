package access

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"runtime"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/sync/semaphore"
	"golang.org/x/text/unicode/norm"

	"github.com/ogive/ogive/domain/fault"
)

// Limits of a password, in characters.
const (
	MinPassword = 10
	MaxPassword = 200
)

type cost struct{ kibibytes, passes uint32 }

var (
	// passwordCost is the first setting in OWASP's password storage cheat sheet.
	passwordCost = cost{19 * 1024, 2}
	// cardCost is lighter: a card is random, is used nowhere else, and a whole
	// school signs in within a minute.
	cardCost = cost{2 * 1024, 1}
)

// hashing bounds the memory and cores that a flood of sign-ins can take.
var hashing = semaphore.NewWeighted(int64(max(1, runtime.GOMAXPROCS(0)-1)))

const hashFormat = "$argon2id$v=19$m=%d,t=%d,p=1$%s"

func derive(ctx context.Context, secret string, salt []byte, c cost) (string, error) {
	if err := hashing.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer hashing.Release(1)
	key := argon2.IDKey([]byte(norm.NFKC.String(secret)), salt, c.passes, c.kibibytes, 1, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(hashFormat, c.kibibytes, c.passes, encode(salt)+"$"+encode(key)), nil
}

func hashSecret(ctx context.Context, secret string, c cost) (string, error) {
	return derive(ctx, secret, []byte(rand.Text()[:16]), c)
}

// verifySecret spends the usual time even without a hash, so that timing does
// not tell which accounts exist.
func verifySecret(ctx context.Context, secret, hash string, usual cost) (bool, error) {
	if hash == "" {
		_, err := hashSecret(ctx, secret, usual)
		return false, err
	}
	var c cost
	var rest string
	if _, err := fmt.Sscanf(hash, hashFormat, &c.kibibytes, &c.passes, &rest); err != nil {
		return false, fmt.Errorf("access: read a stored hash: %w", err)
	}
	encodedSalt, _, _ := strings.Cut(rest, "$")
	salt, err := base64.RawStdEncoding.DecodeString(encodedSalt)
	if err != nil {
		return false, fmt.Errorf("access: read a stored hash: %w", err)
	}
	again, err := derive(ctx, secret, salt, c)
	return subtle.ConstantTimeCompare([]byte(again), []byte(hash)) == 1, err
}

func hashPassword(ctx context.Context, password string) (string, error) {
	if n := utf8.RuneCountInString(password); n < MinPassword || n > MaxPassword {
		return "", fault.Invalid("password", "A password has between {{min}} and {{max}} characters. A few unrelated words make a good one.",
			"min", MinPassword, "max", MaxPassword)
	}
	return hashSecret(ctx, password, passwordCost)
}

// hashToken is enough for a long random token, which cannot be guessed.
func hashToken(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}
