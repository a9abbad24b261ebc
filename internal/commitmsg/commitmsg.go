// Package commitmsg words daybook's commit messages so that a project's hooks
// accept them, and so that no forge takes a session's summary for an order.
package commitmsg

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/daybook/daybook/internal/page"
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

// Message returns a whole commit message. trailers are lines without a last ending.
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

var (
	placeholder  = lazy(`\{(\w+)(?::([^{}]*))?\}`)
	ticketKey    = lazy(`(?i)(?:^|[/_-])([a-z][a-z0-9]+)-(\d+)(?:$|[/_-])`)
	ticketNumber = lazy(`(?:^|[/_#-])(\d+)(?:$|[/_-])`)
	notAProject  = lazy(`(?i)^(?:issues?|gh|pr|fix|bug|bugfix|hotfix|feat|feature|task|ticket|release)$`)
	// gitOrder starts a subject that git rebase would act on.
	gitOrder = lazy(`^(fixup|squash|amend)!`)
	// emptySlot is what surrounds a placeholder that has no value.
	emptySlot = lazy(`\[#?\x00\]|\(#?\x00\)|^#?\x00:|#?\x00`)
)

// lazy compiles a pattern on first use, since every hook pays for start-up.
func lazy(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// CheckTemplate says what is wrong with a commit_message setting, if anything.
func CheckTemplate(template string) error {
	if template == "" {
		return nil
	}
	if strings.Contains(template, "Daybook-") {
		return fmt.Errorf("commit_message cannot hold one of daybook's own trailers")
	}
	for _, m := range placeholder().FindAllStringSubmatch(template, -1) {
		if m[1] != "summary" && m[1] != "branch" && m[1] != "ticket" {
			return fmt.Errorf("commit_message can hold {summary}, {branch} and {ticket}, not %s", m[0])
		}
	}
	return nil
}

func (s Style) fill(summary string) string {
	summary = gitOrder().ReplaceAllString(summary, "$1")
	if endsInKeyword().MatchString(summary) && !strings.HasSuffix(s.Template, "{summary}") {
		summary += "…" // or it would close the ticket that follows
	}
	var lines []string
	for line := range strings.Lines(s.Template) {
		line = placeholder().ReplaceAllStringFunc(page.Safe(line), func(slot string) string {
			m := placeholder().FindStringSubmatch(slot)
			value := summary
			switch m[1] {
			case "branch":
				value = Defuse(s.Branch)
			case "ticket":
				value = ticketOf(s.Branch)
			}
			return cmp.Or(value, m[2], "\x00")
		})
		lines = append(lines, strings.Join(strings.Fields(emptySlot().ReplaceAllString(line, "")), " "))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// ticketOf returns the ticket in a branch's name: ABC-12 for feat/abc-12-login,
// and 12 for fix/12-login.
func ticketOf(branch string) string {
	if m := ticketKey().FindStringSubmatch(branch); m != nil && !notAProject().MatchString(m[1]) {
		return strings.ToUpper(m[1]) + "-" + m[2]
	}
	if m := ticketNumber().FindStringSubmatch(branch); m != nil {
		return m[1]
	}
	return ""
}
