// Package commitmsg words daybook's commit messages so that a project's hooks
// accept them, and so that nothing in a session's summary closes an issue,
// mentions a person or skips a build.
package commitmsg

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/daybook/daybook/internal/text/page"
)

// maxSummary is the most of a summary that a subject holds, in characters.
const maxSummary = 100

// Style is how a project's commits are worded.
type Style struct {
	// Template is the commit_message setting. It takes the place of Conventions.
	Template string
	// Conventions is nil unless the project uses Conventional Commits.
	Conventions *Conventions
	Branch      string
	// SignOff is the "Name <email>" that signs the commit off, or "".
	SignOff string
}

// Message returns a whole commit message. trailers are lines, with no newline after the last.
func (s Style) Message(summary, trailers string) string {
	summary = Defuse(summary)
	if s.SignOff != "" {
		trailers += "\nSigned-off-by: " + s.SignOff
	}
	// The prefix keeps a summary from being a comment, a trailer or a fixup.
	text := "daybook: " + shortened(summary, maxSummary)
	if s.Template != "" {
		text = cmp.Or(s.fill(shortened(summary, maxSummary)), text)
	} else if s.Conventions != nil {
		text = s.Conventions.subject(summary)
	}
	return text + "\n\n" + trailers + "\n"
}

func shortened(summary string, most int) string {
	return strings.TrimRight(page.Cut(summary, most), ". ")
}

// lazy compiles a pattern on first use, since every hook pays for start-up.
func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
