package commitmsg

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/daybook/daybook/internal/page"
)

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
