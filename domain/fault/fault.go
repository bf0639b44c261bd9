// Package fault holds the errors that a person can understand and act on. Any
// other error is Ogive's own failure, and is logged rather than shown.
package fault

import (
	"errors"
	"unicode/utf8"

	"github.com/ogive/ogive/domain/text"
)

// Code is the kind of a fault.
type Code string

// The codes.
const (
	CodeInvalid   Code = "invalid"
	CodeSignedOut Code = "signed_out"
	CodeForbidden Code = "forbidden"
	CodeNotFound  Code = "not_found"
	CodeConflict  Code = "conflict"
	CodeTooLarge  Code = "too_large"
	CodeThrottled Code = "throttled"
	// CodeUnavailable is for what may work later, such as a write to a full disk.
	CodeUnavailable Code = "unavailable"
)

// Error is a refusal with its reason.
type Error struct {
	Code Code
	// Field names the input at fault, as a dotted path, or is empty.
	Field   string
	Message text.Message
}

func (e *Error) Error() string { return e.Message.String() }

// Said lets a fault be the reason in another message.
func (e *Error) Said() text.Message { return e.Message }

// New returns a fault. The template and what follows are as for text.Say.
func New(code Code, template text.Template, namesAndValues ...any) *Error {
	return &Error{Code: code, Message: text.Say(template, namesAndValues...)}
}

// Invalid refuses the input in one field.
func Invalid(field string, template text.Template, namesAndValues ...any) *Error {
	return &Error{Code: CodeInvalid, Field: field, Message: text.Say(template, namesAndValues...)}
}

// Conflict refuses what the present state does not allow.
func Conflict(template text.Template, namesAndValues ...any) *Error {
	return New(CodeConflict, template, namesAndValues...)
}

// NotFound is also the answer for what exists but is someone else's.
func NotFound() *Error {
	return New(CodeNotFound, "This does not exist, or has not been shared with you.")
}

// Forbidden refuses an action that the person's roles do not grant.
func Forbidden() *Error {
	return New(CodeForbidden, "You do not have permission to do this.")
}

// Is reports whether err is a fault with the code.
func Is(err error, code Code) bool {
	f, ok := errors.AsType[*Error](err)
	return ok && f.Code == code
}

// MaxName bounds the name of anything, in characters.
const MaxName = 200

// Name tidies a required name, or says what is wrong with it.
func Name(field, typed string) (string, error) {
	name, err := OptionalName(field, typed)
	if err == nil && name == "" {
		return "", Invalid(field, "Enter a name.")
	}
	return name, err
}

// OptionalName tidies a short text that may be empty.
func OptionalName(field, typed string) (string, error) {
	name := text.Tidy(typed)
	if utf8.RuneCountInString(name) > MaxName {
		return "", Invalid(field, "Use at most {{limit}} characters.", "limit", MaxName)
	}
	return name, nil
}
