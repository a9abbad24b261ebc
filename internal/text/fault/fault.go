// Package fault gives errors what a person needs next: a hint, and the exit
// code that tells a program how far the command got.
package fault

import (
	"errors"
	"fmt"
)

// Exit codes, as documented in docs/commands.md.
const (
	Failed   = 1 // nothing changed
	Usage    = 2 // the command line was wrong
	NeedsYou = 3 // saved, but a person has to act
)

// Error is a failure with a next step.
type Error struct {
	Err  error
	Hint string
	Code int
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// New returns a failure that changed nothing.
func New(hint, format string, args ...any) error {
	return &Error{Err: fmt.Errorf(format, args...), Hint: hint, Code: Failed}
}

// Misuse returns an error in the command line.
func Misuse(hint, format string, args ...any) error {
	return &Error{Err: fmt.Errorf(format, args...), Hint: hint, Code: Usage}
}

// Explain returns the hint and exit code that err carries. An error from
// elsewhere has no hint, and the code Failed.
func Explain(err error) (hint string, code int) {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Hint, e.Code
	}
	return "", Failed
}
