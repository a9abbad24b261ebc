package git

import (
	"errors"
	"fmt"
	"os/exec"
	"strings"
)

// Error is a git process that failed.
type Error struct {
	Command string // the subcommand, such as "push"
	Code    int
	// Output is what git, a hook or the remote said, without credentials,
	// control characters or git's hints. It may have several lines.
	Output string
}

// Error returns one line: the first that git marks as the cause, or else the last.
func (e *Error) Error() string {
	cause := fmt.Sprintf("exit status %d", e.Code)
	for line := range strings.Lines(e.Output) {
		cause = strings.TrimSpace(line)
		if mark, rest, _ := strings.Cut(cause, ": "); mark == "fatal" || mark == "error" {
			cause = rest
			break
		}
	}
	return "git " + e.Command + ": " + cause
}

func failure(command, output string, err error) error {
	exit, ok := errors.AsType[*exec.ExitError](err)
	if !ok {
		return fmt.Errorf("git %s: %w", command, err)
	}
	return &Error{Command: command, Code: exit.ExitCode(), Output: tidy(output)}
}

// exitCode returns the exit status behind err, or -1.
func exitCode(err error) int {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return -1
}

// said reports whether err is a git failure that holds any of the phrases.
func said(err error, phrases ...string) bool {
	if e, ok := errors.AsType[*Error](err); ok {
		for _, phrase := range phrases {
			if strings.Contains(e.Output, phrase) {
				return true
			}
		}
	}
	return false
}
