// Package blog holds the domain types, their validation, the error kinds and the public paths.
package blog

import (
	"errors"
	"fmt"
	"syscall"
	"time"
)

// Kind classifies an error. The HTTP layer maps each kind to a status and a JSON code.
type Kind int

// The kinds of error.
const (
	Unexpected Kind = iota
	Unavailable
	SignedOut
	Forbidden
	Invalid
	TooLarge
	Stale
	Missing
	Gone
	Refused
	Throttled
)

// Error is a failure that can be explained to the person who met it.
type Error struct {
	Kind       Kind
	Field      string // the input at fault, if there is one
	Message    string // a key of the message catalogue
	Args       []any  // name and value pairs for the message
	RetryAfter time.Duration
	Cause      error
}

func (e *Error) Error() string {
	text := e.Message
	if e.Field != "" {
		text = e.Field + ": " + text
	}
	if e.Cause != nil {
		return fmt.Sprintf("%s: %v", text, e.Cause)
	}
	return text
}

func (e *Error) Unwrap() error { return e.Cause }

// Errors that need no detail.
var (
	ErrMissing   = &Error{Kind: Missing, Message: "error.missing"}
	ErrGone      = &Error{Kind: Gone, Message: "error.gone"}
	ErrSignedOut = &Error{Kind: SignedOut, Message: "error.signedOut"}
	ErrForbidden = &Error{Kind: Forbidden, Message: "error.forbidden"}
	ErrStale     = &Error{Kind: Stale, Message: "error.stale"}

	ErrClaimed        = &Error{Kind: Refused, Message: "error.claimed"}
	ErrCommentsClosed = &Error{Kind: Refused, Message: "error.commentsClosed"}
	ErrQueueFull      = &Error{Kind: Throttled, Message: "error.queueFull", RetryAfter: time.Hour}
	ErrNoParent       = &Error{Kind: Missing, Field: "parentId", Message: "error.noParent"}
)

// InvalidField reports a bad value of one input.
func InvalidField(field, message string, args ...any) *Error {
	return &Error{Kind: Invalid, Field: field, Message: message, Args: args}
}

// Refusal reports a well-formed request that a rule forbids.
func Refusal(message string, args ...any) *Error {
	return &Error{Kind: Refused, Message: message, Args: args}
}

// StorageFull reports that a disk or Redis has no room.
func StorageFull(cause error) *Error {
	return &Error{Kind: Unavailable, Message: "error.storageFull", Cause: cause}
}

// Explain returns the Error within err, or wraps err as an unexpected one.
func Explain(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		return StorageFull(err)
	}
	return &Error{Kind: Unexpected, Message: "error.unexpected", Cause: err}
}

// IsKind reports whether err is an Error of the given kind.
func IsKind(err error, kind Kind) bool {
	return err != nil && Explain(err).Kind == kind
}
